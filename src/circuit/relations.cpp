#include "circuit/relations.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <numeric>
#include <set>

#include "core/arithmetic.hpp"
#include "core/rules/letters.hpp"

namespace warlife {
namespace {

/// A bit for each count that can be reached, in halves from the least possible.
using Counts = std::bitset<16 * most_halves + 1>;

Counts with_neighbour(const Counts& counts, int halves) { return halves >= 0 ? counts << halves : counts >> -halves; }

bool has_birth(const Counts& counts, const Rule& rule) {
  const std::uint16_t births = births_of(rule).possible_counts();
  for (int count = 0; count <= 8; ++count) {
    if (has_bit(births, count) && counts[8 * most_halves + 2 * count]) return true;
  }
  return false;
}

/// Walks the pairs of counts that up to eight neighbours can give the two factions.
bool can_both_qualify(const RuleSet& rules, int first, int second) {
  std::set<std::pair<int, int>> steps;
  for (int other = 1; other <= rules.size(); ++other)
    steps.emplace(halves_of(rules, first, other), halves_of(rules, second, other));
  constexpr int zero = 8 * most_halves;
  std::array<Counts, 2 * zero + 1> reached{};  // by the first's count, the second's
  reached[zero].set(zero);
  for (int neighbour = 0; neighbour < 8; ++neighbour) {
    const auto before = reached;
    for (int count = most_halves; count <= 2 * zero - most_halves; ++count) {
      if (before.at(count).none()) continue;
      for (const auto& [down, across] : steps) reached.at(count + down) |= with_neighbour(before.at(count), across);
    }
  }
  const std::uint16_t births = births_of(rules.faction(first).rule).possible_counts();
  for (int count = 0; count <= 8; ++count) {
    if (has_bit(births, count) && has_birth(reached.at(zero + 2 * count), rules.faction(second).rule)) return true;
  }
  return false;
}

}  // namespace

FactionSet counted_factions(const RuleSet& rules) {
  FactionSet counted = fighters_of(rules);
  for (int wall = 1; wall <= rules.size(); ++wall) {
    for (int seer = 1; seer <= rules.size() && !has_bit(counted, wall); ++seer)
      counted |= seer != wall && halves_of(rules, seer, wall) != 0 ? 1U << wall : 0;
  }
  return counted;
}

FactionSet factions_weighing(const RuleSet& rules, int from, int halves) {
  FactionSet set = 0;
  for (int to = 1; to <= rules.size(); ++to) set |= halves_of(rules, from, to) == halves ? 1U << to : 0;
  return set;
}

std::vector<int> weights_given(const RuleSet& rules, FactionSet from, FactionSet to) {
  std::set<int, std::greater<>> weights;
  to &= counted_factions(rules);
  for (int seer = 1; seer <= rules.size(); ++seer) {
    for (int seen = 1; seen <= rules.size() && has_bit(from, seer); ++seen) {
      if (has_bit(to, seen)) weights.insert(halves_of(rules, seer, seen));
    }
  }
  return {weights.begin(), weights.end()};
}

bool can_qualify(const RuleSet& rules, int faction, FactionSet present) {
  Counts counts;
  counts.set(8 * most_halves);
  const std::vector<int> weights = weights_given(rules, 1U << faction, present);
  for (int neighbour = 0; neighbour < 8; ++neighbour) {
    const Counts before = counts;
    for (const int weight : weights) counts |= with_neighbour(before, weight);
  }
  return has_birth(counts, rules.faction(faction).rule);
}

std::vector<std::vector<int>> contests(const RuleSet& rules) {
  std::vector<int> unplaced(rules.size());
  std::iota(unplaced.rbegin(), unplaced.rend(), 1);
  std::erase_if(unplaced, [&](int faction) { return rules.faction(faction).rule.is_wall; });
  std::vector<std::vector<int>> lists;
  while (!unplaced.empty()) {
    std::vector<int> list = {unplaced.back()};
    unplaced.pop_back();
    for (std::size_t member = 0; member < list.size(); ++member) {
      const auto rivals = std::stable_partition(
          unplaced.begin(), unplaced.end(), [&](int other) { return !can_both_qualify(rules, list[member], other); });
      list.insert(list.end(), rivals, unplaced.end());
      unplaced.erase(rivals, unplaced.end());
    }
    std::ranges::sort(list);
    lists.push_back(std::move(list));
  }
  return lists;
}

}  // namespace warlife
