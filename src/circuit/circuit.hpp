#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "circuit/faction_circuit.hpp"
#include "warlife/rules.hpp"

namespace warlife {

/// How long to search for a small circuit: a few milliseconds, or a few tenths of a second.
enum class Effort { quick, thorough };

/// A rule set's normal step as gates over bit planes, one cell to a bit. It has two stages, because what the first
/// works out for a row serves three rows of the second.
struct Circuit {
  int factions = 0;
  int planes = 0;

  /// Inputs that end those of the cell stage, where the rules are data: rule_bits for each faction. Where the weights
  /// are data too, one follows for each faction, then weight, then faction: whether the first gives that to the second.
  int parameters = 0;

  /// Inputs: the planes of the west neighbour, of the cell, and of the east neighbour. Outputs: the row's sums.
  Network row;

  /// Inputs: the sums of one adjacent row, of the cell's own row, and of the other adjacent row. Outputs: the planes
  /// of the next state. Two rows that each pass the other as their last input share gates.
  Network cell;

  /// Inputs: planes. Output n - 1 marks the living cells whose state has all the bits of n, which is cheaper than
  /// marking state n alone; tallies_to_populations() makes up the difference.
  Network tally;

  /// Whether cells are born far from any other, under B0.
  bool births_from_empty = false;

  [[nodiscard]] int sums() const { return static_cast<int>(row.outputs().size()); }

  /// Two-input gates for one word of cells, without shifts and counting.
  [[nodiscard]] int gate_count() const { return row.gate_count() + cell.gate_count(); }
};

Circuit compile_circuit(const RuleSet& rules, Effort effort);

/// One circuit for all the variants of a rule set, which have no letters. It has two or three times the gates.
Circuit compile_data_circuit(const RuleSet& rules, const Variants& variants = {});

/// Rule sets with equal keys can use the same kernel: names, colours and the size of a chance do not matter.
std::string kernel_key(const RuleSet& rules);
inline bool same_kernel(const RuleSet& first, const RuleSet& second) { return kernel_key(first) == kernel_key(second); }

/// Turns rows of counts of the tally's outputs into rows of populations.
void tallies_to_populations(std::span<std::uint64_t> rows, int factions);

}  // namespace warlife
