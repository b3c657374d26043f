#pragma once

// How a world is shown. Nothing here has any effect on the cells.

#include <cstdint>
#include <optional>

#include "warlife/geometry.hpp"

namespace warlife {

/// What a picture shows. Age, trails and conquest come from comparing it with the pictures before it.
enum class View {
  factions,  ///< The leading faction, brighter the more cells live.
  age,       ///< How long each place has been as it is.
  trails,    ///< The living cells, and a fading mark where cells have been.
  fronts,    ///< Each faction's ground, and the lines along which it meets another's.
  conquest,  ///< The ground that has been taken of late, and from whom.
};

/// The colours of a picture.
enum class Theme {
  night,         ///< The factions' own colours, on dark blue.
  paper,         ///< Darker, on white.
  neon,          ///< More vivid, on black.
  colour_blind,  ///< Okabe and Ito's colours in place of the factions' own.
};

/// The pace and the camera that the viewer opens a scenario with. What is not given is left to the viewer.
struct Presentation {
  std::optional<double> speed = {};  ///< Generations a second; 0 is unlimited.
  std::optional<Point> at = {};      ///< The cell in the middle.
  std::optional<double> zoom = {};   ///< Pixels to a cell.
  bool fills_window = false;         ///< Without a zoom: whether the world covers the window, rather than fits in it.
  std::optional<View> view = {};

  /// Only a link gives these: the generation to go on to, and whether the world then runs.
  std::optional<std::int64_t> generation = {};
  std::optional<bool> runs = {};

  bool operator==(const Presentation&) const = default;
};

}  // namespace warlife
