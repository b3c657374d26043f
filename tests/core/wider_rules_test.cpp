// Hensel's letters and one-way weights, in the rule set and in the reference's step.

#include "engine/reference/reference_rules.hpp"
#include "support/any_rules.hpp"
#include "support/support.hpp"

namespace warlife::test {
namespace {

using testing::HasSubstr;

TEST(Letters, AreWrittenAsGollyWritesThem) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"b2-as12", "B2-a/S12"}, {"B2NKIEC/S12", "B2-a/S12"}, {"12/2−a", "B2-a/S12"}, {"S34q2-i/B3", "B3/S2-i34q"},
      {"tlife", "B3/S2-i34q"}, {"B2aceikn/S1ce", "B2/S1"},  {"B2-aceikn/S", "B/S"}, {"B2-ae/S1-c", "B2-ae/S1e"},
      {"B2-ace/S", "B2ikn/S"}, {"B2a2c/S", "B2ac/S"}};
  for (const auto& [text, spelling] : cases) EXPECT_EQ(to_string(parse_rule(text)), spelling) << text;
  EXPECT_FALSE(parse_rule("B2aceikn/S1ce").has_letters());
}

TEST(Letters, SurviveTheirOwnSpelling) {
  check_property(300, [] {
    const Rule rule = with_any_letters(any_plain_rule());
    RC_ASSERT(parse_rule(to_string(rule)) == rule);
  });
}

TEST(Letters, ThatACountLacksAreRefused) {
  EXPECT_THAT(refusal([] { parse_rule("B2q/S"); }), HasSubstr("2q, but a count of 2 has only the letters aceikn"));
  EXPECT_THAT(refusal([] { parse_rule("B3/S8c"); }), HasSubstr("a count of 8 has no letters"));
  RuleSet rules = rules_of({"Life"});
  rules.faction(1).rule.birth_letters = Letters{1} << 49;
  EXPECT_THAT(refusal([&] { rules.validate(); }), HasSubstr("unknown letter"));
}

TEST(Letters, MatchOnlyWhereEveryNeighbourWeighsZeroOrOne) {
  RuleSet rules = rules_of({"B2i3/S", "B/S"}, Relation::ally);
  const auto born = [&](const reference::Neighbours& around) { return reference::normal_step(rules, 0, around) == 1; };
  EXPECT_TRUE(born({0, 0, 0, 1, 2, 0, 0, 0}));
  EXPECT_FALSE(born({1, 0, 0, 0, 2, 0, 0, 0}));
  rules.set_weight(1, 2, 0);
  EXPECT_TRUE(born({2, 2, 0, 1, 1, 0, 0, 2}));
  rules.set_weight(1, 2, -1);
  EXPECT_FALSE(born({2, 1, 0, 1, 1, 0, 0, 0}));
  EXPECT_TRUE(born({2, 1, 1, 1, 1, 0, 0, 0}));  // 3 is not narrowed
}

TEST(Weights, CountOneWayAndSupportOnlyWherePositive) {
  RuleSet rules = rules_of({"B2/S", "B2/S"}, Relation::enemy);
  rules.set_weight(1, 2, 2);
  EXPECT_EQ(rules.weight(2, 1), -1);
  EXPECT_EQ(reference::normal_step(rules, 0, {2, 0, 0, 0, 0, 0, 0, 0}), 1);
  EXPECT_EQ(reference::normal_step(rules, 0, {2, 2, 2, 2, 2, 0, 0, 0}), 0);  // a count of 10

  // Both count 2 here. Their supports are 4 and 2, and then 4 and 4.
  rules.set_weight(1, 2, -1);
  rules.set_weight(2, 1, 0);
  EXPECT_EQ(reference::normal_step(rules, 0, {1, 1, 1, 1, 2, 2, 0, 0}), 1);
  rules.faction(2).rule = parse_rule("B4/S");
  rules.set_weight(2, 1, 0.5);
  EXPECT_EQ(reference::normal_step(rules, 0, {1, 1, 1, 1, 2, 2, 0, 0}), 0);
}

TEST(Weights, OutlastDiplomacyAndFollowTheirFactions) {
  RuleSet rules = rules_of({"Life", "Life", "Life"});
  rules.set_weight(3, 2, -1.5);
  rules.set_relation(2, 3, Relation::ally);
  rules.remove(1);
  EXPECT_EQ(rules.weight(2, 1), -1.5);
  EXPECT_EQ(rules.weight(1, 2), 1);
  rules.set_weight(2, 1, std::nullopt);
  EXPECT_FALSE(rules.has_one_way_weights());
  EXPECT_EQ(rules.weight(2, 1), 1);
}

TEST(Weights, OffTheScaleAreRefused) {
  RuleSet rules = rules_of({"Life", "Life"});
  for (const double weight : {2.5, -2.5, 0.25, std::nan(""), HUGE_VAL})
    EXPECT_THAT(refusal([&] { rules.set_weight(1, 2, weight); }), HasSubstr("off the scale")) << weight;
  EXPECT_THAT(refusal([&] { rules.set_weight(1, 1, 1); }), HasSubstr("itself"));
  EXPECT_FALSE(rules.has_one_way_weights());
}

TEST(Weights, SpareAlliesTheWarningOfATie) {
  RuleSet rules = rules_of({"Life", "Life"}, Relation::ally);
  rules.set_weight(1, 2, 0);
  EXPECT_THAT(rules.warnings(), testing::IsEmpty());
}

}  // namespace
}  // namespace warlife::test
