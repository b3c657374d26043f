// Milestones, going along the chart, and finding and following.

#include "support/controlling.hpp"
#include "viewer/model/watch/action_finder.hpp"
#include "world/ground.hpp"

namespace warlife::test {
namespace {

using namespace viewer;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> told(const std::vector<Milestone>& milestones) {
  std::vector<std::string> lines(milestones.size());
  std::ranges::transform(milestones, lines.begin(),
                         [](const Milestone& one) { return std::to_string(one.generation) + ' ' + one.label; });
  return lines;
}

TEST(MilestoneFinder, TellsTheStoryOfTheBetrayalHoweverItIsRead) {
  World world(builtin_scenario("betrayal"));
  EXPECT_THAT(told(coming_milestones(world.rules(), world.events())),
              ElementsAre("500 Betrayal: Red against Blue", "1000 Jade joins", "1500 Blue takes up B34/S234"));
  world.advance(4000);
  MilestoneFinder whole;
  whole.catch_up(world.history(), 4000);
  EXPECT_THAT(told(whole.milestones()),
              testing::IsSupersetOf(
                  {HasSubstr("500 Betrayal"), HasSubstr("Blue takes the lead"), HasSubstr("Red takes the lead")}));
  MilestoneFinder stepwise;
  for (int last = 0; last <= 4000; last += 250) {
    stepwise.forget_from(last * 7 % 4000);
    stepwise.catch_up(world.history(), last);
  }
  EXPECT_EQ(told(stepwise.milestones()), told(whole.milestones()));
}

TEST(MilestoneFinder, DatesAnExtinctionAndNoticesSettling) {
  const RuleSet rules = rules_of({"B3/S23", "B3/S23"}, Relation::enemy);
  Scenario scenario = scenario_of(rules, {200, 200}, {"......A.", "AA......", ".A...AAA"}, {50, 50});
  scenario.patterns.push_back({cells_of({"BBB"}), {150, 150}});
  World world(scenario);
  world.advance(1000);
  MilestoneFinder finder;
  finder.catch_up(world.history(), 1000);
  EXPECT_THAT(told(finder.milestones()),
              testing::UnorderedElementsAre("130 F1 dies out", HasSubstr("F2 takes the lead"), "240 Settled"));
}

TEST(ActionFinder, GoesToAnotherFrontEachTime) {
  const World world(builtin_scenario("war"));
  ActionFinder finder;
  std::vector<Place> places;
  for (int count = 0; count < 6; ++count) {
    const ActionFinder::Find find = finder.next(world).value();
    ASSERT_TRUE(find.is_front);
    EXPECT_TRUE(front_near(world, find.place, 3 * ground_side));
    for (const Place old : places) EXPECT_GT((old - find.place).length(), 100);
    places.push_back(find.place);
  }
}

TEST(ActionFinder, FindsALoneGliderAndNothingInAStillWorld) {
  World world(scenario_of(rules_of({"B3/S23"}), {8192, 8192}, {"AA", "AA"}));
  world.advance(48);
  EXPECT_FALSE(ActionFinder().next(world));
  world.write({5000, 3000}, cells_of({".A.", "..A", "AAA"}));
  world.advance(48);
  EXPECT_LT((ActionFinder().next(world).value().place - Place{5013, 3013}).length(), 24);
}

TEST(Follower, KeepsUpWithASpaceshipRoundATorusUntilItIsGone) {
  World world(scenario_of(rules_of({"B3/S23"}), {300, 200}, {".A.", "..A", "AAA"}, {50, 50}));
  EXPECT_THAT(refusal([&] {
                Follower(world, std::nullopt, {200, 150}, {0, 0, 300, 200});
              }),
              HasSubstr("nothing to follow"));
  Follower follower(world, std::nullopt, {55, 47}, {0, 0, 300, 200});
  world.advance(4 * 1000);
  EXPECT_EQ(follower.locate(world), (Place{151.5, 51.5}));
  world.fill({0}, 1);
  EXPECT_FALSE(follower.locate(world));
}

TEST_F(Controlling, TheChartGoesBackAndForwardsThroughEdits) {
  open(soup(rules_of({"B34/S23"}), {64, 64}));
  world.chart_view.columns = 100;
  world.fast_forward(300);
  settle();
  world.add_faction();
  world.go_to_generation(700);
  until([&] { return world.report().chart && world.report().chart->now == 700; });
  const Patch at_end = cells();
  world.go_to_generation(100);
  until([&] { return world.report().chart->now == 100; });
  EXPECT_EQ(world.report().rules.size(), 1);
  EXPECT_EQ(world.report().chart->whole.last, 700);
  world.go_to_generation(700);
  EXPECT_EQ(cells(), at_end);
  EXPECT_EQ(world.rules().size(), 2);

  world.go_to_generation(100);
  settle();
  world.tools.select({0, 0, 9, 9});
  world.randomise({0.5}, 9);
  until([&] { return world.report().chart->whole.last == 100; });
}

TEST_F(Controlling, GoingBackKeepsEditsForSavingButUndoDropsThem) {
  open(soup(rules_of({"B34/S23"}), {64, 64}));
  world.go_to_generation(100);
  until([&] { return world.report().generation == 100; });
  world.add_faction();
  world.go_to_generation(50);
  settle();
  EXPECT_TRUE(world.has_unsaved_edits());
  world.save(Saving::replay, folder / "replay.toml");
  for (int count = 0; count < 2; ++count) world.undo();
  world.go_to_generation(50);
  world.go_to_generation(100);
  settle();
  EXPECT_EQ(world.rules().size(), 1);
  EXPECT_EQ(load_scenario(folder / "replay.toml").rules_at(100).size(), 2);
}

TEST_F(Controlling, AWorldWhoseFileWasOverwrittenAfterAResizingIsUnsaved) {
  open(soup(rules_of({"B34/S23"}), {64, 64}));
  cells();
  world.camera.set_zoom(9);
  world.resize({20, 20}, Edges::wrap);
  settle();
  cells();
  world.undo();
  settle();
  EXPECT_TRUE(world.has_unsaved_edits());
  EXPECT_EQ(world.camera.zoom(), 9);
  world.add_faction();
  world.undo();
  world.redo();
  settle();
  EXPECT_EQ(world.report().size.width, 64);
  EXPECT_EQ(world.rules().relation(1, 2), Relation::enemy);
}

TEST_F(Controlling, ASurpriseIsAWarThatRuns) {
  open(soup(rules_of({"B34/S23"}), {64, 64}));
  world.open_surprise(2);
  until([&] { return world.report().name == "surprise-2" && world.report().generation > 0; });
  EXPECT_EQ(world.rules().size(), 3);
}

TEST_F(Controlling, ResizingIsUndoneAndRedoneWithTheStepsAroundIt) {
  open(soup(rules_of({"B34/S23"}), {64, 64}));
  world.step();
  const Patch large = cells();
  world.resize({20, 20}, Edges::dead);
  settle();
  world.step();
  const Patch small = cells();
  for (int count = 0; count < 2; ++count) world.undo();
  settle();
  EXPECT_EQ(cells(), large);
  world.undo();
  for (int count = 0; count < 3; ++count) world.redo();
  settle();
  EXPECT_EQ(cells(), small);
}

TEST_F(Controlling, PlaceOnAnOwnCellErasesAndTurnsCanBeTakenBack) {
  open(scenario_of(rules_of({"B3/S23", "B3/S23"}), {5, 5}, {"AAB", "A.."}, {1, 1}));
  world.tools.choose(Tool::place);
  for (const Point cell : {Point{1, 2}, {3, 1}}) {
    world.edit(world.tools.press(cell, 1));
    world.edit(world.tools.release(1));
  }
  const Patch row = cells_of({".....", ".AAA.", ".....", ".....", "....."});
  EXPECT_EQ(cells(), row);
  world.tools.select({1, 1, 3, 1});
  for (int count = 0; count < 3; ++count) world.turn_selection({true, true, false});
  EXPECT_EQ(world.tools.selection(), (Rect{2, 0, 1, 3}));
  world.take_back_turns();
  EXPECT_EQ(world.tools.selection(), (Rect{1, 1, 3, 1}));
  EXPECT_EQ(cells(), row);
}

TEST_F(Controlling, TheSelectionTurnsBackAndForthWithItsCells) {
  open(scenario_of(rules_of({"B3/S23"}), {9, 9}, {"AAA"}, {3, 4}));
  world.tools.select({3, 4, 3, 1});
  for (int count = 0; count < 3; ++count) world.turn_selection({true, true, false});
  world.step();
  for (int count = 0; count < 2; ++count) world.undo();
  settle();
  EXPECT_EQ(world.tools.selection(), (Rect{3, 4, 3, 1}));
  world.redo();
  settle();
  EXPECT_EQ(world.tools.selection(), (Rect{4, 3, 1, 3}));
}

TEST_F(Controlling, ASavedWorldReopensWithItsCameraAndKnowsItsFile) {
  open(soup(rules_of({"B34/S23"}), {300, 300}));
  EXPECT_FALSE(world.report().home);
  for (const auto& [what, name] : {std::pair{Saving::scenario, "a.toml"}, {Saving::world, "a.wol"}}) {
    world.camera.set_zoom(7);
    world.camera.go_to({20.5, 30.5});
    world.view = View::trails;
    world.save(what, folder / name);
    world.camera.fit({0, 0, 300, 300});
    world.view = View::factions;
    world.open_file((folder / name).string());
    settle();
    EXPECT_EQ(world.camera.zoom(), 7);
    EXPECT_EQ(world.camera.centre(), (Point{20, 30}));
    EXPECT_EQ(world.view, View::trails);
    EXPECT_EQ(world.report().home.has_value(), what == Saving::world);
  }
}

}  // namespace
}  // namespace warlife::test
