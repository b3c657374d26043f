#include <fmt/format.h>

#include <algorithm>

#include "core/context.hpp"
#include "core/edges.hpp"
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
  action_button(app, "Randomise", "Replace the selection, or else every cell, sharing them among all the factions");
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

}  // namespace warlife::viewer
