#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "warlife/geometry.hpp"

namespace warlife {

/// What earlier pictures showed of a rectangle of cells. A pixel is `side` by `side` cells. The arrays
/// have a value for each pixel, row by row.
struct Past {
  static constexpr int bytes_per_pixel = 7;
  static constexpr std::uint32_t oldest = 1 << 30;

  Past(Rect covered, int pixel_side);

  /// What a new picture adds.
  struct Step {
    std::uint32_t generations = 0;  ///< Since the last picture; at most `oldest`.
    std::uint32_t world_age = 0;    ///< A pixel that is seen for the first time is taken to be this old.
    bool ignores_empty = false;     ///< Whether a pixel stays its faction's while it is empty.
  };

  /// Takes in the factions that now lead in a row of pixels, and returns the index of its first.
  std::size_t update(int y, const std::uint8_t* leaders, Step step);

  Rect cells;
  int side;
  Size size;
  std::vector<std::uint32_t> ages;     ///< Generations since the state last changed, as far as the pictures tell.
  std::vector<std::uint8_t> states;    ///< The faction that leads there, or 0.
  std::vector<std::uint8_t> formers;   ///< The faction that led before, or 0 if none is known.
  std::vector<std::uint8_t> pictures;  ///< How many generations' pictures have shown it, up to 255.
};

/// The past of another rectangle or with another side, taken from the `earlier` ones where those cover the same cells.
/// One that matches exactly is moved from.
Past carried_over(std::span<Past> earlier, Rect cells, int side);

}  // namespace warlife
