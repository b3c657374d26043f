#pragma once

// Random rules for property tests.

#include "core/rules/letters.hpp"
#include "support/property.hpp"

namespace warlife::test {

inline Rule any_plain_rule() {
  return {static_cast<std::uint16_t>(any_int(0, 511)), static_cast<std::uint16_t>(any_int(0, 511))};
}

/// The rule, with some letters of some counts added or taken away.
inline Rule with_any_letters(Rule rule) {
  const auto narrowed = [](CountSet set) {
    Letters flipped = 0;
    for (int counts = any_of({0, 1, 1, 2, 7}); counts > 0; --counts)
      flipped |= letters_of_count(any_int(1, 7)) & *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<Letters>());
    return set.with_only(set.matching_letters() ^ flipped);
  };
  const CountSet births = narrowed(births_of(rule));
  return rule_of(births, narrowed(survivals_of(rule)), rule.states);
}

/// Gives the first `factions` factions letters, one-way weights among them, both, or neither.
inline void widen_at_random(RuleSet& rules, int factions) {
  for (int lettered = any_of({0, 0, 1, 3}); lettered > 0; --lettered) {
    Rule& rule = rules.faction(any_int(1, factions)).rule;
    rule = with_any_letters(rule);
  }
  for (int weights = any_of({0, 0, 1, 3 * factions}); weights > 0; --weights) {
    const int from = any_int(1, factions);
    const int to = any_int(1, factions);
    if (from != to) rules.set_weight(from, to, any_int(-4, 4) / 2.0);
  }
}

/// Makes some factions walls, and gives others stages, up to this state.
inline void fade_at_random(RuleSet& rules, int highest_state = max_factions) {
  for (int number = 1; number <= rules.size(); ++number) {
    Rule& rule = rules.faction(number).rule;
    rule.states += std::min(any_of({0, 1, 1, 2, 5, 30}), highest_state - rules.highest_state());
    if (any_int(0, 3) == 0) rule = wall_rule;
  }
}

}  // namespace warlife::test
