#pragma once

// A palette is the factions that can matter in some part of a world. That part can be stored in fewer planes, and
// stepped by the smaller circuit of the rule set that has only those factions. A fading stage takes a faction's place
// in a palette, under the number of its state.

#include <bit>

#include "circuit/relations.hpp"
#include "core/rules/factions.hpp"

namespace warlife {

/// Calls `visit(state, faction)` for each faction of a palette. Its states number them from 1, in their order.
template <class Visitor>
void for_each_faction(FactionSet palette, Visitor visit) {
  for (int state = 1; palette != 0; palette &= palette - 1) visit(state++, std::countr_zero(palette));
}

/// The state of one of a palette's factions.
constexpr int state_in(FactionSet palette, int faction) { return std::popcount(palette << (31 - faction)); }

/// The factions that are present, and every absent one that could qualify for a birth among them, if only to tie; and
/// so on; each with all its stages. No other faction can change what the normal step does there, in any number of
/// generations.
StateSet closed_palette(const RuleSet& rules, StateSet present);

}  // namespace warlife
