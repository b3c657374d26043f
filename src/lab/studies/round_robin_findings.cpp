// A round robin's Standings as sentences, tables and the data of its report.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "core/text.hpp"
#include "lab/studies/standings.hpp"

namespace warlife::lab {
namespace {

constexpr std::size_t most_cycles_listed = 100;
constexpr std::size_t most_sentences_of_a_kind = 5;

Json counts_of(const Record& record) {
  const auto if_known = [&](double value) {
    return record.with_ground == record.games ? Json(rounded(value)) : Json();
  };
  return {{"score", record.rated_games() == 0 ? Json() : Json(rounded(record.score().value))},
          {"share", rounded(record.shares / record.games)},
          {"wins", record.rated[2]},
          {"draws", record.rated[1]},
          {"losses", record.rated[0]},
          {"frozen_wins", record.frozen[2]},
          {"frozen_draws", record.frozen[1]},
          {"frozen_losses", record.frozen[0]},
          {"extinct", record.extinct},
          {"score_by_cells", rounded(record.score_by_cells())},
          {"score_by_ground", if_known(record.score_by_ground())},
          {"conquest", if_known(record.conquests / record.games)}};
}

/// The games of a pair that are still going one way.
int moving_games(const Standings& table, int first, int second) {
  const auto gaining = [](const Meeting& own) { return own.is_gaining ? own.record.gaining : 0; };
  return gaining(table.meeting(first, second)) + gaining(table.meeting(second, first));
}

/// The options that these settings have in common, and some others of their sweep lack.
std::string label_of(const std::vector<Setting>& own, const std::vector<Setting>& all) {
  const auto values_of = [](const Setting& setting) {
    auto values = setting.option_values();
    values.emplace_back("generations", std::to_string(setting.generations));
    return values;
  };
  std::vector<std::string> parts;
  for (const auto& value : values_of(own.front())) {
    const auto has_it = [&](const Setting& setting) { return std::ranges::count(values_of(setting), value) != 0; };
    if (std::ranges::all_of(own, has_it) && !std::ranges::all_of(all, has_it))
      parts.push_back(value.first + ' ' + value.second);
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

class RoundRobinFindings final : public Findings {
 public:
  RoundRobinFindings(const RoundRobin& study, const RunResults& results, Scoring scoring, RuleNames typed)
      : study_(study),
        results_(results),
        scoring_(scoring),
        typed_(std::move(typed)),
        rules_(spellings(study.entrants())),
        names_(typed_.of(study.entrants())),
        knows_movers_(knows_movers(results)) {
    const Schedule& schedule = study.schedule();
    for (int number = 0; const Setting& setting : schedule.settings) {
      overall_ = table_of(tables_.emplace_back(study, results, scoring, number++));
      settings_.push_back(
          merged(merged(describe(setting), {{"score_last", schedule.scored(setting.generations)}}), overall_));
    }
    overall_["settings_disagree"] = false;
    if (tables_.size() == 1) return;
    const Standings all(study, results, scoring, tables_);
    overall_ = merged(table_of(all), {{"settings_disagree", all.settings_disagree()}});
  }

  [[nodiscard]] Json json() const override {
    return merged(merged(common_fields(), overall_), {{"settings", settings_}});
  }

  void list_results(const RowSink& sink) const override {
    for (int number = 0; const Setting& setting : study_.schedule().settings) {
      for (const Json& rating : settings_[number++]["ratings"])
        sink(row_of(rating, describe(setting),
                    {"score_by_cells", "score_by_ground", "disagree", "conquest", "moving", "bound", "given", "name",
                     "best_chance"}));
    }
  }

  void list_runs(const RowSink& sink) const override {
    for (std::int64_t number = 0; number < study_.games(); ++number) {
      const RoundRobin::Run run = study_.run(number);
      const Setting& setting = study_.schedule().settings[run.setting];
      const auto& game = results_[number].as<GameResult>();
      const int red = run.swapped ? 1 : 0;
      const std::vector<Rule> rules = {study_.entrants()[run.entrants[red]], study_.entrants()[run.entrants[1 - red]]};
      const std::uint64_t seed = study_.schedule().seeds.of(run.trial);
      constexpr std::array winners = {"blue", "draw", "red"};
      const Json row = {{"red", to_string(rules[0])},
                        {"blue", to_string(rules[1])},
                        {"seed", seed},
                        {"red_share", rounded(game.share(red, scoring_.score))},
                        {"winner", winners.at(half_points(game, red, scoring_))},
                        {"finish", to_string(game.finish)}};
      sink(merged(merged(row, describe(setting)),
                  {{"view", view_command(rules, setting, seed)},
                   {"moving", is_moving(number)},
                   {"length", game.length(setting)},
                   {"red_advance", game.has_holdings ? Json(rounded(game.sides[red].advance, 2)) : Json()},
                   {"red_extinction", extinction_of(game, red)},
                   {"blue_extinction", extinction_of(game, 1 - red)}}));
    }
  }

  [[nodiscard]] Json page_data() const override {
    Json settings = settings_;
    const std::int64_t games_per_setting = study_.games() / std::ssize(settings);
    for (int index = 0; Json & setting : settings) {
      const Setting& own = study_.schedule().settings[index];
      const std::int64_t first = index * games_per_setting;
      setting.update(
          describe_runs(own, study_.thumbnail_format(index), std::span(results_).subspan(first, games_per_setting)));
      // One digit a game: 3 times its Finish, plus the first entrant's half points. A game that is still moving has a
      // negative length.
      std::string outcomes;
      for (std::int64_t number = first; number < first + games_per_setting; ++number) {
        const auto& game = results_[number].as<GameResult>();
        setting["shares"].push_back(rounded(game.share(0, scoring_.score), 3));
        setting["lengths"].push_back(game.length(own) * (is_moving(number) ? -1 : 1));
        outcomes += static_cast<char>('0' + 3 * static_cast<int>(game.finish) + half_points(game, 0, scoring_));
      }
      setting["outcomes"] = outcomes;
      ++index;
    }
    return merged(common_fields(),
                  {{"kind", "standings"},
                   {"command", fmt::format("warlife tournament {} {}", typed_.words_for(study_.as_given()),
                                           options_of(study_.schedule(), scoring_))},
                   {"entrants", names_},
                   {"rules", rules_},
                   {"overall", settings.size() > 1 ? overall_ : Json()},
                   {"settings", std::move(settings)}});
  }

 private:
  [[nodiscard]] Json common_fields() const {
    return merged(describe(study_.schedule().seeds), {{"games", study_.games()},
                                                      {"margin", scoring_.margin},
                                                      {"omit_frozen", scoring_.omit_frozen},
                                                      {"scored_by", to_string(scoring_.score)},
                                                      {"given", spellings(study_.as_given())}});
  }

  [[nodiscard]] Json if_movers_known(int games) const { return knows_movers_ ? Json(games) : Json(); }

  /// Whether the game is one of those that show its pair to be still moving.
  [[nodiscard]] bool is_moving(std::int64_t number) const {
    const RoundRobin::Run run = study_.run(number);
    const int mover = results_[number].as<GameResult>().mover;
    return mover >= 0 && tables_[run.setting].meeting(run.entrants[mover], run.entrants[1 - mover]).is_gaining;
  }

  /// An entrant's place among the rules as they were given. Equal rules keep their order.
  [[nodiscard]] std::size_t given_place(int entrant) const {
    const std::vector<Rule>& entrants = study_.entrants();
    auto earlier_equals = std::count(entrants.begin(), entrants.begin() + entrant, entrants[entrant]);
    const auto is_own = [&](Rule rule) { return rule == entrants[entrant] && earlier_equals-- == 0; };
    return std::ranges::find_if(study_.as_given(), is_own) - study_.as_given().begin();
  }

  static std::vector<int> best_first(const Standings& table) {
    std::vector<int> order(table.entrants());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{},
                             [&](int entrant) { return rounded(table.rating(entrant).value, 1); });
    return order;
  }

  /// The entries of these entrants.
  static std::vector<std::string> picked(const std::vector<std::string>& all, std::span<const int> entrants) {
    std::vector<std::string> own;
    for (const int entrant : entrants) own.push_back(all[entrant]);
    return own;
  }

  [[nodiscard]] Json identity_of(std::span<const int> entrants) const {
    return {{"rules", picked(rules_, entrants)},
            {"names", picked(names_, entrants)},
            {"entrants", std::vector(entrants.begin(), entrants.end())}};
  }

  // The tables

  [[nodiscard]] Json table_of(const Standings& table) const {
    Json ratings = Json::array();
    for (const int entrant : best_first(table)) ratings.push_back(rating_row(table, entrant));
    Json pairs = Json::array();
    int moving = 0;
    int disagreements = 0;
    for (int own = 0; own < table.entrants(); ++own) {
      for (int other = own + 1; other < table.entrants(); ++other) {
        pairs.push_back(pair_row(table, own, other));
        moving += moving_games(table, own, other);
        disagreements += table.meeting(own, other).scores_disagree ? 1 : 0;
      }
    }
    const std::vector<Standings::Cycle> found = table.cycles();
    Json cycles = Json::array();
    for (const auto& [entrants, weakest, is_firm] : std::span(found).first(std::min(found.size(), most_cycles_listed)))
      cycles.push_back(merged(identity_of(entrants), {{"weakest_score", rounded(weakest)}, {"firm", is_firm}}));
    const std::vector<int> contenders = table.contenders();
    return {{"answer", answer(table)},
            {"best", contenders.size() == 1 ? Json(rules_[contenders.front()]) : Json()},
            {"ratings", std::move(ratings)},
            {"pairs", std::move(pairs)},
            {"cycles", std::move(cycles)},
            {"cycle_count", found.size()},
            {"moving", if_movers_known(moving)},
            {"disagreements", disagreements}};
  }

  [[nodiscard]] Json rating_row(const Standings& table, int own) const {
    const Rating& rating = table.rating(own);
    const Record& total = table.total(own);
    int moving = 0;
    bool disagree = false;
    for (int other = 0; other < table.entrants(); ++other) {
      moving += moving_games(table, own, other);
      disagree = disagree || table.meeting(own, other).scores_disagree;
    }
    // Who has never lost a point, or never won one, has a rating that only the number of seeds holds back.
    Json bound;
    if (total.rated_games() > 0 && total.rated[2] == total.rated_games()) bound = "lower";
    if (total.rated_games() > 0 && total.rated[0] == total.rated_games()) bound = "upper";
    const Json row = {{"rule", rules_[own]},
                      {"entrant", own},
                      {"rating", rounded(rating.value, 1)},
                      {"low", rounded(rating.low, 1)},
                      {"high", rounded(rating.high, 1)},
                      {"density_alone", rounded(table.density_alone(own))}};
    return merged(merged(row, counts_of(total)), {{"disagree", disagree},
                                                  {"moving", if_movers_known(moving)},
                                                  {"bound", bound},
                                                  {"given", given_place(own)},
                                                  {"name", names_[own]},
                                                  {"best_chance", rounded(rating.best_chance, 3)}});
  }

  [[nodiscard]] Json pair_row(const Standings& table, int own, int other) const {
    constexpr std::array verdicts = {"unclear", "truce", "first", "second"};
    const Meeting& meeting = table.meeting(own, other);
    Json row = identity_of(std::array{own, other});
    row["verdict"] = verdicts.at(static_cast<std::size_t>(meeting.verdict));
    return merged(
        merged(std::move(row), counts_of(meeting.record)),
        {{"disagree", meeting.scores_disagree}, {"moving", if_movers_known(moving_games(table, own, other))}});
  }

  // The answer

  [[nodiscard]] std::string_view verb() const { return scoring_.score == Score::conquest ? "conquers" : "beats"; }

  /// Each pair of which something holds, as "A and B", with the better rules first.
  [[nodiscard]] std::vector<std::string> pairs_with(const Standings& table, Verdict verdict) const {
    const std::vector<int> order = best_first(table);
    std::vector<std::string> pairs;
    for (auto own = order.begin(); own != order.end(); ++own) {
      for (auto other = own + 1; other != order.end(); ++other) {
        const Meeting& meeting = table.meeting(*own, *other);
        if (meeting.verdict == verdict && !meeting.settings_disagree && !meeting.has_edge &&
            !table.meeting(*other, *own).has_edge)
          pairs.push_back(names_[*own] + " and " + names_[*other]);
      }
    }
    return pairs;
  }

  [[nodiscard]] std::string headline(const Standings& table) const {
    if (table.settings_disagree()) return "The settings disagree, so there is no one ranking.";
    const std::string by = scoring_.score == Score::conquest ? "" : fmt::format(" by {}", to_string(scoring_.score));
    const std::vector<int> contenders = table.contenders();
    if (contenders.size() == 1) return fmt::format("{} is best{}.", names_[contenders.front()], by);
    if (!contenders.empty()) return fmt::format("The best{} is {}.", by, in_words(picked(names_, contenders), " or "));
    if (std::ssize(pairs_with(table, Verdict::truce)) == table.entrants() * (table.entrants() - 1) / 2)
      return table.entrants() == 2
                 ? fmt::format("It is a truce{}: neither {} nor {} {} the other.", by, typed_.of(study_.as_given())[0],
                               typed_.of(study_.as_given())[1], verb())
                 : fmt::format("It is a truce{}: no rule {} another.", by, verb());
    if (table.entrants() == 2 && (table.meeting(0, 1).has_edge || table.meeting(1, 0).has_edge))
      return fmt::format("{} is ahead{}, but not by enough to be best.", names_[table.meeting(0, 1).has_edge ? 0 : 1],
                         by);
    if (!table.cycles().empty()) return fmt::format("No rule is clearly best{}: some beat one another in a cycle.", by);
    return fmt::format("No rule is clearly best{}.", by);
  }

  /// What becomes of a pair in each setting.
  [[nodiscard]] std::string by_setting(int own, int other) const {
    const std::vector<Setting>& settings = study_.schedule().settings;
    const std::array<std::string, 4> outcomes = {"undecided", "a truce", names_[own] + " wins",
                                                 names_[other] + " wins"};
    std::vector<std::string> parts;
    for (const Verdict verdict : {Verdict::wins, Verdict::loses, Verdict::truce, Verdict::unclear}) {
      std::vector<Setting> found;
      for (std::size_t setting = 0; setting < settings.size(); ++setting) {
        if (tables_[setting].meeting(own, other).verdict == verdict) found.push_back(settings[setting]);
      }
      if (found.empty()) continue;
      std::string& part = parts.emplace_back(outcomes.at(static_cast<std::size_t>(verdict)));
      if (found.size() > 1) part += fmt::format(" in {} settings", found.size());
      if (const std::string label = label_of(found, settings); !label.empty()) part += " with " + label;
    }
    return fmt::format("{} against {}: {}.", names_[own], names_[other], fmt::join(parts, "; "));
  }

  /// What keeps the games from saying more.
  [[nodiscard]] std::string caveat_for(const Standings& table) const {
    int omitted = 0;
    for (int entrant = 0; entrant < table.entrants(); ++entrant)
      omitted += table.total(entrant).games - table.total(entrant).rated_games();
    if (omitted > 0) return fmt::format("Left out as frozen: {} games.", with_commas(omitted / 2));
    if (pairs_with(table, Verdict::unclear).empty()) return "";
    if (scoring_.score == Score::conquest && !std::ranges::all_of(study_.schedule().settings, can_show_truce))
      return "A truce takes games of 256 generations, and 64 cells across, at least.";
    return "More trials may decide.";
  }

  [[nodiscard]] std::vector<std::string> answer(const Standings& table) const {
    std::vector<std::string> sentences = {headline(table)};
    std::vector<std::string> chances;
    std::vector<std::string> dying;
    std::vector<std::string> gaining;
    std::vector<std::string> edges;
    std::size_t wins = 0;
    std::size_t disputes = 0;
    std::vector<int> order = best_first(table);
    for (auto own = order.begin(); own != order.end(); ++own) {
      const std::vector<int> beaten = table.beaten_by(*own);
      if (!beaten.empty() && ++wins <= most_sentences_of_a_kind)
        sentences.push_back(fmt::format("{} {} {}.", names_[*own], verb(), in_words(picked(names_, beaten))));
      for (auto other = own + 1; other != order.end(); ++other) {
        if (table.meeting(*own, *other).settings_disagree && ++disputes <= most_sentences_of_a_kind)
          sentences.push_back(by_setting(*own, *other));
      }
      for (const int other : order) {
        if (table.meeting(*own, other).has_edge) edges.push_back(names_[*own] + " against " + names_[other]);
        if (table.meeting(*own, other).is_gaining) gaining.push_back(names_[*own] + " on " + names_[other]);
      }
      if (table.density_alone(*own) < 0.0005) dying.push_back(names_[*own]);
    }
    const auto add = [&](std::string_view title, const std::vector<std::string>& items, std::string_view joint) {
      if (!items.empty()) sentences.push_back(fmt::format("{}: {}.", title, in_words(items, joint, joint)));
    };
    if (table.entrants() > 2) add("Truces", pairs_with(table, Verdict::truce), "; ");
    add("Ahead, but winning only some games", edges, "; ");
    add("Undecided", pairs_with(table, Verdict::unclear), "; ");
    if (const std::string caveat = caveat_for(table); !caveat.empty()) sentences.push_back(caveat);
    add("Still gaining at the end", gaining, "; ");
    add("Dying out even alone", dying, ", ");
    std::ranges::stable_sort(order, std::greater{}, [&](int entrant) { return table.rating(entrant).best_chance; });
    chances.reserve(order.size());
    for (const int entrant : order)
      chances.push_back(names_[entrant] + ' ' + chance_text(table.rating(entrant).best_chance));
    if (!table.settings_disagree()) add("Chance of being best", chances, ", ");
    return sentences;
  }

  const RoundRobin& study_;
  const RunResults& results_;
  Scoring scoring_;
  RuleNames typed_;
  std::vector<std::string> rules_;
  std::vector<std::string> names_;
  bool knows_movers_;
  std::vector<Standings> tables_;  ///< Of each setting.
  Json settings_;
  Json overall_;
};

}  // namespace

std::unique_ptr<Findings> findings_of(const RoundRobin& study, const RunResults& results, Scoring scoring,
                                      const RuleNames& names) {
  return std::make_unique<RoundRobinFindings>(study, results, scoring, names);
}

}  // namespace warlife::lab
