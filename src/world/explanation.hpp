#pragma once

#include <string>
#include <vector>

#include "engine/reference/reference_rules.hpp"
#include "warlife/world.hpp"

namespace warlife {

class Lens;

/// Why one cell gets its next state, worked out with the reference engine's rules.
struct Explanation {
  /// How one faction sees the cell.
  struct Claim {
    reference::Side standing;
    std::string count;         ///< Such as "2.5", or "2a" where the set in question narrows it.
    bool lacks_shape = false;  ///< Whether the set narrows the count, and the neighbours form no shape.
    bool qualifies = false;    ///< For a birth in an empty cell; for survival if the cell is the faction's own.
    bool rolls = false;        ///< Whether its spontaneous roll succeeds here.
  };

  int state = 0;
  int next = 0;
  bool is_fixed = false;               ///< Whether the cell is fading or a wall, so that its neighbours do not matter.
  reference::Neighbours neighbours{};  ///< Row by row.
  std::vector<Claim> claims;           ///< In the order of the factions.
  std::string outcome;                 ///< Such as "Red dies".
  std::string reason;                  ///< A sentence or two.
  std::string weights;                 ///< A sentence on the one-way weights of these neighbours, if they have any.
};

/// With a lens, which must show the cell, it is of the lens's generation.
Explanation explain(const World& world, Point cell, const Lens* lens = nullptr);

/// The cells of a rectangle that may pass the world's sides.
Patch read_around(const World& world, Rect rect);

}  // namespace warlife
