#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/gl/device/objects.hpp"
#include "warlife/geometry.hpp"

namespace warlife::gl {

// shaders/slabs.glsl describes a slab.
inline constexpr int halo_rows = 16;
inline constexpr int pad_words = 8;  ///< So that rows start on the 32-byte sectors in which GPUs read memory.

/// Empty regions are skipped in square tiles whose side is 2 to this power. No strip lies in two tiles.
inline constexpr int tile_bits = 8;
inline constexpr int tile_side = 1 << tile_bits;

/// How a world is cut into slabs that each fit one buffer.
struct SlabLayout {
  /// Throws InputError if a single row, with its halo, is too large for a buffer.
  SlabLayout(Size world, int highest_state, std::int64_t max_bytes);

  Size size;
  int planes;
  int stride;     ///< The words of one plane of one row.
  int slab_rows;  ///< Of all slabs but the last: a multiple of the tile's side, or a power of two.

  [[nodiscard]] int slabs() const;
  [[nodiscard]] int top(int slab) const { return slab * slab_rows; }
  [[nodiscard]] int rows(int slab) const;
  [[nodiscard]] std::int64_t row_words() const { return std::int64_t{planes} * stride; }

  /// Where a slab's row, which may be in its halo, starts in its buffer.
  [[nodiscard]] std::int64_t offset(int row) const { return (row + halo_rows) * row_words(); }

  /// Of one copy of the world.
  [[nodiscard]] std::int64_t bytes() const;

  /// For shaders/slabs.glsl.
  [[nodiscard]] Settings settings(int slab) const;

  /// Calls `visit(slab, row_in_slab, y, rows)` for each slab's share of the world's rows from `y` up to `end`.
  template <class Visitor>
  void for_each_share(int y, int end, Visitor visit) const {
    while (y < end) {
      const int slab = y / slab_rows;
      const int count = std::min(end, top(slab) + rows(slab)) - y;
      visit(slab, y - top(slab), y, count);
      y += count;
    }
  }
};

}  // namespace warlife::gl
