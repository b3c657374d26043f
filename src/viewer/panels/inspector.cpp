#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "viewer/panels/panels.hpp"

namespace warlife::viewer {
namespace {

/// Unpinned, it cannot be scrolled, so it has only the factions that matter most.
constexpr std::size_t most_rows = 8;

void draw_neighbourhood(const Controller& controller, const Inspection& found) {
  const float side = em(1);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  for (int place = 0; place < 9; ++place) {
    const int state =
        place == 4 ? found.explanation.state : found.explanation.neighbours.at(place < 4 ? place : place - 1);
    const ImVec2 low = corner + vector_of(Point{place % 3, place / 3}) * side;
    ImGui::GetWindowDrawList()->AddRectFilled(
        low, low + ImVec2{side - 1, side - 1},
        state == 0 ? colours::well : colour_of(controller.colour(found.rules, state)));
  }
  ImGui::GetWindowDrawList()->AddRect(corner + ImVec2{side - 1, side - 1}, corner + ImVec2{2 * side, 2 * side},
                                      colours::text);
  ImGui::Dummy({3 * side, 3 * side});
}

void draw_claims(const Controller& controller, const Inspection& found, bool all) {
  const Explanation& explanation = found.explanation;
  std::vector<int> numbers(found.rules.size());
  std::iota(numbers.begin(), numbers.end(), 1);
  std::erase_if(numbers, [&](int number) { return found.rules.faction(number).rule.is_wall; });
  const std::size_t fighters = numbers.size();
  if (!all && numbers.size() > most_rows) {
    std::ranges::stable_sort(numbers, std::greater{}, [&](int number) {
      const Explanation::Claim& claim = explanation.claims[number - 1];
      return std::tuple(number == explanation.state || number == explanation.next, claim.qualifies,
                        claim.standing.support);
    });
    numbers.resize(most_rows);
  }
  if (!ImGui::BeginTable("claims", 4)) return;
  ImGui::TableSetupColumn("faction", ImGuiTableColumnFlags_WidthStretch);
  for (const double width : {2.7, 3.5, 3.9}) ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(width));
  const auto cell = [](std::string_view text, ImU32 colour) {
    ImGui::TableNextColumn();
    right_aligned(text, colour);
  };
  for (const char* title : {"", "Count", "Support", explanation.state == 0 ? "Qualifies" : "Survives"})
    cell(title, colours::quiet);
  for (const int number : numbers) {
    const Explanation::Claim& claim = explanation.claims[number - 1];
    const bool matters = explanation.state == 0 || explanation.state == number;
    const ImU32 colour = claim.qualifies || explanation.state == number ? colours::text : colours::quiet;
    ImGui::TableNextColumn();
    swatch(controller.colour(found.rules, number));
    fitted_label(found.rules.faction(number).name, colour);
    cell(claim.count, colour);
    cell(fmt::format("{}", claim.standing.support), colour);
    cell(claim.qualifies ? "yes" : (matters ? "no" : ""), colour);
  }
  ImGui::EndTable();
  if (all && found.rules.size() > 1)
    paragraph("Own and allied neighbours count 1, neutrals ½ and enemies −1. Support leaves out what is negative.",
              colours::quiet);
  if (!explanation.weights.empty()) paragraph(explanation.weights, colours::quiet);
  if (numbers.size() < fighters) label("Pin the cell to see every faction.", colours::quiet);
}

}  // namespace

void draw_inspector(App& app) {
  Controller& controller = app.controller;
  const std::shared_ptr<const Inspection> found = controller.report().inspection;
  if (!found) return;
  const bool pinned = controller.tools.pinned().has_value();

  const Explanation& explanation = found->explanation;
  ImGui::PushFont(Style::bold());
  paragraph("Next: " + explanation.outcome);
  ImGui::PopFont();
  paragraph(explanation.reason);
  ImGui::Separator();
  draw_neighbourhood(controller, *found);
  ImGui::SameLine();
  ImGui::BeginGroup();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.4), 0});
  heading(explanation.state == 0
              ? "Empty"
              : elided(found->rules.faction(found->rules.kind_of(explanation.state).faction).name, em(7)));
  ImGui::SameLine();
  label(fmt::format("{}, {}", found->cell.x, found->cell.y), colours::quiet);
  paragraph(controller.is_running() && found->origin == CellHistory::unknown ? "Pause to learn how it came to be so."
                                                                             : found->origin,
            colours::quiet);
  ImGui::PopStyleVar();
  ImGui::EndGroup();
  if (!explanation.is_fixed) draw_claims(controller, *found, pinned);
  if (pinned && ImGui::Button("Unpin")) controller.tools.toggle_pin(*controller.tools.pinned());
  if (!pinned) label("Click to pin.", colours::quiet);
}

}  // namespace warlife::viewer
