#include <algorithm>

#include "core/os/machine.hpp"
#include "core/os/thread_pool.hpp"
#include "duel/search.hpp"

namespace warlife::duel {
namespace {

constexpr int widest_margin = 4;

/// A horizon just before the first test for separation, which is the costly part of a game on an unbounded field.
constexpr int short_game = 31;

/// Merges the result of more placements into `best`.
void include(Reply& best, const Reply& more) {
  best.tried += more.tried;
  if (more.equals == 0 || (best.equals != 0 && more.margin < best.margin)) return;
  if (best.equals == 0 || more.margin > best.margin) best = {more.placement, more.margin, 0, best.tried};
  best.equals += more.equals;
}

struct Enumerator {
  const std::vector<Point>& free;
  int horizon;
  const std::atomic<bool>* stop;
  std::vector<Point> chosen = {};
  Reply best = {};

  /// Tries every placement that continues with free[index] and then uses only later free cells.
  void place(Game game, std::size_t index) {
    if (stop != nullptr && *stop) return;
    game.play(free[index]);
    chosen.push_back(free[index]);
    if (game.cells_to_place() == 0) {
      while (!game.outcome() && game.generation() < horizon) game.go_on();
      ++best.tried;
      if (game.outcome() && (best.equals == 0 || game.outcome()->margin(black) >= best.margin))
        include(best, {chosen, game.outcome()->margin(black), 1, 0});
    } else {
      for (std::size_t next = index + 1; next + game.cells_to_place() <= free.size(); ++next) place(game, next);
    }
    chosen.pop_back();
  }
};

/// Tries all placements, with a task for each choice of the first cell. Games that outlast the horizon are ignored.
Reply try_all(const Game& game, int horizon, const std::atomic<bool>* stop) {
  const std::vector<Point> free = free_cells(game);
  std::vector<Reply> by_first(free.size());
  ThreadPool(available_processors()).run(0, free.size(), [&](std::size_t first, int) {
    Enumerator enumerator{free, horizon, stop};
    enumerator.place(game, first);
    by_first[first] = enumerator.best;
  });
  Reply best;
  for (const Reply& reply : by_first) include(best, reply);
  return best;
}

}  // namespace

std::int64_t count_placements(const Game& game) {
  const std::int64_t free = game.field().size().area() - game.cells().counts()[white] - game.cells().counts()[black];
  std::int64_t count = 1;
  for (int chosen = 1; chosen <= std::min<std::int64_t>(game.cells_to_place(), free - game.cells_to_place()) &&
                       count <= most_placements;
       ++chosen)
    count = count * (free - chosen + 1) / chosen;
  return std::min(count, most_placements + 1);
}

std::vector<Point> free_cells(const Game& game) {
  std::vector<Point> cells;
  for (int y = game.field().y; y < game.field().bottom(); ++y) {
    for (int x = game.field().x; x < game.field().right(); ++x) {
      if (!game.cells().at({x, y})) cells.push_back({x, y});
    }
  }
  return cells;
}

Game with_placed(Game game, const std::vector<Point>& cells) {
  for (const Point cell : cells) game.play(cell);
  return game;
}

Reply best_reply(const Game& game, const std::atomic<bool>* stop) {
  if (game.terms().is_unbounded()) {
    Reply quick = try_all(game, short_game, stop);
    if (quick.margin == widest_margin || (stop != nullptr && *stop)) return quick;
  }
  return try_all(game, INT32_MAX, stop);
}

}  // namespace warlife::duel
