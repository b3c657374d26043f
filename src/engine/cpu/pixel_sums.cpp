// A word is cut into fields of 1, 2, 4 or 8 cells, the widest that never straddle two pixels. All the fields of a word
// are counted at once, and summed down the rows in bytes; only those sums are then dealt out to the pixels one by one.

#include "engine/cpu/pixel_sums.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"

// Highway compiles this file once for each instruction set, and the compiler makes vectors of the loops over words.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/pixel_sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warlife::cpu::HWY_NAMESPACE {

static_assert(std::endian::native == std::endian::little, "sums are read byte by byte");

constexpr int most_words = 64;
using Words = std::array<std::uint64_t, most_words>;

/// By state, except that the changed cells take the place of the empty ones.
using Channels = std::array<Words, 1 << max_planes>;

void decode(const Patch& world, const Patch& other, int y, int first, int words, const Words& inside, Channels& cells) {
  Words changed{};
  cells[0] = inside;
  for (int plane = 0; plane < Planes::count(world); ++plane) {
    const std::uint64_t* bits = Planes::row(world, y, plane) + first;
    const std::uint64_t* earlier = Planes::row(other, y, plane) + first;
    for (int word = 0; word < words; ++word) changed[word] |= (bits[word] ^ earlier[word]) & inside[word];
    for (int state = 0; state < 1 << plane; ++state) {
      Words& without = cells[state];
      Words& with = cells[state + (1 << plane)];
      for (int word = 0; word < words; ++word) {
        with[word] = without[word] & bits[word];
        without[word] ^= with[word];
      }
    }
  }
  cells[0] = changed;
}

template <int width>
std::uint64_t count_fields(std::uint64_t bits) {
  if constexpr (width >= 2) bits -= bits >> 1 & 0x5555555555555555;
  if constexpr (width >= 4) bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  if constexpr (width >= 8) bits = (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f;
  return bits;
}

/// The part is at most most_words wide, and has so few rows that a field's sum fits a byte.
template <int width>
void add_fields(const Patch& world, const Patch& other, Rect part, const PixelRow& pixels) {
  constexpr int in_byte = 8 / width;
  constexpr std::uint64_t first_fields = 0x0101010101010101 * low_bits(width);
  const int channels = std::popcount(pixels.palette) + 1;
  const int first = part.x / 64;
  const int words = ceil_div(part.right(), 64) - first;
  Words inside{};
  for (int word = 0; word < words; ++word) inside[word] = low_bits(part.right() - 64 * (first + word));

  Channels cells;
  std::array<Channels, in_byte> sums;
  for (Channels& field : sums) std::fill_n(field.begin(), channels, Words{});
  for (int y = part.y; y < part.bottom(); ++y) {
    decode(world, other, y, first, words, inside, cells);
    for (int channel = 0; channel < channels; ++channel) {
      for (int word = 0; word < words; ++word) {
        const std::uint64_t counts = count_fields<width>(cells[channel][word]);
        for (int field = 0; field < in_byte; ++field)
          sums[field][channel][word] += counts >> field * width & first_fields;
      }
    }
  }

  // A channel at a time, which keeps the sum of a pixel in a register.
  const int before = (part.x - pixels.origin) % pixels.scale;
  const int apart = pixels.factions + 1;
  std::array<int, 1 << max_planes> places{};  // of each channel among a pixel's values
  for_each_faction(pixels.palette, [&](int state, int faction) { places[state] = faction; });
  for (int channel = 0; channel < channels && places[channel] < apart; ++channel) {
    std::uint32_t* value =
        pixels.values + static_cast<std::size_t>((part.x - pixels.origin) / pixels.scale) * apart + places[channel];
    const auto sum_at = [&](int x) {
      return reinterpret_cast<const std::uint8_t*>(sums[(x & 7) / width][channel].data())[x >> 3];
    };
    const int end = part.right() - 64 * first;
    const int scale = pixels.scale;
    int x = part.x - 64 * first;
    for (; scale == width && x < end; x += width, value += apart) *value += sum_at(x);
    for (int pixel_end = x + scale - before; x < end; pixel_end += scale, value += apart) {
      std::uint32_t sum = 0;
      for (; x < std::min(end, pixel_end); x += width) sum += sum_at(x);
      *value += sum;
    }
  }
}

void add_part(const Patch& world, const Patch& other, Rect part, const PixelRow& pixels) {
  const int width = std::gcd(8, std::gcd(pixels.origin, pixels.scale));
  const auto add = width == 8 ? add_fields<8> : width == 4 ? add_fields<4> : width == 2 ? add_fields<2> : add_fields<1>;
  const int rows = 255 / width;
  for (int y = part.y; y < part.bottom(); y += rows) {
    for (int x = part.x, end = 0; x < part.right(); x = end) {
      end = std::min(part.right(), (x / 64 + most_words) * 64);
      add(world, other, {x, y, end - x, std::min(rows, part.bottom() - y)}, pixels);
    }
  }
}

}  // namespace warlife::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warlife::cpu {

HWY_EXPORT(add_part);

void summarise_part(const TileStore& world, const TileStore& other, Rect part, PixelRow pixels) {
  // A few tiles at a time are copied side by side, in the palette that they have between them.
  const int origin = pixels.origin;
  constexpr int most_cells = 2048;
  for (int x = part.x, end = 0; x < part.right(); x = end) {
    end = std::min(part.right(), (x / most_cells + 1) * most_cells);
    const int left = x / 64 * 64;
    const Rect words{left, part.y, std::min(round_up(end, 64), world.grid().world.width) - left, part.height};
    pixels.origin = origin - left;
    pixels.palette = 0;
    world.grid().for_each_tile(words, [&](int column, int row, Rect) {
      pixels.palette |= world.factions(column, row) | other.factions(column, row);
    });
    if (pixels.palette == 0) continue;
    Patch now(words.size(), std::popcount(pixels.palette));
    Patch earlier = now;
    world.read(words, PlaneView::of(now, pixels.palette));
    other.read(words, PlaneView::of(earlier, pixels.palette));
    HWY_DYNAMIC_DISPATCH(add_part)(now, earlier, {x - left, 0, end - x, part.height}, pixels);
  }
}

}  // namespace warlife::cpu
#endif
