#include "viewer/model/edit/war_designs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace warlife::viewer {
namespace {

/// Of equally common values, the first.
template <class Value>
Value most_common(const std::vector<Value>& values) {
  return std::ranges::max(values, {}, [&](const Value& value) { return std::ranges::count(values, value); });
}

}  // namespace

Event joining_event(const RuleSet& rules) {
  Event event;
  event.change = Event::Change::add;
  for (int number = rules.size() + 1; event.faction.empty() || rules.find(event.faction); ++number)
    event.faction = fmt::format("Faction {}", number);
  std::vector<Rule> own_rules;
  std::vector<Relation> relations;
  for (int number = 1; number <= rules.size(); ++number) {
    own_rules.push_back(rules.faction(number).rule);
    for (int other = 1; other < number; ++other) {
      // A pair in which either is harmed counts as enemies, whatever diplomacy lies under its one-way weights.
      const bool is_hostile = std::min(rules.weight(number, other), rules.weight(other, number)) < 0;
      relations.push_back(is_hostile ? Relation::enemy : rules.relation(number, other));
    }
  }
  event.rule = most_common(own_rules);
  // A neutral would be born wherever six cells of a lone faction meet, and wreck its patterns.
  const Relation relation = relations.empty() ? Relation::enemy : most_common(relations);
  for (const Faction& faction : rules.factions()) event.treaties.push_back({faction.name, event.faction, relation});
  return event;
}

Event ring_event(const RuleSet& rules) {
  Event event;
  const int count = rules.size();
  for (int number = 1; number <= count; ++number) {
    for (int other = 1; other <= count; ++other) {
      if (other == number) continue;
      const std::string& own = rules.faction(number).name;
      const std::string& name = rules.faction(other).name;
      const int ahead = (other - number + count) % count;
      if (other > number) event.treaties.push_back({own, name, Relation::enemy});
      event.weights.push_back({own, name});
      if (ahead == 1 || ahead == count - 1) event.weights.back().value = ahead == 1 ? 0 : -2;
    }
  }
  return event;
}

}  // namespace warlife::viewer
