#pragma once

#include <cstdint>
#include <vector>

#include "core/rules/states.hpp"
#include "warlife/patch.hpp"

namespace warlife {

/// The side of a square of ground, in cells. The squares start at (0, 0).
inline constexpr int ground_side = 16;

/// The cells of each state in each square of a patch. Squares start at its corner, and are cut short at its far sides.
struct SquareCounts {
  /// `side` is 8 or 16.
  SquareCounts(const Patch& cells, int side, int factions);

  /// For each square, row by row: the one of these factions with the most cells, or 0 if it has none or is tied.
  [[nodiscard]] std::vector<std::uint8_t> holders(FactionSet fighters = ~FactionSet{0}) const;

  /// Each faction's cells in all the squares.
  [[nodiscard]] std::vector<std::uint64_t> populations() const;

  Size size;                                          ///< In squares.
  std::vector<std::vector<std::int16_t>> by_faction;  ///< For each faction, its cells in each square, row by row.
};

}  // namespace warlife
