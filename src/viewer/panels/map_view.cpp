// The map in the middle of the window: the marks over it, what the pointer does on it, and the minimap.

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "io/media/colours.hpp"
#include "viewer/panels/panels.hpp"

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
    const Rect shown = intersection(seen_, moved(Rect::of(size), corner));
    if (shown.empty() || shown.size().area() > most_previewed_cells) return;
    const Patch cells = clip.cells.read(moved(shown, {-corner.x, -corner.y}));
    const std::vector<int> states = clip.states_in(controller_.rules(), controller_.faction());
    const std::vector<Colour> colours = colours_of_states(controller_.settings.theme, controller_.rules());
    for (int y = 0; y < shown.height; ++y) {
      for_each_run(cells, y, [&](int x, int length, int state) {
        const Colour colour = colours[std::min<std::size_t>(states[state], colours.size() - 1)];
        if (--budget > 0)
          list_.AddRectFilled(at(shown.x + x, shown.y + y), at(shown.x + x + length, shown.y + y + 1),
                              with_alpha(colour_of(colour), 210));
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

/// Grid lines, the seam, the selection, the clip, the brush and the inspected cell.
void draw_marks(const App& app, ImDrawList& list) {
  const MapMarks marks(app, list);
  const Tools& tools = app.controller.tools;
  const ImU32 ink = app.controller.settings.theme == Theme::paper ? colours::accent : colours::text;
  marks.grid();
  if (tools.selection()) marks.region(*tools.selection(), with_alpha(colours::bright_accent, 70), ink);
  if (tools.lifted_from()) marks.region(*tools.lifted_from(), with_alpha(colours::outside, 170), colours::quiet);
  marks.figure(tools.figure_path());
  const bool paints = tools.has_brush();
  if (const auto& cell = app.controller.hovered; cell && tools.clip()) {
    marks.clip(*cell);
  } else if (cell && paints) {
    marks.brush(*cell);
  }
  if (const auto cell = app.controller.inspected()) marks.ring(*cell, tools.pinned() ? colours::warning : ink);
}

Point nearest_in(Rect rect, Point cell) {
  return {std::max(rect.x, std::min(cell.x, rect.right() - 1)), std::max(rect.y, std::min(cell.y, rect.bottom() - 1))};
}

}  // namespace

void MapView::take_input(App& app) {
  Controller& controller = app.controller;
  const Place pointer = app.window.pointer();
  const Point pixel{static_cast<int>(std::floor(pointer.x)), static_cast<int>(std::floor(pointer.y))};
  const bool is_over_map =
      !ImGui::GetIO().WantCaptureMouse && controller.camera.viewport().contains({pixel.x, pixel.y, 1, 1});
  controller.camera.animate(std::min(ImGui::GetIO().DeltaTime, 0.04F));
  controller.attempt([&] {
    move_pointer(app);
    if (app.input.button) press_button(app, *app.input.button, is_over_map);
  });
  if (app.input.scroll && is_over_map) scroll(app, *app.input.scroll);
  const Point cell = controller.camera.cell_at(pointer);
  const bool is_over_world = is_over_map && controller.camera.visible().contains({cell.x, cell.y, 1, 1});
  controller.hovered = is_over_world && drag_ != Drag::pan ? std::optional(cell) : std::nullopt;
  if (drag_ == Drag::pan && travelled_ > 0) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
}

void MapView::move_pointer(App& app) {
  Controller& controller = app.controller;
  std::vector<Point> cells;
  for (const Place place : app.input.path) {
    travelled_ += std::hypot(place.x - last_.x, place.y - last_.y);
    if (drag_ == Drag::pan && travelled_ >= 3) controller.stop_following();
    if (drag_ == Drag::pan && place != last_) controller.camera.pan(place - last_);
    last_ = place;
    // A tool is clamped to the visible cells. Beyond them it would wrap round the torus and paint somewhere else.
    if (drag_ == Drag::tool) cells.push_back(nearest_in(controller.camera.visible(), controller.camera.cell_at(place)));
  }
  if (!cells.empty()) controller.edit(controller.tools.drag(cells, erases_ ? 0 : controller.brush_faction()));
}

void MapView::press_button(App& app, const ButtonEvent& event, bool is_over_map) {
  Controller& controller = app.controller;
  const Point cell = controller.camera.cell_at(last_);
  const Rect seen = controller.camera.visible();
  const bool is_seen = seen.contains({cell.x, cell.y, 1, 1});
  if (!event.down && drag_ != Drag::none && event.button == drag_button_) {
    const bool is_click = std::exchange(drag_, Drag::none) == Drag::pan && travelled_ < 3;
    controller.edit(controller.tools.release(erases_ ? 0 : controller.brush_faction()));
    if (is_click && event.button == GLFW_MOUSE_BUTTON_RIGHT && controller.tools.clip()) {
      controller.tools.escape();
    } else if (is_click && is_seen &&
               (event.button == GLFW_MOUSE_BUTTON_RIGHT || controller.camera.zoom() >= inspecting_zoom)) {
      controller.tools.toggle_pin(cell);
    }
  }
  if (!event.down || !is_over_map || drag_ != Drag::none) return;
  drag_button_ = event.button;
  travelled_ = 0;
  erases_ = (event.modifiers & GLFW_MOD_SHIFT) != 0 && !controller.tools.clip();
  const bool selects = controller.tools.tool() == Tool::select && !seen.empty();
  const bool uses_tool = event.button == GLFW_MOUSE_BUTTON_LEFT && (is_seen || selects) &&
                         (controller.tools.clip() || controller.tools.tool() != Tool::move);
  drag_ = uses_tool ? Drag::tool : Drag::pan;
  if (uses_tool)
    controller.edit(
        controller.tools.press(nearest_in(seen, cell), erases_ ? 0 : controller.brush_faction(), controller.rules()));
}

void MapView::scroll(App& app, const ScrollEvent& event) {
  // A wheel scrolls vertically and in whole steps, so anything else is taken for a trackpad.
  if (event.steps.x != 0 || event.steps.y != std::round(event.steps.y)) last_trackpad_scroll_ = Clock::now();
  const Scrolling setting = app.controller.settings.scrolling;
  const bool is_trackpad =
      setting == Scrolling::automatic ? Clock::now() - last_trackpad_scroll_ < Seconds(1) : setting == Scrolling::pans;
  if (is_trackpad) last_trackpad_scroll_ = Clock::now();
  const bool shift = (event.modifiers & GLFW_MOD_SHIFT) != 0;
  if ((event.modifiers & GLFW_MOD_CONTROL) != 0 || (!is_trackpad && !shift)) {
    Camera& camera = app.controller.camera;
    const double factor = std::pow(2, event.steps.y / 2);
    app.controller.is_following() ? camera.zoom_by(factor) : camera.zoom_by(factor, app.window.pointer());
  } else {
    app.controller.stop_following();
    app.controller.camera.pan((shift && event.steps.x == 0 ? Place{event.steps.y, 0} : event.steps) * em(2));
  }
}

void MapView::draw(App& app) {
  const Report& report = app.controller.report();
  const Camera& camera = app.controller.camera;
  map_.set(report.map);
  overview_.set(report.overview);

  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const Theme theme = app.controller.settings.theme;
  const Rect free = camera.viewport();
  const Rect drawn = camera.visible();
  const Place origin = camera.to_screen({1.0 * drawn.x, 1.0 * drawn.y});
  list.PushClipRect(vector_of(free.corner()), vector_of(Point{free.right(), free.bottom()}));
  const bool is_covered = map_.covers(drawn, report.size, report.edges);
  fill_quickly(list, vector_of(free.corner()), vector_of(free.size()),
               report.edges == Edges::unbounded ? colour_of(background_of(theme)) : colours::outside);
  begin_opaque(list);
  if (!is_covered) overview_.draw(list, drawn, origin, camera.zoom(), report.size, report.edges);
  map_.draw(list, drawn, origin, camera.zoom(), report.size, report.edges);
  end_opaque(list);
  draw_marks(app, list);
  list.PopClipRect();
}

void MapView::draw_minimap(App& app, float side) {
  const Report& report = app.controller.report();
  Camera& camera = app.controller.camera;
  const Rect extent = report.extent;
  const double zoom = double{side} / std::max(extent.width, extent.height);
  const ImVec2 size = vector_of(Place{std::max(4.0, extent.width * zoom), std::max(4.0, extent.height * zoom)});
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const Place origin = Place{corner.x, corner.y} - Place{1.0 * extent.x, 1.0 * extent.y} * zoom;  // of cell (0, 0)
  ImGui::InvisibleButton("place", size);
  if (ImGui::IsItemActive()) {
    app.controller.stop_following();
    camera.go_to((app.window.pointer() - origin) / zoom);
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRect(corner - ImVec2{1, 1}, corner + size + ImVec2{1, 1}, colours::line);
  overview_.draw(list, extent, {corner.x, corner.y}, zoom, report.size, report.edges);
  for_each_part(camera.visible(), report.size, report.edges, [&](Point, Rect seen) {
    // A view beyond the extent is marked at its nearest side.
    const Rect part = intersection(
        extent, {std::clamp(seen.x, extent.x - seen.width + 1, extent.right() - 1),
                 std::clamp(seen.y, extent.y - seen.height + 1, extent.bottom() - 1), seen.width, seen.height});
    const ImVec2 middle = vector_of(origin + Place{part.x + part.width / 2.0, part.y + part.height / 2.0} * zoom);
    const ImVec2 half = vector_of(Place{std::max(9.0, part.width * zoom), std::max(9.0, part.height * zoom)} / 2);
    list.AddRect(middle - half, middle + half, colours::outside, 0, 0, 4.0F);
    list.AddRect(middle - half, middle + half, IM_COL32_WHITE, 0, 0, 2.0F);
  });
}

}  // namespace warlife::viewer
