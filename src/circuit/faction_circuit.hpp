#pragma once

#include <compare>
#include <optional>
#include <set>
#include <vector>

#include "circuit/logic/network.hpp"
#include "circuit/relations.hpp"
#include "core/rules/letters.hpp"
#include "core/rules/rule.hpp"

namespace warlife {

/// Ways to get a faction's count from sums of sets. Each gives every neighbour one base weight, and corrects that by a
/// sum for each other weight. They differ in which sums they need, and so in how many the factions can share.
enum class Formula {
  from_everyone,  ///< The base is 1, as in: everyone - neutrals / 2 - 2 enemies.
  from_friends,   ///< It is 0: friends + neutrals / 2 - enemies. With only friends and enemies, it is as the next.
  from_enemies,   ///< It is -1: 2 friends - everyone.
};

/// How the rule sets that share one circuit differ.
struct Variants {
  std::set<Rule> rules;   ///< That a faction may have. If there are none, it may have any without letters.
  std::set<int> weights;  ///< That a faction may give another. Unless there are several, they are as in the rule set.
};

/// One faction's rule as a network, without its letters. The inputs are the sums of summed_sets(), four bits each,
/// over the cell and its neighbours, or over the neighbours alone.
struct FactionCircuit {
  std::vector<int> weights;  ///< As weights_given().
  std::optional<Rule> rule;  ///< With none, rule_bits are inputs too, after the sums.
  Formula formula = Formula::from_everyone;
  bool sums_include_centre = true;
  bool contested = false;
  bool has_letters = false;
  std::set<Rule> choices = {};  ///< Without a rule: all that the inputs can be, if that is known.

  /// What each sum counts: the neighbours of one weight, or with none, all of them.
  [[nodiscard]] std::vector<std::optional<int>> terms() const;
  [[nodiscard]] std::vector<FactionSet> summed_sets(const RuleSet& rules, int faction) const;
  [[nodiscard]] Network network(int tries) const;

  struct Outputs {
    Signal qualifies;        ///< At an empty cell.
    Signal survives;         ///< At an own cell.
    Signals support;         ///< In halves, where it may qualify. Only if contested.
    Signal has_arrangement;  ///< Whether every neighbour weighs 0 or 1. Only with letters, as is the next.
    Signals count;           ///< Its three low bits, where there is an arrangement.
  };

  /// Names the outputs of the network.
  [[nodiscard]] Outputs outputs(const Signals& signals) const;

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 of the generated comparisons for a pointer
  auto operator<=>(const FactionCircuit&) const = default;
};

/// A rule's narrowed counts as a network. The inputs are the eight bits of an Arrangement, and then the three low bits
/// of its count. The outputs say whether its letter is in the birth set, and in the survival set; for a count that the
/// set has whole, they are arbitrary. `survivor_counts_itself` makes the count one more for the second output.
Network letter_circuit(const Rule& rule, bool survivor_counts_itself, int tries);

/// For each set of letters, whether the arrangement has one of them. The gates are not minimised.
Signals has_letters(Network& network, const Signals& arrangement, const std::vector<Letters>& sets);

}  // namespace warlife
