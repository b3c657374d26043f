#pragma once

// What the weights alone say about a rule set. Here they are whole numbers of halves.

#include <cstdint>
#include <vector>

#include "core/rules/states.hpp"

namespace warlife {

/// What a faction's own cells and its allies' weigh, and its enemies'.
inline constexpr int friend_halves = 2;
inline constexpr int enemy_halves = -2;

/// The most that a neighbour can weigh, either way.
inline constexpr int most_halves = 4;

inline int halves_of(const RuleSet& rules, int from, int to) { return static_cast<int>(2 * rules.weight(from, to)); }

/// The factions that a circuit has to count: all but the walls that weigh 0 for everyone.
FactionSet counted_factions(const RuleSet& rules);

/// The factions to which one gives this weight.
FactionSet factions_weighing(const RuleSet& rules, int from, int halves);

/// The different weights that the factions of `from` give to the counted ones of `to`, the greatest first.
std::vector<int> weights_given(const RuleSet& rules, FactionSet from, FactionSet to = ~FactionSet{0});

/// False only if eight neighbours, each empty or of a present faction, cannot let this one qualify for a birth.
bool can_qualify(const RuleSet& rules, int faction, FactionSet present);

/// Splits the factions that are no walls into lists such that no two from different lists can qualify for the same
/// birth. A faction alone in its list needs no tie-break.
std::vector<std::vector<int>> contests(const RuleSet& rules);

}  // namespace warlife
