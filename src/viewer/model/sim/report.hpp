#pragma once

// What passes between the window's thread and the simulation's. It is all plain values.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "viewer/model/camera.hpp"
#include "viewer/model/sim/document.hpp"
#include "viewer/model/watch/map.hpp"
#include "viewer/model/watch/milestones.hpp"
#include "world/chart.hpp"
#include "world/explanation.hpp"

namespace warlife::viewer {

/// What the window is showing, which decides the pictures that the simulation makes.
struct Request {
  struct MapView {
    Rect area;
    int scale = 1;
    View view = View::factions;
    Theme theme = Theme::night;

    bool operator==(const MapView&) const = default;
  };

  struct ChartView {
    int columns = 0;                       ///< 0 if the chart is hidden.
    std::optional<GenerationRange> range;  ///< Nothing for the whole history.

    bool operator==(const ChartView&) const = default;
  };

  int world_number = 0;  ///< The Report::world_number of the world that these views are of.
  MapView map;
  ChartView chart;
  std::optional<Point> inspected;
  Point focus;  ///< The cell around which the CellHistory samples a large world.
  bool reduce_flicker = true;
  double frame_seconds = 1.0 / 60;
  Presentation presentation = {};  ///< To keep with unsaved edits.

  bool operator==(const Request&) const = default;
};

struct Inspection {
  Point cell;
  std::int64_t generation = 0;
  RuleSet rules;
  Explanation explanation;
  std::string origin;  ///< A sentence on how the cell came to be as it is.
};

struct Chart {
  GenerationRange range;
  GenerationRange whole;  ///< The past, and as much of the future as is known or planned.
  std::int64_t now = 0;
  Series series;
  std::vector<History::Member> members;
  std::vector<Milestone> milestones;      ///< In the order of their generations, the coming ones too.
  std::shared_ptr<const Chart> furthest;  ///< If the world has gone back: the chart as it was before.
  bool is_complete = true;                ///< False while the newest generations have yet to be read.
};

/// Work that the user is waiting for.
struct Task {
  std::string name;
  std::optional<double> done;  ///< Progress from 0 to 1. Only a task that reports it can be cancelled.
  std::optional<Seconds> left = {};

  /// The name, and the time that is left if that is known.
  [[nodiscard]] std::string text() const;
};

/// All that the window knows about the world. The pictures may be older than the other values.
struct Report {
  std::uint64_t orders_done = 0;
  std::map<std::uint64_t, std::string> failures;  ///< The causes of the last few, by their orders' numbers.
  std::optional<Task> task;

  int world_number = 0;  ///< Counts the worlds that have been opened; 0 while there is none.
  int document = 0;      ///< Document::serial(), which comes back when the replacing of a world is undone.
  bool keeps_camera = false;
  std::string name;
  std::string description;
  std::optional<Document::Home> home;
  std::string engine;
  std::string device;
  std::string fallback_reason;
  Size size;
  Edges edges = Edges::wrap;
  Rect extent;                  ///< As of the overview.
  std::uint64_t soup_seed = 0;  ///< Of the last fill, or else the world's.
  std::optional<Fill> first_fill;
  bool has_random_cells = false;
  Recipe recipe = Recipe::none;
  bool is_edited = false;  ///< Whether the user has edited anything since its start.
  Rect first_view;         ///< What to show of a newly opened world, unless its presentation says.
  Presentation presentation;

  RuleSet rules;
  std::vector<std::uint64_t> populations;
  std::int64_t generation = 0;
  Moment moment;
  Moment furthest;  ///< See Timeline::furthest().
  std::int64_t first_generation = 0;
  std::int64_t last_start = 0;  ///< The generation that Reset goes back to.
  std::optional<std::int64_t> next_event;
  bool running = false;
  double generations_per_second = 0;
  std::optional<int> recorded_frames;
  std::size_t milestones = 0;  ///< How many have happened.
  Milestone last_milestone;    ///< The last to be noticed.

  std::string followed;                 ///< What the camera follows; empty if nothing.
  std::optional<Place> followed_place;  ///< As of the map.

  std::string undo_name;
  std::string redo_name;
  std::int64_t undo_bytes = 0;
  bool too_large_for_undo = false;
  bool has_unsaved_edits = false;

  std::shared_ptr<const Map> map;
  std::shared_ptr<const Map> overview;  ///< Of the extent.
  std::shared_ptr<const Inspection> inspection;
  std::shared_ptr<const Chart> chart;
};

}  // namespace warlife::viewer
