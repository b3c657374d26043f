#include <algorithm>
#include <utility>

#include "viewer/panels/panels.hpp"

namespace warlife::viewer {
namespace {

/// A shorter task would only flash.
constexpr Seconds patience{0.25};
constexpr Seconds reading_time{6};

void draw_task(App& app, const Task& task, float width) {
  paragraph(task.name + "…");
  if (!task.done) return;
  ImGui::ProgressBar(static_cast<float>(*task.done), {width - em(7), 0});
  ImGui::SameLine();
  if (ImGui::Button("Cancel")) app.world.cancel();
  tooltip("Stop where it is  (Esc)");
}

}  // namespace

std::optional<Seconds> Messages::draw(App& app) {
  Controller& world = app.world;
  const auto now = Clock::now();
  const std::optional<Task> task = world.report().task;
  busy_since_ = task ? std::optional(busy_since_.value_or(now)) : std::nullopt;
  const bool shows_task = task && now - *busy_since_ >= patience;
  const bool fades = world.notice && !world.notice->is_error;
  if (fades && now - world.notice_time >= reading_time) world.notice.reset();

  // ImGui measures a new card before it shows it, and a busy simulation asks for no second frame.
  if (std::exchange(showed_task_, shows_task) != shows_task) app.is_animating = true;
  if (shows_task || world.notice) {
    const Rect viewport = app.cards_area;
    const float width = std::min(em(27), static_cast<float>(viewport.width) - em(1.2));
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, static_cast<float>(viewport.height)});
    begin_card("messages", vector_of(Point{viewport.x + viewport.width / 2, viewport.y}) + ImVec2{0, em(7.2)},
               {0.5F, 0}, shows_task || !fades ? 0 : ImGuiWindowFlags_NoInputs);
    if (shows_task) draw_task(app, *task, width);
    if (world.notice) paragraph(world.notice->text, fades ? colours::text : colours::error);
    if (world.notice && !fades && ImGui::Button("Close")) world.notice.reset();
    ImGui::End();
  }
  if (task && !shows_task) return patience - (now - *busy_since_);
  return fades ? std::optional(reading_time - (now - world.notice_time)) : std::nullopt;
}

}  // namespace warlife::viewer
