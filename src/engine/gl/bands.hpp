#pragma once

#include <vector>

#include "core/fill_plan.hpp"
#include "engine/gl/band_layout.hpp"
#include "engine/gl/gpu.hpp"
#include "warlife/patch.hpp"
#include "warlife/summary.hpp"

namespace warlife::gl {

/// The cells on the device: the last complete generation, and a second copy that the next pass writes.
class Bands {
 public:
  Bands(const BandLayout& layout, Edges edges);

  [[nodiscard]] const BandLayout& layout() const { return layout_; }
  [[nodiscard]] const Buffer& source(int band) const { return source_[band]; }
  [[nodiscard]] const Buffer& target(int band) const { return target_[band]; }

  /// Brings the source's seams and halos up to date, as a pass of this depth needs them.
  void join(Gpu& gpu, int depth);

  /// After a pass: the target is the new source.
  void swap() { std::swap(source_, target_); }

  /// Row 0 gets the plan's row `first_row`, and the rest follow round its height.
  void fill(Gpu& gpu, const FillPlan& plan, int first_row, int plan_height);
  void write(Point corner, const Patch& cells);
  void read(Rect rect, Patch& cells) const;
  void summarise(Gpu& gpu, Rect rect, int scale, Summary& summary) const;

 private:
  using HostRows = std::vector<std::uint64_t>;

  /// Calls `visit(band, offset, y, rows, host)` for a few megabytes of rows at a time; `host` has room for them.
  template <class Visitor>
  void for_each_transfer(Rect rect, Visitor visit) const;

  void download(const Buffer& buffer, std::int64_t offset, std::span<std::byte> bytes) const;
  void summarise_block(Gpu& gpu, Rect rect, int scale, int factions, std::span<std::uint32_t> pixels) const;

  BandLayout layout_;
  Edges edges_;
  std::vector<Buffer> source_;
  std::vector<Buffer> target_;

  // Reads go through a buffer of their own, or the driver might move a whole band to the host's memory.
  mutable Buffer staging_;
  mutable Buffer pixels_;
};

}  // namespace warlife::gl
