#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/engine.hpp"
#include "io/media/past.hpp"
#include "io/media/picture.hpp"
#include "warlife/presentation.hpp"
#include "warlife/world.hpp"

namespace warlife {

class Lens;

/// Whether the view depends on the pictures before it.
constexpr bool needs_past(View view) { return view != View::factions && view != View::fronts; }

/// Paints successive pictures of one world, for the window and for files. painter.cpp explains the views.
class Painter {
 public:
  View view = View::factions;
  Theme theme = Theme::night;

  /// A picture of each rectangle, with one pixel for each `scale` by `scale` cells. The rectangles lie inside the
  /// world's range. A preview is quicker and less exact; see Engine::preview(). With a lens, the scale is 1, and the
  /// cells are those that it shows.
  std::vector<Picture> paint(const World& world, std::span<const Rect> rectangles, int scale, bool is_preview = false,
                             const Lens* lens = nullptr);

  /// The same from the engine's device, if it can draw this view there; otherwise nothing.
  std::vector<std::shared_ptr<const DevicePicture>> draw(const World& world, std::span<const Rect> rectangles,
                                                         int scale);

  /// Of the last pictures.
  [[nodiscard]] const Legend& legend() const { return legend_; }

 private:
  class Canvas;

  /// Moves on to a generation, and returns how many have passed. Forgets the past if it no longer applies.
  std::int64_t catch_up(const World& world, std::int64_t generation);

  std::vector<Past> past_;
  View past_view_ = View::factions;
  std::vector<FactionId> past_factions_;
  std::int64_t generation_ = max_generation;
  double usual_step_ = 1;     ///< Generations from one picture to the next, on average.
  std::int64_t fading_ = 64;  ///< The generations over which a trail fades.
  Legend legend_;
};

}  // namespace warlife
