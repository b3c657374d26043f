#pragma once

#include <string>
#include <vector>

#include "engine/reference/reference_rules.hpp"
#include "warlife/world.hpp"

namespace warlife {

/// Why one cell will be as it will be in the next generation, worked out with the reference's own steps.
struct Explanation {
  struct Claim {
    reference::Standing standing;
    bool qualifies = false;  ///< For a birth in an empty cell; for survival if the cell is the faction's own.
    bool rolls = false;      ///< Whether its spontaneous roll succeeds here.
  };

  int state = 0;
  int next = 0;
  reference::Neighbours neighbours{};  ///< Row by row.
  std::vector<Claim> claims;           ///< In the order of the factions.
  std::string outcome;                 ///< Such as "Red dies".
  std::string reason;                  ///< A sentence or two.
};

Explanation explain(const World& world, Point cell);

/// The cells of a rectangle that may pass the world's sides.
Patch read_around(const World& world, Rect rect);

}  // namespace warlife
