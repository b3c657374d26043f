// There are too many placements to try them all, so both sides sample them at random.
//
// Black keeps a short list of the best placements so far, and tries new ones and mutations of those. In a dynamic game
// it then ranks the list by deeper searches.
//
// White races its openings. An opening's weakness is how well random replies do against it. Each stage of the race
// estimates that more exactly than the last, for as many of the best openings as its share of the budget allows.

#include <algorithm>
#include <cmath>

#include "duel/search.hpp"

namespace warlife::duel {
namespace {

/// A static game that lasts longer is judged by its counts.
constexpr int opening_horizon = 300;

struct Candidate {
  std::vector<Point> cells;
  int value = 0;
};

/// The value for Black of a game in which all starting cells are placed.
int value_for_black(Game game, int depth, Budget& budget) {
  if (game.terms().interval != 0) return look_ahead(std::move(game), black, depth, budget);
  budget.charge();
  while (!game.outcome() && game.generation() < opening_horizon) budget.go_on(game);
  return value_of(game, black);
}

/// Tries random placements, and the best so far with one cell moved, until only `reserve` of the budget is left.
/// Returns the `kept` best, the best first.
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
    const int value = value_for_black(with_placed(game, cells), 0, budget);
    best.insert(std::ranges::upper_bound(best, value, std::greater{}, &Candidate::value), {std::move(cells), value});
    best.resize(std::min(best.size(), kept));
  } while (budget.left() > reserve);
  return best;
}

/// How thoroughly an opening is tested in one stage of the search.
struct StagePlan {
  int replies;
  int samples;  ///< A reply is the best of one placement and up to this many more, since opponents differ in care.
  int depth;    ///< Of the search that values the chosen reply.
};

/// In a static game one run gives a reply's exact value, so many replies are drawn. In a dynamic game a reply needs a
/// search, so only a few good ones are tested.
constexpr std::array<StagePlan, 6> static_stages = {
    {{40, 0, 0}, {120, 0, 0}, {360, 0, 0}, {1000, 0, 0}, {3000, 0, 0}, {9000, 0, 0}}};
constexpr std::array<StagePlan, 6> dynamic_stages = {
    {{4, 6, 0}, {12, 9, 1}, {32, 9, 1}, {24, 12, 2}, {32, 12, 3}, {64, 12, 3}}};

/// How well Black's replies do against this opening, from 0 to 1. In a static game it is about the share of replies
/// that win by 4 points.
double weakness(const Game& game, StagePlan plan, Random& random, Budget& budget) {
  double total = 0;
  for (int reply = 0; reply < plan.replies && !budget.is_spent(); ++reply) {
    Candidate best{{}, INT32_MIN};
    for (int sample = 0; sample < 1 + plan.samples * (reply % 4) / 3; ++sample) {
      budget.charge(game.cells_to_place());
      std::vector<Point> cells = completed(game, {}, random);
      if (const int value = value_for_black(with_placed(game, cells), 0, budget); value > best.value)
        best = {std::move(cells), value};
    }
    const double points =
        1.0 * (plan.depth == 0 ? best.value : value_for_black(with_placed(game, best.cells), plan.depth, budget)) /
        point_value;
    total += game.terms().interval == 0 ? std::exp(1.5 * (points - 4)) : 1 / (1 + std::exp(-points));
  }
  return total / plan.replies;
}

/// Each opening's weakness and cells, the least weak first.
using Openings = std::vector<std::pair<double, std::vector<Point>>>;

/// What best_reply() costs the budget. On a few processors, each placement takes about the time of two steps.
std::int64_t cost_of_all_replies(const Game& game) { return 2 * count_placements(game); }

bool can_try_all_replies(const Game& game, const Budget& budget) {
  return game.terms().interval == 0 && !game.terms().is_unbounded() && 4 * cost_of_all_replies(game) < budget.left();
}

/// Tries every reply to as many of the openings as the budget allows. Returns the opening whose best reply has the
/// lowest margin, and among those the one with the fewest such replies.
std::vector<Point> hardest_to_answer(const Game& game, const Openings& openings, Budget& budget) {
  std::pair<int, std::int64_t> least{INT32_MAX, 0};
  std::vector<Point> chosen = openings.front().second;
  for (const auto& [estimate, cells] : openings) {
    if (budget.is_spent()) break;
    const Game opened = with_placed(game, cells);
    const Reply reply = best_reply(opened, budget.stop());
    budget.charge(cost_of_all_replies(opened));
    if (std::pair(reply.margin, reply.equals) >= least) continue;
    least = {reply.margin, reply.equals};
    chosen = cells;
  }
  return chosen;
}

/// How many random replies, up to `most`, the opening outlasts before one ends the game within three generations.
int replies_outlasted(const Game& opened, int most, Random& random, Budget& budget) {
  int outlasted = 0;
  for (; outlasted < most && !budget.is_spent(); ++outlasted) {
    budget.charge(opened.cells_to_place());
    Game game = with_placed(opened, completed(opened, {}, random));
    while (!game.outcome() && game.generation() < 3) budget.go_on(game);
    if (game.outcome() && game.outcome()->margin(white) <= 0) break;
  }
  return outlasted;
}

}  // namespace

std::vector<Point> completed(const Game& game, std::vector<Point> cells, Random& random) {
  const std::vector<Cell> on_field = game.cells().list();
  const Rect field = game.field();
  const auto any = [&](int count) { return static_cast<int>(below(count, random)); };
  for (int misses = 0; std::ssize(cells) < game.cells_to_place();) {
    Point cell{field.x + any(field.width), field.y + any(field.height)};
    const bool by_own = !cells.empty() && (on_field.empty() || any(4) != 0);
    if ((by_own || (!on_field.empty() && (any(4) != 0 || game.turn() == white))) && misses < 20) {
      const Point anchor = by_own ? cells[below(cells.size(), random)] : on_field[below(on_field.size(), random)].at;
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

std::vector<Point> search_reply(const Game& game, Random& random, Budget& budget) {
  const bool is_dynamic = game.terms().interval != 0;
  std::vector<Candidate> candidates =
      promising_replies(game, is_dynamic ? 60 : 12, random, budget, is_dynamic ? budget.left() * 3 / 4 : 0);
  for (int depth = 1; is_dynamic && depth <= 3 && !budget.is_spent(); ++depth) {
    std::vector<Candidate> tried;
    for (const Candidate& candidate : candidates) {
      const int value = value_for_black(with_placed(game, candidate.cells), depth, budget);
      if (budget.is_spent()) break;
      tried.push_back({candidate.cells, value});
    }
    std::ranges::stable_sort(tried, std::greater{}, &Candidate::value);
    if (!tried.empty()) candidates = std::move(tried);
  }
  return candidates.front().cells;
}

std::vector<Point> search_sturdy_opening(const Game& game, Random& random, Budget& budget) {
  // Most openings fall to one of the first few replies, so the budget goes to those that may be sturdy.
  constexpr int most_replies = 10'000;
  const StagePlan plan = (game.terms().interval == 0 ? static_stages : dynamic_stages).at(1);
  std::vector<Point> best;
  std::pair<int, double> best_merit{-1, 0};
  do {
    std::vector<Point> cells = completed(game, {}, random);
    const Game opened = with_placed(game, cells);
    const int outlasted = replies_outlasted(opened, most_replies, random, budget);
    const std::pair merit{outlasted, outlasted == most_replies ? -weakness(opened, plan, random, budget) : 0};
    if (best.empty() || (merit > best_merit && !budget.is_spent())) {
      best = std::move(cells);
      best_merit = merit;
    }
  } while (!budget.is_spent());
  return best;
}

std::vector<Point> search_opening(const Game& game, Random& random, Budget& budget) {
  // Each stage has an equal share of the budget. The first draws random openings. The later ones test the best again,
  // and weight the new estimate twice as much as the old.
  const auto& plans = game.terms().interval == 0 ? static_stages : dynamic_stages;
  Openings openings;
  for (int stage = 0; stage < std::ssize(plans) && (stage == 0 || openings.size() > 1); ++stage) {
    const std::int64_t reserve = budget.left() - budget.left() / (std::ssize(plans) - stage);
    if (stage == 3 && can_try_all_replies(with_placed(game, openings.front().second), budget))
      return hardest_to_answer(game, openings, budget);
    Openings tried;
    for (std::size_t index = 0; (stage == 0 || index < openings.size()) && (index < 2 || budget.left() > reserve);
         ++index) {
      const std::vector<Point> cells = stage == 0 ? completed(game, {}, random) : openings[index].second;
      const double found = weakness(with_placed(game, cells), plans.at(stage), random, budget);
      if (stage == 0 || !budget.is_spent())
        tried.emplace_back(stage == 0 ? found : (2 * found + openings[index].first) / 3, cells);
    }
    std::ranges::stable_sort(tried, {}, [](const auto& opening) { return opening.first; });
    if (!tried.empty()) openings = std::move(tried);
  }
  return openings.front().second;
}

}  // namespace warlife::duel
