#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <utility>

#include "core/cells/planes.hpp"
#include "core/os/files.hpp"
#include "core/rules/factions.hpp"
#include "core/text.hpp"
#include "io/link.hpp"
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
    if (setting.mature && !is_melee()) throw InputError("--mature is for rules; a scenario has its own start");
    scenario.edges = setting.edges.value_or(scenario.edges);
    if (scenario.edges == Edges::unbounded) throw InputError(file_ + ": a tournament needs a world with edges");
    setting.apply(scenario);
    scenario.validate();
    const int factions =
        factions_.emplace_back(without_walls(scenario.rules_at(scenario.generation + setting.generations))).size();
    if (factions == 0) throw InputError(file_ + ": every faction is a wall");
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
  return {{std::move(scenario), is_melee() ? trial : 0, nullptr, schedule_.settings[setting].mature.value_or(0)},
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

std::optional<std::string> RepeatedWar::link(int setting) const try {
  if (is_melee()) return std::nullopt;
  return fragment_of({packed_for_link(scenarios_[setting])});
} catch (const InputError&) {
  return std::nullopt;
}

std::int64_t RepeatedWar::worker_bytes() const {
  std::int64_t most = 0;
  for (int number = 0; const Setting& setting : schedule_.settings)
    most = std::max(most,
                    Planes::bytes(setting.size, scenarios_[number++].rules.highest_state()) * (setting.mature ? 3 : 1));
  // The engine has two copies of the world, the test for a frozen game up to three, and the threads their blocks.
  return 5 * most + (16 << 20);
}

bool RepeatedWar::shares_worlds() const {
  return std::ranges::any_of(schedule_.settings, [](const Setting& setting) { return setting.size.area() >= 1 << 24; });
}

RunResult::Fields RepeatedWar::blank_result(std::int64_t number) const {
  return GameResult{std::vector<GameResult::Side>(factions_[number / schedule_.seeds.trials].size())};
}

// The findings of a repeated war.

namespace {

using Games = std::vector<const GameResult*>;

/// Each faction's part of a game's win. By conquest, if nobody has conquered, the survivors split it; otherwise equal
/// greatest shares do.
std::vector<double> wins_in(const GameResult& game, Score score) {
  std::vector<double> wins(game.sides.size());
  const std::optional<int> conqueror = game.conqueror();
  for (int faction = 0; faction < std::ssize(wins); ++faction) {
    const bool has_won = conqueror ? faction == *conqueror : game.sides[faction].extinction < 0;
    wins[faction] = score == Score::conquest ? static_cast<double>(has_won) : game.amount(faction, score);
  }
  const double most = std::ranges::max(wins);
  const auto winners = static_cast<double>(std::ranges::count(wins, most));
  for (double& win : wins) win = win == most ? 1 / winners : 0;
  return wins;
}

/// The faction that has won more games than each other, by more than chance would give at this level. A test of the
/// first against the second needs no correction for the number of factions.
std::optional<int> leader_of(const Games& games, Score score, double level) {
  if (games.empty()) return std::nullopt;
  std::vector<int> won(games.front()->sides.size());
  for (const GameResult* game : games) {
    const std::vector<double> wins = wins_in(*game, score);
    if (const auto sole = std::ranges::find(wins, 1.0); sole != wins.end()) ++won[sole - wins.begin()];
  }
  const auto leader = std::ranges::max_element(won) - won.begin();
  const int most = std::exchange(won[leader], 0);
  const int next = std::ranges::max(won);
  const bool is_clear = most > next && sign_test(most, next) <= level;
  return is_clear ? std::optional(static_cast<int>(leader)) : std::nullopt;
}

/// The faction that is still gaining in more games than it would be if all were equal.
std::optional<int> mover_of(const Games& games, int factions, double level) {
  std::vector<int> moves(factions);
  for (const GameResult* game : games) {
    if (game->mover >= 0) ++moves[game->mover];
  }
  const auto most = std::ranges::max_element(moves);
  const double chance = factions * tail_chance(*most, std::reduce(moves.begin(), moves.end()), 1.0 / factions);
  return chance <= level ? std::optional(static_cast<int>(most - moves.begin())) : std::nullopt;
}

class RepeatedWarFindings final : public Findings {
 public:
  RepeatedWarFindings(const RepeatedWar& study, const RunResults& results, Scoring scoring, RuleNames names)
      : study_(study),
        results_(results),
        scoring_(scoring),
        names_(std::move(names)),
        trials_(study.schedule().seeds.trials) {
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
                     {"moving", is_moving(game, setting)},
                     {"length", game.length(study_.schedule().settings[setting])},
                     {"extinction", extinction_of(game, faction)},
                     {"rule", to_string(study_.factions(setting).faction(faction + 1).rule)}}));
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
                                   {"moving", is_moving(game, number)},
                                   {"length", game.length(study_.schedule().settings[number])}});
        ++trial;
      }
      if (const std::optional<std::string> link = study_.link(number)) setting["link"] = *link;
      ++number;
    }
    const std::string subject =
        study_.is_melee() ? "--melee " + names_.words_for(study_.as_given()) : shell_word(study_.file());
    return merged(
        common_fields(),
        {{"kind", "chances"},
         {"command", fmt::format("warlife tournament {} {}", subject, options_of(study_.schedule(), scoring_))},
         {"settings", std::move(settings)}});
  }

 private:
  /// The answer of the only setting, or else who is best in how many.
  [[nodiscard]] Json overall() const {
    if (settings_.size() == 1) return {{"answer", settings_[0]["answer"]}, {"settings_disagree", false}};
    std::map<std::string, int> leads;
    for (const Json& setting : settings_) {
      if (!setting["best"].is_null()) ++leads[setting["best"].get<std::string>()];
    }
    Json sentences = Json::array();
    if (leads.size() > 1) sentences.push_back("The settings disagree on who is best.");
    if (leads.empty()) sentences.push_back("Nobody is clearly best in any setting.");
    for (const auto& [name, count] : leads)
      sentences.push_back(fmt::format("{} is best in {} of the {} settings.", name, count, settings_.size()));
    return {{"answer", sentences}, {"settings_disagree", leads.size() > 1}};
  }

  [[nodiscard]] Json common_fields() const {
    return merged(merged(describe(study_.schedule().seeds), overall()),
                  {{"scenario", study_.is_melee() ? Json() : Json(study_.file())},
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
    const RuleSet& all = study_.factions(setting);
    return study_.is_melee() ? names_.of(rules_of_factions(all))[faction] : all.factions()[faction].name;
  }

  [[nodiscard]] bool is_moving(const GameResult& game, int setting) const { return movers_[setting] == game.mover; }

  /// A faction's mean share and its chance to win.
  [[nodiscard]] Json faction_row(const Games& games, int setting, int faction) const {
    const Faction& own = study_.factions(setting).factions()[faction];
    Json row = {{"name", name_of(setting, faction)},
                {"rule", to_string(own.rule)},
                {"entrant", faction},
                {"colour", to_string(own.colour)}};
    const auto shares_by = [&](Score score) {
      std::vector<double> shares;
      for (const GameResult* game : games) shares.push_back(game->share(faction, score));
      return shares;
    };
    const auto add = [&](const std::string& key, Estimate estimate) {
      if (!study_.depends_on_seed(setting)) estimate.low = estimate.high = estimate.value;
      row[key] = games.empty() ? Json() : Json(rounded(estimate.value));
      row[key + "_low"] = rounded(estimate.low);
      row[key + "_high"] = rounded(estimate.high);
    };
    const std::vector<double> shares = shares_by(scoring_.score);
    double wins = 0;
    for (const GameResult* game : games) wins += wins_in(*game, scoring_.score)[faction];
    add("share", mean_within(shares, 0, 1));
    add("win_chance", chance_of(wins, static_cast<double>(games.size())));
    const auto has_died = [&](const GameResult* game) { return game->sides[faction].extinction >= 0; };
    row["wiped_out"] =
        scoring_.score == Score::conquest ? std::ranges::count_if(games, has_died) : std::ranges::count(shares, 0.0);
    const auto mean_by = [&](Score score) {
      return games.empty() ? Json() : Json(rounded(mean_within(shares_by(score), 0, 1).value));
    };
    row["share_of_cells"] = mean_by(Score::cells);
    row["share_of_ground"] = std::ranges::all_of(games, &GameResult::has_ground) ? mean_by(Score::ground) : Json();
    return row;
  }

  [[nodiscard]] Json answer(const Games& games, std::vector<Json> rows, const Json& best,
                            const Setting& setting) const {
    if (games.empty()) return {"No game could be scored."};
    const auto has_conqueror = [](const GameResult* game) { return game->conqueror().has_value(); };
    const bool is_conquest = scoring_.score == Score::conquest;
    std::string first = study_.is_melee() ? "No rule is clearly best." : "No faction is clearly best.";
    if (games.size() < 7) first += " That takes 7 trials at least.";
    if (!best.is_null()) {
      first = fmt::format("{} is best{}.", best.get<std::string>(),
                          is_conquest ? "" : fmt::format(", by its share of the {}", to_string(scoring_.score)));
    } else if (is_conquest && std::ranges::none_of(games, has_conqueror)) {
      return {can_show_truce(setting) ? "It is a truce: nobody conquers."
                                      : "Nobody conquers, but the games are too short or too small to tell."};
    }
    std::ranges::stable_sort(rows, std::greater{}, [](const Json& row) { return row["win_chance"].get<double>(); });
    std::vector<std::string> chances;
    chances.reserve(rows.size());
    for (const Json& row : rows)
      chances.push_back(
          fmt::format("{} {:.0f}%", row["name"].get<std::string>(), 100 * row["win_chance"].get<double>()));
    return {first, fmt::format("Share of the wins: {}.", in_words(chances))};
  }

  /// The factions of one setting, the highest share first, and what can be claimed of them. Extinct games are not
  /// scored.
  [[nodiscard]] Json score_setting(int setting) {
    Games games;
    std::array<int, 3> finishes{};
    for (const RunResult& result : games_of(setting)) {
      const auto& game = result.as<GameResult>();
      ++finishes.at(static_cast<int>(game.finish));
      if (game.finish != Finish::extinct && !scoring_.omits(game)) games.push_back(&game);
    }
    const int count = study_.factions(setting).size();
    std::vector<Json> rows(count);
    for (int faction = 0; faction < count; ++faction) rows[faction] = faction_row(games, setting, faction);
    std::ranges::stable_sort(rows,
                             [](const Json& first, const Json& second) { return first["share"] > second["share"]; });

    const double level = significance / static_cast<double>(study_.schedule().settings.size());
    const auto leader_by = [&](Score score) {
      return leader_of(games, score, study_.depends_on_seed(setting) ? level : 1);
    };
    const std::optional<int> leader = leader_by(scoring_.score);
    const Json best = leader ? Json(name_of(setting, *leader)) : Json();
    Json disagree;
    if (std::ranges::all_of(games, &GameResult::has_ground)) {
      const std::array leaders = {leader_by(Score::cells), leader_by(Score::ground)};
      disagree = leaders[0] && leaders[1] && leaders[0] != leaders[1];
    }
    std::optional<int>& mover = movers_.emplace_back(mover_of(games, count, level));
    if (scoring_.score == Score::conquest && mover == leader) mover.reset();
    return {{"answer", answer(games, rows, best, study_.schedule().settings[setting])},
            {"best", best},
            {"scored", games.size()},
            {"frozen", finishes[1]},
            {"extinct", finishes[2]},
            {"factions", rows},
            {"moving",
             knows_movers(games_of(setting))
                 ? Json(std::ranges::count_if(games, [&](const GameResult* game) { return is_moving(*game, setting); }))
                 : Json()},
            {"exact", !study_.depends_on_seed(setting)},
            {"disagree", disagree}};
  }

  const RepeatedWar& study_;
  const RunResults& results_;
  Scoring scoring_;
  RuleNames names_;
  int trials_;
  std::vector<std::optional<int>> movers_;  ///< For each setting.
  Json settings_;
};

}  // namespace

std::unique_ptr<Findings> findings_of(const RepeatedWar& study, const RunResults& results, Scoring scoring,
                                      const RuleNames& names) {
  return std::make_unique<RepeatedWarFindings>(study, results, scoring, names);
}

}  // namespace warlife::lab
