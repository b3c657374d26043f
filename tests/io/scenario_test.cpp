#include "io/values.hpp"
#include "support/support.hpp"

namespace warlife::test {
namespace {

using testing::HasSubstr;

const std::string two_factions = "size = [8, 8]\n[[faction]]\nname = 'Red'\n[[faction]]\nname = 'Blue'\n";

TEST(Scenario, ReadsEveryKey) {
  const Folder folder;
  folder.write("sub/start.rle", "x = 3, y = 2, rule = Ignored\n$.BA!");
  const Scenario scenario = load_scenario(folder.write("sub/war.toml", R"(
    size = [10, 7]
    seed = 7
    edges = "dead"
    ties = "majority"
    [[faction]]
    name = "Red"
    rule = "B34/S23"
    colour = "#e5484d"
    spontaneous = "1 in 100000"
    [[faction]]
    name = "Blue"
    color = "#00f"
    [[faction]]
    name = "Gold"
    [diplomacy]
    default = "ally"
    allies = []
    enemies = [["Red", "Blue"]]
    [start]
    fill = 0
    layout = "territories"
    pattern = "start.rle")"));
  EXPECT_EQ(scenario.seed, 7);
  EXPECT_EQ(scenario.edges, Edges::dead);
  EXPECT_EQ(scenario.rules.ties(), Ties::majority);
  EXPECT_EQ(scenario.rules.faction(1), (Faction{"Red", parse_rule("B34/S23"), {0xe5, 0x48, 0x4d}, 100'000}));
  EXPECT_EQ(scenario.rules.faction(2), (Faction{"Blue", {}, {0, 0, 255}, 0}));
  EXPECT_EQ(scenario.rules.relation(2, 1), Relation::enemy);
  EXPECT_EQ(scenario.rules.relation(2, 3), Relation::ally);
  EXPECT_EQ(scenario.fill, (Fill{0, Layout::territories}));
  EXPECT_EQ(World(scenario).read({4, 2, 3, 2}), cells_of({"...", ".BA"}));
}

TEST(Scenario, ErrorsNameTheFileTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"sise = [8, 8]", R"(bad.toml:1: unknown key "sise"; did you mean "size"?)"},
      {two_factions + "rlue = 'B3/S23'", R"(bad.toml:6: unknown key "rlue" in faction; did you mean "rule"?)"},
      {two_factions + "rule = 'B9/S23'", "bad.toml:6: rule: the rule \"B9/S23\" has a 9"},
      {two_factions + "rule = 'B3/S1a'", "bad.toml:6: rule: the rule \"B3/S1a\" has 1a"},
      {two_factions + "weights = {Red = 0.3}", "bad.toml:6: Red: the weight 0.3 is off the scale"},
      {two_factions + "weights = {Blue = 1}", "bad.toml:6: Blue: \"Blue\" cannot give itself a weight"},
      {two_factions + "weights = {Rde = 1}", R"(bad.toml:6: Rde: unknown faction "Rde"; did you mean "Red"?)"},
      {two_factions + "weights = -2", "bad.toml:6: weights: expected a table"},
      {two_factions + "[[event]]\ngeneration = 5\nweights = {Red = 1}", "bad.toml:8: Red: say who gives this weight"},
      {two_factions + "rule = B3/S23", "bad.toml:6: not valid TOML"},
      {two_factions + "[[faction]]\nname = 'Red'", "bad.toml:7: name: two factions are named \"Red\""},
      {two_factions + "[[faction]]\nrule = 'B3'", "bad.toml:6: faction: name is missing"},
      {two_factions + "spontaneous = 0.001", "bad.toml:6: spontaneous: \"0.001\" is not a chance of 1 in X"},
      {two_factions + "spontaneous = 1e16", "up to 10^15"},
      {two_factions + "colour = 'red'", "bad.toml:6: colour: \"red\" is not a colour"},
      {two_factions + "[diplomacy]\nallies = [['Red', 'Bleu']]",
       R"(bad.toml:7: allies: unknown faction "Bleu"; did you mean "Blue"?)"},
      {two_factions + "[diplomacy]\nallies = [['Red', 'Blue']]\nenemies = [['Blue', 'Red']]",
       R"(bad.toml:8: enemies: "Blue" and "Red" are both allies and enemies)"},
      {two_factions + "[diplomacy]\nallies = [['Red', 'Red']]", "bad.toml:7: allies: \"Red\" is paired with itself"},
      {two_factions + "[start]\nfill = 50", "bad.toml:7: fill: a fill is a chance from 0 to 1"},
      {two_factions + "[start]\nfill = nan", "bad.toml:7: fill: a fill is a chance from 0 to 1"},
      {two_factions + "[start]\npattern = 'wide.rle'", "wide.rle: the pattern does not fit"},
      {two_factions + "[start]\npattern = 'third.rle'", "third.rle: the pattern has state 3, which has no faction"},
      {two_factions + "[start]\npattern = 'absent.rle'", "absent.rle: cannot be opened"},
      {two_factions + "[[event]]\ngeneration = 5\nremove = 'Red'\n[[event]]\ngeneration = 9\nfaction = 'Red'",
       "bad.toml:11: faction: unknown faction"},
      {two_factions + "[[event]]\ngeneration = 5\npattern = 'wide.rle'", "wide.rle: the pattern does not fit"},
      {two_factions + "[[event]]\nrule = 'B3'", "bad.toml:6: event: generation is missing"},
      {two_factions + "[[start.pattern]]\ncells = 'o!'\nturn = 45", "bad.toml:8: turn"},
      {"a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a = 1", "too many dots"},
      {"size = [0, 8]", "bad.toml:1: size: a world's width and height must be 1 or more"},
      {"size = [8, 99999999999]", "too large"},
      {"size = [8, 8]", "faction is missing"},
      {"size = [8, 8]\nfaction = []", "at least one faction"}};
  const Folder folder;
  folder.write("wide.rle", "x = 9, y = 1\n9o!");
  folder.write("third.rle", "x = 1, y = 1\nC!");
  for (const auto& entry : cases) {
    const std::string message = refusal([&] { load_scenario(folder.write("bad.toml", entry.first)).validate(); });
    EXPECT_THAT(message, HasSubstr(entry.second));
    EXPECT_THAT(message, HasSubstr("bad.toml:"));
  }
}

TEST(Scenario, OpensAsPeopleTypeIt) {
  const Folder folder;
  const Scenario scenario = load_scenario(folder.write(
      "typed.txt",
      "\xef\xbb\xbf# mine\r\nsize = \"64 X 32\"\r\nedges = \"Dead\"\r\nseed = 1e6\r\n[[faction]]\r\nname = \"赤\"\r\n"
      "rule = \"highlife\"\r\nspontaneous = 1e6\r\n[[faction]]\r\nname = \"Blue\"\r\n[diplomacy]\r\nallies = [\"赤\", "
      "\"BLUE\"]\r\n"
      "[start]\r\nfill = \"25 %\"\r\nlayout = \"Territories\""));
  EXPECT_EQ(scenario.size, (Size{64, 32}));
  EXPECT_EQ(scenario.edges, Edges::dead);
  EXPECT_EQ(scenario.seed, 1'000'000);
  EXPECT_EQ(scenario.rules.faction(1).spontaneous, 1'000'000);
  EXPECT_EQ(scenario.rules.relation(1, 2), Relation::ally);
  EXPECT_EQ(scenario.fill, (Fill{0.25, Layout::territories}));
}

TEST(Scenario, PlacesPatternsInEveryPose) {
  const Folder folder;
  const auto placed = [&](const std::string& pose) {
    const std::string text = two_factions + "[[start.pattern]]\nat = [4, 5]\ncells = \"x = 3, y = 2\\nAB!\"\n" + pose;
    return World(load_scenario(folder.write("pose.toml", text))).read({4, 5, 3, 3});
  };
  EXPECT_EQ(placed(""), cells_of({"AB.", "...", "..."}));
  EXPECT_EQ(placed("turn = 90"), cells_of({".A.", ".B.", "..."}));
  EXPECT_EQ(placed("turn = 180"), cells_of({"...", ".BA", "..."}));
  EXPECT_EQ(placed("turn = -90"), cells_of({"...", "B..", "A.."}));
  EXPECT_EQ(placed("flip = true"), cells_of({".BA", "...", "..."}));
  EXPECT_EQ(placed("flip = true\nturn = 90"), cells_of({"...", ".B.", ".A."}));
  EXPECT_EQ(placed("flip = true\nturn = 180"), cells_of({"...", "AB.", "..."}));
  EXPECT_EQ(placed("flip = true\nturn = 270"), cells_of({"A..", "B..", "..."}));
  EXPECT_EQ(placed("faction = 'Blue'"), cells_of({"BB.", "...", "..."}));
  EXPECT_EQ(placed("[[start.pattern]]\nat = [5, 5]\ncells = \"x = 2, y = 1\\nbo!\""), cells_of({"ABA", "...", "..."}));
  EXPECT_EQ(placed("[[start.pattern]]\nat = [5, 5]\ncells = \"x = 2, y = 1\\nbo!\"\nreplace = true"),
            cells_of({"A.A", "...", "..."}));
}

TEST(Scenario, EventsEqualTheSameEditsByHand) {
  const Folder folder;
  Scenario scenario = load_scenario(folder.write("events.toml", two_factions + R"([start]
    fill = 0.5
    [[event]]
    generation = 3
    add = "Gold"
    rule = "B2/S23"
    pattern = {cells = "2o!", at = [1, 2]}
    [[event]]
    generation = 0
    enemies = [["Red", "Blue"]]
    rule = "B34/S234"
    [[event]]
    generation = 6
    remove = "Red")"));
  scenario.size = {40, 40};
  World planned(scenario);
  planned.advance(6);
  EXPECT_EQ(planned.rules().size(), 2);
  planned.advance(4);

  scenario.events.clear();
  World by_hand(scenario);
  RuleSet rules = by_hand.rules();
  rules.set_relation(1, 2, Relation::enemy);
  rules.faction(1).rule = rules.faction(2).rule = parse_rule("B34/S234");
  by_hand.set_rules(rules);
  by_hand.advance(3);
  rules.add("Gold", parse_rule("B2/S23"));
  by_hand.set_rules(rules);
  by_hand.write({1, 2}, cells_of({"CC"}));
  by_hand.advance(3);
  rules.remove(1);
  by_hand.set_rules(rules);
  by_hand.advance(4);
  EXPECT_EQ(all_cells(planned), all_cells(by_hand));
  EXPECT_EQ(rows_of(planned.history()), rows_of(by_hand.history()));
}

TEST(Scenario, GivesAndTakesWeights) {
  const Folder folder;
  World world(load_scenario(folder.write("weights.toml", R"(size = 8
    faction = [{name = "Red", weights = {blue = -1.5}}, {name = "Blue"}]
    event = [{generation = 1, add = "Gold", weights = {Red = 2}},
             {generation = 2, weights = {Red = {Blue = "diplomacy"}, Blue = {Gold = 0}}}])")));
  EXPECT_EQ(world.rules().weight(1, 2), -1.5);
  EXPECT_EQ(world.rules().weight(2, 1), 0.5);
  world.advance(2);
  EXPECT_EQ(world.rules().weight(3, 1), 2);
  EXPECT_EQ(world.rules().weight(2, 3), 0);
  EXPECT_EQ(world.rules().one_way_weight(1, 2), std::nullopt);
}

TEST(Values, WholeNumbersAsPeopleTypeThem) {
  for (const char* text : {"2500000", "2_500_000", "2,500,000", "2.5e6", "25E+5", " 2500000.0 "}) {
    EXPECT_EQ(parse_generation(text), 2'500'000) << text;
  }
  EXPECT_EQ(parse_odds("1 in 10^15"), max_odds);
  EXPECT_EQ(parse_seed("18446744073709551615"), UINT64_MAX);
  for (const char* text : {"", "-1", "1.5", "2,5", "1.000", "e5", "1e", "0x10", "18446744073709551616", "1e300"}) {
    EXPECT_THAT(refusal([&] { parse_seed(text); }), HasSubstr("not a whole number")) << text;
  }
}

TEST(Scenario, EveryBuiltInOneStaysLively) {
  for (const std::string& name : builtin_scenarios()) {
    Scenario scenario = load_scenario(name);
    EXPECT_THAT(scenario.rules.warnings(), testing::IsEmpty());
    if (scenario.patterns.empty()) scenario.size = {512, 512};
    World world(scenario);
    world.advance(300);
    for (const std::uint64_t population : populations(world)) EXPECT_GT(population, 100) << name;
  }
}

TEST(Scenario, TheDefaultWarNeverSlumps) {
  Scenario scenario = builtin_scenario(builtin_scenarios().front());
  scenario.size = {512, 512};
  World world(scenario);
  world.advance(100);
  EXPECT_GT(std::ranges::min(rows_of(world.history())), 512 * 512 / 20);
}

}  // namespace
}  // namespace warlife::test
