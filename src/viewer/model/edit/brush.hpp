#pragma once

#include <vector>

#include "warlife/event.hpp"

namespace warlife::viewer {

inline constexpr int max_brush = 1024;

/// A round brush.
struct Brush {
  int size = 1;     ///< Cells across.
  int faction = 1;  ///< 0 erases.

  /// If it is set, the brush covers only a random two in five of its cells; the same ones for the same seed.
  std::optional<std::uint64_t> spray_seed = {};
};

/// The first column that the brush covers in a row, and the one past the last. All count from the brush's own cell.
std::pair<int, int> brush_row(int size, int row);

/// The cells that the brush covers along a path of unwrapped cells, without gaps, as small placements inside the world.
/// Throws InputError if the stroke spans hundreds of millions of cells.
std::vector<Placement> stroke(const std::vector<Point>& path, Brush brush, Size world, Edges edges);

/// Adds patterns that put the cells at an unwrapped corner: split at a torus's seams, or cut off at dead edges.
void lay(const Patch& cells, Point corner, Placement::Mode mode, Size world, Edges edges, Event& event);
void lay_empty(Rect cells, Size world, Edges edges, Event& event);

}  // namespace warlife::viewer
