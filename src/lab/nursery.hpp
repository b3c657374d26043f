#pragma once

// A matured start. Each rule runs alone on the whole soup, on a torus and without spontaneous births. A faction then
// starts with those of its rule's cells that lie in its territory, so that it meets the others as what it grows into.

#include <map>

#include "lab/game_stepper.hpp"

namespace warlife::lab {

/// Matures soups, and keeps them, since a rule plays many games on one seed.
class Nursery {
 public:
  /// Matures the soups of the first games, on the stepper. Returns for how many games, which is at least one.
  std::int64_t raise(const GameList& games, GameStepper& stepper);

  /// The game with its first cells. It must be among those that were last raised, unless it does not mature.
  [[nodiscard]] Game joined(Game game) const;

 private:
  using Key = std::pair<Rule, std::uint64_t>;

  Setting setting_;  ///< Of each rule alone.
  std::map<Key, Patch> soups_;
};

/// What a thread keeps from one chunk of runs to the next.
struct Worker {
  GameStepper stepper;
  GameStepper second_stepper;  ///< For worlds of a second kind, which would cost the first its kernels.
  Nursery nursery = {};
};

/// The game's world at its start, with every cell alive: each is in the state of the faction whose territory it is in.
Patch territories_of(const Game& game);

/// The scenario with its fill replaced by the matured cells, under any patterns. `generations` is not 0.
Scenario matured(Scenario scenario, std::int64_t generations, int threads = 0);

}  // namespace warlife::lab
