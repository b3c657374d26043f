#pragma once

// One circuit for every palette of one faction, one for every palette of two, and so on up to four. That suits an
// engine that cannot compile a kernel for each palette that it meets. What the palettes of a size have in common is
// compiled in, and the rules and weights in which they differ are data.

#include <array>
#include <vector>

#include "circuit/circuit.hpp"

namespace warlife {

inline constexpr int most_in_small_palette = 4;

/// The palettes of one size.
struct PaletteFamily {
  RuleSet first;  ///< The rule set, restricted to one of them.
  Variants variants;

  [[nodiscard]] bool is_uniform() const { return variants.rules.size() == 1 && variants.weights.size() <= 1; }
};

struct SmallPalettes {
  explicit SmallPalettes(const RuleSet& rules);

  /// By faction: itself, and all that might be born where it is, whoever else is there. A union of these is a closed
  /// palette, provided that no rule has B0.
  std::array<FactionSet, max_factions + 1> closures{};

  /// Letters cannot be data. So these are the factions that share a rule with letters, or those that have none,
  /// whichever are more; and of those, the ones whose closure is small.
  FactionSet served = 0;

  /// From the smallest, which has one faction. A size is left out unless it is well below that of the rule set. There
  /// are none if no palette is small.
  std::vector<PaletteFamily> families;

  [[nodiscard]] FactionSet closed(FactionSet present) const;

  /// The closed palettes of so many served factions.
  [[nodiscard]] std::vector<FactionSet> of_size(int size) const;

  /// The place in `families` of the one that has a closed palette; past the last if none has.
  [[nodiscard]] int family_of(FactionSet palette) const;
  [[nodiscard]] int family_of_size(int size) const;
};

}  // namespace warlife
