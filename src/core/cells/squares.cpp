// The cells in each byte of a word are counted at once, and summed down a square's rows in those same bytes.

#include "core/cells/squares.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <numeric>

#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"

namespace warlife {
namespace {

static_assert(std::endian::native == std::endian::little, "sums are read byte by byte");

constexpr std::uint64_t counts_in_bytes(std::uint64_t bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f;
}

template <int planes>
void add_state_in_row(const std::uint64_t* __restrict row, int words, int state, std::uint64_t* __restrict sums) {
  for (int word = 0; word < words; ++word) {
    std::uint64_t bits = ~std::uint64_t{0};
    for (int plane = 0; plane < planes; ++plane)
      bits &= row[plane * words + word] ^ (has_bit(state, plane) ? 0 : ~std::uint64_t{0});
    sums[word] += counts_in_bytes(bits);
  }
}

}  // namespace

SquareCounts::SquareCounts(const Patch& cells, int side, int factions)
    : size{ceil_div(cells.size().width, side), ceil_div(cells.size().height, side)},
      by_faction(factions, std::vector<std::int16_t>(size.area())) {
  assert(side == 8 || side == 16);
  constexpr std::array adders = {add_state_in_row<1>, add_state_in_row<2>, add_state_in_row<3>, add_state_in_row<4>,
                                 add_state_in_row<5>};
  const int words = Planes::row_words(cells);
  std::vector<std::uint64_t> sums(words);
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(sums.data());
  for (int state = 1; state <= std::min(factions, cells.capacity()); ++state) {
    for (int top = 0; top < cells.size().height; top += side) {
      std::ranges::fill(sums, 0);
      for (int y = top; y < std::min(top + side, cells.size().height); ++y)
        adders.at(Planes::count(cells) - 1)(Planes::row(cells, y, 0), words, state, sums.data());
      std::int16_t* const counts = &by_faction[state - 1][static_cast<std::size_t>(top / side) * size.width];
      if (side == 8) std::copy_n(bytes, size.width, counts);
      for (int x = 0, end = side == 16 ? size.width : 0; x < end; ++x)
        counts[x] = static_cast<std::int16_t>(bytes[2 * x] + bytes[2 * x + 1]);
    }
  }
}

std::vector<std::uint64_t> SquareCounts::populations() const {
  std::vector<std::uint64_t> totals(by_faction.size());
  std::ranges::transform(by_faction, totals.begin(), [](const auto& counts) {
    return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  });
  return totals;
}

std::vector<std::uint8_t> SquareCounts::holders(FactionSet fighters) const {
  std::vector<std::int16_t> most(size.area());
  std::vector<std::int16_t> leaders(size.area());
  for (std::int16_t state = 1; const std::vector<std::int16_t>& counts : by_faction) {
    const std::size_t squares = has_bit(fighters, state) ? counts.size() : 0;
    for (std::size_t index = 0; index < squares; ++index) {
      const std::int16_t kept = counts[index] == most[index] ? std::int16_t{0} : leaders[index];
      leaders[index] = counts[index] > most[index] ? state : kept;
      most[index] = std::max(most[index], counts[index]);
    }
    ++state;
  }
  return {leaders.begin(), leaders.end()};
}

}  // namespace warlife
