#pragma once

#include <cstdint>

#include "engine/cpu/store/tile_store.hpp"

namespace warlife::cpu {

/// One row of a summary.
struct PixelRow {
  std::uint32_t* values;  ///< For each pixel its activity, then its counts.
  int origin;             ///< The column at which the first pixel starts.
  int scale;
  int factions;
  FactionSet palette = 0;  ///< Of the cells that are being added.
};

/// Adds a part of the world, which starts at the origin or at a whole word, to a row of pixels. `other` is the
/// generation that activity is measured against.
void summarise_part(const TileStore& world, const TileStore& other, Rect part, PixelRow pixels);

}  // namespace warlife::cpu
