#pragma once

#include "lab/studies/batched_games.hpp"
#include "warlife/world.hpp"

namespace warlife::lab {

/// Steps games on one thread: many at once in batches if those can hold them, or else one at a time in a whole World.
/// Either is kept from one game to the next, with its kernels. The factions are those that a game has at its end.
class GameStepper {
 public:
  /// `on_progress` is called often, and may throw to give the games up.
  GameStepper(const EngineOptions& options, const std::function<void()>& on_progress)
      : options_(options), on_progress_(on_progress), batched_(options, on_progress) {}

  /// Starts the first games of the list, at least one, and returns how many.
  int load(const GameList& games);

  [[nodiscard]] int factions() const { return static_cast<int>(ids_.size()); }

  /// Returns the populations of the last `counted` of those generations: by generation, then game, then faction.
  std::vector<std::uint64_t> advance(std::int64_t generations, std::int64_t counted = 0);

  /// Each game's cells.
  std::vector<Patch> read();

 private:
  void load_world(Game game, std::int64_t generations);

  EngineOptions options_;
  std::function<void()> on_progress_;
  std::vector<FactionId> ids_;  ///< Of each faction.
  bool is_batched_ = false;
  BatchedGames batched_;
  std::optional<World> world_;
};

}  // namespace warlife::lab
