#include "engine/gl/occupancy.hpp"

#include "core/arithmetic.hpp"
#include "core/cells/rectangles.hpp"
#include "engine/gl/slab_layout.hpp"

namespace warlife::gl {

Occupancy::Occupancy(Size world)
    : world_(world),
      tiles_{ceil_div(world.width, tile_side), ceil_div(world.height, tile_side)},
      stamps_(tiles_.area()) {}

void Occupancy::describe(Settings& settings) const {
  settings.u_tile_columns = tiles_.width;
  settings.u_tile_rows = tiles_.height;
  settings.u_pass = static_cast<int>(pass_);
}

void Occupancy::touch(Rect rect) {
  if (rect.empty()) return;
  const Point first{rect.x / tile_side, rect.y / tile_side};
  const Point end{ceil_div(rect.right(), tile_side), ceil_div(rect.bottom(), tile_side)};
  stamps_.set({first.x, first.y, end.x - first.x, end.y - first.y}, tiles_.width, pass_ - 1);
}

std::vector<Rect> Occupancy::regions() const {
  std::vector<std::uint32_t> stamps(tiles_.area());
  Downloader().download(stamps_, 0, std::as_writable_bytes(std::span(stamps)));
  std::vector<Rect> regions;
  for (int y = 0; y < tiles_.height; ++y) {
    Rect row;
    for (int x = 0; x < tiles_.width; ++x) {
      if (pass_ - stamps[std::int64_t{y} * tiles_.width + x] <= 1)
        row = hull(row, intersection({x * tile_side, y * tile_side, tile_side, tile_side}, Rect::of(world_)));
    }
    if (row.empty()) continue;
    if (regions.empty() || regions.back().bottom() != row.y) regions.emplace_back();
    regions.back() = hull(regions.back(), row);
  }
  return regions;
}

}  // namespace warlife::gl
