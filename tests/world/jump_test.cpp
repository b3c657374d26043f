// Long jumps and widely spread patterns: the history, the files, and the choice of engine.

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <xxhash.h>

#include "core/access.hpp"
#include "core/cells/sparse.hpp"
#include "io/link.hpp"
#include "io/load.hpp"
#include "support/property.hpp"
#include "support/support.hpp"
#include "world/chart.hpp"
#include "world/ground.hpp"
#include "world/hash_race.hpp"
#include "world/sparse_hash.hpp"
#include "world/world_access.hpp"

namespace warlife::test {
namespace {

using testing::HasSubstr;

class Jumps : public testing::Test {
 protected:
  static Scenario gun() { return load_scenario(WARLIFE_SOURCE "/bench/workloads/gun.rle"); }
  static Scenario from_text(const std::string& text) { return load_text({"typed", text}); }

  static std::vector<std::int64_t> recorded(const History& history, std::int64_t first = 0,
                                            std::int64_t last = max_generation) {
    std::vector<std::int64_t> generations;
    history.visit(first, last, [&](std::int64_t at, const History::Era&, History::Row) { generations.push_back(at); });
    return generations;
  }

  static void expect_same_cells(const World& world, const World& other) {
    const Placement own = living_cells_of(WorldAccess::engine(world));
    const Placement others = living_cells_of(WorldAccess::engine(other));
    EXPECT_EQ(own.corner, others.corner);
    EXPECT_TRUE(own.cells == others.cells);
  }

  nlohmann::json run(const std::string& words) {
    const Outcome outcome = folder.shell("warlife " + words + " --json");
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return nlohmann::json::parse(outcome.out, nullptr, false);
  }

  Folder folder;
  const std::string gun_file = "'" WARLIFE_SOURCE "/bench/workloads/gun.rle'";
  const std::string far_blocks = "x = 0, y = 0\n2o$2o999999999$1000000000b2o$1000000000b2o!";
};

TEST_F(Jumps, AGunGainsAGliderEveryThirtyGenerationsForBillions) {
  World world(gun());
  world.jump(1'500'000'000);
  EXPECT_EQ(world.engine(), EngineKind::hash);
  EXPECT_EQ(populations(world), Numbers{36 + 1'500'000'000 / 30 * 5});
  EXPECT_GT(world.extent().width, 375'000'000);
  EXPECT_FALSE(affordable_digest(world));
  EXPECT_LT(world.history().count(0, max_generation), 1'000'000);
  expect_same_cells(world.copy(), world);
}

TEST_F(Jumps, StopAtTheEndOfTheRangeWhereSteppingWould) {
  const Scenario glider = from_text("3o$o$bo!");
  World world(glider, on(EngineKind::hash));
  EXPECT_THAT(refusal([&] { world.jump(max_generation); }), HasSubstr("range"));
  const Rect range = range_of(world.size(), world.edges());
  EXPECT_EQ(clearance(world.extent(), range), 0);
  EXPECT_EQ(world.history().last_generation(), world.generation());

  World earlier(glider, on(EngineKind::hash));
  earlier.jump(world.generation() - 50);
  save(earlier, folder / "earlier.wol");
  World stepped(load_scenario(folder / "earlier.wol"), on(EngineKind::cpu));
  refusal([&] { stepped.advance(100); });
  EXPECT_EQ(stepped.generation(), world.generation());

  World block(from_text("2o$2o!"), on(EngineKind::hash));
  block.jump(max_generation);
  EXPECT_EQ(populations(block), Numbers{4});
}

TEST_F(Jumps, LandOnEventsAndRecordOnlyRightRows) {
  Scenario scenario = gun();
  scenario.events.resize(2);
  scenario.events[0].generation = 1001;
  scenario.events[0].change = Event::Change::add;
  scenario.events[0].faction = "Blue";
  scenario.events[0].patterns = {{cells_of({".BB", "BB.", ".B."}), {-300, 700}}};
  scenario.events[1].generation = 2500;
  scenario.events[1].change = Event::Change::remove;
  scenario.events[1].faction = "Life";
  World stepped(scenario, on(EngineKind::cpu));
  stepped.advance(3003);
  World world(scenario, on(EngineKind::hash));
  world.jump(1700);
  world.advance(3);
  save(world, folder / "between.wol");
  world = World(load_scenario(folder / "between.wol"), on(EngineKind::hash));
  world.jump(1300);
  EXPECT_EQ(world.digest(), stepped.digest());
  EXPECT_THAT(recorded(world.history()), testing::IsSupersetOf({0, 1001, 1700, 1701, 1702, 1703, 2500, 3003}));
  EXPECT_LT(recorded(world.history()).size(), 100);
  world.history().visit(0, 3003, [&](std::int64_t generation, const History::Era&, History::Row row) {
    stepped.history().visit(generation, generation, [&](std::int64_t, const History::Era&, History::Row right) {
      EXPECT_TRUE(std::ranges::equal(row, right)) << generation;
    });
  });
}

TEST_F(Jumps, AHistoryVisitsAndCountsAnyRangeOfItsLandings) {
  check_property(100, [] {
    RuleSet rules = rules_of({"Life"});
    History history = Access::new_history(5, rules);
    std::vector<std::int64_t> all = {5};
    for (int turn = any_int(0, 20); turn > 0; --turn) {
      all.push_back(all.back() + any_of({1, 1, 2, any_int(3, 40)}));
      Access::land(history, all.back(), Numbers(rules.size(), all.back()));
      if (any_int(0, 4) != 0) continue;
      rules.add(std::to_string(turn));
      Access::amend(history, rules, Numbers(rules.size(), all.back()));
    }
    const int first = any_int(0, 200);
    const int last = first + any_int(-1, 200);
    std::erase_if(all, [&](std::int64_t generation) { return generation < first || generation > last; });
    RC_ASSERT(recorded(history, first, last) == all);
    RC_ASSERT(history.count(first, last) == std::ssize(all));
    history.visit(std::max(6, first), last, [](std::int64_t generation, const History::Era&, History::Row row) {
      RC_ASSERT(std::ranges::count(row, generation) == std::ssize(row));
    });
  });
}

TEST_F(Jumps, AChartCatchesUpWithThemAtOnce) {
  World world(from_text("3o!"), on(EngineKind::hash));
  world.jump(max_generation);
  SeriesCache cache(0);
  EXPECT_TRUE(cache.catch_up(world.history()));
  EXPECT_EQ(cache.series(world.history(), 0, max_generation, 100).lines().begin()->second.back().generation,
            max_generation);
}

TEST_F(Jumps, AVastWorldGoesThroughItsFilesAsATree) {
  World world(gun(), on(EngineKind::hash));
  world.jump(std::int64_t{1} << 30);
  for (const char* name : {"gun.mc", "gun.wol"}) {
    save(world, folder / name);
    EXPECT_LT(folder.read(name).size(), 50'000) << name;
    const World opened(load_scenario(folder / name));
    EXPECT_EQ(opened.generation(), world.generation());
    expect_same_cells(opened, world);
  }
  save(world, folder / "gun.png");
  const std::vector<Shade> shades =
      shades_of(WorldAccess::engine(world), world.extent(), most_scale(Edges::unbounded), 9);
  for (int pixel = 0; pixel < 16; ++pixel) EXPECT_EQ(shades.at(pixel * 18).leader, 1) << pixel;
  EXPECT_EQ(shades.at(5).leader, 0);
}

TEST_F(Jumps, ARunSaysWhatKeepsItFromThem) {
  folder.write("block.rle", "x = 2, y = 2\n2o$2o!");
  const auto errors = [&](const std::string& words) { return folder.shell("warlife run block.rle " + words).errors; };
  EXPECT_THAT(errors("--generations 1e6 --output a.wol"), HasSubstr("a.wol takes every generation"));
  EXPECT_THAT(errors("--generations 1e6 --output a.wol --engine hash"), testing::Not(HasSubstr("Note")));
  EXPECT_THAT(errors("--generations 1e3 --output a.wol"), testing::Not(HasSubstr("Note")));
}

TEST_F(Jumps, MeasuresThatAreOutgrownKeepTheirRows) {
  std::string blocks = "[M2]\n$$$...**$...**$\n";
  for (int node = 1; node <= 17; ++node) blocks += fmt::format("{0} {1} {1} {1} {1}\n", node + 3, node);
  folder.write("blocks.mc", blocks);
  folder.write("late.toml",
               "size = 64\nedges = 'unbounded'\nfaction = {name = 'Red'}\n[[event]]\ngeneration = 150\npattern = "
               "'blocks.mc'");
  const Outcome outcome = folder.shell("warlife run late.toml --engine hash --generations 400 --measures m.csv");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("the measures end before generation 200"));
  EXPECT_THAT(folder.read("m.csv"), HasSubstr("\n100,"));
}

TEST_F(Jumps, CellsFarApartCostWhatTheyWouldTogether) {
  const std::string file = folder.write("far.rle", far_blocks).string();
  for (const char* engine : {"auto", "cpu", "hash", "reference"}) {
    const auto result =
        run(fmt::format("run far.rle --engine {} --generations 3 --output out.rle --output out.mc "
                        "--output out.wol --output out.png --measures ground.csv",
                        engine));
    EXPECT_EQ(result["width"], 1'000'000'002) << engine;
    EXPECT_EQ(result["factions"][0]["population"], 8) << engine;
    EXPECT_THAT(folder.read("ground.csv"), testing::EndsWith("0,0,0,8\n")) << engine;  // each cell is in another square
    for (const char* name : {"out.rle", "out.mc", "out.wol"})
      expect_same_cells(World(load_scenario(folder / name)), World(load_scenario(file)));
  }
  EXPECT_EQ(run("identify far.rle")["kind"], "still life");
  expect_same_cells(World(warlife::scenario_of({packed_for_link(load_scenario(file))})), World(load_scenario(file)));
  EXPECT_THAT(refusal([] { from_text("x = 0, y = 0\no1073741824$o!"); }), HasSubstr("too large"));
  EXPECT_THAT(
      refusal([] {
        from_text("x = 0, y = 0\n" + fmt::format("{}", fmt::join(std::vector<std::string>(9999, "999999999o$"), "")));
      }),
      HasSubstr("too large"));
}

TEST_F(Jumps, AGridIsSavedAsAMacrocellSquareBySquare) {
  Scenario scenario = soup(rules_of({"B3/S23", "B36/S23"}), {4500, 40});
  scenario.edges = Edges::unbounded;
  scenario.patterns = {{cells_of({"AB", "BA"}), {-9000, 7000}}};
  const World world(scenario, on(EngineKind::cpu));
  save(world, folder / "grid.mc");
  const World read(load_scenario(folder / "grid.mc"));
  EXPECT_TRUE(living_cells_of(WorldAccess::engine(read)).cells == living_cells_of(WorldAccess::engine(world)).cells);
}

TEST_F(Jumps, ARegularPatternIsAMacrocellInAScenario) {
  std::string text = "[M2]\n**$**$\n";
  for (int level = 4; level <= 13; ++level) text += fmt::format("{0} {1} {1} {1} {1}\n", level, level - 3);
  Scenario blocks = from_text(text);
  blocks.patterns[0].mode = Placement::Mode::replace;
  const std::string packed = packed_for_link(blocks);
  EXPECT_LT(packed.size(), 1000);
  expect_same_cells(World(warlife::scenario_of({packed})), World(blocks));

  for (int level = 14; level <= 30; ++level) text += fmt::format("{0} {1} {1} {1} {1}\n", level, level - 3);
  const Scenario vast = from_text(text);
  EXPECT_EQ(populations(World(vast)), Numbers{std::uint64_t{1} << 56});
  EXPECT_THAT(refusal([&] { packed_for_link(vast); }), HasSubstr("too large"));
  EXPECT_THAT(refusal([&] { World(vast, on(EngineKind::cpu)); }), HasSubstr("too large"));
  EXPECT_THAT(refusal([&] { save(World(vast), folder / "vast.rle"); }), HasSubstr(".mc"));
}

TEST_F(Jumps, GroundOnThePlaneIsThatOfTheSameCellsInABox) {
  Scenario scenario = soup(rules_of({"B34/S23", "B34/S234", "B3/S23"}, Relation::enemy), {100, 100});
  scenario.fill->layout = Layout::territories;
  const SparsePatch cells = all_cells(World(scenario));
  scenario.fill.reset();
  scenario.size = {1300, 900};
  for (const Point corner : {Point{210, 200}, {700, 220}, {1000, 470}, {740, 300}})
    scenario.patterns.push_back({cells, corner});
  std::vector<Measures> measured;
  for (const auto& [edges, kind] : {std::pair{Edges::dead, EngineKind::cpu},
                                    {Edges::unbounded, EngineKind::cpu},
                                    {Edges::unbounded, EngineKind::hash}}) {
    scenario.edges = edges;
    World world(scenario, on(kind));
    Measurer measurer(true);
    measurer.measure(world);
    world.advance(150);
    const Measures& own = measured.emplace_back(measurer.measure(world));
    EXPECT_EQ(std::tie(own.front, own.ground, own.conquests, own.territories),
              std::tie(measured[0].front, measured[0].ground, measured[0].conquests, measured[0].territories));
  }
  EXPECT_GT(measured[0].taken, 0);
  EXPECT_GT(measured[0].front, 0);
}

TEST_F(Jumps, RunJumpsOnlyWhereNothingThatWasAskedForIsLost) {
  EXPECT_EQ(run("run " + gun_file + " --generations 1e9")["digest"], nullptr);
  const auto rows_after = [&](const std::string& words) {
    run("run " + gun_file + " --generations 9000 " + words);
    return load_scenario(folder / "out.wol").resumed->history.count(0, max_generation);
  };
  EXPECT_EQ(rows_after("--output out.wol"), 9001);
  EXPECT_LT(rows_after("--output out.wol --engine hash --history out.csv"), 40);
  EXPECT_THAT(folder.read("out.csv"), testing::StartsWith("generation,Life\n0,36\n"));
  EXPECT_THAT(folder.read("out.csv"), testing::EndsWith("\n9000,1536\n"));
  run("run " + gun_file + " --generations 1e8 --region 0,0,100000000x100000000 --output far.png");
  for (const char* words : {"run war --size 64", "verify war --size 64", "tournament Life Maze"}) {
    const Outcome refused = folder.shell(fmt::format("warlife {} --engine hash", words));
    EXPECT_EQ(refused.status, 2) << words;
    EXPECT_THAT(refused.errors, HasSubstr("unbounded")) << words;
  }
}

TEST(SparseHashes, EqualTheLibrarysOfTheSameBytes) {
  check_property(200, [] {
    SparseHash hash;
    std::string bytes;
    for (int turn = any_int(0, 5); turn > 0; --turn) {
      const std::string some(any_of({0, 1, any_int(1, 1500)}), static_cast<char>(any_int(1, 127)));
      const int zeros = any_of({any_int(0, 9000), 256 * any_int(0, 40)});
      hash.add(some.data(), some.size());
      hash.add_zeros(zeros);
      (bytes += some).append(zeros, '\0');
    }
    RC_ASSERT(hash.value() == XXH3_64bits(bytes.data(), bytes.size()));
  });
}

/// The race alone, on made-up times: a grid takes a millisecond for a generation.
class HashRaces : public Jumps {
 protected:
  /// Returns the seconds for so many generations, if `hash` takes `time_for(done)` for each further thousand.
  static double seconds_for(std::int64_t generations, const std::function<double(std::int64_t done)>& time_for) {
    const std::array worlds = {World(gun(), on(EngineKind::cpu)), World(gun(), on(EngineKind::hash))};
    HashRace race;
    bool hashes = false;
    double seconds = 0;
    for (double done = 0; done < static_cast<double>(generations); seconds += 0.02) {
      const auto before = static_cast<std::int64_t>(done);
      done += hashes ? 20 / time_for(before) : 20;
      const auto now = std::min(generations, static_cast<std::int64_t>(done));
      if (!race.after_work(WorldAccess::engine(worlds.at(hashes ? 1 : 0)),
                           {now - before, Seconds(0.02), generations - now, true}))
        continue;
      hashes = !hashes;
      race.begin_turn(Seconds(0.005));
      seconds += 0.005;
    }
    return seconds;
  }
};

TEST_F(HashRaces, LoseAtMostAFifthAgainstTheBetterEngine) {
  for (const double slowness : {1.5, 5.0, 1000.0})
    EXPECT_LT(seconds_for(20'000, [&](std::int64_t) { return slowness; }), 1.2 * 20) << slowness;
  EXPECT_LT(seconds_for(200'000, [](std::int64_t) { return 0.02; }), 1.2 * 4);
  // Chaos that settles, and order that breaks up, are each quicker than on either engine alone.
  EXPECT_LT(seconds_for(100'000, [](std::int64_t done) { return done < 10'000 ? 50 : 0.01; }), 50);
  EXPECT_LT(seconds_for(100'000, [](std::int64_t done) { return done < 80'000 ? 0.01 : 50; }), 50);
}

}  // namespace
}  // namespace warlife::test
