// Patterns that warlife writes, opened again by warlife and by Golly.

#include "core/rules/letters.hpp"
#include "io/output_file.hpp"
#include "support/property.hpp"
#include "support/support.hpp"
#include "world/verification.hpp"

namespace warlife::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

TEST(Exports, ReopenWhole) {
  check_property(30, [] {
    Scenario scenario = awkward_scenario(any_int(0, 1000), any_int(0, 15));
    scenario.rules.faction(1).name = "\"Ünï\\code\" #1!";
    scenario.generation = any_of<std::int64_t>({0, 5'000'000'001});
    scenario.fill = Fill{any_of({0.0, 0.002, 0.5, 1.0})};
    const World world(scenario);
    const Folder folder;
    const bool fits_plaintext = scenario.rules.highest_state() == 1;
    const auto file = folder / any_of({"out.rle", "out.mc", fits_plaintext ? "out.cells" : "out.rle"});
    save(world, file);
    const World again(load_scenario(file));
    RC_ASSERT(again.digest() == world.digest());
    RC_ASSERT(again.rules() == world.rules());
    RC_ASSERT(again.edges() == world.edges());
    RC_ASSERT(again.seed() == world.seed());
    RC_ASSERT(again.generation() == world.generation());
  });
}

TEST(Exports, ARuleChangedInGollyOverridesTheComments) {
  const Folder folder;
  save(World(soup(rules_of({"B3/S23"}), {8, 8})), folder / "out.rle");
  ASSERT_EQ(folder.shell("sed -i 's|rule = B3/S23:|rule = B36/S23:|' out.rle").status, 0);
  EXPECT_EQ(to_string(load_scenario(folder / "out.rle").rules.faction(1).rule), "B36/S23");
}

TEST(Exports, GollyReopensThemAtTheSameCellsAndRunsThemAlike) {
  for (const int number : {0, 1, 2, 4, 5, 8}) {
    Scenario scenario = awkward_scenario(11, number);
    scenario.size = {37 + number, 22 - number};
    scenario.edges = number % 4 == 0 ? Edges::wrap : Edges::dead;
    for (int faction = 1; faction <= scenario.rules.size(); ++faction) {
      scenario.rules.faction(faction).spontaneous = 0;
      scenario.rules.faction(faction).rule.birth &= 0x1fe;
      // Letters among many friends are past the limit of a Golly rule.
      if (Rule& rule = scenario.rules.faction(faction).rule; scenario.rules.size() > 5)
        rule = {rule.birth, rule.survival};
    }
    const bool tree = number != 0;
    for (const std::string file : {"out.rle", "out.mc"}) {
      World world(scenario);
      const Folder folder;
      SaveOptions options;
      options.golly_rule = tree ? "Tried" : "";
      save(world, folder / file, options);
      save(world, folder / "Tried.rule");
      // Only a macrocell keeps its position on the way back.
      const Outcome golly =
          folder.shell("bgolly -s ./ -m 7 -o back.mc -a "s + (tree ? "RuleLoader " : "HashLife ") + file);
      ASSERT_EQ(golly.status, 0) << golly.out << golly.errors;
      world.advance(7);
      const std::string grid = (scenario.edges == Edges::wrap ? ":T" : ":P") + std::to_string(37 + number) + "," +
                               std::to_string(22 - number);
      EXPECT_THAT(folder.read("back.mc"), HasSubstr(grid));
      // Golly does not keep the comments, which say what the states are.
      ASSERT_EQ(folder.shell("grep '^#C warlife' " + file + " > notes; sed -i '1r notes' back.mc").status, 0);
      EXPECT_EQ(all_cells(World(load_scenario(folder / "back.mc"))), all_cells(world)) << file << ' ' << number;
    }
  }
}

TEST(Exports, GollyGivesEachLetterTheSameMeaning) {
  for (const Letter& letter : all_letters()) {
    const std::string counts = std::to_string(letter.count) + letter.name;
    World world(soup(rules_of({"B" + counts + "/S"}), {40, 40}, (letter.count + 0.5) / 9));
    const Folder folder;
    save(world, folder / "out.mc");
    ASSERT_EQ(folder.shell("bgolly -a HashLife -m 1 -o back.mc out.mc").status, 0);
    world.advance(1);
    EXPECT_GT(populations(world).front(), 0) << counts;
    EXPECT_EQ(all_cells(World(load_scenario(folder / "back.mc"))), all_cells(world)) << counts;
  }
}

TEST(Exports, GollyReopensARegion) {
  const World world(scenario_of(rules_of({"B3/S23"}), {90, 70}, {"A.....", ".A...A", "..A...", "AAA..."}, {60, 9}));
  SaveOptions options;
  options.region = Rect{58, 10, 6, 5};
  for (const std::string file : {"out.rle", "out.mc", "out.cells"}) {
    const Folder folder;
    save(world, folder / file, options);
    ASSERT_EQ(folder.shell("bgolly -a HashLife -m 0 -o back.rle " + file).status, 0);
    for (const std::string& name : {file, "back.rle"s}) {
      EXPECT_EQ(load_scenario(folder / name).patterns.at(0).cells, cells_of({".A.", "..A", "AAA"})) << name;
    }
  }
}

TEST(Exports, NpyIsAByteACell) {
  const Folder folder;
  save(World(scenario_of(rules_of({"B3/S23", "B3/S23"}), {3, 2}, {"A.B", ".BB"})), folder / "out.npy");
  const std::string bytes = folder.read("out.npy");
  EXPECT_THAT(bytes, testing::StartsWith(
                         "\x93NUMPY\x01\x00\x76\x00{'descr': '|u1', 'fortran_order': False, 'shape': (2, 3), }"s));
  EXPECT_EQ(bytes.substr(127), "\n\1\0\2\0\2\2"s);
}

TEST(Exports, WhatAFormatCannotHoldIsRefusedFirst) {
  const Folder folder;
  RuleSet rules = rules_of({"B3/S23", "B3/S23"});
  const auto why = [&](const std::string& name) { return refusal([&] { check_save(folder / name, {9, 9}, rules); }); };
  EXPECT_THAT(why("out.cells"), HasSubstr("only one faction"));
  EXPECT_THAT(why("my war.rule"), HasSubstr("only letters"));
  EXPECT_THAT(why("B36S23.rule"), HasSubstr("its own"));
  rules.faction(1).spontaneous = 5;
  EXPECT_THAT(why("out.rule"), HasSubstr("spontaneous"));
}

TEST(Exports, LargePlaintextHasShortRowsAndReopensInPlace) {
  const Folder folder;
  for (const Edges edges : {Edges::dead, Edges::unbounded}) {
    Scenario scenario = scenario_of(rules_of({"Life"}), {5000, 5000}, {".A.", "...", "A.A"}, {4000, 100});
    scenario.edges = edges;
    const World world(scenario, on(EngineKind::cpu));
    save(world, folder / "out.cells");
    EXPECT_LT(folder.read("out.cells").size(), 20'000);
    EXPECT_EQ(World(load_scenario(folder / "out.cells"), on(EngineKind::cpu)).digest(), world.digest());
  }
}

TEST(Exports, AFileThatPassesItsLimitLeavesTheOldOne) {
  const Folder folder;
  const auto write = [&] {
    OutputFile output(folder.write("out.rle", "old"));
    output.set_limit(4, "too long");
    for (const char* bytes : {"ab", "cd", "e"}) output.write(bytes);
    output.commit();
  };
  EXPECT_EQ(refusal(write), "too long");
  EXPECT_EQ(folder.read("out.rle"), "old");
}

TEST(Exports, AWorldThatOutgrowsItsFormatIsKeptAsASnapshot) {
  const Folder folder;
  folder.write("far.toml",
               "size = 8\nedges = 'unbounded'\nfaction.name = 'A'\n"
               "start.pattern = {cells = '2o$2o!', at = [24000, 24000]}");
  folder.write("out.npy.wol", "older");
  const Outcome outcome = folder.shell("warlife run far.toml --engine cpu --until 2 --output out.npy --output out.rle");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, testing::AllOf(HasSubstr("out.npy: too large"), HasSubstr("Wrote out.npy.2.wol")));
  EXPECT_THAT(folder.list(), testing::UnorderedElementsAre("far.toml", "out.npy.wol", "out.npy.2.wol", "out.rle"));
  EXPECT_EQ(load_scenario(folder / "out.npy.2.wol").generation, 2);
  EXPECT_THAT(refusal([&] {
                check_save(folder / "out.npy", {24'000, 24'000}, rules_of({"Life"}));
              }),
              HasSubstr(".wol"));
}

TEST(Exports, AreNotTakenForLifeHistoryByTheirRulesName) {
  const Folder folder;
  const World world(scenario_of(rules_of({"Life", "Life"}), {4, 1}, {"ABAB"}));
  folder.write("placed.toml",
               "size = [4, 1]\nfaction = [{name = 'A'}]\nstart.pattern = {file = 'h.rle', faction = 'A'}");
  for (const char* name : {"History1", "WarHistory"}) {
    SaveOptions options;
    options.golly_rule = name;
    save(world, folder / "h.rle", options);
    EXPECT_EQ(populations(World(load_scenario(folder / "placed.toml"))), Numbers{4}) << name;
  }
}

}  // namespace
}  // namespace warlife::test
