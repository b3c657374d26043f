#include "circuit/circuit.hpp"

#include <random>

#include "circuit/decision.hpp"
#include "circuit/logic/ternary.hpp"
#include "circuit/relations.hpp"
#include "core/arithmetic.hpp"
#include "engine/reference/reference_rules.hpp"
#include "support/any_rules.hpp"
#include "support/support.hpp"

namespace warlife::test {
namespace {

using Neighbourhood = std::array<int, 9>;

/// Whether the circuit agrees with the reference on up to 64 neighbourhoods.
bool agrees(const Circuit& circuit, const RuleSet& rules, const std::vector<Neighbourhood>& cases) {
  std::array<Numbers, 3> sums;
  for (int row = 0; row < 3; ++row) {
    Numbers planes(std::size_t{3} * circuit.planes);
    for (std::size_t lane = 0; lane < cases.size(); ++lane) {
      for (int input = 0; input < 3 * circuit.planes; ++input) {
        planes[input] |=
            static_cast<std::uint64_t>(cases[lane][3 * row + input / circuit.planes] >> input % circuit.planes & 1)
            << lane;
      }
    }
    sums.at(row) = circuit.row.evaluate(planes);
  }
  Numbers expected(circuit.planes);
  for (std::size_t lane = 0; lane < cases.size(); ++lane) {
    const Neighbourhood& c = cases[lane];
    const int next = reference::normal_step(rules, c[4], {c[0], c[1], c[2], c[3], c[5], c[6], c[7], c[8]});
    for (int plane = 0; plane < circuit.planes; ++plane)
      expected[plane] |= static_cast<std::uint64_t>(next >> plane & 1) << lane;
  }
  Numbers inputs;
  for (const Numbers& row : sums) inputs.insert(inputs.end(), row.begin(), row.end());
  Numbers got = circuit.cell.evaluate(inputs);
  for (std::uint64_t& plane : got) plane &= low_bits(static_cast<int>(cases.size()));
  return got == expected;
}

bool agrees_everywhere(const RuleSet& rules, Effort effort) {
  const Circuit circuit = compile_circuit(rules, effort);
  std::vector<Neighbourhood> cases;
  Neighbourhood cells{};
  for (bool more = true; more;) {
    cases.push_back(cells);
    more =
        std::ranges::any_of(cells, [&](int& cell) { return (cell = (cell + 1) % (rules.highest_state() + 1)) != 0; });
    if (more && cases.size() < 64) continue;
    if (!agrees(circuit, rules, cases)) return false;
    cases.clear();
  }
  return true;
}

RuleSet any_rules(int factions) {
  RuleSet rules;
  rules.set_ties(any_of({Ties::none, Ties::majority}));
  for (int number = 1; number <= factions; ++number) {
    const int births = any_int(0, 511) & any_of({511, any_int(0, 511)});
    rules.add(std::to_string(number),
              {static_cast<std::uint16_t>(births), static_cast<std::uint16_t>(any_int(0, 511))});
    for (int other = 1; other < number; ++other)
      rules.set_relation(number, other, static_cast<Relation>(any_int(0, 2)));
  }
  widen_at_random(rules, factions);
  return rules;
}

const RuleSet& fronts() {
  static const RuleSet rules = rules_of(std::vector<std::string>(4, "B34/S23"), Relation::enemy);
  return rules;
}

TEST(Circuit, EqualsTheReferenceOnEveryNeighbourhoodOfSmallRuleSets) {
  for (const auto& [factions, cases] : {std::pair{1, 150}, {2, 60}, {3, 10}}) {
    check_property(cases, [count = factions] {
      RC_ASSERT(agrees_everywhere(any_rules(count), any_of({Effort::quick, Effort::thorough})));
    });
  }
}

TEST(Circuit, EqualsTheReferenceOnEveryNeighbourhoodWithFadingAndWalls) {
  check_property(25, [] {
    RuleSet rules = any_rules(any_int(1, 3));
    fade_at_random(rules, 3);
    RC_ASSERT(agrees_everywhere(rules, any_of({Effort::quick, Effort::thorough})));
  });
}

TEST(Circuit, AWallThatNobodyCountsAddsNoSums) {
  const RuleSet walled = rules_of({"B34/S23", "B34/S23", "wall"}, Relation::enemy);
  const RuleSet open = rules_of({"B34/S23", "B34/S23"}, Relation::enemy);
  EXPECT_EQ(decide(walled, 2).sets.size(), decide(open, 2).sets.size());
}

TEST(Circuit, EqualsTheReferenceOnEveryNeighbourhoodOfFourFactions) {
  EXPECT_TRUE(agrees_everywhere(fronts(), Effort::thorough));
  EXPECT_TRUE(agrees_everywhere(builtin_scenario("intrigue").rules, Effort::thorough));
}

TEST(Circuit, KnowsEachLetter) {
  for (int index = 0; index < std::ssize(all_letters()); ++index) {
    RuleSet rules;
    const CountSet alone = CountSet{}.with_only(Letters{1} << index);
    rules.add("A", rule_of(alone, CountSet{}.with_only(low_bits(49) ^ alone.letters), 2));
    EXPECT_TRUE(agrees_everywhere(rules, Effort::quick)) << to_string(alone);
  }
}

TEST(Circuit, HandlesRulesWithNothingToCompute) {
  for (const char* rule : {"B/S", "B012345678/S012345678", "B/S012345678", "B012345678/S", "B0/S8"}) {
    EXPECT_TRUE(agrees_everywhere(rules_of({rule}), Effort::thorough)) << rule;
    EXPECT_TRUE(agrees_everywhere(rules_of({rule, rule}, Relation::enemy), Effort::quick)) << rule;
  }
}

TEST(Circuit, EqualsTheReferenceOnSampledNeighbourhoodsOfLargeRuleSets) {
  check_property(28, [] {
    const bool fades = any_of({false, true});
    RuleSet rules = any_rules(fades ? any_int(1, 9) : any_of({5, 6, 7, 8, 15, 16, 31}));
    if (fades) fade_at_random(rules);
    const Circuit circuit = compile_circuit(rules, any_of({Effort::quick, Effort::thorough}));
    std::minstd_rand random;
    for (int batch = 0; batch < 400; ++batch) {
      // Few states at a time, or high counts would never come up.
      std::vector<int> states(1 + batch % 6);
      for (int& state : states) state = random() % 3 == 0 ? 0 : static_cast<int>(random() % rules.highest_state()) + 1;
      std::vector<Neighbourhood> cases(64);
      for (Neighbourhood& cells : cases) {
        for (int& cell : cells) cell = states[random() % states.size()];
        if (random() % 2 == 0) cells[4] = 0;
      }
      RC_ASSERT(agrees(circuit, rules, cases));
    }
  });
}

TEST(Circuit, ThreeInputGatesComputeTheSameWithFewer) {
  check_property(30, [] {
    const Network network = compile_circuit(any_rules(any_int(1, 9)), Effort::quick).cell;
    const auto gates = map_to_ternary(network);
    std::mt19937_64 random;
    Numbers inputs(network.input_nodes().size());
    Numbers values(network.size());
    for (std::size_t input = 0; input < inputs.size(); ++input)
      values[network.input_nodes()[input]] = inputs[input] = random();
    int used = 0;
    for (int node = 0; node < network.size(); ++node) {
      if (!gates[node]) continue;
      const auto [first, second, third] = gates[node]->operands;
      values[node] = apply_table(gates[node]->table, {values[first], values[second], values[third]});
      ++used;
    }
    Numbers outputs;
    for (const Signal output : network.outputs()) outputs.push_back(values[output.node()] ^ output.flip());
    RC_ASSERT(outputs == network.evaluate(inputs));
    RC_ASSERT(used <= network.gate_count() * 3 / 4 + 1);
  });
}

TEST(Circuit, IsSmall) {
  EXPECT_EQ(compile_circuit(rules_of({"B3/S23"}), Effort::thorough).gate_count(), 19);
  EXPECT_LE(compile_circuit(fronts(), Effort::thorough).gate_count(), 145);
  EXPECT_LE(compile_circuit(builtin_scenario("spirals").rules, Effort::thorough).gate_count(), 120);
  for (const char* rule : {"B2-a/S12", "B3/S2-i34q"})
    EXPECT_LE(compile_circuit(rules_of({rule}), Effort::thorough).gate_count(), 36) << rule;
}

TEST(Circuit, EnemiesThatNeedPositiveCountsNeverCompete) {
  EXPECT_EQ(contests(fronts()).size(), 4);
  EXPECT_EQ(contests(rules_of({"B3/S", "B3/S", "B3/S"})).size(), 1);
  EXPECT_EQ(contests(rules_of({"B03/S", "B03/S", "B3/S"}, Relation::enemy)),
            (std::vector<std::vector<int>>{{1, 2}, {3}}));
}

TEST(Circuit, KnowsWhetherLifeComesFromNothing) {
  EXPECT_TRUE(compile_circuit(rules_of({"B03/S23", "B3/S23"}), Effort::quick).births_from_empty);
  EXPECT_FALSE(compile_circuit(rules_of({"B03/S23", "B03/S23"}), Effort::quick).births_from_empty);
  EXPECT_FALSE(compile_circuit(fronts(), Effort::quick).births_from_empty);
}

}  // namespace
}  // namespace warlife::test
