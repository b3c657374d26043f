#pragma once

// The random cells that a world starts from: which faction has which part of it, and which cells live.

#include <cstdint>
#include <vector>

#include "warlife/fill.hpp"
#include "warlife/geometry.hpp"
#include "warlife/patch.hpp"

namespace warlife {

/// The faction of each part of a world under any layout but `mixed`, on a grid of square blocks of cells.
struct TerritoryMap {
  int block_bits = 0;                ///< A block's side is 2 to this power.
  Size blocks;                       ///< At most 512 each way.
  std::vector<std::uint8_t> owners;  ///< Row by row.

  [[nodiscard]] int owner(int x, int y) const { return owners[(y >> block_bits) * blocks.width + (x >> block_bits)]; }
};

/// As docs/rules.md defines it; saved seeds depend on that for ever. It has no owners under the `mixed` layout.
TerritoryMap territory_map(Layout layout, std::uint64_t seed, Size world, int factions);

/// A fill, reduced to the integers by which docs/rules.md defines it, so that every engine makes the same cells.
struct FillPlan {
  FillPlan(const Fill& fill, std::uint64_t fill_seed, Size world, int faction_count);

  std::uint64_t seed;
  std::uint64_t threshold;  ///< A cell lives if its 32-bit number is below this, which may be 2^32.
  int factions;
  int faction_bits;          ///< The random bits in one try at a cell's faction, under the `mixed` layout.
  TerritoryMap territories;  ///< Has no owners under the `mixed` layout.
};

/// Writes row `y` of the fill into row `row` of the patch. Threads may fill different rows at once.
void fill_row(const FillPlan& plan, int y, Patch& world, int row);

}  // namespace warlife
