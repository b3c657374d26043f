#pragma once

// Edits of a whole rule set that make a war worth watching.

#include <array>
#include <utility>

#include "core/rules/stances.hpp"
#include "warlife/scenario.hpp"

namespace warlife::viewer {

/// Adds a faction with the rule that most factions have, and the relation that most pairs have. A second faction is an
/// enemy. It is named for its colour, which stands out from the others'.
Event joining_event(const RuleSet& all);

/// Adds a grey wall.
Event wall_event(const RuleSet& rules);

/// Three round colonies of a faction, spread over an area of unwrapped cells.
std::vector<Placement> first_colonies(int faction, Rect area, Size world, Edges edges);

/// Gives one faction a stance to another, in the plainest way. Helping is mutual.
Event stance_event(const RuleSet& rules, int from, int to, Stance stance);

/// Makes each faction hunt the next one. All others fight, and walls are left out. There must be at least three.
Event ring_event(const RuleSet& all);

/// A ring keeps moving only under a rule that fills its ground and regrows quickly, as this one does. Life leaves ash.
inline constexpr const char* hunting_rule = "B345/S2345";
inline constexpr Fill ring_fill{0.5, Layout::territories};

/// Rules that make good wars, under names of our own, and then well-known ones.
inline constexpr std::array<std::pair<const char*, const char*>, 24> offered_rules = {{
    {"Border war", "B34/S23"},
    {"Conqueror", "B34/S234"},
    {"Wildfire", "B345/S23"},
    {"Hunter", hunting_rule},
    {"3-4 Life", "B34/S34"},
    {"Amoeba", "B357/S1358"},
    {"Life", "B3/S23"},
    {"HighLife", "B36/S23"},
    {"DryLife", "B37/S23"},
    {"Day & Night", "B3678/S34678"},
    {"Coagulations", "B378/S235678"},
    {"Walled Cities", "B45678/S2345"},
    {"Maze", "B3/S12345"},
    {"Coral", "B3/S45678"},
    {"Morley", "B368/S245"},
    {"Seeds", "B2/S"},
    {"Just Friends", "B2-a/S12"},
    {"tlife", "B3/S2-i34q"},
    {"Star Wars", "B2/S345/C4"},
    {"Brian's Brain", "B2/S/C3"},
    {"BelZhab", "B23/S23/C8"},
    {"Frogs", "B34/S12/C3"},
    {"Swirl", "B34/S23/C8"},
    {"Prairie on Fire", "B34/S345/C6"},
}};

/// A way to hunt in a ring, and a small war that shows it.
struct RingOffer {
  std::string name;
  std::string remark;
  std::optional<Rule> rule;  ///< For all the factions; nothing if they keep their own.
  Scenario sample;
};

/// With the hunting rule, and with their own rules if those differ. A sample has at most `most_factions`.
std::vector<RingOffer> ring_offers(const RuleSet& all, int most_factions);

}  // namespace warlife::viewer
