#pragma once

#include <hwy/aligned_allocator.h>

#include <cstdint>

#include "engine/cpu/store/tile_store.hpp"

namespace warlife::cpu {

/// Zeroed words that start on a cache line.
class AlignedWords {
 public:
  explicit AlignedWords(std::int64_t count = 1);

  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] std::uint64_t* data() const { return words_.get(); }

  /// From that word on.
  void fill_with_noise(std::int64_t first = 0) const;

 private:
  std::int64_t size_;
  hwy::AlignedFreeUniquePtr<std::uint64_t[]> words_;
};

/// One generation of a block and its halos, in a thread's own memory. Coordinates count from the block's corner.
///
/// A row is the block's columns and one vector more. That vector's low half is the row's right halo, and its high
/// half is the next row's left halo, so one extra column serves both sides.
struct BlockBuffer {
  std::uint64_t* origin = nullptr;  ///< Plane 0 of cell (0, 0).
  std::int64_t stride = 0;          ///< From one row to the next.
  std::int64_t plane_words = 0;
  int planes = 0;

  [[nodiscard]] std::uint64_t* row(int y, int plane = 0) const { return origin + y * stride + plane * plane_words; }

  /// `x` may be negative.
  [[nodiscard]] std::uint64_t& word(int x, int y, int plane = 0) const { return row(y, plane)[x >> 6]; }

  /// The palette must be the one that it was loaded in.
  [[nodiscard]] PlaneView view(FactionSet palette) const;

  /// Copies the block and `halo` cells around it from the world.
  void load(const TileStore& world, FactionSet palette, Edges edges, Rect block, int halo) const;

  /// With dead edges: empties the cells just outside the world, which then keep out whatever lies beyond them.
  void clear_outside(Size world, Rect block, int halo) const;

  /// The rectangle may reach into the halos.
  [[nodiscard]] bool is_empty(Rect cells) const;

  /// Empties rows with both their halos. A kernel writes a row's left halo when it steps the row above.
  void clear_rows(int top, int bottom) const;

  /// For a block as wide as a torus: puts beside some of its rows the cells from their other ends.
  void wrap_sides(int width, int top, int rows) const;
};

}  // namespace warlife::cpu
