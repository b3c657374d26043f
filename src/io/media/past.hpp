#pragma once

#include <cstdint>
#include <vector>

#include "warlife/geometry.hpp"

namespace warlife {

/// Below this scale a pixel has too few cells to have a lasting leader.
inline constexpr int least_territory_scale = 4;

/// What earlier pictures showed of a rectangle of cells. A pixel is `side` by `side` cells. The arrays
/// have a value for each pixel, row by row.
struct Past {
  static constexpr int bytes_per_pixel = 7;
  static constexpr std::uint32_t oldest = 1 << 30;

  Past(Rect covered, int pixel_side, std::int64_t as_of);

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
  std::int64_t generation;             ///< Of the last picture.
  std::vector<std::uint32_t> ages;     ///< Generations since the state last changed, as far as the pictures tell.
  std::vector<std::uint8_t> states;    ///< The faction that leads there, or 0.
  std::vector<std::uint8_t> formers;   ///< The faction that led before, or 0 if none is known.
  std::vector<std::uint8_t> pictures;  ///< How many generations' pictures have shown it, up to 255.

  /// Until the next picture, if any pixel was carried over: the age that each has if its state turns out to be another.
  /// That is `oldest` where the state was only borrowed from a pixel of another size, on a border.
  std::vector<std::uint32_t> doubts;
};

/// Takes over what an older or wider past knows of the same cells. With `is_ground`, a pixel's past holds for all of
/// its cells; otherwise it says little of one.
void carry_over(const Past& old, Past& past, bool is_ground);

}  // namespace warlife
