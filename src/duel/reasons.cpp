// A hint's reason is what can be checked on the board: where the game stands a little later with the play, and where
// it would stand after a pass. The search that chose the play looks further, so the two do not always favour it.

#include <fmt/format.h>

#include <utility>

#include "duel/computer.hpp"
#include "duel/search.hpp"

namespace warlife::duel {
namespace {

constexpr int static_horizon = 300;
constexpr std::int64_t answer_steps = 20'000;

Game played(Game game, const std::vector<Play>& plays) {
  for (const Play& play : plays) game.play(play);
  return game;
}

/// The game at the side's next turn but one, if the opponent makes its best move at its next turn and all else is
/// passed. A static game is run to its end.
Game outlook(Game game, Side side, const std::atomic<bool>* stop) {
  const int interval = game.terms().interval;
  const int end = game.generation() + (interval == 0 ? static_horizon : 2 * interval);
  for (bool has_answered = false; !game.outcome() && game.generation() < end;) {
    if (game.turn() != other(side) || std::exchange(has_answered, true)) {
      game.go_on();
      continue;
    }
    Budget budget(answer_steps, 1, stop);
    game.play(best_play(game, sensible_plays(game), 0, budget));
  }
  return game;
}

/// Such as "you lead by 9 cells to 4 at generation 6".
std::string standing_in(const Game& game, Side side) {
  const bool is_over = game.outcome().has_value();
  const Pair score = is_over ? game.outcome()->points : game.cells().counts();
  const int own = score[side];
  const int others = score[other(side)];
  const char* verb = is_over ? "draw" : "are level";
  if (own > others) verb = is_over ? "win" : "lead";
  if (own < others) verb = is_over ? "lose" : "trail";
  return fmt::format("you {} with {} {}{} to {} at generation {}", verb, own, is_over ? "point" : "cell",
                     own == 1 ? "" : "s", others, game.generation());
}

}  // namespace

std::string reason_for(const Game& game, const std::vector<Play>& plays, const std::atomic<bool>* stop) {
  const Side side = game.turn().value();
  const Game after = played(game, plays);
  if (after.cells_to_place() > 0)
    return "Of the openings tried, this one best withstands Black's replies in the first generations.";
  if (after.outcome()) return fmt::format("That ends the game: {}.", standing_in(after, side));
  const Game hinted = outlook(after, side, stop);
  const std::string answer = fmt::format("With {}'s likely answer,", to_string(other(side)));
  std::string reason = fmt::format("{} {}.", game.terms().interval == 0 ? "Then" : answer, standing_in(hinted, side));
  if (game.cells_to_place() > 0) return reason;
  if (!plays.front()) return reason + " No move that was tried does better.";
  const Game passed = outlook(played(game, {std::nullopt}), side, stop);
  if (value_of(passed, side) >= value_of(hinted, side))
    return reason + " Looking more moves ahead, no other play does better.";
  return fmt::format("{} After a pass, {}.", reason, standing_in(passed, side));
}

}  // namespace warlife::duel
