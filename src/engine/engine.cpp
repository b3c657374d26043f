#include "engine/engine.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "core/access.hpp"
#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"
#include "core/cells/sparse.hpp"
#include "core/cells/squares.hpp"
#include "core/rules/states.hpp"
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

std::vector<std::uint64_t> Engine::count_in(Rect rect) const {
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

Placement walls_in(const Engine& engine) {
  const RuleSet& rules = engine.params().rules;
  if (walls_of(rules) == 0) return {};
  const std::vector<int> states = only_states(rules, walls_of(rules));
  if (engine.params().edges == Edges::unbounded) {
    const Placement all = living_cells_of(engine);
    return {renumbered(all.cells, states), all.corner};
  }
  SparseBuilder builder(rules.size());
  for_each_occupied_part(engine, engine.params().range(),
                         [&](Rect part) { builder.add(part.corner(), renumbered(engine.read(part), states)); });
  return {std::move(builder).finish(engine.params().size)};
}

void Engine::fill(const Fill& fill, std::uint64_t seed) { fill_around(walls_in(*this), fill, seed); }

void Engine::fill_around(const Placement& walls, const Fill& fill, std::uint64_t seed) {
  const RuleSet& rules = params_.rules;
  if (walls_of(rules) == 0) return fill_among(fill, seed, rules.size());
  const std::vector<int> fighters = states_of_fighters(rules);
  fighters.size() == 1 ? clear() : fill_among(fill, seed, fighter_count(rules));
  if (fill.density > 0 && !changes_no_state(fighters)) {
    for_each_occupied_part(*this, Rect::of(params_.size),
                           [&](Rect rows) { write(rows.corner(), renumbered(read(rows), fighters, rules.size())); });
  }
  lay(walls.corner, walls.cells, Placement::Mode::overlay);
}

void Engine::lay(Point corner, const SparsePatch& cells, Placement::Mode mode) {
  const Point back{-corner.x, -corner.y};
  const auto lay_part = [&](Rect part) {
    const Patch old = read(part);
    Patch laid = mode == Placement::Mode::replace ? Patch(part.size(), params_.rules.highest_state()) : old;
    (mode == Placement::Mode::erase ? erase_under : overlay)(cells.read(moved(part, back)), laid);
    if (laid != old) write(part.corner(), laid);  // writing may take memory
  };
  if (mode == Placement::Mode::replace) for_each_occupied_part(*this, moved(Rect::of(cells.size()), corner), lay_part);
  for (const Rect plots : occupied_plots(cells)) for_each_row_range(moved(plots, corner), lay_part);
}

SparsePatch Engine::read_sparse(Rect rect) const {
  SparseBuilder builder(params_.rules.highest_state());
  for_each_occupied_part(*this, rect, [&](Rect part) { builder.add({part.x - rect.x, part.y - rect.y}, read(part)); });
  return std::move(builder).finish(rect.size());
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

Summary Engine::blank_summary(Rect rect, int scale, int states) {
  return Access::new_summary({ceil_div(rect.width, scale), ceil_div(rect.height, scale)}, states);
}

std::vector<std::uint8_t> Engine::holders(Rect rect) const {
  std::vector<std::uint8_t> found;
  const FactionSet walls = walls_of(params_.rules);
  // A summary has a count for each faction, so only some rows of squares are held at a time.
  const int rows = ground_side * std::max(1, (1 << 18) / ceil_div(std::max(1, rect.width), ground_side));
  for (int top = rect.y; top < rect.bottom(); top += rows) {
    Summary summary = summarise({rect.x, top, rect.width, std::min(rows, rect.bottom() - top)}, ground_side);
    for (int y = 0; y < summary.size().height; ++y) {
      for (int x = 0; x < summary.size().width; ++x) {
        for (FactionSet rest = walls; rest != 0; rest &= rest - 1)
          Access::pixel(summary, x, y)[std::countr_zero(rest)] = 0;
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
  for (const Rect region : engine.occupied_regions(within)) {
    if (const Rect part = intersection(region, within); !part.empty()) for_each_row_range(part, visit);
  }
}

void for_each_occupied_band(const Engine& engine, Rect within, const BandVisitor& visit) {
  for_each_band(
      engine.occupied_regions(within), within, [&](Rect part) { return engine.read(part); }, visit);
}

Rect Engine::living_box(Rect least) const {
  Rect box = least;
  const auto include = [&](Rect part) {
    const Rect living = warlife::living_box(read(part));
    box = hull(box, moved(living, part.corner()));
  };
  // The outermost regions go first, after which most others lie inside the box and need not be read.
  std::vector<Rect> regions = occupied_regions(params_.range());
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
  return engine.params().edges == Edges::unbounded ? engine.living_box(frame) : frame;
}

Placement living_cells_of(const Engine& engine) {
  const Rect box = living_box(engine);
  return {engine.read_sparse(box), box.corner()};
}

std::vector<Shade> shades_of(const Engine& engine, Rect rect, int scale, int levels) {
  if (scale <= max_scale) return engine.shade(rect, scale, levels);
  // So large a pixel's counts do not fit a summary, so it gets those of a smaller pixel that is as full.
  const int factions = engine.params().rules.size();
  const Size pixels{ceil_div(rect.width, scale), ceil_div(rect.height, scale)};
  const SparsePatch cells = engine.read_sparse(rect);
  std::vector<std::uint64_t> sums(pixels.area() * (factions + 1));
  Census(Sparse::of(cells).tree, std::min(factions, cells.highest_state()))
      .add_to_pixels(Sparse::of(cells).root, Rect::of(rect.size()), scale, sums.data() + 1, factions + 1);
  Summary summary = Access::new_summary(pixels, factions);
  std::uint32_t* const values = Access::pixel(summary, 0, 0);
  const double share = std::pow(1.0 * max_scale / scale, 2);
  for (std::size_t index = 0; index < sums.size(); ++index) {
    const auto count = static_cast<std::uint32_t>(std::ceil(share * static_cast<double>(sums[index])));
    values[index] = count;
    values[index - index % (factions + 1)] += count;
  }
  std::vector<Shade> shades;
  append_shades(summary, {pixels.width * max_scale, pixels.height * max_scale}, max_scale, levels, shades);
  return shades;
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
