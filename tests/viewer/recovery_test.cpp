// What outlives the real window's end.

#include "support/window.hpp"

namespace warlife::test {
namespace {

TEST_F(Window, EditsAndSettingsOutliveAKill) {
  drive(open_two + R"(
    key l d; drag_cells 31 32 33 32; key space; await 'generation 1'
    eventually grep -rq '"now":{"generation":1,' config/warlife/unsaved
    eventually grep -q '"grid": false' config/warlife/settings.json
    end_by KILL; rm two.toml
    open spirals; press Discard…; press 'Keep it'; press 'Not now'; quit
    open spirals; press Recover; await 'two.toml* - generation 1'
    save back.wol; eventually grep -rq '"unsaved":false' config/warlife/unsaved; end_by KILL
    open spirals; key Return; await 'spirals - generation'; quit)");
  EXPECT_EQ(opened("back.wol").read({31, 31, 3, 3}), cells_of({".A.", ".A.", ".A."}));
  EXPECT_TRUE(is_empty(folder / "config/warlife/unsaved"));
}

TEST_F(Window, ADuelOutlivesATerminationUntilItIsDiscarded) {
  const Outcome outcome = drive(R"(
    open 'White to place 5 cells' duel play --black person
    place 4 4; await 'White to place 4'
    end_by TERM
    open 'generation 0' two.toml; key Return; await 'White to place 4'
    end_by HUP
    open 'generation 0' two.toml; press Discard…; press 'Discard for good'
    eventually hides 'Not now'; quit)");
  EXPECT_EQ(outcome.out, "130\n130\n");
  EXPECT_TRUE(is_empty(folder / "config/warlife/unsaved"));
}

}  // namespace
}  // namespace warlife::test
