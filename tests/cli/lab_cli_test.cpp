// The lab as its users see it: commands, files, and reports in a browser.

#include <nlohmann/json.hpp>

#include "support/lab.hpp"

namespace warlife::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;
using testing::StartsWith;

TEST(LabCheckpoint, KeepsTheBytesOfTheFirstRelease) {
  const Outcome outcome = Folder().shell(R"(set -e
    survey() { warlife survey Life Seeds --size 16 --generations 8 --trials 2 --threads 1 --engine cpu "$@"; }
    pinned=)" WARLIFE_SOURCE R"(/tests/data/survey1.study
    survey --checkpoint new.study >new.txt; cmp new.study $pinned
    cp $pinned old.study; survey --checkpoint old.study | cmp - new.txt)");
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_THAT(outcome.errors, testing::HasSubstr("4 of 4"));
}

TEST_F(Lab, RefusesBadInputBeforeAnyWork) {
  folder.write("rules.txt", "B3/S23\nB36/S23\nB2/S34H\n");
  folder.write("good.csv", "rule\nB3/S23\n");
  for (const auto& [command, cause] : std::vector<std::pair<std::string, std::string>>{
           {"tournament rules.txt", "rules.txt:3: \"B2/S34H\" is a hexagonal rule"},
           {"survey rules.txt", "rules.txt:3"},
           {"survey missing.txt", "missing.txt"},
           {"survey", "--all"},
           {"survey B2a/S..B2ac/S", "same letters and states at both ends"},
           {"survey good.csv --output ./good.csv", "would be replaced"},
           {"survey Life --output a.png", "extension"},
           {"survey Life --checkpoint good.csv", "not the checkpoint of a study"},
           {"survey Life --size 9000", "too large"},
           {"survey --all --trials 100000", "memory"},
           {"tournament B3/S23", "two or more"},
           {"tournament B/S..B/S012345678", "from 2 to 256 rules, not 512"},
           {"tournament Life Maze --generations 1,000", "a comma parts the values"},
           {"tournament Life Maze --generations 50,100 --score-last 60", "only 50 generations"},
           {"tournament Life Maze --diplomacy enemy,nutral", "did you mean"}}) {
    const Outcome outcome = shell("warlife " + command);
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_THAT(outcome.errors, HasSubstr(cause));
  }
  EXPECT_THAT(folder.list(), testing::ElementsAre("good.csv", "rules.txt"));
}

TEST_F(Lab, StudiesRulesWithLettersAlikeOnEveryEngine) {
  for (const std::string study : {"tournament B2-a/S12 tlife Life", "survey B2-a/S12..B2-a/S123 Life"}) {
    const std::string command = "warlife " + study + " --size 32 --generations 30 --trials 2 --output out.csv";
    succeed(command + " --engine reference");
    const std::string expected = folder.read("out.csv");
    EXPECT_THAT(expected, HasSubstr("B2-a/S12"));
    for (const char* engine : {"cpu", "gl"}) {
      succeed(command + " --engine " + engine);
      EXPECT_EQ(folder.read("out.csv"), expected) << study << ' ' << engine;
    }
  }
}

TEST_F(Lab, GoesOnAfterAnInterruptionOrAKill) {
  const std::string study = "warlife survey B3/S..B3678/S2345 --size 32 --generations 60 --trials 1";
  succeed(study + " --output whole.csv");
  const std::string started =
      study +
      " --engine reference --threads 1 --output parts.csv & "
      "until [ $(cat cache/warlife/* | wc -c) -gt 1000 ] || ! kill -0 $!; do sleep 0.01; done; kill -";
  for (const std::string signal : {"TERM", "KILL"}) {
    const Outcome first = shell(started + signal + " $!; wait $!");
    EXPECT_EQ(first.status, signal == "TERM" ? 130 : 137);
    EXPECT_THAT(shell(study + " --output parts.csv").errors, HasSubstr("of 128 soups are done"));
    EXPECT_EQ(folder.read("parts.csv"), folder.read("whole.csv"));
    EXPECT_EQ(succeed("ls cache/warlife"), "");
  }
  EXPECT_THAT(folder.read("whole.csv"),
              StartsWith("rule,density,activity,entropy,damage,settle_time,period,settled,unsettled"));
}

TEST_F(Lab, ATournamentsPageShowsItsGames) {
  const Json result = Json::parse(
      succeed("warlife tournament B34/S23 Life,HighLife --diplomacy enemy,neutral --size 64 --generations 80 "
              "--trials 3 --score-last 1 --seed 18446744073709551614 --output page.html --runs runs.csv --json"));
  ASSERT_EQ(result["settings"].size(), 2);
  const Json seen = browse(R"(
    const rules = () => text('table:has(.interval) td:first-child');
    const setting = document.querySelector('select');
    setting.selectedIndex = setting.options.length - 1;
    setting.onchange();
    const before = rules();
    press('Rating');
    press('Rating');
    const after = rules();
    all('tr[tabindex]')[9].click();
    return {before, after, share: text('.chosen td')[3], side: text('.chosen td')[2], commands: text('code'), pictures: all('canvas').length};)");
  EXPECT_EQ(seen["before"][0], result["ratings"][0]["name"]);
  EXPECT_EQ(seen["after"][0], result["ratings"][2]["name"]);
  EXPECT_EQ(seen["pictures"], 4);
  const std::vector<double> cells = replay(seen["commands"][1], 80);
  EXPECT_NEAR(100 * cells[seen["side"] == "Red" ? 0 : 1] / (cells[0] + cells[1]),
              std::stod(seen["share"].get<std::string>()), 0.06);
  EXPECT_THAT(folder.read("runs.csv"), HasSubstr(seen["commands"][1].get<std::string>()));
  succeed(seen["commands"][0].get<std::string>() + " --engine gl --output again.html");
  EXPECT_TRUE(folder.read("again.html") == folder.read("page.html"));
}

TEST_F(Lab, ASurveysPageFindsAnyOfAllRules) {
  succeed("warlife survey --all --size 16 --generations 4 --trials 1 --output page.html");
  const Json seen = browse(R"(
    press('Density');
    const densest = text('tbody td')[2];
    const field = document.querySelector('input');
    field.value = 'b36/s23';
    field.oninput();
    await new Promise(done => setTimeout(done, 300));
    const pixels = document.querySelector('.card canvas').getContext('2d').getImageData(0, 0, 16, 16).data;
    return {densest, row: text('.chosen td'), view: text('.card code')[0], rows: all('tr').length,
            lit: pixels.filter((value, at) => at % 4 === 0 && value > 128).length};)");
  EXPECT_EQ(seen["densest"], "1.0000");
  EXPECT_EQ(seen["row"][0], "B36/S23");
  EXPECT_LT(seen["rows"], 50);
  const double cells = replay(seen["view"], 4).front();
  EXPECT_EQ(seen["lit"], cells);
  EXPECT_NEAR(std::stod(seen["row"][2].get<std::string>()), cells / 256, 1e-4);
}

TEST_F(Lab, AMeleesCommandsReplayItsGames) {
  succeed(
      "warlife tournament --melee Maze B34/S23 B35/S235 --size 48 --generations 30 --score-last 1 --trials 2 --runs "
      "r.csv");
  const std::string row = succeed("grep '^Maze,2,' r.csv");  // the first rule, which has moved to the last place
  const std::vector<double> cells = replay(row.substr(row.find('"') + 1, row.rfind('"') - row.find('"') - 1), 30);
  EXPECT_NEAR(cells[2] / (cells[0] + cells[1] + cells[2]), std::stod(row.substr(7)), 1e-6);
}

TEST_F(Lab, AWarsPageKeepsNamesAsText) {
  folder.write("it's.toml", R"(size = 48
    faction = [{name = "</script><img src=x onerror=boom()>", rule = "B34/S23"}, {name = "=1+1", rule = "B34/S23"}]
    diplomacy = {default = "enemy"}
    start = {fill = 0.4, layout = "territories"})");
  succeed(
      R"(warlife tournament "it's.toml" --generations 40 --score-last 1 --trials 5 --output page.html --output t.csv)");
  const Json seen = browse(R"(
    all('tr[tabindex]')[2].click();
    return {images: all('img').length, cells: text('td'), share: text('.chosen td')[2], view: text('.card code')[0]};)");
  EXPECT_EQ(seen["images"], 0);
  EXPECT_THAT(seen["cells"].get<std::vector<std::string>>(), testing::Contains("</script><img src=x onerror=boom()>"));
  const std::vector<double> cells = replay(seen["view"], 40);
  EXPECT_NEAR(100 * std::max(cells[0], cells[1]) / (cells[0] + cells[1]), std::stod(seen["share"].get<std::string>()),
              0.06);
  EXPECT_THAT(folder.read("t.csv"), HasSubstr("\n'=1+1,"));
}

}  // namespace
}  // namespace warlife::test
