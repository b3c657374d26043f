#include <algorithm>

#include "viewer/actions.hpp"
#include "viewer/dialogs/dialogs.hpp"
#include "warlife/version.hpp"

namespace warlife::viewer {
namespace {

void draw_key(std::string_view keys, std::string_view what) {
  const float left = ImGui::GetCursorPosX();
  label(keys);
  ImGui::SameLine(0, 0);
  ImGui::SetCursorPosX(left + em(6.2));
  paragraph(what.substr(0, what.find("…")), colours::quiet);
}

void draw_group(std::string_view group) {
  ImGui::Dummy({0, em(0.4)});
  heading(group);
  for (const Action& action : actions()) {
    const std::string_view keys = action.keys;
    if (action.group == group && !keys.empty())
      draw_key(keys.size() > 12 ? keys.substr(0, keys.find(", ")) : keys, action.name);
  }
}

void draw_keys() {
  const int columns = ImGui::GetContentRegionAvail().x > em(46) ? 3 : 2;
  if (!ImGui::BeginTable("keys", columns)) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.2)});
  ImGui::TableNextColumn();
  draw_group("Run");
  draw_group("View");
  draw_key("Arrows", "Pan");
  ImGui::TableNextColumn();
  draw_group("Tools");
  draw_key("1 to 9", "Choose a faction");
  ImGui::Dummy({0, em(0.4)});
  heading("Pointer");
  draw_key("Wheel", "Zoom");
  draw_key("Trackpad", "Pan; zoom with Ctrl");
  draw_key("Right drag", "Pan, with any tool");
  draw_key("Right click", "Pin a cell");
  draw_key("On the chart", "Go to a generation");
  draw_group("Duel");
  ImGui::TableNextColumn();
  draw_group("Edit");
  if (columns == 2) ImGui::TableNextColumn();
  draw_group("File");
  ImGui::PopStyleVar();
  ImGui::EndTable();
}

void draw_rules() {
  constexpr std::array<std::pair<const char*, const char*>, 6> sections = {{
      {"Counting",
       "Each faction counts a cell's eight neighbours in its own way: its own cells and its allies' as +1, neutrals as "
       "+½, and enemies as −1. "
       "Its support is the same sum without the enemies. A count matches only a whole number: 2.5 and −1 match "
       "nothing."},
      {"A living cell",
       "It survives if its faction's count is one of the S numbers of its rule, and otherwise dies. It never changes "
       "sides in one step."},
      {"An empty cell",
       "Every faction whose count is one of its B numbers qualifies, even with no cell of its own nearby. Of several, "
       "the one with the greatest support is born. "
       "A tie gives no birth, unless ties go to the faction with the most own neighbours."},
      {"Weights and shapes",
       "A faction hunts one that it harms more than it is harmed. A one-way weight, from −2 to 2, replaces what one "
       "faction counts another as, and adds to its support if it is "
       "positive. Letters narrow a count to some shapes, as in B2-a/S12. They match only where every neighbour weighs "
       "0 "
       "or 1."},
      {"Chance",
       "If nobody is born, each faction with a spontaneous chance rolls for the cell. Exactly one success is a birth; "
       "two or more cancel. "
       "The same seed always gives the same rolls."},
      {"Surprises",
       "Allies with the same births and the same diplomacy always tie. A faction with no cells can come back, since "
       "six neutral neighbours count as 3. "
       "The inspector explains any cell: zoom in and point at it."},
  }};
  for (const auto& [title, text] : sections) {
    ImGui::Spacing();
    heading(title);
    paragraph(text);
  }
  ImGui::Spacing();
  paragraph("warlife " + std::string(version) + ". The war follows Naim's War of Life.", colours::quiet);
}

}  // namespace

Dialog description_dialog(const App& app) {
  const Report& report = app.controller.report();
  return {"Name and comments", 40, [text = report.description](App& shown) {
            paragraph(text);
            return toggle("Close", true) || shown.entered();
          }};
}

Dialog help_dialog() {
  return {
      "Keys and rules", 54, [page = 0](App& app) mutable {
        page = choice({"Keys", "The rules of the war"}, page).value_or(page);
        ImGui::BeginChild(page == 0 ? "keys" : "rules", {0, std::min(em(28), ImGui::GetIO().DisplaySize.y - em(9.5))});
        page == 0 ? draw_keys() : draw_rules();
        ImGui::EndChild();
        return toggle("Close", true) || app.entered();
      }};
}

}  // namespace warlife::viewer
