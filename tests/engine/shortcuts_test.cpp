// The engines leave out tiles, rows, halos and factions. These tests give what is left out every chance to matter: they
// take worlds of many tiles, partly empty, through edits and hundreds of generations, beside the reference.
//
// Tiles and blocks are made small so that the reference can keep up. With WARLIFE_REAL_SIZES=1 they are not, and there
// are fewer worlds, since each then takes the reference up to a minute.

#include <random>

#include "circuit/palette.hpp"
#include "circuit/small_palettes.hpp"
#include "engine/cpu/codegen/column_kernel.hpp"
#include "engine/engine.hpp"
#include "engine/reference/reference_engine.hpp"
#include "support/any_rules.hpp"
#include "support/support.hpp"
#include "world/verification.hpp"
#include "world/world_access.hpp"

namespace warlife::test {
namespace {

TEST(ClosedPalette, HoldsEveryFactionThatCanBeBornOrTie) {
  RuleSet rules = rules_of({"B3/S23", "B3/S23", "B4/S23", "B5/S23", "B2/S"}, Relation::enemy);
  EXPECT_EQ(closed_palette(rules, 0), 0);
  rules.set_relation(1, 2, Relation::ally);
  rules.set_relation(2, 3, Relation::neutral);  // eight neutrals count as four,
  rules.set_relation(2, 4, Relation::neutral);  // but never as five
  EXPECT_EQ(closed_palette(rules, 0b10), 0b1110);
  EXPECT_EQ(closed_palette(rules, 0b100000), 0b100000);
  rules.faction(5).rule = parse_rule("B0/S");
  EXPECT_EQ(closed_palette(rules, 0), 0b100000);
}

TEST(ClosedPalette, FollowsOneWayWeightsOneWay) {
  RuleSet rules = rules_of({"B3/S23", "B3/S23"}, Relation::enemy);
  rules.set_weight(2, 1, 1.5);
  EXPECT_EQ(closed_palette(rules, 0b10), 0b110);
  EXPECT_EQ(closed_palette(rules, 0b100), 0b100);
  rules.set_weight(2, 1, 2);  // which never adds up to 3
  EXPECT_EQ(closed_palette(rules, 0b10), 0b10);
}

RuleSet any_rules(int factions, bool keeps_space_empty) {
  std::vector<std::string> texts;
  texts.reserve(factions);
  for (int number = 1; number <= factions; ++number)
    texts.emplace_back(any_of({"B3/S23", "B34/S23", "B34/S23", "B2/S", "B36/S125", "B1/S1", "B4678/S35678"}));
  if (!keeps_space_empty && any_int(0, 5) == 0) texts.back() = "B03/S23";
  RuleSet rules = rules_of(texts, Relation::enemy);
  // The last faction has only enemies, so that it can always have tiles to itself.
  for (int pairs = any_int(0, 3); pairs > 0 && factions > 2; --pairs) {
    const int first = any_int(2, factions - 1);
    rules.set_relation(first, any_int(1, first - 1), any_of({Relation::ally, Relation::neutral}));
  }
  widen_at_random(rules, factions - 1);
  if (any_int(0, 3) == 0) rules.faction(factions).rule = parse_rule("B2-a/S12");
  for (int number = 1; number <= factions && !keeps_space_empty; ++number)
    rules.faction(number).spontaneous = any_of({0, 0, 0, 0, 900, 40'000, 2'000'000});
  return rules;
}

TEST(SmallPalettes, AreClosedWhoeverIsPresent) {
  check_property(200, [] {
    const RuleSet rules = any_rules(any_int(2, 9), true);
    const FactionSet present = any_int(0, 1023) & all_factions(rules.size());
    const FactionSet palette = SmallPalettes(rules).closed(present);
    RC_ASSERT((palette & present) == present && closed_palette(rules, palette) == palette);
  });
}

TEST(SmallPalettes, HaveAsDataOnlyWhatDiffers) {
  RuleSet rules = rules_of(std::vector<std::string>(6, "B34/S23"), Relation::enemy);
  const auto uniform = [&] {
    std::vector<bool> each;
    for (const PaletteFamily& family : SmallPalettes(rules).families) each.push_back(family.is_uniform());
    return each;
  };
  EXPECT_THAT(uniform(), testing::ElementsAre(true, true, true));
  rules.set_relation(1, 2, Relation::ally);
  EXPECT_THAT(uniform(), testing::ElementsAre(true, false, false));
  rules.faction(6).rule = parse_rule("Life");
  EXPECT_THAT(uniform(), testing::ElementsAre(false, false, false));
  rules.faction(6).rule = parse_rule("B2-a/S12");
  EXPECT_EQ(SmallPalettes(rules).served, all_factions(5));
  rules = rules_of(std::vector<std::string>(6, "Life"), Relation::neutral);
  EXPECT_THAT(uniform(), testing::IsEmpty());
}

/// An engine and the reference, to which the same things are done.
class Twins {
 public:
  Twins(const WorldParams& params, const EngineOptions& options, const Tuning& tuning)
      : engine_(make_engine(params, options, tuning)), reference_(make_reference_engine(params)) {}

  [[nodiscard]] const Engine& engine() const { return *engine_; }

  void start(const Scenario& scenario) {
    populate(*engine_, scenario);
    populate(*reference_, scenario);
  }

  /// Goes on in a new engine, as from a snapshot.
  void resume(const EngineOptions& options, const Tuning& tuning) {
    auto resumed = make_engine(engine_->params(), options, tuning);
    for_each_occupied_part(*engine_, engine_->params().range(),
                           [&](Rect part) { resumed->write(part.corner(), engine_->read(part)); });
    engine_ = std::move(resumed);
  }

  void set_rules(const RuleSet& rules) {
    engine_->set_rules(rules);
    reference_->set_rules(rules);
  }

  /// Gives a rectangle to one faction, or empties it. Its sides are often near those of tiles and parcels.
  void settle_anywhere(bool is_small = false) {
    const Size world = engine_->params().size;
    const auto any_range = [=](int side) {
      const int start = std::clamp(any_int(0, side) / 16 * 16 + any_int(-3, 3), 0, side - 1);
      return std::pair(start, std::min(side - start, is_small ? any_int(3, 9) : any_of({1, 9, side / 3 + 1, side})));
    };
    const auto [x, width] = any_range(world.width);
    const auto [y, height] = any_range(world.height);
    const int state = any_int(is_small ? 1 : 0, engine_->params().rules.size());
    std::minstd_rand random(any_int(1, 1000));
    Patch cells({width, height}, engine_->params().rules.size());
    for (int cell = 0; cell < width * height && state != 0; ++cell)
      cells.set(cell % width, cell / width, random() % 5 < 2 ? state : 0);
    write({x, y}, cells);
  }

  void write(Point corner, const Patch& cells) {
    engine_->write(corner, cells);
    reference_->write(corner, cells);
  }

  /// It stops after so many slices, perhaps inside a pass.
  void advance(int generations, int slices) {
    Numbers rows;
    engine_->advance(generations, [&](std::span<const std::uint64_t> fresh) {
      rows.insert(rows.end(), fresh.begin(), fresh.end());
      return --slices > 0;
    });
    RC_ASSERT(rows == reference_->step(engine_->params().generation - reference_->params().generation));
    const auto found = compare_cells(*engine_, *reference_);
    RC_ASSERT((found ? to_string(*found) : "") == "");
    RC_ASSERT(engine_->count() == reference_->count());
    engine_->audit();  // which must never blame a sound world
  }

  void edit_and_advance(int rounds) {
    for (int round = 0; round < rounds; ++round) {
      for (int edits = any_int(round == 0 ? 3 : 0, 4); edits > 0; --edits) settle_anywhere();
      advance(any_of({1, 7, 13, 26}), any_of({5, 100'000, 100'000}));
    }
  }

 private:
  std::unique_ptr<Engine> engine_;
  std::unique_ptr<Engine> reference_;
};

const bool at_real_sizes = std::getenv("WARLIFE_REAL_SIZES") != nullptr;

EngineOptions any_threads() {
  EngineOptions options = on(EngineKind::cpu);
  options.threads = any_of({1, 1, 2, 3, 7});
  return options;
}

/// Mostly with every shortcut, since one may depend on what another leaves behind.
Tuning any_cpu_tuning() {
  const std::vector<InstructionSet> instructions = cpu::supported_instruction_sets();
  Tuning tuning;
  tuning.instructions = instructions[any_int(0, static_cast<int>(instructions.size()) - 1)];
  tuning.effort = Effort::quick;
  tuning.palettes = any_of<std::optional<bool>>({true, true, true, std::nullopt, false});
  tuning.rare_hits = any_of<std::optional<bool>>({true, true, std::nullopt, false});
  tuning.depth = any_of({0, 0, 0, 1, 2, 5, 6, 32});
  tuning.slice = Seconds(0);
  if (any_int(0, 5) == 0) tuning.without = {all_shortcuts.at(any_int(0, all_shortcuts.size() - 1))};
  if (at_real_sizes) return tuning;
  tuning.tile_height = any_of({4, 8, 12, 24, 64});
  tuning.block_tiles = any_of<Size>({{}, {1, 1}, {1, 4}, {2, 3}});
  return tuning;
}

Scenario any_patchy_scenario(int rows) {
  Scenario scenario = patchy_scenario(any_int(0, 1'000'000), 0, rows);
  if (!at_real_sizes) return scenario;
  // Wider than a block, with the patches spread out to match.
  scenario.size.width += 4096;
  for (Placement& patch : scenario.patterns) patch.corner.x += 1024 * any_int(0, 4);
  return scenario;
}

/// Some hundreds of generations, in which the world is edited, interrupted, resumed and given other rules.
void live_through_anything(Twins& twins, const std::function<void()>& resume) {
  const RuleSet first_rules = twins.engine().params().rules;
  const Size size = twins.engine().params().size;
  for (int round = 0; round < 6; ++round) {
    twins.advance(any_of({1, 24, 48, 73, 120}), any_of({3, 20, 100'000, 100'000, 100'000, 100'000}));
    RuleSet rules = first_rules;
    Faction& faction = rules.faction(any_int(1, rules.size()));
    switch (any_int(0, 11)) {
      case 0: twins.settle_anywhere(); break;
      case 1:
      case 2: twins.settle_anywhere(true); break;
      case 3: twins.write({0, any_of({0, size.height / 3})}, Patch({size.width, size.height * 2 / 3}, 1)); break;
      case 4: resume(); break;
      case 5:
        faction.rule = parse_rule(any_of({"B/S", "B3/S23", "B3/S12345", "B03/S23"}));
        twins.set_rules(rules);
        break;
      case 6:
        faction.spontaneous = any_of({3000, 300'000, 3'000'000});
        twins.set_rules(rules);
        break;
      default: break;
    }
  }
}

TEST(Shortcuts, EveryTestHasNoiseInItsScratchMemory) { EXPECT_TRUE(Tuning().noise); }

TEST(Shortcuts, OnCpuEqualTheReferenceInPatchyWorlds) {
  check_property(at_real_sizes ? 12 : 80, [] {
    const Scenario scenario = any_patchy_scenario(at_real_sizes ? any_of({320, 576}) : any_of({48, 96, 128}));
    WorldParams params = first_params(scenario);
    const int rows = params.size.height;
    if (any_int(0, 5) == 0) params.subdomain = {any_int(0, 99), 3 * rows, any_of({0, 5, 24}), rows - any_of({0, 8})};
    Twins twins(params, any_threads(), any_cpu_tuning());
    twins.start(scenario);
    live_through_anything(twins, [&] { twins.resume(any_threads(), any_cpu_tuning()); });
  });
}

// Tiles sleep only in worlds that settle, and are woken there by lone gliders.
TEST(Shortcuts, OnCpuEqualTheReferenceInWorldsThatSettle) {
  check_property(at_real_sizes ? 12 : 40, [] {
    Scenario scenario = any_patchy_scenario(at_real_sizes ? 320 : any_of({48, 96}));
    for (int number = 1; number <= scenario.rules.size(); ++number)
      scenario.rules.faction(number).rule = parse_rule("B3/S23");
    scenario.rules.faction(1).spontaneous = any_of({0, 0, 500'000});
    scenario.patterns.resize(2);
    Twins twins(first_params(scenario), any_threads(), any_cpu_tuning());
    twins.start(scenario);
    for (int gliders = 0; gliders < 8; ++gliders) {
      const Patch glider = any_of({cells_of({".A.", "..A", "AAA"}), cells_of({"AAA", "A..", ".A."}),
                                   cells_of({".A.", "A..", "AAA"}), cells_of({"AAA", "..A", ".A."})});
      const int x = wrap(256 * any_int(0, 5) + any_int(-40, 40), scenario.size.width - 3);
      twins.write({x, any_int(0, scenario.size.height - 3)}, glider);
    }
    live_through_anything(twins, [&] { twins.resume(any_threads(), any_cpu_tuning()); });
  });
}

TEST(Shortcuts, OnCpuEqualTheReferenceOnThePlane) {
  check_property(at_real_sizes ? 4 : 6, [] {
    Scenario scenario = patchy_scenario(any_int(0, 1'000'000), 0, 48);
    scenario.edges = Edges::unbounded;
    for (int number = 1; number <= scenario.rules.size(); ++number)
      scenario.rules.faction(number).rule = parse_rule(any_of({"B3/S23", "B3/S23", "B3/S12345"}));
    Twins twins(first_params(scenario), any_threads(), any_cpu_tuning());
    twins.start(scenario);
    for (int round = 0; round < (at_real_sizes ? 8 : 2); ++round) twins.advance(130, 100'000'000);
  });
}

TEST(Shortcuts, OnGlEqualTheReferenceInPatchyWorlds) {
  check_property(at_real_sizes ? 3 : 4, [] {
    const Scenario scenario = any_patchy_scenario(at_real_sizes ? 1100 : 530);
    Tuning tuning;
    tuning.effort = Effort::thorough;
    tuning.shape = any_of({GlShape::gpu, GlShape::software});
    tuning.palettes = any_of({true, false});
    tuning.depth = at_real_sizes ? 0 : 3;
    tuning.strip_words = at_real_sizes ? 0 : 1;
    tuning.slice = Seconds(0);
    Twins twins(first_params(scenario), on(EngineKind::gl), tuning);
    twins.start(scenario);
    live_through_anything(twins, [] {});
  });
}

/// One thread that stops after each tile.
Twins tile_by_tile(const RuleSet& rules, Size size, int depth = 0) {
  Tuning tuning;
  tuning.depth = depth;
  tuning.palettes = true;
  tuning.rare_hits = true;
  tuning.block_tiles = {1, 1};
  tuning.slice = Seconds(0);
  return {first_params(soup(rules, size, 0)), {EngineKind::cpu, "", 1}, tuning};
}

TEST(Shortcuts, LetLifePassRightThroughAShortLastTile) {
  check_property(1, [] {
    for (const Point seed : {Point{1534, 96}, Point{2, 96}, Point{700, 190}, Point{700, 2}}) {
      Twins twins = tile_by_tile(rules_of({"B1/S", "B3/S23"}, Relation::enemy), {1537, 193});
      twins.write(seed, cells_of({"A"}));
      twins.advance(24, 100'000);
    }
  });
}

// The seed grows at the speed of light, and just reaches the next tile in the pass's last generation.
TEST(Shortcuts, TakeIntoAPaletteAllThatAPassCanBringFromANeighbour) {
  check_property(1, [] {
    for (const int depth : {24, 25, 32}) {
      for (const Point seed : {Point{depth - 1, depth - 1}, {512 - depth, 64 - depth}, {depth - 1, 64 - depth}}) {
        Twins twins = tile_by_tile(rules_of({"B1/S", "B3/S23"}, Relation::enemy), {1024, 192}, depth);
        twins.write({seed.x, 64 + seed.y}, cells_of({"A"}));
        twins.advance(depth, 100'000);
      }
    }
  });
}

TEST(Shortcuts, ForgetWhatADroppedPassHasWritten) {
  check_property(1, [] {
    Twins twins = tile_by_tile(rules_of({"B03/S23"}), {1024, 128});
    twins.advance(1, 2);
    twins.set_rules(rules_of({"B3/S23"}));
    twins.advance(1, 100'000);
  });
}

TEST(Shortcuts, DoNotRepeatAPassWithAHit) {
  // A hit gives a ring of the second faction, which dies out because it ties with the third for every birth.
  RuleSet rules = rules_of({"B/S", "B2/S", "B2/S3"}, Relation::enemy);
  rules.faction(1).spontaneous = 3'000'000;
  rules.set_relation(2, 3, Relation::ally);
  rules.set_weight(2, 1, 2);
  check_property(1, [&] {
    Twins twins = tile_by_tile(rules, {1024, 128});
    for (int tile = 0; tile < 8; ++tile) twins.write({tile / 2 * 256, tile % 2 * 64}, cells_of({"CC", "CC"}));
    twins.advance(240, 100'000);
  });
}

TEST(Shortcuts, LeaveNoCellsAtTheWestSideOfABlock) {
  Scenario scenario = soup(rules_of({"Life", "Maze", "B34/S23"}, Relation::enemy), {3000, 200});
  scenario.edges = Edges::unbounded;
  scenario.fill = Fill{0.3, Layout::stripes};
  World world(scenario, {EngineKind::cpu, "", 1});
  world.advance(12);
  EXPECT_EQ(populations(world)[1], 114'715);
}

TEST(Palettes, OnCpuEqualTheReferenceWithAnyDiplomacy) {
  check_property(60, [] {
    const int factions = any_of({2, 3, 4, 5, 9});
    Scenario scenario = soup(any_rules(factions, false), any_of<Size>({{30, 390}, {2051, 9}, {1030, 130}}), 0);
    scenario.edges = any_of({Edges::wrap, Edges::dead});
    Twins twins(first_params(scenario), any_threads(), any_cpu_tuning());
    twins.edit_and_advance(2);
    twins.set_rules(any_rules(factions, false));
    twins.edit_and_advance(1);
  });
}

class GlPalettes : public testing::TestWithParam<GlShape> {
 protected:
  static Tuning sorting() {
    Tuning tuning;
    tuning.shape = GetParam();
    tuning.effort = Effort::thorough;
    tuning.palettes = true;
    tuning.depth = 3;
    tuning.strip_words = 1;
    return tuning;
  }
};

INSTANTIATE_TEST_SUITE_P(Shapes, GlPalettes, testing::Values(GlShape::gpu, GlShape::software),
                         [](const auto& shape) { return shape.param == GlShape::gpu ? "gpu" : "software"; });

TEST_P(GlPalettes, EqualTheReferenceThroughEdits) {
  check_property(5, [] {
    const RuleSet rules = any_rules(any_of({2, 3, 5, 9}), true);
    const bool is_ragged = any_of({true, false});
    const Edges edges = any_of({Edges::wrap, Edges::dead});
    Tuning tuning = sorting();
    tuning.slice = Seconds(0);
    tuning.lap_depth = any_of({1, 2, 3});
    tuning.strip_rows = any_of({16, 32});
    tuning.strips_per_dispatch = any_of({0, 5});
    tuning.slab_bytes = any_of({0, 50'000});
    Scenario scenario = soup(rules, {is_ragged ? any_of({386, 500}) : 512, any_of({96, 98})}, 0);
    scenario.edges = edges;
    Twins twins(first_params(scenario), on(EngineKind::gl), tuning);
    twins.edit_and_advance(12);
    RC_ASSERT(twins.engine().kernel_shape().find("x3+1x") == 1);
  });
}

TEST_P(GlPalettes, OfEverySizeEqualTheReferenceWithRulesAndWeightsAsData) {
  check_property(at_real_sizes ? 6 : 2, [] {
    RuleSet rules = rules_of(std::vector<std::string>(any_int(8, 12), "B34/S23"), Relation::enemy);
    rules.set_ties(any_of({Ties::none, Ties::majority}));
    for (int number = 1; number <= rules.size(); ++number) {
      rules.faction(number).rule = parse_rule(any_of({"B34/S23", "B3/S234", "B2/S", "B36/S125", "B4678/S35678"}));
      rules.set_weight(number, number % rules.size() + 1, any_of({-2.0, -1.5, -1.0, -0.5, 0.0}));
    }
    rules.set_relation(1, 3, Relation::ally);
    rules.set_relation(2, 4, Relation::neutral);
    rules.set_weight(5, 7, any_of({0.5, 1.5, 2.0}));
    Tuning tuning = sorting();
    if (at_real_sizes) tuning.depth = tuning.strip_words = 0;
    tuning.lap_depth = at_real_sizes ? 0 : any_of({2, 3});
    tuning.strip_rows = 16;
    Scenario scenario = soup(rules, {any_of({768, 700}), 400});
    scenario.fill = Fill{0.4, Layout::territories};
    Twins twins(first_params(scenario), on(EngineKind::gl), tuning);
    twins.start(scenario);
    twins.advance(10, 100'000);
    twins.edit_and_advance(1);
    RC_ASSERT(std::ranges::count(twins.engine().kernel_shape(), '+') == 4);
  });
}

TEST_P(GlPalettes, EmptyTheOtherCopyWhereAllHaveDied) {
  Tuning tuning = sorting();
  tuning.strip_rows = 16;
  check_property(1, [&] {
    const Scenario scenario = soup(rules_of({"B/S2", "B34/S23"}, Relation::enemy), {512, 96}, 0);
    Twins twins(first_params(scenario), on(EngineKind::gl), tuning);
    twins.write({140, 40},
                cells_of({std::string(40, 'A')}));  // it shrinks, and outlasts the first passes, which are timed
    twins.write({200, 6}, cells_of({"BB", "BB"}));  // keeps the tile in use, from another parcel
    for (int round = 0; round < 5; ++round) twins.advance(3 * tuning.depth, 100'000);
    RC_ASSERT(twins.engine().kernel_shape().find('+') != std::string::npos);
  });
}

TEST_P(GlPalettes, SurviveDensePassesInBetween) {
  RuleSet rules = rules_of({"B34/S23", "B34/S23"}, Relation::enemy);
  Tuning tuning = sorting();
  tuning.strip_rows = 16;
  check_property(1, [&] {
    Twins twins(first_params(soup(rules, {384, 96}, 0)), on(EngineKind::gl), tuning);
    for (const Relation relation : {Relation::enemy, Relation::ally, Relation::enemy}) {
      rules.set_relation(1, 2, relation);
      twins.set_rules(rules);
      twins.edit_and_advance(4);
      RC_ASSERT((twins.engine().kernel_shape().find('+') != std::string::npos) == (relation == Relation::enemy));
    }
  });
}

TEST(Palettes, OnGlAreChosenWhereMostOfAWarHasSingleFactions) {
  Tuning tuning;
  tuning.shape = GlShape::software;
  tuning.time_shapes = false;
  tuning.depth = 2;
  tuning.strip_words = 1;
  for (const Layout layout : {Layout::territories, Layout::mixed}) {
    Scenario scenario = soup(rules_of({"B34/S23", "B34/S23"}, Relation::enemy), {4096, 4096});
    scenario.fill = Fill{0.4, layout};
    const auto engine = make_engine(first_params(scenario), on(EngineKind::gl), tuning);
    populate(*engine, scenario);
    engine->prepare(1'000'000);
    EXPECT_EQ(engine->kernel_shape(), layout == Layout::territories ? "4x2+1x2" : "1x2");
  }
}

}  // namespace
}  // namespace warlife::test
