// What every fast engine must do, with each of its paths forced in turn.

#include "world/engines.hpp"

#include <atomic>

#include "engine/cpu/codegen/column_kernel.hpp"
#include "engine/gl/slab_layout.hpp"
#include "engine/reference/reference_engine.hpp"
#include "support/property.hpp"
#include "support/support.hpp"
#include "world/verification.hpp"
#include "world/world_access.hpp"

namespace warlife::test {
namespace {

struct Path {
  std::string name;
  EngineKind kind;
  std::function<void(Tuning&)> force;
  int cases;  ///< Fewer where compiling is slow.
};

std::vector<Path> paths() {
  std::vector<Path> all = {
      {"gl_gpu_shape", EngineKind::gl, [](Tuning& tuning) { tuning.shape = GlShape::gpu; }, 8},
      {"gl_software_shape", EngineKind::gl, [](Tuning& tuning) { tuning.shape = GlShape::software; }, 8}};
  constexpr std::array names = {"cpu_portable", "cpu_avx2", "cpu_avx512", "cpu_avx512_bits"};
  for (const InstructionSet set : cpu::supported_instruction_sets()) {
    all.push_back(
        {names.at(static_cast<int>(set)), EngineKind::cpu, [=](Tuning& tuning) { tuning.instructions = set; }, 30});
  }
  return all;
}

class Engines : public testing::TestWithParam<Path> {
 protected:
  /// The tuned kernel from the start, at a depth that compiles quickly.
  static Tuning tuned(int depth = 4) {
    Tuning tuning;
    tuning.effort = Effort::thorough;
    tuning.depth = depth;
    tuning.strip_words = 1;
    GetParam().force(tuning);
    return tuning;
  }

  static EngineOptions options(int threads) {
    EngineOptions chosen = on(GetParam().kind);
    chosen.threads = threads;
    return chosen;
  }

  static std::unique_ptr<Engine> start(const Scenario& scenario, const Tuning& tuning = tuned()) {
    auto engine = make_engine(first_params(scenario), options(3), tuning);
    populate(*engine, scenario);
    return engine;
  }

  static std::unique_ptr<Engine> start_reference(const Scenario& scenario) {
    auto engine = make_reference_engine(first_params(scenario));
    populate(*engine, scenario);
    return engine;
  }

  static std::string difference(const Scenario& scenario, int generations, const Tuning& tuning, int threads = 2) {
    const auto found = verify(scenario, options(threads), generations, tuning);
    return found ? to_string(*found) : "";
  }

  /// Cuts the world into as many pieces as can be, or leaves that to the engine.
  static void cut_at_random(Tuning& tuning, const Scenario& scenario) {
    const gl::SlabLayout layout(scenario.size, scenario.rules.highest_state(), 1 << 30);
    tuning.slab_bytes = any_of<std::int64_t>({0, 1, 1}) * 4 * layout.offset(any_of({1, 2, 8, 40}) + gl::halo_rows);
    tuning.strip_rows = any_of({0, 1, 4, 32});
    tuning.strips_per_dispatch = any_of({0, 3, 50});
    tuning.block_tiles = any_of<Size>({{}, {1, 1}, {2, 3}});
    tuning.slice = Seconds(any_of({0.0, 0.02}));
    if (any_int(0, 2) == 0) tuning.without = {Shortcut::empty_tiles};
  }

  static void step_both(Engine& engine, Engine& reference, int generations) {
    ASSERT_EQ(engine.step(generations), reference.step(generations));
    const auto found = compare_cells(engine, reference);
    ASSERT_FALSE(found) << (found ? to_string(*found) : "");
  }

  const RuleSet life = rules_of({"B3/S23"});
  const RuleSet rivals = rules_of({"B34/S23", "B36/S234", "B3/S235"}, Relation::enemy);
};

INSTANTIATE_TEST_SUITE_P(Paths, Engines, testing::ValuesIn(paths()), [](const auto& path) { return path.param.name; });

TEST_P(Engines, EqualTheReferenceOnRandomWorlds) {
  check_property(2 * GetParam().cases, [] {
    const Scenario scenario = awkward_scenario(any_int(0, 1'000'000), any_int(0, 9));
    Tuning tuning = tuned(any_int(1, 3));
    tuning.strip_words = any_of({1, 2});
    tuning.effort = any_of({Effort::quick, Effort::thorough, Effort::thorough});
    cut_at_random(tuning, scenario);
    RC_ASSERT(difference(scenario, 11, tuning, any_of({1, 2, 3, 8})) == "");
  });
}

TEST_P(Engines, EqualTheReferenceWithTheMostFactions) {
  Scenario scenario = awkward_scenario(1, 15);
  ASSERT_EQ(scenario.rules.size(), max_factions);
  scenario.size = {70, 20};
  EXPECT_EQ(difference(scenario, 5, tuned(1)), "");
}

TEST_P(Engines, EqualTheReferenceAsTheyTuneThemselves) {
  Tuning tuning;
  GetParam().force(tuning);
  EXPECT_EQ(difference(soup(life, {600, 290}), 29, tuning), "");
  EXPECT_EQ(difference(soup(builtin_scenario("war").rules, {300, 70}), 29, tuning), "");
}

TEST_P(Engines, EqualTheReferenceAtEveryDepth) {
  for (int depth = 1; depth <= 16; ++depth) {
    Scenario scenario = soup(rules_of({"B36/S125"}), {depth % 3 == 0 ? 5 : 97 + depth, 40 - 2 * depth});
    scenario.edges = depth % 2 == 0 ? Edges::wrap : Edges::dead;
    Tuning tuning = tuned(depth);
    if (depth <= 3) tuning.strip_words = 1 << depth;
    EXPECT_EQ(difference(scenario, depth, tuning), "") << depth;
  }
}

TEST_P(Engines, RollTheSameChancesAtEveryDensityAndCut) {
  check_property(2 * GetParam().cases, [&] {
    Scenario scenario = soup(rivals, {any_of({1, 4, 33, 64, 290}), any_of({1, 5, 70})}, 0.1);
    scenario.edges = any_of({Edges::wrap, Edges::dead});
    scenario.generation = any_of<std::int64_t>({0, (std::int64_t{1} << 32) - 3});
    for (int number = 1; number <= 3; ++number)
      scenario.rules.faction(number).spontaneous = any_of({1, 2, 9, 60, 60, 700, 5000});
    Tuning tuning = tuned(3);
    cut_at_random(tuning, scenario);
    RC_ASSERT(difference(scenario, 7, tuning, any_of({1, 2, 5})) == "");
  });
}

TEST_P(Engines, ManyGenerationsAtOnceEqualSingleSteps) {
  Scenario scenario = soup(rivals, {150, 90});
  scenario.rules.faction(2).spontaneous = 500;
  const auto at_once = start(scenario);
  const auto singly = start(scenario);
  Numbers rows;
  for (int step = 0; step < 23; ++step) std::ranges::copy(singly->step(1), std::back_inserter(rows));
  EXPECT_EQ(at_once->step(23), rows);
  EXPECT_FALSE(compare_cells(*at_once, *singly));
}

TEST_P(Engines, RenumberingFactionsChangesOnlyTheNumbers) {
  check_property(GetParam().cases / 4, [] {
    Scenario scenario = awkward_scenario(any_int(0, 1000), any_of({1, 2, 3, 6}));
    scenario.size = {45, 30};
    scenario.patterns.clear();
    const int count = scenario.rules.size();
    const int iteration = any_int(1, count - 1);
    const auto old_number = [&](int number) { return (number - 1 + iteration) % count + 1; };
    Scenario turned = scenario;
    for (int number = 1; number <= count; ++number) {
      scenario.rules.faction(number).spontaneous = turned.rules.faction(number).spontaneous = 0;
      turned.rules.faction(number).rule = scenario.rules.faction(old_number(number)).rule;
      for (int other = 1; other < number; ++other) {
        turned.rules.set_relation(number, other, scenario.rules.relation(old_number(number), old_number(other)));
      }
      for (int other = 1; other <= count; ++other) {
        if (other != number)
          turned.rules.set_weight(number, other, scenario.rules.one_way_weight(old_number(number), old_number(other)));
      }
    }
    const auto with_old_numbers = [&](Patch cells) {
      for (int cell = 0; cell < 45 * 30; ++cell) {
        if (const int state = cells.get(cell % 45, cell / 45); state != 0) {
          const auto [faction, stage] = turned.rules.kind_of(state);
          cells.set(cell % 45, cell / 45, scenario.rules.state_of({old_number(faction), stage}));
        }
      }
      return cells;
    };
    const Rect all = Rect::of(scenario.size);
    const auto first = start(scenario, tuned(1));
    const auto second = start(turned, tuned(1));
    first->write({}, with_old_numbers(second->read(all)));
    first->step(9);
    second->step(9);
    RC_ASSERT(first->read(all) == with_old_numbers(second->read(all)));
  });
}

TEST_P(Engines, SkippingStaysExactThroughEditsAndRuleChanges) {
  // The last tiles are a few cells wide, so the gliders cross two borders and the seam within a pass.
  Scenario scenario = scenario_of(life, {1027, 514}, {".A.", "..A", "AAA"}, {1018, 506});
  scenario.patterns.push_back({cells_of({"AAA", "A..", ".A."}), {2, 130}});
  scenario.patterns.push_back({cells_of({"AA...AAA", "AA......"}), {600, 255}});
  const auto engine = start(scenario);
  const auto reference = start_reference(scenario);
  const auto both = [&](const std::function<void(Engine&)>& edit) {
    edit(*engine);
    edit(*reference);
  };
  step_both(*engine, *reference, 33);
  both([](Engine& each) { each.write({599, 257}, cells_of({"A"})); });
  both([](Engine& each) { each.write({300, 400}, cells_of({"AAA"})); });
  step_both(*engine, *reference, 16);
  both([](Engine& each) { each.write({298, 398}, Patch({8, 8}, 1)); });
  step_both(*engine, *reference, 12);
  RuleSet rules = life;
  for (const char* rule : {"B2/S1", "B03/S23", "B/S", "B3/S23"}) {
    rules.faction(1).rule = parse_rule(rule);
    both([&](Engine& each) { each.set_rules(rules); });
    step_both(*engine, *reference, 8);
  }
  rules.faction(1).spontaneous = 50'000;
  both([&](Engine& each) { each.set_rules(rules); });
  step_both(*engine, *reference, 4);
}

TEST_P(Engines, CanBeReadAndCancelledInsideAGeneration) {
  const Scenario scenario = soup(life, {300, 600});
  Tuning tuning = tuned();
  tuning.slice = Seconds(0);
  tuning.strip_rows = 32;
  tuning.strips_per_dispatch = 40;
  tuning.block_tiles = {1, 1};
  const auto engine = start(scenario, tuning);
  const auto reference = start_reference(scenario);
  Numbers rows;
  Numbers expected;
  int idle_slices = 0;
  engine->advance(1000, [&](std::span<const std::uint64_t> fresh) {
    rows.insert(rows.end(), fresh.begin(), fresh.end());
    const std::int64_t behind = engine->params().generation - reference->params().generation;
    std::ranges::copy(reference->step(behind), std::back_inserter(expected));
    EXPECT_FALSE(compare_cells(*engine, *reference));
    idle_slices += behind == 0 ? 1 : 0;
    return behind != 0 || engine->params().generation < 8;
  });
  EXPECT_GT(idle_slices, 2);
  EXPECT_EQ(engine->params().generation, 8);
  EXPECT_EQ(rows, expected);
  // What the dropped pass wrote must not come back, even where the world is now empty.
  engine->write({}, Patch({300, 300}, 1));
  reference->write({}, Patch({300, 300}, 1));
  step_both(*engine, *reference, 9);
}

TEST_P(Engines, SwitchToTheTunedKernelWhileRunning) {
  const Scenario scenario = soup(rules_of({"B34/S34"}), {512, 256});
  Tuning tuning = tuned();
  tuning.effort.reset();
  tuning.warm_up = Seconds(0);
  std::atomic<int> compiled = 0;
  tuning.on_circuit = [&](Circuit&) { ++compiled; };
  const auto engine = start(scenario, tuning);
  Numbers rows = engine->step(3);
  engine->prepare(max_generation);  // waits for the compile that those steps began
  std::ranges::copy(engine->step(21), std::back_inserter(rows));
  const auto reference = start_reference(scenario);
  EXPECT_EQ(rows, reference->step(24));
  EXPECT_FALSE(compare_cells(*engine, *reference));
  EXPECT_EQ(compiled, 2);
}

TEST_P(Engines, RulesThatReturnAreNotCompiledAgain) {
  const Scenario scenario = soup(rules_of({"Life"}), {200, 60});
  Tuning tuning = tuned();
  int compiled = 0;
  tuning.on_circuit = [&](Circuit&) { ++compiled; };
  const auto engine = start(scenario, tuning);
  const auto reference = start_reference(scenario);
  int in_first_round = 0;
  for (int round = 0; round < 3; ++round) {
    for (const char* rule : {"B34/S34", "Life"}) {
      engine->set_rules(rules_of({rule}));
      reference->set_rules(rules_of({rule}));
      EXPECT_EQ(engine->step(5), reference->step(5));
    }
    if (round == 0) in_first_round = compiled;
  }
  EXPECT_EQ(compiled, in_first_round);
  EXPECT_FALSE(compare_cells(*engine, *reference));
}

TEST_P(Engines, ReadWriteAndSummariseAnyRectangle) {
  check_property(3 * GetParam().cases, [&] {
    Scenario scenario = soup(rivals, {700, 150});
    scenario.fill = Fill{any_of({0.0, 0.01, 0.77, 1.0}), any_of({Layout::mixed, Layout::territories})};
    Tuning tuning = tuned();
    cut_at_random(tuning, scenario);
    const auto engine = start(scenario, tuning);
    const auto reference = start_reference(scenario);
    const Rect rect{any_int(0, 12) * any_of({1, 2, 4, 8}), any_int(0, 49), any_of({0, 1, 33, 600}),
                    any_of({1, 40, 100})};
    const Patch moved = engine->read(rect);
    RC_ASSERT(moved == reference->read(rect));
    const Point corner{any_int(0, 100), any_int(0, 50)};
    engine->write(corner, moved);
    reference->write(corner, moved);
    const int scale = any_of({1, 2, 3, 4, 8, 32, 45, 300, max_scale});
    const Summary got = engine->summarise(rect, scale);
    const Summary expected = reference->summarise(rect, scale);
    RC_ASSERT(got.size() == expected.size());
    for (int y = 0; y < got.size().height; ++y) {
      for (int x = 0; x < got.size().width; ++x) RC_ASSERT(std::ranges::equal(got.counts(x, y), expected.counts(x, y)));
    }
    const int levels = any_of({1, 7, 64, 255});
    RC_ASSERT(engine->shade(rect, scale, levels) == reference->shade(rect, scale, levels));
  });
}

TEST_P(Engines, SummariesOfAFullWideWorldLoseNoCell) {
  const auto engine = start(soup(life, {4300, 270}, 1));
  for (const int scale : {2, 4, 8, 257, 258, 260, 264}) {
    const Summary summary = engine->summarise({0, 0, 4300, 270}, scale);
    for (int x = 0; x < summary.size().width; ++x)
      ASSERT_EQ(summary.counts(x, 0)[0], scale * std::min(scale, 4300 - x * scale));
  }
}

TEST_P(Engines, ActivityShowsWhereCellsChange) {
  const auto engine = start(scenario_of(life, {20, 10}, {"AA..........AAA", "AA............."}, {2, 4}));
  engine->step(1);
  const Summary summary = engine->summarise({0, 0, 20, 10}, 10);
  EXPECT_EQ(summary.activity(0, 0), 0);
  EXPECT_EQ(summary.activity(1, 0), 4);
}

TEST_P(Engines, AFaultyKernelGivesAnErrorAndLeavesTheWorld) {
  Tuning tuning = tuned(2);
  tuning.on_circuit = [](Circuit& circuit) { circuit = compile_circuit(rules_of({"B36/S23"}), Effort::quick); };
  const Scenario scenario = soup(life, {40, 40});
  const auto engine = start(scenario, tuning);
  EXPECT_THAT([&] { engine->step(4); }, testing::ThrowsMessage<RunError>(testing::HasSubstr("failed its check")));
  EXPECT_EQ(engine->params().generation, 0);
  EXPECT_FALSE(compare_cells(*engine, *start_reference(scenario)));
}

TEST_P(Engines, AFaultyTunedKernelLeavesTheWorkToTheQuickOne) {
  Tuning tuning = tuned(2);
  tuning.effort.reset();
  int compiled = 0;
  tuning.on_circuit = [&](Circuit& circuit) {
    if (++compiled == 1) circuit = compile_circuit(rules_of({"B36/S23"}), Effort::quick);
  };
  const Scenario scenario = soup(life, {40, 40});
  const auto engine = start(scenario, tuning);
  engine->prepare(max_generation);
  EXPECT_EQ(engine->step(9), start_reference(scenario)->step(9));
  EXPECT_EQ(compiled, 2);
}

}  // namespace
}  // namespace warlife::test
