#pragma once

// Rectangles of cells, and what becomes of them at a world's edges.

#include <algorithm>

#include "core/arithmetic.hpp"
#include "warlife/geometry.hpp"
#include "warlife/scenario.hpp"

namespace warlife {

// What depends on a world's edges, above all on their being unbounded.

/// The first of the columns or rows that cells can have, and their number. An unbounded world has max_range of them,
/// centred on its frame.
constexpr int first_in_range(int side, Edges edges) { return edges == Edges::unbounded ? side / 2 - max_range / 2 : 0; }
constexpr int range_length(int side, Edges edges) { return edges == Edges::unbounded ? max_range : side; }

/// All the places that cells can have.
constexpr Rect range_of(Size size, Edges edges) {
  return {first_in_range(size.width, edges), first_in_range(size.height, edges), range_length(size.width, edges),
          range_length(size.height, edges)};
}

/// Empty if the two have no cell in common.
constexpr Rect intersection(Rect first, Rect second) {
  const Point corner{std::max(first.x, second.x), std::max(first.y, second.y)};
  return {corner.x, corner.y, std::max(0, std::min(first.right(), second.right()) - corner.x),
          std::max(0, std::min(first.bottom(), second.bottom()) - corner.y)};
}

/// The smallest rectangle around both; an empty one counts for nothing.
constexpr Rect hull(Rect first, Rect second) {
  if (first.empty() || second.empty()) return first.empty() ? second : first;
  const Point corner{std::min(first.x, second.x), std::min(first.y, second.y)};
  return {corner.x, corner.y, std::max(first.right(), second.right()) - corner.x,
          std::max(first.bottom(), second.bottom()) - corner.y};
}

constexpr Rect moved(Rect rect, Point by) { return {rect.x + by.x, rect.y + by.y, rect.width, rect.height}; }

/// With that many more cells on each side.
constexpr Rect grown(Rect rect, int rings) {
  return {rect.x - rings, rect.y - rings, rect.width + 2 * rings, rect.height + 2 * rings};
}

/// The fewest cells between a side of `inner` and the same side of `outer`; negative if it sticks out.
constexpr int clearance(Rect inner, Rect outer) {
  return std::min(
      {inner.x - outer.x, inner.y - outer.y, outer.right() - inner.right(), outer.bottom() - inner.bottom()});
}

/// How many rows of this width hold about 8 million cells.
constexpr int rows_at_a_time(int width) { return std::max(1, (1 << 23) / std::max(64, width)); }

/// Calls `visit(rect)` for successive ranges of a rectangle's rows, from the top down. Each is a few megabytes of
/// cells, so that the caller never holds a copy of a whole world.
template <class Visitor>
void for_each_row_range(Rect rect, Visitor visit) {
  const int rows = rows_at_a_time(rect.width);
  for (int y = rect.y; y < rect.bottom(); y += rows) {
    visit(Rect{rect.x, y, rect.width, std::min(rows, rect.bottom() - y)});
  }
}

/// Cuts a range of columns or rows that may pass the world's sides into pieces that do not, and calls `visit(start,
/// start_in_world, length)` for each. Unless the edges wrap, what is out of range is left out.
template <class Visitor>
void for_each_piece(int start, int end, int side, Edges edges, Visitor visit) {
  if (edges != Edges::wrap) {
    const int first = first_in_range(side, edges);
    start = std::max(start, first);
    end = std::min(end, first + range_length(side, edges));
    if (start < end) visit(start, start, end - start);
    return;
  }
  while (start < end) {
    const int inside = wrap(start, side);
    const int length = std::min(end - start, side - inside);
    visit(start, inside, length);
    start += length;
  }
}

/// The same for a rectangle: calls `visit(offset_in_rectangle, part_of_world)`.
template <class Visitor>
void for_each_part(Rect rect, Size world, Edges edges, Visitor visit) {
  for_each_piece(rect.y, rect.bottom(), world.height, edges, [&](int top, int world_top, int rows) {
    for_each_piece(rect.x, rect.right(), world.width, edges, [&](int left, int world_left, int columns) {
      visit(Point{left - rect.x, top - rect.y}, Rect{world_left, world_top, columns, rows});
    });
  });
}

}  // namespace warlife
