#pragma once

#include <cstdint>
#include <vector>

#include "io/media/painter.hpp"

namespace warlife::viewer {

/// A picture of some of a world, with one texel for each `scale` by `scale` cells.
struct Map {
  /// A rectangle inside the world. Its last column and row of texels may stand for fewer cells.
  struct Piece {
    Rect cells;
    Size size;
    std::vector<std::uint32_t> texels;                    ///< Row by row, with red in the lowest byte.
    std::shared_ptr<const DevicePicture> on_device = {};  ///< In place of the texels.
  };

  int scale = 1;
  std::vector<Piece> pieces;
  Rect living;  ///< In cells: the box around the texels that show anything.
  Legend legend;
};

/// The scale to draw at: the power of two that makes a texel one to two pixels wide, or 1 if a cell is wider.
int scale_for(double zoom, Edges edges);

/// The rectangles inside the world that make up an area of unwrapped cells, which may cross a torus's seams.
std::vector<Rect> pieces_of(const World& world, Rect area, int scale);

Map draw_map(const World& world, Rect area, int scale, Painter& painter, const Aids& aids = {});

/// The same, but the picture stays on the engine's device if that can draw it. Its `living` is then not known.
Map draw_map_to_show(const World& world, Rect area, int scale, Painter& painter, const Aids& aids);

constexpr std::uint32_t texel_of(Colour colour) {
  return 0xff000000 | colour.blue << 16 | colour.green << 8 | colour.red;
}

}  // namespace warlife::viewer
