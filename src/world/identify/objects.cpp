#include "world/identify/objects.hpp"

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "world/explanation.hpp"

namespace warlife {
namespace {

struct LivingCell {
  Point at;
  int state;
};

/// Empties the object that has this living cell, and returns its cells.
std::vector<LivingCell> take_object(Patch& cells, Point first) {
  std::vector<LivingCell> object;
  const auto take = [&](int x, int y) {
    const int state = cells.get(x, y);
    if (state == 0) return;
    object.push_back({{x, y}, state});
    cells.set(x, y, 0);
  };
  take(first.x, first.y);
  for (std::size_t next = 0; next < object.size();) {
    const Point at = object[next++].at;
    const Rect near = intersection(Rect::of(cells.size()), grown({at.x, at.y, 1, 1}, object_reach));
    for (int y = near.y; y < near.bottom(); ++y) {
      for (int x = near.x; x < near.right(); ++x) take(x, y);
    }
  }
  return object;
}

}  // namespace

std::vector<Placement> objects_of(Patch cells) {
  std::vector<Placement> objects;
  for (int y = 0; y < cells.size().height; ++y) {
    std::vector<int> starts;
    for_each_run(cells, y, [&](int x, int, int) { starts.push_back(x); });
    for (const int x : starts) {
      const std::vector<LivingCell> object = take_object(cells, {x, y});
      Rect box;
      for (const LivingCell& cell : object) box = hull(box, {cell.at.x, cell.at.y, 1, 1});
      if (box.empty()) continue;
      objects.push_back({Patch(box.size(), cells.capacity()), box.corner()});
      for (const LivingCell& cell : object) objects.back().cells.set(cell.at.x - box.x, cell.at.y - box.y, cell.state);
    }
  }
  return objects;
}

WholeObjects whole_objects(const World& world, Rect rect) {
  Patch around = read_around(world, grown(rect, object_reach));
  const Rect inside{object_reach, object_reach, rect.width, rect.height};
  int left_out = 0;
  for (int y = 0; y < around.size().height; ++y) {
    const bool passes_inside = y >= inside.y && y < inside.bottom();
    for (int x = 0; x < around.size().width; ++x) {
      if (passes_inside && x == inside.x) x = inside.right();
      const auto is_inside = [&](const LivingCell& cell) { return inside.contains({cell.at.x, cell.at.y, 1, 1}); };
      left_out += std::ranges::any_of(take_object(around, {x, y}), is_inside) ? 1 : 0;
    }
  }
  return {crop(around, inside), left_out};
}

}  // namespace warlife
