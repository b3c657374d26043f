// Every rule against every other. half_points() judges a game, score_settings() adds those up for each pair and seed,
// and rate() in lab/statistics.cpp turns the sums into ratings.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "core/rules/factions.hpp"
#include "core/text.hpp"
#include "lab/findings.hpp"
#include "lab/rule_list.hpp"
#include "lab/statistics.hpp"
#include "lab/studies/tournament.hpp"
#include "warlife/error.hpp"

namespace warlife::lab {

RoundRobin::RoundRobin(const std::vector<Rule>& rules, Schedule schedule)
    : Tournament(std::move(schedule)), entrants_(sorted(rules)) {
  given_ = rules;
  if (rules.size() < 2 || rules.size() > max_entrants)
    throw InputError(
        fmt::format("a round robin takes from 2 to {} rules, not {}", max_entrants, with_commas(rules.size())));
  for (int first = 0; first < std::ssize(rules); ++first) {
    for (int second = first + 1; second < std::ssize(rules); ++second) pairs_.push_back({first, second});
  }
  check_runs(static_cast<double>(runs()));
  for (const Setting& setting : schedule_.settings) {
    check_batch_size(setting.size);
    scenarios_.push_back(game_of(numbered_factions({{}, {}}, Relation::enemy), setting, 1).scenario);
    formats_.emplace_back(setting, 2, games() / schedule_.seeds.trials, schedule_.seeds.trials, false);
  }
}

int RoundRobin::trials_alone() const { return std::min(schedule_.seeds.trials, 2); }

RoundRobin::Run RoundRobin::run(std::int64_t number) const {
  if (number >= games()) {
    const auto alone = static_cast<int>(number - games());
    const auto count = static_cast<int>(entrants_.size());
    return {alone / trials_alone() / count, {alone / trials_alone() % count}, alone % trials_alone()};
  }
  const std::int64_t pairing = number / runs_per_kernel();
  return {static_cast<int>(pairing / std::ssize(pairs_)), pairs_[pairing % std::ssize(pairs_)],
          static_cast<int>(number % runs_per_kernel() / 2), number % 2 == 1};
}

Fixture RoundRobin::fixture(std::int64_t number) const {
  const auto [setting, entrants, trial, swapped] = run(number);
  const bool is_alone = entrants.size() == 1;
  Scenario scenario = scenarios_[setting];
  scenario.seed = schedule_.seeds.of(trial);
  if (is_alone) scenario.rules.remove(2);
  for (int faction = 1; const int entrant : entrants) scenario.rules.faction(faction++).rule = entrants_[entrant];
  return {{std::move(scenario), swapped ? 1 : 0},
          setting,
          is_alone ? trials_alone() : static_cast<int>(runs_per_kernel()),
          !is_alone && trial < formats_[setting].trials ? &formats_[setting] : nullptr};
}

std::int64_t RoundRobin::runs() const {
  return games() + std::ssize(schedule_.settings) * std::ssize(entrants_) * trials_alone();
}

double RoundRobin::cells(std::int64_t number) const { return schedule_.settings[run(number).setting].cells(); }

std::int64_t RoundRobin::worker_bytes() const {
  const Size largest =
      std::ranges::max_element(schedule_.settings, {}, [](const Setting& own) { return own.size.area(); })->size;
  return 8 * Planes::bytes(largest, 2) + StartCache::most_bytes;
}

RunResult::Fields RoundRobin::blank_result(std::int64_t number) const {
  return GameResult{std::vector<GameResult::Standing>(number < games() ? 2 : 1)};
}

// The findings of a round robin.

namespace {

constexpr std::size_t most_cycles_listed = 100;

/// A score by cells and one by ground disagree if they differ by more than this.
constexpr double most_agreeing_difference = 0.15;

/// A side's half points: 0 for a loss, 1 for a draw and 2 for a win. A share within `margin` of a half
/// is a draw, which is a lead of up to twice that.
int half_points(const GameResult& game, int side, double margin, Score score) {
  const double lead = game.amount(side, score) - game.amount(1 - side, score);
  const bool drawn =
      game.finish == Finish::extinct || std::abs(lead) <= 2 * margin * (game.amount(0, score) + game.amount(1, score));
  return drawn ? 1 : lead > 0 ? 2 : 0;
}

/// One side's games, counted by how they ended. Each game is in exactly one of the counts.
struct GameCounts {
  std::array<int, 3> lively{};  ///< Indexed by half points: lost, drawn and won.
  std::array<int, 3> frozen{};
  int extinct = 0;
  double shares = 0;  ///< The sum over all the games.

  std::array<int, 2> half_points_by{};  ///< Indexed by Score.
  int with_ground = 0;
  int moving = 0;
  double conquests = 0;

  void add(const GameResult& game, int side, const Scoring& scoring) {
    const int own = half_points(game, side, scoring.margin, scoring.score);
    ++(game.finish == Finish::extinct ? extinct : (game.finish == Finish::frozen ? frozen : lively).at(own));
    shares += game.share(side, scoring.score);
    half_points_by[0] += half_points(game, side, scoring.margin, Score::cells);
    if (!game.has_ground()) return;
    ++with_ground;
    half_points_by[1] += half_points(game, side, scoring.margin, Score::ground);
    moving += game.is_moving ? 1 : 0;
    conquests += game.standings[side].conquest;
  }

  [[nodiscard]] Json json() const {
    const int games =
        std::accumulate(lively.begin(), lively.end(), std::accumulate(frozen.begin(), frozen.end(), extinct));
    const double by_cells = half_points_by[0] / 2.0 / games;
    const double by_ground = half_points_by[1] / 2.0 / std::max(1, with_ground);
    const auto if_known = [&](const Json& value) { return with_ground == games ? value : Json(); };
    return {{"share", rounded(shares / games)},
            {"wins", lively[2]},
            {"draws", lively[1]},
            {"losses", lively[0]},
            {"frozen_wins", frozen[2]},
            {"frozen_draws", frozen[1]},
            {"frozen_losses", frozen[0]},
            {"extinct", extinct},
            {"score_by_cells", rounded(by_cells)},
            {"score_by_ground", if_known(rounded(by_ground))},
            {"disagree", if_known(std::abs(by_cells - by_ground) > most_agreeing_difference)},
            {"conquest", if_known(rounded(conquests / games))},
            {"moving", if_known(moving)}};
  }
};

class RoundRobinFindings final : public Findings {
 public:
  RoundRobinFindings(const RoundRobin& study, const RunResults& results, Scoring scoring)
      : study_(study), results_(results), scoring_(scoring), rules_(spellings(study.entrants())) {
    const Schedule& schedule = study.schedule();
    const auto count = static_cast<int>(schedule.settings.size());
    for (int number = 0; const Setting& setting : schedule.settings) {
      settings_.push_back(merged(merged(describe(setting), {{"score_last", schedule.scored(setting.generations)}}),
                                 score_settings(number, number + 1)));
      ++number;
    }
    for (const char* key : {"ratings", "pairs", "cycles", "cycle_count", "moving", "disagreements"})
      overall_[key] = settings_[0][key];
    if (count > 1) overall_ = score_settings(0, count);
  }

  [[nodiscard]] Json json() const override {
    return merged(merged(common_fields(), overall_), {{"settings", settings_}});
  }

  void list_results(const RowSink& sink) const override {
    for (int number = 0; const Setting& setting : study_.schedule().settings) {
      for (const Json& rating : settings_[number++]["ratings"])
        sink(row_of(rating, describe(setting),
                    {"score_by_cells", "score_by_ground", "disagree", "conquest", "moving", "bound", "given"}));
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
                        {"winner", winners.at(half_points_of(game, red))},
                        {"finish", to_string(game.finish)}};
      sink(merged(merged(row, describe(setting)), {{"view", view_command(rules, setting, seed)},
                                                   {"moving", game.is_moving},
                                                   {"length", game.length(setting)}}));
    }
  }

  [[nodiscard]] Json page_data() const override {
    Json settings = settings_;
    const std::int64_t games_per_setting = study_.games() / std::ssize(settings);
    for (int number = 0; Json & setting : settings) {
      const auto games = std::span(results_).subspan(number * games_per_setting, games_per_setting);
      setting.update(describe_runs(study_.schedule().settings[number], study_.thumbnail_format(number), games));
      // One digit a game: 3 times its Finish, plus the first entrant's half points. A game that is still moving has a
      // negative length.
      std::string outcomes;
      for (const RunResult& result : games) {
        const auto& game = result.as<GameResult>();
        setting["shares"].push_back(rounded(game.share(0, scoring_.score), 3));
        setting["lengths"].push_back(game.length(study_.schedule().settings[number]) * (game.is_moving ? -1 : 1));
        outcomes += static_cast<char>('0' + 3 * static_cast<int>(game.finish) + half_points_of(game, 0));
      }
      setting["outcomes"] = outcomes;
      ++number;
    }
    return merged(common_fields(),
                  {{"kind", "standings"},
                   {"command", fmt::format("warlife tournament {} {}", fmt::join(spellings(study_.as_given()), " "),
                                           options_of(study_.schedule(), scoring_))},
                   {"entrants", rules_},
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

  [[nodiscard]] int half_points_of(const GameResult& game, int side) const {
    return half_points(game, side, scoring_.margin, scoring_.score);
  }

  /// An entrant's place among the rules as they were given. Equal rules keep their order.
  [[nodiscard]] std::size_t given_place(int entrant) const {
    const std::vector<Rule>& entrants = study_.entrants();
    auto earlier_equals = std::count(entrants.begin(), entrants.begin() + entrant, entrants[entrant]);
    const auto is_own = [&](Rule rule) { return rule == entrants[entrant] && earlier_equals-- == 0; };
    return std::ranges::find_if(study_.as_given(), is_own) - study_.as_given().begin();
  }

  /// The ratings, the results of each pair and the cycles, over the settings from `first` up to `end`.
  [[nodiscard]] Json score_settings(int first, int end) const {
    const auto count = static_cast<int>(rules_.size());
    Points points(count, study_.schedule().seeds.trials);
    std::vector<GameCounts> pairs(rules_.size() * rules_.size());
    std::vector<GameCounts> totals(count);
    std::vector<double> densities(count);
    const std::int64_t games_per_setting = study_.games() / std::ssize(study_.schedule().settings);
    for (std::int64_t number = first * games_per_setting; number < end * games_per_setting; ++number) {
      const RoundRobin::Run run = study_.run(number);
      const auto& game = results_[number].as<GameResult>();
      for (const int side : {0, 1}) {
        const int own = run.entrants[side];
        const int other = run.entrants[1 - side];
        pairs[own * count + other].add(game, side, scoring_);
        totals[own].add(game, side, scoring_);
        // A pair's two games on a seed have 4 half points in each setting, which are scaled to 1 point in all.
        if (game.finish != Finish::frozen || !scoring_.omit_frozen)
          points.add(run.trial, own, other, half_points_of(game, side) / 4.0 / (end - first));
      }
    }
    // The runs of each rule alone follow the games, and give its density without an opponent.
    const int alone = count * study_.trials_alone();
    for (std::int64_t number = study_.games() + first * alone; number < study_.games() + end * alone; ++number) {
      const RoundRobin::Run run = study_.run(number);
      const auto area = static_cast<double>(study_.schedule().settings[run.setting].size.area());
      densities[run.entrants[0]] +=
          results_[number].as<GameResult>().standings[0].cells / area / study_.trials_alone() / (end - first);
    }
    const Json rows = pair_rows(points, pairs);
    int moving = 0;
    for (const GameCounts& own : totals) moving += own.moving;
    return merged(merged({{"ratings", ratings(points, totals, densities)}, {"pairs", rows}}, cycles(points)),
                  {{"moving", moving / 2},
                   {"disagreements",
                    std::count_if(rows.begin(), rows.end(), [](const Json& row) { return row["disagree"] == true; })}});
  }

  static Json score(double taken, double given) {
    return taken + given == 0 ? Json() : Json(rounded(taken / (taken + given)));
  }

  [[nodiscard]] Json ratings(const Points& points, const std::vector<GameCounts>& totals,
                             const std::vector<double>& densities) const {
    std::vector<Json> rows;
    for (int own = 0; const Estimate& rating : rate(points)) {
      double taken = 0;
      double given = 0;
      for (int other = 0; other < points.players(); ++other) {
        taken += points.taken(own, other);
        given += points.taken(other, own);
      }
      rows.push_back(merged({{"rule", rules_[own]},
                             {"entrant", own},
                             {"rating", rounded(rating.value, 1)},
                             {"low", rounded(rating.low, 1)},
                             {"high", rounded(rating.high, 1)},
                             {"density_alone", rounded(densities[own])},
                             {"score", score(taken, given)}},
                            totals[own].json()));
      // Who has never lost a point, or never won one, has a rating that only the number of seeds holds back.
      rows.back()["bound"] = (taken == 0) == (given == 0) ? Json() : Json(given == 0 ? "lower" : "upper");
      rows.back()["given"] = given_place(own);
      ++own;
    }
    std::ranges::stable_sort(rows, std::greater{}, [](const Json& row) { return row["rating"].get<double>(); });
    return rows;
  }

  [[nodiscard]] Json pair_rows(const Points& points, const std::vector<GameCounts>& pairs) const {
    Json rows = Json::array();
    for (int own = 0; own < points.players(); ++own) {
      for (int other = own + 1; other < points.players(); ++other) {
        rows.push_back(merged({{"rules", Json::array({rules_[own], rules_[other]})},
                               {"entrants", {own, other}},
                               {"score", score(points.taken(own, other), points.taken(other, own))}},
                              pairs[own * points.players() + other].json()));
      }
    }
    return rows;
  }

  [[nodiscard]] Json cycles(const Points& points) const {
    const std::vector<Cycle> found = find_cycles(points);
    Json rows = Json::array();
    for (const auto& [players, weakest, firm] : std::span(found).first(std::min(found.size(), most_cycles_listed))) {
      rows.push_back({{"rules", {rules_[players[0]], rules_[players[1]], rules_[players[2]]}},
                      {"entrants", players},
                      {"weakest_score", rounded(weakest)},
                      {"firm", firm}});
    }
    return {{"cycles", rows}, {"cycle_count", found.size()}};
  }

  const RoundRobin& study_;
  const RunResults& results_;
  Scoring scoring_;
  std::vector<std::string> rules_;
  Json settings_;
  Json overall_;
};

}  // namespace

std::unique_ptr<Findings> findings_of(const RoundRobin& study, const RunResults& results, Scoring scoring) {
  return std::make_unique<RoundRobinFindings>(study, results, scoring);
}

}  // namespace warlife::lab
