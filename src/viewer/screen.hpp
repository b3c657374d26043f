#pragma once

#include "viewer/dialogs/dialogs.hpp"
#include "viewer/duel/screen.hpp"
#include "viewer/panels/map_view.hpp"
#include "viewer/panels/panels.hpp"

namespace warlife::viewer {

/// Lays the panels out around the map.
class Screen {
 public:
  /// Draws one frame. Returns how soon the next is needed if there is no input; nothing if none is.
  std::optional<Seconds> draw(App& app, double frames_per_second);

 private:
  void draw_war(App& app, bool takes_keys, double frames_per_second);
  void draw_side_panel(App& app);

  MapView map_;
  Transport transport_;
  ChartPanel chart_;
  Messages messages_;
  DuelScreen duel_;
  DialogHost dialogs_;
  LibraryPanel library_;
  std::optional<std::uint64_t> soup_seed_;
  int world_number_ = 0;
};

}  // namespace warlife::viewer
