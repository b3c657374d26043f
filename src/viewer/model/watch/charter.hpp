#pragma once

#include "viewer/model/sim/report.hpp"
#include "viewer/model/sim/timeline.hpp"

namespace warlife::viewer {

/// Keeps up with one world's history, and makes its charts.
class PopulationChart {
 public:
  explicit PopulationChart(std::int64_t first_generation) : series_(first_generation) {}

  /// Reads the new generations, but only a bounded number.
  void catch_up(Timeline& timeline);
  [[nodiscard]] bool is_complete() const { return is_complete_; }

  /// Those that have happened, in the order in which they were noticed.
  [[nodiscard]] const std::vector<Milestone>& milestones() const { return milestone_finder_.milestones(); }

  std::shared_ptr<const Chart> chart(const Timeline& timeline, const Request::ChartView& view);

 private:
  SeriesCache series_;
  MilestoneFinder milestone_finder_;
  bool is_complete_ = true;
  std::shared_ptr<const Chart> furthest_;  ///< The last chart from before the world went back.
};

}  // namespace warlife::viewer
