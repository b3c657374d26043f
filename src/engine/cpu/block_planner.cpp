// Groups tiles into blocks.
//
// A block computes one more column and `depth` more rows than it keeps, so large blocks waste least. But every tile of
// a block pays for all the factions of any, and a sleeping tile in it is computed in vain. The planner takes a shelf of
// a few rows of tiles at a time, and finds the cheapest way to cut it into runs of columns, by dynamic programming. A
// run is either one block, or is split into its upper and lower half, each of which may be split again:
//
//     +-------+-+-+-----+
//     |       |A|B|     |     A, B: one faction
//     |   A   +-+-+  B  |     x: mixed
//     |       | x |     |
//     +-------+---+-----+

#include "engine/cpu/block_planner.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "engine/cpu/store/tile_grid.hpp"

namespace warlife::cpu {
namespace {

/// Bit 0 of a set is no faction, so it is free to say that a tile is awake.
constexpr FactionSet is_awake = 1;

/// Some rows of a shelf: all of them, or a half of another Part.
struct Part {
  int top;
  int rows;
  std::size_t upper = 0;  ///< The first of its two halves, which follow it in the list; 0 for a single row.

  // For the run of columns in question.
  FactionSet needs = 0;
  int sleeping = 0;  ///< Tiles.
  double cost = 0;
  bool is_split = false;
};

class ShelfPlanner {
 public:
  explicit ShelfPlanner(const BlockLimits& limits) : limits_(limits) {}

  void begin_shelf(int top, int rows) {
    parts_ = {{top, rows}};
    for (std::size_t index = 0; index < parts_.size(); ++index) {
      const Part part = parts_[index];
      if (part.rows == 1) continue;
      parts_[index].upper = parts_.size();
      parts_.push_back({part.top, part.rows / 2});
      parts_.push_back({part.top + part.rows / 2, part.rows - part.rows / 2});
    }
  }

  /// `needs` has the tiles of the columns from `left` on, column by column.
  void plan(int left, std::span<const FactionSet> needs, std::vector<PlannedBlock>& blocks) {
    const int rows = parts_[0].rows;
    const int columns = static_cast<int>(needs.size()) / rows;
    least_.assign(columns + 1, std::numeric_limits<double>::max());
    last_run_.assign(columns + 1, 0);
    least_[0] = 0;
    const bool is_uniform = std::ranges::count(needs, needs[0]) == std::ssize(needs);
    for (int end = 1; end <= columns; ++end) {
      if (is_uniform) {
        last_run_[end] = (end - 1) % limits_.largest.width + 1;
        continue;
      }
      clear_run();
      for (int width = 1; width <= std::min(end, limits_.largest.width); ++width) {
        const double cost = least_[end - width] + widen_run(needs.subspan((end - width) * rows, rows), width);
        if (cost > least_[end]) continue;
        least_[end] = cost;
        last_run_[end] = width;
      }
    }

    const std::size_t first = blocks.size();
    for (int end = columns; end > 0; end -= last_run_[end]) {
      clear_run();
      for (int width = 1; width <= last_run_[end]; ++width) widen_run(needs.subspan((end - width) * rows, rows), width);
      add_blocks(parts_[0], left + end - last_run_[end], last_run_[end], blocks);
    }
    std::reverse(blocks.begin() + static_cast<std::ptrdiff_t>(first), blocks.end());
  }

 private:
  void clear_run() {
    for (Part& part : parts_) part = {part.top, part.rows, part.upper};
  }

  /// Adds a column to the run, which is then this wide, and returns the run's least cost.
  double widen_run(std::span<const FactionSet> column, int width) {
    for (std::size_t index = parts_.size(); index-- > 0;) {
      Part& part = parts_[index];
      const Part* halves = &parts_[part.upper];
      part.needs |= part.rows == 1 ? column[part.top - parts_[0].top] : halves[0].needs | halves[1].needs;
      const FactionSet palette = part.needs & ~is_awake;
      part.sleeping = part.rows == 1
                          ? part.sleeping + static_cast<int>((column[part.top - parts_[0].top] & is_awake) == 0)
                          : halves[0].sleeping + halves[1].sleeping;
      // A sleeping tile counts more than once, since small blocks among such tiles can leave out most of their rows.
      const int vectors =
          (width + 1) * (part.rows * most_tile_rows + limits_.depth + 8) + 3 * most_tile_rows * part.sleeping;
      part.cost = (part.needs & is_awake) == 0 ? 0 : vectors * relative_cost(palette);
      if (part.rows == 1) continue;
      const bool fits = part.rows <= limits_.most_mixed_rows || (palette & (palette - 1)) == 0;
      part.is_split = !fits || halves[0].cost + halves[1].cost < part.cost;
      if (part.is_split) part.cost = halves[0].cost + halves[1].cost;
    }
    return parts_[0].cost;
  }

  void add_blocks(const Part& part, int left, int width, std::vector<PlannedBlock>& blocks) const {
    if ((part.needs & is_awake) == 0) return;
    if (!part.is_split) return blocks.push_back({{left, part.top, width, part.rows}, part.needs & ~is_awake});
    add_blocks(parts_[part.upper + 1], left, width, blocks);
    add_blocks(parts_[part.upper], left, width, blocks);
  }

  BlockLimits limits_;
  std::vector<Part> parts_;
  std::vector<double> least_;  ///< The cost of the first so many columns,
  std::vector<int> last_run_;  ///< and the width of the last run among them.
};

}  // namespace

double relative_cost(FactionSet palette) {
  if ((palette & (palette - 1)) == 0) return palette == 0 ? 0.01 : 1;
  return 1.4 * std::popcount(palette);
}

std::vector<PlannedBlock> plan_blocks(const BlockLimits& limits, std::span<const std::uint8_t> awake,
                                      const std::function<FactionSet(int, int)>& palette_of) {
  const int columns = limits.grid.width;
  const int rows = limits.grid.height;
  std::vector<PlannedBlock> blocks;
  ShelfPlanner planner(limits);
  std::vector<std::uint8_t> any_awake(columns + 1);
  std::vector<FactionSet> needs;
  for (int top = 0; top < rows; top += limits.largest.height) {
    const int height = std::min(limits.largest.height, rows - top);
    const auto is_tile_awake = [&](int column, int row) {
      return awake[static_cast<std::size_t>(row) * columns + column];
    };
    std::ranges::fill(any_awake, 0);
    for (int row = top; row < top + height; ++row) {
      for (int column = 0; column < columns; ++column) any_awake[column] |= is_tile_awake(column, row);
    }
    // No block gains by spanning two sleeping columns, so the stretches between such gaps are planned apart.
    for (int left = 0; left < columns; ++left) {
      if (any_awake[left] == 0) continue;
      planner.begin_shelf(top, height);
      needs.clear();
      int end = left;
      for (; end < columns && (any_awake[end] | any_awake[end + 1]) != 0; ++end) {
        for (int row = top; row < top + height; ++row) needs.push_back(palette_of(end, row) | is_tile_awake(end, row));
      }
      planner.plan(left, needs, blocks);
      left = end;
    }
  }
  return blocks;
}

}  // namespace warlife::cpu
