// The search for a move: negamax with alpha-beta pruning, a beam, and iterative deepening until the budget is spent.
// One level of depth is one side's turn. Positions are valued by value_of(), always for the side that is to move.

#include <algorithm>
#include <utility>

#include "core/cells/rectangles.hpp"
#include "duel/search.hpp"

namespace warlife::duel {
namespace {

constexpr int infinite_value = 100 * point_value;

/// Deeper than the reply, only this many of the plays that look best are followed.
constexpr std::size_t beam_width = 12;

struct Branch {
  Play play;
  int value = 0;
};

/// The game after this play, stepped on to the next turn or to its end.
Game after(Game game, const Play& play, Budget& budget) {
  game.play(play);
  while (!game.turn() && !game.outcome()) budget.go_on(game);
  return game;
}

/// The value for a side once the game has been passed on to White's next turn. All positions are valued at that point,
/// so that their cell counts are comparable.
int leaf_value(Game game, Side side, Budget& budget) {
  while (game.turn() != white && !game.outcome()) budget.go_on(game);
  return value_of(game, side);
}

void sort_best_first(std::vector<Branch>& branches) {
  std::ranges::stable_sort(branches, std::greater{}, &Branch::value);
}

/// The value for `side`, whose turn it is unless the game is over. The plays are ordered by their immediate values, and
/// only the best are searched deeper.
int search(const Game& game, Side side, int depth, int alpha, int beta, Budget& budget) {
  if (game.outcome() || depth == 0) return leaf_value(game, side, budget);
  std::vector<Branch> branches;
  for (const Play& play : sensible_plays(game)) {
    branches.push_back({play, leaf_value(after(game, play, budget), side, budget)});
    if (budget.is_spent() || (depth == 1 && branches.back().value >= beta)) break;
  }
  sort_best_first(branches);
  if (depth == 1) return branches.front().value;
  branches.resize(std::min(branches.size(), beam_width));
  for (const Branch& branch : branches) {
    alpha = std::max(alpha, -search(after(game, branch.play, budget), other(side), depth - 1, -beta, -alpha, budget));
    if (alpha >= beta || budget.is_spent()) break;
  }
  return alpha;
}

}  // namespace

std::vector<Play> sensible_plays(const Game& game) {
  std::vector<Point> near;
  for (const Cell& cell : game.cells().list()) {
    const Rect around = intersection(game.field(), grown({cell.at.x, cell.at.y, 1, 1}, 2));
    for (int index = 0; index < around.size().area(); ++index)
      near.push_back({around.x + index % around.width, around.y + index / around.width});
  }
  std::ranges::sort(near, {}, [](Point cell) { return std::pair(cell.y, cell.x); });
  std::vector<Play> plays = {std::nullopt};
  bool has_idle = false;
  for (auto first = near.begin(), end = first; first != near.end(); first = end) {
    end = std::find_if(first, near.end(), [&](Point cell) { return cell != *first; });
    const std::optional<Side> owner = game.cells().at(*first);
    if (owner == game.turn()) continue;
    // A cell is listed once for each living cell within two of it. With only one such, a new cell does little but die,
    // so a single play of that kind is kept.
    if (owner || end - first > 1 || !std::exchange(has_idle, true)) plays.emplace_back(*first);
  }
  return plays;
}

int look_ahead(Game game, Side side, int depth, Budget& budget) {
  while (!game.turn() && !game.outcome()) budget.go_on(game);
  const Side mover = game.turn().value_or(side);
  return (mover == side ? 1 : -1) * search(game, mover, depth, -infinite_value, infinite_value, budget);
}

Play best_play(const Game& game, std::vector<Play> plays, int depth, Budget& budget) {
  const Side side = game.turn().value();
  std::vector<Branch> branches(plays.size());
  std::ranges::transform(plays, branches.begin(), [](const Play& play) { return Branch{play}; });
  for (int ahead = 0; ahead <= depth && !budget.is_spent(); ++ahead) {
    // The best play of the previous depth is tried first, so that even an unfinished depth cannot choose a worse one.
    std::vector<Branch> tried;
    int best = -infinite_value;
    for (const Branch& branch : branches) {
      const int value = -search(after(game, branch.play, budget), other(side), ahead, -infinite_value,
                                ahead <= 1 ? infinite_value : -best, budget);
      if (budget.is_spent()) break;
      tried.push_back({branch.play, value});
      best = std::max(best, value);
    }
    sort_best_first(tried);
    if (!tried.empty()) branches = std::move(tried);
    // Only a win by 4 points is worth more than 3.5, and nothing can better it.
    if (ahead >= 1 && best > 7 * point_value / 2) break;
    if (ahead >= 1) branches.resize(std::min(branches.size(), 2 * beam_width));
  }
  return branches.front().play;
}

}  // namespace warlife::duel
