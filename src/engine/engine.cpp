#include "engine/engine.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/access.hpp"
#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"
#include "core/cells/squares.hpp"
#include "engine/shades.hpp"

namespace warlife {

std::unique_ptr<Engine> Engine::make_sibling(Size /*size*/) const {
  throw std::logic_error("this engine has no siblings");
}

std::vector<Shade> Engine::shade(Rect rect, int scale, int levels) const {
  std::vector<Shade> shades;
  if (rect.empty()) return shades;
  // A few rows at a time, so that the summary stays in the cache.
  const Size pixels{ceil_div(rect.width, scale), ceil_div(rect.height, scale)};
  const int rows = std::min(pixels.height, std::max(16, (1 << 17) / pixels.width / (params_.rules.size() + 1)));
  shades.reserve(pixels.area());
  for (int top = 0; top < pixels.height; top += rows) {
    const Rect part = intersection(rect, {rect.x, rect.y + top * scale, rect.width, rows * scale});
    append_shades(summarise(part, scale), part.size(), scale, levels, shades);
  }
  return shades;
}

std::vector<std::uint64_t> Engine::count(Rect rect) const {
  // Few pixels, but enough rows of them to share among threads.
  const Summary summary = summarise(rect, std::clamp(std::max(rect.width, rect.height) / 256, 256, max_scale));
  std::vector<std::uint64_t> populations(params_.rules.size());
  for (int y = 0; y < summary.size().height; ++y) {
    for (int x = 0; x < summary.size().width; ++x) {
      for (std::size_t index = 0; index < populations.size(); ++index)
        populations[index] += summary.counts(x, y)[index];
    }
  }
  return populations;
}

std::vector<std::uint64_t> Engine::count() const {
  Rect all;
  for (const Rect region : occupied_regions()) all = hull(all, region);
  return count(all);
}

void Engine::copy_cells_of(const Engine& other) {
  for_each_occupied_part(other, params_.range(), [&](Rect part) { write(part.corner(), other.read(part)); });
}

std::vector<std::uint64_t> Engine::step(std::int64_t generations) {
  std::vector<std::uint64_t> rows;
  advance(generations, [&](std::span<const std::uint64_t> populations) {
    rows.insert(rows.end(), populations.begin(), populations.end());
    return true;
  });
  return rows;
}

WorldParams Engine::params_with(Size size) const {
  WorldParams changed = params_;
  changed.size = size;
  return changed;
}

Summary Engine::blank_summary(Rect rect, int scale) const {
  return Access::new_summary({ceil_div(rect.width, scale), ceil_div(rect.height, scale)}, params_.rules.size());
}

std::vector<std::uint8_t> Engine::holders(Rect rect) const {
  std::vector<std::uint8_t> found;
  // A summary has a count for each faction, so only some rows of squares are held at a time.
  const int rows = ground_side * std::max(1, (1 << 18) / ceil_div(std::max(1, rect.width), ground_side));
  for (int top = rect.y; top < rect.bottom(); top += rows) {
    const Summary summary = summarise({rect.x, top, rect.width, std::min(rows, rect.bottom() - top)}, ground_side);
    for (int y = 0; y < summary.size().height; ++y) {
      for (int x = 0; x < summary.size().width; ++x) {
        const std::span<const std::uint32_t> counts = summary.counts(x, y);
        const auto most = std::ranges::max_element(counts);
        found.push_back(*most == 0 || std::ranges::count(counts, *most) > 1
                            ? 0
                            : static_cast<std::uint8_t>(most - counts.begin() + 1));
      }
    }
  }
  return found;
}

void for_each_occupied_part(const Engine& engine, Rect within, const RectVisitor& visit) {
  for (const Rect region : engine.occupied_regions()) {
    if (const Rect part = intersection(region, within); !part.empty()) for_each_row_range(part, visit);
  }
}

void for_each_occupied_row_range(const Engine& engine, Rect within, const RectVisitor& visit) {
  std::vector<Rect> regions = engine.occupied_regions();
  std::ranges::sort(regions, {}, &Rect::y);
  Rect rows;
  for (const Rect region : regions) {
    const Rect part = intersection(region, within);
    if (part.empty()) continue;
    if (part.y >= rows.bottom()) for_each_row_range(std::exchange(rows, {}), visit);
    rows = hull(rows, part);
  }
  for_each_row_range(rows, visit);
}

Rect living_box(const Engine& engine, Rect least) {
  Rect box = least;
  const auto include = [&](Rect part) {
    const Rect living = living_box(engine.read(part));
    box = hull(box, moved(living, part.corner()));
  };
  // The outermost regions go first, after which most others lie inside the box and need not be read.
  std::vector<Rect> regions = engine.occupied_regions();
  Rect all;
  for (const Rect region : regions) all = hull(all, region);
  std::ranges::sort(regions, {}, [&](Rect region) { return clearance(region, all); });
  for (const Rect region : regions) {
    if (!box.contains(region)) for_each_row_range(region, include);
  }
  return box;
}

Rect extent_of(const Engine& engine) {
  const Rect frame = Rect::of(engine.params().size);
  return engine.params().edges == Edges::unbounded ? living_box(engine, frame) : frame;
}

namespace {

Shade shade_of(const Summary& summary, int x, int y, LevelScale scale) {
  std::uint32_t living = 0;
  std::uint32_t most = 0;
  std::uint8_t leader = 0;
  for (std::uint8_t faction = 0; const std::uint32_t count : summary.counts(x, y)) {
    ++faction;
    living += count;
    leader = count > most ? faction : leader;
    most = std::max(most, count);
  }
  const std::uint32_t changed = summary.activity(x, y);
  return {leader, scale.level(living), static_cast<std::uint8_t>(changed != 0), scale.level(changed)};
}

}  // namespace

void append_shades(const Summary& summary, Size cells, int scale, int levels, std::vector<Shade>& shades) {
  const auto [width, height] = summary.size();
  if (width == 0) return;
  shades.resize(shades.size() + summary.size().area());
  Shade* next = shades.data() + shades.size() - summary.size().area();
  for (int y = 0; y < height; ++y) {
    const LevelScale whole = scale_of_pixel(cells, scale, 0, y, levels);
    for (int x = 0; x < width - 1; ++x) *next++ = shade_of(summary, x, y, whole);
    *next++ = shade_of(summary, width - 1, y, scale_of_pixel(cells, scale, width - 1, y, levels));
  }
}

}  // namespace warlife
