#include "world/lens.hpp"

#include <algorithm>
#include <tuple>

#include "core/cells/planes.hpp"
#include "engine/reference/reference_rules.hpp"
#include "world/engines.hpp"
#include "world/explanation.hpp"

namespace warlife {
namespace {

/// The cells that decide those of an area so many generations later.
Rect light_cone(const World& world, Rect area, std::int64_t generations) {
  const Rect cone = grown(area, static_cast<int>(std::min<std::int64_t>(generations, max_side)));
  return world.edges() == Edges::dead ? intersection(cone, Rect::of(world.size())) : cone;
}

}  // namespace

void for_each_hit_in(Rect area, const std::vector<SpontaneousRolls>& by_faction, const World& world,
                     std::int64_t generation, const std::function<void(Point, int)>& visit) {
  for_each_part(area, world.size(), world.edges(), [&](Point offset, Rect part) {
    for (const SpontaneousRolls& rolls : by_faction) {
      rolls.for_each_hit(world.seed(), generation, part, [&](int x, int y) {
        visit({x - part.x + offset.x, y - part.y + offset.y}, rolls.faction());
      });
    }
  });
}

void Lens::aim(const World& world, Rect area, std::int64_t generation) {
  torus_ = world.edges() == Edges::wrap ? world.size() : Size{};
  // An area that goes right round a torus is read in one piece, from the seam on.
  if (torus_.width != 0 && area.width + 2 >= torus_.width) std::tie(area.x, area.width) = std::pair(0, torus_.width);
  if (torus_.height != 0 && area.height + 2 >= torus_.height)
    std::tie(area.y, area.height) = std::pair(0, torus_.height);
  area_ = grown(area, 1);
  if (light_cone(world, area_, 0).empty()) {
    engine_.reset();
    generation_ = generation;
    return;
  }
  if (!engine_ || generation < generation_ ||
      !copied_.contains(light_cone(world, area_, generation - copied_generation_)))
    copy(world);
  if (world.rules().has_chance()) {
    while (generation_ < generation) step_with_chance(world);
  } else {
    engine_->step(generation - generation_);
    generation_ = generation;
  }
}

void Lens::copy(const World& world) {
  copied_ = light_cone(world, area_, reach);
  copied_generation_ = generation_ = world.generation();
  if (!engine_ || engine_->params().size != copied_.size()) {
    WorldParams params{copied_.size(), Edges::dead, world.seed(), 0, world.rules()};
    for (int number = 1; number <= params.rules.size(); ++number) params.rules.faction(number).spontaneous = 0;
    EngineOptions options;
    options.kind = EngineKind::cpu;
    options.threads = 1;
    Tuning tuning;
    tuning.effort = Effort::quick;
    engine_ = make_engine(params, options, tuning);
  }
  if (rolls_.empty()) rolls_ = rolls_of(world.rules());
  engine_->write({}, read_around(world, copied_));
}

void Lens::step_with_chance(const World& world) {
  std::vector<std::tuple<int, int, int>> hits;
  for_each_hit_in(copied_, rolls_, world, ++generation_,
                  [&](Point cell, int faction) { hits.emplace_back(cell.y, cell.x, faction); });
  std::ranges::sort(hits);
  const Patch before = engine_->read(Rect::of(copied_.size()));
  engine_->step(1);
  Patch cells = engine_->read(Rect::of(copied_.size()));
  for (auto hit = hits.begin(); hit != hits.end();) {
    const Point cell{std::get<1>(*hit), std::get<0>(*hit)};
    reference::Rolls rolls;
    for (; hit != hits.end() && Point{std::get<1>(*hit), std::get<0>(*hit)} == cell; ++hit)
      rolls.add(std::get<2>(*hit));
    cells.set(cell.x, cell.y, reference::with_rolls(before.get(cell.x, cell.y), cells.get(cell.x, cell.y), rolls));
  }
  engine_->write({}, cells);
}

Rect Lens::unwrapped(Rect rect) const {
  if (torus_.width == 0) return rect;
  const auto place = [](int at, int first, int length, int side) {
    return length > side ? at : first + wrap(at - first, side);
  };
  return {place(rect.x, area_.x, area_.width, torus_.width), place(rect.y, area_.y, area_.height, torus_.height),
          rect.width, rect.height};
}

Patch Lens::read(Rect rect) const {
  rect = unwrapped(rect);
  const Rect part = intersection(rect, copied_);
  Patch cells = engine_->read(moved(part, {-copied_.x, -copied_.y}));
  if (part == rect) return cells;
  Patch all(rect.size(), cells.capacity());
  copy_cells(cells, Rect::of(part.size()), all, {part.x - rect.x, part.y - rect.y});
  return all;
}

}  // namespace warlife
