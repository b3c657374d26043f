#pragma once

#include <compare>
#include <optional>
#include <span>
#include <vector>

#include "warlife/world.hpp"

namespace warlife {

/// Living cells this close, along both axes, can have a neighbour in common, and so belong to one object.
inline constexpr int object_reach = 2;

/// The objects among these cells, each cropped to its box, in the reading order of their first cells.
std::vector<Placement> objects_of(Patch cells);

/// The cells of a rectangle, without the objects that go on beyond it.
struct WholeObjects {
  Patch cells;
  int left_out = 0;
};

/// The rectangle may pass the world's sides.
WholeObjects whole_objects(const World& world, Rect rect);

/// An unbounded world as still lifes, oscillators and spaceships, each of which repeats if it is left alone.
class Ash {
 public:
  /// Advances the world by up to this many generations. Empty if some of its cells do not repeat in that time, or if
  /// there are too many to keep.
  static std::optional<Ash> find(World& world, int most_generations);

  /// If this is false, it is certain that no two objects ever touch.
  [[nodiscard]] bool may_collide() const;

  /// Whether any two objects differ in velocity.
  [[nodiscard]] bool scatters() const;

  /// The least multiple of all the objects' periods, unless that is over `most`.
  [[nodiscard]] std::optional<int> common_period(std::int64_t most) const;

  /// The first generation in which the world was nothing but these objects. `world` is the same world at generation 0,
  /// and is advanced to there; `populations` are its totals from 0 until the ash was found.
  [[nodiscard]] std::int64_t settle(World& world, std::span<const std::int64_t> populations) const;

 private:
  struct Cell {
    int y;
    int x;
    int state;

    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that the comparison implies
    auto operator<=>(const Cell&) const = default;
  };

  /// In reading order.
  using Cells = std::vector<Cell>;

  struct Object {
    std::vector<Cells> phases;  ///< One period, from `first_generation_`.
    Point displacement;         ///< In one period.
    Rect reach;                 ///< Moved evenly at the object's velocity, it always holds the object.

    [[nodiscard]] int period() const { return static_cast<int>(phases.size()); }
    [[nodiscard]] bool keeps_pace_with(const Object& other) const;
  };

  static Cells cells_of(const World& world);
  static std::vector<std::vector<Cells>> split_by_trail(const std::vector<Cells>& phases);
  static std::optional<Object> as_object(std::vector<Cells> phases);
  [[nodiscard]] bool may_collide(const Object& one, const Object& other) const;
  [[nodiscard]] Cells cells_at(std::int64_t generation) const;

  std::vector<Object> objects_;
  std::int64_t first_generation_ = 0;
  int watched_ = 0;  ///< For this many generations from the first, the objects were seen not to touch.
};

}  // namespace warlife
