#include "viewer/model/match_words.hpp"

#include <fmt/format.h>

namespace warlife::viewer {
namespace {

/// When the cells that a person is placing would die, if that is soon. The first few always would.
std::optional<int> doom_of(const Match& match) {
  const duel::Game& game = match.game();
  if (!match.is_persons_turn() || game.cells_to_place() == 0 || game.cells().counts().at(*game.turn()) < 3)
    return std::nullopt;
  return duel::extinction_within(game.cells(), *game.turn(), 6);
}

std::string hint_text(const Match& match) {
  const duel::Play play = match.hint().front();
  const char* deed = "pass";
  if (play) deed = match.game().cells().at(*play) ? "remove the cell in the gold ring" : "add a cell in the gold ring";
  if (match.hint().size() > 1) deed = "place your cells in the gold rings";
  return fmt::format("Hint: {}. {}", deed, match.hint_reason());
}

}  // namespace

std::string name_of(const Match& match, int seat) {
  const Player player = match.players().at(seat);
  if (player) return fmt::format("Computer, {}", to_string(*player));
  return match.players().at(1 - seat) ? "You" : fmt::format("Player {}", seat + 1);
}

std::string verdict_of(const Match& match) {
  const duel::Pair points = match.game().outcome().value().points;
  if (points[duel::white] == points[duel::black]) return fmt::format("A draw, {0} to {0}", points[duel::white]);
  const duel::Side winner = points[duel::white] > points[duel::black] ? duel::white : duel::black;
  const bool is_computer = match.players().at(match.seat_of(winner)).has_value();
  std::string who = fmt::format("{} wins", to_string(winner));
  if (is_computer != match.players().at(match.seat_of(other(winner))).has_value())
    who = is_computer ? "The computer wins" : "You win";
  return fmt::format("{}, {} points to {}", who, points[winner], points[other(winner)]);
}

std::string goal_of(const Match& match) {
  const auto is_person = [&](duel::Side side) { return !match.players().at(match.seat_of(side)); };
  if (is_person(duel::white) == is_person(duel::black))
    return "The colour with more cells at the end wins. If one dies out, the game is over at once.";
  const duel::Side own = is_person(duel::white) ? duel::white : duel::black;
  return fmt::format("You are {0}. Wipe {1} out, or have more cells than {1} when the game ends.", to_string(own),
                     to_string(other(own)));
}

std::string state_of(const Match& match) {
  const duel::Game& game = match.game();
  if (match.awaits_phase()) return fmt::format("{} picks a phase", to_string(*game.outcome()->picker));
  if (game.outcome())
    return fmt::format("White {}, Black {}", game.outcome()->points[duel::white], game.outcome()->points[duel::black]);
  if (!game.turn()) return "The field steps";
  const std::string_view side = to_string(*game.turn());
  if (!match.is_persons_turn()) return fmt::format("{} is thinking", side);
  const int left = game.cells_to_place();
  return left == 0 ? fmt::format("{} to move", side)
                   : fmt::format("{} to place {} cell{}", side, left, left == 1 ? "" : "s");
}

std::pair<std::string, std::string> result_of(const Match& match) {
  if (match.is_scored()) return {verdict_of(match), match.game().outcome().value().sentence()};
  return {"The game is over, and " + state_of(match),
          "Click one of the pictures in the panel, or press Enter for the best."};
}

std::string terms_text(const duel::Game& game) {
  const duel::Terms& terms = game.terms();
  std::string text = terms.interval == 0 ? "Nobody moves once the cells are placed."
                                         : fmt::format("Both move every {} generations.", terms.interval);
  if (game.outcome()) return text;
  text += fmt::format(" The field's side is {}", game.field().width);
  if (!terms.autosize) return text + " and stays so.";
  return text +
         (terms.max_side ? fmt::format("; the game ends if it passes {}.", *terms.max_side) : ", with no maximum.");
}

TurnAdvice turn_advice(const Match& match) {
  if (!match.is_persons_turn()) return {};
  if (!match.hint().empty()) return {hint_text(match), true};
  if (match.is_thinking()) return {"Looking for a good play…"};
  if (const auto doom = doom_of(match))
    return {fmt::format("Left alone, your cells so far would all be dead by generation {}. Keep them close together.",
                        *doom),
            true};
  return {match.game().cells_to_place() > 0
              ? "Click free cells. A cell needs two or three neighbours to survive, so keep them close."
              : "Click a free cell to add one of yours, or one of the other's to remove it. Or pass."};
}

}  // namespace warlife::viewer
