// The list of factions, and the chosen one's settings. Its rule is things to click: a button for each count, and a
// small picture for each of its letters.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/arithmetic.hpp"
#include "core/rules/letters.hpp"
#include "core/text.hpp"
#include "io/values.hpp"
#include "viewer/actions.hpp"
#include "viewer/panels/panels.hpp"

namespace warlife::viewer {
namespace {

/// A narrowed count is marked with a dot, and a click makes it whole.
void count_button(CountSet& set, int count, ImVec2 size) {
  const bool is_narrowed = set.is_narrowed(count);
  const bool pressed = toggle(std::to_string(count).c_str(), has_bit(set.counts, count) || is_narrowed, size);
  if (is_narrowed) {
    ImGui::GetWindowDrawList()->AddCircleFilled(
        {ImGui::GetItemRectMax().x - em(0.25), ImGui::GetItemRectMin().y + em(0.25)}, em(0.18), colours::warning);
    tooltip(fmt::format("Only in some shapes: {}", to_string(CountSet{0, set.letters & letters_of_count(count)})));
  }
  if (pressed) set = {static_cast<std::uint16_t>(set.counts ^ 1U << count), set.letters & ~letters_of_count(count)};
}

void draw_counts(const char* name, CountSet& set) {
  ImGui::PushID(name);
  caption(name);
  const float gap = em(0.12);
  const float width = std::floor((ImGui::GetContentRegionAvail().x - 8 * gap) / 9);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (int count = 0; count <= 8; ++count) {
    if (count > 0) ImGui::SameLine(0, gap);
    count_button(set, count, {width, 0});
    name_control(fmt::format("{} {}", name, count));
  }
  ImGui::PopStyleVar();
  ImGui::PopID();
}

ImVec2 letter_button_size() { return {3 * em(0.5) + em(0.5), 3 * em(0.5) + em(1.5)}; }

/// `centre` is the colour of the cell in the middle of the picture.
bool letter_button(const Letter& letter, bool on, ImU32 colour, ImU32 centre) {
  const bool pressed = toggle(fmt::format("##{}{}", letter.count, letter.name).c_str(), on, letter_button_size());
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float side = em(0.5);
  const float margin = std::floor((letter_button_size().x - 3 * side + 1) / 2);
  const ImVec2 corner = ImGui::GetItemRectMin() + ImVec2{margin, margin};
  list.AddRectFilled(corner - ImVec2{1, 1}, corner + ImVec2{3 * side, 3 * side}, colours::well);
  for (int place = 0; place < 9; ++place) {
    const ImVec2 low = corner + vector_of(Point{place % 3, place / 3}) * side;
    if (place != 4 && !has_bit(letter.example, place < 4 ? place : place - 1)) continue;
    list.AddRectFilled(low, low + ImVec2{side - 1, side - 1}, place == 4 ? centre : with_alpha(colour, on ? 255 : 140));
  }
  const std::string name(1, letter.name);
  draw_text(list, corner + ImVec2{std::floor((3 * side - text_width(name)) / 2), 3 * side}, name,
            on ? colours::text : colours::quiet);
  return pressed;
}

void draw_letters(CountSet& set, ImU32 colour, ImU32 centre) {
  for (int index = 0; index < std::ssize(all_letters()); ++index) {
    const Letter& letter = all_letters().at(index);
    const bool starts_row = index == 0 || all_letters().at(index - 1).count != letter.count;
    if (starts_row) count_button(set, letter.count, letter_button_size());
    ImGui::SameLine(0, em(starts_row ? 0.6 : 0.15));
    if (letter_button(letter, has_bit(set.matching_letters(), index), colour, centre))
      set = set.with_only(set.matching_letters() ^ Letters{1} << index);
  }
}

void draw_shapes(App& app, const Faction& faction, CountSet& births, CountSet& survivals) {
  caption("");
  action_button(app, "Choose a rule…", "Named rules, each shown at work in this war");
  ImGui::SameLine();
  if (toggle("Shapes…", false)) ImGui::OpenPopup("shapes");
  tooltip("Let a count match only where the neighbours form certain shapes, as in B2-a/S12");
  if (!ImGui::BeginPopup("shapes")) return;
  static int page = 0;
  page = choice({"Born at", "Survives at"}, page).value_or(page);
  ImGui::SameLine(0, em(0.8));
  label(to_string(faction.rule), colours::quiet);
  draw_letters(page == 0 ? births : survivals, colour_of(app.controller.colour(app.controller.faction())),
               page == 0 ? colours::control : colours::text);
  label("Each picture stands for its turns and mirror images too.", colours::quiet);
  if (app.escaped()) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

/// Returns the rule's new number of states.
int draw_stages(const RuleSet& rules, Rule rule) {
  caption("Fades for");
  static int dragged = 0;  // the slider's own, until it is let go
  static bool is_dragging = false;
  if (!is_dragging) dragged = rule.stages();
  const int most = rule.stages() + max_factions - rules.highest_state();
  ImGui::SetNextItemWidth(-1);
  ImGui::SliderInt("##stages", &dragged, 0, most,
                   dragged == 0 ? "No time" : (dragged == 1 ? "%d generation" : "%d generations"),
                   ImGuiSliderFlags_AlwaysClamp);
  name_control("Fades for");
  is_dragging = ImGui::IsItemActive();
  tooltip("How long a dead cell lingers. Meanwhile it counts for nobody, and nothing is born on it");
  return is_dragging ? rule.states : dragged + 2;
}

/// Buttons for a faction's counts, stages and letters. Returns its new rule if one was pressed.
std::optional<Rule> draw_rule_editor(App& app, const Faction& faction) {
  if (faction.rule.is_wall) {
    paragraph("A wall's cells never change, and count for nobody unless the diplomacy gives them a weight.",
              colours::quiet);
    return std::nullopt;
  }
  CountSet births = births_of(faction.rule);
  CountSet survivals = survivals_of(faction.rule);
  draw_counts("Born at", births);
  draw_counts("Survives at", survivals);
  const int states = draw_stages(app.controller.rules(), faction.rule);
  draw_shapes(app, faction, births, survivals);
  const Rule edited = rule_of(births, survivals, states);
  return edited == faction.rule ? std::nullopt : std::optional(edited);
}

/// A longer list scrolls.
constexpr int rows_before_scrolling = 7;

/// Edits the chosen faction with the event that `fill_in` completes. Only typed input can make it throw.
void change(App& app, const char* undo_step, const std::function<void(Event&)>& fill_in) {
  Event event = app.controller.faction_event();
  fill_in(event);
  app.controller.edit(Edit{event, undo_step});
}

void draw_row(App& app, int number) {
  Controller& controller = app.controller;
  const Faction& faction = controller.rules().faction(number);
  ImGui::PushID(number);
  ImGui::TableNextColumn();
  ImGui::AlignTextToFramePadding();
  if (ImGui::Selectable("##row", number == controller.faction(),
                        ImGuiSelectableFlags_SpanAllColumns | selectable_overlaps, {0, 0}))
    controller.choose_faction(number);
  static int in_view = 0;
  if (number == controller.faction() && std::exchange(in_view, number) != number &&
      controller.rules().size() > rows_before_scrolling &&
      !ImGui::IsRectVisible(ImGui::GetItemRectMax() - ImVec2{em(2), 1}, ImGui::GetItemRectMax()))
    ImGui::SetScrollHereY();
  ImGui::SameLine(0, 0);
  swatch(controller.colour(number));
  fitted_label(faction.name);
  ImGui::TableNextColumn();
  fitted_label(to_string(faction.rule), colours::quiet);
  ImGui::TableNextColumn();
  const auto reported = controller.report().rules.find(controller.rules().id(number));
  const std::uint64_t population = reported ? controller.report().populations.at(*reported - 1) : 0;
  right_aligned(population < 1'000'000 ? with_commas(population) : with_prefix(static_cast<double>(population)));
  ImGui::TableNextColumn();
  const bool placing = number == controller.faction() && controller.tools.tool() == Tool::place;
  if (toggle("Place", placing)) {
    controller.choose_faction(number);
    controller.tools.choose(placing ? Tool::move : Tool::place);
  }
  tooltip("Click or drag on the world to place this faction's cells");
  ImGui::PopID();
}

/// They are above the list, so that they stay under the pointer as it grows.
void draw_list_buttons(App& app) {
  Controller& controller = app.controller;
  const int count = controller.rules().size();
  ImGui::BeginDisabled(controller.rules().highest_state() == max_factions);
  if (ImGui::Button("+  Add a faction")) controller.attempt([&] { controller.add_faction(); });
  name_control("Add a faction");
  ImGui::EndDisabled();
  tooltip("It takes the war's usual rule and diplomacy, and in a random world it gets three colonies. There can be 31");
  ImGui::SameLine();
  ImGui::BeginDisabled(count == 1);
  if (ImGui::Button("Remove"))
    change(app, "Remove faction", [](Event& event) { event.change = Event::Change::remove; });
  ImGui::EndDisabled();
  tooltip(fmt::format("Remove {} and all its cells", controller.rules().faction(controller.faction()).name));
}

void draw_list(App& app) {
  Controller& controller = app.controller;
  const int count = controller.rules().size();
  const float row = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().CellPadding.y;
  float rules_width = 0;
  for (const Faction& faction : controller.rules().factions())
    rules_width = std::max(rules_width, text_width(to_string(faction.rule)));
  if (ImGui::BeginTable("factions", 4, count > rows_before_scrolling ? ImGuiTableFlags_ScrollY : 0,
                        {0, count > rows_before_scrolling ? (rows_before_scrolling + 0.5F) * row : 0})) {
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("rule", ImGuiTableColumnFlags_WidthFixed, std::min(rules_width, em(6.2)));
    ImGui::TableSetupColumn("population", ImGuiTableColumnFlags_WidthFixed, text_width("888,888"));
    ImGui::TableSetupColumn("place", ImGuiTableColumnFlags_WidthFixed,
                            text_width("Place") + 2 * ImGui::GetStyle().FramePadding.x);
    for (int number = 1; number <= count; ++number) draw_row(app, number);
    ImGui::EndTable();
  }
}

void draw_colour(App& app, Colour colour) {
  static ImVec4 picked;  // the picker's own, until it is let go
  const ImVec4 current = ImGui::ColorConvertU32ToFloat4(colour_of(colour));
  if (ImGui::ColorButton(
          "Colour", current,
          ImGuiColorEditFlags_NoAlpha | ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop)) {
    picked = current;
    ImGui::OpenPopup("colour");
  }
  tooltip(app.controller.settings.theme == Theme::colour_blind ? "Its own colour, which this theme does not show"
                                                               : "Colour");
  if (!ImGui::BeginPopup("colour")) return;
  ImGui::SetNextItemWidth(em(13));
  ImGui::ColorPicker3("##picker", &picked.x,
                      ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                          ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions);
  const ImU32 packed = ImGui::ColorConvertFloat4ToU32(picked);
  if (!ImGui::IsAnyItemActive() && packed != colour_of(colour)) {
    const auto part = [&](int shift) { return static_cast<std::uint8_t>(packed >> shift); };
    change(app, "Colour", [&](Event& event) {
      event.colour = {part(IM_COL32_R_SHIFT), part(IM_COL32_G_SHIFT), part(IM_COL32_B_SHIFT)};
    });
  }
  if (app.escaped()) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace

void draw_factions(App& app) {
  draw_list_buttons(app);
  draw_list(app);
  ImGui::Separator();
  const Faction faction = app.controller.rules().faction(app.controller.faction());
  ImGui::PushID(static_cast<int>(app.controller.rules().id(app.controller.faction())));
  caption("Name");
  ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x - 1);
  app.checked_field("##name", faction.name, "", [&](const std::string& name) {
    change(app, "Name", [&](Event& event) { event.name = trim(name); });
  });
  ImGui::SameLine();
  draw_colour(app, faction.colour);

  caption("Rule");
  app.offer_focus(Field::rule);
  app.checked_field("##rule", to_string(faction.rule), "", [&](const std::string& rule) {
    change(app, "Rule", [&](Event& event) { event.rule = parse_rule(rule); });
  });
  tooltip("Such as B36/S23, B2-a/S12, B2/S345/C4, wall, or a name such as HighLife  (Ctrl+E)");
  if (const std::optional<Rule> edited = draw_rule_editor(app, faction))
    app.controller.attempt([&] { change(app, "Rule", [&](Event& event) { event.rule = edited; }); });

  if (faction.rule.is_wall) return ImGui::PopID();
  caption("By chance");
  const std::string odds = faction.spontaneous == 0 ? "" : "1 in " + with_commas(faction.spontaneous);
  app.checked_field("##chance", odds, "Never. Try 1 in 100,000", [&](const std::string& typed) {
    change(app, "Chance", [&](Event& event) { event.spontaneous = trim(typed).empty() ? 0 : parse_odds(typed); });
  });
  tooltip("The chance of a spontaneous birth, in each empty cell and generation");
  ImGui::PopID();
}

}  // namespace warlife::viewer
