#include "support/support.hpp"

namespace warlife::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Rule, EverySpellingGivesTheSameRule) {
  for (const char* text : {"B36/S23", "b36/s23", "B36S23", "S23/B36", "s23b36", "23/36", "B63/S32", " B36 / S23 ",
                           "B36/23", "B36_S23", "HighLife", "high life"}) {
    EXPECT_EQ(to_string(parse_rule(text)), "B36/S23") << text;
  }
  for (const char* text : {"B2", "B2/S", "B2/", "/2", "S/B2", "Seeds"})
    EXPECT_EQ(to_string(parse_rule(text)), "B2/S") << text;
  EXPECT_EQ(to_string(parse_rule("Day & Night")), "B3678/S34678");
  EXPECT_EQ(to_string(parse_rule("B/S")), "B/S");
}

TEST(Rule, EveryRuleSurvivesItsOwnSpelling) {
  for (std::uint16_t birth = 0; birth < 512; ++birth) {
    const Rule rule{birth, static_cast<std::uint16_t>(birth * 37 % 512)};
    ASSERT_EQ(parse_rule(to_string(rule)), rule);
  }
}

TEST(Rule, RefusalsNameTheKind) {
  const std::vector<std::pair<std::string, std::string>> cases = {{"B39/S23", "counts run from 0 to 8"},
                                                                  {"345/2/4V", "von Neumann"},
                                                                  {"B2/S/C3H", "hexagonal"},
                                                                  {"R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"},
                                                                  {"B2/S34H", "hexagonal"},
                                                                  {"B2/S013V", "von Neumann"},
                                                                  {"W110", "one-dimensional"},
                                                                  {"WireWorld", "unknown rule \"WireWorld\""},
                                                                  {"", "unknown rule"},
                                                                  {"B3/B3", "unknown rule"},
                                                                  {"23", "unknown rule"}};
  for (const auto& entry : cases)
    EXPECT_THAT(refusal([&] { parse_rule(entry.first); }), HasSubstr(entry.second)) << entry.first;
}

TEST(RuleSet, RemovingKeepsIdsAndDiplomacy) {
  RuleSet rules = rules_of({"B3/S23", "B36/S23", "B2/S"});
  rules.set_relation(3, 2, Relation::enemy);
  const FactionId last = rules.id(3);
  rules.remove(1);
  EXPECT_EQ(rules.find(last), 2);
  EXPECT_EQ(rules.relation(1, 2), Relation::enemy);
  EXPECT_EQ(rules.relation(2, 2), Relation::ally);
  const int added = rules.add("F1");
  EXPECT_GT(rules.id(added), last);
  EXPECT_EQ(rules.relation(added, 1), Relation::neutral);
  EXPECT_EQ(to_string(rules.faction(added).rule), "B3/S23");
}

TEST(RuleSet, HasLimits) {
  RuleSet rules = rules_of(std::vector<std::string>(max_factions, "B3/S23"));
  EXPECT_THAT(refusal([&] { rules.add("More"); }), HasSubstr("at most 31"));
  EXPECT_THAT(refusal([&] { rules.set_relation(2, 2, Relation::enemy); }), HasSubstr("itself"));
  rules.faction(2).name = "F1";
  EXPECT_THAT(refusal([&] { rules.validate(); }), HasSubstr("two factions are named \"F1\""));
  EXPECT_THAT(refusal([] { RuleSet().validate(); }), HasSubstr("at least one"));
  EXPECT_THAT(refusal([] { RuleSet().add("a\nb"); }), HasSubstr("control character"));
}

TEST(RuleSet, EveryFactionGetsItsOwnColour) {
  const RuleSet rules = rules_of(std::vector<std::string>(max_factions, "B3/S23"));
  for (const Faction& faction : rules.factions()) {
    EXPECT_EQ(std::ranges::count(rules.factions(), faction.colour, &Faction::colour), 1);
  }
}

TEST(RuleSet, WarnsOfAlliesThatAlwaysTie) {
  RuleSet rules = rules_of({"B3/S23", "B3/S2", "B36/S23"}, Relation::ally);
  EXPECT_THAT(rules.warnings(), ElementsAre(testing::AllOf(HasSubstr("\"F1\" and \"F2\" are"), HasSubstr("majority"))));
  rules.set_ties(Ties::majority);
  EXPECT_THAT(rules.warnings(), ElementsAre());
  rules.set_ties(Ties::none);
  rules.set_relation(1, 3, Relation::neutral);
  EXPECT_THAT(rules.warnings(), ElementsAre());
}

}  // namespace
}  // namespace warlife::test
