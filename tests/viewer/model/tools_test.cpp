#include "viewer/model/edit/tools.hpp"

#include <cmath>

#include "support/property.hpp"
#include "support/support.hpp"
#include "viewer/model/edit/pattern_library.hpp"
#include "warlife/world.hpp"

namespace warlife::test {
namespace {

using namespace viewer;
using testing::HasSubstr;

class ToolsTest : public testing::Test {
 protected:
  ToolsTest() { tools.set_world(world.size(), world.edges()); }

  void make(const std::optional<Edit>& edit) {
    ASSERT_TRUE(edit);
    world.apply(edit->event);
  }

  World world{scenario_of(rules_of({"B3/S23", "B3/S23"}), {6, 4}, {"."}), on(EngineKind::reference)};
  Tools tools;
};

TEST_F(ToolsTest, AStrokeCrossesTheSeamAsOneUndoStep) {
  tools.choose(Tool::place);
  const auto first = tools.press({4, 1}, 2);
  EXPECT_EQ(first->undo_step, "Place");
  make(first);
  EXPECT_FALSE(tools.drag({{4, 1}}, 2));
  const auto rest = tools.drag({{7, 1}, {7, -1}}, 2);
  EXPECT_EQ(rest->undo_step, "");
  make(rest);
  tools.release(1);
  EXPECT_FALSE(tools.drag({{2, 2}}, 2));
  EXPECT_EQ(all_cells(world), cells_of({".B....", "BB..BB", "......", ".B...."}));
  tools.choose(Tool::erase);
  tools.brush_size = 2;
  make(tools.press({-1, 0}, 2));
  EXPECT_EQ(all_cells(world), cells_of({".B....", ".B..B.", "......", ".B...."}));
}

TEST(Brush, LeavesNoGapAndStaysNearItsPath) {
  check_property(60, [] {
    const Point from{any_int(60, 400), any_int(60, 400)};
    const Point to{any_int(60, 400), any_int(60, 400)};
    const int size = any_of({1, 2, 3, 8, 33, 100});
    World world(scenario_of(rules_of({"B3/S23"}), {460, 460}, {"."}));
    Event event;
    event.patterns = stroke({from, to}, {size, 1}, world.size(), Edges::dead);
    world.apply(event);
    const Patch cells = all_cells(world);
    const int steps = std::max({1, std::abs(to.x - from.x), std::abs(to.y - from.y)});
    for (int step = 0; step <= steps; ++step) {
      const auto along = [&](int start, int end) {
        return static_cast<int>(std::lround(std::lerp(start, end, 1.0 * step / steps)));
      };
      RC_ASSERT(cells.get(along(from.x, to.x), along(from.y, to.y)) == 1);
    }
    RC_ASSERT(static_cast<double>(populations(world)[0]) <=
              (size + 1) * (std::hypot(to.x - from.x, to.y - from.y) + size));
  });
}

TEST_F(ToolsTest, CutTurnAndPasteOverTheSeam) {
  world.write({0, 0}, cells_of({"B....A", ".....A"}));
  tools.choose(Tool::select);
  tools.press({0, 1}, 1);
  tools.drag({{-1, 0}}, 1);
  tools.release(1);
  ASSERT_EQ(tools.selection(), (Rect{5, 0, 2, 2}));
  const std::string text = clip_text(world, *tools.selection());
  EXPECT_THAT(text, testing::EndsWith("\nAB$A!\n"));
  make(tools.emptied_selection("Cut"));
  EXPECT_EQ(populations(world), (Numbers{0, 0}));

  tools.hold(parse_clip(text), world.rules());
  tools.transform_clip({true, true, false});
  make(tools.press({3, 4}, 2, world.rules()));
  EXPECT_EQ(all_cells(world), cells_of({"...B..", "......", "......", "..AA.."}));
  tools.forget_clip_factions();
  make(tools.press({3, 4}, 2, world.rules()));
  EXPECT_EQ(populations(world), (Numbers{0, 3}));
}

TEST_F(ToolsTest, ACopyKeepsItsFactionsAndStagesWhenTheStatesAreNumberedAnew) {
  world.set_rules(rules_of({"/2/3", "/2/4"}));
  world.write({0, 0}, cells_of({"ABCDE"}));
  tools.hold(parse_clip(clip_text(world, {0, 0, 6, 4})), world.rules());
  RuleSet rules = world.rules();
  rules.add("Rock", wall_rule);
  world.set_rules(rules);
  make(tools.press({2, 1}, 1, rules));
  tools.forget_clip_factions();
  make(tools.press({2, 2}, 1, rules));
  EXPECT_EQ(all_cells(world), cells_of({"ABDEF.", "ABDEF.", "AADD..", "......"}));
}

TEST_F(ToolsTest, OnlyWhatCannotBePastedIsRefused) {
  EXPECT_THAT(refusal([] { parse_clip("Dear reader"); }), HasSubstr("not a pattern"));
  EXPECT_THAT(refusal([] { parse_clip(""); }), HasSubstr("empty"));
  EXPECT_THAT(refusal([&] { tools.hold(parse_clip("7o!"), world.rules()); }), HasSubstr("the world only 6 x 4"));
  EXPECT_EQ(parse_clip("o9000$9000bo!").cells.size(), (Size{9001, 9001}));
}

TEST(PatternLibrary, HasTheClassicsForLifeAndOtherPatternsForOtherRules) {
  const std::atomic<bool> stop = false;
  const std::vector<LibraryPattern> life = pattern_library(rules_of({"B3/S23"}), 1, stop);
  ASSERT_EQ(life.size(), 12);
  EXPECT_EQ(life[5].remark, "Spaceship with period 4, c/4 diagonal");
  EXPECT_EQ(life[11].remark, "Gun with period 30");

  const RuleSet rules = rules_of({"B3/S23", "B34/S34"}, Relation::enemy);
  const std::vector<LibraryPattern> other = pattern_library(rules, 2, stop);
  EXPECT_EQ(std::ranges::count(other, "Glider", &LibraryPattern::name), 0);
  EXPECT_GT(std::ranges::count(other, "Found by search", &LibraryPattern::name), 1);
  for (const LibraryPattern& item : other) {
    Scenario scenario = scenario_of(rules, {200, 200}, {"."});
    scenario.patterns = {{recoloured(item.cells, 2), {100, 100}}};
    World world(scenario);
    world.advance(100);
    EXPECT_GT(populations(world)[1], 0) << item.name << ": " << item.remark;
  }
}

TEST_F(ToolsTest, LinesAndBoxesAreDrawnOnRelease) {
  tools.choose(Tool::place);
  tools.figure = Figure::box;
  EXPECT_FALSE(tools.press({1, 0}, 1));
  EXPECT_FALSE(tools.drag({{5, 3}, {4, 2}}, 1));
  make(tools.release(1));
  tools.figure = Figure::line;
  tools.press({0, 0}, 2);
  tools.drag({{3, 3}}, 2);
  make(tools.release(2));
  EXPECT_EQ(all_cells(world), cells_of({"BAAAA.", ".B..A.", ".ABAA.", "...B.."}));
  tools.press({0, 0}, 2);
  EXPECT_TRUE(tools.escape());
  EXPECT_FALSE(tools.release(2));
}

TEST(Brush, AColonyCoversTwoInFiveHoweverOftenItPasses) {
  World world(scenario_of(rules_of({"B34/S23"}), {400, 400}, {"."}));
  const auto paint = [&](std::optional<std::uint64_t> seed) {
    Event event;
    event.patterns = stroke({{100, 200}, {300, 200}}, {100, 1, seed}, world.size(), world.edges());
    world.apply(event);
    return static_cast<double>(populations(world)[0]);
  };
  const double sown = paint(7);
  EXPECT_EQ(paint(7), sown);
  EXPECT_NEAR(sown / paint(std::nullopt), 0.4, 0.02);
}

TEST_F(ToolsTest, LiftedCellsStayUntilTheyAreLaidDown) {
  world.write({0, 0}, cells_of({"AB"}));
  world.write({3, 3}, cells_of({"AAA"}));
  for (const bool lays_down : {false, true}) {
    tools.select({0, 0, 3, 1});
    tools.lift(world.read({0, 0, 3, 1}), world.rules());
    if (!lays_down) tools.escape();
    tools.paste_mode = Placement::Mode::replace;
    const std::optional<Edit> edit = tools.press({4, 3}, 1, world.rules());
    ASSERT_EQ(edit.has_value(), lays_down);
    if (edit) make(edit);
  }
  EXPECT_FALSE(tools.clip());
  EXPECT_EQ(all_cells(world), cells_of({"......", "......", "......", "...AB."}));
}

TEST_F(ToolsTest, ACopyIsTheLivingCellsBox) {
  EXPECT_THAT(refusal([&] { clip_text(world, {0, 0, 6, 4}); }), HasSubstr("no living cells"));
  world.write({2, 1}, cells_of({"A.", ".B"}));
  EXPECT_THAT(clip_text(world, {0, 0, 6, 4}), HasSubstr("\nx = 2, y = 2,"));
}

TEST_F(ToolsTest, RandomiseKeepsToTheSelection) {
  tools.choose(Tool::select);
  tools.press({5, 1}, 1);
  tools.drag({{6, 2}}, 1);
  make(tools.randomised({1, Layout::mixed}, 1, rules_of({"B3/S23"})));
  EXPECT_EQ(all_cells(world), cells_of({"......", "A....A", "A....A", "......"}));
  EXPECT_TRUE(tools.selects_part());
  tools.select_all();
  EXPECT_FALSE(tools.selects_part());
}

}  // namespace
}  // namespace warlife::test
