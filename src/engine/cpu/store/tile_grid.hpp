#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/arithmetic.hpp"
#include "core/cells/rectangles.hpp"

namespace warlife::cpu {

/// The usual height of a tile, and the greatest. Tests make them lower, so that a small world has many.
inline constexpr int most_tile_rows = 64;

/// The most generations in a pass. It is less than a word, which is all the halo that a block has at its sides.
inline constexpr int max_depth = 32;

/// A set of these says where a tile has changed: somewhere, and within a pass's reach of each side.
namespace changed {
inline constexpr std::uint8_t somewhere = 1;
inline constexpr std::uint8_t at_west = 2;
inline constexpr std::uint8_t at_east = 4;
inline constexpr std::uint8_t at_north = 8;
inline constexpr std::uint8_t at_south = 16;
inline constexpr std::uint8_t everywhere = 31;
}  // namespace changed

/// How a world is cut into tiles, each one vector wide. Those of the last column and row may be smaller.
struct TileGrid {
  TileGrid(Size world_size, Size tile_size)
      : world(world_size),
        tile(tile_size),
        size{ceil_div(world.width, tile.width), ceil_div(world.height, tile.height)} {}

  Size world;
  Size tile;
  Size size;  ///< In tiles.

  [[nodiscard]] std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row) * size.width + column;
  }

  /// The first and the last of the columns or rows of tiles that can affect one, to be taken round the torus. The last
  /// tile may be so short that life passes right through it, so the tiles on either side of it are neighbours too.
  static std::pair<int, int> neighbours(int line, int lines) {
    return {line - (line == 0 ? 2 : 1), line + (line == lines - 2 ? 2 : 1)};
  }

  /// The cells of a rectangle of tiles.
  [[nodiscard]] Rect cells(Rect tiles) const {
    const Point corner{tiles.x * tile.width, tiles.y * tile.height};
    return {corner.x, corner.y, std::min(tiles.width * tile.width, world.width - corner.x),
            std::min(tiles.height * tile.height, world.height - corner.y)};
  }

  /// Calls `visit(column, row, part)` for each tile's part of a rectangle of cells, in reading order.
  template <class Visitor>
  void for_each_tile(Rect rect, Visitor visit) const {
    if (rect.empty()) return;
    for (int row = rect.y / tile.height; row * tile.height < rect.bottom(); ++row) {
      for (int column = rect.x / tile.width; column * tile.width < rect.right(); ++column)
        visit(column, row, intersection(rect, cells({column, row, 1, 1})));
    }
  }
};

}  // namespace warlife::cpu
