#include "circuit/small_palettes.hpp"

#include <algorithm>
#include <map>

#include "circuit/palette.hpp"
#include "core/arithmetic.hpp"

namespace warlife {
namespace {

using Closures = std::array<FactionSet, max_factions + 1>;

/// Without B0, a faction that qualifies gives some neighbour a positive weight. So it is charged to the neighbour that
/// it weighs most, in the company of any that it weighs no more.
Closures closures_of(const RuleSet& rules) {
  Closures closures{};
  for (int faction = 1; faction <= rules.size(); ++faction) {
    closures.at(faction) |= 1U << faction;
    FactionSet company = 0;
    for (int halves = -most_halves; halves <= most_halves; ++halves) {
      const FactionSet weighed = factions_weighing(rules, faction, halves) & ~(1U << faction);
      company |= weighed;
      if (halves > 0 && can_qualify(rules, faction, company))
        for_each_faction(weighed, [&](int, int other) { closures.at(other) |= 1U << faction; });
    }
  }
  for (int via = 1; via <= rules.size(); ++via) {
    for (FactionSet& closure : closures) closure |= has_bit(closure, via) ? closures.at(via) : 0;
  }
  return closures;
}

int largest_size(const RuleSet& rules) { return std::min(most_in_small_palette, rules.size() / 2); }

FactionSet served_factions(const RuleSet& rules, const Closures& closures) {
  const auto kind_of = [&](int faction) {
    const Rule rule = rules.faction(faction).rule;
    return rule.has_letters() ? std::optional(rule) : std::nullopt;
  };
  std::map<std::optional<Rule>, FactionSet> by_kind;
  for (int faction = 1; faction <= rules.size(); ++faction) {
    bool suits = std::popcount(closures.at(faction)) <= largest_size(rules);
    for_each_faction(closures.at(faction), [&](int, int other) { suits &= kind_of(other) == kind_of(faction); });
    if (suits) by_kind[kind_of(faction)] |= 1U << faction;
  }
  FactionSet most = 0;
  for (const auto& [kind, factions] : by_kind) most = std::popcount(factions) > std::popcount(most) ? factions : most;
  return most;
}

/// Calls `visit` with `chosen` and each `size` more of the factions.
template <class Visitor>
void for_each_subset(FactionSet factions, int size, FactionSet chosen, const Visitor& visit) {
  if (size == 0) return visit(chosen);
  for_each_faction(factions, [&](int, int faction) {
    for_each_subset(factions & ~1U << faction, size - 1, chosen | 1U << faction, visit);
  });
}

PaletteFamily family_with(const RuleSet& rules, const std::vector<FactionSet>& palettes) {
  PaletteFamily family{restricted(rules, *palettes.begin()), {}};
  for (const FactionSet palette : palettes) {
    for_each_faction(palette, [&](int, int faction) {
      family.variants.rules.insert(rules.faction(faction).rule);
      for_each_faction(palette & ~(1U << faction),
                       [&](int, int other) { family.variants.weights.insert(halves_of(rules, faction, other)); });
    });
  }
  return family;
}

}  // namespace

SmallPalettes::SmallPalettes(const RuleSet& rules)
    : closures(closures_of(rules)), served(served_factions(rules, closures)) {
  if (served == 0) return;
  bool is_any_small = false;
  for (int size = 1; size <= largest_size(rules); ++size) {
    const std::vector<FactionSet> palettes = of_size(size);
    if (palettes.empty()) {
      // The first family also has the empty palette, for which any circuit will do.
      if (size == 1) families.push_back(family_with(rules, {1U << std::countr_zero(served)}));
      continue;
    }
    PaletteFamily family = family_with(rules, palettes);
    if (family.first.faction(1).rule.has_letters() && !family.is_uniform()) continue;
    families.push_back(std::move(family));
    is_any_small = true;
  }
  if (!is_any_small) families.clear();
}

FactionSet SmallPalettes::closed(FactionSet present) const {
  FactionSet palette = 0;
  for_each_faction(present, [&](int, int faction) { palette |= closures.at(faction); });
  return palette;
}

std::vector<FactionSet> SmallPalettes::of_size(int size) const {
  std::vector<FactionSet> palettes;
  for_each_subset(served, size, 0, [&](FactionSet palette) {
    if (closed(palette) == palette) palettes.push_back(palette);
  });
  return palettes;
}

int SmallPalettes::family_of(FactionSet palette) const {
  return (palette & ~served) == 0 ? family_of_size(std::popcount(palette)) : static_cast<int>(families.size());
}

int SmallPalettes::family_of_size(int size) const {
  const auto has_size = [=](const PaletteFamily& family) { return family.first.size() == std::max(size, 1); };
  return static_cast<int>(std::ranges::find_if(families, has_size) - families.begin());
}

}  // namespace warlife
