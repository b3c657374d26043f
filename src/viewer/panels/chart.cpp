#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "io/media/colours.hpp"
#include "viewer/dialogs/dialogs.hpp"
#include "viewer/panels/panels.hpp"

namespace warlife::viewer {
namespace {

constexpr int swinging_generations = 10;

/// Axes, in the floats that ImGui uses.
struct Plot {
  Axes axes;

  [[nodiscard]] ImVec2 corner() const { return {static_cast<float>(axes.left), static_cast<float>(axes.top)}; }
  [[nodiscard]] ImVec2 size() const { return {static_cast<float>(axes.width), static_cast<float>(axes.height)}; }
  [[nodiscard]] float x(std::int64_t generation) const { return static_cast<float>(axes.x(generation)); }
  [[nodiscard]] float y(std::uint64_t population) const { return static_cast<float>(axes.y(population)); }
};

void fit(Axes& axes, const Chart& chart) {
  // A soup swings wildly in its first generations, which would flatten all the rest.
  const bool skips_start = std::min(chart.now, chart.range.last) - chart.whole.first > 10 * swinging_generations;
  const std::int64_t first = skips_start ? chart.whole.first + swinging_generations : 0;
  std::uint64_t least = UINT64_MAX;
  for (const Chart* drawn : {&chart, chart.furthest ? chart.furthest.get() : &chart}) {
    for (const auto& [id, spans] : drawn->series.lines()) {
      for (const Series::Span& span : spans) {
        if (span.empty() || span.generation < first) continue;
        const bool has_start = span.generation - drawn->series.stride() < first && skips_start;
        least = std::min(least, has_start ? span.population : span.least);
        axes.high = std::max(axes.high, has_start ? span.population : span.most);
      }
    }
  }
  axes.low = std::min(least, axes.high - 1);
  const std::uint64_t margin = (axes.high - axes.low) / 16;
  axes.low -= std::min(axes.logarithmic ? axes.low / 8 : axes.low, margin);
  axes.high += margin;
}

void draw_ticks(const Plot& plot, ImDrawList& list) {
  const Axes& axes = plot.axes;
  float last = 1e9;
  const std::uint64_t step = tick_step(axes.high - axes.low, std::max(2, static_cast<int>(plot.size().y / em(1.5))));
  for (const std::uint64_t count : axes.population_ticks(step)) {
    const float y = std::round(plot.y(count));
    if (last - y < em(1.1)) continue;
    last = y;
    const std::string text = axes.high >= 1'000'000 && count >= 1000 && axes.high - axes.low > axes.high / 20
                                 ? with_prefix(static_cast<double>(count))
                                 : with_commas(count);
    list.AddRectFilled({plot.corner().x, y}, {plot.corner().x + plot.size().x, y + 1}, colours::line);
    draw_text(list, {plot.corner().x - text_width(text) - em(0.4), y - em(0.5)}, text, colours::quiet);
  }
  const float widest = text_width(with_commas(axes.range.last)) + em(3);
  for (const std::int64_t generation : axes.generation_ticks(std::max(1, static_cast<int>(plot.size().x / widest)))) {
    const std::string text = with_commas(generation);
    const float left =
        std::min(plot.x(generation) - text_width(text) / 2, plot.corner().x + plot.size().x - text_width(text));
    draw_text(list, {left, plot.corner().y + plot.size().y + em(0.2)}, text, colours::quiet);
  }
}

/// A dashed line for each milestone, and its label above the plot as far as there is room before the next.
void draw_milestones(const Plot& plot, const Chart& chart, ImDrawList& list) {
  std::vector<const Milestone*> shown;
  for (const Milestone& mark : chart.milestones) {
    const bool is_in_range = mark.generation >= plot.axes.range.first && mark.generation <= plot.axes.range.last;
    if (is_in_range && (shown.empty() || plot.x(mark.generation) - plot.x(shown.back()->generation) >= 2))
      shown.push_back(&mark);
  }
  const float top = plot.corner().y - em(1.1);
  const float right = plot.corner().x + plot.size().x;
  float labelled_up_to = 0;
  for (auto next = shown.begin(); next != shown.end();) {
    const Milestone& mark = **next++;
    const float x = std::round(plot.x(mark.generation));
    const ImU32 colour =
        with_alpha(mark.is_event ? colours::warning : colours::text, mark.generation > chart.now ? 140 : 255);
    for (int dash = 0; static_cast<float>(dash) < plot.size().y; dash += 8)
      list.AddRectFilled({x, plot.corner().y + static_cast<float>(dash)},
                         {x + 1, plot.corner().y + std::min(plot.size().y, static_cast<float>(dash + 4))},
                         with_alpha(colour, 130));
    if (x < labelled_up_to) continue;
    // Of milestones that crowd together, only the first is labelled.
    const auto rival =
        std::find_if(next, shown.end(), [&](const Milestone* later) { return plot.x(later->generation) > x + em(7); });
    // A label goes to the left of its line only at the right end of the plot.
    const bool is_at_end = right - x < em(6);
    const float end = rival == shown.end() ? right : plot.x((*rival)->generation) - em(0.5);
    const std::string text = elided(mark.label, is_at_end ? em(16) : end - x - em(0.3));
    const float left = is_at_end ? x - em(0.3) - text_width(text) : x + em(0.3);
    list.AddRectFilled({x, top}, {x + 1, plot.corner().y}, colour);
    if (is_at_end && left < labelled_up_to + em(1.5)) continue;
    draw_text(list, {left, top}, text, colour);
    labelled_up_to = std::max(x, left + text_width(text));
  }
}

void draw_lines(const Plot& plot, const Chart& chart, Theme theme, int alpha, ImDrawList& list) {
  std::vector<ImVec2> points;
  for (const auto& [id, faction] : chart.members) {
    const auto line = chart.series.lines().find(id);
    if (line == chart.series.lines().end()) continue;
    const ImU32 colour = with_alpha(colour_of(themed(theme, id, faction.colour)), alpha);
    points.clear();
    for (const Series::Span& span : line->second) {
      if (span.empty()) continue;
      const ImVec2 point{plot.x(span.generation), plot.y(span.population)};
      if (plot.y(span.least) - plot.y(span.most) > 2)
        list.AddRectFilled({point.x - 1, plot.y(span.most)}, {point.x + 1, plot.y(span.least)}, colour);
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

/// The generation under the pointer, or that of a milestone just beside it.
std::int64_t pointed_generation(const Axes& axes, const Chart& chart) {
  const double x = ImGui::GetIO().MousePos.x;
  const auto distance = [&](const Milestone& mark) { return std::abs(axes.x(mark.generation) - x); };
  const auto nearest = std::ranges::min_element(chart.milestones, {}, distance);
  const bool snaps = nearest != chart.milestones.end() && distance(*nearest) < em(0.3);
  return std::clamp(snaps ? nearest->generation : axes.generation_at(x), axes.range.first, axes.range.last);
}

/// Each line's value is that at the end of the column that has this generation.
void draw_populations(const Chart& chart, std::int64_t generation, Theme theme) {
  if (generation > chart.now || !ImGui::BeginTable("values", 2, ImGuiTableFlags_SizingFixedFit)) return;
  for (const auto& [id, faction] : chart.members) {
    if (!chart.series.lines().contains(id)) continue;
    const auto& spans = chart.series.lines().at(id);
    const auto span = std::ranges::find_if(
        spans, [&](const Series::Span& one) { return !one.empty() && one.generation >= generation; });
    if (span == spans.end() || span->generation - generation >= chart.series.stride()) continue;
    ImGui::TableNextColumn();
    swatch(themed(theme, id, faction.colour));
    label(faction.name);
    ImGui::TableNextColumn();
    label((span->generation == generation ? "" : "about ") + with_commas(span->population));
  }
  ImGui::EndTable();
}

void draw_values(const Plot& plot, const Chart& chart, Theme theme, ImDrawList& list) {
  const std::int64_t pointed = pointed_generation(plot.axes, chart);
  list.AddRectFilled({plot.x(pointed), plot.corner().y}, {plot.x(pointed) + 1, plot.corner().y + plot.size().y},
                     colours::text);
  ImGui::BeginTooltip();
  heading("Generation " + with_commas(pointed));
  for (int count = 0; const Milestone& mark : chart.milestones) {
    if (std::abs(plot.x(mark.generation) - plot.x(pointed)) < em(0.3) && ++count <= 4)
      label(wrapped(fmt::format("{}: {}.", with_commas(mark.generation), mark.text()), em(20)), colours::warning);
  }
  draw_populations(chart, pointed, theme);
  ImGui::EndTooltip();
}

/// A range of about that start and length, kept inside `whole`. Nothing if it would cover the whole history.
std::optional<GenerationRange> moved(GenerationRange whole, double first, double length) {
  const auto count = std::max<std::int64_t>(4, std::llround(length));
  if (count >= whole.last - whole.first) return std::nullopt;
  const auto start = std::clamp<std::int64_t>(std::llround(first), whole.first, whole.last - count);
  return GenerationRange{start, start + count};
}

}  // namespace

void ChartPanel::draw_header(App& app, const Chart* chart) {
  Request::ChartView& view = app.controller.chart_view;
  heading("Population");
  ImGui::SameLine(0, em(1));
  if (ImGui::SmallButton(logarithmic_ ? "Log scale###scale" : "Linear scale###scale")) logarithmic_ = !logarithmic_;
  ImGui::SameLine();
  if (ImGui::SmallButton("Export CSV…")) app.show(save_dialog(app, SaveKind::populations));
  ImGui::SameLine();
  if (view.range) {
    if (ImGui::SmallButton("Show all")) view.range.reset();
    ImGui::SameLine();
  }
  std::string hint =
      view.range ? "Click or drag to go there; right-drag to pan" : "Click or drag to go there; scroll to zoom";
  if (chart != nullptr) {
    const auto next = std::ranges::upper_bound(chart->milestones, chart->now, {}, &Milestone::generation);
    if (next != chart->milestones.end() && next->generation > chart->whole.last)
      hint = fmt::format("Coming at {}: {}", with_commas(next->generation), next->label);
    if (!chart->is_complete) hint = "Reading the history…";
  }
  fitted_label(ImGui::GetContentRegionAvail().x > em(6) ? hint : "", colours::quiet);
}

void ChartPanel::take_input(App& app, const Axes& axes, const Chart& chart) {
  Request::ChartView& view = app.controller.chart_view;
  const ImGuiIO& io = ImGui::GetIO();
  const auto first = static_cast<double>(axes.range.first);
  const bool seeks = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
  const bool was_seeking = std::exchange(held_range_, seeks ? std::optional(axes.range) : std::nullopt).has_value();
  if (seeks || was_seeking) {
    if (!was_seeking || io.MouseDelta.x != 0) wanted_ = pointed_generation(axes, chart);
  } else if (ImGui::IsItemActive() && view.range) {
    dragged_ -= io.MouseDelta.x / axes.width * axes.generations();
    view.range = moved(chart.whole, first + std::trunc(dragged_), axes.generations());
    dragged_ -= std::trunc(dragged_);
  } else if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    const double length = axes.generations() * std::pow(0.7, io.MouseWheel);
    view.range =
        moved(chart.whole, first + (axes.generations() - length) * (io.MousePos.x - axes.left) / axes.width, length);
  }
  if (wanted_ && (!seeks || !app.controller.is_waiting()))
    app.controller.go_to_generation(*std::exchange(wanted_, std::nullopt));
}

void ChartPanel::draw(App& app) {
  Request::ChartView& view = app.controller.chart_view;
  const std::shared_ptr<const Chart> chart = app.controller.report().chart;
  draw_header(app, chart.get());
  const float labels = chart && !chart->milestones.empty() ? em(1.1) : em(0.2);
  const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2{em(4.6), labels};
  const ImVec2 size = ImGui::GetContentRegionAvail() - ImVec2{em(4.6), labels + em(1)};
  Plot plot{{corner.x, corner.y, size.x, size.y, {}, logarithmic_}};
  Axes& axes = plot.axes;
  view.columns = std::clamp(static_cast<int>(plot.size().x / 4), 1, 400);
  if (!chart || plot.size().x < 1 || plot.size().y < 1) return;
  axes.range = held_range_.value_or(view.range.value_or(chart->range));
  fit(axes, *chart);
  ImGui::SetCursorScreenPos(plot.corner() - ImVec2{0, labels});
  ImGui::InvisibleButton("plot", plot.size() + ImVec2{0, labels},
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
  name_control("chart");
  take_input(app, axes, *chart);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Theme theme = app.controller.settings.theme;
  draw_ticks(plot, list);
  draw_milestones(plot, *chart, list);
  list.PushClipRect(plot.corner() - ImVec2{2, 2}, plot.corner() + plot.size() + ImVec2{2, 2}, true);
  if (chart->furthest) draw_lines(plot, *chart->furthest, theme, 70, list);
  draw_lines(plot, *chart, theme, 255, list);
  if (const float now = std::round(plot.x(chart->now)); chart->now < chart->whole.last)
    list.AddRectFilled({now - 1, corner.y}, {now + 1, corner.y + size.y}, colours::bright_accent);
  if (ImGui::IsItemHovered() || held_range_) draw_values(plot, *chart, theme, list);
  list.PopClipRect();
}

}  // namespace warlife::viewer
