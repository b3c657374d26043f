#pragma once

// Choosing where to place the first cells, by search within a budget.

#include <random>

#include "duel/budget.hpp"

namespace warlife::duel {

using Random = std::mt19937_64;

/// From 0 up to `count`. The standard's distributions differ from one library to the next.
inline std::size_t below(std::size_t count, Random& random) { return random() % count; }

/// Black's remaining cells. In a static game it seeks the best end; in a dynamic one, the best of the first rounds.
std::vector<Point> search_reply(const Game& game, Random& random, Budget& budget);

/// White's remaining cells: of the openings that it has time for, the one that the fewest replies beat outright.
std::vector<Point> search_opening(const Game& game, Random& random, Budget& budget);

}  // namespace warlife::duel
