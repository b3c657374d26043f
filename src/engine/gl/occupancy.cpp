#include "engine/gl/occupancy.hpp"

#include "core/arithmetic.hpp"
#include "engine/gl/band_layout.hpp"

namespace warlife::gl {

Occupancy::Occupancy(Size world)
    : tiles_{ceil_div(world.width, tile_side), ceil_div(world.height, tile_side)},
      source_(tiles_.area()),
      target_(tiles_.area()),
      awake_(tiles_.area()) {}

void Occupancy::touch(Rect rect) {
  if (rect.empty()) return;
  const int left = rect.x / tile_side;
  for (int row = rect.y / tile_side; row < ceil_div(rect.bottom(), tile_side); ++row) {
    source_.set(std::int64_t{row} * tiles_.width + left, ceil_div(rect.right(), tile_side) - left, 1);
  }
}

void Occupancy::wake(Gpu& gpu, bool all) {
  gpu.wake().run(tiles_.area(), {&source_, &target_, &awake_},
                 {{{"u_columns", tiles_.width}, {"u_rows", tiles_.height}, {"u_all", static_cast<int>(all)}}});
}

}  // namespace warlife::gl
