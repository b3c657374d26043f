// Moving a block between the world and a thread's own buffer.
//
// A buffer is its planes, one after another. A row of a plane is the block's words and then one more vector, which
// holds halo for two rows:
//
//     | row y of the block ... | right halo of y | left halo of y + 1 | row y + 1 of the block ...
//
// So word -1 of a row is its left halo, a kernel finds both neighbours of any word without a test, and stepping the one
// extra column steps both halos.

#include "engine/cpu/block_buffer.hpp"

#include <algorithm>
#include <new>
#include <numeric>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "engine/tuning.hpp"

namespace warlife::cpu {

AlignedWords::AlignedWords(std::int64_t count) : size_(count), words_(hwy::AllocateAligned<std::uint64_t>(count)) {
  if (!words_) throw std::bad_alloc();
  std::fill_n(words_.get(), count, 0);
}

void AlignedWords::fill_with_noise(std::int64_t first) const {
  warlife::fill_with_noise(std::span(data() + first, size_ - first));
}

PlaneView BlockBuffer::view(FactionSet palette) const {
  PlaneView cells{palette, {}, stride};
  for (int plane = 0; plane < planes; ++plane) cells.planes[plane] = row(0, plane);
  return cells;
}

void BlockBuffer::load(const TileStore& world, FactionSet palette, Edges edges, Rect block, int halo) const {
  const Size size = world.grid().world;
  const bool has_whole_words = size.width % 64 == 0 || (block.x > 0 && block.right() + 64 <= size.width);
  const int side_halo = has_whole_words ? 64 : halo;
  const Rect with_halo{block.x - side_halo, block.y - halo, block.width + 2 * side_halo, block.height + 2 * halo};
  for_each_part(with_halo, size, edges, [&](Point offset, Rect part) {
    world.read(part, view(palette).moved(-1, offset.y - halo), 64 - side_halo + offset.x);
  });
}

void BlockBuffer::clear_outside(Size world, Rect block, int halo) const {
  const Rect reach{-halo, -halo, block.width + 2 * halo, block.height + 2 * halo};
  for (int plane = 0; plane < planes; ++plane) {
    for (const int y : {-1 - block.y, world.height - block.y}) {
      if (y >= reach.y && y < reach.bottom()) std::fill_n(row(y, plane) - 1, ceil_div(block.width, 64) + 2, 0);
    }
    for (const int x : {-1 - block.x, world.width - block.x}) {
      if (x < reach.x || x >= reach.right()) continue;
      for (int y = reach.y; y < reach.bottom(); ++y) word(x, y, plane) &= ~(std::uint64_t{1} << (x & 63));
    }
  }
}

bool BlockBuffer::is_empty(Rect cells) const {
  const int first = cells.x >> 6;
  const int last = (cells.right() - 1) >> 6;
  const auto inside = [&](int word) { return low_bits(cells.right() - 64 * word) & ~low_bits(cells.x - 64 * word); };
  const std::uint64_t in_first = inside(first);
  const std::uint64_t in_last = inside(last);
  for (int y = cells.y; y < cells.bottom(); ++y) {
    for (int plane = 0; plane < planes; ++plane) {
      const std::uint64_t* words = row(y, plane);
      const std::uint64_t at_ends = (words[first] & in_first) | (words[last] & in_last);
      if (std::reduce(words + std::min(first + 1, last), words + last, at_ends, std::bit_or{}) != 0) return false;
    }
  }
  return true;
}

void BlockBuffer::clear_rows(int top, int bottom) const {
  for (int plane = 0; plane < planes; ++plane) std::fill(row(top, plane) - 1, row(bottom, plane) - 1, 0);
}

void BlockBuffer::wrap_sides(int width, int top, int rows) const {
  const int last = (width - 1) / 64;
  const int spare = width % 64;
  const std::int64_t step = stride;
  for (int plane = 0; plane < planes; ++plane) {
    std::uint64_t* cells = row(top, plane);
    const std::uint64_t* end = row(top + rows, plane);
    for (; spare == 0 && cells != end; cells += step) {
      cells[-1] = cells[last];
      cells[last + 1] = cells[0];
    }
    for (; cells != end; cells += step) {
      cells[-1] = cells[last] << (64 - spare);
      cells[last] = (cells[last] & low_bits(spare)) | cells[0] << spare;
    }
  }
}

}  // namespace warlife::cpu
