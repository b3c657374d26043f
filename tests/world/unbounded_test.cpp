// Worlds without edges: on each engine, and through each kind of file.

#include "core/cells/rectangles.hpp"
#include "core/limits.hpp"
#include "engine/unbounded/unbounded_engine.hpp"
#include "support/property.hpp"
#include "support/support.hpp"
#include "world/watcher.hpp"

namespace warlife::test {
namespace {

using testing::HasSubstr;

Scenario without_edges(const std::vector<std::string>& rows, const RuleSet& rules = rules_of({"Life"})) {
  Scenario scenario = scenario_of(rules, {20, 20}, rows, {8, 8});
  scenario.edges = Edges::unbounded;
  return scenario;
}

Scenario glider_to_north_west() { return without_edges({"AAA", "A..", ".A."}); }

TEST(Islands, HoldEveryPlotWithItsMarginAndNeverOverlap) {
  check_property(200, [] {
    std::vector<Rect> plots(any_int(1, 12));
    for (Rect& plot : plots) plot = {256 * any_int(-40, 40), 256 * any_int(-40, 40), 256 * any_int(1, 9), 256};
    const int margin = 3 * 256;
    const Packing packing = pack_islands(plots);
    for (const Rect plot : plots) {
      RC_ASSERT(std::ranges::count_if(packing.islands, [&](const Island& island) {
                  return island.cells.contains(plot) && clearance(plot, island.cells) >= margin;
                }) == 1);
    }
    for (const Island& island : packing.islands) {
      RC_ASSERT(Rect::of(checked_size(packing.grid.x, packing.grid.y)).contains(island.on_grid(island.cells)));
      for (const Island& other : packing.islands) {
        if (&other == &island) continue;
        RC_ASSERT(intersection(island.cells, other.cells).empty());
        RC_ASSERT(intersection(island.on_grid(island.cells), other.on_grid(other.cells)).empty());
      }
    }
  });
}

TEST(Unbounded, TheAcornEndsAsPublished) {
  World world(without_edges({".A.....", "...A...", "AA..AAA"}), on(EngineKind::cpu));
  world.advance(5206);
  EXPECT_EQ(populations(world), Numbers{633});
}

TEST(Unbounded, EveryEngineAgreesWhileLifeSpreadsAtTheSpeedOfLight) {
  // A ship of Seeds flies west at a cell a generation, past its island's margin, and meets what is put in its way.
  const Scenario scenario = without_edges({".A", "A.", "A.", ".A"}, rules_of({"B2/S", "Life"}, Relation::enemy));
  std::vector<World> worlds;
  for (const EngineKind kind : engine_kinds(Edges::unbounded)) {
    World& world = worlds.emplace_back(scenario, on(kind));
    world.write({-300'000, 200'000}, cells_of({"BBB", "B..", ".B."}));
    world.advance(1100);
    world.write({-1120, 7}, cells_of({"BB", "BB"}));
    world.advance(60);
  }
  for (const World& world : worlds) {
    EXPECT_EQ(world.extent(), worlds[0].extent());
    EXPECT_EQ(rows_of(world.history()), rows_of(worlds[0].history()));
    EXPECT_EQ(world.read({-1300, -200, 400, 400}), worlds[0].read({-1300, -200, 400, 400}));
  }
  EXPECT_EQ(worlds[0].extent().x, -300'290);
  EXPECT_GT(worlds[0].read({-1300, -200, 400, 400}).highest_state(), 0);
}

TEST(Unbounded, SummariesCountEachCellOnceAtAnyScale) {
  World world(glider_to_north_west(), on(EngineKind::cpu));
  world.write({5000, -3000}, cells_of({"AA", "AA"}));
  for (const int scale : {7, 256, 1000, max_scale}) {
    const Rect rect{-33, -3001, 5035, 3100};
    const Summary summary = world.summarise(rect, scale);
    std::uint32_t total = 0;
    for (int y = 0; y < summary.size().height; ++y) {
      for (int x = 0; x < summary.size().width; ++x) total += summary.counts(x, y)[0];
    }
    EXPECT_EQ(total, 9) << scale;
    EXPECT_GT(summary.counts((5000 - rect.x) / scale, 1 / scale)[0], 0) << scale;
  }
}

TEST(Unbounded, AWorldStopsWholeAtTheEndOfItsRange) {
  const Rect range = range_of({20, 20}, Edges::unbounded);
  for (const EngineKind kind : engine_kinds(Edges::unbounded)) {
    World world(without_edges({"."}), on(kind));
    world.write({range.x + 10, 0}, cells_of({"AAA", "A..", ".A."}));
    EXPECT_THAT(refusal([&] { world.advance(100); }), HasSubstr("range"));
    EXPECT_EQ(world.extent().x, range.x);
    EXPECT_EQ(world.history().last_generation(), world.generation());
    EXPECT_EQ(populations(world), Numbers{5});
    EXPECT_THAT(refusal([&] { world.write({range.x - 1, 0}, cells_of({"A"})); }), HasSubstr("range"));
  }
}

TEST(Unbounded, RefusesRulesThatFillSpace) {
  Scenario scenario = glider_to_north_west();
  World world(scenario);
  scenario.rules.faction(1).spontaneous = 1000;
  EXPECT_THAT(refusal([&] { scenario.validate(); }), HasSubstr("unbounded"));
  RuleSet rules = world.rules();
  rules.faction(1).rule = parse_rule("B03/S23");
  EXPECT_THAT(refusal([&] { world.set_rules(rules); }), HasSubstr("B0"));
  EXPECT_EQ(world.rules().faction(1).rule, parse_rule("Life"));
}

TEST(Unbounded, ASnapshotGoesOnAlikeAndOnlyItNeedsVersion3) {
  const Folder folder;
  World world(glider_to_north_west());
  world.advance(4000);
  save(world, folder / "far.wol");
  World resumed(load_scenario(folder / "far.wol"));
  EXPECT_EQ(resumed.extent(), (Rect{-992, -992, 1012, 1012}));
  world.advance(41);
  resumed.advance(41);
  EXPECT_EQ(resumed.digest(), world.digest());
  EXPECT_EQ(rows_of(resumed.history()), rows_of(world.history()));

  save(World(soup(world.rules(), {9, 9})), folder / "torus.wol");
  EXPECT_EQ(folder.read("far.wol")[8], 3);
  EXPECT_EQ(folder.read("torus.wol")[8], 1);
}

TEST(Unbounded, AFilesOwnCoordinatesSurvive) {
  const Folder folder;
  World world(load_scenario(folder.write("a.lif",
                                         "#Life 1.06\n1000000 -70\n1000001 -70\n1000002 -70\n1000000 -69\n"
                                         "1000001 -68\n")));
  EXPECT_EQ(world.edges(), Edges::unbounded);
  world.advance(2000);
  for (const char* name : {"b.rle", "b.mc", "b.wol"}) {
    save(world, folder / name);
    const World again(load_scenario(folder / name));
    EXPECT_EQ(again.edges(), Edges::unbounded) << name;
    save(again, folder / "c.rle");
    // The frame is 1280 a side around the glider's middle, and the glider has moved 500 cells to the north-west.
    EXPECT_THAT(folder.read("c.rle"), testing::AllOf(HasSubstr("Pos=999361,-709 "), HasSubstr("139$139b3o$"))) << name;
  }
}

TEST(Unbounded, APatternIsATorusOnlyIfItOrTheUserSaysSo) {
  const Folder folder;
  folder.write("a.rle", "x = 3, y = 3\n3o$o$bo!\n");
  folder.write("b.rle", "x = 3, y = 3, rule = B3/S23:T9,9\n3o$o$bo!\n");
  const auto result = [&](const std::string& arguments) {
    return folder.shell("warlife run --generations 1 --json " + arguments).out;
  };
  for (const char* arguments : {"a.rle", "a.rle --size 50 --edges unbounded", "a.rle --spontaneous 0"})
    EXPECT_THAT(result(arguments), HasSubstr(R"("edges":"unbounded")")) << arguments;
  for (const char* arguments : {"b.rle", "a.rle --size 50", "a.rle --fill 0.1", "a.rle --rule B03/S23",
                                "a.rle --rule Life=B03/S23", "a.rle --spontaneous 1000", "a.rle --edges wrap"})
    EXPECT_THAT(result(arguments), HasSubstr(R"("edges":"wrap")")) << arguments;
}

TEST(Unbounded, ASavedPatternThatHasLeftItsFrameCanBeGivenEdges) {
  const Folder folder;
  World world(glider_to_north_west(), on(EngineKind::cpu));
  world.advance(400);
  save(world, folder / "a.rle");
  for (const std::string arguments : {"--edges dead", "--edges wrap", "--fill 0", "--rule B03/S23"}) {
    EXPECT_THAT(folder.shell("warlife run a.rle --generations 0 --json " + arguments).out,
                HasSubstr(R"("population":5)"))
        << arguments;
  }
}

TEST(Unbounded, AWorldThatMovesAsAWholeHasNotSettled) {
  Scenario scenario = glider_to_north_west();
  scenario.patterns[0].corner = {-900, -900};
  scenario.patterns.push_back(scenario.patterns[0]);
  scenario.patterns[1].corner = {900, 900};
  World world(scenario, on(EngineKind::cpu));
  Watcher watcher({Ending::settled});
  while (world.generation() < 600) {
    world.advance(watcher.next_due(world.generation()) - world.generation());
    EXPECT_FALSE(watcher.look(world));
  }
}

}  // namespace
}  // namespace warlife::test
