#include "circuit/palette.hpp"

#include "core/arithmetic.hpp"

namespace warlife {

FactionSet closed_palette(const RuleSet& rules, FactionSet present) {
  for (FactionSet before = ~present; before != present;) {
    before = present;
    for_each_faction(all_factions(rules.size()) & ~present, [&](int, int faction) {
      if (can_qualify(rules, faction, present)) present |= 1U << faction;
    });
  }
  return present;
}

RuleSet restricted(RuleSet rules, FactionSet palette) {
  for (int faction = rules.size(); faction >= 1; --faction) {
    if (!has_bit(palette, faction)) rules.remove(faction);
  }
  return rules;
}

}  // namespace warlife
