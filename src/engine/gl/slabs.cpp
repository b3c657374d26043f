// The world's cells on the device.
//
// GL limits the size of a buffer, so a large world is cut into slabs of whole rows, and each slab has two buffers: the
// source of the next pass, and its target. shaders/slabs.glsl gives the layout of one. A pass reads up to 16 rows
// beyond its slab, so refresh_halos() first copies those from the neighbouring slabs into the halo. Reading and writing
// cells moves whole rows, a few megabytes at a time.

#include "engine/gl/slabs.hpp"

#include <algorithm>
#include <bit>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"

namespace warlife::gl {
namespace {

static_assert(std::endian::native == std::endian::little, "the device's words are read as pairs");

constexpr int transfer_words = 1 << 21;

}  // namespace

Slabs::Slabs(const SlabLayout& layout, Edges edges) : layout_(layout), edges_(edges) {
  for (int slab = 0; slab < layout.slabs(); ++slab) {
    source_.emplace_back(layout.offset(layout.rows(slab) + halo_rows));
    target_.emplace_back(source_.back().words());
  }
}

void Slabs::refresh_halos(Gpu& gpu, int depth, bool ragged) {
  for (int slab = 0; slab < layout_.slabs() && ragged && edges_ == Edges::wrap; ++slab) {
    gpu.seam().run(std::int64_t{layout_.rows(slab)} * layout_.planes, {&source_[slab]}, layout_.settings(slab));
  }
  if (halo_in_use() == 0) return;
  for (int slab = 0; slab < layout_.slabs(); ++slab) {
    const int top = layout_.top(slab);
    for (const int start : {top - depth, top + layout_.rows(slab)}) {
      for_each_piece(start, start + depth, layout_.size.height, edges_, [&](int halo_y, int world_y, int length) {
        layout_.for_each_share(world_y, world_y + length, [&](int owner, int row, int y, int rows) {
          source_[slab].copy_from(source_[owner], layout_.offset(row), layout_.offset(halo_y + y - world_y - top),
                                  rows * layout_.row_words());
        });
      });
    }
  }
}

void Slabs::fill(Gpu& gpu, const FillPlan& plan, int first_row, int plan_height) {
  const TerritoryMap& map = plan.territories;
  const Buffer owners = Buffer::of(std::vector<std::uint32_t>(map.owners.begin(), map.owners.end()));
  for (int slab = 0; slab < layout_.slabs(); ++slab) {
    Settings settings = layout_.settings(slab);
    settings.set_seed(plan.seed);
    settings.u_threshold = static_cast<int>(plan.threshold);
    settings.u_full = static_cast<int>(plan.threshold >> 32);
    settings.u_first_row = first_row;
    settings.u_plan_height = plan_height;
    settings.u_factions = plan.factions;
    settings.u_faction_bits = plan.faction_bits;
    settings.u_map_width = map.blocks.width;
    settings.u_block_bits = map.block_bits;
    gpu.fill().run(std::int64_t{ceil_div(layout_.size.width, 128)} * layout_.rows(slab), {&source_[slab], &owners},
                   settings);
  }
}

template <class Visitor>
void Slabs::for_each_transfer(Rect rect, Visitor visit) const {
  const int step = static_cast<int>(std::max<std::int64_t>(1, transfer_words / layout_.row_words()));
  HostRows host;
  for (int top = rect.y; top < rect.bottom(); top += step) {
    layout_.for_each_share(top, std::min(top + step, rect.bottom()), [&](int slab, int row, int y, int rows) {
      host.assign(rows * layout_.row_words() / 2, 0);
      visit(slab, layout_.offset(row), y, rows, host);
    });
  }
}

void Slabs::write(Point corner, const Patch& cells) {
  const Rect rect{corner.x, corner.y, cells.size().width, cells.size().height};
  Patch same_planes({rect.width, 1}, (1 << layout_.planes) - 1);
  for_each_transfer(rect, [&](int slab, std::int64_t offset, int y, int rows, HostRows& host) {
    if (rect.width < layout_.size.width)
      downloader_.download(source_[slab], offset, std::as_writable_bytes(std::span(host)));
    std::uint64_t* line = host.data();
    for (int row = 0; row < rows; ++row) {
      copy_cells(cells, {0, y - rect.y + row, rect.width, 1}, same_planes, {});
      for (int plane = 0; plane < layout_.planes; ++plane, line += layout_.stride / 2) {
        copy_bits(Planes::row(same_planes, 0, plane), 0, line, 32 * pad_words + rect.x, rect.width);
      }
    }
    source_[slab].upload(offset, std::as_bytes(std::span(host)));
  });
}

void Slabs::read(Rect rect, Patch& cells, Copy copy) const {
  for_each_transfer(rect, [&](int slab, std::int64_t offset, int y, int rows, HostRows& host) {
    downloader_.download(copy == Copy::source ? source_[slab] : target_[slab], offset,
                         std::as_writable_bytes(std::span(host)));
    const std::uint64_t* line = host.data();
    for (int row = 0; row < rows; ++row) {
      for (int plane = 0; plane < layout_.planes; ++plane, line += layout_.stride / 2) {
        copy_bits(line, 32 * pad_words + rect.x, Planes::row(cells, y - rect.y + row, plane), 0, rect.width);
      }
    }
  });
}

}  // namespace warlife::gl
