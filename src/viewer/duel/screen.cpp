#include "viewer/duel/screen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/cells/rectangles.hpp"
#include "viewer/actions.hpp"
#include "viewer/duel/board.hpp"
#include "viewer/model/match_words.hpp"
#include "viewer/window/graphics.hpp"

namespace warlife::viewer {
namespace {

/// The players with their colours, cells and points.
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

/// The phases of a cycle as pictures, for a person to pick from.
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

/// The largest that the field can grow without ending the game.
Rect room_of(const duel::Terms& terms) {
  return grown({0, 0, terms.side, terms.side},
               terms.autosize ? (terms.max_side.value_or(max_side) - terms.side) / 2 : 0);
}

void draw_centred(ImDrawList& list, const std::string& text, ImVec2 corner, float width, ImU32 colour) {
  const std::string lines = wrapped(text, width - em(2), 2);
  draw_text(list, corner + ImVec2{std::round((width - text_width(lines)) / 2), 0}, lines, colour);
}

/// The end of the game, on a card over the board. `foot` is the middle of its bottom side.
void draw_result(Match& match, ImVec2 foot, float most_width) {
  const float width = std::min(em(26), most_width);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.5));
  ImGui::PushStyleColor(ImGuiCol_WindowBg, colours::notice);
  begin_card("result", foot - ImVec2{std::round(width / 2), 0}, width, 0, em(12));
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  const auto [headline, explanation] = result_of(match);
  heading(headline);
  name_control(headline);
  paragraph(explanation);
  if (match.is_scored() && toggle("Next game, with colours swapped", true)) match.next_game();
  ImGui::End();
}

void draw_menu(App& app) {
  if (ImGui::MenuItem("New match…")) app.show(new_match_dialog(*app.match));
  if (ImGui::MenuItem("Open…")) app.show(open_game_dialog(app));
  if (ImGui::MenuItem("Save…")) app.show(save_game_dialog(app));
  if (ImGui::MenuItem("Rules…")) app.show(duel_rules_dialog());
  if (ImGui::MenuItem("Back to the war")) app.in_duel = false;
}

}  // namespace

std::string DuelScreen::title_of(const Match& match) {
  return fmt::format("Duel - generation {} - {} - warlife", match.game().generation(), state_of(match));
}

void DuelScreen::skip(Match& match) {
  if (shown_) return shown_.reset();
  match.is_persons_turn() ? match.play(std::nullopt) : void(skipping_ = true);
}

void DuelScreen::browse(const Match& match, int frames) {
  const int last = static_cast<int>(match.frames().size()) - 1;
  const int frame = std::max(0, shown_.value_or(last) + frames);
  shown_ = frame < last ? std::optional(frame) : std::nullopt;
  last_change_ = Clock::now();
}

void DuelScreen::handle_keys(App& app) {
  Match& match = *app.match;
  for (const std::string& key : pressed_keys(app.input)) {
    if (key == "Space" && match.game().cells_to_place() == 0) skip(match);
    if (key == "Backspace" || key == "Ctrl+Z") match.take_back();
    if (key == "H" && !shown_) match.ask_for_hint();
    if (key == "P") previews_ = !previews_;
    if (key == "Enter") match.awaits_phase() ? match.pick_phase(match.game().outcome()->phase) : match.next_game();
    if (key == "Left" || key == "Right") browse(match, key == "Left" ? -1 : 1);
    if (key == "Ctrl+N") app.show(new_match_dialog(match));
    if (key == "Ctrl+O") app.show(open_game_dialog(app));
    if (key == "Ctrl+S") app.show(save_game_dialog(app));
    if (key == "F1" || key == "?") app.show(duel_rules_dialog());
    if (key == "F11") perform(action("Full screen"), app);
    if (key == "Ctrl+Q") perform(action("Quit"), app);
    if (key == "Ctrl+D") app.in_duel = false;
    if (key == "Esc") app.controller.notice.reset();
  }
}

/// Advances the game or its replay when the next frame is due: slowly enough to follow, and faster the longer nobody
/// has played. Returns how soon to call again.
std::optional<Seconds> DuelScreen::pace(Match& match) {
  const auto now = Clock::now();
  const std::vector<Match::Frame>& frames = match.frames();
  if (std::exchange(frames_seen_, frames.size()) != frames.size()) {
    shown_.reset();
    last_change_ = now;
  }
  replaying_ = replaying_ && shown_;
  const bool can_proceed = match.update();
  skipping_ = skipping_ && !match.game().outcome() && !match.is_persons_turn();
  if (shown_ ? !replaying_ : !can_proceed) return std::nullopt;

  const auto end = frames.begin() + shown_.value_or(frames.size() - 1);
  int since_play = 0;
  while (since_play < 300 && end - since_play > frames.begin() && !(end - since_play)->play) ++since_play;
  const Seconds pause(skipping_ ? 0 : 0.45 / (1 + std::max(0, since_play - 8) / 8.0));
  if (now - last_change_ < pause) return pause - (now - last_change_);
  last_change_ = now;
  shown_ ? browse(match, 1) : match.proceed();
  while (skipping_ && Clock::now() - now < Seconds(0.015) && match.update()) match.proceed();
  return Seconds(0);
}

void DuelScreen::draw_board(App& app, ImVec2 corner, ImVec2 size) const {
  Match& match = *app.match;
  const duel::Game& game = match.game();
  const auto& outcome = game.outcome();
  const Match::Frame& frame =
      shown_ ? match.frames().at(*shown_)
             : (match.is_scored() && outcome->picker ? match.phase(outcome->phase) : match.frames().back());
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  fill_quickly(list, corner, size, colours::outside);

  // The view widens in steps, so that the field is seen to grow in it.
  const Rect room = room_of(game.terms());
  const Rect start{0, 0, game.terms().side, game.terms().side};
  const Rect shown = hull(frame.field, intersection(room, grown(start, round_up(std::max(1, -frame.field.x), 4))));
  const float head = em(3.2);
  draw_centred(list, goal_of(match), corner + ImVec2{0, em(0.5)}, size.x, colours::advice);
  const Board board(list, shown, corner + ImVec2{em(1), head}, size - ImVec2{em(2), head + em(1)});
  board.draw_field(frame.field, intersection(room, shown));
  board.draw_cells(frame.cells);
  board.name_first_cell();
  if (const duel::Play played = shown_ ? frame.play : match.last_play())
    board.draw_ring(*played, colours::bright_accent);

  const Point pointed = board.cell_at(ImGui::GetIO().WantCaptureMouse ? ImVec2{-1e6F, -1e6F} : ImGui::GetIO().MousePos);
  const bool may_play = match.is_persons_turn() && !shown_;
  const bool is_legal = may_play && game.objection(pointed).empty();
  if (may_play) board.draw_options(game, pointed);
  if (previews_ && (shown_ || !outcome)) {
    const duel::Cells cells =
        is_legal ? frame.cells.with(pointed, frame.cells.at(pointed) ? std::nullopt : game.turn()) : frame.cells;
    board.draw_preview(cells, match.preview(cells, frame));
  }
  for (const duel::Play& play : match.hint()) {
    if (play && !shown_) board.draw_ring(*play, colours::warning);
  }
  if (is_legal && ImGui::IsMouseClicked(0)) return match.play(pointed);
  if (!outcome || shown_) return;
  // It goes in the half of the board that has fewer of the cells.
  const Rect box = frame.cells.box();
  const bool goes_below = 2 * box.y + box.height < 2 * shown.y + shown.height;
  draw_result(match, {corner.x + size.x / 2, corner.y + (goes_below ? size.y - em(2) : head + em(8.5))},
              size.x - em(4));
}

void DuelScreen::draw_turn(App& app) {
  Match& match = *app.match;
  const duel::Game& game = match.game();
  heading(match.is_scored() ? verdict_of(match) : state_of(match));
  ImGui::SameLine();
  right_aligned(fmt::format("Generation {}", game.generation()), colours::quiet);
  if (match.awaits_phase()) return draw_phases(match);
  if (game.outcome())
    return paragraph("Enter starts the next game, and the arrow keys look back at this one.", colours::quiet);

  const bool places = game.cells_to_place() > 0;
  ImGui::BeginChild("advice", {0, em(6.6)});
  if (const auto side = match.last_pass(); side && !shown_) label(fmt::format("{} passed.", to_string(*side)));
  const TurnAdvice advice =
      shown_ ? TurnAdvice{"You are looking back. Go back to now to play on."} : turn_advice(match);
  paragraph(advice.text, advice.is_urgent ? colours::warning : colours::quiet);
  ImGui::EndChild();
  ImGui::BeginDisabled(places || shown_);
  if (toggle(match.is_persons_turn() || places ? "Pass###skip" : "Skip ahead###skip",
             match.is_persons_turn() && !places && (match.hint().empty() || !match.hint().front()), {em(6), 0}))
    skip(match);
  ImGui::EndDisabled();
  tooltip("Make no move, or skip to your next one  (Space)");
  ImGui::SameLine();
  ImGui::BeginDisabled(!match.is_persons_turn() || shown_);
  if (toggle("Hint", false)) match.ask_for_hint();
  ImGui::EndDisabled();
  tooltip("A good play, and why  (H)");
  if (!places || !match.is_persons_turn() || shown_) return;
  ImGui::SameLine();
  if (toggle("Place for me", false)) match.place_for_person();
  tooltip("Put the rest of your cells where a hint would");
}

void DuelScreen::draw_replay(const Match& match) {
  const int last = static_cast<int>(match.frames().size()) - 1;
  ImGui::BeginDisabled(last == 0);
  if (icon_button(replaying_ ? Icon::pause : Icon::play, "##replay", "Replay", false, em(5.6))) {
    replaying_ = !replaying_;
    if (!shown_) browse(match, -last);
  }
  ImGui::SameLine();
  int frame = std::min(last, shown_.value_or(last));
  ImGui::SetNextItemWidth(-1);
  const std::string text = shown_ ? fmt::format("Generation {}", match.frames().at(frame).generation) : "Now";
  if (ImGui::SliderInt("##frame", &frame, 0, last, text.c_str(), ImGuiSliderFlags_NoInput))
    browse(match, frame - shown_.value_or(last));
  ImGui::EndDisabled();
  if (shown_ && ImGui::Button("Back to now")) shown_.reset();
}

std::optional<Seconds> DuelScreen::draw(App& app, bool takes_keys) {
  if (takes_keys) handle_keys(app);
  if (app.input.drop) app.controller.attempt([&] { open_game(app, app.input.drop->file); });
  const std::optional<Seconds> redraw_in = pace(*app.match);

  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const float top = ImGui::GetFrameHeight();
  const float side = std::min(em(21.5), std::round(size.x / 2));
  draw_board(app, {0, top}, {size.x - side, size.y - top});
  ImGui::SetNextWindowBgAlpha(0);
  if (ImGui::BeginMainMenuBar()) {
    draw_menu(app);
    ImGui::EndMainMenuBar();
  }
  begin_panel("duel", {size.x - side, top}, {side, size.y - top});
  draw_scores(*app.match);
  ImGui::Separator();
  draw_turn(app);
  ImGui::Separator();
  ImGui::BeginDisabled(!app.match->can_take_back());
  if (ImGui::Button("Take back")) app.match->take_back();
  ImGui::EndDisabled();
  tooltip("(Backspace)");
  ImGui::SameLine();
  checkbox("Preview", previews_);
  tooltip("Show the field at the next move, as it would be if you played where you point and nobody else did  (P)");
  draw_marks_key(previews_, app.match->game().terms().interval == 0 ? "the next step" : "the next move");
  draw_replay(*app.match);
  ImGui::Separator();
  paragraph(terms_text(app.match->game()), colours::quiet);
  ImGui::End();
  return redraw_in;
}

}  // namespace warlife::viewer
