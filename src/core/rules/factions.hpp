#pragma once

#include <vector>

#include "core/rules/states.hpp"
#include "warlife/rules.hpp"

namespace warlife {

/// A faction for each rule, all in one relation. The first eight are named for their colours: Red, Blue, Gold ...
RuleSet numbered_factions(const std::vector<Rule>& rules, Relation relation);

/// Each faction's rule, in their order.
std::vector<Rule> rules_of_factions(const RuleSet& set);

/// Whether any faction is born at a count of 0, which makes empty space flash.
bool has_b0(const RuleSet& rules);

/// Whether life can arise in empty space, by B0 or by chance, and so would fill an unbounded world.
inline bool needs_edges(const RuleSet& rules) { return rules.has_chance() || has_b0(rules); }

/// A faction that becomes a wall loses its chance. These two leave it to the caller to count the states.
void set_rule(Faction& faction, Rule rule);

/// Walls stay walls.
void set_every_rule(RuleSet& rules, Rule rule);

void set_every_relation(RuleSet& rules, Relation relation);

/// The rule set with only these factions.
RuleSet restricted(RuleSet rules, FactionSet factions);

inline RuleSet without_walls(const RuleSet& rules) { return restricted(rules, fighters_of(rules)); }

}  // namespace warlife
