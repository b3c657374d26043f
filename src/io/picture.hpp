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

inline constexpr int max_picture_side = 16'384;

/// The zoom asked for, if a picture can have it; else throws InputError. For 0, a pixel a cell, or as much less as
/// keeps the sides within `fitting_side`.
double checked_zoom(double zoom, Size region, int fitting_side);

Size picture_size(Size region, double zoom);

/// Where a pixel covers several cells it has the colour of the faction that leads there, and is brighter the more
/// cells live.
Picture draw(const World& world, Rect region, double zoom);

}  // namespace warlife
