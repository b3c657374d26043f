#include "viewer/screen.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/text.hpp"
#include "viewer/actions.hpp"

namespace warlife::viewer {
namespace {

/// The window's size, and that of each part around the map.
struct ScreenLayout {
  explicit ScreenLayout(const Settings& settings)
      : side(settings.side_panel ? std::min(em(21.5), std::round(size.x / 2)) : 0),
        chart(settings.chart && size.y > em(28) ? std::min(em(10), std::round(size.y / 4)) : 0) {}

  ImVec2 size = ImGui::GetIO().DisplaySize;
  float menus = ImGui::GetFrameHeight();
  float top = menus + ImGui::GetFrameHeight() + em(0.6);
  float status = em(1.75);
  float side;
  float chart;
  ImVec2 map{size.x - side, size.y - top - status - chart};
};

std::string title_of(const Controller& controller) {
  const Report& report = controller.report();
  if (!controller.has_world()) return "warlife";
  std::string state = "generation " + with_commas(report.generation);
  if (report.task || controller.is_waiting()) state = "working";
  if (controller.is_running()) state = "running";
  return fmt::format("{}{} - {} - warlife", report.name, controller.has_unsaved_edits() ? "*" : "", state);
}

}  // namespace

void Screen::draw_side_panel(App& app) {
  if (!ImGui::BeginTabBar("pages")) return;
  if (ImGui::BeginTabItem("Factions", nullptr, app.wanted_field == Field::rule ? ImGuiTabItemFlags_SetSelected : 0)) {
    draw_factions(app);
    ImGui::Separator();
    draw_diplomacy(app);
    ImGui::EndTabItem();
  }
  if (ImGui::BeginTabItem("World and patterns")) {
    draw_world_panel(app);
    ImGui::Separator();
    library_.draw(app);
    ImGui::EndTabItem();
  }
  ImGui::EndTabBar();
}

std::optional<Seconds> Screen::draw(App& app, double frames_per_second) {
  Controller& controller = app.controller;
  const ScreenLayout parts(controller.settings);
  controller.camera.set_viewport(
      {0, static_cast<int>(parts.top), static_cast<int>(parts.map.x), static_cast<int>(parts.map.y)},
      {0, 0, static_cast<int>(parts.size.x), static_cast<int>(parts.size.y - parts.status)});
  app.cards_area = controller.camera.viewport();
  app.window.set_title(app.in_duel ? DuelScreen::title_of(*app.match) : title_of(controller));
  if (app.window.take_close_request()) perform(action("Quit"), app);

  if (std::exchange(world_number_, controller.report().world_number) != world_number_) {
    if (const auto& fill = controller.report().first_fill; fill && fill->density > 0) app.fill = *fill;
    soup_seed_.reset();
  }
  if (std::exchange(soup_seed_, controller.report().soup_seed) != soup_seed_ && !app.is_seed_typed)
    app.fill_seed = *soup_seed_;
  const bool is_modal =
      dialogs_.is_open() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId | ImGuiPopupFlags_AnyPopupLevel);
  const bool takes_keys = !is_modal && !ImGui::GetIO().WantTextInput;
  if (is_modal) app.input.drop.reset();
  std::optional<Seconds> redraw_in;
  if (app.in_duel) {
    redraw_in = duel_.draw(app, takes_keys);
  } else if (controller.has_world()) {
    draw_war(app, takes_keys, frames_per_second);
  }
  if (const auto message = messages_.draw(app)) redraw_in = std::min(*message, redraw_in.value_or(*message));
  dialogs_.draw(app);
  return redraw_in;
}

void Screen::draw_war(App& app, bool takes_keys, double frames_per_second) {
  Controller& controller = app.controller;
  const auto [size, menus, top, status, side, chart, map] = ScreenLayout(controller.settings);
  if (takes_keys) handle_shortcuts(app);
  if (app.input.drop) open_file(app, app.input.drop->file);
  map_.take_input(app);
  name_area("map", {0, top}, map);

  constexpr ImGuiWindowFlags still = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  ImGui::SetNextWindowBgAlpha(0);
  if (ImGui::BeginMainMenuBar()) {
    draw_menus(app);
    ImGui::EndMainMenuBar();
  }
  begin_panel("transport", {0, menus}, {size.x, top - menus}, still);
  ImGui::SetCursorPosY(em(0.15));
  transport_.draw(app);
  ImGui::End();
  if (side > 0) {
    begin_panel("side", {map.x, top}, {side, size.y - top - status});
    draw_side_panel(app);
    ImGui::End();
  }
  controller.chart_view.columns = 0;
  if (chart > 0) {
    begin_panel("chart", {0, top + map.y}, {map.x, chart}, still);
    chart_.draw(app);
    ImGui::End();
  }
  begin_panel("status", {0, size.y - status}, {size.x, status}, still);

  ImGui::SetCursorPosY(em(0.35));
  draw_status_line(app, frames_per_second);
  ImGui::End();

  map_.draw(app);
  fill_quickly(*ImGui::GetBackgroundDrawList(), {0, size.y - status}, {size.x, status}, colours::well);
  draw_tool_strip(app);
  draw_view_card(app);
  draw_inspector(app);
}

}  // namespace warlife::viewer
