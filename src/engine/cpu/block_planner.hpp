#pragma once

#include <functional>
#include <span>
#include <vector>

#include "circuit/relations.hpp"
#include "warlife/geometry.hpp"

namespace warlife::cpu {

/// A rectangle of tiles that one thread steps with one kernel.
struct PlannedBlock {
  Rect tiles;
  FactionSet palette = 0;  ///< All that its tiles need.

  bool operator==(const PlannedBlock&) const = default;
};

/// The time to step a cell among these factions, where that among one is 1.
double relative_cost(FactionSet palette);

struct BlockLimits {
  Size grid;            ///< All of these are in tiles.
  Size largest;         ///< For one faction.
  int most_mixed_rows;  ///< For more, whose planes must fit the same cache.
  int depth;            ///< Of the pass, in generations.
};

/// Covers the tiles that are awake with blocks that cost little. `palette_of(column, row)` is what a tile needs.
std::vector<PlannedBlock> plan_blocks(const BlockLimits& limits, std::span<const std::uint8_t> awake,
                                      const std::function<FactionSet(int, int)>& palette_of);

}  // namespace warlife::cpu
