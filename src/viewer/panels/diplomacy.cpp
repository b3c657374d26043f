#include <fmt/format.h>

#include <algorithm>

#include "core/rules/states.hpp"
#include "io/overrides.hpp"
#include "viewer/model/edit/war_designs.hpp"
#include "viewer/panels/panels.hpp"

namespace warlife::viewer {
namespace {

struct Look {
  const char* sign;
  const char* word;
  const char* weight;
  ImU32 colour;
};

/// In the order of Relation.
constexpr std::array<Look, 3> looks = {{{"½", "neutral", "+½", colours::control},
                                        {"+", "allies", "+1", colours::ally},
                                        {"−", "enemies", "−1", colours::enemy}}};

/// Also takes away the one-way weights within those pairs, so that the relations hold as they are shown.
void set_relations(App& app, std::vector<Event::Treaty> treaties) {
  const RuleSet& rules = app.controller.rules();
  Edit edit{{}, "Diplomacy"};
  for (const Event::Treaty& treaty : treaties) {
    for (const auto& [from, to] : {std::pair(treaty.first, treaty.second), {treaty.second, treaty.first}}) {
      const int seen = rules.find(to).value();
      if (rules.one_way_weight(rules.find(from).value(), seen) && !rules.faction(seen).rule.is_wall)
        edit.event.weights.push_back({from, to});
    }
  }
  edit.event.treaties = std::move(treaties);
  app.controller.attempt([&] { app.controller.edit(edit); });
}

void set_ties(App& app, Ties ties) {
  Edit edit{{}, "Ties"};
  edit.event.ties = ties;
  if (ties != app.controller.rules().ties()) app.controller.edit(edit);
}

bool relation_button(const char* name, const Look& look, ImVec2 size = {}) {
  ImGui::PushStyleColor(ImGuiCol_Button, look.colour);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, with_alpha(look.colour, 200));
  const bool pressed = ImGui::Button(name, size);
  ImGui::PopStyleColor(2);
  return pressed;
}

/// The weights from -2 to 2, in halves.
constexpr std::array weight_signs = {"−2", "−1½", "−1", "−½", "0", "½", "1", "1½", "2"};

Look look_of(double weight) {
  const char* sign = weight_signs.at(static_cast<int>(2 * weight) + 4);
  return {sign, "", sign, weight < 0 ? colours::enemy : (weight >= 1 ? colours::ally : colours::control)};
}

/// How the faction of a row sees that of a column. A one-way weight is shown as its number, in a frame.
void draw_square(App& app, const RuleSet& rules, int row, int column, float side) {
  const auto relation = static_cast<int>(rules.relation(row, column));
  const std::optional<double> weight = rules.one_way_weight(row, column);
  const bool is_wall = rules.faction(column).rule.is_wall;
  const Look look = weight || is_wall ? look_of(rules.weight(row, column)) : looks.at(relation);
  const std::string& own = rules.faction(row).name;
  const std::string& other = rules.faction(column).name;
  const bool is_mutual = !weight && !is_wall && !rules.one_way_weight(column, row);
  ImGui::PushID(row * 32 + column);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  const bool pressed = relation_button(look.sign, look, {side - 2, side - 2});
  name_control(fmt::format("Row {}, column {}", row, column));
  ImGui::PopStyleVar();
  if (weight) {
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), colours::text,
                                        ImGui::GetStyle().FrameRounding);
  }
  if (pressed && is_mutual) set_relations(app, {{own, other, static_cast<Relation>((relation + 1) % 3)}});
  if ((pressed && !is_mutual) || ImGui::IsItemClicked(ImGuiMouseButton_Right)) ImGui::OpenPopup("stance");
  if (ImGui::IsItemHovered() && is_mutual) {
    tooltip(fmt::format("{} and {} are {}: each counts the other's cells as {}. Click to make them {}.", own, other,
                        look.word, look.weight, looks.at((relation + 1) % 3).word));
  } else if (ImGui::IsItemHovered() && is_wall) {
    tooltip(fmt::format("{} counts the cells of the wall {} as {}. Click to change that.", own, other, look.weight));
  } else if (ImGui::IsItemHovered()) {
    tooltip(fmt::format("{0}. {1} counts {2}'s cells as {3}, and {2} counts {1}'s as {4}. Click to change that.",
                        pair_sentence(rules, row, column), own, other, look.weight,
                        look_of(rules.weight(column, row)).weight));
  }
  draw_stance_popup(app, row, column);
  ImGui::PopID();
}

/// A matrix of more factions has numbers beside the colours, and can be enlarged.
constexpr int most_factions_in_panel = 8;

void draw_column_head(const Controller& controller, int number, float side, bool is_numbered) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float height = is_numbered ? em(1.6) : em(0.6);
  ImGui::Dummy({side - 2, height});
  tooltip(controller.rules().faction(number).name);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner + ImVec2{2, height - em(0.5)}, corner + ImVec2{side - 4, height - em(0.15)},
                     colour_of(controller.colour(number)), em(0.15));
  const std::string text = is_numbered ? std::to_string(number) : "";
  draw_text(list, corner + ImVec2{std::floor((side - 2 - text_width(text)) / 2), 0}, text, colours::quiet);
}

/// The names and the column heads stay in place while the rest scrolls.
void draw_matrix(App& app, float names, float most_height) {
  const RuleSet rules = app.controller.rules();
  const auto count = static_cast<float>(rules.size());
  const bool is_numbered = rules.size() > most_factions_in_panel;
  const float room = ImGui::GetContentRegionAvail().x - names;
  const float heads = is_numbered ? em(1.6) : em(0.6);
  const float side = std::clamp(std::floor(std::min(room, most_height - heads - 2) / count), em(1.25), em(1.75));
  const float height = heads + 2 + side * static_cast<float>(fighter_count(rules)) +
                       (side * count > room ? ImGui::GetStyle().ScrollbarSize : 0);
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {0, 0});
  constexpr ImGuiTableFlags flags = ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY | ImGuiTableFlags_NoPadInnerX;
  const bool is_shown = ImGui::BeginTable("matrix", rules.size() + 1, flags, {0, std::min(height, most_height)});
  if (is_shown) {
    for (int column = 0; column <= rules.size(); ++column)
      ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed | ImGuiTableColumnFlags_NoResize,
                              column == 0 ? names : side);
    ImGui::TableSetupScrollFreeze(1, 1);
    ImGui::TableNextColumn();
    for (int column = 1; column <= rules.size(); ++column) {
      if (ImGui::TableNextColumn()) draw_column_head(app.controller, column, side, is_numbered);
    }
    for (int row = 1; row <= rules.size(); ++row) {
      if (rules.faction(row).rule.is_wall) continue;  // it counts nobody
      ImGui::TableNextRow(0, side);
      ImGui::TableNextColumn();
      ImGui::SetCursorPosY(ImGui::GetCursorPosY() + std::floor((side - em()) / 2) - 1);
      swatch(app.controller.colour(row));
      fitted_label((is_numbered ? std::to_string(row) + ' ' : "") + rules.faction(row).name);
      for (int column = 1; column <= rules.size(); ++column) {
        if (ImGui::TableNextColumn() && column != row) draw_square(app, rules, row, column, side);
      }
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
  paragraph("How each row counts the cells of each column. Right-click to make one hunt another.", colours::quiet);
}

Dialog matrix_dialog() {
  return {"Diplomacy", 52, [](App& app) {
            draw_matrix(app, em(9), ImGui::GetIO().DisplaySize.y - em(9));
            return toggle("Close", true);
          }};
}

void draw_all(App& app) {
  caption("All are", 4);
  for (const Relation relation : {Relation::ally, Relation::neutral, Relation::enemy}) {
    const Look& look = looks.at(static_cast<int>(relation));
    if (relation != Relation::ally) ImGui::SameLine(0, em(0.15));
    if (relation_button(fmt::format("{} {}", look.sign, look.word).c_str(), look))
      set_relations(app, treaties_among_all(app.controller.rules(), relation));
  }
}

}  // namespace

void draw_stance_popup(App& app, int from, int to) {
  if (!ImGui::BeginPopup("stance")) return;
  const RuleSet rules = app.controller.rules();
  if (rules.faction(from).rule.is_wall) std::swap(from, to);
  const std::string& giver = rules.faction(from).name;
  const std::string& seen = rules.faction(to).name;
  const auto offer = [&](const std::string& name, bool is_so, const Event& event, ImVec2 size = {}) {
    if (!toggle(name.c_str(), is_so, size)) return;
    app.controller.attempt([&] { app.controller.edit(Edit{event, "Diplomacy"}); });
    ImGui::CloseCurrentPopup();
  };
  heading(fmt::format("{} … {}", giver, seen));
  for (const Stance stance :
       {Stance::hunts, Stance::flees, Stance::fights, Stance::helps, Stance::mingles, Stance::ignores}) {
    if (rules.faction(to).rule.is_wall) break;
    if (stance != Stance::hunts) ImGui::SameLine(0, em(0.15));
    offer(std::string(to_string(stance)), stance == stance_of(rules, from, to), stance_event(rules, from, to, stance));
  }
  ImGui::Separator();
  const auto weighing = [&](std::optional<double> weight) {
    Event event;
    event.weights = {{giver, seen, weight}};
    return event;
  };
  label(fmt::format("Or exactly: {} counts each cell of {} as", giver, seen), colours::quiet);
  for (int index = 0; index < std::ssize(weight_signs); ++index) {
    if (index > 0) ImGui::SameLine(0, em(0.15));
    const double weight = (index - 4) / 2.0;
    offer(weight_signs.at(index), weight == rules.one_way_weight(from, to), weighing(weight), {em(2.6), 0});
  }
  const Look& mutual = looks.at(static_cast<int>(rules.relation(from, to)));
  offer(fmt::format("Go back to the diplomacy: {}, {}", mutual.word, mutual.weight), !rules.one_way_weight(from, to),
        weighing(std::nullopt));
  if (app.escaped()) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

void draw_diplomacy(App& app) {
  heading("Diplomacy");
  if (app.controller.rules().size() > most_factions_in_panel) {
    ImGui::SameLine(0, em(1));
    if (ImGui::SmallButton("Enlarge…")) app.show(matrix_dialog());
  }
  if (app.controller.rules().size() == 1) return paragraph("Add a faction to have allies and enemies.", colours::quiet);
  if (const auto groups = app.controller.rules().warnings(); !groups.empty()) {
    for (const std::string& warning : groups) paragraph(warning + '.', colours::warning);
    if (ImGui::Button("Give ties to the majority")) set_ties(app, Ties::majority);
  }
  draw_matrix(app, em(5.5), em(15));
  draw_all(app);
  caption("A tie gives");
  if (const auto ties = choice({"no birth", "the majority"}, static_cast<int>(app.controller.rules().ties())))
    set_ties(app, static_cast<Ties>(*ties));
  tooltip("When several factions could be born with equal support: nobody is, or the one with the most own neighbours");
}

}  // namespace warlife::viewer
