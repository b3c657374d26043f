// Assembles the three networks of a Circuit around a Decision.
//
// A cell's state is a few planes, and every gate works on a whole word of cells at once. Rules without letters need
// no single neighbours, only how many of them belong to certain sets of factions. So:
//
// - The row stage finds which sets the west, own and east cell belong to, and adds those three bits for each set.
//   Where letters need them, it also passes the three bits on as they are.
// - The cell stage adds the sums of three rows, and hands the totals to the Decision, which gives the next state.
// - The tally stage marks the cells to count.
//
// An engine keeps the sums of the last two rows, so the row stage runs once for each row and not three times.
// docs/kernels.md follows an example.

#include "circuit/circuit.hpp"

#include <algorithm>
#include <array>

#include "circuit/decision.hpp"
#include "circuit/logic/minimise.hpp"
#include "circuit/logic/network.hpp"
#include "core/bytes.hpp"
#include "core/cells/planes.hpp"

namespace warlife {
namespace {

/// From a cell's planes to whether it is in each set.
Network membership(const std::vector<FactionSet>& sets, int highest_state, int tries) {
  Network network;
  const int planes = planes_for(highest_state);
  const Signals state = network.inputs(planes);
  Signals members;
  for (const FactionSet set : sets) members.push_back(is_in_set(network, state, set, highest_state));
  network.set_outputs(members);

  Samples samples;
  for (int number = 0; number <= highest_state; ++number) {
    Samples::Sample sample;
    sample.add(number, planes);
    for (std::size_t output = 0; output < sets.size(); ++output) sample.add(1, 1);
    samples.add(sample);
  }
  return minimise(network, samples, tries);
}

// A row's sums: for each set two bits as an adjacent row and two as the middle row; for each arranged set its
// west, own and east cell; then the row's own planes.
constexpr int sums_per_set = 4;

Network row_stage(const Decision& decision, int tries) {
  std::vector<FactionSet> sets = decision.sets;
  sets.insert(sets.end(), decision.arranged_sets.begin(), decision.arranged_sets.end());
  const Network members = membership(sets, decision.highest_state, tries);
  Network row;
  const Signals west = row.inputs(planes_for(decision.highest_state));
  const Signals here = row.inputs(planes_for(decision.highest_state));
  const Signals east = row.inputs(planes_for(decision.highest_state));
  const std::array in = {row.apply(members, west), row.apply(members, here), row.apply(members, east)};
  Signals sums;
  for (std::size_t set = 0; set < decision.sets.size(); ++set) {
    const Signal centre = decision.sums_include_centre ? in[1][set] : never;
    sums = joined(
        {sums, add_bits(row, in[0][set], in[2][set], in[1][set]), add_bits(row, in[0][set], in[2][set], centre)});
  }
  for (std::size_t set = decision.sets.size(); set < sets.size(); ++set)
    sums = joined({sums, {in[0][set], in[1][set], in[2][set]}});
  row.set_outputs(joined({sums, here}));
  return row;
}

Network cell_stage(const Decision& decision, int sums) {
  Network cell;
  const Signals far = cell.inputs(sums);
  const Signals middle = cell.inputs(sums);
  const Signals near = cell.inputs(sums);
  const int set_sums = sums_per_set * static_cast<int>(decision.sets.size());
  const int first_plane = set_sums + 3 * static_cast<int>(decision.arranged_sets.size());
  Signals arguments = joined({{middle.begin() + first_plane, middle.end()}, cell.inputs(decision.parameters)});
  // Letters do not change under mirroring, so it does not matter which row is above.
  for (int at = set_sums; at < first_plane; at += 3) {
    arguments =
        joined({arguments,
                {far[at], far[at + 1], far[at + 2], middle[at], middle[at + 2], near[at], near[at + 1], near[at + 2]}});
  }
  for (int at = 0; at < set_sums; at += sums_per_set) {
    const Signals digits = joined(
        {add_bits(cell, middle[at + 2], near[at], far[at]), add_bits(cell, middle[at + 3], near[at + 1], far[at + 1])});
    arguments = joined({arguments, decision.unfinished_sums ? digits : finish_sum(cell, digits)});
  }
  cell.set_outputs(cell.apply(decision.network, arguments));
  return cell;
}

/// Keeps one of each row sum that the cell stage reads, since the engines carry them all from row to row.
void drop_spare_sums(Network& row, Network& cell, int parameters) {
  const Signals& all = row.outputs();
  const std::vector<bool> needed = cell.needed();
  Signals kept;
  for (std::size_t input = 0; input < 3 * all.size(); ++input) {
    const Signal sum(all[input % all.size()].node(), false);
    if (needed[cell.input_nodes()[input]] && std::ranges::count(kept, sum) == 0) kept.push_back(sum);
  }
  if (kept.empty()) kept.push_back(all.back());  // B/S reads no sums, but the engines expect at least one

  Network lean;
  Signals arguments;
  for (int place = 0; place < 3; ++place) {
    const Signals inputs = lean.inputs(static_cast<int>(kept.size()));
    for (const Signal sum : all) {
      const auto found = std::ranges::find(kept, Signal(sum.node(), false));
      arguments.push_back(found == kept.end() ? never : inputs[found - kept.begin()].inverted_if(sum.inverted()));
    }
  }
  lean.set_outputs(lean.apply(cell, joined({arguments, lean.inputs(parameters)})));
  cell = lean.pruned();
  row.set_outputs(kept);
  row = row.pruned();
}

/// Output n - 1 is the and of the planes that are set in n, less the fading cells.
Network tally_stage(const RuleSet& rules) {
  Network tally;
  const Signals planes = tally.inputs(planes_for(rules));
  Signals marks = {always};
  for (int number = 1; number <= rules.size(); ++number) {
    StateSet marked = 0;
    for (int state = number; state <= rules.size(); ++state) marked |= (state & number) == number ? 1U << state : 0;
    const int top = planes_for(number) - 1;
    marks.push_back(has_fading(rules) && std::has_single_bit(static_cast<unsigned>(number))
                        ? is_in_set(tally, planes, marked, rules.highest_state())
                        : tally.bit_and(marks[number - (1 << top)], planes[top]));
  }
  tally.set_outputs({marks.begin() + 1, marks.end()});
  return tally.pruned();
}

Circuit assemble(const Decision& decision, const RuleSet& rules, int tries) {
  Circuit circuit;
  circuit.parameters = decision.parameters;
  circuit.factions = rules.size();
  circuit.planes = planes_for(rules);
  circuit.row = row_stage(decision, tries / 2);
  circuit.cell = cell_stage(decision, circuit.sums());
  drop_spare_sums(circuit.row, circuit.cell, circuit.parameters);
  circuit.tally = tally_stage(rules);
  // No gate makes true from false, so only an inverted output can fill an empty neighbourhood.
  circuit.births_from_empty = circuit.parameters != 0 || std::ranges::any_of(circuit.cell.outputs(), &Signal::inverted);
  return circuit;
}

}  // namespace

Circuit compile_circuit(const RuleSet& rules, Effort effort) {
  const int tries = effort == Effort::quick ? 2 : 100;
  return assemble(decide(rules, tries), rules, tries);
}

Circuit compile_data_circuit(const RuleSet& rules, const Variants& variants) {
  return assemble(decide_from_data(rules, variants), rules, 2);
}

std::string kernel_key(const RuleSet& rules) {
  std::string key = {static_cast<char>(rules.ties()), static_cast<char>(rules.has_chance())};
  for (int number = 1; number <= rules.size(); ++number) {
    const Rule& rule = rules.faction(number).rule;
    key += bytes_of(bits_of(rule));
    key += static_cast<char>(rule.is_wall ? 0 : rule.states);
    key += bytes_of(rule.birth_letters);
    key += bytes_of(rule.survival_letters);
    for (int other = 1; other <= rules.size(); ++other) key += static_cast<char>(halves_of(rules, number, other));
  }
  return key;
}

// Möbius inversion: tally n counts every state that has all the bits of n, so the supersets are subtracted, a bit at a
// time.
void tallies_to_populations(std::span<std::uint64_t> rows, int factions) {
  for (std::size_t start = 0; start < rows.size(); start += factions) {
    const auto row = rows.subspan(start, factions);
    for (int bit = 1; bit <= factions; bit *= 2) {
      for (int number = 1; number + bit <= factions; ++number) {
        if ((number & bit) == 0) row[number - 1] -= row[(number | bit) - 1];
      }
    }
  }
}

}  // namespace warlife
