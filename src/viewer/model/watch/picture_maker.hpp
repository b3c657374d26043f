#pragma once

#include <deque>

#include "viewer/model/sim/report.hpp"
#include "viewer/model/sim/runner.hpp"
#include "viewer/model/sim/timeline.hpp"
#include "world/lens.hpp"
#include "world/sketch.hpp"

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

/// Makes the pictures that the window asks for. Each kind of picture gets a limited share of the time, so a costly one
/// is updated less often and does not slow the world down.
class PictureMaker {
 public:
  /// Updates the report's plain values, and those of its pictures that are stale and due.
  void update(Runner& runner, const Request& request, Report& report);

  /// When to call update() again for a picture that was put off; nothing if none was.
  [[nodiscard]] std::optional<Clock::time_point> next_due() const { return next_due_; }

 private:
  /// Identifies the state of the world that a picture shows.
  struct Version {
    std::int64_t generation = -1;
    int entry = -1;         ///< The scenario's events are applied a little after their generation is reached.
    int revision = 0;       ///< Runner::revision().
    int rows_ahead = -1;    ///< Of a preview.
    bool is_ahead = false;  ///< Of the world, as in a lens.

    bool operator==(const Version&) const = default;
  };

  /// What a picture last showed, when it was finished, and how long it took.
  template <class Subject>
  struct Slot {
    Subject view{};
    Version version;
    Clock::time_point end;
    Seconds cost{};
  };

  /// Calls `make` if the slot is stale and its wait is over. The wait is the picture's last cost times `wait_factor`,
  /// or times `new_view_wait_factor` if the view has changed.
  template <class Subject, class Make>
  void refresh(Slot<Subject>& slot, const Subject& view, Version version, double wait_factor,
               double new_view_wait_factor, Make make);

  void make_map(Runner& runner, Request::MapView view, Version version, bool is_preview, Report& report);

  /// Of the extent, with no more than that many texels a side.
  Map draw_whole(const World& world, double side, Painter& painter, bool is_preview);
  double rate(const Runner& runner);

  int world_number_ = 0;
  Slot<Request::MapView> map_;
  std::optional<Sketch::Renewal> map_renewal_;  ///< If the map is from the sketch.
  Lens lens_;
  Sketch sketch_;
  Version sketched_;
  Slot<View> memory_;
  Painter whole_painter_;  ///< Its pictures are not shown. They keep the past of what is out of view.
  Slot<Theme> overview_;
  Slot<std::optional<Point>> inspection_;
  Slot<Request::ChartView> chart_;
  std::optional<PopulationChart> populations_;
  std::deque<std::pair<Clock::time_point, std::int64_t>> progress_;  ///< Recent times and generations, for rate().
  std::optional<Clock::time_point> next_due_;
};

}  // namespace warlife::viewer
