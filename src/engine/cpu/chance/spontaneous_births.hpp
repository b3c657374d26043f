#pragma once

// Spontaneous births on cpu: finding the hits, which are the rolls that succeed, and making births of them.

#include <array>
#include <optional>
#include <unordered_map>
#include <vector>

#include "circuit/palette.hpp"
#include "core/os/thread_pool.hpp"
#include "engine/cpu/block_buffer.hpp"
#include "engine/cpu/chance/vector_rolls.hpp"
#include "engine/cpu/store/tile_grid.hpp"
#include "engine/tuning.hpp"

namespace warlife::cpu {

/// The spontaneous hits of a pass. Frequent ones are found by each block for itself. Those of large squares, which many
/// blocks would each have to walk, are listed once before the pass. Rare ones also tell the planner where they fall.
class PassHits {
 public:
  PassHits() = default;

  PassHits(const RuleSet& rules, const TileGrid& grid, const Tuning& tuning);

  /// The factions that have a chance.
  [[nodiscard]] FactionSet factions() const { return factions_; }

  /// The factions that any tile must expect: all that have a chance, unless hits are rare.
  [[nodiscard]] FactionSet everywhere() const { return are_rare_ ? 0 : factions_; }

  /// Prepares for a pass from the world's generation.
  void begin_pass(const WorldParams& params, const TileGrid& grid, int depth, ThreadPool& pool);

  /// The factions whose hits can reach a tile in this pass.
  [[nodiscard]] FactionSet near(std::size_t tile) const;

  /// Where the hits of this pass fall, if they are rare.
  [[nodiscard]] const std::vector<Point>& rare_hits() const { return rare_hits_; }

  /// Appends a faction's hits in the pass's generation `step`, from 0, within `reach`. That may cross the seams, and
  /// both it and the hits count from `origin`.
  void find(const WorldParams& params, int faction, int step, Point origin, Rect reach, std::vector<Point>& hits) const;

 private:
  struct Chance {
    VectorRolls rolls;
    std::vector<std::vector<Point>> listed = {};  ///< By step, from the top down. Empty if blocks find their own.
  };

  std::vector<Chance> chances_;  ///< In the order of `factions_`.
  FactionSet factions_ = 0;
  bool are_rare_ = false;
  std::vector<Point> rare_hits_;
  std::unordered_map<std::size_t, FactionSet> near_;
};

/// Turns one generation's hits in a block into births. A birth needs exactly one hit, on a cell that is empty both
/// before and after the normal step.
class SpontaneousBirths {
 public:
  /// For buffers whose planes have at most this many words.
  explicit SpontaneousBirths(std::int64_t plane_words) : born_(plane_words), free_(plane_words) {}

  /// Where the caller lists the hits of a state, in the block's coordinates.
  std::vector<Point>& hits(int state) { return hits_[state]; }

  void fill_with_noise() const {
    born_.fill_with_noise();
    free_.fill_with_noise();
  }

  /// Uses up the hits, which are all within `reach`. Returns, by state, how many were born within `counted`.
  std::array<int, max_factions + 1> add(const BlockBuffer& before, const BlockBuffer& after, Rect reach, Rect counted);

 private:
  std::array<std::vector<Point>, max_factions + 1> hits_;
  AlignedWords born_;  ///< A plane of the cells that a hit has filled,
  AlignedWords free_;  ///< and one of those that were empty before the hits.
};

}  // namespace warlife::cpu
