// The head of the Factions page. A war is shown as its factions on a circle, with a line for how each pair stands, and
// the same in words beside it.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/rules/states.hpp"
#include "core/text.hpp"
#include "io/input_file.hpp"
#include "viewer/actions.hpp"
#include "viewer/model/watch/war_in_words.hpp"
#include "viewer/panels/panels.hpp"

namespace warlife::viewer {
namespace {

/// With more, the usual stance gets no lines.
constexpr int most_factions_all_linked = 6;
constexpr int most_overview_lines = 5;

float length_of(ImVec2 vector) { return std::hypot(vector.x, vector.y); }

/// Hunting is an arrow, fighting a thin line, helping a green one, and the rest are dashed or dotted.
void draw_link(ImVec2 from, ImVec2 to, const WarInWords::Link& link) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float length = length_of(to - from);
  if (length < 1) return;
  const ImVec2 along = (to - from) * (1 / length);
  if (link.stance == Stance::mingles || link.stance == Stance::ignores) {
    const float step = em(0.45);
    const float dash = link.stance == Stance::mingles ? 0.6F * step : 0.2F * step;
    for (int index = 0; static_cast<float>(index) * step < length; ++index) {
      const ImVec2 start = from + along * (static_cast<float>(index) * step);
      list.AddLine(start, start + along * dash, colours::quiet, em(0.09));
    }
    return;
  }
  ImU32 colour = link.stance == Stance::helps ? colours::helping : colours::fighting;
  if (link.stance == Stance::hunts) colour = colours::text;
  const ImVec2 neck = link.is_mutual ? to : to - along * std::min(em(0.55), length);
  list.AddLine(from, neck, colour, em(link.stance == Stance::fights ? 0.09 : 0.13));
  const ImVec2 across = ImVec2{along.y, -along.x} * em(0.28);
  if (!link.is_mutual) list.AddTriangleFilled(to, neck - across, neck + across, colour);
}

/// Where the factions' dots are.
class Circle {
 public:
  Circle(ImVec2 corner, float side, int count)
      : count_(count),
        radius_(std::min(em(0.7), 0.55F * side / static_cast<float>(count))),
        reach_(side / 2 - radius_ - 3),
        middle_(corner + ImVec2{side / 2, side / 2 + (count == 3 ? reach_ / 4 : 0)}) {}

  [[nodiscard]] float radius() const { return radius_; }

  [[nodiscard]] ImVec2 dot(int number) const {
    const double angle = 2 * std::numbers::pi * (number - 1) / count_ - std::numbers::pi / (count_ == 2 ? 1 : 2);
    return middle_ + vector_of(Place{std::cos(angle), std::sin(angle)}) * reach_;
  }

  /// 0 if no dot is there.
  [[nodiscard]] int faction_at(ImVec2 pixel) const {
    for (int number = 1; number <= count_; ++number) {
      if (length_of(pixel - dot(number)) <= radius_ + 2) return number;
    }
    return 0;
  }

  void draw_between(const WarInWords::Link& link) const {
    const ImVec2 way = dot(link.to) - dot(link.from);
    const ImVec2 margin = way * std::min(0.3F, (radius_ + 3) / length_of(way));
    draw_link(dot(link.from) + margin, dot(link.to) - margin, link);
  }

 private:
  int count_;
  float radius_;
  float reach_;
  ImVec2 middle_;
};

/// A click chooses a faction, and a drag from one to another asks how they are to stand.
void take_picture_input(App& app, const Circle& circle) {
  static int from = 0;
  static int to = 0;
  const ImVec2 pointer = ImGui::GetIO().MousePos;
  const int pointed = circle.faction_at(pointer);
  if (ImGui::IsItemActivated()) from = pointed;
  const int count = app.controller.rules().size();
  if (from >= 1 && from <= count) {
    if (ImGui::IsItemActive() && pointed != from) draw_link(circle.dot(from), pointer, {0, 0, Stance::hunts, false});
    if (ImGui::IsItemDeactivated()) to = pointed;
    if (ImGui::IsItemDeactivated() && to == from) app.controller.choose_faction(from);
    if (ImGui::IsItemDeactivated() && to != from && to != 0) ImGui::OpenPopup("stance");
  }
  tooltip((pointed == 0 ? "" : app.controller.rules().faction(pointed).name + ". ") +
          "Drag from one dot to another, to set how they stand");
  if (std::min(from, to) >= 1 && std::max(from, to) <= count && from != to) draw_stance_popup(app, from, to);
}

void draw_picture(App& app, const WarInWords& words) {
  const Controller& controller = app.controller;
  const int count = controller.rules().size();
  const float side = em(7);
  const Circle circle(ImGui::GetCursorScreenPos(), side, count);
  for (const WarInWords::Link& link : words.links) {
    if (count <= most_factions_all_linked || !words.is_usual(link)) circle.draw_between(link);
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (int number = 1; number <= count; ++number) {
    const ImVec2 half{circle.radius(), circle.radius()};
    list.AddCircleFilled(circle.dot(number), circle.radius(), colour_of(controller.colour(number)));
    if (number == controller.faction()) list.AddCircle(circle.dot(number), circle.radius() + 2, colours::text);
    name_area(fmt::format("Dot {}", number), circle.dot(number) - half, half * 2);
  }
  ImGui::InvisibleButton("picture", {side, side});
  take_picture_input(app, circle);
}

void draw_war_in_words(App& app, const WarInWords& words) {
  ImGui::BeginGroup();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.35), em(0.2)});
  for (const WarInWords::Line& line : words.lines) {
    const ImVec2 start = ImGui::GetCursorScreenPos() + ImVec2{0, em(0.55)};
    const bool is_drawn =
        line.link && (app.controller.rules().size() <= most_factions_all_linked || !words.is_usual(*line.link));
    if (is_drawn) draw_link(start, start + ImVec2{em(1.2), 0}, *line.link);
    ImGui::Dummy({em(1.2), em()});
    ImGui::SameLine();
    label(wrapped(line.text, ImGui::GetContentRegionAvail().x, 2));
    name_control(line.text);
  }
  ImGui::PopStyleVar();
  ImGui::Dummy({});
  action_button(app, "Hunt in a ring…",
                "Each faction hunts the next, so that no front ever rests. It takes three or more");
  ImGui::EndGroup();
}

void draw_description(App& app) {
  const Report& report = app.controller.report();
  std::string_view rest = report.description;
  heading(wrapped(rest.empty() ? report.name : take_line(rest), ImGui::GetContentRegionAvail().x, 2));
  if (rest.empty()) return;
  std::string comments(trim(rest.substr(0, 400)));
  std::ranges::replace(comments, '\n', ' ');
  label(wrapped(comments, ImGui::GetContentRegionAvail().x, 4), colours::quiet);
  action_button(app, "Name and comments…", "", "Read all…");
}

}  // namespace

void draw_overview(App& app) {
  if (fighter_count(app.controller.rules()) <= 1) return draw_description(app);
  const WarInWords words(app.controller.rules(), app.controller.faction(), most_overview_lines);
  draw_picture(app, words);
  ImGui::SameLine(0, em(0.6));
  draw_war_in_words(app, words);
}

}  // namespace warlife::viewer
