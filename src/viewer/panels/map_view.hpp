#pragma once

#include "viewer/app.hpp"
#include "viewer/map_layer.hpp"

namespace warlife::viewer {

/// The world itself, what the pointer does on it, and the minimap.
class MapView {
 public:
  /// Call before drawing the panels, so that they see the camera's new position.
  void take_input(App& app);
  void draw(App& app);

 private:
  void move_pointer(App& app);
  void press_button(App& app, const ButtonEvent& event, bool is_over_map);
  void scroll(App& app, const ScrollEvent& event);
  void draw_minimap(App& app);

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

}  // namespace warlife::viewer
