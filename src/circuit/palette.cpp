#include "circuit/palette.hpp"

#include "core/arithmetic.hpp"

namespace warlife {

StateSet closed_palette(const RuleSet& rules, StateSet present) {
  present = factions_of(rules, present);
  for (FactionSet before = ~present; before != present;) {
    before = present;
    for_each_faction(all_factions(rules.size()) & ~present, [&](int, int faction) {
      if (can_qualify(rules, faction, present)) present |= 1U << faction;
    });
  }
  return states_of(rules, present);
}

}  // namespace warlife
