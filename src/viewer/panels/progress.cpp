// What runs the world, and what tells how that is going: the transport, the status line and the messages.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/text.hpp"
#include "io/values.hpp"
#include "viewer/actions.hpp"
#include "viewer/panels/panels.hpp"

namespace warlife::viewer {

void Transport::draw(App& app) {
  Controller& controller = app.controller;
  const bool roomy = ImGui::GetContentRegionAvail().x > em(58);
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
  const double rate = speeds.at(speed);
  const std::string paced = speed > full_speed ? "Jump " + with_prefix(rate) + "/s"
                                               : with_commas(static_cast<std::uint64_t>(rate)) + " a second";
  const std::string shown = speed == full_speed ? "Full speed" : paced;
  ImGui::SetNextItemWidth(em(roomy ? 10 : 7.5));
  if (ImGui::SliderInt("##speed", &speed, 0, speed_count(controller.report().edges) - 1, "", ImGuiSliderFlags_NoInput))
    controller.set_speed(speed);
  const ImVec2 middle = (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) * 0.5F;
  draw_text(*ImGui::GetWindowDrawList(), middle - ImVec2{text_width(shown), em()} * 0.5F, shown);
  tooltip(controller.report().edges == Edges::unbounded
              ? "Generations a second  (+, -)\nFull speed counts every one. Beyond it, the world jumps over some"
              : "Generations a second  (+, -)");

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
  if (roomy) gap();
  if (roomy) button("Gallery…", "The built-in scenarios", [] { return ImGui::Button("Gallery"); });
  if (const auto frames = controller.report().recorded_frames) {
    button("Finish the recording", "",
           [&] { return toggle(fmt::format("Finish recording ({})###record", *frames).c_str(), true); });
  }
}

void draw_status_line(App& app, double frames_per_second) {
  const Controller& controller = app.controller;
  const Report& report = controller.report();
  // Each part has a width of its own, so that changing digits do not shake the rest.
  float left = ImGui::GetCursorPosX();
  const auto part = [&](const std::string& text, double width, ImU32 colour = colours::quiet) {
    if (left + text_width(text) > ImGui::GetWindowWidth() - em(0.5)) return false;
    ImGui::SameLine(left);
    label(text, colour);
    left += std::max(em(width), em(2) * std::ceil((text_width(text) + em(1)) / em(2)));
    return true;
  };
  label("");
  part("Generation " + with_commas(report.generation), 10, colours::text);
  if (const double rate = report.generations_per_second; rate > 0) {
    const std::string cells = fmt::format(", {}cells/s", with_prefix(rate * static_cast<double>(report.size.area())));
    part(fmt::format("{} a second{}", short_number(rate), report.edges == Edges::unbounded ? "" : cells), 14);
  } else {
    part(controller.is_running() || report.task ? "Working" : "Paused", 14);
  }
  if (const auto problem = controller.autosave_problem(); problem && part("No journal on disk", 6, colours::warning))
    tooltip("Your edits would not survive a crash. " + *problem);
  if (report.too_large_for_undo && part("Undo is slow", 6, colours::warning)) {
    tooltip(
        fmt::format("This world is too large for a copy within the undo budget of {} MB. Strokes and rule edits are "
                    "undone at once, but going back past a step runs the world "
                    "again from its start. Edit > Settings has the budget.",
                    controller.settings.undo_megabytes));
  }
  const double zoom = controller.camera.zoom();
  part(zoom >= 1 ? fmt::format("{:.0f} px a cell", zoom) : fmt::format("{} cells a px", short_number(1 / zoom)), 7);
  const auto cell = controller.hovered ? controller.camera.wrapped(*controller.hovered) : std::nullopt;
  const auto& selection = controller.tools.selection();
  part(selection ? to_string(selection->size()) + " selected" : (cell ? fmt::format("{}, {}", cell->x, cell->y) : ""),
       7);
  part(to_string(report.extent.size()) +
           std::array{" torus", ", dead edges", ", unbounded"}.at(static_cast<int>(report.edges)),
       0);
  const std::string engine = fmt::format("{} engine: {}", report.engine, report.device);
  if (part(engine, 0) || part(report.engine + " engine", 0))
    tooltip(fmt::format("{}\nThe window draws {:.0f} frames a second.", engine, frames_per_second));
}

namespace {

/// A task is shown only after this long, since a shorter one would only flash.
constexpr Seconds task_delay{0.25};
constexpr Seconds reading_time{6};

void draw_task(App& app, const Task& task) {
  label(elided(task.text(), ImGui::GetContentRegionAvail().x - (task.done ? em(14) : 0)));
  name_control(task.name);
  if (!task.done || !fit_at_right(em(13))) return;
  if (ImGui::SmallButton("Cancel")) app.controller.cancel();
  tooltip("Stop where it is  (Esc)");
  ImGui::SameLine();
  ImGui::ProgressBar(static_cast<float>(*task.done), {-1, em()});
}

void draw_notice(Controller& controller) {
  const Notice& notice = controller.notice.value();
  label(wrapped(notice.text, ImGui::GetContentRegionAvail().x - (notice.is_error ? em(4.5) : 0)),
        notice.is_error ? colours::error : colours::text);
  if (notice.is_error && fit_at_right(button_width("Close")) && ImGui::SmallButton("Close")) controller.notice.reset();
}

}  // namespace

std::optional<Seconds> Messages::draw(App& app, float bottom, float height, const std::string& advice) {
  Controller& controller = app.controller;
  const auto now = Clock::now();
  const std::optional<Task> task = controller.report().task;
  busy_since_ = task ? std::optional(busy_since_.value_or(now)) : std::nullopt;
  const bool shows_task = task && now - *busy_since_ >= task_delay;
  const bool fades = controller.notice && !controller.notice->is_error;
  if (fades && now - controller.notice_time >= reading_time) controller.notice.reset();

  // ImGui takes a frame to measure a new card before showing it, and a busy simulation would not trigger that frame.
  if (std::exchange(showed_task_, shows_task) != shows_task) app.is_animating = true;
  if (shows_task || controller.notice || !advice.empty()) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        {ImGui::GetStyle().WindowPadding.x, std::floor((height - em()) / 2)});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, controller.notice ? colours::notice : colours::panel);
    begin_card("messages", {0, bottom}, ImGui::GetIO().DisplaySize.x, height, bottom / 2);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    const bool advises = !shows_task && !controller.notice;
    if (shows_task) draw_task(app, *task);
    if (controller.notice) draw_notice(controller);
    if (advises) fitted_label(advice, colours::advice);
    ImGui::End();
  }
  if (task && !shows_task) return task_delay - (now - *busy_since_);
  return fades ? std::optional(reading_time - (now - controller.notice_time)) : std::nullopt;
}

}  // namespace warlife::viewer
