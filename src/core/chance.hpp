#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/random.hpp"
#include "warlife/geometry.hpp"
#include "warlife/rules.hpp"

namespace warlife {

/// One faction's spontaneous rolls. The plane is cut into square tiles that expect a few hits each, and within a tile
/// the gaps between hits are drawn, so that the cost follows the hits and not the cells.
class Chance {
 public:
  static constexpr int max_side_bits = 10;

  /// A chance of 1 in `odds`, which is 1 or more.
  Chance(int faction, std::uint64_t odds);

  [[nodiscard]] int faction() const { return faction_; }

  /// A tile's side is 2 to this power.
  [[nodiscard]] int side_bits() const { return side_bits_; }

  /// Entry j is the chance that 2^j cells in a row all miss, in units of 2^-64, for j from 0 to 2 * side_bits().
  [[nodiscard]] const std::vector<std::uint64_t>& misses() const { return misses_; }

  /// Calls `visit(x, y)` for each cell of the rectangle whose roll succeeds in the step that makes `generation`.
  template <class Visitor>
  void for_each_hit(std::uint64_t seed, std::int64_t generation, Rect rect, Visitor visit) const {
    const int side = 1 << side_bits_;
    for (int top = rect.y & -side; top < rect.bottom(); top += side) {
      const int end = std::min(side, rect.bottom() - top) * side;
      for (int left = rect.x & -side; left < rect.right(); left += side) {
        const auto at = [&](int cell) { return Point{left + (cell & (side - 1)), top + (cell >> side_bits_)}; };
        for (int cell = 0; cell < end; ++cell) {
          cell += gap(random_block(seed, faction_, at(cell).x, at(cell).y, generation)[0]);
          const Point hit = at(cell);
          if (cell < end && hit.y >= rect.y && hit.x >= rect.x && hit.x < rect.right()) visit(hit.x, hit.y);
        }
      }
    }
  }

 private:
  /// How many cells miss before the next hit; at most a whole tile.
  [[nodiscard]] int gap(std::uint64_t draw) const;

  int faction_;
  int side_bits_ = 2;
  std::vector<std::uint64_t> misses_;
};

/// The chances of the factions that have one.
std::vector<Chance> chances_of(const RuleSet& rules);

/// How many rolls succeed, on average, for one cell in one generation.
double hits_per_cell(const RuleSet& rules);

}  // namespace warlife
