// The hash engine against the reference, and over longer ways against cpu.

#include <set>

#include "core/cells/sparse.hpp"
#include "engine/cpu/codegen/column_kernel.hpp"
#include "support/property.hpp"
#include "support/support.hpp"
#include "world/verification.hpp"
#include "world/world_access.hpp"

namespace warlife::test {
namespace {

using testing::HasSubstr;

std::unique_ptr<Engine> started(const Scenario& scenario, EngineKind kind, const Tuning& tuning = {}) {
  std::unique_ptr<Engine> engine = make_engine(first_params(scenario), {kind, "", 1}, tuning);
  populate(*engine, scenario);
  return engine;
}

bool any_landing(std::span<const std::uint64_t> /*row*/) { return true; }

Scenario small_soup(const RuleSet& rules, std::uint64_t seed) {
  Scenario scenario = soup(rules, {70, 50});
  scenario.fill->layout = Layout::territories;
  scenario.edges = Edges::unbounded;
  scenario.seed = seed;
  return scenario;
}

std::string difference_of(const Engine& engine, const Engine& other) {
  const std::optional<Difference> difference = compare_cells(engine, other);
  return difference ? to_string(*difference) : "";
}

TEST(Hash, EqualsTheReferenceUnderAnyRules) {
  const std::vector<InstructionSet> sets = cpu::supported_instruction_sets();
  for (int number = 0; number < 16; ++number) {
    Scenario scenario = on_the_plane(awkward_scenario(31, number));
    scenario.size = {std::min(scenario.size.width, 20), std::min(scenario.size.height, 17)};
    Tuning tuning;
    tuning.instructions = number % 3 == 0 ? sets.back() : sets.front();
    tuning.effort = Effort::quick;
    const auto difference = verify(scenario, on(EngineKind::hash), scenario.rules.size() > 8 ? 9 : 32, tuning);
    EXPECT_FALSE(difference) << number << ": " << to_string(difference.value_or(Difference{}));
  }
}

TEST(Hash, JumpsOfAnyLengthEqualCpuThroughEditsAndCollections) {
  check_property(24, [] {
    RuleSet rules = rules_of({"B3/S23", any_of({"B36/S23", "B3/S23-a4i", "B38/S238"}), "B3/S23"}, Relation::enemy);
    rules.set_weight(1, 2, any_int(-2, 2) / 2.0);
    const Scenario scenario = small_soup(rules, any_int(1, 1000));
    Tuning tuning;
    tuning.tree_bytes = any_of({0, 150'000, 400'000});
    tuning.depth = any_of({0, 0, 4, 64});
    const auto hash = started(scenario, EngineKind::hash, tuning);
    const auto cpu = started(scenario, EngineKind::cpu);
    for (int turn = 0; turn < 5; ++turn) {
      const int generations = any_of({any_int(1, 20), any_int(1, 700), 256});
      hash->jump(generations, any_landing);
      const Numbers rows = cpu->step(generations);
      RC_ASSERT(difference_of(*hash, *cpu) == "");
      RC_ASSERT(hash->count() == Numbers(rows.end() - 3, rows.end()));
      RC_ASSERT(living_box(*hash) == living_box(*cpu));

      const Rect rect{any_int(-70, 70), any_int(-70, 70), any_int(1, 150), any_int(1, 150)};
      RC_ASSERT(hash->count_in(rect) == cpu->count_in(rect));
      const SparsePatch cells = cpu->read_sparse(rect);
      RC_ASSERT(hash->read_sparse(rect) == cells);
      const Point corner{any_int(-50, 50), any_int(-50, 50)};
      const auto mode = static_cast<Placement::Mode>(any_int(0, 2));
      if (any_int(0, 2) == 0) rules.faction(3).rule = parse_rule(any_of({"B3/S23", "B3/S2", "B36/S125"}));
      for (Engine* engine : {hash.get(), cpu.get()}) {
        engine->lay(corner, cells, mode);
        engine->set_rules(rules);
      }
    }
  });
}

TEST(Hash, SummarisesAsTheReferenceDoes) {
  const Scenario scenario = small_soup(rules_of({"B34/S23", "B3/S23"}, Relation::enemy), 5);
  const auto hash = started(scenario, EngineKind::hash);
  const auto reference = started(scenario, EngineKind::reference);
  for (Engine* engine : {hash.get(), reference.get()}) engine->step(5);
  check_property(60, [&] {
    const Rect rect{any_int(-70, 40), any_int(-70, 40), any_int(1, 200), any_int(1, 200)};
    const int scale = any_of({1, 3, 8, 16, 32, 45, 64, max_scale});
    RC_ASSERT(hash->shade(rect, scale, 255) == reference->shade(rect, scale, 255));
    const Rect squares{round_down(rect.x, 16), round_down(rect.y, 16), round_up(rect.width, 16), 48};
    RC_ASSERT(hash->holders(squares) == reference->holders(squares));
  });
}

TEST(Hash, AStepThatIsGivenUpLeavesTheWorldAsItWas) {
  const Scenario scenario = small_soup(rules_of({"B34/S234"}), 2);
  Tuning tuning;
  tuning.slice = {};
  const auto hash = started(scenario, EngineKind::hash, tuning);
  int slices_in_steps = 0;
  while (hash->params().generation < 1024) {
    int slices = 0;
    hash->jump(1024 - hash->params().generation, [&](std::span<const std::uint64_t> row) {
      slices = row.empty() ? slices + 1 : 0;
      slices_in_steps += slices > 1 ? 1 : 0;
      return slices < 3;
    });
  }
  const auto cpu = started(scenario, EngineKind::cpu);
  cpu->step(1024);
  EXPECT_GT(slices_in_steps, 3);
  EXPECT_EQ(difference_of(*hash, *cpu), "");
}

TEST(Hash, AWorldThatOutgrowsTheBoundStopsWhole) {
  const Scenario scenario = small_soup(rules_of({"B2/S"}), 1);
  Tuning tuning;
  tuning.tree_bytes = 100'000;
  const auto hash = started(scenario, EngineKind::hash, tuning);
  EXPECT_THAT(refusal([&] { hash->jump(1 << 20, any_landing); }), HasSubstr("outgrown the memory"));
  const auto cpu = started(scenario, EngineKind::cpu);
  cpu->step(hash->params().generation);
  EXPECT_GT(hash->params().generation, 50);
  EXPECT_EQ(difference_of(*hash, *cpu), "");
}

TEST(Hash, AStepIsMadeOrRefusedWhateverTheBound) {
  Scenario scenario = soup(rules_of({"B3/S23"}), {256, 256});
  scenario.edges = Edges::unbounded;
  std::set<std::int64_t> reached;
  for (std::int64_t bytes = 20'000; bytes < 400'000; bytes += bytes / 8) {
    Tuning tuning;
    tuning.tree_bytes = bytes;
    const auto hash = started(scenario, EngineKind::hash, tuning);
    try {
      hash->step(2);
    } catch (const OutOfMemory&) {
      EXPECT_LT(hash->params().generation, 2);
    }
    reached.insert(hash->params().generation);
  }
  EXPECT_THAT(reached, testing::IsSupersetOf({0, 2}));
}

TEST(Hash, AFaultyKernelFailsItsCheck) {
  Tuning tuning;
  tuning.on_circuit = [](Circuit& circuit) { circuit = compile_circuit(rules_of({"B36/S23"}), Effort::quick); };
  const auto hash = started(small_soup(rules_of({"B3/S23"}), 1), EngineKind::hash, tuning);
  EXPECT_THROW(hash->jump(8, any_landing), EngineUnfit);
  EXPECT_EQ(hash->params().generation, 0);
}

}  // namespace
}  // namespace warlife::test
