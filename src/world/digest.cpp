// The digest that docs/formats.md defines.

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <memory>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "engine/engine.hpp"
#include "world/world_access.hpp"

namespace warlife {

std::string World::digest() const {
  static_assert(std::endian::native == std::endian::little);
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> hash(XXH3_createState(), XXH3_freeState);
  XXH3_64bits_reset(hash.get());
  const Engine& engine = WorldAccess::engine(*this);
  const Rect extent = extent_of(engine);
  const std::array<std::int32_t, 2> sides = {extent.width, extent.height};
  XXH3_64bits_update(hash.get(), sides.data(), sizeof sides);
  int next_row = extent.y;
  const auto add_empty_rows = [&](int end) {
    const std::vector<std::uint8_t> no_planes(end - next_row);
    XXH3_64bits_update(hash.get(), no_planes.data(), no_planes.size());
  };
  const auto add_rows = [&](Rect row_range) {
    const Patch cells = engine.read(row_range);
    const std::size_t words = Planes::row_words(cells);
    for (int y = 0; y < row_range.height; ++y) {
      // Empty high planes are left out, so that factions without cells do not show.
      auto planes = static_cast<std::uint8_t>(Planes::count(cells));
      const auto is_empty = [&](int plane) {
        return std::ranges::all_of(std::span(Planes::row(cells, y, plane), words), [](auto word) { return word == 0; });
      };
      while (planes > 0 && is_empty(planes - 1)) --planes;
      XXH3_64bits_update(hash.get(), &planes, 1);
      XXH3_64bits_update(hash.get(), Planes::row(cells, y, 0), 8 * words * planes);
    }
  };
  for_each_occupied_row_range(engine, extent, [&](Rect rows) {
    add_empty_rows(rows.y);
    for_each_row_range({extent.x, rows.y, extent.width, rows.height}, add_rows);
    next_row = rows.bottom();
  });
  add_empty_rows(extent.bottom());
  return fmt::format("{:016x}", XXH3_64bits_digest(hash.get()));
}

}  // namespace warlife
