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
class Painter;
class Sketch;

/// Whether the view depends on the pictures before it.
constexpr bool needs_past(View view) { return view != View::factions && view != View::fronts; }

/// What the viewer adds to a picture.
struct Aids {
  const Sketch* sketch = nullptr;  ///< Gives the pixels, in place of the world. It has been renewed for them.
  const Lens* lens = nullptr;      ///< Gives the cells, at a scale of 1.
  const Painter* whole = nullptr;  ///< Has been painting the whole world, and so knows the past of what is new in view.
  bool marks_fighting = false;     ///< In the view of the factions.
};

/// Paints successive pictures of one world, for the window and for files. painter.cpp explains the views.
class Painter {
 public:
  View view = View::factions;
  Theme theme = Theme::night;

  /// A picture of each rectangle, with one pixel for each `scale` by `scale` cells. The rectangles lie inside the
  /// world's range.
  std::vector<Picture> paint(const World& world, std::span<const Rect> rectangles, int scale, const Aids& aids = {});

  /// The same from the engine's device, if it can draw this view there; otherwise nothing.
  std::vector<std::shared_ptr<const DevicePicture>> draw(const World& world, std::span<const Rect> rectangles,
                                                         int scale, const Aids& aids);

  /// Of the last pictures.
  [[nodiscard]] const Legend& legend() const { return legend_; }

 private:
  class Canvas;

  /// Moves on to a generation, and returns how many have passed. Forgets the past if it no longer applies.
  std::int64_t catch_up(const World& world, std::int64_t generation);

  Pasts pasts_;
  View past_view_ = View::factions;
  std::vector<FactionId> past_factions_;
  std::int64_t generation_ = max_generation;
  std::int64_t world_generation_ = max_generation;  ///< A lens may be ahead of it.
  double usual_step_ = 1;                           ///< Generations from one picture to the next, on average.
  std::int64_t fading_ = 64;                        ///< The generations over which a trail fades.
  Legend legend_;
};

}  // namespace warlife
