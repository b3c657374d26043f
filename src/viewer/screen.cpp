#include "viewer/screen.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "viewer/actions.hpp"

namespace warlife::viewer {
namespace {

std::string title_of(const Controller& world) {
  const Report& report = world.report();
  if (!world.has_world()) return "warlife";
  std::string state = "generation " + with_commas(report.generation);
  if (report.task || world.is_waiting()) state = "working";
  if (world.is_running()) state = "running";
  return fmt::format("{}{} - {} - warlife", report.name, world.has_unsaved_edits() ? "*" : "", state);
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
    ImGui::EndTabItem();
  }
  ImGui::EndTabBar();
}

std::optional<Seconds> Screen::draw(App& app, double frames_per_second) {
  Controller& world = app.world;
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const float menus = ImGui::GetFrameHeight();
  const float top = menus + ImGui::GetFrameHeight() + em(0.6);
  const float status = em(1.75);
  const float side = world.settings.side_panel ? std::min(em(21.5), std::round(size.x / 2)) : 0;
  const float chart = world.settings.chart && size.y > em(28) ? std::min(em(10), std::round(size.y / 4)) : 0;
  const ImVec2 map{size.x - side, size.y - top - status - chart};
  world.camera.set_viewport({0, static_cast<int>(top), static_cast<int>(map.x), static_cast<int>(map.y)});
  app.window.set_title(title_of(world));
  if (app.window.take_close_request()) perform(action("Quit"), app);
  if (!world.has_world()) return messages_.draw(app);

  if (std::exchange(world_number_, world.report().world_number) != world_number_) {
    if (const auto& fill = world.report().first_fill; fill && fill->density > 0) app.fill = *fill;
    app.fill_seed = world.report().seed + 1;
  }
  const bool is_modal =
      dialogs_.is_open() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId | ImGuiPopupFlags_AnyPopupLevel);
  if (!is_modal && !ImGui::GetIO().WantTextInput) handle_shortcuts(app);
  if (app.input.drop) open_file(app, app.input.drop->file);
  map_.take_input(app);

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
  world.chart_view.columns = 0;
  if (chart > 0) {
    begin_panel("chart", {0, top + map.y}, {map.x, chart}, still);
    chart_.draw(app);
    ImGui::End();
  }
  fill_quickly(*ImGui::GetBackgroundDrawList(), {0, size.y - status}, {size.x, status}, colours::well);
  begin_panel("status", {0, size.y - status}, {size.x, status}, still);

  ImGui::SetCursorPosY(em(0.35));
  draw_status_line(app, frames_per_second);
  ImGui::End();

  map_.draw(app);
  draw_tool_strip(app);
  draw_inspector(app);
  const std::optional<Seconds> soon = messages_.draw(app);
  dialogs_.draw(app);
  return soon;
}

}  // namespace warlife::viewer
