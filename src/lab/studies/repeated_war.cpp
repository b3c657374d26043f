#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "core/cells/planes.hpp"
#include "core/os/files.hpp"
#include "core/rules/factions.hpp"
#include "core/text.hpp"
#include "io/values.hpp"
#include "lab/findings.hpp"
#include "lab/rule_list.hpp"
#include "lab/statistics.hpp"
#include "lab/studies/tournament.hpp"
#include "warlife/error.hpp"

namespace warlife::lab {
namespace {

Scenario melee_of(const std::vector<Rule>& rules) {
  if (rules.size() < 2 || rules.size() > max_factions)
    throw InputError(fmt::format("a melee takes from 2 to {} rules, not {}", max_factions, with_commas(rules.size())));
  Scenario scenario;
  scenario.rules = numbered_factions(sorted(rules), Relation::neutral);
  return scenario;
}

}  // namespace

RepeatedWar::RepeatedWar(std::vector<Scenario> scenarios, std::string file, Schedule schedule)
    : Tournament(std::move(schedule)), file_(std::move(file)) {
  scenarios_ = std::move(scenarios);
  check_runs(static_cast<double>(RepeatedWar::runs()));
  for (int number = 0; const Setting& setting : schedule_.settings) {
    Scenario& scenario = scenarios_[number++];
    if (scenario.resumed) throw InputError(file_ + ": a snapshot has only one start; a tournament takes a scenario");
    scenario.edges = setting.edges.value_or(scenario.edges);
    if (scenario.edges == Edges::unbounded) throw InputError(file_ + ": a tournament needs a world with edges");
    setting.apply(scenario);
    scenario.validate();
    const int factions = factions_.emplace_back(scenario.rules_at(scenario.generation + setting.generations)).size();
    if (schedule_.play_on != 0 && !scenario.events.empty() &&
        scenario.events.back().generation > scenario.generation + setting.generations)
      throw InputError(file_ + ": a game can be played on only if all its events fall within --generations");
    formats_.emplace_back(setting, factions, std::ssize(schedule_.settings), schedule_.seeds.trials, false);
  }
}

RepeatedWar::RepeatedWar(const Scenario& scenario, std::string file, const Schedule& schedule)
    : RepeatedWar(std::vector(schedule.settings.size(), scenario), std::move(file), schedule) {}

RepeatedWar::RepeatedWar(const std::vector<Rule>& rules, const Schedule& schedule)
    : RepeatedWar(melee_of(rules), "", schedule) {
  given_ = rules;
}

Fixture RepeatedWar::fixture(std::int64_t number) const {
  const auto setting = static_cast<int>(number / schedule_.seeds.trials);
  const auto trial = static_cast<int>(number % schedule_.seeds.trials);
  Scenario scenario = scenarios_[setting];
  scenario.seed = schedule_.seeds.of(trial);
  return {{std::move(scenario), is_melee() ? trial : 0},
          setting,
          static_cast<int>(std::bit_floor(static_cast<unsigned>(schedule_.seeds.trials))),
          trial < formats_[setting].trials ? &formats_[setting] : nullptr};
}

bool RepeatedWar::depends_on_seed(int setting) const {
  const auto is_random = [](const std::optional<Fill>& fill) {
    const bool is_drawn = fill && (fill->layout == Layout::stripes || fill->layout == Layout::droplet);
    return fill && fill->density > 0 && (fill->density < 1 || !is_drawn);
  };
  const Scenario& scenario = scenarios_[setting];
  const std::int64_t end = scenario.generation + schedule_.settings[setting].generations;
  return is_melee() || is_random(scenario.fill) || scenario.rules.has_chance() ||
         std::ranges::any_of(scenario.events, [&](const Event& event) {
           return event.generation <= end &&
                  ((is_random(event.fill) && !event.seed) || event.spontaneous.value_or(0) != 0);
         });
}

std::string RepeatedWar::view_command(int setting, int trial) const {
  const Setting& own = schedule_.settings[setting];
  if (is_melee()) {
    std::vector<Rule> rules(factions_[setting].size());
    for (std::size_t place = 0; place < rules.size(); ++place)
      rules[place] = factions_[setting].factions()[(place + trial) % rules.size()].rule;
    return lab::view_command(rules, own, schedule_.seeds.of(trial));
  }
  return fmt::format("warlife view {} {} --seed {}", shell_word(file_.starts_with('-') ? "./" + file_ : file_),
                     own.options(), schedule_.seeds.of(trial));
}

std::int64_t RepeatedWar::worker_bytes() const {
  std::int64_t most = 0;
  for (int number = 0; const Setting& setting : schedule_.settings)
    most = std::max(most, Planes::bytes(setting.size, factions(number++).size()));
  // The engine has two copies of the world, the test for a frozen game up to three, and the threads their blocks.
  return 5 * most + (16 << 20);
}

bool RepeatedWar::shares_worlds() const {
  return std::ranges::any_of(schedule_.settings, [](const Setting& setting) { return setting.size.area() >= 1 << 24; });
}

RunResult::Fields RepeatedWar::blank_result(std::int64_t number) const {
  return GameResult{std::vector<GameResult::Standing>(factions_[number / schedule_.seeds.trials].size())};
}

// The findings of a repeated war.

namespace {

/// Whether the leader by one sum of shares is clearly not the leader by the other.
bool have_other_leaders(const std::vector<double>& first, const std::vector<double>& second, std::size_t games) {
  const auto one = std::ranges::max_element(first) - first.begin();
  const auto other = std::ranges::max_element(second) - second.begin();
  return first[one] - first[other] + second[other] - second[one] > 0.02 * static_cast<double>(games);
}

class RepeatedWarFindings final : public Findings {
 public:
  RepeatedWarFindings(const RepeatedWar& study, const RunResults& results, Scoring scoring)
      : study_(study), results_(results), scoring_(scoring), trials_(study.schedule().seeds.trials) {
    for (int number = 0; const Setting& setting : study.schedule().settings)
      settings_.push_back(
          merged(merged(describe(setting), {{"score_last", study.schedule().scored(setting.generations)}}),
                 score_setting(number++)));
  }

  [[nodiscard]] Json json() const override { return merged(common_fields(), {{"settings", settings_}}); }

  void list_results(const RowSink& sink) const override {
    for (int number = 0; const Setting& setting : study_.schedule().settings) {
      const Json& own = settings_[number++];
      for (const Json& faction : own["factions"])
        sink(row_of(faction, merged({{"frozen", own["frozen"]}, {"extinct", own["extinct"]}}, describe(setting)),
                    {"share_of_cells", "share_of_ground"}));
    }
  }

  void list_runs(const RowSink& sink) const override {
    for (int run = 0; run < study_.runs(); ++run) {
      const int setting = run / trials_;
      const auto& game = results_[run].as<GameResult>();
      for (int faction = 0; faction < study_.factions(setting).size(); ++faction) {
        const Json row = {{"name", name_of(setting, faction)},
                          {"seed", study_.schedule().seeds.of(run % trials_)},
                          {"share", rounded(game.share(faction, scoring_.score))},
                          {"finish", to_string(game.finish)}};
        sink(merged(merged(row, describe(study_.schedule().settings[setting])),
                    {{"view", study_.view_command(setting, run % trials_)},
                     {"moving", game.is_moving},
                     {"length", game.length(study_.schedule().settings[setting])}}));
      }
    }
  }

  [[nodiscard]] Json page_data() const override {
    Json settings = settings_;
    for (int number = 0; Json & setting : settings) {
      setting.update(
          describe_runs(study_.schedule().settings[number], study_.thumbnail_format(number), games_of(number)));
      for (int trial = 0; const RunResult& result : games_of(number)) {
        const auto& game = result.as<GameResult>();
        Json shares;
        for (int faction = 0; faction < study_.factions(number).size(); ++faction)
          shares.push_back(rounded(game.share(faction, scoring_.score), 4));
        setting["runs"].push_back({{"shares", shares},
                                   {"finish", to_string(game.finish)},
                                   {"view", study_.view_command(number, trial)},
                                   {"moving", game.is_moving},
                                   {"length", game.length(study_.schedule().settings[number])}});
        ++trial;
      }
      ++number;
    }
    std::string subject = study_.is_melee() ? "--melee" : shell_word(study_.file());
    for (int faction = 0; faction < study_.factions(0).size() && study_.is_melee(); ++faction)
      subject += " " + name_of(0, faction);
    return merged(
        common_fields(),
        {{"kind", "chances"},
         {"command", fmt::format("warlife tournament {} {}", subject, options_of(study_.schedule(), scoring_))},
         {"settings", std::move(settings)}});
  }

 private:
  [[nodiscard]] Json common_fields() const {
    return merged(describe(study_.schedule().seeds), {{"scenario", study_.is_melee() ? Json() : Json(study_.file())},
                                                      {"games", study_.runs()},
                                                      {"omit_frozen", scoring_.omit_frozen},
                                                      {"scored_by", to_string(scoring_.score)},
                                                      {"given", spellings(study_.as_given())}});
  }

  [[nodiscard]] std::span<const RunResult> games_of(int setting) const {
    return std::span(results_).subspan(std::size_t{1} * setting * trials_, trials_);
  }

  /// In a melee a rule has another colour in each trial, so a faction is named by its rule.
  [[nodiscard]] std::string name_of(int setting, int faction) const {
    const Faction& own = study_.factions(setting).factions()[faction];
    return study_.is_melee() ? to_string(own.rule) : own.name;
  }

  /// Each faction's mean share and chance to win in one setting, the highest share first. The greatest share wins a
  /// game, and equal shares split the win. Extinct games are not scored.
  [[nodiscard]] Json score_setting(int setting) const {
    const int count = study_.factions(setting).size();
    std::vector<std::vector<double>> shares(count);
    std::vector<double> wins(count);
    std::array<int, 3> finishes{};
    std::array<std::vector<double>, 2> sums = {std::vector<double>(count), std::vector<double>(count)};  // by Score
    bool has_ground = true;
    int moving = 0;
    for (const RunResult& result : games_of(setting)) {
      const auto& game = result.as<GameResult>();
      ++finishes.at(static_cast<int>(game.finish));
      if (game.finish == Finish::extinct || (game.finish == Finish::frozen && scoring_.omit_frozen)) continue;
      has_ground = has_ground && game.has_ground();
      moving += game.is_moving ? 1 : 0;
      for (int faction = 0; faction < count; ++faction) {
        sums[0][faction] += game.share(faction, Score::cells);
        if (has_ground) sums[1][faction] += game.share(faction, Score::ground);
      }
      std::vector<double> own(count);
      for (int faction = 0; faction < count; ++faction)
        shares[faction].push_back(own[faction] = game.share(faction, scoring_.score));
      const double most = std::ranges::max(own);
      for (int faction = 0; faction < count; ++faction) {
        if (own[faction] == most) wins[faction] += 1 / static_cast<double>(std::ranges::count(own, most));
      }
    }
    const std::size_t scored = shares.front().size();
    std::vector<Json> rows;
    for (int entrant = 0; const Faction& faction : study_.factions(setting).factions()) {
      Json row = {{"name", name_of(setting, entrant)},
                  {"rule", to_string(faction.rule)},
                  {"entrant", entrant},
                  {"colour", to_string(faction.colour)}};
      const auto add = [&](const std::string& key, Estimate estimate) {
        if (!study_.depends_on_seed(setting)) estimate.low = estimate.high = estimate.value;
        row[key] = scored == 0 ? Json() : Json(rounded(estimate.value));
        row[key + "_low"] = rounded(estimate.low);
        row[key + "_high"] = rounded(estimate.high);
      };
      add("share", mean_within(shares[entrant], 0, 1));
      add("win_chance", chance_of(wins[entrant], static_cast<double>(scored)));
      row["wiped_out"] = std::ranges::count(shares[entrant], 0.0);
      const auto mean_of = [&](const std::vector<double>& own) {
        return scored == 0 ? Json() : Json(rounded(own[entrant] / static_cast<double>(scored)));
      };
      row["share_of_cells"] = mean_of(sums[0]);
      row["share_of_ground"] = has_ground ? mean_of(sums[1]) : Json();
      ++entrant;
      rows.push_back(std::move(row));
    }
    std::ranges::stable_sort(rows,
                             [](const Json& first, const Json& second) { return first["share"] > second["share"]; });
    return {{"scored", scored},
            {"frozen", finishes[1]},
            {"extinct", finishes[2]},
            {"factions", rows},
            {"moving", moving},
            {"exact", !study_.depends_on_seed(setting)},
            {"disagree", has_ground ? Json(have_other_leaders(sums[0], sums[1], scored)) : Json()}};
  }

  const RepeatedWar& study_;
  const RunResults& results_;
  Scoring scoring_;
  int trials_;
  Json settings_;
};

}  // namespace

std::unique_ptr<Findings> findings_of(const RepeatedWar& study, const RunResults& results, Scoring scoring) {
  return std::make_unique<RepeatedWarFindings>(study, results, scoring);
}

}  // namespace warlife::lab
