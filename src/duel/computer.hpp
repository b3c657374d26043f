#pragma once

#include <atomic>

#include "duel/game.hpp"

namespace warlife::duel {

enum class Level {
  gentle,  ///< At first tries to keep both colours alive, and then plays as the easy level.
  easy,    ///< Takes the best of a few plays, and ignores the opponent's reply.
  medium,  ///< Looks ahead to the opponent's reply.
  hard,    ///< Searches for up to two seconds. As Black in a small static game it tries everything, and is exact.
};

std::string_view to_string(Level level);

/// Chooses the plays of the side on turn: at the start all the cells that it has yet to place, and later one move. The
/// same seed gives the same plays, unless the time runs out or `stop` is set. Even then the plays are legal.
std::vector<Play> think(const Game& game, Level level, std::uint64_t seed, const std::atomic<bool>* stop = nullptr);

/// What a person on turn is advised to play. It is the hard level's choice, except that White's first cells must also
/// outlast the first generations, so that there is a game to play.
std::vector<Play> advise(const Game& game, std::uint64_t seed, const std::atomic<bool>* stop = nullptr);

/// Why the side on turn does well to make these plays, in a sentence or two that speak to its player.
std::string reason_for(const Game& game, const std::vector<Play>& plays, const std::atomic<bool>* stop = nullptr);

/// Terms under which a newcomer's game lasts: more cells than by the usual ones, more room, and more moves.
inline constexpr Terms newcomer_terms{11, true, 25, 8, 2};

/// The generation at which a colour that has cells now would have none, if nobody played again; nothing if that is
/// more than `horizon` generations away.
std::optional<int> extinction_within(Cells cells, Side side, int horizon);

/// From this generation on the gentle level plays as the easy one, so that the game comes to an end.
inline constexpr int end_of_gentleness = 30;

}  // namespace warlife::duel
