// Streams, signals, limits and launchers around the program: nothing saved is lost to them.

#include <random>

#include "core/access.hpp"
#include "io/output_file.hpp"
#include "io/save.hpp"
#include "support/support.hpp"

namespace warlife::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

class Surroundings : public testing::Test {
 protected:
  /// Every line must succeed.
  Outcome script(const std::string& lines) {
    Outcome outcome = folder.shell("set -e\n" + lines);
    EXPECT_EQ(outcome.status, 0) << lines << "\n" << outcome.errors;
    return outcome;
  }

  std::int64_t generation_of(const std::string& file) { return load_scenario(folder / file).generation; }

  Folder folder;
};

TEST_F(Surroundings, AnOldCheckpointIsKeptUnlessTheRunGoesOnFromIt) {
  EXPECT_THAT(script(R"(
    warlife run --size 32 --generations 50 --checkpoint night.wol
    warlife run night.wol --generations 50 --checkpoint ./night.wol
    warlife run --size 32 --generations 7 --checkpoint night.wol --output early.wol
    warlife run early.wol --generations 1 --checkpoint night.wol)")
                  .errors,
              HasSubstr("kept as night.1.wol"));
  EXPECT_THAT(folder.list(), ElementsAre("early.wol", "night.1.wol", "night.2.wol", "night.wol"));
  EXPECT_EQ(generation_of("night.1.wol"), 100);
  EXPECT_EQ(generation_of("night.2.wol"), 7);
  EXPECT_EQ(generation_of("night.wol"), 8);
}

TEST_F(Surroundings, ASecondRunOnALiveCheckpointIsRefused) {
  for (const std::string command : {"run --size 64 --generations 1e12 --checkpoint-every 1000 --checkpoint c.wol",
                                    "survey --all --size 256 --threads 1 --checkpoint c.study"}) {
    const Outcome outcome = script("command='" + command + R"('
      rm -f c.* log; warlife $command 2>log & first=$!
      until grep -qs engine log; do sleep 0.02; done
      warlife $command || echo "status $?"
      kill -9 $first; wait $first || true
      warlife run --size 8 --checkpoint c.wol >/dev/null)");
    EXPECT_EQ(outcome.out, "status 2\n");
    EXPECT_THAT(outcome.errors, HasSubstr("another run is using"));
  }
}

TEST_F(Surroundings, NoOutputReplacesABoardOrALiveCheckpoint) {
  folder.write("board.csv", "0,1,0\n1,1,1\n");
  EXPECT_EQ(folder.shell("warlife run board.csv --output ./board.csv").status, 2);
  const FileLock live(folder / "live.wol");
  EXPECT_EQ(folder.shell("warlife run board.csv --output live.wol").status, 2);
  EXPECT_THAT(folder.list(), ElementsAre("board.csv"));
}

TEST_F(Surroundings, ClosedOrBrokenStreamsCostNoFile) {
  script(R"(
    run() { warlife run --size 64 --generations 20 "$@"; }
    run --output a.gif --output a.csv; run --output b.gif --output b.csv 2>&- <&-; cmp a.gif b.gif
    run --output c.gif >&- || [ $? = 1 ]; cmp a.gif c.gif
    study() { warlife survey Life Seeds --size 16 --threads 1 "$@"; }
    study --checkpoint a.study; study --checkpoint b.study 2>&-; cmp a.study b.study
    exec 3> >(true); wait $!
    run --output p.wol >&3 2>&3 || true)");
  EXPECT_EQ(generation_of("p.wol"), 20);
}

TEST_F(Surroundings, AnOpenStreamIsWrittenToAndNotReplaced) {
  const Outcome outcome = script(R"(
    run() { warlife run life --size 8 --generations 0 "$@"; }
    echo before >log; run --history /dev/stdout >>log; run --history /dev/fd/4 4>>log >/dev/null
    run --history -)");
  EXPECT_THAT(folder.read("log"), testing::ContainsRegex("^before\ngeneration,.*Generation 0.*generation,"));
  EXPECT_THAT(outcome.out, testing::MatchesRegex("generation,Life\n0,[0-9]+\n"));
  EXPECT_THAT(folder.list(), ElementsAre("log"));
  EXPECT_EQ(folder.shell("warlife run --history - --json").status, 2);
  EXPECT_THAT(script("warlife survey Life --size 16 --runs -").out, AllOf(StartsWith("rule,"), Not(HasSubstr("  "))));
}

TEST_F(Surroundings, AVideoOutlivesASignalToEveryProcessOfTheJob) {
  script(R"(
    warlife run --size 64 --generations 1e12 --frame-every 50 --checkpoint c.wol --checkpoint-every 5000 --output v.mp4 &
    until [ -f c.wol ]; do sleep 0.02; done
    kill -TERM $(cat /proc/$!/task/$!/children) $!
    wait $! || [ $? = 130 ]
    ffprobe -v error v.mp4)");
}

TEST_F(Surroundings, ALongHistoryLoadsUnderALimitOnFileSize) {
  // Noise, so that it stays too large for memory once it is packed.
  Scenario scenario = soup(rules_of({"Life"}), {8, 8}, 0);
  History history = Access::new_history(0, scenario.rules);
  Numbers noise(2'000'000);
  std::ranges::generate(noise, [random = std::mt19937_64(scenario.seed)]() mutable { return random() >> 16; });
  Access::append(history, noise);
  scenario.generation = history.last_generation();
  scenario.resumed = std::make_shared<Resumption>(Resumption{scenario.size, history, [](const Resumption::Sink&) {}});
  save(World(scenario), folder / "long.wol");
  ASSERT_GT(file_size(folder / "long.wol"), 10'000'000);
  EXPECT_THAT(script("ulimit -f 200; warlife run long.wol --generations 1").out, HasSubstr("Generation 2,000,001"));
}

TEST_F(Surroundings, UnderAMemoryCapARunThatStartsCanSave) {
  const Outcome outcome = script(R"(
    for megabytes in $(seq 82 4 190); do
      prlimit --as=${megabytes}000000 warlife run war --size 8000 --generations 2 --engine cpu --threads 2 \
        --checkpoint c.wol --checkpoint-every 1 >/dev/null 2>log && status=0 || status=$?
      if ! grep -q 'on the cpu engine' log; then echo "refused with $status"
      elif warlife run c.wol --generations 0 &>/dev/null; then echo saved
      else cat log; fi
      rm -f c.wol
    done >outcomes
    sort -u outcomes
    echo "last status $status")");
  EXPECT_EQ(outcome.out, "refused with 2\nsaved\nlast status 0\n");
}

TEST_F(Surroundings, UnderAMemoryCapAWorldThatOutgrowsItStopsAndIsSaved) {
  folder.write("seeds.rle", "x = 3, y = 3, rule = B1/S1\n3o$o$bo!\n");
  for (const std::string edges : {"unbounded", "wrap --size 60000"}) {
    const Outcome outcome = folder.shell(
        "prlimit --as=150000000 warlife run seeds.rle --engine cpu --threads 2 "
        "--generations 30000 --output last.wol --json --edges " +
        edges);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, testing::ContainsRegex("stopped at generation.*memory"));
    const World saved(load_scenario(folder / "last.wol"), on(EngineKind::cpu));
    EXPECT_GT(saved.generation(), 100);
    EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr(R"("stopped":"outgrown")"), HasSubstr(saved.digest())));
  }
}

TEST_F(Surroundings, AFileThatWillNotRunAsSavedGetsAWarning) {
  EXPECT_THAT(script("warlife run life --size 8 --rule AntiLife --output a.rle").errors,
              testing::ContainsRegex("Warning: a.rle: .*inverted.*\nWrote"));
}

TEST_F(Surroundings, AForeignLauncherIsRefusedOnceWithTheRemedy) {
  for (const std::string launcher : {"PMI_SIZE=2 PMI_RANK", "SLURM_STEP_NUM_TASKS=2 SLURM_PROCID"}) {
    const auto run = [&](const char* rank) {
      return launcher + rank + " ASAN_OPTIONS=detect_leaks=0 warlife run --size 8 --output a.rle";  // Open MPI leaks
    };
    const Outcome first = folder.shell(run("=0"));
    EXPECT_EQ(first.status, 1);
    EXPECT_THAT(first.errors, HasSubstr("WARLIFE_MPI=0"));
    EXPECT_EQ(folder.shell(run("=1")).errors, "");
    EXPECT_THAT(folder.list(), IsEmpty());
    script("WARLIFE_MPI=0 " + run("=1") + "; rm a.rle");
  }
}

TEST_F(Surroundings, VideoNamesItsColoursAndAGifKeepsItsTime) {
  folder.write("red.toml",
               "size = 32\nfaction = [{name = 'R', rule = 'B/S012345678', colour = '#20c040'}]\nstart.fill = 1");
  const Outcome outcome = script(R"(
    warlife run red.toml --generations 119 --fps 30 --output a.gif --output a.mp4 >/dev/null
    ffprobe -v error -show_entries packet=duration -of csv=p=0 a.gif | awk '{ sum += $1 } END { print sum }'
    ffprobe -v error -show_entries stream=color_space -of csv=p=0 a.mp4
    ffmpeg -v error -i a.mp4 -frames:v 1 -f rawvideo -pix_fmt rgb24 colours)");
  EXPECT_EQ(outcome.out, "400\nbt709\n");
  const std::string colours = folder.read("colours");
  for (int channel = 0; const int expected : {0x20, 0xc0, 0x40})
    EXPECT_NEAR(static_cast<std::uint8_t>(colours.at(channel++)), expected, 3);
}

TEST_F(Surroundings, NamesCannotBreakAChartOrATable) {
  folder.write(
      "a.toml",
      "size = 8\nfaction = [{name = 'generation'}, {name = \"a\\uFFFEb\"}]\n[[event]]\ngeneration = 1\nrule = 'Life'");
  EXPECT_THAT(script("warlife run a.toml --generations 1 --output a.svg --output a.csv").errors,
              HasSubstr("a.toml:3: the event at generation 1 changes nothing"));
  EXPECT_THAT(folder.read("a.csv"), StartsWith("generation,generation (2),"));
  EXPECT_THAT(folder.read("a.svg"), HasSubstr("a\uFFFDb"));
}

}  // namespace
}  // namespace warlife::test
