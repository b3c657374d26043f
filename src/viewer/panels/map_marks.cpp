#include <algorithm>
#include <cmath>

#include "core/cells/rectangles.hpp"
#include "core/cells/runs.hpp"
#include "io/media/colours.hpp"
#include "viewer/panels/map_view.hpp"

namespace warlife::viewer {
namespace {

constexpr double grid_zoom = 6;

/// A larger clip is shown as its box alone.
constexpr std::int64_t most_previewed_cells = 1 << 18;

/// Draws the marks that lie over the map.
class MapMarks {
 public:
  MapMarks(const App& app, ImDrawList& list)
      : controller_(app.controller), camera_(app.controller.camera), list_(list), seen_(camera_.visible()) {}

  void grid() const {
    const Size size = controller_.report().size;
    const bool has_sides = controller_.report().edges != Edges::unbounded;
    const bool fine = controller_.settings.grid && camera_.zoom() >= grid_zoom;
    const int strength = static_cast<int>(std::min(100.0, 20 + 4 * camera_.zoom())) /
                         (controller_.settings.theme == Theme::paper ? 3 : 1);
    const auto lines = [&](int first, int end, int side, auto draw) {
      if (!has_sides && !fine) return;
      for (int at = fine ? first : first + wrap(-first, side); at <= end; at += fine ? 1 : side) {
        const int inside = has_sides ? wrap(at, side) : at;
        draw(at, inside == 0 && has_sides ? with_alpha(colours::quiet, 150)
                                          : with_alpha(colours::grid, (inside % 10 == 0 ? 2 : 1) * strength));
      }
    };
    lines(seen_.x, seen_.right(), size.width, [&](int x, ImU32 colour) {
      list_.AddRectFilled(at(x, seen_.y), at(x, seen_.bottom()) + ImVec2{1, 0}, colour);
    });
    lines(seen_.y, seen_.bottom(), size.height, [&](int y, ImU32 colour) {
      list_.AddRectFilled(at(seen_.x, y), at(seen_.right(), y) + ImVec2{0, 1}, colour);
    });
  }

  /// Draws a box on every copy of these cells that is in view.
  void region(Rect cells, ImU32 fill, ImU32 edge) const {
    const Size size = controller_.report().size;
    const Point nearest = camera_.unwrapped(cells.corner());
    const int copies = controller_.report().edges == Edges::wrap ? 1 : 0;
    for (int down = -copies; down <= 0; ++down) {
      for (int right = -copies; right <= 0; ++right)
        box(intersection(seen_,
                         {nearest.x + right * size.width, nearest.y + down * size.height, cells.width, cells.height}),
            fill, edge);
    }
  }

  void clip(Point cell) const {
    const Clip& clip = *controller_.tools.clip();
    const Point corner = controller_.tools.clip_corner(cell);
    const Size size = clip.cells.size();
    box({corner.x, corner.y, size.width, size.height}, with_alpha(colours::outside, 140), colours::text);
    int budget = 12'000;  // ImGui's indices may have only 16 bits
    for (int y = 0; y < size.height && size.area() <= most_previewed_cells; ++y) {
      for_each_run(clip.cells, y, [&](int x, int length, int state) {
        const int faction = clip.has_factions ? std::min(state, controller_.rules().size()) : controller_.faction();
        if (--budget > 0)
          list_.AddRectFilled(at(corner.x + x, corner.y + y), at(corner.x + x + length, corner.y + y + 1),
                              with_alpha(colour_of(controller_.colour(faction)), 210));
      });
    }
  }

  void brush(Point cell) const {
    const int size = controller_.tools.brush_size;
    const ImU32 colour = brush_colour();
    if (camera_.zoom() < 2) {
      const ImVec2 middle = at(cell.x, cell.y);
      const auto radius = static_cast<float>(std::max(2.0, size * camera_.zoom() / 2));
      list_.AddCircle(middle, radius, colours::outside, 0, 3);
      return list_.AddCircle(middle, radius, colour);
    }
    for (int row = -(size - 1) / 2; row <= size / 2; ++row) {
      const auto [left, right] = brush_row(size, row);
      list_.AddRectFilled(at(cell.x + left, cell.y + row), at(cell.x + right, cell.y + row + 1),
                          with_alpha(colour, 90));
    }
  }

  void figure(const std::vector<Point>& path) const {
    const auto half_cell = static_cast<float>(camera_.zoom() / 2);
    const auto width = static_cast<float>(std::max(1.5, controller_.tools.brush_size * camera_.zoom()));
    const auto middle = [&](Point cell) { return at(cell.x, cell.y) + ImVec2{half_cell, half_cell}; };
    for (std::size_t index = 1; index < path.size(); ++index)
      list_.AddLine(middle(path[index - 1]), middle(path[index]), with_alpha(brush_colour(), 150), width);
  }

  void ring(Point cell, ImU32 colour) const {
    const Point shown = camera_.unwrapped(cell);
    if (!seen_.contains({shown.x, shown.y, 1, 1})) return;
    const auto margin = static_cast<float>(std::max(1.0, 5 - camera_.zoom() / 2));
    const ImVec2 low = at(shown.x, shown.y) - ImVec2{margin, margin};
    const ImVec2 high = at(shown.x + 1, shown.y + 1) + ImVec2{margin + 1, margin + 1};
    list_.AddRect(low, high, colours::outside, 0, 0, 4.0F);
    list_.AddRect(low, high, colour, 0, 0, 2.0F);
  }

 private:
  [[nodiscard]] ImU32 brush_colour() const {
    return colour_of(controller_.tools.tool() == Tool::place ? controller_.colour(controller_.faction())
                                                             : ink_of(controller_.settings.theme));
  }

  [[nodiscard]] ImVec2 at(int x, int y) const {
    const Place place = camera_.to_screen({1.0 * x, 1.0 * y});
    return vector_of(Place{std::round(std::clamp(place.x, -1e5, 1e5)), std::round(std::clamp(place.y, -1e5, 1e5))});
  }

  void box(Rect cells, ImU32 fill, ImU32 edge) const {
    if (cells.empty()) return;
    list_.AddRectFilled(at(cells.x, cells.y), at(cells.right(), cells.bottom()), fill);
    list_.AddRect(at(cells.x, cells.y), at(cells.right(), cells.bottom()) + ImVec2{1, 1}, edge);
  }

  const Controller& controller_;
  const Camera& camera_;
  ImDrawList& list_;
  Rect seen_;
};

}  // namespace

void draw_marks(const App& app, ImDrawList& list) {
  const MapMarks marks(app, list);
  const Tools& tools = app.controller.tools;
  const ImU32 ink = app.controller.settings.theme == Theme::paper ? colours::accent : colours::text;
  marks.grid();
  if (tools.selection()) marks.region(*tools.selection(), with_alpha(colours::bright_accent, 70), ink);
  if (tools.lifted_from()) marks.region(*tools.lifted_from(), with_alpha(colours::outside, 170), colours::quiet);
  marks.figure(tools.figure_path());
  const bool paints = tools.tool() == Tool::place || tools.tool() == Tool::erase;
  if (const auto& cell = app.controller.hovered; cell && tools.clip()) {
    marks.clip(*cell);
  } else if (cell && paints) {
    marks.brush(*cell);
  }
  if (const auto cell = app.controller.inspected()) marks.ring(*cell, tools.pinned() ? colours::warning : ink);
}

}  // namespace warlife::viewer
