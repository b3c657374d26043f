#include "viewer/dialogs/thumbnails.hpp"

#include <algorithm>
#include <cmath>

namespace warlife::viewer {
namespace {

std::vector<Scenario> scenarios_of(const std::vector<Thumbnails::Item>& items) {
  std::vector<Scenario> scenarios(items.size());
  std::ranges::transform(items, scenarios.begin(), &Thumbnails::Item::scenario);
  return scenarios;
}

}  // namespace

Thumbnails::Thumbnails(std::vector<Item> items, Theme theme, int first, int last)
    : items_(std::move(items)), pictures_(items_.size()), miniatures_(scenarios_of(items_), theme, first, last) {}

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
  pictures_[index].set(miniatures_.map(index));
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
