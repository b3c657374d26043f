#pragma once

// New trees from old ones. Each of these meets a distinct node only once, so its time follows the nodes, and not the
// cells that they stand for.

#include <functional>

#include "core/cells/quadtree.hpp"

namespace warlife {

/// The quad with only its cells in `kept`, as a node of `to`. That may be `from` itself, and has planes for the states.
Quad cropped(const Quadtree& from, Quad quad, Rect kept, Quadtree& to);

/// The node of this level and corner that has the quad's cells there. The corner may be anywhere.
Quad realigned(Quadtree& tree, Quad quad, int level, FarPoint corner);

enum class Combination {
  overlay,     ///< The second's living cells over the first's.
  erase,       ///< The first's cells that are under no living one of the second.
  difference,  ///< State 1 where they differ.
};

/// Of two nodes of one level.
NodeId combined(Quadtree& tree, NodeId first, NodeId second, Combination how);

/// A node of `to` in which each leaf has been changed, and each branch has its quarters in this order. An empty leaf
/// stays empty.
NodeId mapped(const Quadtree& from, NodeId id, const std::function<Leaf(const Leaf&)>& change, std::array<int, 4> order,
              Quadtree& to);

/// The cells of a rectangle, in a patch for so many factions. Beyond the quad they are empty.
Patch read_cells(const Quadtree& tree, Quad quad, Rect rect, int factions);

}  // namespace warlife
