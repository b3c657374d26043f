#include "engine/reference/reference_rules.hpp"

#include <utility>

#include "core/arithmetic.hpp"
#include "core/random/random.hpp"

namespace warlife::reference {
Side standing_of(const RuleSet& rules, int faction, const Neighbours& neighbours) {
  Side standing;
  for (int place = 0; place < 8; ++place) {
    const int neighbour = neighbours.at(place);
    if (neighbour == 0 || neighbour > rules.size()) continue;  // a fading cell weighs nothing
    if (neighbour == faction) ++standing.own;
    const double weight = rules.weight(faction, neighbour);
    standing.count += weight;
    if (weight > 0) standing.support += weight;
    if (weight != 0 && weight != 1) standing.shape.reset();
    if (weight == 1 && standing.shape) *standing.shape |= static_cast<Arrangement>(1U << place);
  }
  return standing;
}

bool matches(const Side& standing, CountSet set) {
  const int whole = static_cast<int>(standing.count);
  if (standing.count != whole || whole < 0 || whole > 8) return false;
  if (has_bit(set.counts, whole)) return true;
  const std::optional<int> letter = standing.shape && set.letters != 0 ? letter_of(*standing.shape) : std::nullopt;
  return letter && has_bit(set.letters, *letter);
}

namespace {

int newborn(const RuleSet& rules, const Neighbours& neighbours) {
  int leader = 0;
  bool tied = false;
  std::pair<double, int> best;
  for (int faction = 1; faction <= rules.size(); ++faction) {
    const Side standing = standing_of(rules, faction, neighbours);
    if (!matches(standing, births_of(rules.faction(faction).rule))) continue;
    const std::pair claim{standing.support, rules.ties() == Ties::majority ? standing.own : 0};
    if (leader == 0 || claim > best) {
      leader = faction;
      best = claim;
      tied = false;
    } else if (claim == best) {
      tied = true;
    }
  }
  return tied ? 0 : leader;
}

bool fill_bit(const FillPlan& plan, int stream, int x, int y, int index) {
  return has_bit(random_block(plan.seed, stream, x / 128, y, index).at(x % 128 / 64), x % 64);
}

/// The first bit in which the cell's number differs from the threshold says which is smaller.
bool lives(const FillPlan& plan, int x, int y) {
  if (has_bit(plan.threshold, 32)) return true;
  for (int index = 0; index < 32; ++index) {
    const bool limit = has_bit(plan.threshold, 31 - index);
    if (fill_bit(plan, living_stream, x, y, index) != limit) return limit;
  }
  return false;
}

}  // namespace

int normal_step(const RuleSet& rules, int cell, const Neighbours& neighbours) {
  if (cell == 0) return newborn(rules, neighbours);
  const auto [faction, stage] = rules.kind_of(cell);
  const Rule& rule = rules.faction(faction).rule;
  if (rule.is_wall || (stage == 0 && matches(standing_of(rules, faction, neighbours), survivals_of(rule)))) return cell;
  return stage < rule.stages() ? rules.state_of({faction, stage + 1}) : 0;
}

int with_rolls(int cell, int normal, Rolls rolls) {
  return cell == 0 && normal == 0 && rolls.successes == 1 ? rolls.faction : normal;
}

int filled_cell(const FillPlan& plan, int x, int y) {
  if (!lives(plan, x, y)) return 0;
  if (!plan.territories.owners.empty()) return plan.territories.owner(x, y);
  for (int index = 0;;) {
    int number = 0;
    for (int bit = 0; bit < plan.faction_bits; ++bit) {
      number |= static_cast<int>(fill_bit(plan, faction_stream, x, y, index++)) << bit;
    }
    if (number < plan.factions) return number + 1;
  }
}

}  // namespace warlife::reference
