// Pattern files as people have them.

#include "support/support.hpp"

namespace warlife::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

class Patterns : public testing::Test {
 protected:
  Scenario open(const std::string& content, const LoadOptions& options = {}) {
    Scenario scenario = load_scenario(folder.write("pattern.txt", content), options);
    scenario.validate();
    return scenario;
  }

  Patch cells(const std::string& content, const LoadOptions& options = {}) {
    return open(content, options).patterns.at(0).cells.read();
  }

  /// A macrocell of one cell in each of two opposite corners, or of every cell.
  static std::string vast(int level, bool full) {
    std::string text = full ? "[M2]\n1 1 1 1 1\n" : "[M2]\n1 1 0 0 0\n";
    for (int node = 1; node < level; ++node) {
      const std::string child = " " + std::to_string(node);
      const std::string middle = full ? child : " 0";
      text.append(std::to_string(node + 1))
          .append(child)
          .append(middle)
          .append(middle)
          .append(full || node == level - 1 ? child : " 0") += '\n';
    }
    return text;
  }

  Folder folder;
  const Patch glider = cells_of({".A.", "..A", "AAA"});
};

TEST_F(Patterns, AGliderInEveryFormatAndState) {
  for (const std::string& content :
       {"#N Glider\r\n#C x = 1! 3o$\r\nx = 3, y = 3, rule = b3/s23\r\nbo$2bo$3o!"s,
        "\xef\xbb\xbfx=1,y=1,rule=23/3\rbo$2b\ro$3o!\rthanks"s, "x = 9, y = 9\n2$3bo5b$\n#C inside\n4bx$2b3o$!"s,
        "x = 3, y = 3, rule = Life\n.A$2.A$3A"s, "bo$2bo$3o!"s, "\n  .O.\n  ..O\n  OOO\n  "s,
        "x = 5, y = 3, rule = LifeHistory\nBBCBF$DBBAF$.EAAF!"s, "!Name: Glider\n!\n.O\n..O\nOOO\n"s,
        "\n.*. \r\n..* \r\n***\x1a"s, "#Life 1.05\n#D two blocks\n#N\n#P -1 1\n***\n#P 0 -1\n*\n.*\n"s,
        "#Life 1.06\n1 1\n0 -1\n-1 1\n1\t0\n0 1"s, "[M2] (golly 2.0)\n#R B3/S23\n.*$..*$***$\n4 0 1 0 0\n"s,
        "[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n"s,
        "\xff\xfe.\0O\0\n\0.\0.\0O\0\n\0O\0O\0O\0"s}) {
    EXPECT_EQ(cells(content), glider) << content;
    EXPECT_EQ(open(content).rules.faction(1).rule, Rule{});
    ASSERT_EQ(folder.shell("(head -c 9 pattern.txt | gzip; tail -c +10 pattern.txt | gzip) > packed").status, 0);
    EXPECT_EQ(cells(folder.read("packed")), glider) << content;
  }
}

TEST_F(Patterns, RulesAndGenerationsComeFromEachFormatsOwnPlace) {
  for (const char* content :
       {"#r 23/36\n#CXRLE Gen=12\no!", "#CXRLE Pos=-9,9 Gen=12\n#R -5 -5\nx=1,y=1,rule=HighLife\no!",
        "#CXRLE Gen=12\nx = 1, y = 1, rule: B36/S23\no!", "#Life 1.05\n#R 23/36\n#G 12\n*",
        "[M2]\n#R B36/S23\n#G 12\n*$\n"}) {
    EXPECT_EQ(to_string(open(content).rules.faction(1).rule), "B36/S23") << content;
    EXPECT_EQ(open(content).generation, 12) << content;
  }
}

TEST_F(Patterns, BoundedGridsUseGollysCoordinates) {
  const auto world = [&](const std::string& content) { return all_cells(World(open(content))); };
  EXPECT_EQ(world("x = 3, y = 1, rule = B3/S23:T5,3\n2bo!"), cells_of({".....", "...A.", "....."}));
  EXPECT_EQ(world("#CXRLE Pos=-2,1\nx = 1, y = 1, rule = B3/S23:t5,3\no!"), cells_of({".....", ".....", "A...."}));
  EXPECT_EQ(world("[M2]\n#R B3/S23:T3\n*$\n4 0 0 0 1\n"), cells_of({"...", "...", ".A."}));
  EXPECT_EQ(open("x = 1, y = 1, rule = B3/S23:P5,3\no!").edges, Edges::dead);
  EXPECT_GE(open("o!").size.width, 1025);
}

TEST_F(Patterns, ImmigrationIsTwoAllies) {
  const RuleSet rules = open("x = 2, y = 1, rule = Immigration\nAB!").rules;
  EXPECT_EQ(rules.relation(1, 2), Relation::ally);
  EXPECT_EQ(rules.ties(), Ties::majority);
}

TEST_F(Patterns, AMacrocellIsSizedByItsCellsHoweverDeepItsRoot) {
  // Four cells around the very middle of the root.
  std::string text = "[M2]\n#R B3/S23:T4,4\n1 0 0 0 1\n1 0 0 1 0\n1 0 1 0 0\n1 1 0 0 0\n";
  for (int level = 2; level < 200; ++level) {
    for (int quarter = 0; quarter < 4; ++quarter) {
      text += std::to_string(level);
      for (int child = 0; child < 4; ++child)
        (text += ' ') += std::to_string(child == 3 - quarter ? 4 * level - 7 + quarter : 0);
      text += '\n';
    }
  }
  EXPECT_EQ(all_cells(World(open(text + "200 793 794 795 796\n"))), cells_of({"....", "....", ".AA.", ".AA."}));
}

TEST_F(Patterns, RefusalsNameTheFileAndTheKind) {
  const auto with_rule = [](const std::string& rule) { return "x = 1, y = 1, rule = " + rule + "\nyO!"; };
  const std::vector<std::pair<std::string, std::string>> cases = {
      {with_rule("345/2/40"), ":1: the rule \"345/2/40\" has too many states"},
      {with_rule("B2-q/S12:T9"), ":1: the rule \"B2-q/S12\" has 2q"},
      {with_rule("WireWorld"), "\"WireWorld\": warlife does not run Golly's rule tables"},
      {with_rule("B3/S23:K20*,10"), "Klein bottle"},
      {with_rule("B3/S23:T20+3,10"), "shifted torus"},
      {with_rule("B3/S23:C9,9"), "cross-surface"},
      {with_rule("B3/S23:S9"), "sphere"},
      {with_rule("B3/S23:T0,9"), "infinite"},
      {with_rule("B3/S23:T2000000000,9"), "too large"},
      {with_rule("B3/S23"), ":2: state 255 has no faction"},
      {"x = 9, y = 1, rule = B3/S23:T5\n9o!", "does not fit"},
      {"x = 3, y = 3\nbo$2bo$", "truncated"},
      {"x = 3, y = 1\no18446744073709551617bo!", "too large"},
      {"x = 1, y = 1\no2000000000$9000000bo!", "too large"},
      {"x = 3, y = 3\nbo$\n2b?$3o!", ":3: RLE has no \"?\""},
      {"#Life 1.05\n.*\n.Q", ":3: a row of cells"},
      {"#Life 1.06\n1 1\n2", ":3: expected a column and a row"},
      {"[M2]\n*$\n4 1 0 0 7", ":3: missing node 7"},
      {"[M2]\n*$\n5 1 0 0 0", "wrong level"},
      {"[M2]\n*$\n.*$\n", "truncated"},
      {vast(31, true), "too large"},
      {vast(300, true), "too large"},
      {vast(40, false), "too large"},
      {"x = 1, y = 1, rlue = B36/S23\no!", ":1: cannot read"},
      {"x = 3, y = 3\nb0$2b0$30!", "the letter o"},
      {"!Box: 2,3\nOO\nO.", "truncated"},
      {"PK\x03\x04", "zip"},
      {"\x89PNG\r\n", "PNG"},
      {"a\0b"s, "binary"},
      {" \n", "empty"},
      {"Dear reader,\nhello", "not a pattern"},
      {"<html>", "not a pattern"},
      {"#C only this", "no cells"},
      {"\x1f\x8b\x08", "truncated"}};
  for (const auto& entry : cases) {
    const std::string message = refusal([&] { open(entry.first); });
    EXPECT_THAT(message, testing::AllOf(HasSubstr("pattern.txt"), HasSubstr(entry.second)))
        << entry.first.substr(0, 60);
  }
}

TEST_F(Patterns, ARuleLoadsForeignCellsAnyway) {
  const LoadOptions seeds{parse_rule("Seeds")};
  const std::string content = "x = 3, y = 3, rule = WireWorld:K9*,9\n.A$2.C$ByOA!";
  EXPECT_EQ(cells(content, seeds), glider);
  EXPECT_EQ(open(content, seeds).rules.faction(1).rule, seeds.pattern_rule);
}

TEST_F(Patterns, AFilePastTheLimitsIsRefusedUnderAMemoryCap) {
  const Outcome outcome = folder.shell(R"(truncate -s 3G long.rle
    head -c 10000000 /dev/zero | tr '\0' b | gzip > part; for i in {1..60}; do cat part; done > bomb.rle.gz
    echo 'o1999999999$99999bo!' > wide.rle
    ulimit -d 2000000; for file in long.rle bomb.rle.gz wide.rle; do warlife run $file --engine cpu; echo $?; done)");
  EXPECT_EQ(outcome.out, "2\n2\n2\n");
  EXPECT_THAT(outcome.errors,
              testing::ContainsRegex("long.rle: too large.*bomb.rle.gz: too large.*wide.rle:.* too large"));
}

}  // namespace
}  // namespace warlife::test
