#pragma once

// What the players of a duel are told.

#include <string>
#include <utility>

#include "viewer/model/match.hpp"

namespace warlife::viewer {

std::string name_of(const Match& match, int seat);

/// What a person must do to win.
std::string goal_of(const Match& match);

/// Such as "White to move".
std::string state_of(const Match& match);

/// Such as "You win, 4 points to 0". The game must have been scored.
std::string verdict_of(const Match& match);

/// A headline and an explanation, for a game that is over.
std::pair<std::string, std::string> result_of(const Match& match);

std::string terms_text(const duel::Game& game);

/// What the person on turn can do, or the hint and its reason; empty if it is no person's turn.
struct TurnAdvice {
  std::string text;
  bool is_urgent = false;  ///< Whether it is a hint or a warning.
};

TurnAdvice turn_advice(const Match& match);

}  // namespace warlife::viewer
