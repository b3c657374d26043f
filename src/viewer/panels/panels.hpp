#pragma once

// Each panel draws into the ImGui window that viewer.cpp has begun for it, unless it says otherwise.

#include <future>

#include "viewer/app.hpp"
#include "viewer/map_layer.hpp"
#include "viewer/model/edit/pattern_library.hpp"

namespace warlife::viewer {

/// The world itself, what the pointer does on it, and the minimap. The map is drawn behind all of ImGui's windows.
class MapView {
 public:
  /// Call before drawing the panels, so that they see the camera's new position.
  void take_input(App& app);
  void draw(App& app);

  [[nodiscard]] static bool has_minimap(const Controller& controller) {
    return controller.settings.minimap && !controller.sees_everything();
  }

  /// It fits a square of that side.
  void draw_minimap(App& app, float side);

 private:
  void move_pointer(App& app);
  void press_button(App& app, const ButtonEvent& event, bool is_over_map);
  void scroll(App& app, const ScrollEvent& event);

  MapLayer map_;
  MapLayer overview_;

  enum class Drag { none, pan, tool };
  Drag drag_ = Drag::none;
  int drag_button_ = 0;
  bool erases_ = false;  ///< Whether the drag began with Shift.
  Place last_;
  double travelled_ = 0;                    ///< Pixels moved since the press, which tells a click from a drag.
  Clock::time_point last_trackpad_scroll_;  ///< When a trackpad last scrolled.
};

/// Running, stepping, the speed and fast-forward.
class Transport {
 public:
  void draw(App& app);

 private:
  std::string generations_ = "1000";
};

/// The views, at the right end of the line, as far as there is room.
void draw_views(App& app);

/// The tools, the chosen one's options, and the camera's buttons. The options may have a `second_row`, at that height.
void draw_tool_bar(App& app, std::optional<float> second_row);

/// What is going on: a picture of who hunts whom, or for a lone faction the pattern's name and comments.
void draw_overview(App& app);

/// Opens if ImGui::OpenPopup("stance") is called, and sets how one faction stands to another, in words or as a weight.
void draw_stance_popup(App& app, int from, int to);

void draw_factions(App& app);
void draw_diplomacy(App& app);
void draw_world_panel(App& app);

/// Patterns to stamp, which are searched for anew whenever the rules change.
class LibraryPanel {
 public:
  ~LibraryPanel() { stop_ = true; }
  void draw(App& app);

 private:
  void update(const Controller& controller);

  RuleSet rules_;
  int faction_ = 0;
  std::vector<LibraryPattern> items_;
  std::string problem_;
  std::atomic<bool> stop_ = false;
  std::future<std::vector<LibraryPattern>> search_;
};

/// A low window has neither the chart nor the minimap.
inline bool has_room_for_chart() { return ImGui::GetIO().DisplaySize.y > em(32); }

/// The populations and the milestones, and a way to go to any generation.
class ChartPanel {
 public:
  void draw(App& app);

 private:
  void draw_header(App& app, const Chart* chart);
  void take_input(App& app, const Axes& axes, const Chart& chart);

  bool logarithmic_ = false;
  std::optional<GenerationRange> held_range_;  ///< The axis stands still while the user drags along it.
  std::optional<std::int64_t> wanted_;         ///< The generation to go to once the last order has been carried out.
  double dragged_ = 0;                         ///< The fraction of a generation that a pan has left over.
};

void draw_status_line(App& app, double frames_per_second);

/// What a pattern was found to be, or else the inspected cell, or else the view's legend.
bool has_details(const Controller& controller);
void draw_details(App& app);
void draw_inspector(App& app);

/// The task in progress and the last notice, or else a line of advice. It makes its own bar across the window.
class Messages {
 public:
  /// The bar ends at `bottom`, and is `height` high unless it needs more. Returns how soon it must be drawn again if
  /// there is no input; nothing if it need not be.
  std::optional<Seconds> draw(App& app, float bottom, float height, const std::string& advice);

 private:
  std::optional<Clock::time_point> busy_since_;
  bool showed_task_ = false;
};

}  // namespace warlife::viewer
