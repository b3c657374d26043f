#include "circuit/cellwise.hpp"

#include <algorithm>
#include <map>

#include "circuit/decision.hpp"
#include "circuit/faction_circuit.hpp"
#include "circuit/logic/network.hpp"
#include "circuit/palette.hpp"
#include "core/arithmetic.hpp"

namespace warlife {
namespace {

/// `counted(faction)` is the set that the faction sums.
template <class Counted>
CellwiseCircuit::Table table_of(int factions, Counted counted) {
  CellwiseCircuit::Table table{};
  for (int faction = 1; faction <= factions; ++faction) {
    const FactionSet set = counted(faction);
    for (int state = 1; state <= factions; ++state) {
      if (has_bit(set, state)) table.at(state) |= 1U << faction;
    }
  }
  return table;
}

std::vector<int> weights_of_all(const RuleSet& rules) {
  return fighters_of(rules) == 0 ? std::vector{friend_halves} : weights_given(rules, fighters_of(rules));
}

std::vector<FactionSet> rules_by_bit(const RuleSet& rules) {
  std::vector<FactionSet> words(rule_bits);
  for (int bit = 0; bit < rule_bits; ++bit) {
    for (int faction = 1; faction <= rules.size(); ++faction) {
      if (has_bit(bits_of(rules.faction(faction).rule), bit)) words[bit] |= 1U << faction;
    }
  }
  return words;
}

Network column_sums(int summed_tables, bool has_letters) {
  Network column;
  const int tables = summed_tables + static_cast<int>(has_letters);
  const std::array cells = {column.inputs(tables), column.inputs(tables), column.inputs(tables)};
  Signals sums;
  for (int table = 0; table < summed_tables; ++table)
    sums = joined({sums, add_bits(column, cells[0][table], cells[1][table], cells[2][table])});
  if (has_letters) sums = joined({sums, {cells[0].back(), cells[1].back(), cells[2].back()}});
  column.set_outputs(sums);
  return column;
}

/// The factions whose friends have one of their letters. Letters that the same factions have share one parameter.
Signal match_letters(Network& network, const Signals& friends, const RuleSet& rules, Letters Rule::*set,
                     std::vector<FactionSet>& parameters) {
  std::map<FactionSet, Letters> groups;
  for (int letter = 0; letter < std::ssize(all_letters()); ++letter) {
    FactionSet owners = 0;
    for (int faction = 1; faction <= rules.size(); ++faction)
      owners |= has_bit(rules.faction(faction).rule.*set, letter) ? 1U << faction : 0;
    if (owners != 0) groups[owners] |= Letters{1} << letter;
  }
  std::vector<Letters> sets;
  for (const auto& [owners, letters] : groups) {
    parameters.push_back(owners);
    sets.push_back(letters);
  }
  Signal any = never;
  for (const Signal found : has_letters(network, friends, sets))
    any = network.bit_or(any, network.bit_and(found, network.input()));
  return any;
}

}  // namespace

CellwiseCircuit compile_cellwise_circuit(const RuleSet& rules) {
  // One FactionCircuit serves all factions, so it must allow for every weight that any of them gives.
  const bool lettered = std::ranges::any_of(rules.factions(), &Rule::has_letters, &Faction::rule);
  const FactionCircuit faction_circuit{
      weights_of_all(rules), std::nullopt, Formula::from_everyone, true, true, lettered};
  CellwiseCircuit circuit;
  circuit.parameters = rules_by_bit(rules);
  std::ranges::copy(successors(rules), circuit.successors.begin());
  const auto add_table = [&](const auto& counted) { circuit.tables.push_back(table_of(rules.size(), counted)); };
  const std::size_t terms = faction_circuit.summed_sets(rules, 1).size();
  for (std::size_t term = 0; term < terms; ++term)
    add_table([&](int faction) { return faction_circuit.summed_sets(rules, faction).at(term); });
  const bool by_majority = rules.ties() == Ties::majority;
  if (by_majority) add_table([](int faction) { return 1U << faction; });
  const auto summed_tables = static_cast<int>(circuit.tables.size());
  if (lettered) add_table([&](int faction) { return factions_weighing(rules, faction, friend_halves); });
  circuit.column = column_sums(summed_tables, lettered);

  Network network;
  const int each = circuit.column_sums();
  const std::array columns = {network.inputs(each), network.inputs(each), network.inputs(each)};
  Signals sums;
  for (int table = 0; table < summed_tables; ++table) {
    const auto add_bit = [&](int bit) {
      return add_bits(network, columns[0][2 * table + bit], columns[1][2 * table + bit], columns[2][2 * table + bit]);
    };
    sums = joined({sums, finish_sum(network, joined({add_bit(0), add_bit(1)}))});
  }
  const auto own_sum = sums.begin() + static_cast<std::ptrdiff_t>(4 * terms);
  FactionCircuit::Outputs outputs = faction_circuit.outputs(
      network.apply(faction_circuit.network(0), joined({{sums.begin(), own_sum}, network.inputs(rule_bits)})));

  if (lettered) {
    Signals friends;
    for (int place = 0; place < 9; ++place) {
      if (place != 4) friends.push_back(columns.at(place % 3)[2 * summed_tables + place / 3]);
    }
    const auto or_by_letter = [&](Signal by_count, Letters Rule::*set) {
      const Signal by_letter = match_letters(network, friends, rules, set, circuit.parameters);
      return network.bit_or(by_count, network.bit_and(outputs.has_arrangement, by_letter));
    };
    outputs.qualifies = or_by_letter(outputs.qualifies, &Rule::birth_letters);
    outputs.survives = or_by_letter(outputs.survives, &Rule::survival_letters);
  }

  Signals keys = joined({{own_sum, sums.end()}, outputs.support});
  std::erase(keys, never);
  network.set_outputs(joined({{outputs.qualifies, outputs.survives}, {keys.rbegin(), keys.rend()}}));
  circuit.verdicts = network.pruned();
  return circuit;
}

}  // namespace warlife
