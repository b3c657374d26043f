#include "core/rules/states.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/arithmetic.hpp"

namespace warlife {

std::vector<int> states_following(const RuleSet& before, const RuleSet& after,
                                  const std::function<int(int)>& new_number) {
  std::vector<int> states(before.highest_state() + 1);
  for (int state = 1; state < std::ssize(states); ++state) {
    const auto [faction, stage] = before.kind_of(state);
    if (const int number = new_number(faction); number != 0) states[state] = after.state_of({number, stage});
  }
  return states;
}

int RuleSet::highest_state() const {
  int highest = size();
  for (const Faction& own : factions_) highest += own.rule.stages();
  return highest;
}

CellKind RuleSet::kind_of(int state) const {
  if (state >= 0 && state <= size()) return {state, 0};
  int stage = state - size();
  for (int number = 1; number <= size() && stage > 0; stage -= faction(number++).rule.stages()) {
    if (stage <= faction(number).rule.stages()) return {number, stage};
  }
  throw std::out_of_range("no cell has that state");
}

int RuleSet::state_of(CellKind kind) const {
  if (kind.faction == 0 || kind.stage > faction(kind.faction).rule.stages()) return 0;
  if (kind.stage <= 0) return kind.faction;
  int state = size() + kind.stage;
  for (int number = 1; number < kind.faction; ++number) state += faction(number).rule.stages();
  return state;
}

FactionSet walls_of(const RuleSet& rules) {
  FactionSet walls = 0;
  for (int number = 1; number <= rules.size(); ++number) walls |= rules.faction(number).rule.is_wall ? 1U << number : 0;
  return walls;
}

bool has_same_states(const RuleSet& first, const RuleSet& second) {
  return std::ranges::equal(first.factions(), second.factions(), [](const Faction& one, const Faction& other) {
    return one.rule.states == other.rule.states && one.rule.is_wall == other.rule.is_wall;
  });
}

StateSet states_of(const RuleSet& rules, FactionSet factions) {
  StateSet states = 0;
  for (int state = rules.highest_state(); state >= 1; --state)
    states |= has_bit(factions, rules.kind_of(state).faction) ? 1U << state : 0;
  return states;
}

FactionSet factions_of(const RuleSet& rules, StateSet states) {
  FactionSet factions = 0;
  for (int state = rules.highest_state(); state >= 1; --state)
    factions |= has_bit(states, state) ? 1U << rules.kind_of(state).faction : 0;
  return factions;
}

std::vector<int> successors(const RuleSet& rules) {
  std::vector<int> next(rules.highest_state() + 1);
  for (int state = 1; state < std::ssize(next); ++state) {
    const auto [faction, stage] = rules.kind_of(state);
    next[state] = rules.faction(faction).rule.is_wall ? state : rules.state_of({faction, stage + 1});
  }
  return next;
}

std::vector<int> states_of_fighters(const RuleSet& rules) {
  std::vector<int> states = {0};
  for (int number = 1; number <= rules.size(); ++number) {
    if (!rules.faction(number).rule.is_wall) states.push_back(number);
  }
  return states;
}

std::vector<int> only_states(const RuleSet& rules, StateSet kept) {
  std::vector<int> states(rules.highest_state() + 1);
  for (int state = 1; state < std::ssize(states); ++state) states[state] = has_bit(kept, state) ? state : 0;
  return states;
}

std::vector<int> states_after(const RuleSet& before, const RuleSet& after) {
  return states_following(before, after, [&](int number) { return after.find(before.id(number)).value_or(0); });
}

std::vector<int> states_by_number(const RuleSet& before, const RuleSet& after) {
  return states_following(before, after, [&](int number) { return number <= after.size() ? number : 0; });
}

bool changes_no_state(const std::vector<int>& states) {
  for (int state = 0; state < std::ssize(states); ++state) {
    if (states[state] != state) return false;
  }
  return true;
}

}  // namespace warlife
