#include "duel/openings.hpp"

#include <algorithm>
#include <cmath>

#include "duel/moves.hpp"
#include "duel/replies.hpp"

namespace warlife::duel {
namespace {

/// A static game that lasts longer is judged by its counts.
constexpr int opening_horizon = 300;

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
  while (!game.outcome() && game.generation() < opening_horizon) budget.go_on(game);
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

/// How hard an opening is tried in one round of the search.
struct Trial {
  int replies;
  int samples;  ///< A reply is the best at a glance of up to this many more, since opponents differ in care.
  int depth;    ///< Of the search that then judges it.
};

/// In a static game a reply is right or wrong, so many are drawn. In a dynamic one a few good ones are played on.
constexpr std::array<Trial, 6> static_trials = {
    {{40, 0, 0}, {120, 0, 0}, {360, 0, 0}, {1000, 0, 0}, {3000, 0, 0}, {9000, 0, 0}}};
constexpr std::array<Trial, 6> dynamic_trials = {
    {{4, 6, 0}, {12, 9, 1}, {32, 9, 1}, {24, 12, 2}, {32, 12, 3}, {64, 12, 3}}};

/// From 0 to 1. In a static game it is about the share of replies that win outright.
double weakness(const Game& game, Trial trial, Random& random, Budget& budget) {
  double total = 0;
  for (int reply = 0; reply < trial.replies && !budget.is_spent(); ++reply) {
    Candidate best{{}, INT32_MIN};
    for (int sample = 0; sample < 1 + trial.samples * (reply % 4) / 3; ++sample) {
      budget.charge(game.cells_to_place());
      std::vector<Point> cells = completed(game, {}, random);
      if (const int value = judged(with_placed(game, cells), 0, budget); value > best.value)
        best = {std::move(cells), value};
    }
    const double points = 1.0 *
                          (trial.depth == 0 ? best.value : judged(with_placed(game, best.cells), trial.depth, budget)) /
                          point_value;
    total += game.terms().interval == 0 ? std::exp(1.5 * (points - 4)) : 1 / (1 + std::exp(-points));
  }
  return total / trial.replies;
}

/// With their weakness, the least first.
using Openings = std::vector<std::pair<double, std::vector<Point>>>;

/// A placement takes about two steps' time, on a few processors.
std::int64_t cost_of_counting(const Game& game) { return 2 * count_placements(game); }

bool can_count_replies(const Game& game, const Budget& budget) {
  return game.terms().interval == 0 && !game.terms().is_unbounded() && 4 * cost_of_counting(game) < budget.left();
}

/// Tries every reply to as many of the openings as the budget allows.
std::vector<Point> fewest_replies(const Game& game, const Openings& openings, Budget& budget) {
  std::pair<int, std::int64_t> least{INT32_MAX, 0};
  std::vector<Point> chosen = openings.front().second;
  for (const auto& [estimate, cells] : openings) {
    if (budget.is_spent()) break;
    const Game opened = with_placed(game, cells);
    const Reply reply = best_reply(opened);
    budget.charge(cost_of_counting(opened));
    if (std::pair(reply.margin, reply.equals) >= least) continue;
    least = {reply.margin, reply.equals};
    chosen = cells;
  }
  return chosen;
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
  // Each round has an equal share of the budget, and tries the best of the last round harder, as many as that allows.
  const auto& trials = game.terms().interval == 0 ? static_trials : dynamic_trials;
  Openings openings;
  for (int round = 0; round < std::ssize(trials) && (round == 0 || openings.size() > 1); ++round) {
    const std::int64_t reserve = budget.left() - budget.left() / (std::ssize(trials) - round);
    if (round == 3 && can_count_replies(with_placed(game, openings.front().second), budget))
      return fewest_replies(game, openings, budget);
    Openings tried;
    for (std::size_t index = 0; (round == 0 || index < openings.size()) && (index < 2 || budget.left() > reserve);
         ++index) {
      const std::vector<Point> cells = round == 0 ? completed(game, {}, random) : openings[index].second;
      const double found = weakness(with_placed(game, cells), trials.at(round), random, budget);
      if (round == 0 || !budget.is_spent())
        tried.emplace_back(round == 0 ? found : (2 * found + openings[index].first) / 3, cells);
    }
    std::ranges::stable_sort(tried, {}, [](const auto& opening) { return opening.first; });
    if (!tried.empty()) openings = std::move(tried);
  }
  return openings.front().second;
}

}  // namespace warlife::duel
