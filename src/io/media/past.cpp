#include "io/media/past.hpp"

#include <algorithm>
#include <utility>

#include "core/arithmetic.hpp"

namespace warlife {
namespace {

/// A pixel that has only been seen empty, in fewer pictures than this, may long have been inside a territory.
constexpr std::uint8_t pictures_to_find_holder = 12;

/// It has no branches and its arrays cannot overlap, so that it is vectorised.
void update_pixels(int count, const std::uint8_t* __restrict leaders, std::uint32_t* __restrict ages,
                   std::uint8_t* __restrict states, std::uint8_t* __restrict formers, std::uint8_t* __restrict pictures,
                   Past::Step step) {
  const std::uint8_t kept_bits = step.ignores_empty ? 0xff : 0;
  const std::uint8_t unsure_below = step.ignores_empty ? pictures_to_find_holder : 1;
  const std::uint8_t counted_below = step.generations > 0 ? UINT8_MAX : 1;
  for (int x = 0; x < count; ++x) {
    const std::uint8_t old = states[x];
    const std::uint8_t seen = pictures[x];
    const std::uint8_t former = formers[x];
    const std::uint8_t kept = old & kept_bits;
    const std::uint8_t state = leaders[x] != 0 ? leaders[x] : kept;
    const std::uint8_t assumed = seen < unsure_below ? state : 0;
    const std::uint8_t before = old != 0 ? old : assumed;
    const std::uint32_t older = std::min(Past::oldest, ages[x] + step.generations);
    const std::uint32_t age = seen == 0 ? step.world_age : older;
    const std::uint8_t last_holder = old != 0 ? old : former;
    ages[x] = state == before ? age : 0;
    formers[x] = state == before ? former : last_holder;
    states[x] = state;
    pictures[x] = static_cast<std::uint8_t>(seen + (seen < counted_below ? 1 : 0));
  }
}

}  // namespace

Past::Past(Rect covered, int pixel_side)
    : cells(covered),
      side(pixel_side),
      size{ceil_div(cells.width, side), ceil_div(cells.height, side)},
      ages(size.area()),
      states(size.area()),
      formers(size.area()),
      pictures(size.area()) {}

std::size_t Past::update(int y, const std::uint8_t* leaders, Step step) {
  const std::size_t first = static_cast<std::size_t>(y) * size.width;
  update_pixels(size.width, leaders, &ages[first], &states[first], &formers[first], &pictures[first], step);
  return first;
}

Past carried_over(std::span<Past> earlier, Rect cells, int side) {
  for (Past& old : earlier) {
    if (old.cells == cells && old.side == side) return std::exchange(old, Past({}, 1));
  }
  Past past(cells, side);
  for (const Past& old : earlier) {
    // One cell's past says little of the pixel around it, or the other way round.
    if (old.side != side && std::min(old.side, side) < 4) continue;
    // Each new column or row whose first cell an old one has, and that old one.
    const auto pairs = [&](int count, int first, int old_first, int old_length) {
      std::vector<std::pair<std::size_t, std::size_t>> found;
      for (int index = 0; index < count; ++index) {
        const int offset = first + index * side - old_first;
        if (offset >= 0 && offset < old_length) found.emplace_back(index, offset / old.side);
      }
      return found;
    };
    const auto columns = pairs(past.size.width, cells.x, old.cells.x, old.cells.width);
    for (const auto& [y, old_y] : pairs(past.size.height, cells.y, old.cells.y, old.cells.height)) {
      const auto copy = [&, start = y * past.size.width, old_start = old_y * old.size.width](auto values) {
        auto* const to = &(past.*values)[start];
        const auto* const from = &(old.*values)[old_start];
        for (const auto& [x, old_x] : columns) to[x] = from[old_x];
      };
      copy(&Past::ages);
      for (const auto values : {&Past::states, &Past::formers, &Past::pictures}) copy(values);
    }
  }
  return past;
}

}  // namespace warlife
