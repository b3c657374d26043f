#pragma once

#include <string>
#include <vector>

#include "io/output_file.hpp"
#include "warlife/rules.hpp"
#include "world/chart.hpp"

namespace warlife {

/// Counts over the generations.
struct LineChart {
  struct Line {
    std::string label;
    Colour colour;
    std::vector<std::pair<std::int64_t, std::uint64_t>> points;
    bool is_dashed = false;
  };

  std::string title;
  GenerationRange range;
  std::vector<Line> lines = {};
  std::vector<std::int64_t> rule_changes = {};
};

/// Writes the charts as one SVG, one below the other. `remark` is stored as its description.
void write_line_charts(const std::vector<LineChart>& charts, const std::string& remark, OutputFile& output);

}  // namespace warlife
