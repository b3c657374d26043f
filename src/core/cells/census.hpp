#pragma once

// Counting the cells of a tree without visiting them. What is found out about a node is kept, so a later tree costs
// only its new nodes.

#include <span>
#include <vector>

#include "core/arithmetic.hpp"
#include "core/cells/quadtree.hpp"

namespace warlife {

/// Occupied space is known in plots: squares of this side, which start at multiples of it.
inline constexpr int plot_level = 8;
inline constexpr int plot_side = 1 << plot_level;

/// The plots that a rectangle overlaps.
constexpr Rect whole_plots(Rect rect) {
  const Point corner{round_down(rect.x, plot_side), round_down(rect.y, plot_side)};
  return {corner.x, corner.y, round_up(rect.right() - corner.x, plot_side),
          round_up(rect.bottom() - corner.y, plot_side)};
}

/// How far some cells have spread, which tells what going through them would cost.
struct Spread {
  std::int64_t plots = 0;       ///< That have living cells.
  std::int64_t least_rows = 0;  ///< At least so many rows have.
};

class Census {
 public:
  /// Only the first so many states are counted. The tree's ids must not change while the census is in use.
  Census(const Quadtree& tree, int states);

  /// By state, from 1. It is valid until the next call.
  std::span<const std::uint64_t> populations(Quad quad);
  Spread spread(Quad quad) { return facts_[entry_of(quad.id, quad.level)].spread; }

  /// Whether all living cells are in the rectangle.
  bool is_within(Quad quad, Rect rect);

  /// The smallest rectangle around the living cells, which must lie within some world's range.
  Rect living_box(Quad quad);

  /// Adds the cells in each square of `scale` by `scale` to `sums`, which has `channels` for each pixel of the
  /// rectangle's picture, the states first. It is quickest if the pixels are nodes.
  void add_to_pixels(Quad quad, Rect rect, int scale, std::uint64_t* sums, int channels);

  [[nodiscard]] std::int64_t bytes() const;

 private:
  struct Facts {
    FarPoint low;   ///< The box of the living cells, from the node's corner
    FarPoint high;  ///< up to here.
    Spread spread;
  };

  std::uint32_t entry_of(NodeId id, int level);
  std::uint32_t add_entry(const Facts& facts);
  std::uint32_t count_leaf(NodeId id);
  std::uint32_t count_branch(NodeId id, int level);

  const Quadtree* tree_;
  int states_;
  std::vector<std::uint32_t> leaf_entries_;  ///< By a node's number; 0 until it has been counted.
  std::vector<std::uint32_t> branch_entries_;
  std::vector<Facts> facts_;  ///< By entry. The first is for the empty node.
  std::vector<std::uint64_t> populations_;
};

/// The plots with living cells, as far as they are in the rectangle: in reading order, and joined along their rows.
/// Throws InputError if there are too many to go through.
std::vector<Rect> occupied_plots(const Quadtree& tree, Quad quad, Rect within);

}  // namespace warlife
