#include <fmt/format.h>

#include "core/text.hpp"
#include "viewer/panels/panels.hpp"

namespace warlife::viewer {

void draw_status_line(App& app, double frames_per_second) {
  const Controller& controller = app.controller;
  const Report& report = controller.report();
  // Each part has a width of its own, so that changing digits do not shake the rest.
  float left = ImGui::GetCursorPosX();
  const auto part = [&](const std::string& text, double width, ImU32 colour = colours::quiet) {
    if (left + text_width(text) > ImGui::GetWindowWidth() - em(0.5)) return false;
    ImGui::SameLine(left);
    label(text, colour);
    left += std::max(em(width), em(2) * std::ceil((text_width(text) + em(1)) / em(2)));
    return true;
  };
  label("");
  part("Generation " + with_commas(report.generation), 10, colours::text);
  if (const double rate = report.generations_per_second; rate > 0) {
    part(fmt::format("{} a second, {}cells/s", short_number(rate),
                     with_prefix(rate * static_cast<double>(report.size.area()))),
         14);
  } else {
    part(controller.is_running() || report.task ? "Working" : "Paused", 14);
  }
  if (const auto problem = controller.autosave_problem(); problem && part("No journal on disk", 6, colours::warning))
    tooltip("Your edits would not survive a crash. " + *problem);
  if (report.too_large_for_undo && part("Undo is slow", 6, colours::warning)) {
    tooltip(
        fmt::format("This world is too large for a copy within the undo budget of {} MB. Strokes and rule edits are "
                    "undone at once, but going back past a step runs the world "
                    "again from its start. Edit > Settings has the budget.",
                    controller.settings.undo_megabytes));
  }
  const double zoom = controller.camera.zoom();
  part(zoom >= 1 ? fmt::format("{:.0f} px a cell", zoom) : fmt::format("{} cells a px", short_number(1 / zoom)), 7);
  const auto cell = controller.hovered ? controller.camera.wrapped(*controller.hovered) : std::nullopt;
  const auto& selection = controller.tools.selection();
  part(selection ? to_string(selection->size()) + " selected" : (cell ? fmt::format("{}, {}", cell->x, cell->y) : ""),
       7);
  part(to_string(report.extent.size()) +
           std::array{" torus", ", dead edges", ", unbounded"}.at(static_cast<int>(report.edges)),
       0);
  const std::string engine = fmt::format("{} engine: {}", report.engine, report.device);
  if (part(engine, 0) || part(report.engine + " engine", 0))
    tooltip(fmt::format("{}\nThe window draws {:.0f} frames a second.", engine, frames_per_second));
}

}  // namespace warlife::viewer
