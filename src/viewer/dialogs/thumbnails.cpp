#include "viewer/dialogs/thumbnails.hpp"

#include <algorithm>
#include <cmath>

#include "core/os/machine.hpp"

namespace warlife::viewer {
namespace {

constexpr std::chrono::milliseconds thumbnail_frame{66};
/// Even, so that a rule with B0 does not flash.
constexpr int generations_per_picture = 2;

}  // namespace

Thumbnails::Thumbnails(std::vector<Item> items, Theme theme, int first, int last)
    : items_(std::move(items)),
      pictures_(items_.size()),
      maps_(items_.size()),
      thread_([=, this](const std::stop_token& stop) { run(stop, theme, first, last); }) {}

void Thumbnails::run(const std::stop_token& stop, Theme theme, int first, int last) {
  lower_thread_priority();
  std::vector<std::optional<World>> worlds(items_.size());
  Painter painter;
  painter.theme = theme;
  for (bool is_first_round = true; !stop.stop_requested(); is_first_round = false) {
    const auto next_round = Clock::now() + thumbnail_frame;
    for (std::size_t index = 0; index < worlds.size() && !stop.stop_requested(); ++index) {
      std::optional<World>& world = worlds[index];
      try {
        if (is_first_round) world.emplace(items_[index].scenario, EngineOptions{EngineKind::cpu, "", 1});
        if (!world) continue;
        if (world->generation() >= last) world->restart(items_[index].scenario);
        world->advance(std::max<std::int64_t>(generations_per_picture, first - world->generation()));
        auto map = std::make_shared<const Map>(draw_map(*world, Rect::of(world->size()), 1, painter));
        const std::lock_guard lock(mutex_);
        maps_[index] = std::move(map);
      } catch (const std::exception&) {
        world.reset();  // it can be chosen without a picture
      }
    }
    std::this_thread::sleep_until(next_round);
  }
}

bool Thumbnails::draw_item(std::size_t index, float width, int remark_lines) {
  const Item& item = items_[index];
  const Size cells = item.scenario.size;
  const float inner = width - 2 * em(0.4);
  const ImVec2 picture{inner, std::round(inner * static_cast<float>(cells.height) / static_cast<float>(cells.width))};
  ImGui::PushID(static_cast<int>(index));
  const bool pressed = ImGui::Button("##item", {width, picture.y + em(2.2 + remark_lines)});
  ImGui::PopID();
  name_control(item.name);
  if (!ImGui::IsItemVisible()) return pressed;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 corner = ImGui::GetItemRectMin() + ImVec2{em(0.4), em(0.4)};
  std::unique_lock lock(mutex_);
  std::shared_ptr<const Map> map = maps_[index];
  lock.unlock();
  pictures_[index].set(std::move(map));
  list.AddRectFilled(corner, corner + picture, colours::well);
  pictures_[index].draw(list, Rect::of(cells), {corner.x, corner.y}, inner / static_cast<float>(cells.width), cells,
                        Edges::wrap);
  const ImVec2 words = corner + ImVec2{0, picture.y + em(0.3)};
  ImGui::PushFont(Style::bold());
  draw_text(list, words, elided(item.name, inner));
  ImGui::PopFont();
  draw_text(list, words + ImVec2{0, em(1.15)}, wrapped(item.remark, inner, remark_lines), colours::quiet);
  return pressed;
}

const Thumbnails::Item* Thumbnails::draw(App& app, double least_width, int remark_lines) {
  app.is_animating = true;
  const float room = ImGui::GetContentRegionAvail().x;
  const auto columns = static_cast<std::size_t>(std::max(1.0F, room / em(least_width)));
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float width = std::floor((room + gap) / static_cast<float>(columns) - gap);
  const Item* chosen = nullptr;
  for (std::size_t index = 0; index < items_.size(); ++index) {
    if (index % columns != 0) ImGui::SameLine();
    if (draw_item(index, width, remark_lines)) chosen = &items_[index];
  }
  return chosen;
}

}  // namespace warlife::viewer
