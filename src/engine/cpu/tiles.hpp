#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "circuit/palette.hpp"
#include "engine/cpu/store/tile_grid.hpp"

namespace warlife::cpu {

/// What one thread has counted in a pass, by generation and then faction. Either may go below zero.
struct PassCounts {
  std::vector<std::int64_t> once;       ///< Cells that belong to this pass alone.
  std::vector<std::int64_t> repeating;  ///< The change in the cells that count in every pass while their tiles sleep.
};

/// What is known of each tile of the world, and from that, what a pass can leave out.
///
/// If a tile and the near sides of its neighbours came out of the last pass as they went in, another pass of that depth
/// would repeat it: the same cells, which the other copy of the world already holds, and the same populations. That
/// covers still lifes and every period that divides the depth. A tile among empty ones can be left out at any depth.
class Tiles {
 public:
  explicit Tiles(const TileGrid& grid);

  /// The memory for a world in which no tile repeats.
  static std::int64_t bytes(const TileGrid& grid) { return 11 * grid.size.area(); }

  /// After an edit of these cells.
  void touch(Rect cells);

  /// After a change of rules: no pass will repeat the last.
  void forget() { rules_.depth = 0; }

  /// Visits a rectangle of cells in parts, leaving out the tiles that are known to be empty in both copies of the
  /// world.
  void for_each_used_part(Rect rect, const std::function<void(Rect)>& visit) const;

  struct PassRules {
    int depth = 1;
    int factions = 1;
    bool may_repeat = true;         ///< Whether a tile among unchanged ones repeats itself. False with frequent hits.
    bool empty_stays_empty = true;  ///< False with frequent hits or B0.
    bool wakes_by_sides = true;     ///< Whether a change wakes only the neighbours on its own side.
  };

  /// Begins a pass, and returns for each tile whether the pass must compute it.
  std::span<const std::uint8_t> plan(const PassRules& rules);

  /// What became of a tile that was computed.
  struct Outcome {
    bool is_empty = false;
    std::uint8_t changes = changed::everywhere;
    FactionSet palette = 0;
    std::span<const std::uint64_t> populations = {};  ///< By generation, then by the palette's factions.
  };

  /// Whether the Outcome of an unchanged tile should have its populations. That of a changed tile never has.
  [[nodiscard]] bool keeps_populations() const { return rules_.may_repeat; }

  /// Threads may report different tiles at once, each with its own counts. The outcome's populations are added there.
  void report(int column, int row, const Outcome& outcome, PassCounts& counts);

  /// Ends the pass, and returns the populations of the whole world by generation and then faction.
  std::vector<std::uint64_t> finish(std::span<const PassCounts* const> counts);

  /// Gives up the pass, which may have written these tiles of the other copy.
  void abandon(Rect tiles);

 private:
  /// A tile's flags are this, and the `changed` bits. Without those, the two copies of the world are equal there.
  static constexpr std::uint8_t empty = 32;

  /// The populations that a tile will have again for as long as it sleeps.
  struct Kept {
    FactionSet palette;
    std::vector<std::uint16_t> populations;  ///< A tile has at most 32,768 cells.
  };

  void add_kept(const Kept& kept, int sign, std::vector<std::int64_t>& totals) const;
  void wake_around(int column, int row, std::uint8_t changes);

  TileGrid grid_;
  std::vector<std::uint8_t> flags_;
  std::vector<std::uint8_t> next_flags_;
  std::vector<std::uint8_t> awake_;
  std::vector<std::unique_ptr<Kept>> kept_;
  std::vector<std::int64_t> kept_total_;
  PassRules rules_{0};  ///< Of the last pass. Its depth is 0 if it cannot be repeated.
};

}  // namespace warlife::cpu
