#pragma once

#include <array>

#include "lab/nursery.hpp"
#include "lab/study.hpp"

namespace warlife::lab {

/// A world narrower than this has too few squares to measure a front in.
inline constexpr int least_front_width = 128;

/// Plays the stepper's games, which are stripes of two factions. Returns for each the cells a generation by which the
/// first faction's side of the two fronts advances.
std::vector<double> measure_fronts(GameStepper& stepper, std::int64_t generations);

inline constexpr std::array droplet_radii = {2, 3, 4, 6, 8, 12, 16, 24, 32, 48};

/// Every two rules meet along a straight front, and each is put into the other as droplets of every radius. A pair's
/// runs are its fronts, by trial; and then its droplets, by invader, radius and trial.
class Invasion final : public Study {
 public:
  /// The setting is that of the fronts, and its layout is `stripes`. Throws InputError past the limits.
  Invasion(std::vector<Rule> rules, const Setting& setting, Seeds seeds);

  /// In the order in which they were given.
  [[nodiscard]] const std::vector<Rule>& rules() const { return rules_; }
  [[nodiscard]] const std::vector<std::array<int, 2>>& pairs() const { return pairs_; }
  [[nodiscard]] const Setting& setting() const { return setting_; }
  [[nodiscard]] const Seeds& seeds() const { return seeds_; }
  [[nodiscard]] int droplet_trials() const { return std::min(seeds_.trials, 8); }

  [[nodiscard]] std::int64_t front_run(std::size_t pair, int trial) const {
    return static_cast<std::int64_t>(pair) * runs_per_kernel() + trial;
  }

  /// `side` is the invader's place in the pair, and `radius` an index into droplet_radii.
  [[nodiscard]] std::int64_t droplet_run(std::size_t pair, int side, int radius, int trial) const {
    return front_run(pair, seeds_.trials) + (side * std::ssize(droplet_radii) + radius) * droplet_trials() + trial;
  }

  [[nodiscard]] std::int64_t runs() const override { return std::ssize(pairs_) * runs_per_kernel(); }
  [[nodiscard]] double cells(std::int64_t run) const override {
    return (is_front(run) ? setting_ : droplet_setting_).cells();
  }
  [[nodiscard]] std::int64_t runs_per_kernel() const override {
    return seeds_.trials + 2 * std::ssize(droplet_radii) * droplet_trials();
  }
  [[nodiscard]] std::int64_t worker_bytes() const override;
  [[nodiscard]] std::string definition() const override;
  [[nodiscard]] RunResult::Fields blank_result(std::int64_t run) const override {
    return is_front(run) ? RunResult::Fields(FrontResult{}) : DropletResult{};
  }
  RunResults play(Chunk runs, Worker& worker) const override;

 private:
  struct Droplet {
    int invader;  ///< Its state.
    int radius;
    int trial;
  };

  [[nodiscard]] bool is_front(std::int64_t run) const { return run % runs_per_kernel() < seeds_.trials; }
  [[nodiscard]] Game game(std::int64_t run, const Setting& setting, int trial) const;
  [[nodiscard]] Droplet droplet_of(std::int64_t run) const;

  // These do one or more of the runs, which are of one pair, and append their results.
  void play_fronts(Chunk runs, GameStepper& stepper, RunResults& results) const;
  void play_droplets(Chunk runs, GameStepper& stepper, StartCache& soups, RunResults& results) const;

  std::vector<Rule> rules_;
  Setting setting_;
  Setting droplet_setting_;
  Seeds seeds_;
  std::vector<std::array<int, 2>> pairs_;
};

}  // namespace warlife::lab
