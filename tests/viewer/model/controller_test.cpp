// The viewer's two threads, without a window.

#include "core/access.hpp"
#include "support/controlling.hpp"

namespace warlife::test {
namespace {

using namespace viewer;
using testing::HasSubstr;

TEST_F(Controlling, AFastForwardIsExactThroughEditsAndCanBeCancelled) {
  open(soup(rules_of({"B34/S23"}), {300, 300}));
  world.fast_forward(20'001);
  world.add_faction();
  EXPECT_EQ(world.rules().size(), 2);
  settle();
  EXPECT_EQ(world.report().generation, 20'001);
  world.fast_forward(1'000'000'000'000);
  until([&] { return world.report().generation > 20'001; });
  world.cancel();
  settle();
  world.save(Saving::world, folder / "stopped.wol");
  world.undo();
  settle();
  EXPECT_EQ(world.report().generation, 20'001);
  EXPECT_EQ(load_scenario(folder / "stopped.wol").resumed->history.first_generation(), 0);
}

TEST_F(Controlling, TheWallToolBuildsTerrainThatOutlastsColoniesAndNewWars) {
  open(soup(rules_of({"B2/S345/C4", "B2/S345/C4"}, Relation::enemy), {64, 32}));
  world.fast_forward(5);
  settle();
  const Patch before = cells();
  const auto draw = [&](Tool tool, int size, Point from, Point to) {
    world.tools.choose(tool);
    world.tools.has_chosen_brush = world.tools.founds_colonies = true;
    world.tools.brush_size = size;
    world.edit(world.tools.press(from, world.brush_faction()));
    world.edit(world.tools.drag({to}, world.brush_faction()));
    world.edit(world.tools.release(world.brush_faction()));
    settle();
  };
  draw(Tool::wall, 1, {10, 10}, {29, 10});
  ASSERT_EQ(world.rules().faction(3).rule, wall_rule);
  EXPECT_EQ(world.report().populations[2], 20U);
  world.undo();
  settle();
  EXPECT_EQ(cells(), before);
  world.redo();
  world.reset(true);
  settle();
  EXPECT_EQ(world.report().populations[2], 0U);
  world.undo();
  draw(Tool::place, 24, {20, 10}, {20, 12});
  world.add_faction();
  world.randomise({0.5}, 7);
  settle();
  EXPECT_EQ(world.report().populations[2], 20U);
  draw(Tool::erase, 1, {10, 10}, {14, 10});
  EXPECT_EQ(world.report().populations[2], 15U);
}

TEST_F(Controlling, AWallWithNoStateLeftForItChangesNothing) {
  open(scenario_of(rules_of({"B2/S/C32"}), {8, 1}, {"AB......"}));
  world.tools.choose(Tool::wall);
  EXPECT_FALSE(world.attempt([&] { world.edit(world.tools.press({0, 0}, world.brush_faction())); }));
  EXPECT_FALSE(world.attempt([&] { world.edit(world.tools.drag({{5, 0}}, world.brush_faction())); }));
  settle();
  EXPECT_EQ(cells(), cells_of({"AB......"}));
}

TEST_F(Controlling, UndoBringsBackTheStagesThatARuleHasDropped) {
  open(scenario_of(rules_of({"B2/S345/C4"}), {4, 1}, {"ABC."}));
  Event event = world.faction_event();
  event.rule = Rule{};
  world.edit(Edit{event, "Rule"});
  EXPECT_EQ(cells(), cells_of({"A..."}));
  world.undo();
  EXPECT_EQ(cells(), cells_of({"ABC."}));
}

TEST_F(ControllingAuto, OnThePlaneAFastForwardJumpsAndIsGoneBackThrough) {
  open(load_scenario(WARLIFE_SOURCE "/bench/workloads/gun.rle"));
  world.fast_forward(900'000'000);
  settle();
  EXPECT_EQ(world.report().populations, Numbers{36 + 900'000'000 / 30 * 5});
  world.go_to_generation(300'000'030);
  settle();
  EXPECT_EQ(world.report().populations, Numbers{36 + 300'000'030 / 30 * 5});
  until([&] { return world.report().overview && world.report().extent.width > 75'000'000; });

  world.set_speed(99);
  EXPECT_EQ(speeds.at(world.speed()), 1e9);
  world.set_running(true);
  until([&] { return world.report().generation > 500'000'000; });
  open(soup(rules_of({"B34/S23"}), {64, 64}));
  world.set_speed(99);
  EXPECT_EQ(world.speed(), full_speed);
}

TEST_F(Controlling, ResetKeepsEditsOfTheRulesUnlessAskedAndIsUndone) {
  open(soup(rules_of({"B34/S23"}), {64, 64}));
  world.step();
  world.add_faction();
  world.step();
  for (const bool keep : {true, false}) {
    world.reset(keep);
    settle();
    EXPECT_EQ(world.report().generation, 0);
    EXPECT_EQ(world.rules().size(), keep ? 2 : 1);
    world.undo();
    settle();
    EXPECT_EQ(world.report().generation, 2);
  }
}

TEST_F(Controlling, AFailedOpenOrResizeLeavesTheWorldRunning) {
  open(soup(rules_of({"B34/S23"}), {64, 64}));
  world.set_running(true);
  world.open_file(folder.write("bad.rle", "x = 1, y = 1, rule = B2/S34H\no!").string());
  settle();
  EXPECT_THAT(world.notice.value_or(Notice{}).text, HasSubstr("hexagonal"));
  world.resize({max_side, max_side}, Edges::wrap);
  settle();
  EXPECT_THAT(world.notice.value_or(Notice{}).text, HasSubstr("too large"));
  world.resize({80, 70}, Edges::dead);
  settle();
  EXPECT_EQ(world.report().size, (Size{80, 70}));
  EXPECT_TRUE(world.is_running());
}

TEST_F(Controlling, AnEditOfOneWorldNeverReachesTheNext) {
  open(soup(rules_of({"B34/S23"}), {64, 64}));
  world.open_file("life");
  world.add_faction();
  settle();
  EXPECT_EQ(world.rules().size(), 1);
  EXPECT_THAT(world.notice.value_or(Notice{}).text, HasSubstr("not done"));
}

TEST_F(Controlling, AnExportThatFailsWhileClosingIsNotSwallowed) {
  open(soup(rules_of({"B34/S23"}), {64, 64}));
  world.save(Saving::history, "/dev/full");
  EXPECT_THROW(world.close(), RunError);
}

TEST_F(Controlling, AFlashingWorldShowsOnlyEvenGenerations) {
  open(scenario_of(rules_of({"B0/S"}), {32, 32}, {"."}));
  world.step();
  for (const int speed : {8, 11}) {
    world.set_speed(speed);
    world.set_running(true);
    const std::int64_t from = world.report().generation;
    until([&] {
      return world.report().generation > from + 4 && world.report().map && world.report().map->living.empty();
    });
    until([&] { return world.report().generation > from + 60 || !world.report().map->living.empty(); });
    EXPECT_TRUE(world.report().map->living.empty());
  }
}

TEST_F(Controlling, ARecordingHasAFrameForEachStep) {
  open(soup(rules_of({"B3/S23"}), {64, 64}));
  world.start_recording(folder / "film.gif", world.view_options(128));
  for (int step = 0; step < 3; ++step) world.step();
  world.finish_recording();
  settle();
  EXPECT_EQ(
      folder.shell("ffprobe -v error -count_frames -show_entries stream=width,nb_read_frames -of csv=p=0 film.gif").out,
      "128,4\n");
}

TEST(Settings, ComeBackAndSurviveDamage) {
  const Folder folder;
  Settings settings;
  settings.scrolling = Scrolling::pans;
  settings.remember("/a \"b\"/Красный.rle");
  save_settings(settings, folder / "new/settings.json");
  EXPECT_TRUE(load_settings(folder / "new/settings.json") == settings);
  const Settings odd =
      load_settings(folder.write("odd.json", R"({"grid": false, "width": -5, "recent": 3, "later": 1})"));
  EXPECT_FALSE(odd.grid);
  EXPECT_EQ(odd.window, (Size{320, 800}));
  EXPECT_THAT(refusal([&] { load_settings(folder.write("cut.json", "{\"gr")); }), HasSubstr("cut.json"));
}

TEST(Settings, OfTwoViewersAreBothKept) {
  const Folder folder;
  Settings first;
  first.grid = false;
  first.remember(folder / "first.rle");
  Settings second;
  second.chart = false;
  second.remember(folder / "second.rle");
  for (const Settings& changed : {first, second}) save_settings(changed, folder / "settings.json", Settings());
  first.chart = false;
  first.remember(folder / "second.rle");
  EXPECT_TRUE(load_settings(folder / "settings.json") == first);
}

}  // namespace
}  // namespace warlife::test
