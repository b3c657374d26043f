#include "engine/gl/bands.hpp"

#include <algorithm>
#include <bit>

#include "core/access.hpp"
#include "core/planes.hpp"
#include "core/strips.hpp"
#include "engine/gl/shaders.hpp"

namespace warlife::gl {
namespace {

static_assert(std::endian::native == std::endian::little, "the device's words are read as pairs");

constexpr int transfer_words = 1 << 21;

}  // namespace

Bands::Bands(const BandLayout& layout, Edges edges) : layout_(layout), edges_(edges) {
  for (int band = 0; band < layout.bands(); ++band) {
    source_.emplace_back(layout.offset(layout.rows(band) + halo_rows));
    target_.emplace_back(source_.back().words());
  }
}

void Bands::join(Gpu& gpu, int depth) {
  for (int band = 0; band < layout_.bands() && edges_ == Edges::wrap; ++band) {
    gpu.seam().run(std::int64_t{layout_.rows(band)} * layout_.planes, {&source_[band]}, {layout_.uniforms(band)});
  }
  for (int band = 0; band < layout_.bands(); ++band) {
    const int top = layout_.top(band);
    for (const int start : {top - depth, top + layout_.rows(band)}) {
      for_each_piece(start, start + depth, layout_.size.height, edges_, [&](int halo_y, int world_y, int length) {
        layout_.for_each_share(world_y, world_y + length, [&](int owner, int row, int y, int rows) {
          source_[band].copy_from(source_[owner], layout_.offset(row), layout_.offset(halo_y + y - world_y - top),
                                  rows * layout_.row_words());
        });
      });
    }
  }
}

void Bands::fill(Gpu& gpu, const FillPlan& plan, int first_row, int plan_height) {
  const TerritoryMap& map = plan.territories;
  const Buffer owners = Buffer::of(std::vector<std::uint32_t>(map.owners.begin(), map.owners.end()));
  const Uniforms settings = {{"u_threshold", static_cast<int>(plan.threshold)},
                             {"u_full", static_cast<int>(plan.threshold >> 32)},
                             {"u_first_row", first_row},
                             {"u_plan_height", plan_height},
                             {"u_factions", plan.factions},
                             {"u_faction_bits", plan.faction_bits},
                             {"u_map_width", map.blocks.width},
                             {"u_block_bits", map.block_bits}};
  for (int band = 0; band < layout_.bands(); ++band) {
    gpu.fill().run(std::int64_t{ceil_div(layout_.size.width, 128)} * layout_.rows(band), {&source_[band], &owners},
                   {layout_.uniforms(band), settings, split_uniform("u_seed_low", "u_seed_high", plan.seed)});
  }
}

template <class Visitor>
void Bands::for_each_transfer(Rect rect, Visitor visit) const {
  const int step = static_cast<int>(std::max<std::int64_t>(1, transfer_words / layout_.row_words()));
  HostRows host;
  for (int top = rect.y; top < rect.bottom(); top += step) {
    layout_.for_each_share(top, std::min(top + step, rect.bottom()), [&](int band, int row, int y, int rows) {
      host.assign(rows * layout_.row_words() / 2, 0);
      visit(band, layout_.offset(row), y, rows, host);
    });
  }
}

void Bands::download(const Buffer& buffer, std::int64_t offset, std::span<std::byte> bytes) const {
  staging_.reserve(std::ssize(bytes) / 4, Buffer::Use::read_back);
  staging_.copy_from(buffer, offset, 0, std::ssize(bytes) / 4);
  staging_.download(bytes);
}

void Bands::write(Point corner, const Patch& cells) {
  const Rect rect{corner.x, corner.y, cells.size().width, cells.size().height};
  Patch same_planes({rect.width, 1}, (1 << layout_.planes) - 1);
  for_each_transfer(rect, [&](int band, std::int64_t offset, int y, int rows, HostRows& host) {
    if (rect.width < layout_.size.width) download(source_[band], offset, std::as_writable_bytes(std::span(host)));
    std::uint64_t* line = host.data();
    for (int row = 0; row < rows; ++row) {
      copy_cells(cells, {0, y - rect.y + row, rect.width, 1}, same_planes, {});
      for (int plane = 0; plane < layout_.planes; ++plane, line += layout_.stride / 2) {
        copy_bits(Planes::row(same_planes, 0, plane), 0, line, 32 * pad_words + rect.x, rect.width);
      }
    }
    source_[band].upload(offset, std::as_bytes(std::span(host)));
  });
}

void Bands::read(Rect rect, Patch& cells) const {
  for_each_transfer(rect, [&](int band, std::int64_t offset, int y, int rows, HostRows& host) {
    download(source_[band], offset, std::as_writable_bytes(std::span(host)));
    const std::uint64_t* line = host.data();
    for (int row = 0; row < rows; ++row) {
      for (int plane = 0; plane < layout_.planes; ++plane, line += layout_.stride / 2) {
        copy_bits(line, 32 * pad_words + rect.x, Planes::row(cells, y - rect.y + row, plane), 0, rect.width);
      }
    }
  });
}

void Bands::summarise(Gpu& gpu, Rect rect, int scale, Summary& summary) const {
  if (rect.empty()) return;
  // A block is whole rows of pixels or a part of one row, so its pixels lie together in the summary.
  const auto [columns, rows] = summary.size();
  const int factions = static_cast<int>(summary.counts(0, 0).size());
  const int block_columns = std::min(columns, transfer_words / (factions + 1));
  const int block_rows = std::clamp(transfer_words / (factions + 1) / columns, 1, rows);
  for (int y = 0; y < rows; y += block_rows) {
    for (int x = 0; x < columns; x += block_columns) {
      const Size pixels{std::min(block_columns, columns - x), std::min(block_rows, rows - y)};
      const Rect block{rect.x + x * scale, rect.y + y * scale, std::min(pixels.width * scale, rect.width - x * scale),
                       std::min(pixels.height * scale, rect.height - y * scale)};
      summarise_block(gpu, block, scale, factions,
                      {Access::pixel(summary, x, y), static_cast<std::size_t>(pixels.area() * (factions + 1))});
    }
  }
}

void Bands::summarise_block(Gpu& gpu, Rect rect, int scale, int factions, std::span<std::uint32_t> pixels) const {
  pixels_.reserve(std::ssize(pixels));
  pixels_.set(0, std::ssize(pixels), 0);
  const int columns = ceil_div(rect.width, scale);
  const int pieces_down = ceil_div(scale, summary_piece.height);
  const std::int64_t pieces_across = std::int64_t{columns} * ceil_div(scale, summary_piece.width);
  const auto piece_row = [&](int y) {
    return (y - rect.y) / scale * pieces_down + (y - rect.y) % scale / summary_piece.height;
  };
  layout_.for_each_share(rect.y, rect.bottom(), [&](int band, int row, int y, int rows) {
    const Uniforms share = {{"u_left", rect.x},
                            {"u_top", rect.y - layout_.top(band)},
                            {"u_right", rect.right()},
                            {"u_bottom", row + rows},
                            {"u_scale", scale},
                            {"u_pixel_columns", columns},
                            {"u_first_piece_row", piece_row(y)}};
    gpu.summary(factions).run(pieces_across * (piece_row(y + rows - 1) - piece_row(y) + 1),
                              {&source_[band], &target_[band], &pixels_}, {layout_.uniforms(band), share});
  });
  download(pixels_, 0, std::as_writable_bytes(pixels));
}

}  // namespace warlife::gl
