#include "viewer/actions.hpp"
#include "viewer/dialogs/dialogs.hpp"
#include "viewer/panels/panels.hpp"

namespace warlife::viewer {
namespace {

void draw_recent(App& app) {
  if (!ImGui::BeginMenu("Open recent", !app.controller.settings.recent.empty())) return;
  for (const std::string& file : app.controller.settings.recent) {
    if (selectable_text(file)) open_file(app, file);
  }
  ImGui::EndMenu();
}

void draw_item(const Action& item, App& app) {
  std::string name = item.name;
  if (name == "Undo" || name == "Redo")
    name += ' ' + (name == "Undo" ? app.controller.report().undo_name : app.controller.report().redo_name);
  const std::string keys = item.keys;
  if (item.starts_section) ImGui::Separator();
  if (ImGui::MenuItem(name.c_str(), keys.substr(0, keys.find(", ")).c_str(), is_checked(item, app),
                      is_enabled(item, app)))
    perform(item, app);
  name_control(item.name);
  if (name == "Open…") draw_recent(app);
}

}  // namespace

void draw_menus(App& app) {
  for (const char* menu : {"File", "Edit", "Run", "View", "Theme", "Duel", "Help"}) {
    if (!ImGui::BeginMenu(menu)) {
      name_control(menu);
      continue;
    }
    for (const Action& item : actions()) {
      if (item.group == menu) draw_item(item, app);
    }
    if (app.escaped()) ImGui::CloseCurrentPopup();
    ImGui::EndMenu();
  }
  const Report& report = app.controller.report();
  if (report.description.empty()) return;
  ImGui::SameLine(0, em(2));
  fitted_label(report.name + ": " + report.description, colours::quiet);
}

}  // namespace warlife::viewer
