// The bars above the map, apart from the transport: the tools, their options, the views and the camera.

#include <algorithm>

#include "viewer/actions.hpp"
#include "viewer/panels/panels.hpp"

namespace warlife::viewer {
namespace {

/// A button for an action.
struct ActionButton {
  const char* text;
  const char* action;
  const char* explanation = "";
};

/// In the order of View.
constexpr std::array<ActionButton, 5> view_buttons = {{
    {"Factions", "Factions", "Who leads, brighter where more cells live"},
    {"Age", "Age", "How long each place has been as it is"},
    {"Trails", "Trails", "A fading mark where cells have been"},
    {"Fronts", "Fronts", "Each faction's ground, and the lines where they meet"},
    {"Conquest", "Conquest", "Who has taken ground from whom"},
}};

/// The most needed first.
constexpr std::array<ActionButton, 4> camera_buttons = {{
    {"Fit", "Fit the living cells"},
    {"Identify", "Identify", "What the selection is, or else the whole pattern"},
    {"Follow", "Follow", "Keep the camera on the selected spaceship, or on the nearest front"},
    {"Find a front", "Next busy front", "Go to the next place where the war is busy"},
}};

constexpr std::array<ActionButton, 6> selection_buttons = {{{"Cut", "Cut"},
                                                            {"Copy", "Copy"},
                                                            {"Paste", "Paste"},
                                                            {"Lift", "Lift, to move or turn"},
                                                            {"Delete", "Delete"},
                                                            {"All", "Select all"}}};

constexpr std::array<ActionButton, 4> turning_buttons = {
    {{"↺", "Turn left"}, {"↻", "Turn right"}, {"↔", "Flip left for right"}, {"↕", "Flip top for bottom"}}};

void draw_buttons(App& app, std::span<const ActionButton> buttons) {
  for (const ActionButton& button : buttons) {
    if (&button != buttons.data()) ImGui::SameLine(0, em(0.15));
    action_button(app, button.action, button.explanation, button.text);
  }
}

/// Draws them at the right end of the line, and returns true, if they fit there.
bool draw_buttons_at_right(App& app, std::span<const ActionButton> buttons) {
  float width = -em(0.15);
  for (const ActionButton& button : buttons) width += button_width(button.text) + em(0.15);
  if (!fit_at_right(width)) return false;
  draw_buttons(app, buttons);
  return true;
}

void choose_faction(App& app) {
  Controller& controller = app.controller;
  const auto& clip = controller.tools.clip();
  const bool as_copied = clip && clip->has_factions;
  ImGui::SetNextItemWidth(em(6.2));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (ImGui::BeginCombo("##faction", "", ImGuiComboFlags_NoArrowButton)) {
    for (int number = 1; number <= controller.rules().size(); ++number) {
      swatch(controller.colour(number));
      if (!selectable_text(controller.rules().faction(number).name, number == controller.faction() && !as_copied))
        continue;
      controller.choose_faction(number);
      controller.tools.forget_clip_factions();
    }
    ImGui::EndCombo();
  }
  tooltip("The faction to place  (1 to 9)");
  const Faction& faction = controller.rules().faction(controller.faction());
  const ImVec2 start = corner + ImGui::GetStyle().FramePadding;
  if (as_copied) return draw_text(list, start, "As copied");
  list.AddRectFilled(start + ImVec2{0, em(0.15)}, start + ImVec2{em(0.75), em(0.9)},
                     colour_of(controller.colour(controller.faction())), em(0.15));
  draw_text(list, start + ImVec2{em(1.15), 0}, elided(faction.name, em(4.2)));
}

void draw_brush(App& app) {
  Tools& tools = app.controller.tools;
  if (tools.tool() == Tool::place) {
    choose_faction(app);
    ImGui::SameLine();
    if (const auto kind = choice({"Colony", "Cells"}, tools.founds_colonies ? 0 : 1))
      tools.set_founds_colonies(*kind == 0);
    tooltip(
        "A colony clears its ground and sows it at random, so that it lives. Cells are set solidly, and then mostly "
        "die");
    ImGui::SameLine();
  }
  ImGui::SetNextItemWidth(em(7));
  if (ImGui::SliderInt("##brush", &tools.brush_size, 1, max_brush, "Brush %d",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp))
    tools.has_chosen_brush = true;
  tooltip("Cells across. Ctrl+click to type a number");
  ImGui::SameLine();
  constexpr std::array figures = {"Free", "Line", "Box"};
  auto figure = static_cast<int>(tools.figure);
  ImGui::SetNextItemWidth(em(5));
  if (ImGui::Combo("##figure", &figure, figures.data(), figures.size())) tools.figure = static_cast<Figure>(figure);
  tooltip("What a drag draws");
}

void draw_options(App& app) {
  Tools& tools = app.controller.tools;
  if (tools.clip()) {
    choose_faction(app);
    ImGui::SameLine();
    if (const auto mode = choice({"Over", "Replace", "Cut out"}, static_cast<int>(tools.paste_mode)))
      tools.paste_mode = static_cast<Placement::Mode>(*mode);
    tooltip(
        "Over adds its living cells. Replace empties the rest of its box too. Cut out empties where it has living "
        "cells");
  } else if (tools.has_brush()) {
    return draw_brush(app);
  } else if (tools.tool() == Tool::select || tools.selection()) {
    draw_buttons(app, selection_buttons);
  } else {
    return ImGui::Dummy({});
  }
  ImGui::SameLine();
  draw_buttons(app, turning_buttons);
}

}  // namespace

void draw_views(App& app) {
  if (draw_buttons_at_right(app, view_buttons) || !fit_at_right(em(7.2))) return;
  ImGui::SetNextItemWidth(em(7.2));
  if (!ImGui::BeginCombo("##view", view_buttons.at(static_cast<int>(app.controller.view)).text)) return;
  for (const ActionButton& button : view_buttons) {
    if (ImGui::Selectable(button.text)) perform(action(button.action), app);
  }
  ImGui::EndCombo();
}

void draw_tool_bar(App& app, std::optional<float> second_row) {
  constexpr std::array<std::pair<const char*, const char*>, 6> tools = {
      {{"Move", "Drag to pan and scroll to zoom. The right button pans with any tool"},
       {"Place", "Click or drag to place a faction's cells. With Shift, or starting on one of its own, it erases"},
       {"Erase", "Click or drag to empty cells"},
       {"Wall", "Drag to build a wall, whose cells never change and count for nobody. Erase takes it down"},
       {"Select", "Drag a rectangle to cut or copy"},
       {"Inspect", "Point at a cell to see why it lives or dies; click to pin it"}}};
  for (int index = 0; index < std::ssize(tools); ++index) {
    const auto& [name, explanation] = tools.at(index);
    if (index > 0) ImGui::SameLine(0, em(0.15));
    if (toggle(name, !app.controller.tools.clip() && static_cast<int>(app.controller.tools.tool()) == index))
      perform(action(name), app);
    tooltip(hint_for(action(name), explanation));
  }
  const auto draw_camera = [&] {
    for (std::span<const ActionButton> shown = camera_buttons; !shown.empty() && !draw_buttons_at_right(app, shown);)
      shown = shown.first(shown.size() - 1);
  };
  if (second_row) draw_camera();
  second_row ? ImGui::SetCursorPos({ImGui::GetStyle().WindowPadding.x, *second_row}) : ImGui::SameLine(0, em(1));
  draw_options(app);
  if (!second_row) draw_camera();
}

}  // namespace warlife::viewer
