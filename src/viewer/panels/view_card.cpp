// The card at the map's top right: the views and their legend, the camera's buttons, and what a pattern was found to
// be.

#include <algorithm>

#include "viewer/actions.hpp"
#include "viewer/panels/panels.hpp"

namespace warlife::viewer {
namespace {

/// The actions that choose a view, in the order of View.
constexpr std::array<std::pair<const char*, const char*>, 5> view_buttons = {{
    {"Factions", "Who leads, brighter where more cells live"},
    {"Age", "How long each place has been as it is"},
    {"Trails", "A fading mark where cells have been"},
    {"Fronts", "Each faction's ground, and the lines where they meet"},
    {"Conquest", "Who has taken ground from whom"},
}};

void draw_views(App& app, bool is_roomy) {
  if (is_roomy) {
    for (const auto& [name, explanation] : view_buttons) {
      action_button(app, name, explanation);
      ImGui::SameLine(0, em(0.15));
    }
    return ImGui::NewLine();
  }
  ImGui::SetNextItemWidth(em(7));
  if (ImGui::BeginCombo("##view", view_buttons.at(static_cast<int>(app.controller.view)).first)) {
    for (const auto& [name, explanation] : view_buttons) {
      if (ImGui::Selectable(name)) perform(action(name), app);
    }
    ImGui::EndCombo();
  }
}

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

/// The side panel is the key to the factions' own colours, so only the keys with stripes are shown.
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
    ImGui::SameLine(em(4.8));
    label(wrapped(fact[1], width - em(4.8), 3));
  }
  if (ImGui::Button("Close")) app.controller.identity.reset();
  if (identity.apgcode.empty()) return;
  ImGui::SameLine();
  if (ImGui::Button("Copy the apgcode")) app.window.set_clipboard(identity.apgcode);
}

}  // namespace

void draw_view_card(App& app) {
  const Controller& controller = app.controller;
  const Rect viewport = controller.camera.viewport();
  const auto room = static_cast<float>(viewport.width);
  const bool is_roomy = room > em(48);
  const float width = em(is_roomy ? 20 : 15);
  // In a narrow window it goes below the tools.
  ImVec2 place = vector_of(Point{viewport.right(), viewport.y}) + ImVec2{-em(0.6), em(room > em(38) ? 0.6 : 7)};
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.3), em(0.3)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.4), em(0.3)});
  if (room > em(24)) {
    begin_card("view", place, {1, 0});
    draw_views(app, is_roomy);
    if (!is_roomy) ImGui::SameLine();
    action_button(app, "Fit the living cells", "", "Fit");
    if (is_roomy) ImGui::SameLine(0, em(0.15));
    action_button(app, "Next busy front", "Go to the next place where the war is busy", "Find a front");
    ImGui::SameLine(0, em(0.15));
    action_button(app, "Follow", "Keep the camera on the selected spaceship, or on the nearest front");
    if (is_roomy) ImGui::SameLine(0, em(0.15));
    if (is_roomy) action_button(app, "Identify", "What the selection is, or else the whole pattern");
    if (controller.is_following() && !controller.report().followed.empty())
      label(wrapped("Following " + controller.report().followed, width), colours::quiet);
    if (const auto& map = controller.report().map; map && !map->legend.title.empty()) draw_legend(map->legend, width);
    place.y += ImGui::GetWindowHeight() + em(0.4);
    ImGui::End();
  }
  if (controller.identity) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.7), em(0.6)});
    begin_card("identity", place, {1, 0});
    ImGui::PopStyleVar();
    draw_identity(app, width);
    ImGui::End();
  }
  ImGui::PopStyleVar(2);
}

}  // namespace warlife::viewer
