// Fading cells and walls, from their spelling to the files and the lab. The engines' own tests meet them in every third
// awkward or patchy scenario.

#include "core/cells/planes.hpp"
#include "core/rules/factions.hpp"
#include "engine/batch.hpp"
#include "engine/comparison.hpp"
#include "io/load.hpp"
#include "lab/game_stepper.hpp"
#include "lab/nursery.hpp"
#include "support/any_rules.hpp"
#include "support/support.hpp"
#include "world/engines.hpp"
#include "world/explanation.hpp"
#include "world/ground.hpp"
#include "world/identify/identifier.hpp"
#include "world/verification.hpp"
#include "world/watcher.hpp"

namespace warlife::test {
namespace {

using testing::HasSubstr;

constexpr std::array grid_engines = {EngineKind::reference, EngineKind::cpu, EngineKind::gl};

/// States: A and C live, B is a wall, D and E are A's stages, and F is C's.
RuleSet mixed_rules() { return rules_of({"B2/S345/C4", "wall", "B2/S/C3"}, Relation::enemy); }

Scenario mixed_war(Size size = {70, 41}) {
  Scenario scenario = scenario_of(mixed_rules(), size, {"BBBBB.", "B.DEFB", "B....B"}, {30, 20});
  scenario.fill = Fill{0.3, Layout::stripes};
  return scenario;
}

World ripe_world(EngineKind kind = EngineKind::cpu) {
  World world(mixed_war(), on(kind));
  world.advance(9);
  return world;
}

TEST(Fading, IsReadInEverySpelling) {
  for (const char* text : {"B2/S345/C4", "b2/s345/4", "345/2/4", "g4b2s345", "B2S345G4", "S345/B2/G4", "C4/B2/S345",
                           "Star Wars", "starwars", "R1,C4,M0,S3..5,B2..2,NM"})
    EXPECT_EQ(to_string(parse_rule(text)), "B2/S345/C4") << text;
  EXPECT_EQ(to_string(parse_rule("/2/3")), "B2/S/C3");
  EXPECT_EQ(parse_rule("Brian's Brain"), parse_rule("/2/3"));
  EXPECT_EQ(to_string(parse_rule("12/2-a/32")), "B2-a/S12/C32");
  EXPECT_EQ(parse_rule("23/3/2"), Rule{});
  EXPECT_EQ(parse_rule(" Wall "), wall_rule);
  EXPECT_EQ(to_string(wall_rule), "wall");
}

TEST(Fading, TooManyStatesAreRefusedByName) {
  for (const char* text : {"B2/S/C33", "/2/99999999999", "ThrillGrill"})
    EXPECT_THAT(refusal([&] { parse_rule(text); }), HasSubstr("too many states"));
  EXPECT_THAT(refusal([] { parse_rule("B2/S/C1"); }), HasSubstr("too few states"));
  EXPECT_THAT(refusal([] { rules_of({"B2/S/C17", "B2/S/C17"}).validate(); }), HasSubstr("too many states"));
  EXPECT_NO_THROW(rules_of({"B2/S/C17", "B2/S/C16"}).validate());
}

TEST(Fading, StagesFollowTheLivingStates) {
  const RuleSet rules = mixed_rules();
  const std::vector<CellKind> kinds = {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {1, 1}, {1, 2}, {3, 1}};
  ASSERT_EQ(rules.highest_state(), 6);
  for (int state = 0; state <= 6; ++state) {
    EXPECT_EQ(rules.kind_of(state), kinds[state]);
    EXPECT_EQ(rules.state_of(kinds[state]), state);
  }
  EXPECT_EQ(rules.state_of({3, 2}), 0);
  EXPECT_THROW((void)rules.kind_of(7), std::out_of_range);
}

TEST(Fading, ALoneCellFadesAndIsInNoPopulation) {
  for (const EngineKind kind : grid_engines) {
    World world(scenario_of(mixed_rules(), {9, 1}, {"A..B..C.."}), on(kind));
    for (const char* row : {"D..B..F..", "E..B.....", "...B....."}) {
      world.advance(1);
      EXPECT_EQ(all_cells(world), cells_of({row})) << to_string(kind);
      EXPECT_EQ(populations(world), (Numbers{0, 1, 0}));
    }
  }
}

TEST(Fading, NothingIsBornOnAFadingCellByChance) {
  RuleSet rules = rules_of({"B/S/C4"});
  rules.faction(1).spontaneous = 1;
  for (const EngineKind kind : grid_engines) {
    World world(scenario_of(rules, {4, 1}, {"ABC."}), on(kind));
    world.advance(1);
    EXPECT_EQ(all_cells(world), cells_of({"BC.A"})) << to_string(kind);
  }
}

TEST(Fading, ACellKeepsItsFactionAndStageThroughEdits) {
  for (const EngineKind kind : grid_engines) {
    World world(scenario_of(mixed_rules(), {6, 1}, {"ABCDEF"}), on(kind));
    const auto after = [&](const char* faction, Event::Change change, std::optional<Rule> rule) {
      Event event;
      event.faction = faction;
      event.change = change;
      event.rule = rule;
      world.apply(event);
      return all_cells(world);
    };
    EXPECT_EQ(after("New", Event::Change::add, {}), cells_of({"ABCEFG"}));
    EXPECT_EQ(after("F1", Event::Change::edit, parse_rule("B2/S/C3")), cells_of({"ABCE.F"}));
    EXPECT_EQ(after("F1", Event::Change::remove, {}), cells_of({".AB..D"}));
    EXPECT_EQ(after("F3", Event::Change::edit, wall_rule), cells_of({".AB..."}));
  }
}

TEST(Fading, CellsThatOnlyFadeAreNotLostInQuietSpace) {
  Scenario scenario = scenario_of(rules_of({"B2/S/C32"}), {900, 600}, {"B.A"}, {500, 300});
  for (const Edges edges : {Edges::wrap, Edges::unbounded}) {
    scenario.edges = edges;
    for (const EngineKind kind : {EngineKind::cpu, EngineKind::gl})
      EXPECT_EQ(verify(scenario, on(kind), 58), std::nullopt);
  }
  EXPECT_EQ(verify(scenario, on(EngineKind::hash), 58), std::nullopt);

  scenario.edges = Edges::wrap;
  scenario.patterns = scenario_of(scenario.rules, scenario.size, {"B"}, {400, 400}).patterns;
  Tuning faulty;
  faulty.effort = Effort::quick;
  faulty.on_shader = [](std::string_view, std::string& text) {
    const std::string noting = "note.zone[WHOLE] |= alive(";
    for (std::size_t at = 0; (at = text.find(noting)) != std::string::npos;) text.replace(at, noting.size(), "alive(");
  };
  EXPECT_NE(verify(scenario, on(EngineKind::gl), 20, faulty), std::nullopt);
}

TEST(Walls, WeighNothingUnlessNamedAndAreLeftOutOfWhatAllAreGiven) {
  RuleSet rules = mixed_rules();
  EXPECT_EQ(rules.weight(1, 2), 0);
  rules.set_weight(1, 2, 0.5);
  EXPECT_EQ(rules.weight(1, 2), 0.5);
  Event for_all;
  for_all.rule = Rule{};
  for_all.spontaneous = 100;
  for_all.apply(rules);
  EXPECT_EQ(rules.faction(2), mixed_rules().faction(2));
  EXPECT_EQ(rules.faction(3).spontaneous, 100U);
  for_all.rule.reset();
  for_all.faction = "F2";
  EXPECT_THAT(refusal([&] { for_all.apply(rules); }), HasSubstr("is a wall"));
}

TEST(Walls, AFillLeavesThemAndDrawsAmongTheOthers) {
  const Patch open = all_cells(World(soup(rules_of({"B3/S23", "B3/S23"}), {70, 41}, 0.5)));
  for (const EngineKind kind : grid_engines) {
    World world = ripe_world(kind);
    Patch expected = renumbered(open, {0, 1, 3}, 6);
    overlay(renumbered(all_cells(world), {0, 0, 2}), expected);
    world.fill({0.5, Layout::mixed}, 1);
    EXPECT_EQ(all_cells(world), expected) << to_string(kind);
    EXPECT_EQ(populations(world)[1], 9U);
    world.restart(soup(mixed_rules(), {70, 41}));
    EXPECT_EQ(populations(world)[1], 0U);
  }
}

TEST(Walls, HoldNoGroundAndAreNoSurvivors) {
  for (const EngineKind kind : grid_engines) {
    const World world(scenario_of(mixed_rules(), {32, 16}, {"BBBDDDA.........BB"}), on(kind));
    EXPECT_EQ(ground_of(world, {0, 0, 32, 16}).holders, (std::vector<std::uint8_t>{1, 0})) << to_string(kind);
    EXPECT_EQ(Watcher({Ending::one_left}).look(world), Ending::one_left);
  }
}

TEST(Fading, BatchesAgreeWithTheReference) {
  check_property(12, [] {
    std::vector<Rule> own(any_int(1, 3));
    std::ranges::generate(own, any_plain_rule);
    BatchPlan plan{{any_of({31, 64, 70}), 19}, numbered_factions(own, any_of({Relation::enemy, Relation::neutral}))};
    fade_at_random(plan.rules);
    if (own.size() > 1 && any_of({false, true})) plan.rules.set_weight(1, 2, any_of({-1.0, 0.5, 1.0}));
    const auto batch = make_batch(plan, on(any_of({EngineKind::cpu, EngineKind::gl})));
    check_batch(*batch, plan, {rules_of_factions(plan.rules)});
  });
}

TEST(Fading, EveryFileOpensWithTheSameCellsAndRules) {
  const Folder folder;
  const World world = ripe_world();
  ASSERT_EQ(all_cells(world).highest_state(), 6);
  for (const char* name : {"w.rle", "w.mc", "w.wol", "w.png"}) {
    save(world, folder / name);
    const World opened(load_scenario(folder / name));
    EXPECT_EQ(opened.digest(), world.digest()) << name;
    EXPECT_EQ(rules_of_factions(opened.rules()), rules_of_factions(world.rules())) << name;
  }
  const World brain(scenario_of(rules_of({"/2/3"}), {4, 1}, {"AB.A"}));
  EXPECT_THAT(refusal([&] { save(brain, folder / "b.cells"); }), HasSubstr("fading"));
  save(brain, folder / "b.rle");
  EXPECT_THAT(folder.read("b.rle"), HasSubstr("rule = /2/3:T4,1\nAB.A!"));
  save(brain, folder / "b.npy");
  EXPECT_EQ(all_cells(World(load_scenario(folder / "b.npy", {parse_rule("/2/3"), Size{4, 1}}))), all_cells(brain));
}

TEST(Fading, AStoredSnapshotReplays) {
  World stored(load_scenario(std::filesystem::path(WARLIFE_SOURCE) / "tests/data/version1-fading.wol"));
  EXPECT_EQ(stored.rules().highest_state(), 6);
  stored.advance(50);
  EXPECT_EQ(stored.digest(), "fe3fc4f0ff681154");
}

TEST(Fading, AnotherRuleForAFileKeepsEachCellsStage) {
  const Folder folder;
  save(World(scenario_of(mixed_rules(), {6, 1}, {"ABCDEF"})), folder / "w.rle");
  save(World(scenario_of(mixed_rules(), {6, 1}, {"ABCDEF"})), folder / "w.wol");
  for (const std::string file : {"w.rle", "w.wol"}) {
    ASSERT_EQ(folder.shell("warlife run " + file + " --rule /2/3 --generations 0 --output out.rle").status, 0);
    EXPECT_THAT(folder.read("out.rle"), HasSubstr("\nABCD.E!")) << file;
  }
  const auto file = folder.write("wars.rle", "x = 3, y = 1, rule = 345/2/4:T3,1\nABC!");
  EXPECT_EQ(all_cells(World(load_scenario(file, {Rule{}}))), cells_of({"A.."}));
}

TEST(Fading, OverridesAreCountedTogetherAndReachThePatternsOfEvents) {
  const Folder folder;
  EXPECT_EQ(folder.shell("warlife run waves --generations 0 --rule Red=/2/20 --rule Blue=Life --rule Gold=Life").status,
            0);
  folder.write("s.toml", R"(size = [4, 1]
    faction = [{name = "A", rule = "/2/3"}, {name = "B", rule = "/2/3"}]
    event = [{generation = 1, pattern = [{cells = "ABCD!"}]}, {generation = 1, add = "C"}])");
  ASSERT_EQ(folder.shell("warlife run s.toml --rule A=/2/4 --generations 1 --output out.rle").status, 0);
  EXPECT_THAT(folder.read("out.rle"), HasSubstr("\nABDF!"));
}

TEST(Fading, APatternIsGivenToAFactionWithItsStages) {
  const Folder folder;
  folder.write("ship.mcl", "#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#L ABC\n");
  const auto file = folder.write("s.toml", R"(size = [3, 2]
    faction = [{name = "R", rule = "Star Wars"}, {name = "Rock", rule = "wall"}, {name = "B", rule = "/2/3"}]
    start.pattern = [{file = "ship.mcl", faction = "B", at = [0, 0]}, {file = "ship.mcl", faction = "R", at = [0, 1]}])");
  EXPECT_EQ(all_cells(World(load_scenario(file))), cells_of({"CF.", "ADE"}));
  EXPECT_THAT(load_scenario(file).notes(), testing::ElementsAre(HasSubstr("fading cells are left out")));
}

TEST(Walls, StayWallsUnderNewFactions) {
  const Folder folder;
  folder.write("s.toml", R"(size = [3, 1]
    faction = [{name = "A"}, {name = "Rock", rule = "wall"}, {name = "B"}]
    start.pattern = [{cells = "ABC!"}])");
  for (const auto& [factions, cells] :
       {std::pair{"Life,Maze", "\nACB!"}, {"wall,Life,Life", "\nBAC!"}, {"Life,Life,Life,wall", "\nADB!"}}) {
    ASSERT_EQ(
        folder.shell(std::string("warlife run s.toml --generations 0 --output out.rle --factions ") + factions).status,
        0);
    EXPECT_THAT(folder.read("out.rle"), HasSubstr(cells)) << factions;
  }
  EXPECT_THAT(folder.shell("warlife run s.toml --factions Life").errors, HasSubstr("cells of \"B\""));
}

TEST(Walls, APictureOrAnArrayIsAMap) {
  const Folder folder;
  const World map(scenario_of(rules_of({"B3/S23"}), {8, 3}, {"........", ".AAA..A.", "........"}));
  for (const std::string name : {"map.png", "map.npy"}) {
    save(map, folder / name);
    const auto file = folder.write("s.toml", R"(size = [8, 3]
      faction = [{name = "R"}, {name = "Rock", rule = "wall"}]
      start = {fill = 1, pattern = [{faction = "Rock", file = ")" +
                                                 name + "\"}]}");
    EXPECT_EQ(all_cells(World(load_scenario(file))), cells_of({"AAAAAAAA", "ABBBAABA", "AAAAAAAA"})) << name;
  }
}

TEST(Fading, IsExplained) {
  const World world(scenario_of(mixed_rules(), {12, 3}, {"A.B.D.E"}));
  EXPECT_EQ(explain(world, {0, 0}).outcome, "F1 dies and fades");
  EXPECT_EQ(explain(world, {2, 0}).reason, "A wall never changes.");
  EXPECT_THAT(explain(world, {4, 0}).reason, HasSubstr("stage 1 of 2"));
  EXPECT_EQ(explain(world, {6, 0}).outcome, "Becomes empty");
}

TEST(Fading, AShipIsIdentifiedByItsLivingCells) {
  const Identity ship = Identifier(rules_of({"/2/3"})).identify(cells_of({"AB", "AB"}), {});
  EXPECT_EQ(ship.speed(), "c orthogonal");
  EXPECT_EQ(ship.population, 2);
  EXPECT_EQ(ship.box, (Size{2, 2}));
  EXPECT_EQ(ship.apgcode, "");
}

TEST(Walls, AreNoPatternToIdentify) {
  const Identity found = Identifier(rules_of({"B3/S23", "wall"})).identify(cells_of({"A...BBB"}), {});
  EXPECT_EQ(found.headline(), "Dies at generation 1");
  EXPECT_EQ(found.population, 1);
}

TEST(Fading, TheLabPlaysTheGameThatAWorldDoes) {
  Scenario scenario = mixed_war();
  Event& shorter = scenario.events.emplace_back();
  shorter.generation = 6;
  shorter.faction = "F1";
  shorter.rule = parse_rule("B2/S345/C3");
  Event& again = scenario.events.emplace_back();
  again.generation = 9;
  again.fill = Fill{0.2};
  World world(scenario);
  world.advance(14);
  for (const EngineKind kind : {EngineKind::cpu, EngineKind::gl}) {
    lab::GameStepper stepper(on(kind), [] {});
    stepper.load({1, [&](std::int64_t) { return lab::Game{scenario}; }, 14});
    EXPECT_EQ(stepper.advance(14, 1), (Numbers{populations(world)[0], populations(world)[2]}));
    EXPECT_EQ(stepper.read_states()[0], all_cells(world));
    EXPECT_EQ(stepper.read()[0], renumbered(all_cells(world), {0, 1, 0, 2}));
  }
}

TEST(Fading, AMaturedSoupKeepsItsStages) {
  const Scenario scenario = soup(rules_of({"B2/S345/C4"}), {64, 64});
  World alone(scenario);
  alone.advance(20);
  EXPECT_EQ(all_cells(World(lab::matured(scenario, 20, 1))), all_cells(alone));
}

TEST(Fading, EveryStudyTakesIt) {
  const Folder folder;
  const auto said = [&](const std::string& words) {
    const Outcome outcome = folder.shell("warlife " + words + " --engine cpu");
    return outcome.status == 0 ? outcome.out : outcome.errors;
  };
  EXPECT_THAT(said("survey B/S/C9 --trials 1 --generations 20 --json"), HasSubstr(R"("settle_time":8.0)"));
  EXPECT_THAT(said("tournament /2/3 B3/S23 --trials 2 --size 64 --generations 40 --json"), HasSubstr("B2/S/C3"));
  EXPECT_THAT(said("invade 345/2/4 B/S --trials 2 --generations 40 --json"), HasSubstr("B2/S345/C4"));
  EXPECT_THAT(said("evolve --within B2/S3/C4..B2/S345/C4 --against B3/S --rounds 1 --population 2"), HasSubstr("/C4"));
  EXPECT_THAT(said("tournament /2/20 /2/14"), HasSubstr("too many states"));
  EXPECT_THAT(said("evolve --within /2/20"), HasSubstr("too many states"));
  EXPECT_THAT(said("survey wall"), HasSubstr("a wall never changes"));
}

}  // namespace
}  // namespace warlife::test
