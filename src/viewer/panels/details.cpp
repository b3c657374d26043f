// The foot of the side panel: what a pattern was found to be, the inspected cell, or the view's legend.

#include <algorithm>

#include "viewer/panels/panels.hpp"

namespace warlife::viewer {
namespace {

void draw_legend_ramp(const Legend& legend) {
  label(legend.ramp_start, colours::quiet);
  ImGui::SameLine();
  const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2{0, em(0.15)};
  const float step = std::ceil(em(3.5) / static_cast<float>(legend.ramp.size()));
  float left = 0;
  for (const Colour colour : legend.ramp) {
    ImGui::GetWindowDrawList()->AddRectFilled(corner + ImVec2{left, 0}, corner + ImVec2{left + step, em(0.75)},
                                              colour_of(colour));
    left += step;
  }
  ImGui::Dummy({left, em()});
  ImGui::SameLine();
  label(legend.ramp_end, colours::quiet);
}

/// The list of factions is the key to their own colours, so only the keys with stripes are shown.
void draw_legend(const Legend& legend, float width) {
  label(wrapped(legend.title, width));
  if (!legend.ramp.empty()) draw_legend_ramp(legend);
  for (const Legend::Key& key : legend.keys) {
    if (!key.stripes) continue;
    const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2{0, em(0.15)};
    swatch(key.colour);
    ImGui::GetWindowDrawList()->AddLine(corner + ImVec2{1, em(0.75) - 2}, corner + ImVec2{em(0.75) - 2, 1},
                                        colour_of(*key.stripes), em(0.2));
    label(elided(key.text, width - em(1.2)));
  }
}

void draw_identity(App& app, float width) {
  const Identity identity = app.controller.identity.value();
  heading(wrapped(identity.headline(), width));
  for (const std::vector<std::string>& fact : identity.facts()) {
    label(fact[0], colours::quiet);
    ImGui::SameLine(em(5.6));
    label(wrapped(fact[1], width - em(5), 3));
  }
  if (ImGui::Button("Close")) app.controller.identity.reset();
  if (identity.apgcode.empty()) return;
  ImGui::SameLine();
  if (ImGui::Button("Copy the apgcode")) app.window.set_clipboard(identity.apgcode);
}

}  // namespace

bool has_details(const Controller& controller) {
  const Report& report = controller.report();
  return controller.identity || (controller.inspected() && report.inspection) ||
         (report.map && !report.map->legend.title.empty());
}

void draw_details(App& app) {
  const Controller& controller = app.controller;
  const float width = ImGui::GetContentRegionAvail().x;
  if (controller.identity) return draw_identity(app, width);
  if (controller.inspected() && controller.report().inspection) return draw_inspector(app);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.4), em(0.2)});
  if (has_details(controller)) draw_legend(controller.report().map->legend, width);
  ImGui::PopStyleVar();
}

}  // namespace warlife::viewer
