// Stopping, being stopped, and going on.

#include <fmt/format.h>

#include "support/support.hpp"

namespace warlife::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class LongRuns : public testing::Test {
 protected:
  /// Sends a signal to an endless run once it has made a checkpoint, and returns its exit status.
  int signalled(const std::string& signal) {
    return folder
        .shell(
            "set -m; warlife run sparks --size 96 --generations 1e12 --checkpoint saved.wol --checkpoint-every 0.01s "
            "--history history.csv --output last.rle --json > result.json &\n"
            "while [ ! -f saved.wol ]; do sleep 0.01; done; kill -" +
            signal + " $!; wait $!")
        .status;
  }

  /// Whether the checkpoint goes on to the same cells and history as a run that never stopped.
  void expect_resumes() {
    World resumed(load_scenario(folder / "saved.wol"));
    resumed.advance(50);
    Scenario scenario = builtin_scenario("sparks");
    scenario.size = {96, 96};
    World unbroken(scenario);
    unbroken.advance(resumed.generation());
    EXPECT_EQ(resumed.digest(), unbroken.digest());
    EXPECT_TRUE(rows_of(resumed.history()) == rows_of(unbroken.history()));
  }

  Folder folder;
};

TEST_F(LongRuns, CtrlCAndSigtermWriteEverything) {
  for (const char* signal : {"INT", "TERM", "HUP"}) {
    std::filesystem::remove(folder / "saved.wol");
    EXPECT_EQ(signalled(signal), 130);
    const World saved(load_scenario(folder / "saved.wol"));
    EXPECT_THAT(folder.read("result.json"), testing::AllOf(HasSubstr("\"interrupted\""), HasSubstr(saved.digest())));
    EXPECT_EQ(World(load_scenario(folder / "last.rle")).digest(), saved.digest());
    EXPECT_EQ(std::ranges::count(folder.read("history.csv"), '\n'), saved.generation() + 2);
    expect_resumes();
  }
}

TEST_F(LongRuns, SigtermFirstSaysWhichCheckpointStands) {
  // The run stops at a pipe that nobody reads, after its last checkpoint.
  const Outcome outcome = folder.shell(
      "mkfifo stuck.rle; warlife run sparks --size 96 --generations 70 --checkpoint saved.wol --output stuck.rle 2>log "
      "&\n"
      "until grep -q Wrote log || ! kill -0 $!; do sleep 0.01; done; kill -TERM $!\n"
      "for try in $(seq 3000); do grep -q stands log && break; sleep 0.01; done; kill -KILL $!; wait $!");
  EXPECT_EQ(outcome.status, 128 + 9);
  EXPECT_THAT(folder.read("log"), HasSubstr("saved.wol stands at generation 70"));
  expect_resumes();
}

TEST_F(LongRuns, AKilledRunLeavesAGoodCheckpoint) {
  EXPECT_EQ(signalled("KILL"), 128 + 9);
  expect_resumes();
}

TEST_F(LongRuns, AFullDiskLeavesTheLastGoodCheckpoint) {
  // The history grows until a checkpoint no longer fits in 8 KiB.
  const Outcome outcome = folder.shell(
      "ulimit -f 8; warlife run sparks --size 96 --generations 3000 --checkpoint saved.wol --checkpoint-every 200");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("saved.wol: cannot be written"));
  EXPECT_THAT(outcome.out, HasSubstr("Generation 3,000"));
  EXPECT_THAT(folder.list(), ElementsAre("saved.wol"));
  expect_resumes();
}

TEST_F(LongRuns, AnEventThatDoesNotFitStillLeavesTheOutputs) {
  folder.write("grows.toml", "size = 65536\nfaction.name = 'A'\nstart.fill = 0\nevent = {generation = 2, fill = 0.5}");
  const Outcome outcome =
      folder.shell("ulimit -d 300000; warlife run grows.toml --engine cpu --threads 1 --output saved.wol");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.errors, HasSubstr("too large"));
  const Scenario saved = load_scenario(folder / "saved.wol");
  EXPECT_EQ(saved.generation, 2);
  EXPECT_EQ(saved.events.size(), 1);
}

TEST_F(LongRuns, AnEventThatDoesNotFitHalfwayIsResumedWhereItStopped) {
  std::string patterns;
  for (int index = 0; index < 150; ++index)
    patterns += fmt::format("{{cells = '2B$2B!', at = [{0}, {0}]}},", 1400 * index);
  folder.write("grows.toml",
               "size = 8\nedges = 'unbounded'\nfaction.name = 'A'\n[[event]]\ngeneration = 2\nadd = 'B'\n"
               "pattern = [" +
                   patterns + "]");
  const std::string run = " --engine cpu --threads 1 --until 3 --json";
  const Outcome outcome = folder.shell("ulimit -d 80000; warlife run grows.toml --output saved.wol" + run);
  EXPECT_THAT(outcome.errors, HasSubstr("stopped at generation 2"));
  const Scenario saved = load_scenario(folder / "saved.wol");
  EXPECT_EQ(saved.rules_at(3).size(), 2);
  EXPECT_EQ(saved.events.at(0).patterns.size(), 150);
}

TEST_F(LongRuns, StopWhenOneIsLeftOrAllIsSettled) {
  folder.write("ends.toml", R"(size = 24
    faction = [{name = "Blinker"}, {name = "Block"}]
    diplomacy.default = "enemy"
    start.pattern = {cells = "3A6.2B$9.2B!"}
    event = {generation = 300, faction = "Block", rule = "B/S"})");
  folder.write("glider.rle", "x = 3, y = 3, rule = B3/S23:T7,7\nbo$2bo$3o!");
  for (const std::string engine : {"cpu", "reference"}) {
    const auto run = [&](const std::string& more) {
      return folder.shell(std::string("warlife run --generations 1e9 --json --engine ").append(engine + more)).out;
    };
    EXPECT_THAT(run(" ends.toml --stop-when one-left"), HasSubstr(R"("generation":360,"stopped":"one-left")"));
    EXPECT_THAT(run(" ends.toml --stop-when settled"), HasSubstr(R"("generation":600,"stopped":"settled")"));
    // The glider is back every 28 generations, which is every seventh look.
    EXPECT_THAT(run(" glider.rle --stop-when settled"), HasSubstr(R"("generation":1080,"stopped":"settled")"));
  }
}

TEST_F(LongRuns, AnimationsHaveTheFirstTheLastAndEveryNthGeneration) {
  const Outcome outcome = folder.shell(R"(
    warlife run --size 40x30 --region 1,2,11,9 --zoom 3 --generations 25 --frame-every 10 --output a.gif --output 'b -i $x.mp4' --output last.png >&2
    for file in a.gif ./b*.mp4; do ffprobe -v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv=p=0 "$file"; done
    cmp <(ffmpeg -v error -i a.gif -f rawvideo -pix_fmt rgb24 - | tail -c $((33 * 27 * 3))) <(ffmpeg -v error -i last.png -f rawvideo -pix_fmt rgb24 -))");
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_EQ(outcome.out, "33,27,4\n34,28,4\n");
  for (const char* file : {"a.gif", "last.png"}) EXPECT_NE(folder.read(file).find("seed 1"), std::string::npos);
}

TEST_F(LongRuns, VideoWithoutFfmpegIsRefused) {
  const Outcome without = folder.shell("PATH=/nonexistent " WARLIFE_PROGRAM " run --size 8 --output c.webm");
  EXPECT_EQ(without.status, 2);
  EXPECT_THAT(without.errors, HasSubstr("needs ffmpeg"));
}

}  // namespace
}  // namespace warlife::test
