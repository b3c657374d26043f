#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "viewer/dialogs/dialogs.hpp"
#include "viewer/panels/panels.hpp"

namespace warlife::viewer {
namespace {

/// Where generations and populations lie in the plot.
struct Axes {
  ImVec2 corner;
  ImVec2 size;
  GenerationRange range;
  bool logarithmic = false;
  std::uint64_t low = 0;
  std::uint64_t high = 1;

  [[nodiscard]] double length() const {
    return static_cast<double>(std::max<std::int64_t>(1, range.last - range.first));
  }
  [[nodiscard]] double height(std::uint64_t count) const {
    return logarithmic ? std::log10(static_cast<double>(count) + 0.5) : static_cast<double>(count);
  }
  [[nodiscard]] float x(std::int64_t generation) const {
    return corner.x + size.x * static_cast<float>(static_cast<double>(generation - range.first) / length());
  }
  [[nodiscard]] float y(std::uint64_t count) const {
    return corner.y + size.y * static_cast<float>((height(high) - height(count)) / (height(high) - height(low)));
  }
  [[nodiscard]] std::int64_t generation_at(float place) const {
    return range.first + std::llround((place - corner.x) / size.x * length());
  }
};

void fit(Axes& axes, const Chart& chart) {
  std::uint64_t least = UINT64_MAX;
  for (const auto& [id, spans] : chart.series.lines()) {
    for (const Series::Span& span : spans) {
      least = std::min(least, span.least);
      axes.high = std::max(axes.high, span.most);
    }
  }
  axes.low = std::min(least, axes.high - 1);
  const std::uint64_t margin = (axes.high - axes.low) / 16;
  axes.low -= std::min(axes.logarithmic ? axes.low / 8 : axes.low, margin);
  axes.high += margin;
}

void draw_ticks(const Axes& axes, ImDrawList& list) {
  float last = 1e9;
  const auto level = [&](std::uint64_t count) {
    const float y = std::round(axes.y(count));
    if (count < axes.low || last - y < em(1.1)) return;
    last = y;
    const std::string text = axes.high >= 1'000'000 && count >= 1000 && axes.high - axes.low > axes.high / 20
                                 ? with_prefix(static_cast<double>(count))
                                 : with_commas(count);
    list.AddRectFilled({axes.corner.x, y}, {axes.corner.x + axes.size.x, y + 1}, colours::line);
    draw_text(list, {axes.corner.x - text_width(text) - em(0.4), y - em(0.5)}, text, colours::quiet);
  };
  if (axes.logarithmic && axes.high / 30 > axes.low) {
    for (std::uint64_t count = 1; count <= axes.high; count *= 10) level(count);
  } else {
    const std::uint64_t step = tick_step(axes.high - axes.low, std::max(2, static_cast<int>(axes.size.y / em(1.5))));
    for (std::uint64_t count = axes.low / step * step; count <= axes.high; count += step) level(count);
  }
  const float widest = text_width(with_commas(axes.range.last)) + em(3);
  const auto step = static_cast<std::int64_t>(
      tick_step(static_cast<std::uint64_t>(axes.length()), std::max(1, static_cast<int>(axes.size.x / widest))));
  for (std::int64_t generation = (axes.range.first + step - 1) / step * step; generation <= axes.range.last;
       generation += step) {
    const std::string text = with_commas(generation);
    const float left =
        std::min(axes.x(generation) - text_width(text) / 2, axes.corner.x + axes.size.x - text_width(text));
    draw_text(list, {left, axes.corner.y + axes.size.y + em(0.2)}, text, colours::quiet);
  }
}

void draw_lines(const Axes& axes, const Chart& chart, ImDrawList& list) {
  float last = -1e9;
  for (const std::int64_t generation : chart.rule_changes) {
    const float x = std::round(axes.x(generation));
    if (generation < axes.range.first || generation > axes.range.last || x - last < 2) continue;
    last = x;
    for (int dash = 0; dash < 16; dash += 2) {
      const float top = axes.corner.y + axes.size.y * static_cast<float>(dash) / 15;
      list.AddRectFilled({x, top}, {x + 1, top + axes.size.y / 15}, colours::quiet);
    }
  }
  std::vector<ImVec2> points;
  for (const auto& [id, faction] : chart.members) {
    const auto line = chart.series.lines().find(id);
    if (line == chart.series.lines().end()) continue;
    const ImU32 colour = colour_of(faction.colour);
    points.clear();
    for (const Series::Span& span : line->second) {
      if (span.empty()) continue;
      const ImVec2 point{axes.x(span.generation), axes.y(span.population)};
      if (axes.y(span.least) - axes.y(span.most) > 2)
        list.AddRectFilled({point.x - 1, axes.y(span.most)}, {point.x + 1, axes.y(span.least)}, colour);
      // A point that hardly bends the line only costs time.
      const std::size_t count = points.size();
      if (count >= 2 && point.x - points[count - 2].x < em(1) &&
          std::abs(point.y - points[count - 2].y) + std::abs(points.back().y - point.y) < 1)
        points.pop_back();
      points.push_back(point);
    }
    if (points.size() == 1) list.AddCircleFilled(points[0], em(0.15), colour);
    list.AddPolyline(points.data(), static_cast<int>(points.size()), colour, 0, std::max(1.5F, em(0.1)));
  }
}

void draw_values(const Axes& axes, const Chart& chart, ImDrawList& list) {
  const std::int64_t pointed = axes.generation_at(ImGui::GetIO().MousePos.x);
  std::int64_t nearest = -max_generation;
  for (const auto& [id, spans] : chart.series.lines()) {
    for (const Series::Span& span : spans) {
      if (!span.empty() && std::abs(span.generation - pointed) < std::abs(nearest - pointed)) nearest = span.generation;
    }
  }
  if (nearest < 0) return;
  list.AddRectFilled({axes.x(nearest), axes.corner.y}, {axes.x(nearest) + 1, axes.corner.y + axes.size.y},
                     colours::text);
  ImGui::BeginTooltip();
  heading("Generation " + with_commas(nearest));
  if (ImGui::BeginTable("values", 2, ImGuiTableFlags_SizingFixedFit)) {
    for (const auto& [id, faction] : chart.members) {
      if (!chart.series.lines().contains(id)) continue;
      const auto& spans = chart.series.lines().at(id);
      const auto span = std::ranges::find_if(
          spans, [&](const Series::Span& one) { return !one.empty() && one.generation == nearest; });
      if (span == spans.end()) continue;
      ImGui::TableNextColumn();
      swatch(faction.colour);
      label(faction.name);
      ImGui::TableNextColumn();
      label(with_commas(span->population));
    }
    ImGui::EndTable();
  }
  for (const std::int64_t generation : chart.rule_changes) {
    if (std::abs(axes.x(generation) - axes.x(nearest)) >= em(0.3)) continue;
    label("The rules changed at " + with_commas(generation), colours::warning);
    break;
  }
  ImGui::EndTooltip();
}

/// Nothing for the whole history.
std::optional<GenerationRange> moved(GenerationRange whole, double first, double length) {
  const auto count = std::max<std::int64_t>(4, std::llround(length));
  if (count >= whole.last - whole.first) return std::nullopt;
  const auto start = std::clamp<std::int64_t>(std::llround(first), whole.first, whole.last - count);
  return GenerationRange{start, start + count};
}

}  // namespace

void ChartPanel::draw(App& app) {
  Request::ChartView& view = app.world.chart_view;
  heading("Population");
  ImGui::SameLine(0, em(1));
  if (ImGui::SmallButton(logarithmic_ ? "Log scale###scale" : "Linear scale###scale")) logarithmic_ = !logarithmic_;
  ImGui::SameLine();
  if (ImGui::SmallButton("Export CSV…")) app.show(save_dialog(app, SaveKind::populations));
  ImGui::SameLine();
  const std::shared_ptr<const Chart> chart = app.world.report().chart;
  const char* hint = chart && !chart->is_complete ? "Reading the history…" : "Scroll to zoom, drag to pan";
  if (!view.range) label(ImGui::GetContentRegionAvail().x > em(12) ? hint : "", colours::quiet);
  if (view.range && ImGui::SmallButton("Show all")) view.range.reset();

  Axes axes{ImGui::GetCursorScreenPos() + ImVec2{em(4.6), em(0.2)},
            ImGui::GetContentRegionAvail() - ImVec2{em(4.6), em(1.2)},
            {},
            logarithmic_};
  view.columns = std::clamp(static_cast<int>(axes.size.x / 4), 1, 400);
  if (!chart || axes.size.x < 1 || axes.size.y < 1) return;
  axes.range = view.range.value_or(chart->range);
  fit(axes, *chart);
  ImGui::SetCursorScreenPos(axes.corner);
  ImGui::InvisibleButton("plot", axes.size);
  const ImGuiIO& io = ImGui::GetIO();
  const auto first = static_cast<double>(axes.range.first);
  if (ImGui::IsItemActive() && view.range) {
    dragged_ -= io.MouseDelta.x / axes.size.x * axes.length();
    view.range = moved(chart->whole, first + std::trunc(dragged_), axes.length());
    dragged_ -= std::trunc(dragged_);
  } else if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    const double length = axes.length() * std::pow(0.7, io.MouseWheel);
    view.range =
        moved(chart->whole, first + (axes.length() - length) * (io.MousePos.x - axes.corner.x) / axes.size.x, length);
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  draw_ticks(axes, list);
  list.PushClipRect(axes.corner - ImVec2{2, 2}, axes.corner + axes.size + ImVec2{2, 2}, true);
  draw_lines(axes, *chart, list);
  if (ImGui::IsItemHovered()) draw_values(axes, *chart, list);
  list.PopClipRect();
}

}  // namespace warlife::viewer
