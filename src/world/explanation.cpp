#include "world/explanation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/random/spontaneous_rolls.hpp"
#include "core/rules/stances.hpp"
#include "core/text.hpp"
#include "world/lens.hpp"

namespace warlife {
namespace {

using Claim = Explanation::Claim;

std::string listed(const std::vector<std::string>& words) {
  if (words.size() > 4) return fmt::format("{} factions", words.size());
  if (words.size() == 1) return words[0];
  return fmt::format("{} and {}", fmt::join(words.begin(), words.end() - 1, ", "), words.back());
}

template <class Test>
std::vector<std::string> names_where(const RuleSet& rules, const std::vector<Claim>& claims, Test test) {
  std::vector<std::string> names;
  for (int number = 1; number <= rules.size(); ++number) {
    if (test(claims[number - 1])) names.push_back(rules.faction(number).name);
  }
  return names;
}

Claim claim_of(const reference::Side& standing, CountSet set) {
  Claim claim{standing, fmt::to_string(standing.count)};
  claim.qualifies = reference::matches(standing, set);
  const int whole = static_cast<int>(standing.count);
  if (whole != standing.count || whole < 1 || whole > 7 || !set.is_narrowed(whole)) return claim;
  claim.lacks_shape = !standing.shape;
  if (standing.shape) claim.count += all_letters().at(letter_of(*standing.shape).value()).name;
  return claim;
}

std::string no_shape_reason(const std::vector<std::string>& names) {
  return fmt::format(" To match a letter of {}, every neighbour would have to weigh 0 or 1.", listed(names));
}

/// Those of the cell's own faction, or for an empty cell of every faction.
std::string weights_sentence(const RuleSet& rules, const Explanation& found) {
  std::vector<std::string> parts;
  for (int from = 1; from <= rules.size(); ++from) {
    if (rules.faction(from).rule.is_wall) continue;
    for (int to = 1; to <= rules.size() && (found.state == 0 || found.state == from); ++to) {
      const std::optional<double> weight = rules.one_way_weight(from, to);
      if (!weight || std::ranges::count(found.neighbours, to) == 0) continue;
      parts.push_back(fmt::format("{} {} {}, whose cells it counts as {}", rules.faction(from).name,
                                  rules.faction(to).rule.is_wall ? "touches" : to_string(stance_of(rules, from, to)),
                                  rules.faction(to).name, *weight));
    }
  }
  if (parts.size() > 6) return fmt::format("{} one-way weights apply here.", parts.size());
  return parts.empty() ? "" : fmt::format("{}.", fmt::join(parts, ". "));
}

/// A sentence on why `winner` is born normally in an empty cell, or why no faction is if it is 0.
std::string birth_reason(const RuleSet& rules, const std::vector<Claim>& claims, int winner) {
  const auto qualifiers = names_where(rules, claims, [](const Claim& claim) { return claim.qualifies; });
  if (qualifiers.empty()) {
    const auto shapeless = names_where(rules, claims, [](const Claim& claim) { return claim.lacks_shape; });
    return "No faction's count is in its birth set." + (shapeless.empty() ? "" : no_shape_reason(shapeless));
  }
  if (qualifiers.size() == 1) {
    return fmt::format("Its count of {} is in its birth set{}.", claims[winner - 1].count,
                       rules.size() > 1 ? ", and no other faction qualifies" : "");
  }
  double best = 0;
  for (const Claim& claim : claims) best = std::max(best, claim.qualifies ? claim.standing.support : 0);
  const auto leaders =
      names_where(rules, claims, [&](const Claim& claim) { return claim.qualifies && claim.standing.support == best; });
  if (leaders.size() == 1)
    return fmt::format("{} qualify, and {} has the greatest support, {}.", listed(qualifiers), leaders[0], best);
  const std::string tie = fmt::format("{} qualify and tie at a support of {}", listed(leaders), best);
  if (winner != 0) return fmt::format("{}; {} has the most own neighbours.", tie, rules.faction(winner).name);
  return tie + (rules.ties() == Ties::majority ? ", and in own neighbours too." : ", so none of them is born.");
}

void describe_fixed(const RuleSet& rules, Explanation& found) {
  const auto [number, stage] = rules.kind_of(found.state);
  const Faction& faction = rules.faction(number);
  if (faction.rule.is_wall) {
    found.outcome = faction.name + " stays";
    found.reason = "A wall never changes.";
    return;
  }
  found.outcome = found.next == 0 ? "Becomes empty" : faction.name + " fades on";
  found.reason =
      fmt::format("It is at fading stage {} of {}. A fading cell counts for nobody, and nothing is born on it.", stage,
                  faction.rule.stages());
}

/// Fills in the outcome and the reason. `normal` is the cell's next state without spontaneous births.
void describe_outcome(const RuleSet& rules, int normal, Explanation& found) {
  if (found.state != 0) {
    const bool stays = found.next == found.state;
    found.outcome = fmt::format("{} {}", rules.faction(found.state).name,
                                stays             ? "survives"
                                : found.next == 0 ? "dies"
                                                  : "dies and fades");
    found.reason = fmt::format("Its count of {} is {}in its survival set.", found.claims[found.state - 1].count,
                               stays ? "" : "not ");
    if (found.claims[found.state - 1].lacks_shape) found.reason += no_shape_reason({rules.faction(found.state).name});
    return;
  }
  found.reason = birth_reason(rules, found.claims, normal);
  const auto hitters = names_where(rules, found.claims, [](const Claim& claim) { return claim.rolls; });
  if (found.next != normal) {
    found.reason += fmt::format(" But {} wins its spontaneous chance of 1 in {}.", hitters[0],
                                with_commas(rules.faction(found.next).spontaneous));
  } else if (found.next == 0 && rules.has_chance()) {
    found.reason += hitters.empty() ? " No spontaneous roll succeeds."
                                    : fmt::format(" The spontaneous rolls of {} succeed, and cancel.", listed(hitters));
  }
  found.outcome = found.next == 0 ? "Stays empty" : rules.faction(found.next).name + " is born";
}

}  // namespace

Patch read_around(const World& world, Rect rect) {
  Patch cells(rect.size(), world.rules().highest_state());
  for_each_part(rect, world.size(), world.edges(),
                [&](Point offset, Rect part) { copy_cells(world.read(part), Rect::of(part.size()), cells, offset); });
  return cells;
}

Explanation explain(const World& world, Point cell, const Lens* lens) {
  const RuleSet& rules = world.rules();
  const Rect square{cell.x - 1, cell.y - 1, 3, 3};
  const Patch around = lens != nullptr ? lens->read(square) : read_around(world, square);
  const std::int64_t generation = lens != nullptr ? lens->generation() : world.generation();
  Explanation found;
  found.state = around.get(1, 1);
  for (int index = 0; index < 8; ++index) {
    const int place = index < 4 ? index : index + 1;
    found.neighbours.at(index) = around.get(place % 3, place / 3);
  }
  for (int number = 1; number <= rules.size(); ++number) {
    const reference::Side standing = reference::standing_of(rules, number, found.neighbours);
    const Rule rule = rules.faction(number).rule;
    const CountSet set = found.state == 0 ? births_of(rule) : (found.state == number ? survivals_of(rule) : CountSet{});
    found.claims.push_back(claim_of(standing, set));
  }
  reference::Rolls rolls;
  for (const SpontaneousRolls& faction_rolls : rolls_of(rules)) {
    faction_rolls.for_each_hit(world.seed(), generation + 1, {cell.x, cell.y, 1, 1}, [&](int, int) {
      found.claims[faction_rolls.faction() - 1].rolls = true;
      rolls.add(faction_rolls.faction());
    });
  }
  const int normal = reference::normal_step(rules, found.state, found.neighbours);
  found.next = reference::with_rolls(found.state, normal, rolls);
  found.is_fixed = found.state > rules.size() || (found.state != 0 && rules.faction(found.state).rule.is_wall);
  found.is_fixed ? describe_fixed(rules, found) : describe_outcome(rules, normal, found);
  found.weights = weights_sentence(rules, found);
  return found;
}

}  // namespace warlife
