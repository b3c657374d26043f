#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>

#include "duel/game.hpp"

namespace warlife::duel {

/// How much a search may do. It is counted in generations stepped, so that a seed gives the same play on every
/// machine that is quick enough to stay inside the time.
class Budget {
 public:
  Budget(std::int64_t steps, double seconds, const std::atomic<bool>* stop = nullptr)
      : steps_(steps),
        end_(std::chrono::steady_clock::now() + std::chrono::milliseconds(static_cast<std::int64_t>(1000 * seconds))),
        stop_(stop) {}

  [[nodiscard]] std::int64_t left() const { return steps_; }
  [[nodiscard]] bool is_spent() const { return steps_ <= 0; }

  /// For work that takes about as long as that many steps.
  void charge(std::int64_t steps = 1) {
    steps_ -= steps;
    if ((++charges_ % 32 == 0 || steps > 1000) &&
        (std::chrono::steady_clock::now() > end_ || (stop_ != nullptr && *stop_)))
      steps_ = 0;
  }

  /// Passes or steps.
  void go_on(Game& game) {
    game.go_on();
    charge();
  }

 private:
  std::int64_t steps_;
  std::int64_t charges_ = 0;
  std::chrono::steady_clock::time_point end_;
  const std::atomic<bool>* stop_;
};

/// What a point is worth in the values of positions.
inline constexpr int point_value = 1000;

/// A position for one side: the margin of points if the game is over, and otherwise a guess from the cells.
inline int value_of(const Game& game, Side side) {
  const Pair counts = game.cells().counts();
  const int lead = counts[side] - counts[other(side)];
  if (game.outcome())
    return point_value * game.outcome()->margin(side) +
           (game.outcome()->margin(side) > 0 ? -1 : 1) * std::min(game.generation(), 200);
  return 3 * point_value * lead / (counts[white] + counts[black] + 3);
}

}  // namespace warlife::duel
