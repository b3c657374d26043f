// The fill of docs/rules.md, for 128 cells of a row at a time. One random block has 128 bits, and gives one bit to each
// of those cells, so the cells' random numbers are bit-sliced: block k holds bit k of all 128 numbers. Comparisons and
// sums are then a few boolean operations for each bit, and their results are already planes.
//
// A cell draws only until its outcome is decided. A mask holds the cells that are still undecided, and no more blocks
// are drawn once it is empty.

#include "core/random/fill.hpp"

#include <algorithm>
#include <cmath>

#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"
#include "core/random/random.hpp"

namespace warlife {
namespace {

/// One bit for each of 128 cells.
struct Bits {
  Block words{};

  static Bits low(int count) { return {{low_bits(count), low_bits(count - 64)}}; }
  [[nodiscard]] bool any() const { return (words[0] | words[1]) != 0; }
  Bits operator~() const { return {{~words[0], ~words[1]}}; }
  Bits operator&(Bits other) const { return {{words[0] & other.words[0], words[1] & other.words[1]}}; }
  Bits operator|(Bits other) const { return {{words[0] | other.words[0], words[1] | other.words[1]}}; }
  Bits operator^(Bits other) const { return {{words[0] ^ other.words[0], words[1] ^ other.words[1]}}; }
};

using States = std::array<Bits, max_planes>;

/// Which cells have a 32-bit random number below the threshold. The numbers are compared from the highest bit down, and
/// a cell is decided at the first bit in which its number differs from the threshold.
Bits living_cells(const FillPlan& plan, int block, int y, Bits undecided) {
  if (has_bit(plan.threshold, 32)) return undecided;
  Bits living;
  auto rest = static_cast<std::uint32_t>(plan.threshold);
  for (int index = 0; rest != 0 && undecided.any(); ++index, rest <<= 1) {
    const Bits bits{random_block(plan.seed, living_stream, block, y, index)};
    if (has_bit(rest, 31)) living = living | (undecided & ~bits);
    undecided = undecided & (has_bit(rest, 31) ? bits : ~bits);
  }
  return living;
}

/// Gives each of the `undecided` cells a faction by rejection sampling. In each try a cell draws a number n and takes
/// the state n + 1; it tries again unless n is below the number of factions. `carry` does the addition, and `below` the
/// comparison, both from the lowest bit up.
States mixed_states(const FillPlan& plan, int block, int y, Bits undecided) {
  States states;
  for (int index = 0; undecided.any();) {
    Bits carry = ~Bits{};
    Bits below;
    for (int plane = 0; plane < planes_for(plan.factions); ++plane) {
      const Bits bits =
          plane < plan.faction_bits ? Bits{random_block(plan.seed, faction_stream, block, y, index++)} : Bits{};
      below = has_bit(plan.factions, plane) ? below | ~bits : below & ~bits;
      states[plane] = (states[plane] & ~undecided) | ((bits ^ carry) & undecided);
      carry = carry & bits;
    }
    undecided = undecided & ~below;
  }
  return states;
}

/// Gives each living cell the faction of its territory, a run of cells with one owner at a time.
States territory_states(const TerritoryMap& map, int left, int y, int cells, Bits living) {
  States states;
  const int run = 1 << map.block_bits;
  for (int start = 0, end = 0; start < cells; start = end) {
    const int owner = map.owner(left + start, y);
    while (end < cells && map.owner(left + end, y) == owner) end += run;
    const Bits owned = living & Bits::low(end) & ~Bits::low(start);
    for (int plane = 0; plane < max_planes; ++plane) {
      if (has_bit(owner, plane)) states[plane] = states[plane] | owned;
    }
  }
  return states;
}

}  // namespace

void fill_row(const FillPlan& plan, int y, Patch& world, int row) {
  for (int block = 0; block < ceil_div(world.size().width, 128); ++block) {
    const int cells = std::min(128, world.size().width - 128 * block);
    const Bits living = living_cells(plan, block, y, Bits::low(cells));
    const States states = plan.territories.owners.empty()
                              ? mixed_states(plan, block, y, living)
                              : territory_states(plan.territories, 128 * block, y, cells, living);
    for (int plane = 0; plane < Planes::count(world); ++plane) {
      std::uint64_t* words = Planes::row(world, row, plane) + 2 * block;
      words[0] = states[plane].words[0];
      if (cells > 64) words[1] = states[plane].words[1];
    }
  }
}

FillPlan::FillPlan(const Fill& fill, std::uint64_t fill_seed, Size world, int faction_count)
    : seed(fill_seed),
      threshold(static_cast<std::uint64_t>(std::ldexp(fill.density, 32))),
      factions(faction_count),
      faction_bits(planes_for(faction_count - 1)),
      territories(territory_map(fill.layout, seed, world, factions)) {}

}  // namespace warlife
