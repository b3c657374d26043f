#pragma once

#include <cstdint>
#include <utility>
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

/// The pasts of the latest pictures, and of what has gone out of view as far as there is room.
class Pasts {
 public:
  /// These two enclose the calls of of() for one generation's pictures.
  void begin_pictures() { earlier_ = std::exchange(latest_, {}); }
  void end_pictures();

  /// Whether any picture came before those under way.
  [[nodiscard]] bool had_pictures() const { return had_pictures_; }

  /// Of the first of the latest pictures; null if there is none.
  [[nodiscard]] const Past* first() const { return latest_.empty() ? nullptr : &latest_.front(); }

  /// The past of a picture as of the one before, which was of generation `as_of`. What is new in view takes it from the
  /// pictures that last showed it, or else from `whole`, which is the whole world's and may be null. With `is_ground`,
  /// a pixel's past holds for all of its cells; otherwise it says little of one.
  Past& of(Rect cells, int side, std::int64_t as_of, bool is_ground, const Past* whole);

 private:
  [[nodiscard]] std::vector<const Past*> sources_for(Rect cells, int side, const Past* whole) const;
  void set_aside(Past past);

  std::vector<Past> latest_;
  std::vector<Past> earlier_;  ///< Of the pictures before, until the new ones have taken them over.
  std::vector<Past> aside_;    ///< The oldest first.
  bool had_pictures_ = false;
};

}  // namespace warlife
