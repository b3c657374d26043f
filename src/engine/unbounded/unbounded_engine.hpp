#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/cells/rectangles.hpp"
#include "engine/engine.hpp"

namespace warlife {

/// A rectangle of an unbounded world, and where it is kept on a grid.
struct Island {
  Rect cells;
  Point place;

  [[nodiscard]] Rect on_grid(Rect part) const { return moved(part, {place.x - cells.x, place.y - cells.y}); }
};

/// Islands that overlap neither in the world nor on the grid.
struct Packing {
  FarPoint grid;  ///< Its size, which may be beyond that of any world.
  std::vector<Island> islands;
};

/// Islands that hold these rectangles, with a margin of at least three plots between each and its island's sides.
Packing pack_islands(std::vector<Rect> occupied);

/// An unbounded world on an engine that knows only grids. `make_grid` is called once; later grids are its siblings.
std::unique_ptr<Engine> make_unbounded_engine(
    const WorldParams& params, const std::function<std::unique_ptr<Engine>(const WorldParams&)>& make_grid);

}  // namespace warlife
