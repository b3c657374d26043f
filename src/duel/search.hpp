#pragma once

// The computer's three searches: for a move (moves.cpp), for the first cells (openings.cpp), and through every way for
// Black to place them (replies.cpp).

#include <algorithm>
#include <atomic>
#include <chrono>
#include <random>

#include "duel/game.hpp"

namespace warlife::duel {

/// How much work a search may do. Work is counted in generations stepped, so that a seed gives the same play on every
/// machine that is fast enough to stay inside the time limit. Passing that limit, or `stop`, spends the whole budget.
class Budget {
 public:
  Budget(std::int64_t steps, double seconds, const std::atomic<bool>* stop = nullptr)
      : steps_(steps),
        end_(std::chrono::steady_clock::now() + std::chrono::milliseconds(static_cast<std::int64_t>(1000 * seconds))),
        stop_(stop) {}

  [[nodiscard]] std::int64_t left() const { return steps_; }
  [[nodiscard]] const std::atomic<bool>* stop() const { return stop_; }
  [[nodiscard]] bool is_spent() const { return steps_ <= 0; }

  /// Deducts work that takes about as long as this many steps. The clock is read only now and then.
  void charge(std::int64_t steps = 1) {
    steps_ -= steps;
    if ((++charges_ % 32 == 0 || steps > 1000) &&
        (std::chrono::steady_clock::now() > end_ || (stop_ != nullptr && *stop_)))
      steps_ = 0;
  }

  /// Game::go_on(), charged as one step.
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

/// How good a position is for one side. If the game is over, this is the margin of points, adjusted slightly to prefer
/// an early win or a late loss. Otherwise it is an estimate from the lead in cells, of less than 3 points either way.
inline int value_of(const Game& game, Side side) {
  const Pair counts = game.cells().counts();
  const int lead = counts[side] - counts[other(side)];
  if (game.outcome())
    return point_value * game.outcome()->margin(side) +
           (game.outcome()->margin(side) > 0 ? -1 : 1) * std::min(game.generation(), 200);
  return 3 * point_value * lead / (counts[white] + counts[black] + 3);
}

/// The plays worth searching: a pass, which comes first; every removal; every empty cell with at least two living cells
/// within a distance of two; and one cell with only one, since any move keeps the game from ending in a cycle.
std::vector<Play> sensible_plays(const Game& game);

/// The game's value for a side, by a search `depth` turns deep. After that both sides pass until White's next turn.
int look_ahead(Game game, Side side, int depth, Budget& budget);

/// The best of these plays, by as deep a search as the budget allows, up to `depth` turns after this one.
Play best_play(const Game& game, std::vector<Play> plays, int depth, Budget& budget);

using Random = std::mt19937_64;

/// A random number from 0 up to `count`. The standard's distributions are avoided, since their results differ from one
/// library to the next.
inline std::size_t below(std::size_t count, Random& random) { return random() % count; }

/// Adds random cells to `cells` until the side on turn has all its starting cells. Most go near other cells, since lone
/// cells only die.
std::vector<Point> completed(const Game& game, std::vector<Point> cells, Random& random);

/// Black's remaining cells. A placement is valued by how the game ends if it is static, and by a search of the first
/// moves if it is dynamic.
std::vector<Point> search_reply(const Game& game, Random& random, Budget& budget);

/// White's remaining cells: of the openings that it has time for, the one that the fewest replies beat outright.
std::vector<Point> search_opening(const Game& game, Random& random, Budget& budget);

/// The same for a newcomer: the best of the openings that no sampled reply ends at once.
std::vector<Point> search_sturdy_opening(const Game& game, Random& random, Budget& budget);

/// More placements than this are not all tried.
inline constexpr std::int64_t most_placements = 3'000'000;

/// How many ways the side on turn has to place its remaining cells; more than most_placements is given as one more.
std::int64_t count_placements(const Game& game);

std::vector<Point> free_cells(const Game& game);

/// The game with these cells placed as well.
Game with_placed(Game game, const std::vector<Point>& cells);

struct Reply {
  std::vector<Point> placement;  ///< The first of the best, in reading order.
  int margin = -4;               ///< Black's points minus White's.
  std::int64_t equals = 0;       ///< How many placements were found to be that good.
  std::int64_t tried = 0;
};

/// The best of all Black's placements; it must be Black's turn to place. On an unbounded field, long games are played
/// to their end only if no short one wins by 4 to 0. Once `stop` is set, the result is the best so far.
Reply best_reply(const Game& game, const std::atomic<bool>* stop = nullptr);

}  // namespace warlife::duel
