#include <fmt/format.h>

#include "core/context.hpp"
#include "core/text.hpp"
#include "io/values.hpp"
#include "viewer/actions.hpp"
#include "viewer/panels/panels.hpp"

namespace warlife::viewer {

void Transport::draw(App& app) {
  Controller& controller = app.controller;
  const bool roomy = ImGui::GetContentRegionAvail().x > em(50);
  const auto button = [&](const char* name, const std::string& explanation, const std::function<bool()>& pressed) {
    ImGui::BeginDisabled(!is_enabled(action(name), app));
    if (pressed()) perform(action(name), app);
    ImGui::EndDisabled();
    tooltip(hint_for(action(name), explanation));
    ImGui::SameLine(0, em(0.2));
  };
  const auto gap = [&] { ImGui::SameLine(0, em(roomy ? 1.4 : 0.6)); };
  button("Reset",
         fmt::format("Back to generation {}, keeping your edits of the rules",
                     with_commas(controller.report().last_start)),
         [] { return icon_button(Icon::reset, "##reset"); });
  button("Step back", "One generation back", [] { return icon_button(Icon::step_back, "##back"); });
  button("Run or pause", "", [&] {
    return icon_button(controller.is_running() ? Icon::pause : Icon::play, "##run",
                       controller.is_running() ? "Pause" : "Run", true, em(5));
  });
  button("Step", "One generation on", [] { return icon_button(Icon::step, "##step"); });

  gap();
  int speed = controller.speed();
  const std::string shown =
      speeds.at(speed) == 0 ? "Full speed" : with_commas(static_cast<std::uint64_t>(speeds.at(speed))) + " a second";
  ImGui::SetNextItemWidth(em(roomy ? 10 : 7.5));
  if (ImGui::SliderInt("##speed", &speed, 0, speeds.size() - 1, "", ImGuiSliderFlags_NoInput))
    controller.set_speed(speed);
  const ImVec2 middle = (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) * 0.5F;
  draw_text(*ImGui::GetWindowDrawList(), middle - ImVec2{text_width(shown), em()} * 0.5F, shown);
  tooltip("Generations a second  (+, -)");

  gap();
  ImGui::SetNextItemWidth(em(roomy ? 5.5 : 4));
  app.offer_focus(Field::fast_forward);
  const bool entered = text_input("##generations", generations_);
  ImGui::SameLine(0, em(0.2));
  if (toggle("Fast-forward", false) || entered) {
    controller.attempt(
        [&] { controller.fast_forward(in_context("Fast-forward", [&] { return parse_generation(generations_); })); });
  }
  tooltip(hint_for(action("Fast-forward"), "Exactly that many generations, as one step to undo"));

  gap();
  button("Undo", "Undo " + controller.report().undo_name, [] { return ImGui::Button("Undo"); });
  button("Redo", "Redo " + controller.report().redo_name, [] { return ImGui::Button("Redo"); });
  gap();
  if (roomy) button("Gallery…", "The built-in scenarios", [] { return ImGui::Button("Gallery"); });
  if (const auto frames = controller.report().recorded_frames) {
    button("Finish the recording", "",
           [&] { return toggle(fmt::format("Finish recording ({})###record", *frames).c_str(), true); });
  }
}

}  // namespace warlife::viewer
