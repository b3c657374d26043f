#pragma once

// When `automatic` moves an unbounded world from a grid to `hash`, and back.
//
// What a grid will take can be foreseen, from its pace so far or from the plots that it would have to step. What `hash`
// will take cannot: it may need a thousandth of that, or on chaos fifty times as much. So hashing is a bet, with a
// stake of a tenth of the grid's time for the whole work. A try ends once `hash` has fallen behind the grid by a part
// of that. What it has lost is taken off the stake, and it is tried again later, since chaos often settles.

#include <optional>

#include "engine/engine.hpp"

namespace warlife {

/// Whether a pattern is best opened as a tree: its box is large, and far larger than its tree.
bool suits_hashing(const Placement& pattern);

class HashRace {
 public:
  struct Work {
    std::int64_t generations = 0;
    Seconds time{};
    std::int64_t left = 0;  ///< The generations that are known to come.
    bool jumps = false;     ///< Whether generations may be left out.
  };

  /// Notes work that the engine has done. Returns whether the world should move: to `hash` if it is on a grid, and
  /// otherwise to a grid.
  bool after_work(const Engine& engine, const Work& work);

  /// Call after each move, and after an attempt that has failed.
  void begin_turn(Seconds moving);

 private:
  /// The time on one side, since the last move.
  struct Turn {
    Seconds time{};
    double generations = 0;
    Seconds behind{};     ///< On `hash`: beyond what a grid would have taken.
    Seconds next_look{};  ///< Looking at the cells costs time, so it is done ever more rarely.
    Seconds lap_time{};
    double lap_generations = 0;
  };

  bool should_hash(const Engine& engine, const Work& work, double left);
  bool should_leave_hash(const Engine& engine, const Work& work, double left);
  [[nodiscard]] Seconds grid_pace(double plots, int factions) const;
  [[nodiscard]] Seconds stake(Seconds pace, double left) const;

  bool jumps_ = false;
  double generations_ = 0;
  Seconds on_grids_{};
  Seconds lost_{};
  double left_at_look_ = 0;
  std::optional<Seconds> measured_pace_;  ///< Of a generation on a grid,
  double measured_plots_ = 1;             ///< with this many plots.
  Turn turn_;
};

}  // namespace warlife
