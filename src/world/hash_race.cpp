#include "world/hash_race.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/cells/sparse.hpp"
#include "core/os/machine.hpp"
#include "engine/unbounded/unbounded_engine.hpp"

namespace warlife {
namespace {

constexpr double stake_share = 0.1;

/// A jump of so many generations is worth a moment, however quick a grid may be.
constexpr double least_long_jump = 2048;
constexpr Seconds least_stake{0.008};

/// One try gets this share of what is left of the stake; and all of it, while it is less than so many times as slow.
constexpr double share_of_a_try = 0.25;
constexpr double promising_slowness = 2.5;

/// In times the loss of the last try.
constexpr double time_between_tries = 3;

/// Of the work to come, no more counts towards the stake: some runs are never meant to end.
constexpr Seconds horizon{300};

constexpr Seconds grid_lap{0.03};

/// Where every generation is kept, `hash` gains only on a world that a grid is this slow at, for this long.
constexpr Seconds least_single_pace{4e-5};
constexpr Seconds least_single_time{0.5};

// What `cpu` takes at best, roughly.
constexpr Seconds time_for_a_generation{1e-6};
constexpr Seconds time_for_a_plot{3e-7};
constexpr Seconds time_for_an_empty_cell{5e-14};
constexpr double bytes_for_an_empty_cell = 0.01;

Seconds time_to_grid(double plots) { return Seconds(0.002 + 2e-5 * plots); }

/// A leaf has about six living cells where they are scattered.
Seconds time_to_hash(double plots, double population) {
  return Seconds(0.001 + 2e-5 * plots + 1.2e-6 * std::min(population / 6, 256 * plots));
}

}  // namespace

bool suits_hashing(const Placement& pattern) {
  const std::int64_t area = living_box(pattern.cells).size().area();
  return area > 1 << 24 && area / 128 > bytes_in(pattern.cells);
}

bool HashRace::after_work(const Engine& engine, const Work& work) {
  if (work.jumps != jumps_) {
    *this = {};
    jumps_ = work.jumps;
  }
  const auto generations = static_cast<double>(work.generations);
  generations_ += generations;
  turn_.generations += generations;
  turn_.time += work.time;
  // Work of unknown length is taken to be as long as it has been.
  const double left = work.left > 0 ? static_cast<double>(work.left) : generations_;
  return engine.keeps_tree() ? should_leave_hash(engine, work, left) : should_hash(engine, work, left);
}

void HashRace::begin_turn(Seconds moving) {
  const Seconds loss = std::max(Seconds(0), turn_.behind) + moving;
  lost_ += loss;
  turn_ = {};
  turn_.next_look = time_between_tries * loss;
}

/// More plots are mostly those of spaceships, which cost less than the first.
Seconds HashRace::grid_pace(double plots, int factions) const {
  const Seconds foreseen = time_for_a_generation + plots * planes_for(factions) * time_for_a_plot;
  return measured_pace_ ? *measured_pace_ * std::sqrt(plots / measured_plots_) : foreseen;
}

Seconds HashRace::stake(Seconds pace, double left) const {
  const Seconds least = jumps_ && left >= least_long_jump ? least_stake : Seconds(0);
  return std::max(least, stake_share * (on_grids_ + std::min(pace * left, horizon))) - lost_;
}

bool HashRace::should_hash(const Engine& engine, const Work& work, double left) {
  on_grids_ += work.time;
  turn_.lap_time += work.time;
  turn_.lap_generations += static_cast<double>(work.generations);
  if (turn_.time < turn_.next_look && left < 2 * left_at_look_) return false;
  if (!jumps_ && on_grids_ < least_single_time) return false;
  turn_.next_look = 1.2 * turn_.time + grid_lap;
  left_at_look_ = left;

  double plots = 1;
  for (const Rect region : engine.occupied_regions(engine.params().range()))
    plots += static_cast<double>(region.size().area()) / (plot_side * plot_side);
  if (turn_.lap_time >= grid_lap && turn_.lap_generations > 0) {
    measured_pace_ = std::exchange(turn_.lap_time, {}) / std::exchange(turn_.lap_generations, 0);
    measured_plots_ = plots;
  }
  const Seconds pace = grid_pace(plots, engine.params().rules.highest_state());
  if (!jumps_ && pace < least_single_pace) return false;
  const std::vector<std::uint64_t> populations = engine.count();
  const auto population = static_cast<double>(std::reduce(populations.begin(), populations.end()));
  return stake(pace, left) > 3 * time_to_hash(plots, population) && pace * left > time_to_hash(plots, population);
}

bool HashRace::should_leave_hash(const Engine& engine, const Work& work, double left) {
  const auto plots = static_cast<double>(engine.tree_spread().value().plots + 1);
  Seconds pace = grid_pace(plots, engine.params().rules.highest_state());
  // A lead carries a long step that has yet to land, but not a world that has turned to chaos for good.
  turn_.behind = std::max(turn_.behind + work.time - pace * static_cast<double>(work.generations), -4 * turn_.time);
  const auto is_beaten = [&](Seconds behind, Seconds moving) {
    const Seconds on_a_grid = turn_.time - behind;
    const bool is_promising = turn_.time < promising_slowness * on_a_grid;
    const bool repays = pace.count() * left * behind > moving.count() * on_a_grid;
    return repays && behind > std::max((is_promising ? 1 : share_of_a_try) * stake(pace, left), moving);
  };
  if (turn_.time < turn_.next_look || !is_beaten(turn_.behind, time_to_grid(plots))) return false;
  turn_.next_look = 1.5 * turn_.time;

  // A grid also pays for the empty space on its islands, which is costly to find.
  FarPoint grid;
  try {
    grid = pack_islands(engine.occupied_regions(engine.params().range())).grid;
  } catch (const InputError&) {
    return false;
  }
  const double cells = static_cast<double>(grid.x) * static_cast<double>(grid.y);
  const double bytes = cells * bytes_for_an_empty_cell;
  if (bytes > static_cast<double>(available_memory()) / 2) return false;
  const Seconds more = std::max(Seconds(0), cells * time_for_an_empty_cell - pace);
  pace += more;
  return is_beaten(turn_.behind - more * turn_.generations, time_to_grid(plots) + Seconds(bytes * 1e-9));
}

}  // namespace warlife
