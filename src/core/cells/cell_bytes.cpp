// Both ways go eight cells at a time: a byte of a plane stands for the lowest bits of a word of eight states.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "core/cells/planes.hpp"

namespace warlife {
namespace {

static_assert(std::endian::native == std::endian::little);

/// Eight states, which are the eight bytes of a word, for each of the 64 cells of a word of a plane.
using WordOfStates = std::array<std::uint64_t, 8>;

constexpr std::array<std::uint64_t, 256> bits_to_bytes = [] {
  std::array<std::uint64_t, 256> table{};
  for (std::uint64_t bits = 0; bits < table.size(); ++bits) {
    for (int bit = 0; bit < 8; ++bit) table[bits] |= (bits >> bit & 1) << 8 * bit;
  }
  return table;
}();

/// The product has the lowest bit of each byte in its top byte, and no carry reaches that.
constexpr std::uint64_t bytes_to_bits(std::uint64_t bytes) {
  return (bytes & 0x0101'0101'0101'0101) * 0x0102'0408'1020'4080 >> 56;
}

/// Copies the states of up to 64 cells. The constant length makes the usual case a few vector moves.
void copy_states(void* to, const void* from, int cells) {
  cells >= 64 ? std::memcpy(to, from, 64) : std::memcpy(to, from, cells);
}

}  // namespace

void unpack_cells(const Patch& cells, std::uint8_t* states) {
  const int width = cells.size().width;
  for (int y = 0; y < cells.size().height; ++y, states += width) {
    for (int x = 0; x < width; x += 64) {
      WordOfStates bytes{};
      for (int plane = 0; plane < Planes::count(cells); ++plane) {
        const std::uint64_t bits = Planes::row(cells, y, plane)[x / 64];
        for (int part = 0; part < 8; ++part) bytes[part] |= bits_to_bytes[bits >> 8 * part & 255] << plane;
      }
      copy_states(states + x, bytes.data(), width - x);
    }
  }
}

Patch pack_cells(const std::uint8_t* states, Size size, int factions) {
  Patch cells(size, factions);
  for (int y = 0; y < size.height; ++y, states += size.width) {
    std::uint8_t highest = 0;
    for (int x = 0; x < size.width; ++x) highest = std::max(highest, states[x]);
    if (highest > factions)
      throw InputError(fmt::format("row {} has the state {}, but the states are from 0 to {}", y, highest, factions));
    for (int x = 0; x < size.width; x += 64) {
      WordOfStates bytes{};
      copy_states(bytes.data(), states + x, size.width - x);
      for (int plane = 0; plane < Planes::count(cells); ++plane) {
        std::uint64_t bits = 0;
        for (int part = 0; part < 8; ++part) bits |= bytes_to_bits(bytes[part] >> plane) << 8 * part;
        Planes::row(cells, y, plane)[x / 64] = bits;
      }
    }
  }
  return cells;
}

}  // namespace warlife
