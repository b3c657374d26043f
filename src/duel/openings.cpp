#include "duel/openings.hpp"

#include <algorithm>

#include "duel/moves.hpp"
#include "duel/replies.hpp"

namespace warlife::duel {
namespace {

/// A static game that lasts longer is judged by its counts.
constexpr int horizon = 300;

struct Candidate {
  std::vector<Point> cells;
  int value = 0;
};

/// Adds cells near the others until the side has placed them all; lone cells only die.
std::vector<Point> completed(const Game& game, std::vector<Point> cells, Random& random) {
  const std::vector<Cell> standing = game.cells().list();
  const Rect field = game.field();
  const auto any = [&](int count) { return static_cast<int>(below(count, random)); };
  for (int misses = 0; std::ssize(cells) < game.cells_to_place();) {
    Point cell{field.x + any(field.width), field.y + any(field.height)};
    const bool by_own = !cells.empty() && (standing.empty() || any(4) != 0);
    if ((by_own || (!standing.empty() && (any(4) != 0 || game.turn() == white))) && misses < 20) {
      const Point anchor = by_own ? cells[below(cells.size(), random)] : standing[below(standing.size(), random)].at;
      const int reach = by_own && any(3) != 0 ? 1 : 2;
      cell = {anchor.x + any(2 * reach + 1) - reach, anchor.y + any(2 * reach + 1) - reach};
    }
    const bool is_free =
        field.contains({cell.x, cell.y, 1, 1}) && !game.cells().at(cell) && std::ranges::count(cells, cell) == 0;
    misses = is_free ? 0 : misses + 1;
    if (is_free) cells.push_back(cell);
  }
  return cells;
}

/// For Black, once all cells are placed.
int judged(Game game, int depth, Budget& budget) {
  if (game.terms().interval != 0) return look_ahead(game, black, depth, budget);
  budget.charge();
  while (!game.outcome() && game.generation() < horizon) budget.go_on(game);
  return value_of(game, black);
}

/// Tries fresh placements, and changes to the best so far, until only so much budget is left. Returns the best first.
std::vector<Candidate> promising_replies(const Game& game, std::size_t kept, Random& random, Budget& budget,
                                         std::int64_t reserve) {
  std::vector<Candidate> best;
  do {
    std::vector<Point> cells;
    if (best.size() == kept && below(2, random) == 0) {
      cells = best[below(kept, random)].cells;
      cells.erase(cells.begin() + static_cast<std::ptrdiff_t>(below(cells.size(), random)));
    }
    cells = completed(game, std::move(cells), random);
    std::ranges::sort(cells, {}, [](Point cell) { return std::pair(cell.y, cell.x); });
    budget.charge(std::ssize(cells));
    if (std::ranges::count(best, cells, &Candidate::cells) != 0) continue;
    const int value = judged(with_placed(game, cells), 0, budget);
    best.insert(std::ranges::upper_bound(best, value, std::greater{}, &Candidate::value), {std::move(cells), value});
    best.resize(std::min(best.size(), kept));
  } while (budget.left() > reserve);
  return best;
}

/// How many of so many replies beat the opening outright, with lesser wins as a small part of one. It gives up once
/// that is more than `most`.
double weakness(const Game& game, int replies, double most, Random& random, Budget& budget) {
  double total = 0;
  for (int reply = 0; reply < replies && total <= most && !budget.is_spent(); ++reply) {
    budget.charge(game.cells_to_place());
    const int value = judged(with_placed(game, completed(game, {}, random)), 0, budget);
    total += value > 7 * point_value / 2 ? 1 : 0.2 * std::max(0, value) / point_value + 0.001 * value / point_value;
  }
  return total;
}

}  // namespace

std::vector<Point> search_reply(const Game& game, Random& random, Budget& budget) {
  const bool is_dynamic = game.terms().interval != 0;
  std::vector<Candidate> candidates =
      promising_replies(game, is_dynamic ? 60 : 12, random, budget, is_dynamic ? budget.left() * 3 / 4 : 0);
  for (int depth = 1; is_dynamic && depth <= 3 && !budget.is_spent(); ++depth) {
    std::vector<Candidate> tried;
    for (const Candidate& candidate : candidates) {
      const int value = judged(with_placed(game, candidate.cells), depth, budget);
      if (budget.is_spent()) break;
      tried.push_back({candidate.cells, value});
    }
    std::ranges::stable_sort(tried, std::greater{}, &Candidate::value);
    if (!tried.empty()) candidates = std::move(tried);
  }
  return candidates.front().cells;
}

std::vector<Point> search_opening(const Game& game, Random& random, Budget& budget) {
  // Many openings meet a few replies each; then the best third meets twice as many, and so on.
  constexpr int rounds = 6;
  const std::int64_t share = budget.left() / rounds;
  std::vector<std::pair<double, std::vector<Point>>> openings;
  int replies = 40;
  for (const std::int64_t reserve = budget.left() - share; openings.empty() || budget.left() > reserve;) {
    std::vector<Point> cells = completed(game, {}, random);
    openings.emplace_back(weakness(with_placed(game, cells), replies, replies / 2.0, random, budget), cells);
  }
  const auto by_weakness = [](const auto& opening) { return opening.first; };
  for (std::ranges::stable_sort(openings, {}, by_weakness); openings.size() > 1;
       std::ranges::stable_sort(openings, {}, by_weakness)) {
    openings.resize((openings.size() + 2) / 3);
    replies *= 2;
    for (auto& [total, cells] : openings) {
      const double more = weakness(with_placed(game, cells), replies, replies, random, budget);
      total += budget.is_spent() ? 1e9 : more;
    }
  }
  return openings.front().second;
}

}  // namespace warlife::duel
