#pragma once

// Edits of a whole rule set that make a war worth watching.

#include "core/rules/stances.hpp"
#include "warlife/scenario.hpp"

namespace warlife::viewer {

/// Adds a faction with the rule that most factions have, and the relation that most pairs have. A second faction is an
/// enemy. It is named for its colour, which stands out from the others'.
Event joining_event(const RuleSet& rules);

/// Three round colonies of a faction, spread over an area of unwrapped cells.
std::vector<Placement> first_colonies(int faction, Rect area, Size world, Edges edges);

/// Gives one faction a stance to another, in the plainest way. Helping is mutual.
Event stance_event(const RuleSet& rules, int from, int to, Stance stance);

/// Makes each faction hunt the next one. All others fight. There must be at least three.
Event ring_event(const RuleSet& rules);

/// A ring keeps moving only under a rule that fills its ground and regrows quickly, as this one does. Life leaves ash.
inline constexpr const char* hunting_rule = "B345/S2345";
inline constexpr Fill ring_fill{0.5, Layout::territories};

/// A way to hunt in a ring, and a small war that shows it.
struct RingOffer {
  std::string name;
  std::string remark;
  std::optional<Rule> rule;  ///< For all the factions; nothing if they keep their own.
  Scenario sample;
};

/// With the hunting rule, and with their own rules if those differ. A sample has at most `most_factions`.
std::vector<RingOffer> ring_offers(const RuleSet& rules, int most_factions);

}  // namespace warlife::viewer
