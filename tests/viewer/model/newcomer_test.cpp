// What a newcomer does has an effect, is put into words, and can be saved in a few lines.

#include <set>

#include "support/controlling.hpp"
#include "viewer/model/advice.hpp"
#include "viewer/model/edit/war_designs.hpp"
#include "viewer/model/watch/war_in_words.hpp"
#include "world/ground.hpp"

namespace warlife::test {
namespace {

using namespace viewer;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> lines_of(const RuleSet& rules, int chosen = 1) {
  std::vector<std::string> lines;
  for (const WarInWords::Line& line : WarInWords(rules, chosen, 5).lines) lines.push_back(line.text);
  return lines;
}

TEST(Stances, AreWhatAnEditGivesAndFollowFromTheWeights) {
  RuleSet rules = rules_of({"Life", "Life"});
  std::vector<std::string> sentences;
  for (const Stance stance :
       {Stance::hunts, Stance::flees, Stance::fights, Stance::helps, Stance::ignores, Stance::mingles}) {
    stance_event(rules, 2, 1, stance).apply(rules);
    EXPECT_EQ(stance_of(rules, 2, 1), stance);
    EXPECT_EQ(pair_sentence(rules, 1, 2), pair_sentence(rules, 2, 1));
    sentences.push_back(pair_sentence(rules, 1, 2));
  }
  EXPECT_THAT(sentences, ElementsAre("F2 hunts F1", "F1 hunts F2", "F1 and F2 fight", "F1 and F2 help each other",
                                     "F1 and F2 ignore each other", "F1 and F2 mingle"));
  rules.set_weight(1, 2, 0);
  EXPECT_EQ(pair_sentence(rules, 2, 1), "F1 helps F2");
}

TEST(Stances, WhoeverHuntsTakesGround) {
  for (const auto& [given, received] : {std::pair{0.0, -2.0}, {0.0, -1.0}, {0.5, -0.5}, {-1.0, -2.0}}) {
    Scenario scenario = soup(rules_of({hunting_rule, hunting_rule}), {256, 128});
    scenario.fill = Fill{0.5, Layout::stripes};
    scenario.rules.set_weight(2, 1, given);
    scenario.rules.set_weight(1, 2, received);
    ASSERT_EQ(stance_of(scenario.rules, 2, 1), Stance::hunts);
    World war(scenario);
    war.advance(600);
    EXPECT_GT(populations(war)[1], populations(war)[0] * 5 / 4) << given << ", " << received;
  }
}

TEST(WarInWords, TellsEveryPairOrSaysHowManyItLeavesOut) {
  EXPECT_THAT(lines_of(builtin_scenario("spirals").rules),
              ElementsAre("Red hunts Blue", "Blue hunts Gold", "Gold hunts Red"));
  EXPECT_THAT(lines_of(builtin_scenario("war").rules), ElementsAre("All fight"));
  EXPECT_THAT(
      lines_of(builtin_scenario("cycle").rules, 5),
      ElementsAre("Jade hunts Violet", "Violet hunts Red", "Red hunts Blue", "and 2 more", "Other pairs fight"));
  for (const std::string& name : builtin_scenarios())
    EXPECT_THAT(builtin_scenario(name).description, testing::Not(HasSubstr("--")));
}

TEST(Designs, ANewFactionTakesWhatIsUsualAndARingHunts) {
  RuleSet rules = rules_of({"B36/S23", "B34/S23", "B34/S23"}, Relation::enemy);
  rules.set_relation(1, 2, Relation::ally);
  joining_event(rules).apply(rules);
  EXPECT_EQ(rules.faction(4).name, "Jade");
  EXPECT_EQ(to_string(rules.faction(4).rule), "B34/S23");
  EXPECT_EQ(rules.relation(4, 1), Relation::enemy);
  const Event ring = ring_event(rules);
  EXPECT_THAT(coming_milestones(rules, {&ring, 1}).at(0).text(), testing::StartsWith("F1 hunts F2. Jade hunts F1"));
  ring.apply(rules);
  EXPECT_EQ((std::array{rules.weight(4, 1), rules.weight(4, 2), rules.weight(4, 3)}), (std::array{0.0, -1.0, -2.0}));

  while (rules.size() < max_factions) joining_event(rules).apply(rules);
  std::set<std::string> colours;
  for (const Faction& faction : rules.factions()) colours.insert(to_string(faction.colour));
  EXPECT_EQ(colours.size(), max_factions);
}

TEST_F(Controlling, TheUsualBrushFoundsAColonyInAWarAndSetsOneCellOfAPattern) {
  Scenario war = builtin_scenario("war");
  war.size = {256, 256};
  war.fill = Fill{0.4, Layout::stripes};
  open(war);
  world.tools.choose(Tool::place);
  EXPECT_THAT(advice_for(world), HasSubstr("found a colony of Red"));
  world.edit(world.tools.press({160, 128}, 1));
  world.edit(world.tools.release(1));
  world.fast_forward(200);
  settle();
  const Patch later = cells();
  int colonists = 0;
  for (int x = 140; x < 180; ++x) colonists += later.get(x, 128) == 1 ? 1 : 0;
  EXPECT_GT(colonists, 4);

  open(scenario_of(rules_of({"Life"}), {4096, 4096}, {"A"}));
  EXPECT_EQ(world.tools.brush_size, 1);
  EXPECT_FALSE(world.tools.founds_colonies);
  world.add_faction();
  settle();
  EXPECT_EQ(world.report().populations, (Numbers{1, 0})) << "a pattern is not overrun";
  EXPECT_THAT(advice_for(world), HasSubstr("Blue has no cells"));
}

TEST_F(Controlling, ANewFactionGetsGroundButNobodyTakesTheLead) {
  open(soup(rules_of({"Life"}), {256, 256}));
  world.fast_forward(2000);
  settle();
  world.add_faction();
  world.fast_forward(300);
  settle();
  EXPECT_GT(world.report().populations.at(1), 0);
  EXPECT_EQ(world.report().last_milestone.label, "Blue joins");
}

TEST_F(Controlling, AdviceWarnsOfAHunterThatNothingHuntsAndSaysHowToStartAgain) {
  Scenario ring = builtin_scenario("spirals");
  ring.size = {128, 128};
  open(ring);
  world.edit(Edit{stance_event(world.rules(), 2, 1, Stance::hunts), "Diplomacy"});
  world.set_running(true);
  EXPECT_THAT(advice_for(world), HasSubstr("Nothing hunts Blue"));
  world.fast_forward(2000);
  settle();
  EXPECT_THAT(advice_for(world), HasSubstr("Red has died out"));
}

TEST_F(Controlling, ARingOfThreeIsDesignedAndSavedAsItsRecipe) {
  open(soup(rules_of({"Life"}), {256, 256}));
  world.fast_forward(50);
  settle();
  for (int count = 0; count < 2; ++count) world.add_faction();
  world.make_ring(parse_rule(hunting_rule));
  settle();
  world.save(Saving::recipe, folder / "first.toml");
  world.randomise({0.5, Layout::territories}, 7);
  world.fast_forward(600);
  settle();
  EXPECT_EQ(world.report().generation, 600);
  world.save(Saving::recipe, folder / "ring.toml");
  const Patch seen = cells();
  EXPECT_EQ(load_scenario(folder / "first.toml").rules, load_scenario(folder / "ring.toml").rules);
  EXPECT_LT(folder.read("ring.toml").size(), 800);

  World reopened(load_scenario(folder / "ring.toml"));
  reopened.advance(600);
  EXPECT_EQ(all_cells(reopened), seen);
  Measurer measurer(false);
  measurer.measure(reopened);
  reopened.advance(10);
  EXPECT_GT(measurer.measure(reopened).taken, 20) << "the fronts move";
}

TEST_F(Controlling, ARecipeKeepsThePlotAndEveryEditOfTheRules) {
  open(builtin_scenario("betrayal"));
  for (const auto& [generation, name, events] : {std::tuple{600, "Red", 3}, {1100, "Jade", 1}}) {
    world.go_to_generation(generation);
    settle();
    Edit edit{{}, "Rule"};
    edit.event.faction = name;
    edit.event.rule = parse_rule("HighLife");
    world.edit(edit);
    world.save(Saving::recipe, folder / "plot.toml");
    settle();
    const Scenario saved = load_scenario(folder / "plot.toml");
    EXPECT_EQ(saved.rules.faction(saved.rules.find(name).value()).rule, edit.event.rule);
    EXPECT_EQ(coming_milestones(saved.rules, saved.events).size(), events);
  }
}

TEST_F(Controlling, CellsAreRandomAfterAResizingButNotAfterAClearing) {
  open(soup(rules_of({"B34/S23", "B34/S23"}), {200, 200}));
  world.resize({220, 220}, Edges::wrap);
  settle();
  EXPECT_TRUE(world.report().has_random_cells);
  world.tools.select_all();
  world.edit(world.tools.emptied_selection("Delete"));
  settle();
  EXPECT_FALSE(world.report().has_random_cells);
}

TEST_F(Controlling, ARecipeSavesNoEditedCells) {
  open(soup(rules_of({"B34/S23"}), {64, 64}));
  world.add_faction();
  world.save(Saving::recipe, folder / "a.toml");
  settle();
  EXPECT_FALSE(world.has_unsaved_edits());
  EXPECT_TRUE(world.report().home);
  world.tools.choose(Tool::erase);
  world.edit(world.tools.press({5, 5}, 1));
  world.save(Saving::recipe, folder / "a.toml");
  settle();
  EXPECT_TRUE(world.has_unsaved_edits());
  EXPECT_FALSE(world.report().home) << "Ctrl+S must ask";
}

TEST_F(Controlling, RandomisingStartsANewWarAndARowOfThemKeepsWhatWasDrawn) {
  open(soup(rules_of({"B34/S23"}), {64, 64}));
  world.chart_view.columns = 50;
  world.step();
  world.tools.choose(Tool::erase);
  world.edit(world.tools.press({5, 5}, 1));
  world.camera.set_zoom(9);
  settle();
  for (std::uint64_t seed = 2; seed < 9; ++seed) world.randomise({0.5}, seed);
  until([&] { return !world.is_waiting() && world.report().chart; });
  EXPECT_EQ(world.report().generation, 0);
  EXPECT_EQ(world.report().chart->whole.last, 0);
  EXPECT_EQ(world.report().soup_seed, 8);
  EXPECT_EQ(world.camera.zoom(), 9);
  for (int count = 0; count < 3; ++count) world.undo();
  settle();
  EXPECT_EQ(world.report().undo_name, "Erase");
  EXPECT_EQ(world.report().redo_name, "Randomise");
}

TEST_F(Controlling, TheClipboardOpensWithItsNameAndComments) {
  open(soup(rules_of({"B34/S23"}), {64, 64}));
  for (const char* text : {"#C Small.\r\n#N Glider\r\n#C [[ ZOOM 4 ]]\r\n#O Guy\r\nx = 3, y = 3\r\nbo$2bo$3o!",
                           "!Name: Glider\n!Small.\n!By\tGuy.\n.O\n..O\nOOO\n",
                           "#N Glider\nx = 3, y = 3\nbo$2bo$3o!\nSmall.\nBy Guy.\n"}) {
    world.open_text(text);
    settle();
    EXPECT_THAT(world.report().description,
                testing::AllOf(testing::StartsWith("Glider\n"), testing::EndsWith("Small.\nBy Guy.")));
    EXPECT_EQ(world.camera.zoom(), 24);
    world.identify();
    settle();
    EXPECT_EQ(world.identity.value().name(), "glider");
  }
  world.open_text("Dear reader");
  settle();
  EXPECT_THAT(world.notice.value_or(Notice{}).text, HasSubstr("not a pattern"));
  EXPECT_EQ(world.report().populations, Numbers{5});
}

}  // namespace
}  // namespace warlife::test
