#include <thread>

#include "support/support.hpp"
#include "world/engines.hpp"

namespace warlife::test {
namespace {

using testing::HasSubstr;

class Worlds : public testing::TestWithParam<EngineKind> {
 protected:
  World blocks{scenario_of(rules_of({"B3/S23", "B3/S23", "B3/S23"}, Relation::enemy), {70, 6},
                           {"AA..BB..CC..CC", "AA..BB..CC..CC"}, {55, 2}),
               on(GetParam())};
};

INSTANTIATE_TEST_SUITE_P(Engines, Worlds, testing::ValuesIn(engine_kinds()),
                         [](const auto& engine) { return std::string(to_string(engine.param)); });

TEST_P(Worlds, FactionsComeAndGoAndTheHistoryRecordsIt) {
  blocks.advance(2);
  RuleSet rules = blocks.rules();
  rules.add("Late");
  blocks.set_rules(rules);
  blocks.write({10, 1}, cells_of({"DD", "DD"}));
  blocks.advance(1);
  rules.remove(1);
  rules.faction(1).rule = parse_rule("B/S");
  blocks.set_rules(rules);
  EXPECT_EQ(blocks.read({55, 2, 14, 1}), cells_of({"....AA..BB..BB"}));
  blocks.advance(1);

  const auto eras = blocks.history().eras();
  ASSERT_EQ(eras.size(), 3);
  EXPECT_EQ(eras[1].first_generation, 2);
  EXPECT_EQ(eras[2].rules, rules);
  const Folder folder;
  save_history(blocks.history(), folder / "history.csv");
  EXPECT_EQ(folder.read("history.csv"),
            "generation,F1,F2,F3,Late\n0,4,4,8,0\n1,4,4,8,0\n2,4,4,8,4\n3,0,4,8,4\n4,0,0,8,4\n");
}

TEST_P(Worlds, AnEditThatIsTakenBackLeavesNoEra) {
  blocks.advance(1);
  const RuleSet before = blocks.rules();
  RuleSet edited = before;
  edited.set_relation(1, 2, Relation::ally);
  blocks.set_rules(edited);
  blocks.set_rules(before);
  EXPECT_EQ(blocks.history().eras().size(), 1);
}

TEST_P(Worlds, AFactionThatWasTakenBackKeepsItsOwnColumn) {
  const RuleSet before = blocks.rules();
  for (const char* name : {"First", "Second"}) {
    RuleSet rules = blocks.rules();
    rules.add(name);
    blocks.set_rules(rules);
    blocks.advance(1);
    blocks.set_rules(before);
  }
  EXPECT_EQ(blocks.history().members().size(), 5);
}

TEST_P(Worlds, BadArgumentsChangeNothing) {
  const std::string digest = blocks.digest();
  EXPECT_THAT(refusal([&] { blocks.write({69, 0}, cells_of({"AA"})); }), HasSubstr("not inside"));
  EXPECT_THAT(refusal([&] { blocks.write({0, 0}, cells_of({"AD"})); }), HasSubstr("state 4"));
  EXPECT_THAT(refusal([&] { blocks.fill({1.5}, 1); }), HasSubstr("from 0 to 1"));
  EXPECT_THAT(refusal([&] { blocks.set_rules({}); }), HasSubstr("at least one"));
  EXPECT_THAT(refusal([&] { blocks.advance(-1); }), HasSubstr("forwards"));
  EXPECT_EQ(blocks.digest(), digest);
}

TEST_P(Worlds, AThrowingCallerLeavesTheHistoryWhole) {
  EXPECT_THROW(blocks.advance(max_generation, []() -> bool { throw std::logic_error("stop"); }), std::logic_error);
  EXPECT_EQ(blocks.history().last_generation(), blocks.generation());
}

TEST_P(Worlds, MoveBetweenThreads) {
  blocks.advance(1);
  std::thread([&] { blocks.advance(2); }).join();
  blocks.advance(1);
  EXPECT_EQ(populations(blocks), (Numbers{4, 4, 8}));
}

TEST_P(Worlds, TheDigestDependsOnSizeAndCellsAlone) {
  const auto digest = [](int factions, Size size, const std::string& row) {
    return World(scenario_of(rules_of(std::vector<std::string>(factions, "B2/S")), size, {row}), on(GetParam()))
        .digest();
  };
  EXPECT_EQ(digest(2, {9, 2}, "A.B"), digest(20, {9, 2}, "A.B"));
  EXPECT_NE(digest(2, {9, 2}, "A.B"), digest(2, {9, 2}, "B.A"));
  EXPECT_NE(digest(2, {9, 2}, "A.B"), digest(2, {10, 2}, "A.B"));
}

TEST_P(Worlds, TooLargeForMemorySaysHowMuchItNeeds) {
  const Scenario scenario = soup(rules_of({"B3/S23"}), {4'000'000, 4'000'000});
  EXPECT_THAT(refusal([&] { const World world(scenario, on(GetParam())); }),
              testing::ContainsRegex("too large.* needs .+B of memory"));
}

}  // namespace
}  // namespace warlife::test
