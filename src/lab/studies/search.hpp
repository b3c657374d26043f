#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "lab/nursery.hpp"
#include "lab/results.hpp"
#include "lab/study.hpp"
#include "warlife/rules.hpp"

namespace warlife::lab {

inline constexpr int max_searched_factions = 8;

struct SearchLimits {
  int factions = 3;
  Rule least{0, 0};           ///< Every rule has all these counts and as many states,
  Rule most{0x1f8, 0x1ff};    ///< and no count that this one lacks.
  bool has_one_rule = false;  ///< Whether all factions have the same rule.
  std::vector<Relation> relations = {Relation::enemy, Relation::neutral, Relation::ally};

  /// The least and the greatest one-way weight, in halves; nothing if there are to be none.
  std::optional<std::pair<int, int>> weight_halves = std::pair(-4, 4);
};

/// A kind of war: for each of these measures, the band that its Manner falls in.
using Kind = std::array<int, 4>;

struct Measure {
  std::string_view name;
  double Manner::*value;
  std::vector<double> bounds;  ///< Between its bands.
  std::vector<std::string_view> bands;
};

const std::array<Measure, 4>& measures_of_kind();

Kind kind_of(const Manner& manner);

/// Each hunter and its prey, counted from 0: the pairs between which most takings go one way.
std::vector<std::pair<int, int>> hunts_in(const Manner& manner, int factions);

/// One round of a search. Each candidate is a run, and is judged on all the seeds. With opponents a candidate is one
/// rule, and without them it is a war.
class Round final : public Study {
 public:
  struct Terms {
    std::vector<Rule> opponents;
    Setting setting;
    Seeds seeds;
    bool has_thumbnails = false;
    bool has_kinds = false;  ///< As in the Search::Plan.

    [[nodiscard]] Merit blank_merit(int factions) const;
  };

  Round(std::vector<RuleSet> candidates, Terms terms) : candidates_(std::move(candidates)), terms_(std::move(terms)) {}

  [[nodiscard]] const Terms& terms() const { return terms_; }
  [[nodiscard]] ThumbnailFormat thumbnail_format() const;

  /// A candidate's games are by opponent, and then by trial.
  [[nodiscard]] Game game(std::int64_t candidate, std::int64_t number) const;
  [[nodiscard]] std::int64_t games_each() const {
    return std::max<std::int64_t>(1, std::ssize(terms_.opponents)) * terms_.seeds.trials;
  }

  [[nodiscard]] std::int64_t runs() const override { return std::ssize(candidates_); }
  [[nodiscard]] double cells(std::int64_t /*run*/) const override {
    return terms_.setting.cells() * static_cast<double>(games_each());
  }
  [[nodiscard]] std::int64_t worker_bytes() const override { return 64 << 20; }
  [[nodiscard]] std::string definition() const override;
  [[nodiscard]] RunResult::Fields blank_result(std::int64_t /*run*/) const override {
    return terms_.blank_merit(candidates_.front().size());
  }
  RunResults play(Chunk runs, Worker& worker) const override;

 private:
  RunResult judge(std::int64_t candidate, GameStepper& stepper) const;

  std::vector<RuleSet> candidates_;
  Terms terms_;
};

inline constexpr int max_rounds = 1000;
inline constexpr int max_population = 10'000;

/// An evolutionary search for a lively war or, given opponents, for a strong rule. Its stages are a Round for each
/// round, and a last one for the finalists. search.cpp explains how they follow from each other.
class Search final : public StagedStudy {
 public:
  struct Plan {
    SearchLimits limits;
    std::vector<Rule> opponents = {};
    std::uint64_t seed = 1;
    int rounds = 30;
    int population = 128;
    int finalists = 12;

    /// Whether it keeps the best war of each kind, rather than the best of all.
    bool has_kinds = false;

    /// If it is set, it takes the place of a candidate's own score. It is called once for each run, on the thread that
    /// asks for a stage or for the findings.
    std::function<double(const RuleSet&, const Merit&)> own_score = {};
  };

  explicit Search(Plan plan);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] std::int64_t first_final_run() const { return std::int64_t{plan_.rounds} * plan_.population; }

  struct Finalist {
    Scenario scenario;  ///< Its first game in the final.
    std::string view_command;
    RunResult result;
  };

  /// The best of each kind that a finished search has found, with its first game and its result in its own round.
  [[nodiscard]] std::vector<Finalist> best_of_kinds(const RunResults& results) const;

  /// Of a run in a round that has been bred.
  [[nodiscard]] double score_of(std::int64_t run, const RunResults& results) const;

  /// The different finalists of a finished search, the best first.
  [[nodiscard]] std::vector<Finalist> ranking(const RunResults& results) const;
  [[nodiscard]] std::shared_ptr<const Round> round_at(int round, const RunResults& results) const;

  [[nodiscard]] std::int64_t runs() const override { return first_final_run() + plan_.finalists; }
  [[nodiscard]] double cells(std::int64_t run) const override;
  [[nodiscard]] RunResult::Fields blank_result(std::int64_t /*run*/) const override {
    return terms_of(0).blank_merit(plan_.limits.factions);
  }
  [[nodiscard]] std::string definition() const override;
  [[nodiscard]] std::shared_ptr<const Study> stage(std::int64_t first, const RunResults& results) const override {
    return round_at(static_cast<int>(first / plan_.population), results);
  }

 private:
  [[nodiscard]] Round::Terms terms_of(int round) const;

  /// A war that scores 0 is no parent, while there are others.
  [[nodiscard]] bool has_merit(std::int64_t run, const RunResults& results) const {
    return !plan_.opponents.empty() || score_of(run, results) != 0;
  }

  // These give runs of the first so many rounds, the best first.
  [[nodiscard]] std::vector<std::int64_t> best_first(int rounds, const RunResults& results) const;
  [[nodiscard]] std::vector<std::int64_t> champions(int rounds, const RunResults& results) const;
  [[nodiscard]] std::vector<std::int64_t> elites(int rounds, const RunResults& results) const;
  [[nodiscard]] std::vector<std::int64_t> finalists(const RunResults& results) const;

  void breed(int round, const RunResults& results) const;

  Plan plan_;

  // By run, for the rounds so far. They follow from the plan and the results, so these are only caches.
  mutable std::vector<RuleSet> candidates_;
  mutable std::map<std::int64_t, double> own_scores_;
};

}  // namespace warlife::lab
