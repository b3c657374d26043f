// Editing, files, the keyboard and the duel, in the real window.

#include "support/window.hpp"

#include <nlohmann/json.hpp>

namespace warlife::test {
namespace {

using testing::HasSubstr;

TEST_F(Window, PaintsEditsFastForwardsUndoesAndSaves) {
  drive(open_two + R"(
    key d; drag_cells 30 32 34 32; key 2; click_cell 32 27; point_away
    see_cell 31 32 ff0000; see_cell 33 32 ff0000; see_cell 32 27 0000ff; see_cell 35 32 0e1016
    key 1; enter ctrl+e HighLife
    enter ctrl+f 100; await 'generation 100'
    save far.wol
    key BackSpace; await 'generation 99'
    key ctrl+z ctrl+z; await 'generation 0'; see_cell 31 32 ff0000
    key ctrl+z ctrl+z; point_away; see_cell 32 27 0e1016
    save stroke.wol
    key ctrl+shift+z ctrl+shift+z ctrl+shift+z; await 'generation 100'
    press File; press 'Save a replay…'; xdotool type replay.toml; key Return; eventually test -f replay.toml
    quit)");
  World expected(load_scenario(folder / "two.toml"));
  expected.write({30, 32}, cells_of({"AAAAA"}));
  EXPECT_EQ(all_cells(opened("stroke.wol")), all_cells(expected));
  EXPECT_EQ(opened("stroke.wol").rules(), expected.rules());
  expected.write({32, 27}, cells_of({"B"}));
  RuleSet rules = expected.rules();
  rules.faction(1).rule = parse_rule("B36/S23");
  expected.set_rules(rules);
  expected.advance(100);
  const World far = opened("far.wol");
  EXPECT_EQ(all_cells(far), all_cells(expected));
  EXPECT_EQ(far.rules(), expected.rules());
  EXPECT_EQ(rows_of(far.history()), rows_of(expected.history()));
  World replayed = opened("replay.toml");
  replayed.advance(100);
  EXPECT_EQ(rows_of(replayed.history()), rows_of(expected.history()));
}

TEST_F(Window, ThePanelEditsFactionsAndDiplomacyWhileRunning) {
  drive(open_two + R"(
    key Return; await running
    press 'Born at 6'
    press 'Add a faction'
    press 'Row 1, column 3' 3; press −2  # a one-way weight
    eventually hides −2
    press 'Row 1, column 2'  # Red and Blue become allies
    key Return; await generation
    save edited.wol
    quit)");
  const World world = opened("edited.wol");
  ASSERT_EQ(world.rules().size(), 3);
  EXPECT_EQ(to_string(world.rules().faction(1).rule), "B36/S23");
  EXPECT_EQ(world.rules().relation(1, 2), Relation::ally);
  EXPECT_EQ(world.rules().one_way_weight(1, 3), -2);
  EXPECT_GT(world.history().eras().size(), 1);
}

TEST_F(Window, ShortcutsFollowTheKeyboardsLayout) {
  // Keys are pressed by their places. On a US keyboard 24 is Q, 38 is A, 39 is S, 40 is D, 43 is H and 47 is ;.
  drive(open_two + R"(
    setxkbmap us -variant dvorak; key 43; click_cell 32 32; key ctrl+24; enter ctrl+47 dvorak.wol; eventually test -f dvorak.wol
    key Escape
    setxkbmap ru; key 40; click_cell 34 32; point_away; see_cell 34 32 ff0000
    setxkbmap fr; key ctrl+25; see_cell 34 32 0e1016
    key ctrl+38; closed)");
  EXPECT_EQ(populations(opened("dvorak.wol")), (Numbers{1, 0}));
}

TEST_F(Window, ASelectionTooLargeForTheClipboardCanStillBePasted) {
  drive(R"(
    open 'generation 0' view life --size 5000 --fill 0.5 --until 0
    key ctrl+a ctrl+c; eventually has_copied 'too much for the clipboard'
    key ctrl+v; click_cell 29 30
    save pasted.wol; quit)");
  EXPECT_GT(populations(opened("pasted.wol"))[0], 13'000'000);
}

TEST_F(Window, CopiesAndPastesThroughTheSystemClipboard) {
  drive(open_two + R"(
    printf 'x = 3, y = 1\r\n2ob!' >typed.rle; xclip -selection clipboard typed.rle >/dev/null 2>&1
    key 2 ctrl+v greater; click_cell 32 32; key Escape
    see_cell 32 31 0000ff
    key s; drag_cells 31 30 33 33; key ctrl+x
    eventually has_copied 'B$B!'
    key Escape; see_cell 32 31 0e1016
    key ctrl+v; click_cell 22 32; key Escape
    save pasted.rle
    quit)");
  const World world = opened("pasted.rle");
  EXPECT_EQ(world.read({22, 31, 1, 2}), cells_of({"B", "B"}));
  EXPECT_EQ(populations(world), (Numbers{0, 2}));
}

TEST_F(Window, ClicksHitTheDrawnCellAtTheFarCornerAndTwiceTheScale) {
  // The pixels either side of the seam, with the largest cells there are.
  folder.write("wide.toml", "size = [16777216, 3]\nfaction = {name = 'Red', colour = '#ff0000'}");
  drive(R"(
    xrdb -nocpp <<<'Xft.dpi: 192'
    open 'generation 0' wide.toml --at 16777215,2 --zoom 256 --window 800x600
    key h p l d; xdotool mousemove 200 1000; see 1590 1050 07080c
    click 927 700; xdotool mousemove 200 1000; see 673 600 ff0000; see 927 600 ff0000; see 671 600 0e1016; see 929 600 0e1016
    click 928 400; xdotool mousemove 200 1000; see 1183 400 ff0000
    save far.wol
    quit)",
        "SCREEN=1600x1200");
  const World world = opened("far.wol");
  EXPECT_EQ(world.read({max_side - 1, 2, 1, 1}), cells_of({"A"}));
  EXPECT_EQ(world.read({0, 1, 1, 1}), cells_of({"A"}));
  EXPECT_EQ(populations(world), Numbers{2});
}

TEST_F(Window, ABadFileLeavesTheWorldAndEditsAreNotLostUnasked) {
  folder.write("bad.rle", "x = 1, y = 1, rule = B2/S34H\no!");
  drive(open_two + R"(
    key d; click_cell 32 32; await 'two.toml*'
    enter ctrl+o bad.rle; key d
    key ctrl+q Escape space; await 'two.toml* - generation 1'
    key BackSpace; await 'generation 0'
    key ctrl+q Return; xdotool type kept.toml; key Return
    closed)");
  EXPECT_EQ(populations(opened("kept.toml")), (Numbers{1, 0}));
  EXPECT_THAT(folder.read("config/warlife/settings.json"),
              testing::AllOf(HasSubstr("kept.toml"), testing::Not(HasSubstr("bad.rle"))));
}

TEST_F(Window, TheCopiedCommandShowsTheSameMoment) {
  const Outcome outcome = drive(R"(
    open 'generation 30' view sparks --size 200 --fill 0.3 --until 30 --at 7,9 --zoom 20
    key d; click_cell 32 32; key space ctrl+l; eventually has_copied 'warlife view'
    copied=$(xclip -o -selection clipboard); read -r -a words <<<"$copied"; echo "${words[@]:3}"
    save first.wol; quit
    open 'generation 31' "${words[@]:1}"; save second.wol; quit)");
  EXPECT_EQ(outcome.out, "--until 31 --at 7,9 --zoom 20\n");
  EXPECT_EQ(opened("first.wol").digest(), opened("second.wol").digest());
}

TEST_F(Window, NeedsOnlyOpenGl33AndWorksWithEveryEngine) {
  drive(R"(
    show() {
      open 'generation 2' two.toml --fill 0.01 --rule B/S012345678 --until 2 --at 32,32 --zoom 20 --engine "$1"
      key d; click_cell 32 32; key m; point_away; see_cell 32 32 ff0000
      key ctrl+q d; closed
    }
    MESA_GL_VERSION_OVERRIDE=3.3 show auto; show gl; show reference)");
}

TEST_F(Window, AltGrIsNoShortcutThoughItComesAsCtrlAndAlt) {
  drive(open_two + "key ctrl+alt+q space; await 'generation 1'; quit");
}

TEST_F(Window, GoesOnDrawingWhenNewGlyphsAreNeeded) {
  folder.write(
      "far.toml",
      "size = 9\nfaction = {name = 'Красный', colour = '#00ff00'}\nstart.fill = 1\nevent = {generation = 1, fill = 1}");
  drive(open_two +
        "enter ctrl+o far.toml; await far.toml; key Return; await generation; key ctrl+r; see_cell 32 32 00ff00; quit");
}

TEST_F(Window, TwoPeoplePlayAStaticDuelAndPickAPhase) {
  const Outcome outcome = drive(R"(
    open 'White to place 5 cells' duel play --static --black person
    place 1 1 2 1 3 1 7 1 1 7; await 'Black to place 3 cells'
    place 1 1 0 0; key BackSpace; await 'Black to place 3 cells'
    place 6 6 7 6 6 7; key space; await 'picks a phase'
    press 'Phase 2'; await 'White 1, Black 3'; eventually shows 'Black wins, 3 points to 1'
    key ctrl+q Escape; save game.toml ctrl+s; key Return; await 'generation 0 - White to place 5'
    enter ctrl+o game.toml; await 'White 1, Black 3'
    quit; warlife duel judge game.toml)");
  EXPECT_THAT(outcome.out, HasSubstr("At generation 3 the field repeats every 2 generations"));
  EXPECT_THAT(folder.read("game.toml"), HasSubstr("phase = 2"));
}

TEST_F(Window, APersonPlaysADynamicDuelAgainstTheComputer) {
  const Outcome outcome = drive(R"(
    is_settled() { has_title 'White to move' || has_title ', Black' || has_title 'picks'; }
    open 'White to place 5 cells' duel play --black easy --seed 3
    place 4 3 5 3 3 4 4 4 4 5; await 'generation 3 - White to move'
    key h p; place 8 8; key space
    until has_title ', Black'; do eventually is_settled; has_title picks && press 'Phase 1'; key space; sleep 0.1; done
    xdotool getwindowname "$window"; save game.toml ctrl+s; quit; warlife duel judge game.toml --json >verdict)");
  EXPECT_THAT(folder.read("game.toml"), HasSubstr("generation = 3\nplayer = \"white\"\nadd = [8, 8]"));
  const auto verdict = nlohmann::json::parse(folder.read("verdict"));
  EXPECT_EQ(outcome.out, "Duel - generation " + verdict["generation"].dump() + " - White " +
                             verdict["white"]["points"].dump() + ", Black " + verdict["black"]["points"].dump() +
                             " - warlife\n");
}

TEST_F(Window, SaysWhyItCannotStart) {
  const Outcome blind = folder.shell("env -u DISPLAY -u WAYLAND_DISPLAY warlife");
  EXPECT_EQ(blind.status, 1);
  EXPECT_THAT(blind.errors, HasSubstr("no display"));
  const Outcome vast = drive("warlife view --size 16000000 || echo $?");
  EXPECT_EQ(vast.out, "2\n");
  EXPECT_THAT(vast.errors, HasSubstr("too large"));
}

TEST_F(Window, ARefusedRuleKeepsTheKeyboard) {
  drive(open_two + R"(
    enter ctrl+e B3/S2-z
    key ctrl+a; xdotool type highlife; key Return; await '*'
    save rule.wol; quit)");
  EXPECT_EQ(to_string(opened("rule.wol").rules().faction(1).rule), "B36/S23");
}

TEST_F(Window, TurnsASelectionAndErasesWithShift) {
  drive(open_two + R"(
    key d; drag_cells 30 32 34 32; point_away; see_cell 34 32 ff0000
    xdotool keydown shift; click_cell 34 32; xdotool keyup shift; point_away; see_cell 34 32 0e1016
    key s; drag_cells 30 32 34 32; key greater; point_away; see_cell 31 32 0e1016
    key Escape Escape; see_cell 30 32 ff0000; see_cell 32 30 0e1016
    drag_cells 30 32 34 32; key greater; click_cell 44 40; see_cell 32 30 ff0000
    save turned.wol; quit)");
  EXPECT_EQ(opened("turned.wol").read({32, 30, 1, 4}), cells_of({"A", "A", "A", "A"}));
}

TEST_F(Window, ClosingTheGalleryDrawsNoDeletedTexture) {
  const Outcome outcome = drive(open_two + R"(
    key ctrl+g; eventually shows spirals; sleep 1
    key Escape; see_cell 35 32 0e1016; quit)",
                                "export MESA_DEBUG=1");
  EXPECT_THAT(outcome.errors, testing::Not(HasSubstr("User error")));
}

TEST_F(Window, ShowsATaskThatSendsNoNews) {
  drive(open_two + R"(
    mkfifo slow.rle; enter ctrl+o slow.rle; await working
    find_spot 'Opening slow.rle' 150; see "${spot[@]}" 171a22
    echo '3o!' >slow.rle; await 'slow.rle - generation 0'; quit)");
}

}  // namespace
}  // namespace warlife::test
