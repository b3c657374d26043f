// The program as scripts see it.

#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace warlife::test {
namespace {

using Json = nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

class Cli : public testing::Test {
 protected:
  Json json(const std::string& arguments) {
    const Outcome outcome = folder.shell("warlife " + arguments + " --json");
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return Json::parse(outcome.out);
  }

  void expect_failure(const std::string& command, int status, const std::string& cause) {
    const Outcome outcome = folder.shell(command);
    EXPECT_EQ(outcome.status, status) << command;
    EXPECT_THAT(outcome.errors, HasSubstr(cause)) << command;
  }

  Folder folder;
};

TEST_F(Cli, ALinkOpensAtItsGeneration) {
  const Json made = json("run sparks --size 96x64 --generations 30 --link");
  folder.write("link.txt", made["link"]);
  EXPECT_EQ(json("run \"$(cat link.txt)\" --generations 0")["digest"], made["digest"]);
  EXPECT_EQ(json("run link.txt --generations 5")["digest"], json("run sparks --size 96x64 --until 35")["digest"]);
  expect_failure("sed s/generation=30/generation=1e12/ link.txt | warlife run -", 2, "give --until 1000000000000");
  expect_failure("warlife run life --size 16385x64 --link", 2, "too large for a browser or a link");
}

TEST_F(Cli, RunReportsAndWritesEverything) {
  const Json result =
      json("run --size 96x64 --generations 3 --engine gl --output a.rle --output b.png --history h.csv");
  EXPECT_EQ(result["engine"], "gl");
  EXPECT_EQ(result["width"], 96);
  EXPECT_EQ(result["generation"], 3);
  EXPECT_NEAR(result["cells_per_second"].get<double>() * result["seconds"].get<double>(), 96 * 64 * 3, 1);
  EXPECT_EQ(result["factions"][0]["rule"], "B34/S23");
  EXPECT_EQ(result["digest"], json("run war --size 96x64 --until 3 --engine reference")["digest"]);
  EXPECT_THAT(folder.list(), ElementsAre("a.rle", "b.png", "h.csv"));
  EXPECT_THAT(folder.read("h.csv"), HasSubstr("\n3," + result["factions"][0]["population"].dump() + ","));
}

TEST_F(Cli, OverridesEqualTheSameScenarioInAFile) {
  folder.write("same.toml", R"(size = "50x40"
    seed = 9
    faction = [{name = "Red", rule = "B2/S3"}, {name = "Blue", rule = "B36/S23"}, {name = "Gold", rule = "B36/S23"},
               {name = "Jade", rule = "B36/S23"}, {name = "A,B", rule = "B3/S4"}]
    start = {fill = 0.25}
    [diplomacy]
    default = "enemy"
    allies = [["Red", "A,B"]]
    neutrals = [["Blue", "A,B"], ["Gold", "A,B"]])");
  EXPECT_EQ(
      json("run same.toml --generations 5")["digest"],
      json("run --size 50x40 --seed 9 --fill 25% --layout mixed --rule Red=B2/S3 --rule HighLife --rule A,B=B3/S4 "
           "--ally Red,A,B --enemy A,B,Jade --generations 5")["digest"]);
}

TEST_F(Cli, WeightsEqualTheSameScenarioInAFile) {
  const std::string run = "run spirals --size 64 --generations 20 ";
  const Json plain = json(
      "run --size 64 --generations 20 --factions B345/S2345,B345/S2345,B345/S2345 --fill 0.5 "
      "--layout territories --weight Red,Blue=0 --weight Blue,Gold=0 --weight Gold,Red=0 "
      "--weight Red,Gold=-2 --weight Blue,Red=-2 --weight Gold,Blue=-2");
  EXPECT_EQ(json(run)["digest"], plain["digest"]);
  EXPECT_NE(json(run + "--weight Red,Blue=diplomacy")["digest"], plain["digest"]);
  EXPECT_THAT(folder.shell("warlife " + run + "--ally Red,Blue").errors, HasSubstr("weights outlast"));
}

TEST_F(Cli, BadInputIsStatus2) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"run --history x.gif --output ./x.gif", "would be replaced"},
      {"rnu", "did you mean \"run\""},
      {"run --generation 5", "did you mean \"--generations\""},
      {"run --generations -5", "--generations"},
      {"run --generations 1 --until 2", "not both"},
      {"run --engine vulkan", "unknown engine"},
      {"run wra", "did you mean \"war\""},
      {"run war life", "one argument too many"},
      {"run absent.toml", "absent.toml: cannot be opened"},
      {"run war --rule Pink=B3/S23", "unknown faction \"Pink\""},
      {"run --ally Red,Blue --enemy Blue,Red", "cannot be both"},
      {"run --weight Red,Blue=3", "--weight: the weight 3 is off the scale"},
      {"run --weight Red,Blue", "two names and a weight"},
      {"run --size 1000000x1000000", "GB of memory"},
      {"run --generations 1e12 --output out.jpeg", "unknown extension"},
      {"run --generations 1e12 --history no/h.csv", "folder does not exist"}};
  for (const auto& [arguments, cause] : cases) expect_failure("warlife " + arguments, 2, cause);
  EXPECT_THAT(folder.list(), ElementsAre());
}

TEST_F(Cli, NotesAnEmptyWorldAndAlliesThatAlwaysTie) {
  folder.write("twins.toml", "size = 8\nfaction = [{name = 'A'}, {name = 'B'}]\ndiplomacy.default = 'ally'");
  const Outcome outcome = folder.shell("warlife run twins.toml");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.errors, testing::AllOf(HasSubstr("world is empty"), HasSubstr("majority")));
}

TEST_F(Cli, ANamedEngineNeverFallsBack) {
  const std::string no_driver = "__EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent ";
  expect_failure(no_driver + "warlife run --size 8 --engine gl", 1, "OpenGL 4.3 is not available");
  expect_failure("MESA_GL_VERSION_OVERRIDE=4.1 warlife run --size 8 --engine gl --device llvmpipe", 1,
                 "older than OpenGL 4.3");
  expect_failure("warlife run --size 8 --engine gl --device 'no such'", 1, "no usable GL device matches");
  EXPECT_EQ(folder.shell(no_driver + "warlife run --size 8").status, 0);
  EXPECT_EQ(folder.shell(no_driver + "warlife devices").status, 0);
}

TEST_F(Cli, AFailedWriteKeepsTheOldFileAndTheOtherOutputs) {
  folder.write("out.rle", "old");
  expect_failure(
      "ulimit -f 8; warlife run --size 512 --generations 0 --engine reference --output out.rle --history h.csv", 1,
      "out.rle: cannot be written");
  EXPECT_EQ(folder.read("out.rle"), "old");
  EXPECT_THAT(folder.list(), ElementsAre("h.csv", "out.rle"));
}

TEST_F(Cli, VerifyTriesRandomWorldsOrAFile) {
  const Json random = json("verify --trials 2 --generations 3 --engine cpu");
  EXPECT_EQ(random["ok"], true);
  for (const Json& engine : random["engines"]) EXPECT_EQ(engine["worlds"], 2);
  EXPECT_EQ(json("verify life --size 70x33 --generations 5 --engine gl")["engines"][0]["agrees"], true);
}

TEST_F(Cli, BenchHasARowForEachRuleSetSizeAndEngine) {
  const Json results =
      json("bench war B36/S23 --size 64 --size 300x20 --engine cpu --engine reference --generations 4 --output b.csv")
          ["results"];
  ASSERT_EQ(results.size(), 8);
  EXPECT_EQ(results[7]["name"], "B36/S23");
  EXPECT_EQ(results[7]["engine"], "reference");
  EXPECT_EQ(results[7]["width"], 300);
  EXPECT_EQ(results[0]["memory_bytes"], 2 * 3 * 64 * 64 / 8);
  EXPECT_DOUBLE_EQ(results[0]["copy_ceiling"].get<double>() * 3 / 8, results[0]["copy_bytes_per_second"].get<double>());
  EXPECT_EQ(std::ranges::count(folder.read("b.csv"), '\n'), 9);
  expect_failure("warlife bench wra", 2, "did you mean \"war\"");
}

TEST_F(Cli, DevicesListsAUsableOneAndTheChoiceOfAuto) {
  const Json result = json("devices");
  EXPECT_TRUE(std::ranges::any_of(result["gl"], [](const Json& device) { return device["usable"] == true; }));
  EXPECT_EQ(result["auto"], json("run --size 8 --generations 0")["engine"]);
}

TEST_F(Cli, AGunMakesFiveCellsEvery30Generations) {
  folder.write("gun.rle",
               "x = 36, y = 9, rule = B3/S23\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$"
               "2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!");
  EXPECT_EQ(json("run gun.rle --generations 600 --engine gl")["factions"][0]["population"], 36 + 5 * 20);
}

TEST_F(Cli, WhatWouldBeMisreadIsRefused) {
  folder.write("dot.rle", "x = 1, y = 1\no!");
  folder.write("late.toml", "size = 8\ngeneration = 5\nfaction = [{name = 'A'}]");
  folder.write("layout.toml", "size = 8\nfaction = [{name = 'A'}]\nevent = [{generation = 1, layout = 'mixed'}]");
  for (const auto& [command, cause] :
       std::vector<std::pair<std::string, std::string>>{{"run --size 64,128", "is not a size"},
                                                        {"run dot.rle --layout mixed", "give --fill too"},
                                                        {"run layout.toml", "there is no fill"},
                                                        {"run late.toml --generations 1e15", "the last is 10^15"},
                                                        {"run --history night.wol", "writes CSV"},
                                                        {"run B36/S23", "life --rule B36/S23"},
                                                        {"run -o a.png", "did you mean \"--output\""},
                                                        {"bench B3/S23 --rule B36/S23", "an option overrides it"},
                                                        {"tournament intrigue --melee", "--melee is for rules"},
                                                        {"tournament war betrayal", "either one scenario or rules"},
                                                        {"tournament Life Maze --margin 5", "a share below 0.5"},
                                                        {"survey Life --checkpoint a.wol", "no snapshot"}})
    expect_failure("warlife " + command, 2, cause);
}

TEST_F(Cli, AnOptionThatDoesNothingIsNoted) {
  const std::string run = "warlife run --size 16 --generations 1 ";
  expect_failure(run + "--engine cpu --device 0", 0, "--device is for the gl engine");
  expect_failure(run + "--region 0,0,4x4 --output a.wol", 0, "--region is for patterns and pictures");
  expect_failure(run + "--fps 5 --output a.png", 0, "--fps is for animations");
  EXPECT_THAT(folder.shell(run + "--region 0,0,4x4 --zoom 2 --fps 5 --output a.gif").errors,
              testing::Not(HasSubstr("Note")));
}

TEST_F(Cli, CommandsShareTheirWays) {
  const Json bench = json("bench life --size 64,128 --engine cpu --trials 1 --generations 1 --output b.json");
  EXPECT_EQ(bench["results"][1]["width"], 128);
  EXPECT_EQ(Json::parse(folder.read("b.json")), bench);
  json("run --size 16 --generations 3 --output a.csv --history b.csv");
  EXPECT_EQ(folder.read("a.csv"), folder.read("b.csv"));
  EXPECT_EQ(folder.shell("warlife help run").out, folder.shell("warlife run --help").out);
  folder.write("two.toml",
               "size = 8\nfaction = [{name = 'A'}, {name = 'B'}]\nevent = [{generation = 1, remove = 'B'}]");
  EXPECT_EQ(json("run two.toml --stop-when one-left")["stopped"], "one-left");
}

}  // namespace
}  // namespace warlife::test
