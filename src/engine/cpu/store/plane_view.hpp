#pragma once

// Cells whose states number the factions of a palette, and changing them from one palette to another.

#include <array>
#include <cstdint>

#include "circuit/palette.hpp"
#include "core/cells/planes.hpp"

namespace warlife::cpu {

constexpr int planes_of(FactionSet palette) { return planes_for(std::popcount(palette)); }

inline constexpr int most_tile_words = 8;

/// A word for each word of a tile's row.
using TileRow = std::array<std::uint64_t, most_tile_words>;

/// The factions that live in a tile.
struct Presence {
  FactionSet anywhere = 0;
  FactionSet at_west = 0;   ///< At least those in its first 32 columns,
  FactionSet at_east = 0;   ///< in its last 32,
  FactionSet at_north = 0;  ///< and in so many of its first and last rows as were asked for.
  FactionSet at_south = 0;
};

/// Rows of words in somebody else's memory. State k is the k-th faction of the palette.
struct PlaneView {
  FactionSet palette = 0;
  std::array<std::uint64_t*, max_planes> planes{};  ///< The first word of each that the palette needs.
  std::int64_t stride = 0;                          ///< From one row to the next.

  /// The patch must have as many planes as the palette needs, or more.
  static PlaneView of(Patch& cells, FactionSet palette);

  [[nodiscard]] PlaneView moved(int words, int rows) const;

  /// Of a tile of this size at the view's corner.
  [[nodiscard]] Presence presence(Size size, int side_rows) const;
};

/// For each of the first words of a row, the cells that differ in any of these rows. The views have one palette, or
/// else one of them has none.
TileRow differences(const PlaneView& first, const PlaneView& second, int words, int top, int bottom);

/// Copies whole words of each row, a tile's at most. A faction that the target's palette lacks must have no cell that
/// matters among them.
void recode(const PlaneView& from, const PlaneView& to, int words, int rows);

}  // namespace warlife::cpu
