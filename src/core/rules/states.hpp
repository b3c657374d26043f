#pragma once

// Sets of factions and of states, and how states are numbered anew when the rules change.

#include <bit>
#include <cstdint>
#include <functional>
#include <vector>

#include "warlife/rules.hpp"

namespace warlife {

/// A set of factions: bit n stands for faction n.
using FactionSet = std::uint32_t;

/// A set of states. That of some factions' living cells is their FactionSet.
using StateSet = std::uint32_t;

constexpr FactionSet all_factions(int count) { return static_cast<FactionSet>((std::uint64_t{1} << count) - 1) << 1; }
inline StateSet all_states(const RuleSet& rules) { return all_factions(rules.highest_state()); }

inline bool has_fading(const RuleSet& rules) { return rules.highest_state() > rules.size(); }

FactionSet walls_of(const RuleSet& rules);

/// The factions that are no walls.
inline FactionSet fighters_of(const RuleSet& rules) { return all_factions(rules.size()) & ~walls_of(rules); }

inline int fighter_count(const RuleSet& rules) { return std::popcount(fighters_of(rules)); }

/// Whether both have as many factions, each with as many stages, and the same ones are walls.
bool has_same_states(const RuleSet& first, const RuleSet& second);

/// The living and the fading states of some factions.
StateSet states_of(const RuleSet& rules, FactionSet factions);

/// The factions that some states belong to.
FactionSet factions_of(const RuleSet& rules, StateSet states);

/// By state, what becomes of a cell that does not survive: its next stage, or 0. A wall stays as it is.
std::vector<int> successors(const RuleSet& rules);

// These give the new state for each old one, as renumbered() takes them.

/// For the cells of a fill, which numbers the factions as if there were no walls.
std::vector<int> states_of_fighters(const RuleSet& rules);

/// Keeps some states, and empties the others.
std::vector<int> only_states(const RuleSet& rules, StateSet kept);

/// Each cell keeps its stage, and goes to the faction with the new number; it is emptied if that is 0.
std::vector<int> states_following(const RuleSet& before, const RuleSet& after,
                                  const std::function<int(int)>& new_number);

/// After an edit of the rules: a cell keeps its faction and its stage, unless either has gone.
std::vector<int> states_after(const RuleSet& before, const RuleSet& after);

/// The same for rule sets that need not be related, whose factions go by their numbers.
std::vector<int> states_by_number(const RuleSet& before, const RuleSet& after);

/// Whether such a list leaves every state as it is.
bool changes_no_state(const std::vector<int>& states);

}  // namespace warlife
