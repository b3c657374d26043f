// The opening war, the chart, the views and saving, in the real window.

#include "support/window.hpp"

namespace warlife::test {
namespace {

using testing::HasSubstr;

TEST_F(Window, OpensOnAWarThatFillsItUnlessAWorldIsAskedFor) {
  drive(R"(
    open 'spirals - running'; is_filled() { ! has_pixel 2 400 07080c && ! has_pixel 930 400 07080c; }; eventually is_filled; quit
    open 'storms - running' --size 16384x64; quit
    open 'war - running' --size 16384x64 --ally Red,Jade; quit
    open 'war - running' --seed 2 --size 64; quit)");
}

TEST_F(Window, NothingLiesOverTheMapAndThePanelsFoldAway) {
  const Outcome outcome = drive(R"(
    overlaps() {
      find_spot map
      awk -v l="$left" -v t="$top" -v r=$((left + width)) -v b=$((top + height)) \
        '$5 != "map" && $1 < r && $1 + $3 > l && $2 < b && $2 + $4 > t' screen/controls
    }
    has_map() { shows map && ((width == $1 && height > $2)); }
    for size in 640x480 800x600; do
      open 'generation 0' two.toml --at 32,32 --zoom 20 --view conquest --window $size
      key d; eventually shows Colony; overlaps
      key s ctrl+a; eventually shows Lift; overlaps
      find_spot map; see $((left + width + 2)) $((top + 2)) 171a22; quit
    done
    open 'generation 0' two.toml --window 800x600
    press 'Hide chart'; press 'Hide panel'; eventually has_map 800 440
    key F11; eventually has_map 1280 640
    key F11; eventually has_map 800 440; quit)");
  EXPECT_EQ(outcome.out, "");
}

TEST_F(Window, ANewcomerDesignsARingOfThreeAndSavesItsRecipe) {
  drive(R"(
    open running life --size 256
    press 'Add a faction'; eventually shows 'Life and Red fight'
    find_spot 'Dot 2'; from=("${spot[@]}"); find_spot 'Dot 1'; drag "${from[@]}" "${spot[@]}"
    press hunts; eventually shows 'Red hunts Life'
    press 'Add a faction'; eventually shows 'Dot 3'
    press 'Hunt in a ring…'; press 'With the Hunter rule'; eventually shows 'Blue hunts Life'
    eventually grep -rqE '^seed = 2$' config/warlife/unsaved
    enter ctrl+s ring; await 'ring.toml - '; quit)");
  EXPECT_LT(folder.read("ring.toml").size(), 800);
  EXPECT_EQ(to_string(opened("ring.toml").rules().faction(1).rule), "B345/S2345");
}

TEST_F(Window, OpensTheClipboardFitted) {
  drive(open_two + R"(
    printf '#N Block\nx = 2, y = 2\n2o$2o!' >typed.rle; xclip -selection clipboard typed.rle >/dev/null 2>&1
    key ctrl+shift+o; await 'clipboard - generation 0'
    point_away; find_spot map; see $((spot[0] + 18)) $((spot[1] + 18)) f0543c; quit)");
}

TEST_F(Window, AClickOnTheChartGoesToAComingEvent) {
  folder.write("plot.toml", "size = 64\nfaction = {name = 'Red'}\nevent = {generation = 400, rule = 'HighLife'}");
  drive(R"(
    open 'generation 0' plot.toml
    find_spot chart 80; click "${spot[@]}"; await 'generation 400 '
    find_spot chart 70; drag "${spot[@]}" 0 "${spot[1]}"; await 'generation 0 '; quit)");
}

TEST_F(Window, CtrlSAsksForANameOnlyOnce) {
  drive(open_two + R"(
    save mine.wol ctrl+s; await 'mine.wol - '
    key d; click_cell 32 32; await 'mine.wol*'; key ctrl+s; await 'mine.wol - '; quit
    open 'generation 0' mine.wol; point_away; find_spot map
    see $((spot[0] + 8)) $((spot[1] + 8)) ff0000; see $((spot[0] + 16)) $((spot[1] + 8)) 0e1016; quit)");
}

TEST_F(Window, ShowsTrailsInATheme) {
  drive(R"(
    open 'generation 0' two.toml --at 32,32 --zoom 20 --view trails --theme paper
    key d; click_cell 32 32; point_away; see_cell 35 32 faf8f2; see_cell 32 32 f20000
    key space; await 'generation 1'
    has_trail() { ! has_cell 32 32 f20000 && ! has_cell 32 32 faf8f2; }; eventually has_trail
    key ctrl+q d; closed)");
  EXPECT_THAT(folder.read("config/warlife/settings.json"), testing::Not(HasSubstr("paper")));
}

TEST_F(Window, ANamedRuleAndAShapeAreChosenFromPictures) {
  drive(open_two + R"(
    key ctrl+shift+e; press 'Border war'; await 'two.toml*'
    press Shapes…; press '##1c'; key Escape
    save chosen.wol; quit)");
  EXPECT_EQ(to_string(opened("chosen.wol").rules().faction(1).rule), "B1c34/S23");
}

}  // namespace
}  // namespace warlife::test
