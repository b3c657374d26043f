// Charts as SVG: any counts over the generations, and a world's population history.

#include "io/writers/line_chart.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/arithmetic.hpp"
#include "core/text.hpp"
#include "io/media/colours.hpp"
#include "io/values.hpp"
#include "io/writers/writers.hpp"
#include "world/chart.hpp"

namespace warlife {
namespace {

constexpr Rect lone_plot{84, 44, 800, 400};
constexpr int stacked_plot_height = 220;
constexpr int legend_row = 20;

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text)
    escaped +=
        letter == '&' || letter == '<' || letter == '>' ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  // XML has no way to write these two characters.
  for (const std::string_view forbidden : {"\uFFFE", "\uFFFF"}) {
    for (std::size_t at = 0; (at = escaped.find(forbidden, at)) != std::string::npos;)
      escaped.replace(at, forbidden.size(), "\uFFFD");
  }
  return escaped;
}

void write_line_chart(const LineChart& chart, Rect plot, OutputFile& output) {
  std::uint64_t highest = 1;
  for (const LineChart::Line& own : chart.lines) {
    for (const auto& [generation, count] : own.points) highest = std::max(highest, count);
  }
  const std::uint64_t rise = tick_step(highest, 6);
  const std::uint64_t top = (highest + rise - 1) / rise * rise;
  const Axes axes{1.0 * plot.x, 1.0 * plot.y, 1.0 * plot.width, 1.0 * plot.height, chart.range, false, 0, top};
  const auto line = [&](double x1, double y1, double x2, double y2, std::string_view style) {
    output.write(fmt::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" {}/>\n", x1, y1, x2, y2, style));
  };
  const auto label = [&](double x, double y, std::string_view anchor, std::string_view text) {
    output.write(
        fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n", x, y, anchor, xml_text(text)));
  };

  label(plot.x, plot.y - 18, "start", chart.title);
  label(plot.x + plot.width / 2.0, plot.bottom() + 42, "middle", "Generation");
  for (const std::uint64_t count : axes.population_ticks(rise)) {
    line(plot.x, axes.y(count), plot.right(), axes.y(count), R"(stroke="#272b38")");
    label(plot.x - 8, axes.y(count) + 4, "end",
          top < 10'000'000 || count == 0 ? with_commas(count) : with_prefix(static_cast<double>(count)));
  }
  for (const std::int64_t generation : axes.generation_ticks(6)) {
    line(axes.x(generation), plot.bottom(), axes.x(generation), plot.bottom() + 5, R"(stroke="#6b7284")");
    label(axes.x(generation), plot.bottom() + 20, "middle", with_commas(generation));
  }

  constexpr std::string_view dashes = R"(stroke="#8a91a5" stroke-dasharray="3 4")";
  for (const std::int64_t generation : chart.rule_changes)
    line(axes.x(generation), plot.y, axes.x(generation), plot.bottom(), dashes);
  double legend_y = plot.y + 4;
  const auto legend = [&](std::string_view style, std::string_view text) {
    line(plot.right() + 20, legend_y, plot.right() + 40, legend_y, style);
    label(plot.right() + 48, legend_y + 4, "start", text);
    legend_y += legend_row;
  };
  for (const LineChart::Line& own : chart.lines) {
    std::string points;
    for (const auto& [generation, count] : own.points)
      points += fmt::format("{:.1f},{:.1f} ", axes.x(generation), axes.y(count));
    const std::string stroke =
        fmt::format(R"(stroke="{}" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round"{})",
                    to_string(own.colour), own.is_dashed ? R"( stroke-dasharray="5 4")" : "");
    output.write(fmt::format("<polyline fill=\"none\" {} points=\"{}\"/>\n", stroke, points));
    legend(stroke, own.label);
  }
  if (!chart.rule_changes.empty()) legend(dashes, "rules changed");
}

}  // namespace

void write_line_charts(const std::vector<LineChart>& charts, const std::string& remark, OutputFile& output) {
  std::size_t longest = 10;
  std::vector<Rect> plots;
  int height = 0;
  for (const LineChart& chart : charts) {
    for (const LineChart::Line& line : chart.lines) longest = std::max(longest, line.label.size());
    const Rect plot{lone_plot.x, height + lone_plot.y, lone_plot.width,
                    charts.size() == 1 ? lone_plot.height : stacked_plot_height};
    plots.push_back(plot);
    height = std::max(plot.bottom() + 56, plot.y + legend_row * (static_cast<int>(chart.lines.size()) + 2));
  }
  output.write(
      fmt::format("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" "
                  "font-family=\"sans-serif\" font-size=\"13\" fill=\"#c5cad6\">\n<desc>{2}</desc>\n"
                  "<rect width=\"100%\" height=\"100%\" fill=\"{3}\"/>\n",
                  lone_plot.right() + 64 + 8 * static_cast<int>(longest), height, xml_text(remark),
                  to_string(background_of(Theme::night))));
  for (std::size_t index = 0; index < charts.size(); ++index) write_line_chart(charts[index], plots[index], output);
  output.write("</svg>\n");
}

void write_chart(const Export& what, OutputFile& output) {
  constexpr int columns = 800;
  const History& history = what.world.history();
  const std::int64_t first = history.first_generation();
  const std::int64_t length = std::max<std::int64_t>(1, history.last_generation() - first);
  Series series(first, ceil_div(length, columns));
  series.add(history, first, history.last_generation());
  LineChart chart{fmt::format("Population on {}, seed {}", to_string(what.world.size()), what.world.seed()),
                  {first, first + length}};
  for (const auto& [id, faction] : history.members()) {
    chart.lines.push_back({fmt::format("{}, {}", faction.name, to_string(faction.rule)), faction.colour, {}});
    auto& points = chart.lines.back().points;
    for (const Series::Span& span : series.lines().at(id)) {
      if (!span.empty()) points.insert(points.end(), {{span.generation, span.most}, {span.generation, span.least}});
    }
  }
  for (const History::Era& era : history.eras().subspan(1)) chart.rule_changes.push_back(era.first_generation);
  write_line_charts({chart}, provenance(what.world), output);
}

}  // namespace warlife
