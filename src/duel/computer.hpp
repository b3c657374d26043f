#pragma once

#include <atomic>

#include "duel/game.hpp"

namespace warlife::duel {

enum class Level {
  easy,    ///< The best of a few plays, without a thought for the answer.
  medium,  ///< Looks at the answer.
  hard,    ///< Searches for up to two seconds. As Black in a small static game it tries everything, and is exact.
};

std::string_view to_string(Level level);

/// What the side on turn should do: all its remaining cells at the start, and later one move. The same seed gives the
/// same plays, unless the time runs out or `stop` is set; there is always a legal answer.
std::vector<Play> think(const Game& game, Level level, std::uint64_t seed, const std::atomic<bool>* stop = nullptr);

}  // namespace warlife::duel
