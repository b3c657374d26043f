// A rule as things to click: a button for each count, and a small picture for each of its letters.

#include <fmt/format.h>

#include <cmath>

#include "core/arithmetic.hpp"
#include "core/rules/letters.hpp"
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

}  // namespace

std::optional<Rule> draw_rule_editor(App& app, const Faction& faction) {
  CountSet births = births_of(faction.rule);
  CountSet survivals = survivals_of(faction.rule);
  draw_counts("Born at", births);
  draw_counts("Survives at", survivals);
  draw_shapes(app, faction, births, survivals);
  const Rule edited = rule_of(births, survivals);
  return edited == faction.rule ? std::nullopt : std::optional(edited);
}

}  // namespace warlife::viewer
