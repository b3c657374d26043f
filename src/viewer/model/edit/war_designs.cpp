#include "viewer/model/edit/war_designs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/rules/factions.hpp"
#include "viewer/model/edit/tools.hpp"

namespace warlife::viewer {
namespace {

/// Of equally common values, the first.
template <class Value>
Value most_common(const std::vector<Value>& values) {
  return std::ranges::max(values, {}, [&](const Value& value) { return std::ranges::count(values, value); });
}

struct NamedColour {
  std::string name;
  Colour colour;
};

/// The usual eight, and then enough more for the most factions that there can be.
std::vector<NamedColour> named_colours() {
  std::vector<NamedColour> colours = {
      {"Pink", {0xff, 0x9e, 0xc4}},    {"Lime", {0xa8, 0xf0, 0x3c}},    {"Cyan", {0x28, 0xd2, 0xf0}},
      {"Magenta", {0xff, 0x30, 0xd0}}, {"Indigo", {0x6a, 0x50, 0xe8}},  {"Brown", {0xa8, 0x6a, 0x3c}},
      {"Olive", {0x9a, 0x9a, 0x30}},   {"Lilac", {0xc8, 0xb4, 0xff}},   {"Crimson", {0xc8, 0x18, 0x48}},
      {"Sky", {0xa0, 0xd8, 0xff}},     {"Sand", {0xe0, 0xc8, 0x98}},    {"Teal", {0x18, 0x90, 0x98}},
      {"Slate", {0x78, 0x88, 0xa0}},   {"Mint", {0xb4, 0xff, 0xc0}},    {"Plum", {0x90, 0x3c, 0x90}},
      {"Coral", {0xff, 0x8c, 0x70}},   {"Emerald", {0x18, 0xd8, 0x48}}, {"Lemon", {0xff, 0xff, 0xa0}},
      {"Cobalt", {0x20, 0x48, 0xc8}},  {"Rust", {0xb8, 0x48, 0x18}},    {"Rose", {0xe8, 0x50, 0x8c}},
      {"Moss", {0x60, 0x88, 0x4c}},    {"Silver", {0xb4, 0xb8, 0xbc}},
  };
  const RuleSet usual = numbered_factions(std::vector<Rule>(8), Relation::enemy);
  for (int number = usual.size(); number >= 1; --number)
    colours.insert(colours.begin(), {usual.faction(number).name, usual.faction(number).colour});
  return colours;
}

/// The first whose name is free and which is far from every faction's colour; or else the farthest.
NamedColour free_colour(const RuleSet& rules) {
  constexpr double far_enough = 95;
  return std::ranges::max(named_colours(), {}, [&](const NamedColour& offered) {
    double distance = rules.find(offered.name) ? -1 : far_enough;
    for (const Faction& faction : rules.factions()) {
      const Colour own = faction.colour;
      distance = std::min(distance, std::hypot(own.red - offered.colour.red, own.green - offered.colour.green,
                                               own.blue - offered.colour.blue));
    }
    return distance;
  });
}

void add_stance(const RuleSet& rules, int from, int to, Stance stance, Event& event) {
  if (rules.faction(from).rule.is_wall || rules.faction(to).rule.is_wall) {
    // Only the other counts, and only by a one-way weight. These are in the order of Stance.
    constexpr std::array<std::optional<double>, 7> weights = {-1, -1, -1, 1, 1, 0.5, std::nullopt};
    if (rules.faction(from).rule.is_wall) std::swap(from, to);
    return event.weights.push_back(
        {rules.faction(from).name, rules.faction(to).name, weights.at(static_cast<int>(stance))});
  }
  if (stance == Stance::flees) return add_stance(rules, to, from, Stance::hunts, event);
  const std::string& own = rules.faction(from).name;
  const std::string& other = rules.faction(to).name;
  Relation relation = stance == Stance::hunts || stance == Stance::fights ? Relation::enemy : Relation::neutral;
  if (stance == Stance::helps || stance == Stance::is_helped) relation = Relation::ally;
  event.treaties.push_back({own, other, relation});
  const bool is_one_way = stance == Stance::hunts || stance == Stance::ignores;
  event.weights.push_back({own, other, is_one_way ? std::optional(0.0) : std::nullopt});
  event.weights.push_back({other, own, stance == Stance::hunts ? -2 : event.weights.back().value});
}

}  // namespace

Event joining_event(const RuleSet& all) {
  const RuleSet rules = without_walls(all);
  Event event;
  event.change = Event::Change::add;
  const NamedColour chosen = free_colour(all);
  event.faction = chosen.name;
  event.colour = chosen.colour;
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
  event.rule = own_rules.empty() ? Rule{} : most_common(own_rules);
  // A neutral would be born wherever six cells of a lone faction meet, and wreck its patterns.
  const Relation relation = relations.empty() ? Relation::enemy : most_common(relations);
  for (const Faction& faction : rules.factions()) event.treaties.push_back({faction.name, event.faction, relation});
  return event;
}

Event wall_event(const RuleSet& rules) {
  Event event;
  event.change = Event::Change::add;
  event.faction = "Wall";
  for (int number = 2; rules.find(event.faction); ++number) event.faction = "Wall " + std::to_string(number);
  event.rule = wall_rule;

  return event;
}

std::vector<Placement> first_colonies(int faction, Rect area, Size world, Edges edges) {
  const int across = std::clamp(std::min(area.width, area.height) / 4, 16, max_brush);
  std::vector<Placement> pieces;
  for (int index = 0; index < 3; ++index) {
    // Steps of these two fractions, from the plastic number, keep each place far from those just before it.
    const auto along = [step = 3 * faction + index](int start, int length, double fraction) {
      return start + static_cast<int>(length * (0.12 + 0.76 * std::fmod(step * fraction, 1)));
    };
    const Point middle{along(area.x, area.width, 0.754878), along(area.y, area.height, 0.569840)};
    std::ranges::move(stroke({middle}, {across, faction, faction}, world, edges), std::back_inserter(pieces));
  }
  return pieces;
}

Event stance_event(const RuleSet& rules, int from, int to, Stance stance) {
  Event event;
  add_stance(rules, from, to, stance, event);
  return event;
}

Event ring_event(const RuleSet& all) {
  const RuleSet rules = without_walls(all);
  Event event;
  const int count = rules.size();
  for (int number = 1; number <= count; ++number) {
    for (int other = number + 1; other <= count; ++other) {
      const Stance stance = other - number == count - 1 ? Stance::flees : Stance::fights;
      add_stance(rules, number, other, other == number + 1 ? Stance::hunts : stance, event);
    }
  }
  return event;
}

std::vector<RingOffer> ring_offers(const RuleSet& all, int most_factions) {
  const RuleSet rules = without_walls(all);
  Scenario own;
  own.size = {384, 256};
  own.fill = ring_fill;
  own.rules = rules;
  while (own.rules.size() > most_factions) own.rules.remove(own.rules.size());
  ring_event(own.rules).apply(own.rules);
  Scenario hunters = own;
  Event event;
  event.rule = parse_rule(hunting_rule);
  event.apply(hunters.rules);
  std::vector<RingOffer> offers = {{"With the Hunter rule",
                                    std::string("All take up ") + hunting_rule + ", under which fronts keep moving",
                                    event.rule, hunters}};
  if (std::ranges::count(rules.factions(), *event.rule, &Faction::rule) != rules.size())
    offers.push_back({"With their own rules", "Under some, such as Life, only ash is left", std::nullopt, own});
  return offers;
}

}  // namespace warlife::viewer
