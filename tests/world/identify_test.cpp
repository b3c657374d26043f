#include <nlohmann/json.hpp>

#include "core/cells/planes.hpp"
#include "support/support.hpp"
#include "viewer/model/edit/clip.hpp"
#include "world/identify/identifier.hpp"
#include "world/identify/identity.hpp"
#include "world/identify/objects.hpp"

namespace warlife::test {
namespace {

using testing::HasSubstr;

const std::string gosper_gun =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

Identity identity_of(const std::string& text, const std::string& rule = "B3/S23", int generations = 2048) {
  return Identifier(rules_of({rule})).identify(viewer::parse_clip(text).cells, {generations});
}

TEST(Identify, GivesKnownObjectsTheirApgcodesInAnyOrientation) {
  Identifier identifier(rules_of({"B3/S23"}));
  for (const std::string code : {"xs4_33", "xs6_696", "xs7_2596", "xp2_7", "xp2_318c", "xp15_4r4z4r4", "xq4_153",
                                 "xq4_6frc", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"}) {
    const Patch cells = all_cells(World(load_scenario(code)));
    for (const Symmetry symmetry : {Symmetry{}, {true, true, false}, {false, false, true}})
      EXPECT_EQ(identifier.identify(transformed(cells, symmetry), {}).apgcode, code);
  }
}

TEST(Identify, TellsEachKindOfFate) {
  EXPECT_EQ(identity_of("2o$o!").headline(), "Still life, from generation 1");
  EXPECT_EQ(identity_of("10o!").headline(), "Oscillator with period 15, from generation 2");
  EXPECT_EQ(identity_of("6bo$2o$bo3b3o!").headline(), "Dies at generation 130");
  EXPECT_EQ(identity_of("bo2bo$o$o3bo$4o!").speed(), "c/2 orthogonal");
  EXPECT_EQ(identity_of("2o$2o9$9bo$10bo$8b3o!").kind, Identity::Kind::scatters);
  EXPECT_EQ(identity_of("3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!", "B3/S23", 16384).kind,
            Identity::Kind::grows);
  EXPECT_EQ(identity_of("o!", "B1/S012345678").headline().substr(0, 13), "Still growing");
  EXPECT_THAT(refusal([] { identity_of("o!", "B0/S8"); }), HasSubstr("B0"));
}

TEST(Identify, GivesMethuselahsTheirLifespans) {
  const std::vector<std::pair<std::string, int>> lifespans = {{"b2o$2o$bo!", 1103},        // the R-pentomino
                                                              {"bo$3bo$2o2b3o!", 5206},    // acorn
                                                              {"o3b3o$3o2bo$bo!", 17331},  // rabbits
                                                              {"bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!", 29055}};  // Lidka
  Identifier identifier(rules_of({"B3/S23"}));
  for (const auto& [cells, lifespan] : lifespans) {
    const Identity identity = identifier.identify(viewer::parse_clip(cells).cells, {});
    EXPECT_EQ(identity.kind, Identity::Kind::scatters) << cells;
    EXPECT_EQ(identity.generation, lifespan);
  }
}

TEST(Identify, ALargerLimitNeverGivesAWorseAnswer) {
  for (const int limit : {1250, 2048, 2049, 3000, 32768, 33000, 10'000'000})
    EXPECT_EQ(identity_of("b2o$2o$bo!", "B3/S23", limit).headline(), "Objects that fly apart, from generation 1,103");
  // This puffer gains too many cells long before the limit.
  const Patch puffer = viewer::parse_clip("3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!").cells.read();
  EXPECT_EQ(Identifier(rules_of({"B3/S23"})).identify(puffer, {10'000'000, 50'000}).kind, Identity::Kind::grows);
}

TEST(Identify, NeedsOnlyAShortCalmAfterALongLife) {
  // The pi-heptomino leaves still lifes and blinkers.
  EXPECT_EQ(identity_of("3o$obo$obo!", "B3/S23", 320).headline(), "Oscillator with period 2, from generation 173");
}

TEST(Identify, ObjectsThatWillCollideHaveNotScattered) {
  // One glider leaves, and the other heads for a far block.
  EXPECT_EQ(identity_of("3o$o$bo8$11bo$12bo$10b3o3000$3010b2o$3010b2o!").kind, Identity::Kind::unknown);
  EXPECT_EQ(identity_of("3o$o$bo8$11bo$12bo$10b3o3000$3050b2o$3050b2o!").headline(), "Objects that fly apart");
}

TEST(Identify, FindsAGunInAnyPhaseAndLeavesOutItsStream) {
  Scenario scenario = scenario_of(rules_of({"B3/S23"}), {200, 200}, {"."});
  scenario.patterns = {{viewer::parse_clip(gosper_gun).cells, {5, 5}}};
  World world(scenario);
  Identifier identifier(world.rules());
  for (int count = 0; count < 12; ++count, world.advance(37)) {
    const Identity gun = identifier.identify(all_cells(world), {});
    ASSERT_EQ(gun.headline(), "Gun with period 30") << world.generation();
    EXPECT_EQ(gun.emitted->apgcode, "xq4_153");
    EXPECT_EQ(gun.box.width, 36);
  }
}

TEST(Identify, WaitsForFarPartsToMeet) {
  const Patch gun = viewer::parse_clip(gosper_gun).cells.read();
  Scenario scenario = scenario_of(rules_of({"B3/S23"}), {301, 9}, {"."});
  scenario.patterns = {{gun, {0, 0}}, {transformed(gun, {false, true, false}), {265, 0}}};
  EXPECT_NE(Identifier(scenario.rules).identify(all_cells(World(scenario)), {}).kind, Identity::Kind::gun);
  EXPECT_EQ(identity_of("bo$2bo$3o3000$3000b2o$3000b2o!").kind, Identity::Kind::unknown);
}

TEST(Identify, ColoursCountTowardsThePeriod) {
  RuleSet rules = rules_of({"B3/S23", "B3/S23"}, Relation::ally);
  rules.set_ties(Ties::majority);
  const Identity block = Identifier(rules).identify(cells_of({"AB", "BA"}), {});
  EXPECT_EQ(block.kind, Identity::Kind::still_life);
  EXPECT_EQ(block.apgcode, "");
}

TEST(Identify, LongGapsAreCodedAsTheReaderReadsThem) {
  for (const int gap : {1, 2, 3, 4, 39, 40, 41, 43, 78, 79}) {
    Patch cells({gap + 2, gap + 2}, 1);
    for (const int y : {0, gap + 1}) {
      for (const int x : {0, gap + 1}) cells.set(x, y, 1);
    }
    EXPECT_EQ(viewer::parse_clip("xs4_" + wechsler_code(cells)).cells, cells) << gap;
  }
}

TEST(Objects, ThoseThatASelectionCutsAreLeftOut) {
  const World world(scenario_of(rules_of({"B3/S23"}), {20, 9}, {"AA....AAA", "AA......."}, {1, 1}));
  EXPECT_EQ(objects_of(all_cells(world)).size(), 2);
  const WholeObjects whole = whole_objects(world, {0, 0, 9, 4});
  EXPECT_EQ(whole.left_out, 1);
  EXPECT_EQ(living_box(whole.cells), (Rect{1, 1, 2, 2}));
}

TEST(Identify, TheCommandPrintsJsonAndRefusesWhatItCannotJudge) {
  const Folder folder;
  folder.write("gun.rle", gosper_gun);
  const auto gun = nlohmann::json::parse(folder.shell("warlife identify gun.rle --json").out);
  EXPECT_EQ(gun["kind"], "gun");
  EXPECT_EQ(gun["period"], 30);
  EXPECT_EQ(gun["box"].dump(), "[36,9]");
  EXPECT_EQ(gun["emits"]["speed"], "c/4 diagonal");
  EXPECT_THAT(folder.shell("warlife identify").errors, HasSubstr("name a pattern"));
  EXPECT_THAT(folder.shell("warlife identify life --fill 0").errors, HasSubstr("no living cells"));
}

}  // namespace
}  // namespace warlife::test
