#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "warlife/fill.hpp"
#include "warlife/geometry.hpp"
#include "warlife/patch.hpp"
#include "warlife/rules.hpp"

namespace warlife {

/// A pattern to lay on a world. Its empty cells leave the world's cells as they are.
struct Placement {
  Patch cells;
  Point corner;              ///< Where its top left cell goes.
  bool from_centre = false;  ///< Whether the corner counts from cell (width / 2, height / 2), as in Golly.
  std::string origin;        ///< Where it was asked for, such as a file and line, for messages.
};

/// All that decides how a war starts and goes.
struct Scenario {
  std::string description;
  Size size{1024, 1024};
  Edges edges = Edges::wrap;
  std::uint64_t seed = 1;
  std::int64_t generation = 0;  ///< The number of the first generation.
  RuleSet rules;
  std::optional<Fill> fill;
  std::vector<Placement> patterns;  ///< Laid over the fill, in order.

  /// Throws InputError unless a world can start from this.
  void validate() const;
};

}  // namespace warlife
