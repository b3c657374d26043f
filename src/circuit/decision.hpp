#pragma once

#include <vector>

#include "circuit/faction_circuit.hpp"
#include "circuit/logic/minimise.hpp"
#include "circuit/logic/network.hpp"

namespace warlife {

/// The part of a circuit that knows the rules: from how many cells of each set lie around a cell, and its state,
/// to its next state.
struct Decision {
  /// With one faction it is cheaper to leave the centre out of the sums than to tell 3 from 4 afterwards.
  bool sums_include_centre = true;

  /// Whether each sum comes unfinished, as digits worth 1, 2, 2 and 4, in place of four binary digits. That leaves
  /// the search more freedom, and many more cases to hold.
  bool unfinished_sums = false;

  std::vector<FactionSet> sets;
  FactionSet counted = 0;  ///< As counted_factions(). A neighbour in any other state is as good as an empty one.
  int highest_state = 0;

  /// For rules with letters: the sets whose Arrangement around the cell matters.
  std::vector<FactionSet> arranged_sets;

  int parameters = 0;  ///< As in Circuit.

  /// Inputs: the planes of the cell's state, the parameters, eight bits for each arranged set, then four digits for
  /// each set. Outputs: the planes of the next state.
  Network network;
};

/// Builds a decision and shrinks it for `tries`, as minimise() counts them.
Decision decide(const RuleSet& rules, int tries);

/// One that holds for all the variants, and takes what tells them apart as parameters. See compile_data_circuit().
Decision decide_from_data(RuleSet rules, const Variants& variants);

/// Four binary digits from an unfinished sum.
Signals finish_sum(Network& network, const Signals& digits);

/// Whether a cell with these planes belongs to the set.
Signal is_in_set(Network& network, const Signals& planes, StateSet set, int highest_state);

/// The inputs that a decision gets from every neighbourhood that there can be. Most combinations of sums are not
/// among them, which is what lets the search shrink it.
Samples possible_inputs(const Decision& decision);

}  // namespace warlife
