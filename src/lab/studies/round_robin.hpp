#pragma once

#include "lab/studies/game.hpp"

namespace warlife::lab {

inline constexpr int max_entrants = 256;

/// Every two rules play each seed twice, with sides swapped, in each setting. The runs are these games, by setting,
/// pair, trial and side; and then each rule alone, by setting, rule and trial.
class RoundRobin final : public Study {
 public:
  /// Throws InputError past the limits.
  RoundRobin(const std::vector<Rule>& rules, Schedule schedule);

  struct Run {
    int setting = 0;
    std::vector<int> entrants;  ///< Indices into entrants(): two, the lower first, or one for a rule alone.
    int trial = 0;
    bool swapped = false;  ///< Whether the second entrant has the first faction's cells.
  };

  /// Sorted, so that the order in which they were given changes nothing.
  [[nodiscard]] const std::vector<Rule>& entrants() const { return entrants_; }
  [[nodiscard]] const std::vector<Rule>& as_given() const { return given_; }
  [[nodiscard]] const Schedule& schedule() const { return schedule_; }
  [[nodiscard]] const ThumbnailFormat& thumbnail_format(int setting) const { return formats_[setting]; }

  [[nodiscard]] std::int64_t games() const {
    return std::ssize(schedule_.settings) * std::ssize(pairs_) * runs_per_kernel();
  }
  /// On how many seeds each rule runs without an opponent, to measure its density.
  [[nodiscard]] int trials_alone() const;
  [[nodiscard]] Run run(std::int64_t number) const;

  [[nodiscard]] std::int64_t runs() const override;
  [[nodiscard]] double cells(std::int64_t number) const override;
  [[nodiscard]] std::int64_t runs_per_kernel() const override { return std::int64_t{2} * schedule_.seeds.trials; }
  [[nodiscard]] std::int64_t worker_bytes() const override;
  [[nodiscard]] std::string definition() const override;
  [[nodiscard]] std::unique_ptr<Worker> make_worker(const EngineOptions& options,
                                                    std::function<void()> on_progress) const override;

 private:
  [[nodiscard]] Fixture fixture(std::int64_t number) const;

  std::vector<Rule> given_;
  std::vector<Rule> entrants_;
  Schedule schedule_;
  std::vector<Scenario> scenarios_;  ///< Of two factions, for each setting.
  std::vector<std::vector<int>> pairs_;
  std::vector<ThumbnailFormat> formats_;
};

}  // namespace warlife::lab
