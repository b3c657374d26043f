#include <fmt/format.h>

#include "viewer/actions.hpp"
#include "viewer/panels/panels.hpp"

namespace warlife::viewer {
namespace {

constexpr int least_spray = 24;

void buttons(App& app, std::initializer_list<std::pair<const char*, const char*>> names) {
  for (const auto& [shown, name] : names) {
    action_button(app, name, "", shown);
    ImGui::SameLine(0, em(0.15));
  }
  ImGui::NewLine();
}

void turning_buttons(App& app) {
  buttons(app, {{"Turn left", "Turn left"},
                {"Turn right", "Turn right"},
                {"Flip ←→", "Flip left for right"},
                {"Flip ↑↓", "Flip top for bottom"}});
}

void choose_faction(App& app) {
  Controller& controller = app.controller;
  const auto& clip = controller.tools.clip();
  const bool as_copied = clip && clip->has_factions;
  ImGui::SetNextItemWidth(em(8));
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
  draw_text(list, start + ImVec2{em(1.15), 0}, elided(faction.name, em(6)));
}

void draw_options(App& app) {
  Tools& tools = app.controller.tools;
  if (tools.clip()) {
    choose_faction(app);
    ImGui::SameLine();
    label(tools.lifted_from() ? "Click to lay it down; Esc leaves it" : "Click to stamp; Esc ends", colours::quiet);
    if (const auto mode = choice({"Over", "Replace", "Cut out"}, static_cast<int>(tools.paste_mode)))
      tools.paste_mode = static_cast<Placement::Mode>(*mode);
    tooltip(
        "Over adds its living cells. Replace empties the rest of its box too. Cut out empties where it has living "
        "cells");
    return turning_buttons(app);
  }
  if (tools.tool() == Tool::place) {
    choose_faction(app);
    ImGui::SameLine();
  }
  if (tools.tool() == Tool::place || tools.tool() == Tool::erase) {
    ImGui::SetNextItemWidth(em(9));
    ImGui::SliderInt("##brush", &tools.brush_size, 1, max_brush, "Brush %d",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    tooltip("Cells across. Ctrl+click to type a number");
    if (const auto figure = choice({"Freehand", "Line", "Box"}, static_cast<int>(tools.figure)))
      tools.figure = static_cast<Figure>(*figure);
    ImGui::SameLine(0, em(0.8));
    if (checkbox("Spray", tools.sprays) && tools.sprays) tools.brush_size = std::max(tools.brush_size, least_spray);
    tooltip("Cover only some cells, at random. Under most rules a solid stroke dies at once, and a sprayed one lives");
  }
  if (tools.tool() == Tool::select || tools.selection())
    buttons(app, {{"Cut", "Cut"},
                  {"Copy", "Copy"},
                  {"Paste", "Paste"},
                  {"Lift", "Lift, to move or turn"},
                  {"Delete", "Delete"},
                  {"All", "Select all"}});
  if (tools.selection()) turning_buttons(app);
  if (app.controller.has_just_turned()) label("Esc puts it back as it was", colours::quiet);
}

}  // namespace

void draw_tool_strip(App& app) {
  constexpr std::array<std::pair<const char*, const char*>, 5> tools = {
      {{"Move", "Drag to pan and scroll to zoom. The right button pans with any tool"},
       {"Place", "Click or drag to place a faction's cells. With Shift, or starting on one of its own, it erases"},
       {"Erase", "Click or drag to empty cells"},
       {"Select", "Drag a rectangle to cut or copy"},
       {"Inspect", "Point at a cell to see why it lives or dies; click to pin it"}}};
  const Rect viewport = app.controller.camera.viewport();
  const ImVec2 corner = vector_of(viewport.corner()) + ImVec2{em(0.6), em(0.6)};
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.3), em(0.3)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.4), em(0.3)});
  begin_card("tools", corner, {0, 0});
  for (int index = 0; index < std::ssize(tools); ++index) {
    const auto& [name, explanation] = tools.at(index);
    if (index > 0) ImGui::SameLine(0, em(0.15));
    if (toggle(name, !app.controller.tools.clip() && static_cast<int>(app.controller.tools.tool()) == index))
      perform(action(name), app);
    tooltip(hint_for(action(name), explanation));
  }
  draw_options(app);
  ImGui::End();
  ImGui::PopStyleVar(2);
}

}  // namespace warlife::viewer
