#include "engine/gl/summariser.hpp"

#include <algorithm>
#include <array>

#include "core/access.hpp"
#include "engine/gl/kernel/shaders.hpp"

namespace warlife::gl {
namespace {

Size pixels_of(Rect rect, int scale) { return {ceil_div(rect.width, scale), ceil_div(rect.height, scale)}; }

/// Cuts a rectangle into transfers whose counts fit a buffer, and calls `visit(cells, first_pixel)` for each. A
/// transfer is whole rows of pixels or a part of one row, so its pixels follow one another in the picture.
template <class Visitor>
void for_each_transfer(const Gpu& gpu, Rect rect, int scale, int factions, Visitor visit) {
  if (rect.empty()) return;
  // Each transfer is a round trip to the device, and a screenful of a few factions should be one.
  const auto words = static_cast<int>(std::min<std::int64_t>(1 << 23, gpu.context().device().max_buffer_bytes / 4));
  const auto [columns, rows] = pixels_of(rect, scale);
  const int transfer_columns = std::min(columns, words / (factions + 1));
  const int transfer_rows = std::clamp(words / (factions + 1) / columns, 1, rows);
  for (int y = 0; y < rows; y += transfer_rows) {
    for (int x = 0; x < columns; x += transfer_columns) {
      const Size pixels{std::min(transfer_columns, columns - x), std::min(transfer_rows, rows - y)};
      visit(Rect{rect.x + x * scale, rect.y + y * scale, std::min(pixels.width * scale, rect.width - x * scale),
                 std::min(pixels.height * scale, rect.height - y * scale)},
            Point{x, y});
    }
  }
}

}  // namespace

void Summariser::summarise(Gpu& gpu, const Slabs& slabs, Rect rect, int scale, Summary& summary) {
  if (rect.empty()) return;
  const auto factions = static_cast<int>(summary.counts(0, 0).size());
  for_each_transfer(gpu, rect, scale, factions, [&](Rect transfer, Point first) {
    count(gpu, slabs, factions, transfer, scale);
    const std::span counts(Access::pixel(summary, first.x, first.y),
                           pixels_of(transfer, scale).area() * (factions + 1));
    downloader_.download(counts_, 0, std::as_writable_bytes(counts));
  });
}

std::vector<Shade> Summariser::shade(Gpu& gpu, const Slabs& slabs, int factions, Rect rect, int scale, int levels) {
  const Size picture = pixels_of(rect, scale);
  std::vector<Shade> shades(picture.area());
  for_each_transfer(gpu, rect, scale, factions, [&](Rect transfer, Point first) {
    count(gpu, slabs, factions, transfer, scale);
    const Size pixels = pixels_of(transfer, scale);
    const auto step = [&](int x, int y) { return scale_of_pixel(transfer.size(), scale, x, y, levels).step(); };
    const std::array steps = {step(0, 0), step(pixels.width - 1, 0), step(0, pixels.height - 1),
                              step(pixels.width - 1, pixels.height - 1)};
    steps_.reserve(2 * std::ssize(steps));
    steps_.upload(0, std::as_bytes(std::span(steps)));
    shades_.reserve_scratch(pixels.area(), gpu.has_noise());
    Settings settings{};
    settings.u_factions = factions;
    settings.u_pixel_columns = pixels.width;
    settings.u_levels = levels;
    gpu.shade().run(pixels.area(), {&counts_, &shades_, &steps_}, settings);
    const std::span own = std::span(shades).subspan(std::int64_t{first.y} * picture.width + first.x, pixels.area());
    downloader_.download(shades_, 0, std::as_writable_bytes(own));
  });
  return shades;
}

void Summariser::count(Gpu& gpu, const Slabs& slabs, int factions, Rect transfer, int scale) {
  const Size pixels = pixels_of(transfer, scale);
  counts_.reserve(pixels.area() * (factions + 1));
  counts_.set(0, pixels.area() * (factions + 1), 0);
  const int pieces_down = ceil_div(scale, summary_piece.height);
  const std::int64_t pieces_across = std::int64_t{pixels.width} * ceil_div(scale, summary_piece.width);
  const auto piece_row = [&](int y) {
    return (y - transfer.y) / scale * pieces_down + (y - transfer.y) % scale / summary_piece.height;
  };
  const SlabLayout& layout = slabs.layout();
  layout.for_each_share(transfer.y, transfer.bottom(), [&](int slab, int row, int y, int rows) {
    Settings settings = layout.settings(slab);
    settings.u_left = transfer.x;
    settings.u_top = transfer.y - layout.top(slab);
    settings.u_right = transfer.right();
    settings.u_bottom = row + rows;
    settings.u_scale = scale;
    settings.u_pixel_columns = pixels.width;
    settings.u_first_piece_row = piece_row(y);
    gpu.summary(factions, layout.planes)
        .run(pieces_across * (piece_row(y + rows - 1) - piece_row(y) + 1),
             {&slabs.source(slab), &slabs.target(slab), &counts_}, settings);
  });
}

}  // namespace warlife::gl
