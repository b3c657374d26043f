// The side panel's page "World and patterns".

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/text.hpp"
#include "io/values.hpp"
#include "viewer/actions.hpp"
#include "viewer/panels/panels.hpp"

namespace warlife::viewer {
namespace {

void draw_randomise(App& app) {
  heading("Random cells");
  caption("Fill");
  auto percent = static_cast<float>(100 * app.fill.density);
  if (ImGui::SliderFloat("##density", &percent, 0, 100, "%.1f%%", ImGuiSliderFlags_AlwaysClamp))
    app.fill.density = std::round(10.0 * percent) / 1000;
  caption("Layout");
  if (ImGui::BeginCombo("##layout", std::string(to_string(app.fill.layout)).c_str())) {
    for (const std::string_view word : layout_words) {
      if (selectable_text(word, word == to_string(app.fill.layout))) app.fill.layout = parse_layout(word);
    }
    ImGui::EndCombo();
  }
  caption("Seed");
  ImGui::SetNextItemWidth(em(6));
  app.checked_field("##seed", std::to_string(app.fill_seed), "", [&](const std::string& seed) {
    app.fill_seed = in_context("Seed", [&] { return parse_seed(seed); });
    app.is_seed_typed = true;
  });
  tooltip("The last soup's. Type one for the next");
  ImGui::SameLine();
  checkbox("new each time", app.new_seed_each_time);
  caption("");
  action_button(app, "Randomise",
                "Start a new war, or fill the selection. The cells are shared among all the factions");
  ImGui::SameLine();
  action_button(app, "Clear", "Empty every cell");
}

}  // namespace

void draw_world_panel(App& app) {
  const Report& report = app.controller.report();
  paragraph(fmt::format("{} cells {}, seed {}", to_string(report.extent.size()), edges_phrase(report.edges),
                        report.soup_seed));
  if (report.next_event)
    paragraph(fmt::format("The scenario's next event is at generation {}.", with_commas(*report.next_event)),
              colours::quiet);
  action_button(app, "New world…");
  ImGui::SameLine();
  action_button(app, "Resize…", "Another size or other edges, with the same cells");
  ImGui::SameLine();
  action_button(app, "Gallery…", "The built-in scenarios");
  ImGui::Separator();
  draw_randomise(app);
}

namespace {

void draw_pattern(const Patch& cells, ImVec2 size, Colour colour) {
  const ImVec2 box = vector_of(cells.size());
  const float zoom = std::max(1.0F, std::floor(std::min({em(0.45), (size.x - 4) / box.x, (size.y - em(0.5)) / box.y})));
  const ImVec2 middle = ImGui::GetItemRectMin() + (size - box * zoom) * 0.5F;
  const ImVec2 corner{std::floor(middle.x), std::floor(middle.y)};
  for (int y = 0; y < cells.size().height; ++y) {
    for_each_run(cells, y, [&](int x, int length, int) {
      ImGui::GetWindowDrawList()->AddRectFilled(corner + vector_of(Point{x, y}) * zoom,
                                                corner + vector_of(Point{x + length, y + 1}) * zoom, colour_of(colour));
    });
  }
}

}  // namespace

/// Only one search runs at a time. One for other rules is stopped, and the next starts when it has ended.
void LibraryPanel::update(const Controller& controller) {
  const bool is_stale = rules_ != controller.rules() || faction_ != controller.faction();
  if (is_stale) items_.clear();
  if (search_.valid()) {
    stop_ = stop_ || is_stale;
    if (search_.wait_for(Seconds(0)) != std::future_status::ready) return;
    try {
      items_ = search_.get();
    } catch (const std::exception& error) {
      problem_ = error.what();
    }
  }
  if (!is_stale && !stop_) return;
  rules_ = controller.rules();
  faction_ = controller.faction();
  items_.clear();
  problem_.clear();
  stop_ = false;
  search_ = std::async(std::launch::async, pattern_library, rules_, faction_, std::cref(stop_));
}

void LibraryPanel::draw(App& app) {
  Controller& controller = app.controller;
  update(controller);
  app.is_animating = app.is_animating || search_.valid();
  const Faction& faction = controller.rules().faction(controller.faction());
  heading("Patterns");
  if (faction.rule.is_wall) return paragraph("A wall keeps any shape. Press B, then drag.", colours::quiet);
  if (search_.valid()) {
    paragraph(fmt::format("Trying patterns under {}…", to_string(faction.rule)), colours::quiet);
  } else if (items_.empty()) {
    paragraph(problem_.empty() ? "No small pattern lasts under this rule. Try a colony." : "None: " + problem_ + '.',
              colours::quiet);
  } else {
    paragraph(fmt::format("These work for {}, under {}, away from other cells. Pick one, then click on the world.",
                          faction.name, to_string(faction.rule)),
              colours::quiet);
  }
  const float gap = em(0.3);
  const ImVec2 size{std::floor((ImGui::GetContentRegionAvail().x - 3 * gap) / 4), em(3.4)};
  for (int index = 0; index < std::ssize(items_); ++index) {
    const LibraryPattern& item = items_[index];
    if (index % 4 != 0) ImGui::SameLine(0, gap);
    ImGui::PushID(index);
    if (toggle("##item", controller.tools.clip() && controller.tools.clip()->cells == item.cells, size))
      controller.attempt([&] { controller.tools.hold({item.cells}, controller.rules()); });
    ImGui::PopID();
    draw_pattern(item.cells, size, controller.colour(controller.faction()));
    tooltip(item.name + '\n' + item.remark);
  }
}

}  // namespace warlife::viewer
