#include "engine/cpu/rows.hpp"

#include <algorithm>
#include <bit>

#include "core/arithmetic.hpp"
#include "core/planes.hpp"
#include "core/random.hpp"

namespace warlife::cpu {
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

/// Compares all the cells' numbers with the threshold from the highest bit down, until each is decided.
Bits living_cells(const FillPlan& plan, int block, int y, Bits open) {
  if (has_bit(plan.threshold, 32)) return open;
  Bits living;
  auto rest = static_cast<std::uint32_t>(plan.threshold);
  for (int index = 0; rest != 0 && open.any(); ++index, rest <<= 1) {
    const Bits bits{random_block(plan.seed, living_stream, block, y, index)};
    if (has_bit(rest, 31)) living = living | (open & ~bits);
    open = open & (has_bit(rest, 31) ? bits : ~bits);
  }
  return living;
}

/// Each try adds one to a random number, bit by bit, and keeps it where the number is below the count of factions.
States deal_mixed(const FillPlan& plan, int block, int y, Bits open) {
  States states;
  for (int index = 0; open.any();) {
    Bits carry = ~Bits{};
    Bits below;
    for (int plane = 0; plane < planes_for(plan.factions); ++plane) {
      const Bits bits =
          plane < plan.faction_bits ? Bits{random_block(plan.seed, faction_stream, block, y, index++)} : Bits{};
      below = has_bit(plan.factions, plane) ? below | ~bits : below & ~bits;
      states[plane] = (states[plane] & ~open) | ((bits ^ carry) & open);
      carry = carry & bits;
    }
    open = open & ~below;
  }
  return states;
}

States deal_territories(const TerritoryMap& map, int left, int y, int cells, Bits living) {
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

void fill_row(const FillPlan& plan, Patch& world, int y) {
  for (int block = 0; block < ceil_div(world.size().width, 128); ++block) {
    const int cells = std::min(128, world.size().width - 128 * block);
    const Bits living = living_cells(plan, block, y, Bits::low(cells));
    const States states = plan.territories.owners.empty()
                              ? deal_mixed(plan, block, y, living)
                              : deal_territories(plan.territories, 128 * block, y, cells, living);
    for (int plane = 0; plane < Planes::count(world); ++plane) {
      std::uint64_t* words = Planes::row(world, y, plane) + 2 * block;
      words[0] = states[plane].words[0];
      if (cells > 64) words[1] = states[plane].words[1];
    }
  }
}

void summarise_row(const Patch& world, const Patch& other, int y, int left, int right, int origin, int scale,
                   int factions, std::uint32_t* pixels) {
  std::array<std::uint64_t, 1 << max_planes> cells{};  // by state, except that the changed ones take the place of 0
  int pixel = (left - origin) / scale;
  int pixel_end = origin + (pixel + 1) * scale;
  for (int x = left; x < right;) {
    const int word = x / 64;
    std::uint64_t changed = 0;
    cells[0] = ~std::uint64_t{0};
    for (int plane = 0; plane < Planes::count(world); ++plane) {
      const std::uint64_t bits = Planes::row(world, y, plane)[word];
      changed |= bits ^ Planes::row(other, y, plane)[word];
      for (int state = 0; state < 1 << plane; ++state) {
        cells[state + (1 << plane)] = cells[state] & bits;
        cells[state] &= ~bits;
      }
    }
    cells[0] = changed;
    for (const int word_end = std::min(right, 64 * word + 64); x < word_end;) {
      const int end = std::min(word_end, pixel_end);
      const std::uint64_t inside = ~std::uint64_t{0} >> (64 - (end - x)) << x % 64;
      std::uint32_t* channels = pixels + static_cast<std::size_t>(pixel) * (factions + 1);
      for (int channel = 0; channel <= factions; ++channel) channels[channel] += std::popcount(cells[channel] & inside);
      x = end;
      if (x < pixel_end) continue;
      ++pixel;
      pixel_end += scale;
    }
  }
}

}  // namespace warlife::cpu
