#pragma once

#include <vector>

#include "core/random/fill.hpp"
#include "engine/gl/device/gpu.hpp"
#include "engine/gl/slab_layout.hpp"
#include "warlife/patch.hpp"

namespace warlife::gl {

/// The cells on the device: the last complete generation, and a second copy that the next pass writes.
class Slabs {
 public:
  Slabs(const SlabLayout& layout, Edges edges);

  [[nodiscard]] const SlabLayout& layout() const { return layout_; }
  [[nodiscard]] const Buffer& source(int slab) const { return source_[slab]; }
  [[nodiscard]] const Buffer& target(int slab) const { return target_[slab]; }

  /// The halo rows that a pass reads. There are none in a torus of one slab, whose last row leads to its first.
  [[nodiscard]] int halo_in_use() const { return edges_ == Edges::wrap && layout_.slabs() == 1 ? 0 : halo_rows; }

  /// Brings up to date what a pass of this depth reads outside the source's own cells, which is often nothing.
  /// `ragged` is that of its KernelShape.
  void refresh_halos(Gpu& gpu, int depth, bool ragged);

  /// After a pass: the target is the new source.
  void swap() { std::swap(source_, target_); }

  /// Row 0 gets the plan's row `first_row`, and the rest follow round its height.
  void fill(Gpu& gpu, const FillPlan& plan, int first_row, int plan_height);
  void write(Point corner, const Patch& cells);

  enum class Copy { source, target };
  void read(Rect rect, Patch& cells, Copy copy = Copy::source) const;

 private:
  using HostRows = std::vector<std::uint64_t>;

  /// Calls `visit(slab, offset, y, rows, host)` for a few megabytes of rows at a time; `host` has room for them.
  template <class Visitor>
  void for_each_transfer(Rect rect, Visitor visit) const;

  SlabLayout layout_;
  Edges edges_;
  std::vector<Buffer> source_;
  std::vector<Buffer> target_;
  mutable Downloader downloader_;
};

}  // namespace warlife::gl
