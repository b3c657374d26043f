#include <algorithm>
#include <utility>

#include "viewer/panels/panels.hpp"

namespace warlife::viewer {
namespace {

/// A task is shown only after this long, since a shorter one would only flash.
constexpr Seconds task_delay{0.25};
constexpr Seconds reading_time{6};

void draw_task(App& app, const Task& task, float width) {
  paragraph(task.name + "…");
  name_control(task.name);
  if (!task.done) return;
  ImGui::ProgressBar(static_cast<float>(*task.done), {width - em(7), 0});
  ImGui::SameLine();
  if (ImGui::Button("Cancel")) app.controller.cancel();
  tooltip("Stop where it is  (Esc)");
}

}  // namespace

std::optional<Seconds> Messages::draw(App& app) {
  Controller& controller = app.controller;
  const auto now = Clock::now();
  const std::optional<Task> task = controller.report().task;
  busy_since_ = task ? std::optional(busy_since_.value_or(now)) : std::nullopt;
  const bool shows_task = task && now - *busy_since_ >= task_delay;
  const bool fades = controller.notice && !controller.notice->is_error;
  if (fades && now - controller.notice_time >= reading_time) controller.notice.reset();

  // ImGui takes a frame to measure a new card before showing it, and a busy simulation would not trigger that frame.
  if (std::exchange(showed_task_, shows_task) != shows_task) app.is_animating = true;
  if (shows_task || controller.notice) {
    const Rect viewport = app.cards_area;
    const float width = std::min(em(27), static_cast<float>(viewport.width) - em(1.2));
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, static_cast<float>(viewport.height)});
    begin_card("messages", vector_of(Point{viewport.x + viewport.width / 2, viewport.y}) + ImVec2{0, em(7.2)},
               {0.5F, 0}, shows_task || !fades ? 0 : ImGuiWindowFlags_NoInputs);
    if (shows_task) draw_task(app, *task, width);
    if (controller.notice) paragraph(controller.notice->text, fades ? colours::text : colours::error);
    if (controller.notice && !fades && ImGui::Button("Close")) controller.notice.reset();
    ImGui::End();
  }
  if (task && !shows_task) return task_delay - (now - *busy_since_);
  return fades ? std::optional(reading_time - (now - controller.notice_time)) : std::nullopt;
}

}  // namespace warlife::viewer
