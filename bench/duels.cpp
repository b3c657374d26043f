// The computer's top level against a random and a greedy player in seeded dynamic games, with colours swapped, and the
// time of Black's exact reply. usage: warlife_duels [GAMES]

#include <fmt/format.h>

#include "core/os/machine.hpp"
#include "core/os/thread_pool.hpp"
#include "duel/computer.hpp"
#include "duel/search.hpp"
#include "io/values.hpp"

namespace warlife::duel {
namespace {

using Strategy = std::function<std::vector<Play>(const Game&, Random&)>;

std::vector<Play> legal_plays(const Game& game) {
  std::vector<Play> plays;
  if (game.cells_to_place() == 0) plays.emplace_back();
  for (const Point cell : free_cells(game)) plays.emplace_back(cell);
  for (const Cell& cell : game.cells().list()) {
    if (game.objection(cell.at).empty()) plays.emplace_back(cell.at);
  }
  return plays;
}

std::vector<Play> at_random(const Game& game, Random& random) {
  const std::vector<Play> plays = legal_plays(game);
  return {plays[below(plays.size(), random)]};
}

/// Each cell and move is the one that gives the greatest lead that many generations on. Of equals it takes one that
/// keeps the cells together, since a lone cell makes no difference.
Strategy greedy(int generations) {
  return [=](const Game& game, Random& random) -> std::vector<Play> {
    std::vector<Play> plays = legal_plays(game);
    for (std::size_t index = 1; index < plays.size(); ++index) std::swap(plays[index], plays[below(index + 1, random)]);
    const Side side = game.turn().value();
    return {std::ranges::max(plays, {}, [&](const Play& play) {
      Cells cells = play ? game.cells().with(*play, game.cells().at(*play) ? std::nullopt : game.turn()) : game.cells();
      const std::int64_t area = cells.box().size().area();
      for (int step = 0; step < generations; ++step) cells = cells.next({-99, -99, 199, 199});
      return std::pair(cells.counts()[side] - cells.counts()[other(side)], -area);
    })};
  };
}

Strategy computer(Level level) {
  return [=](const Game& game, Random& random) { return think(game, level, random()); };
}

Game played_out(const Terms& terms, Side own, const Strategy& first, const Strategy& second, Random random) {
  Game game{terms};
  while (!game.outcome()) {
    if (!game.turn() || game.generation() > 300) {  // two stubborn players could go on for ever
      game.go_on();
      continue;
    }
    for (const Play& play : (game.turn() == own ? first : second)(game, random)) game.play(play);
  }
  return game;
}

/// A model of a newcomer, who places cells at random but close together, and then looks one generation ahead.
std::vector<Play> as_newcomer(const Game& game, Random& random) {
  if (game.cells_to_place() == 0) return greedy(1)(game, random);
  const std::vector<Point> cells = completed(game, {}, random);
  return {cells.begin(), cells.end()};
}

void measure_first_games(std::string_view name, const Terms& terms, Level level, int games) {
  std::vector<int> lengths;
  int won = 0;
  for (int number = 0; number < games; ++number) {
    const auto own = static_cast<Side>(number % 2);
    const Game game = played_out(terms, own, as_newcomer, computer(level), Random(number));
    lengths.push_back(game.generation());
    won += game.outcome()->margin(own) > 0 ? 1 : 0;
  }
  std::ranges::sort(lengths);
  fmt::print("{}: the median game has {} generations, {} of {} have at most 5, and the newcomer wins {}\n", name,
             lengths[games / 2], std::ranges::upper_bound(lengths, 5) - lengths.begin(), games, won);
  std::fflush(stdout);
}

void compare(std::string_view name, const Strategy& first, const Strategy& second, int games) {
  std::vector<int> margins(games);
  ThreadPool(available_processors()).run(0, games, [&](std::size_t number, int) {
    const auto own = static_cast<Side>(number % 2);
    margins[number] = played_out(Terms(), own, first, second, Random(number / 2)).outcome()->margin(own);
  });
  const auto share = [&](auto test) {
    return 100.0 * static_cast<double>(std::ranges::count_if(margins, test)) / games;
  };
  fmt::print("{:<29} more points in {:5.1f}% of {} games, and fewer in {:.1f}%\n", name,
             share([](int margin) { return margin > 0; }), games, share([](int margin) { return margin < 0; }));
  std::fflush(stdout);
}

void time_replies() {
  const Game empty({9, true, 17, 5, 0});
  const std::vector<Play> chosen = think(empty, Level::hard, 1);
  Game hard = empty;
  for (const Play& play : chosen) hard.play(play);
  for (const auto& [name, game] : {std::pair{"a glider", with_placed(empty, {{4, 3}, {5, 4}, {3, 5}, {4, 5}, {5, 5}})},
                                   {"the R-pentomino", with_placed(empty, {{4, 3}, {5, 3}, {3, 4}, {4, 4}, {4, 5}})},
                                   {"the top level's opening", hard}}) {
    const auto start = Clock::now();
    const Reply reply = best_reply(game);
    fmt::print("Reply to {}: {} of {} placements win by {}, in {:.2f} s\n", name, reply.equals, reply.tried,
               reply.margin, Seconds(Clock::now() - start).count());
  }
}

}  // namespace
}  // namespace warlife::duel

int main(int count, char** words) {
  using namespace warlife::duel;
  const int games = count > 1 ? static_cast<int>(warlife::parse_whole(words[1], 1, 1'000'000)) : 200;
  time_replies();
  measure_first_games("Usual terms, medium", Terms(), Level::medium, games);
  measure_first_games("Newcomer's terms, gentle", newcomer_terms, Level::gentle, games);

  compare("hard against random", computer(Level::hard), at_random, games);
  compare("hard against greedy", computer(Level::hard), greedy(1), games);
  compare("hard against greedy, 3 ahead", computer(Level::hard), greedy(3), games);
  compare("medium against easy", computer(Level::medium), computer(Level::easy), games);
}
