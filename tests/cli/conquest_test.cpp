// Scoring by conquest and by ground, the wider sweeps, invasions and searches.

#include <numeric>
#include <set>

#include "core/text.hpp"
#include "support/lab.hpp"

namespace warlife::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Lab, AFrontThatStandsIsATruceAndOneThatMovesAConquest) {
  const Json all =
      Json::parse(succeed("warlife tournament Life highlife Maze Coral --trials 4 --json --output page.html"));
  std::map<std::string, std::string> verdicts;
  for (const Json& pair : all["pairs"]) verdicts[pair["names"].dump()] = pair["verdict"];
  EXPECT_EQ(verdicts[R"(["Life","highlife"])"], "truce");
  EXPECT_EQ(verdicts[R"(["Maze","Coral"])"], "truce");
  EXPECT_EQ(verdicts[R"(["Life","Maze"])"], "second");
  for (const Json& row : all["ratings"])
    EXPECT_NEAR(row["score"].get<double>(), (row["wins"].get<int>() + row["draws"].get<int>() / 2.0) / 24, 1e-6);
  EXPECT_EQ(browse("return text('h1 + .answer > *');"), all["answer"]);
  EXPECT_THAT(succeed("warlife tournament B34/S23 B34/S234 --trials 4"), testing::StartsWith("B34/S234 is best.\n"));
  EXPECT_THAT(succeed("warlife tournament --melee Life HighLife --trials 4"), testing::StartsWith("It is a truce"));
}

TEST_F(Lab, AMaturedGameReplaysByItsCommand) {
  for (const std::string options : {"", " --weight Red,Blue=0 --edges dead", " --melee Life --spontaneous 500"}) {
    succeed(
        "warlife tournament Maze B34/S23 --size 70x40 --mature 30 --generations 20 --score cells --score-last 1 "
        "--trials 2 --runs runs.csv" +
        options);
    const std::string row = succeed("tail -1 runs.csv");
    const std::size_t start = row.find("warlife view");
    const std::vector<double> cells = replay(row.substr(start, row.rfind('"') - start), 20);
    // The last row is of Red in a pair; in a melee, of the last rule, which has moved to the middle place.
    const bool is_melee = cells.size() == 3;
    EXPECT_NEAR(std::stod(std::string(split(row, ',')[is_melee ? 2 : 3])),
                cells[is_melee ? 1 : 0] / std::reduce(cells.begin(), cells.end()), 1e-6)
        << row;
  }
}

TEST_F(Lab, AFrozenConquestIsNeverOmitted) {
  const Json pair = Json::parse(succeed(
      "warlife tournament Life Maze --layout stripes --score cells --omit-frozen --trials 4 --json"))["pairs"][0];
  EXPECT_EQ(pair["losses"], 8);
}

TEST_F(Lab, AConquestsCheckpointIsScoredOtherwiseWithoutReplaying) {
  const std::string pair = "warlife tournament Life Maze --size 64 --generations 20 --trials 1 --checkpoint c.study";
  succeed(pair);
  EXPECT_THAT(shell(pair + " --score ground").errors, HasSubstr("4 of 4"));
}

TEST_F(Lab, AScenarioIsLaidOutFairlyUnlessTold) {
  const std::string war = "warlife tournament war --size 64 --generations 2 --trials 2 --json";
  EXPECT_EQ(Json::parse(succeed(war))["settings"][0]["layout"], "fair");
  succeed(war + " --layout territories --checkpoint c.study");
  EXPECT_EQ(Json::parse(succeed(war + " --checkpoint c.study"))["settings"][0]["layout"], "territories");
}

TEST_F(Lab, GroundAndCellsAreBothShownAndMayDisagree) {
  const std::string pair =
      "warlife tournament B34/S23 B3/S12345 --layout stripes --size 256x64 --generations 200 --trials 4 --json";
  const Json by_cells = Json::parse(succeed(pair + " --score cells"));
  const Json by_ground = Json::parse(succeed(pair + " --score ground"));
  EXPECT_EQ(by_cells["pairs"][0]["score"], by_cells["pairs"][0]["score_by_cells"]);
  EXPECT_EQ(by_ground["pairs"][0]["score"], by_cells["pairs"][0]["score_by_ground"]);
  EXPECT_EQ(by_cells["given"], Json::array({"B34/S23", "B3/S12345"}));
  EXPECT_EQ(by_cells["ratings"][0]["given"], 1);
  EXPECT_EQ(by_cells["ratings"][0]["bound"], "lower");

  const Json walls = Json::parse(succeed(
      "warlife tournament B/S012345678 B/S0123 --layout stripes --diplomacy ally --trials 4 --score cells --json "
      "--output page.html"));
  EXPECT_EQ(walls["disagreements"], 1);
  EXPECT_THAT(browse("return text('.warning')[0];").get<std::string>(), HasSubstr("disagree"));
}

TEST_F(Lab, MovingGamesAreMarkedAndCanBePlayedOn) {
  const std::string pair =
      "warlife tournament B34/S23 B34/S234 --size 512 --generations 100 --trials 4 --score ground --margin 0.45 --json";
  const Json unfinished = Json::parse(succeed(pair));
  EXPECT_EQ(unfinished["moving"], 8);
  EXPECT_EQ(unfinished["pairs"][0]["draws"], 8);
  const Json decided = Json::parse(succeed(pair + " --play-on 10000"));
  EXPECT_EQ(decided["moving"], 0);
  EXPECT_EQ(decided["pairs"][0]["losses"], 8);
}

TEST_F(Lab, AScenarioWithoutChanceGetsNoInterval) {
  const Json setting = Json::parse(
      succeed("warlife tournament war --size 64 --fill 1 --layout stripes --generations 1 --json"))["settings"][0];
  EXPECT_EQ(setting["exact"], true);
  EXPECT_EQ(setting["factions"][0]["win_chance_low"], setting["factions"][0]["win_chance_high"]);
}

TEST_F(Lab, EveryGameOfAWideSweepReplaysByItsCommand) {
  succeed(
      "warlife tournament B34/S23 B345/S23 --size 48 --generations 20 --score-last 1 --trials 1 --edges wrap,dead "
      "--spontaneous 0,50 --weight Red,Blue=-1,0.5 --runs runs.csv --output page.html");
  const std::string table = folder.read("runs.csv");
  const std::vector<std::string_view> rows = split(trim(table), '\n');
  ASSERT_EQ(rows.size(), 17);
  for (const std::string_view row : std::span(rows).subspan(1)) {
    const std::size_t start = row.find("warlife view");
    const std::vector<double> populations = replay(std::string(row.substr(start, row.rfind('"') - start)), 20);
    EXPECT_NEAR(std::stod(std::string(split(row, ',')[3])), populations[0] / (populations[0] + populations[1]), 1e-6)
        << row;
  }
  const Json seen = browse(
      "all('.phases button')[3].click(); return [all('.phases button').length, all('select').at(-3).selectedIndex];");
  EXPECT_EQ(seen, Json::array({4, 6}));
}

TEST_F(Lab, AMeleeGivesTheSameInABatchOnEveryEngine) {
  const std::string melee =
      "warlife tournament --melee Life Maze B34/S23 B2-a/S12 --size 70x40 --generations 40 --trials 5 --output ";
  succeed(melee + "a.html --engine reference; " + melee + "b.html --engine cpu; " + melee +
          "c.html --engine gl; cmp a.html b.html; cmp a.html c.html");
}

TEST_F(Lab, BatchedEventsGiveWhatASingleRunGives) {
  folder.write("plot.toml", R"(size = [70, 40]
faction = [{name = "A", rule = "B34/S23"}, {name = "B", rule = "B34/S23"}, {name = "C", rule = "B34/S23"}]
diplomacy.default = "enemy"
start = {fill = 0.4, layout = "fair", pattern = {cells = "3o!", faction = "B"}}
event = [{generation = 5, rule = "B345/S23", faction = "B"}, {generation = 9, add = "D", rule = "B34/S234"},
  {generation = 9, fill = 0.5, layout = "stripes"}, {generation = 20, remove = "A"}]
)");
  for (const int generations : {7, 9, 20, 31}) {
    const std::string length = " --generations " + std::to_string(generations);
    succeed("warlife tournament plot.toml --trials 5 --score-last 1 --runs runs.csv" + length);
    const std::string table = folder.read("runs.csv");
    const std::vector<double> populations = replay("warlife view plot.toml --seed 5", generations);
    EXPECT_NEAR(std::stod(std::string(split(split(trim(table), '\n').back(), ',')[2])),
                populations.back() / std::reduce(populations.begin(), populations.end()), 1e-6)
        << generations;
  }
}

TEST_F(Lab, InvadeMeasuresAFrontFromBothSides) {
  const Json all = Json::parse(
      succeed("warlife invade B34/S234 B34/S23 B/S --trials 4 --generations 400 --json --output page.html"));
  EXPECT_NEAR(all["speed"].get<double>(), 0.2, 0.02);
  EXPECT_LT(all["low"], all["speed"]);
  EXPECT_FALSE(all["droplet"].is_null());
  EXPECT_EQ(all["speeds"][1][0], -all["speed"].get<double>());
  EXPECT_TRUE(all["pairs"][1]["droplet"].is_null());
  EXPECT_EQ(browse("return all('tbody tr').length;"), 6);
  EXPECT_EQ(Json::parse(succeed("warlife invade B/S B/S012345678 --trials 2 --generations 100 --json"))["speed"], 0);
  EXPECT_THAT(shell("warlife invade Life").errors, HasSubstr("the host's"));
}

TEST_F(Lab, AStrongRuleKeepsToItsLimitsAndTakesGround) {
  const Json found =
      Json::parse(succeed("warlife evolve --goal strong --against B34/S23 Life --within B34/S23..B34/S234 --rounds 1 "
                          "--population 16 --json"));
  EXPECT_EQ(found["rule"], "B34/S234");
  EXPECT_NEAR(found["speed against B34/S23"].get<double>(), 0.2, 0.02);
  for (const char* options : {"--goal strong", "--within B0/S", "--weights 1..0", "--factions 9", "Life"})
    EXPECT_EQ(shell(std::string("warlife evolve ") + options).status, 2) << options;
}

TEST_F(Lab, ALivelySearchResumesAndItsScenarioIsItsCommand) {
  const std::string search =
      "warlife evolve --within B345/S2345 --rounds 2 --population 24 --checkpoint c.study --json";
  const Json found = Json::parse(succeed(search + " --output best.toml --output page.html"));
  EXPECT_GT(found["score"], 0.05);
  EXPECT_EQ(browse("return all('.card canvas').length;"), found["finalists"].size());
  EXPECT_EQ(browse("return all('.phases button').length;"), found["kinds"].size());
  std::set<std::string> kinds;
  for (const Json& best : found["kinds"]) EXPECT_TRUE(kinds.insert(best["kind"]).second);
  EXPECT_GT(kinds.size(), 1);
  const Json end = Json::parse(succeed("warlife run best.toml --generations 50 --json"));
  const std::string view = found["view"];
  EXPECT_EQ(replay(view.substr(0, view.find(" --speed")), 50)[0], end["factions"][0]["population"]);

  const Outcome resumed = shell("truncate -s 1500 c.study; " + search + " --threads 1");
  EXPECT_THAT(resumed.errors, HasSubstr("Going on from"));
  EXPECT_EQ(Json::parse(resumed.out)["finalists"], found["finalists"]);
}

TEST_F(Lab, ASearchesCheckpointWithoutKindsGivesTheSameFinalists) {
  const Outcome resumed =
      shell("cp " WARLIFE_SOURCE
            "/tests/data/search1.study old.study; "
            "warlife evolve --within B345/S2345 --rounds 2 --population 6 --checkpoint old.study --json");
  EXPECT_THAT(resumed.errors, HasSubstr("24 of 24"));
  const Json finalists = Json::parse(resumed.out)["finalists"];
  EXPECT_EQ(finalists.size(), 9);
  EXPECT_EQ(finalists[2]["score"], 0.072901);
}

TEST_F(Lab, ATournamentsCheckpointOfTheFirstReleaseGivesTheSameRatings) {
  const std::string command =
      "warlife tournament Life Maze --size 32 --generations 20 --trials 2 --checkpoint old.study --json";
  const Outcome resumed = shell("cp " WARLIFE_SOURCE "/tests/data/tournament1.study old.study; " + command);
  EXPECT_THAT(resumed.errors, HasSubstr("8 of 8"));
  const Json old = Json::parse(resumed.out)["ratings"][0];
  const Json by_ground = Json::parse(succeed(command + " --score ground"))["ratings"][0];
  const Json fresh = Json::parse(succeed("rm old.study; " + command + " --score cells"))["ratings"][0];
  EXPECT_THAT((std::vector{old["rating"], old["share"], by_ground["score"]}),
              ElementsAre(fresh["rating"], fresh["share"], fresh["score_by_ground"]));
  EXPECT_TRUE(old["score_by_ground"].is_null());
}

}  // namespace
}  // namespace warlife::test
