#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "circuit/logic/network.hpp"
#include "circuit/relations.hpp"

namespace warlife {

/// A rule set's normal step the other way round from a Circuit: a word is one cell, and its bit n is faction n. All
/// factions then decide on a cell at once, by one small network that takes their rules as data. That costs as much for
/// two factions as for 31, so it suits only rule sets whose Circuit is very large.
struct CellwiseCircuit {
  /// By a neighbour's state, the factions that add it to one of their sums.
  using Table = std::array<FactionSet, max_factions + 1>;
  std::vector<Table> tables;

  /// By state, what becomes of a cell that does not survive.
  Table successors{};

  /// For each of the rule_bits, the factions whose rule has it. Then, for groups of letters, those that have them.
  std::vector<FactionSet> parameters;

  /// Inputs: the tables' entries for three cells, one above another. Outputs: two bits of a sum for each table.
  /// With letters, the last table is of friends, and its three entries are passed on in place of a sum.
  Network column;

  /// Inputs: the sums of three columns, then the parameters. Outputs: the factions that qualify for a birth, those
  /// whose cell would survive, and the bits of the keys that break a tie, most significant first.
  Network verdicts;

  [[nodiscard]] int column_sums() const { return static_cast<int>(column.outputs().size()); }
  [[nodiscard]] int tie_keys() const { return static_cast<int>(verdicts.outputs().size()) - 2; }
};

CellwiseCircuit compile_cellwise_circuit(const RuleSet& rules);

}  // namespace warlife
