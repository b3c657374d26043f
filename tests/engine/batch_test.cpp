// Every kind of batch against the reference.

#include "engine/batch.hpp"

#include "engine/comparison.hpp"
#include "engine/cpu/codegen/column_kernel.hpp"
#include "support/any_rules.hpp"
#include "support/support.hpp"
#include "world/engines.hpp"

namespace warlife::test {
namespace {

Rule any_rule() { return any_int(0, 7) == 0 ? with_any_letters(any_plain_rule()) : any_plain_rule(); }

void try_a_batch(EngineKind kind, const Tuning& tuning) {
  const int factions = any_of({1, 2, 2, 3, 4, kind == EngineKind::gl ? 7 : 17});
  BatchPlan plan{{any_of({1, 2, 31, 32, 33, 63, 64, 65, 128, 200, 256, 577}), any_of({1, 2, 3, 17, 32, 37, 70})},
                 rules_of(std::vector<std::string>(factions, "Life"),
                          any_of({Relation::enemy, Relation::neutral, Relation::ally}))};
  plan.rules.set_ties(any_of({Ties::none, Ties::majority}));
  if (factions >= 2 && any_int(0, 2) == 0) plan.rules.set_weight(2, 1, any_int(-4, 4) / 2.0);
  plan.worlds_alike = any_of({1, 2, 6, 8});
  std::vector<World> worlds;
  std::vector<Patch> cells;
  std::vector<BatchStart> starts(any_int(1, 10));
  cells.reserve(starts.size());
  std::vector<Rule> rules(factions);
  for (BatchStart& start : starts) {
    if (worlds.size() % plan.worlds_alike == 0) std::ranges::generate(rules, any_rule);
    Scenario scenario = soup(with_rules(plan.rules, rules), plan.size, any_int(1, 9) / 10.0);
    scenario.seed = worlds.size();
    cells.push_back(all_cells(worlds.emplace_back(scenario, on(EngineKind::reference))));
    start = {&cells.back(), rules};
  }

  const auto batch = make_batch(plan, on(kind), tuning);
  for (std::size_t first = 0; first < starts.size();) {
    const int count = batch->load(std::span(starts).subspan(first));
    RC_ASSERT(batch->advance(1, false).empty());
    const Numbers got = batch->advance(3, true);
    RC_ASSERT(std::ssize(got) == 3 * count * factions);
    for (int index = 0; index < count; ++index) {
      World& world = worlds[first++];
      world.advance(1);
      for (int generation = 0; generation < 3; ++generation) {
        world.advance(1);
        const auto row = got.begin() + (generation * count + index) * factions;
        RC_ASSERT(Numbers(row, row + factions) == populations(world));
      }
      Patch read(plan.size, factions);
      batch->read(index, read);
      RC_ASSERT(read == all_cells(world));
    }
  }
}

TEST(Batch, OnCpuEqualsTheReferenceWithRulesAsDataOrCompiled) {
  for (const InstructionSet instructions : cpu::supported_instruction_sets()) {
    check_property(50, [&] {
      Tuning tuning;
      tuning.instructions = instructions;
      tuning.rules_as_data = any_of({true, false});
      tuning.effort = any_int(0, 15) == 0 ? Effort::thorough : Effort::quick;
      tuning.batch_worlds = any_of({0, 0, 1, 2, 4, 8});
      try_a_batch(EngineKind::cpu, tuning);
    });
  }
}

TEST(Batch, CompilesRulesThatIgnoreTheirNeighbours) {
  const std::vector<std::string> rules = {"B/S", "B/S012345678", "B/S0123", "B12345678/S012345678", "Life"};
  Tuning tuning;
  tuning.rules_as_data = false;
  for (const InstructionSet instructions : cpu::supported_instruction_sets()) {
    tuning.instructions = instructions;
    for (const Relation relation : {Relation::enemy, Relation::neutral, Relation::ally}) {
      for (int pair = 0; pair < 25; ++pair) {
        const BatchPlan plan{{256, 8}, rules_of({rules[pair / 5], rules[pair % 5]}, relation)};
        const std::vector<Rule> own = {plan.rules.faction(1).rule, plan.rules.faction(2).rule};
        EXPECT_NO_THROW(check_batch(*make_batch(plan, on(EngineKind::cpu), tuning), plan, {own})) << pair;
      }
    }
  }
}

TEST(Batch, OnGlEqualsTheReference) {
  check_property(20, [] {
    Tuning tuning;
    tuning.batch_worlds = any_of({0, 3});
    try_a_batch(EngineKind::gl, tuning);
  });
}

TEST(Batch, RefusesAFaultyKernel) {
  Tuning tuning;
  tuning.on_circuit = [](Circuit& circuit) { circuit.cell.set_outputs({~circuit.cell.outputs().front()}); };
  const BatchPlan plan{{64, 64}, rules_of({"Life"})};
  const Patch cells(plan.size, 1);
  const std::vector<BatchStart> starts = {{&cells, {Rule{}}}};
  for (const EngineKind kind : {EngineKind::cpu, EngineKind::gl})
    EXPECT_THROW(make_batch(plan, on(kind), tuning)->load(starts), RunError);
}

}  // namespace
}  // namespace warlife::test
