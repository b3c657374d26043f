#pragma once

// Edits of a whole rule set that make a war worth watching.

#include "warlife/event.hpp"

namespace warlife::viewer {

/// Adds a faction with the rule that most factions have, and the relation that most pairs have. A second faction is an
/// enemy.
Event joining_event(const RuleSet& rules);

/// Makes each faction ignore the next one, its prey, and be harmed by the one before. All others are enemies. There
/// must be at least three.
Event ring_event(const RuleSet& rules);

}  // namespace warlife::viewer
