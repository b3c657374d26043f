#pragma once

#include <cstdint>

namespace warlife {

/// The most cells along either side of a world.
inline constexpr int max_side = 1 << 24;

/// The side of the square that the cells of an unbounded world can be in.
inline constexpr int max_range = 1 << 30;

/// A cell's column and row, from the top left.
struct Point {
  int x = 0;
  int y = 0;

  bool operator==(const Point&) const = default;
};

/// A place or a size in a file, which may be far beyond any world.
struct FarPoint {
  std::int64_t x = 0;
  std::int64_t y = 0;

  bool operator==(const FarPoint&) const = default;
};

/// A width and a height, in cells.
struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] constexpr std::int64_t area() const { return std::int64_t{width} * height; }
  bool operator==(const Size&) const = default;
};

/// The cells from (x, y) up to, not including, (right(), bottom()).
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  /// Every cell of a world of this size.
  static constexpr Rect of(Size size) { return {0, 0, size.width, size.height}; }

  [[nodiscard]] constexpr int right() const { return x + width; }
  [[nodiscard]] constexpr int bottom() const { return y + height; }
  [[nodiscard]] constexpr Point corner() const { return {x, y}; }
  [[nodiscard]] constexpr Size size() const { return {width, height}; }
  [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
  [[nodiscard]] constexpr bool contains(Rect other) const {
    return other.width >= 0 && other.height >= 0 && other.x >= x && other.y >= y &&
           std::int64_t{other.x} + other.width <= right() && std::int64_t{other.y} + other.height <= bottom();
  }
  bool operator==(const Rect&) const = default;
};

/// What lies beyond a world's sides.
enum class Edges {
  wrap,  ///< The opposite side: the world is a torus.
  dead,  ///< Cells that are empty for ever.

  /// More of the world. Its size is then only a *frame*, for fills and coordinates. Cells can be anywhere in its
  /// *range*, a square of max_range around the frame's middle. It cannot have B0 or spontaneous births.
  unbounded,
};

}  // namespace warlife
