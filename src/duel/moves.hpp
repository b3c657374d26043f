#pragma once

// Choosing a move in a dynamic game.

#include "duel/budget.hpp"

namespace warlife::duel {

/// A pass, every removal, every cell that touches or could give birth, and one that only keeps the game from ending.
std::vector<Play> sensible_plays(const Game& game);

/// The value for a side of looking `depth` turns ahead; the round is then finished with passes.
int look_ahead(const Game& game, Side side, int depth, Budget& budget);

/// The best of these plays, by as deep a search as the budget allows, up to `depth` turns after this one.
Play best_play(const Game& game, std::vector<Play> plays, int depth, Budget& budget);

}  // namespace warlife::duel
