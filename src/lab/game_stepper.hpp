#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "core/cells/planes.hpp"
#include "engine/batch.hpp"
#include "lab/study.hpp"
#include "warlife/engines.hpp"
#include "warlife/world.hpp"

namespace warlife::lab {

/// A cache of one setting's starting cells, by seed, since many runs start from the same cells.
class StartCache {
 public:
  static constexpr std::int64_t most_bytes = 16 << 20;

  StartCache(const Setting& setting, int factions) : setting_(setting), factions_(factions) {}

  /// `rotation` gives each faction's cells to the one that many places on. The result lasts until trim().
  const Patch& of(std::uint64_t seed, int rotation = 0) {
    rotation %= factions_;
    if (const auto found = cells_.find({seed, rotation}); found != cells_.end()) return found->second;
    if (rotation == 0) return cells_[{seed, 0}] = first_cells(setting_, seed, factions_);
    return cells_[{seed, rotation}] = rotated(of(seed), rotation, factions_);
  }

  /// Empties the cache if it has grown past most_bytes.
  void trim() {
    if (std::ssize(cells_) * Planes::bytes(setting_.size, factions_) > most_bytes) cells_.clear();
  }

 private:
  Setting setting_;
  int factions_;
  std::map<std::pair<std::uint64_t, int>, Patch> cells_;
};

/// A world to play.
struct Game {
  Scenario scenario;

  /// Moves the factions on by this many starting places. They keep their numbers in all that a GameStepper gives.
  int rotation = 0;

  /// If it is set, these are the first cells in place of the scenario's fill, with the rotation in them.
  std::shared_ptr<const Patch> cells = nullptr;

  /// Unless this is 0, a Nursery must give it its cells.
  std::int64_t mature = 0;

  /// Moving the cells among the factions gives the same game as moving the rules, and needs no new kernel; unless rolls
  /// or one-way weights tell the places apart.
  [[nodiscard]] bool must_move_rules() const {
    return rotation % scenario.rules.size() != 0 &&
           (scenario.rules.has_chance() || scenario.rules.has_one_way_weights());
  }
};

Game game_of(RuleSet rules, const Setting& setting, std::uint64_t seed);

/// The games from number 0 on that a caller has ready.
struct GameList {
  std::int64_t count = 1;
  std::function<Game(std::int64_t)> at;

  /// How far they will be advanced, and about how many in a row have the same rules. These tell whether compiling pays.
  std::int64_t generations = 0;
  int alike = 1;

  /// Whether every generation will be read. A World then gains nothing, so even large games go in a batch.
  bool is_read_throughout = false;
};

/// Steps games on one thread: many at once in batches if those can hold them, or else one at a time in a whole World.
/// Either is kept from one game to the next, with its kernels. The factions are those that a game has at its end,
/// without its walls.
class GameStepper {
 public:
  /// `options.kind` must not be `automatic`. `on_progress` is called often, and may throw to give the games up.
  GameStepper(EngineOptions options, std::function<void()> on_progress)
      : options_(std::move(options)), on_progress_(std::move(on_progress)) {}

  /// Starts the first games of the list, at least one, and returns how many. If one has events, all have the same.
  int load(const GameList& games);

  [[nodiscard]] int factions() const { return static_cast<int>(ids_.size()); }

  /// Returns the populations of the last `counted` of those generations: by generation, then game, then faction.
  std::vector<std::uint64_t> advance(std::int64_t generations, std::int64_t counted = 0);

  /// The living cells of each game's factions.
  std::vector<Patch> read();

  /// All of each game's cells, in the states of its present rules. If the games have no events, an earlier answer for
  /// them may be handed in, to reuse its memory.
  std::vector<Patch> read_states(std::vector<Patch> games = {});

 private:
  struct Era {
    BatchPlan plan;
    std::unique_ptr<Batch> batch;
  };

  void load_world(Game game, std::int64_t generations);
  [[nodiscard]] bool fits_batch(const Game& game, const GameList& games) const;
  int prepare_eras(const Scenario& scenario, const GameList& games);
  int load_batch(const Game& first, const GameList& games);
  [[nodiscard]] Patch edited(Patch cells, std::uint64_t seed, std::span<const Event> events) const;
  std::vector<Patch> next_era();

  EngineOptions options_;
  std::function<void()> on_progress_;
  std::vector<FactionId> ids_;  ///< Of each faction.
  bool is_batched_ = false;
  std::optional<World> world_;

  // The rest is of the games that are in batches.
  std::vector<Era> eras_;
  std::size_t era_ = 0;
  std::optional<Fill> fill_;
  std::optional<StartCache> starts_;
  std::vector<std::uint64_t> seeds_;  ///< Of the loaded games.
  RuleSet rules_;
  std::int64_t generation_ = 0;
  std::vector<Event> events_;  ///< Still to come.
};

}  // namespace warlife::lab
