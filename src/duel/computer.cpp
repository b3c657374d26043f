#include "duel/computer.hpp"

#include <algorithm>

#include "core/cells/rectangles.hpp"
#include "duel/search.hpp"

namespace warlife::duel {
namespace {

struct Strength {
  std::int64_t opening_steps;
  std::int64_t move_steps;
  int depth;          ///< How many turns it looks ahead, after its own.
  std::size_t plays;  ///< How many of the sensible plays it considers.
};

/// Of easy, medium and hard.
constexpr std::array<Strength, 3> strengths = {
    {{40, 1000, 0, 6}, {400, 60'000, 1, 24}, {6'000'000, 1'500'000, 6, SIZE_MAX}}};
constexpr double most_seconds = 2;

/// Up to this many placements, the hard level tries them all. That takes about a second.
constexpr std::int64_t most_tried_in_a_turn = 250'000;

constexpr int gentle_horizon = 12;
constexpr int gentle_tries = 600;

/// A colour with this many cells is safe from one move.
constexpr int safe_cells = 14;

/// Higher the longer the game would go on with no more plays, and the more cells the weaker colour would have
/// meanwhile.
int liveliness(Game game) {
  int value = 0;
  for (const int end = game.generation() + gentle_horizon; !game.outcome() && game.generation() < end;) {
    const int generation = game.generation();
    game.go_on();
    const int weaker = std::min(safe_cells, std::ranges::min(game.cells().counts()));
    if (game.generation() > generation) value += (end - generation) * (safe_cells + 2 * weaker);
  }
  return value;
}

std::vector<Point> gentle_opening(const Game& game, Random& random) {
  const auto value = [&](const std::vector<Point>& cells) {
    const Game placed = with_placed(game, cells);
    if (game.turn() == black) return liveliness(placed);
    return extinction_within(placed.cells(), white, gentle_horizon).value_or(gentle_horizon + 1);
  };
  std::vector<std::vector<Point>> openings(gentle_tries);
  std::ranges::generate(openings, [&] { return completed(game, {}, random); });
  return std::ranges::max(openings, {}, value);
}

/// The pass and a random few of the other sensible plays.
std::vector<Play> some_plays(const Game& game, std::size_t most, Random& random) {
  std::vector<Play> plays = sensible_plays(game);
  for (std::size_t index = 1; index < plays.size(); ++index) std::swap(plays[index], plays[1 + below(index, random)]);
  plays.resize(std::min(plays.size(), most));
  return plays;
}

/// The gentle level plays to keep both colours alive, and not to win.
std::vector<Play> gentle_plays(const Game& game, Random& random) {
  if (game.cells_to_place() > 0) {
    const std::vector<Point> cells = gentle_opening(game, random);
    return {cells.begin(), cells.end()};
  }
  return {std::ranges::max(some_plays(game, gentle_tries, random), {}, [&](const Play& play) {
    Game next = game;
    next.play(play);
    return liveliness(next);
  })};
}

}  // namespace

std::string_view to_string(Level level) {
  return std::array{"gentle", "easy", "medium", "hard"}.at(static_cast<int>(level));
}

std::vector<Play> think(const Game& game, Level level, std::uint64_t seed, const std::atomic<bool>* stop) {
  Random random(seed);
  if (level == Level::gentle && game.generation() < end_of_gentleness) return gentle_plays(game, random);
  const Strength strength = strengths.at(std::max(0, static_cast<int>(level) - static_cast<int>(Level::easy)));
  if (game.cells_to_place() == 0) {
    std::vector<Play> plays = some_plays(game, strength.plays, random);
    Budget budget(strength.move_steps, most_seconds, stop);
    return {best_play(game, std::move(plays), strength.depth, budget)};
  }

  std::vector<Point> cells;
  if (level == Level::hard && game.turn() == black && game.terms().interval == 0 &&
      count_placements(game) <= most_tried_in_a_turn)
    cells = best_reply(game, stop).placement;
  Budget budget(strength.opening_steps, most_seconds, stop);
  if (cells.empty())
    cells = game.turn() == white ? search_opening(game, random, budget) : search_reply(game, random, budget);
  return {cells.begin(), cells.end()};
}

std::vector<Play> advise(const Game& game, std::uint64_t seed, const std::atomic<bool>* stop) {
  if (game.turn() != white || game.cells_to_place() == 0) return think(game, Level::hard, seed, stop);
  Random random(seed);
  Budget budget(strengths.back().opening_steps, most_seconds, stop);
  const std::vector<Point> cells = search_sturdy_opening(game, random, budget);
  return {cells.begin(), cells.end()};
}

std::optional<int> extinction_within(Cells cells, Side side, int horizon) {
  for (int generation = 1; generation <= horizon; ++generation) {
    cells = cells.next(grown(cells.box(), 1));
    if (cells.counts()[side] == 0) return generation;
  }
  return std::nullopt;
}

}  // namespace warlife::duel
