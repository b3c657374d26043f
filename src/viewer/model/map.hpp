#pragma once

#include <cstdint>
#include <vector>

#include "warlife/world.hpp"

namespace warlife::viewer {

enum class MapMode {
  factions,  ///< The leading faction's colour, brighter the more cells live.
  activity,  ///< Hotter the more cells change.
};

/// A picture of some of a world, with one texel for each `scale` by `scale` cells.
struct Map {
  /// A rectangle inside the world. Its last column and row of texels may stand for fewer cells.
  struct Piece {
    Rect cells;
    Size size;
    std::vector<std::uint32_t> texels;  ///< Row by row, with red in the lowest byte.
  };

  int scale = 1;
  std::vector<Piece> pieces;
  Rect living;  ///< Around the texels that have living cells.
};

/// The power of two for which a texel is from one to two pixels wide, or 1 if a cell is wider than that.
int scale_for(double zoom);

/// The area may cross a torus's seams.
Map draw_map(const World& world, Rect area, int scale, MapMode mode);

constexpr std::uint32_t texel_of(Colour colour) {
  return 0xff000000 | colour.blue << 16 | colour.green << 8 | colour.red;
}

/// The activity map's colour for a heat from 0 to 1.
Colour heat_colour(double heat);

}  // namespace warlife::viewer
