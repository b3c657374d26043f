#pragma once

#include <cstdint>
#include <vector>

#include "warlife/world.hpp"

namespace warlife {

/// A picture of up to 256 colours.
struct Picture {
  Size size;
  std::vector<Colour> palette;
  std::vector<std::uint8_t> pixels;  ///< Row by row.
};

/// The whole world, at a cell a pixel if that makes at most 2048 pixels a side. Where a pixel covers several cells it
/// has the colour of the faction that leads there, and is brighter the more cells live.
Picture draw(const World& world);

}  // namespace warlife
