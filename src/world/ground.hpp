#pragma once

// Who holds the ground, and the measures of war that follow from it: fronts, conquests and territories.

#include <cstdint>
#include <map>
#include <vector>

#include "core/cells/squares.hpp"
#include "warlife/world.hpp"

namespace warlife {

/// Who holds each square of a rectangle: the faction with the most cells in it, or 0 if it is empty or tied.
struct Ground {
  Rect cells;
  int side = ground_side;
  Size size;                          ///< In squares. The last column and row may be cut short.
  std::vector<std::uint8_t> holders;  ///< Row by row.

  [[nodiscard]] const std::uint8_t* row(int y) const { return &holders[static_cast<std::size_t>(y) * size.width]; }

  /// 0 outside the rectangle.
  [[nodiscard]] int holder(int x, int y) const { return Rect::of(size).contains({x, y, 1, 1}) ? row(y)[x] : 0; }

  /// Whether a square, and the one that is a step away from it, are held by different factions.
  [[nodiscard]] bool has_front(Point square, Point step) const {
    const int own = holder(square.x, square.y);
    const int other = holder(square.x + step.x, square.y + step.y);
    return own != other && own != 0 && other != 0;
  }

  /// Whether any side of the square is part of a front.
  [[nodiscard]] bool has_front(Point square) const {
    return has_front(square, {1, 0}) || has_front(square, {0, 1}) || has_front(square, {-1, 0}) ||
           has_front(square, {0, -1});
  }
};

/// The squares that overlap a rectangle inside the world's range.
Ground ground_of(const World& world, Rect cells);

/// The state of a war's ground in one generation. The lists are in the order of the factions.
struct Measures {
  std::int64_t generation = 0;
  std::int64_t front = 0;
  std::int64_t taken = 0;  ///< Since the measures before.
  std::vector<std::int64_t> ground;

  /// The taken squares, by winner and loser. A loser may since have been removed.
  std::map<std::pair<FactionId, FactionId>, std::int64_t> conquests;

  /// The squares in each territory, the largest first; empty unless they were asked for.
  std::vector<std::vector<std::int64_t>> territories;
};

/// All the ground that anyone holds, in reading order. A bounded world's is one piece. An unbounded world has one for
/// each run of plots, so that the space between them costs nothing.
using WholeGround = std::vector<Ground>;

/// Throws InputError if an unbounded world has more occupied squares than can be gone through.
WholeGround whole_ground(const World& world);

/// Each faction's ground, in their order.
std::vector<std::int64_t> count_ground(const WholeGround& ground, int factions);

/// Measures one world again and again, remembering who held each square the time before.
class Measurer {
 public:
  explicit Measurer(bool finds_territories) : finds_territories_(finds_territories) {}

  /// Throws as whole_ground() does.
  Measures measure(const World& world);

 private:
  bool finds_territories_;
  WholeGround before_;
  RuleSet rules_before_;
};

}  // namespace warlife
