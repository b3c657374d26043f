// Outside truth, on every engine: the rules page's examples, and what is known about Life.

#include "support/support.hpp"
#include "world/engines.hpp"

namespace warlife::test {
namespace {

class Facts : public testing::TestWithParam<EngineKind> {
 protected:
  /// The next state of the middle cell of three rows.
  static int next(const RuleSet& rules, const std::vector<std::string>& rows) {
    World world(scenario_of(rules, {5, 5}, rows, {1, 1}), on(GetParam()));
    world.advance(1);
    return world.read({2, 2, 1, 1}).get(0, 0);
  }

  static World after(std::int64_t generations, const Scenario& scenario) {
    World world(scenario, on(GetParam()));
    world.advance(generations);
    return world;
  }

  const RuleSet life = rules_of({"B3/S23"});
  const std::vector<std::string> glider = {".A.", "..A", "AAA"};
};

INSTANTIATE_TEST_SUITE_P(Engines, Facts, testing::ValuesIn(engine_kinds()),
                         [](const auto& engine) { return std::string(to_string(engine.param)); });

TEST_P(Facts, AnEnemyTakesOneOff) {
  const RuleSet rules = rules_of({"B3/S23", "B3/S0"}, Relation::enemy);
  EXPECT_EQ(next(rules, {"AAA", "...", "B.."}), 0);
  EXPECT_EQ(next(rules, {"AAA", "..A", "B.."}), 1);
  EXPECT_EQ(next(rules, {"A..", ".B.", "..."}), 0);  // -1 is not 0
}

TEST_P(Facts, ANeutralCountsAHalf) {
  const RuleSet rules = rules_of({"B3/S23", "B/S"});
  EXPECT_EQ(next(rules, {"AAB", ".A.", "..."}), 0);
  EXPECT_EQ(next(rules, {"ABB", ".A.", "..."}), 1);
  EXPECT_EQ(next(rules, {"BBB", "...", "BBB"}), 1);
}

TEST_P(Facts, SupportDecidesAndATieGivesNothing) {
  const RuleSet rules = rules_of({"B35/S", "B34/S"});
  EXPECT_EQ(next(rules, {"AAA", "A..", "BB."}), 1);
  EXPECT_EQ(next(rules, {"AA.", "...", "BB."}), 0);
}

TEST_P(Facts, MajorityBreaksATie) {
  RuleSet rules = rules_of({"B34/S23", "B34/S23"}, Relation::ally);
  EXPECT_EQ(next(rules, {"ABB", "...", "..."}), 0);
  rules.set_ties(Ties::majority);
  EXPECT_EQ(next(rules, {"ABB", "...", "..."}), 2);
  EXPECT_EQ(next(rules, {"ABB", "A..", "..."}), 0);
}

TEST_P(Facts, SpontaneousBirthsYieldAndCancel) {
  RuleSet rules = rules_of({"B3/S", "B/S", "B/S"}, Relation::enemy);
  rules.faction(2).spontaneous = 1;
  EXPECT_EQ(next(rules, {"...", "...", "..."}), 2);
  EXPECT_EQ(next(rules, {"AAA", "...", "..."}), 1);
  EXPECT_EQ(next(rules, {"...", ".A.", "..."}), 0);
  rules.faction(3).spontaneous = 1;
  EXPECT_EQ(next(rules, {"...", "...", "..."}), 0);
}

TEST_P(Facts, OnASingleCellTorusACellIsItsOwnEightNeighbours) {
  EXPECT_EQ(populations(after(3, scenario_of(rules_of({"B/S8"}), {1, 1}, {"A"}))), Numbers{1});
  EXPECT_EQ(populations(after(1, scenario_of(rules_of({"B/S01234567"}), {1, 1}, {"A"}))), Numbers{0});
}

TEST_P(Facts, AGliderCirclesATorus) {
  const Scenario scenario = scenario_of(life, {35, 7}, glider);
  EXPECT_EQ(after(4, scenario).read({1, 1, 3, 3}), cells_of(glider));
  EXPECT_EQ(after(140, scenario).digest(), after(0, scenario).digest());
}

TEST_P(Facts, AGliderBecomesABlockInADeadCorner) {
  Scenario scenario = scenario_of(life, {8, 8}, glider);
  scenario.edges = Edges::dead;
  EXPECT_EQ(after(40, scenario).read({5, 5, 3, 3}), cells_of({"...", ".AA", ".AA"}));
}

TEST_P(Facts, DiehardLasts130Generations) {
  const Numbers rows =
      rows_of(after(130, scenario_of(life, {64, 64}, {"......A.", "AA......", ".A...AAA"}, {28, 20})).history());
  EXPECT_EQ(rows[129], 2);
  EXPECT_EQ(rows[130], 0);
}

TEST_P(Facts, ImmigrationIsLifeWhenColourIsIgnored) {
  RuleSet rules = rules_of({"B3/S23", "B3/S23"}, Relation::ally);
  rules.set_ties(Ties::majority);
  const Numbers colours = populations(after(60, soup(rules, {70, 50})));
  EXPECT_EQ(populations(after(60, soup(life, {70, 50}))), Numbers{colours[0] + colours[1]});
}

TEST(LifeFacts, TheRPentominoSettlesAt116) {
  World world(scenario_of(rules_of({"B3/S23"}), {700, 700}, {".AA", "AA.", ".A."}, {350, 350}));
  world.advance(1110);
  const Numbers rows = rows_of(world.history());
  EXPECT_EQ(rows[821], 319);
  EXPECT_EQ(rows[1102], 118);
  EXPECT_EQ(Numbers(rows.begin() + 1103, rows.end()), Numbers(8, 116));
}

}  // namespace
}  // namespace warlife::test
