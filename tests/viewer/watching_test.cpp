// The opening war, the chart, the views and saving, in the real window.

#include "support/window.hpp"

namespace warlife::test {
namespace {

using testing::HasSubstr;

TEST_F(Window, OpensOnAWarThatFillsItUnlessAWorldIsAskedFor) {
  drive(R"(
    open 'spirals - running'; is_filled() { ! has_pixel 2 400 07080c && ! has_pixel 1275 760 171a22; }; eventually is_filled; quit
    open 'war - running' --seed 2 --size 64; quit)");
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
