#include "engine/gl/slab_layout.hpp"

#include <fmt/format.h>

#include <bit>

#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"
#include "core/text.hpp"
#include "warlife/error.hpp"

namespace warlife::gl {

SlabLayout::SlabLayout(Size world, int highest_state, std::int64_t max_bytes)
    : size(world), planes(planes_for(highest_state)), stride(round_up(world.width, tile_side) / 32 + 2 * pad_words) {
  const auto room = static_cast<int>(max_bytes / 4 / row_words()) - 2 * halo_rows;
  if (room < 1) {
    throw InputError(
        fmt::format("a world of {} is too large for the gl engine: {} of its rows must fit a buffer of {}B",
                    to_string(world), 2 * halo_rows + 1, with_prefix(static_cast<double>(max_bytes))));
  }
  slab_rows = room >= tile_side ? room / tile_side * tile_side : static_cast<int>(std::bit_floor<unsigned>(room));
}

int SlabLayout::slabs() const { return ceil_div(size.height, slab_rows); }

int SlabLayout::rows(int slab) const { return std::min(slab_rows, size.height - top(slab)); }

std::int64_t SlabLayout::bytes() const {
  return 4 * row_words() * (size.height + std::int64_t{2} * halo_rows * slabs());
}

Settings SlabLayout::settings(int slab) const {
  Settings settings{};
  settings.u_width = size.width;
  settings.u_height = size.height;
  settings.u_planes = planes;
  settings.u_stride = stride;
  settings.u_slab_top = top(slab);
  settings.u_slab_rows = rows(slab);
  return settings;
}

}  // namespace warlife::gl
