#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "viewer/duel/board.hpp"
#include "viewer/duel/screen.hpp"

namespace warlife::viewer {
namespace {

std::string name_of(const Match& match, int seat) {
  const Player player = match.players().at(seat);
  if (player) return fmt::format("Computer, {}", to_string(*player));
  return match.players().at(1 - seat) ? "You" : fmt::format("Player {}", seat + 1);
}

}  // namespace

std::string verdict_of(const Match& match) {
  const duel::Pair points = match.game().outcome().value().points;
  if (points[duel::white] == points[duel::black]) return fmt::format("A draw, {0} to {0}", points[duel::white]);
  const duel::Side winner = points[duel::white] > points[duel::black] ? duel::white : duel::black;
  const bool is_computer = match.players().at(match.seat_of(winner)).has_value();
  std::string who = fmt::format("{} wins", to_string(winner));
  if (is_computer != match.players().at(match.seat_of(other(winner))).has_value())
    who = is_computer ? "The computer wins" : "You win";
  return fmt::format("{}, {} to {}", who, points[winner], points[other(winner)]);
}

void draw_scores(const Match& match) {
  if (!ImGui::BeginTable("scores", 3)) return;
  ImGui::TableSetupColumn("player", ImGuiTableColumnFlags_WidthStretch);
  for (const char* name : {"cells", "points"}) ImGui::TableSetupColumn(name, ImGuiTableColumnFlags_WidthFixed, em(2.8));
  ImGui::TableNextColumn();
  heading(fmt::format("Game {}", match.game_number()));
  for (const char* name : {"Cells", "Match"}) {
    ImGui::TableNextColumn();
    right_aligned(name, colours::quiet);
  }
  for (const duel::Side side : {duel::white, duel::black}) {
    ImGui::TableNextRow();
    if (match.game().turn() == side) ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, colours::control);
    ImGui::TableNextColumn();
    const ImVec2 middle = ImGui::GetCursorScreenPos() + ImVec2{em(0.7), ImGui::GetFrameHeight() / 2};
    ImGui::GetWindowDrawList()->AddCircleFilled(middle, em(0.45) + 1, colours::quiet);
    draw_stone(*ImGui::GetWindowDrawList(), middle, em(0.45), side);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + em(1.6));
    ImGui::AlignTextToFramePadding();
    label(fmt::format("{}: {}", to_string(side), name_of(match, match.seat_of(side))));
    ImGui::TableNextColumn();
    right_aligned(
        std::to_string((match.is_scored() ? match.game().outcome()->cells : match.game().cells().counts()).at(side)));
    ImGui::TableNextColumn();
    right_aligned(std::to_string(match.total(match.seat_of(side))));
  }
  ImGui::EndTable();
}

void draw_phases(Match& match) {
  const duel::Outcome outcome = match.game().outcome().value();
  const duel::Side picker = outcome.picker.value();
  paragraph(
      fmt::format("Now {}. {} has fewer cells on average, and picks the phase that is scored. Enter picks the best.",
                  outcome.repetition(), to_string(picker)));
  const float width = std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2);
  // Of a long cycle, only the first phase with each pair of counts.
  std::vector<duel::Pair> offered;
  for (int number = 0; number < std::ssize(outcome.phases); ++number) {
    const duel::Pair counts = outcome.phases[number];
    if (outcome.phases.size() > 8 && std::ranges::count(offered, counts) != 0) continue;
    if (offered.size() % 2 == 1) ImGui::SameLine();
    offered.push_back(counts);
    ImGui::PushID(number);
    if (ImGui::Button("##phase", {width, width + em(2.4)})) match.pick_phase(number);
    name_control(fmt::format("Phase {}", number + 1));
    ImGui::PopID();
    if (!ImGui::IsItemVisible()) continue;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetItemRectMin() + ImVec2{em(0.4), em(0.4)};
    const duel::Cells& cells = match.phase(number).cells;
    const int side = std::max(cells.box().width, cells.box().height) + 2;
    const Rect shown{cells.box().x - (side - cells.box().width) / 2, cells.box().y - (side - cells.box().height) / 2,
                     side, side};
    const Board board(list, shown, corner, ImVec2{1, 1} * (width - 2 * em(0.4)));
    board.draw_field(shown, shown);
    board.draw_cells(cells);
    const duel::Pair points = duel::points_for(counts);
    draw_text(list, corner + ImVec2{0, width - em(0.5)},
              fmt::format("White {}, Black {}", counts[duel::white], counts[duel::black]));
    draw_text(list, corner + ImVec2{0, width + em(0.6)},
              fmt::format("Scores {} to {}", points[duel::white], points[duel::black]), colours::quiet);
  }
}

}  // namespace warlife::viewer
