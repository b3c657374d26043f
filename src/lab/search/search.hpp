#pragma once

#include "lab/search/candidates.hpp"
#include "lab/search/heat.hpp"

namespace warlife::lab {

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
  };

  explicit Search(Plan plan);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] std::int64_t first_final_run() const { return std::int64_t{plan_.rounds} * plan_.population; }

  struct Finalist {
    Scenario scenario;  ///< Its first game in the final.
    std::string view_command;
    RunResult result;
  };

  /// The different finalists of a finished search, the best first.
  [[nodiscard]] std::vector<Finalist> ranking(const RunResults& results) const;
  [[nodiscard]] std::shared_ptr<const Round> round_at(int round, const RunResults& results) const;

  [[nodiscard]] std::int64_t runs() const override { return first_final_run() + plan_.finalists; }
  [[nodiscard]] double cells(std::int64_t run) const override;
  [[nodiscard]] std::string definition() const override;
  [[nodiscard]] std::shared_ptr<const Study> stage(std::int64_t first, const RunResults& results) const override {
    return round_at(static_cast<int>(first / plan_.population), results);
  }

 private:
  [[nodiscard]] Round::Terms terms_of(int round) const;
  [[nodiscard]] std::vector<RuleSet> champions(int rounds, const RunResults& results) const;
  void breed(int round, const RunResults& results) const;

  Plan plan_;

  /// By run, for the rounds so far. They follow from the plan and the results, so this is only a cache.
  mutable std::vector<RuleSet> candidates_;
};

}  // namespace warlife::lab
