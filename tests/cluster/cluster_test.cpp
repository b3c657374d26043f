// Real ranks on this machine, over shared memory and the loopback interface.

#include <nlohmann/json.hpp>

#include "cluster/band.hpp"
#include "cluster/link.hpp"
#include "support/property.hpp"
#include "support/support.hpp"
#include "world/engines.hpp"
#include "world/verification.hpp"

namespace warlife::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

TEST(Partition, CoversEveryRowOnceWithBandsTwiceAsTallAsTheHalo) {
  check_property(300, [] {
    const int ranks = any_int(1, 70);
    const cluster::Partition partition({9, any_of({any_int(1, 200), any_int(1, max_side)})}, ranks, EngineKind::gl);
    int next = 0;
    for (int band = 0; band < partition.bands; ++band) {
      RC_ASSERT(partition.cells(band).y == next);
      RC_ASSERT(partition.bands == 1 || partition.cells(band).height >= 2 * partition.depth);
      next = partition.cells(band).bottom();
    }
    RC_ASSERT(next == partition.world.height && partition.bands <= ranks);
  });
}

TEST(Subdomain, OnEveryEngineIsThoseRowsOfTheWholeWorld) {
  for (const EngineKind kind : engine_kinds()) {
    check_property(kind == EngineKind::cpu ? 60 : 10, [&] {
      WorldParams params{{any_of({5, 64, 530}), any_int(20, 300)},
                         Edges::wrap,
                         3,
                         0,
                         rules_of({"B34/S23", "B3/S23"}, Relation::enemy)};
      params.rules.faction(1).spontaneous = any_of({0, 9, 400});
      const Fill fill{any_of({0.0, 0.01, 0.4}), any_of({Layout::mixed, Layout::territories})};
      const int generations = any_int(1, 8);
      const int first = any_int(0, params.size.height - 1);
      const Rect rows{0, first, params.size.width, any_int(0, params.size.height - first)};
      const auto whole = make_engine(params, on(EngineKind::cpu));
      whole->fill(fill, 5);
      Numbers expected;
      for (int done = 0; done < generations; ++done) {
        whole->step(1);
        std::ranges::copy(whole->count_in(rows), std::back_inserter(expected));
      }

      params.subdomain = {first - generations, params.size.height, generations, generations + rows.height};
      params.size.height = rows.height + 2 * generations;
      const auto part = make_engine(params, on(kind));
      part->fill(fill, 5);
      RC_ASSERT(part->step(generations) == expected);
      RC_ASSERT(part->read({0, generations, rows.width, rows.height}) == whole->read(rows));
    });
  }
}

TEST(Mpi, IsNeverStartedByAPlainCommand) {
  const Outcome outcome =
      Folder().shell("OMPI_MCA_pml=none warlife run --size 8 --generations 1");  // fatal to MPI_Init
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
}

#ifdef WARLIFE_HAS_MPI

class Cluster : public testing::Test {
 protected:
  /// A command that starts a job. It ends a job that hangs. Open MPI keeps memory to the end. Its hwloc would look
  /// for GPUs on every X server, and die with one that another test closes.
  static std::string mpirun(int ranks, const std::string& transport = "vader") {
    const std::string before_version_5 =
        "$(mpirun --version | grep -q ') [1-4][.]' && echo -q --mca oob_tcp_if_include lo --mca orte_tmpdir_base $PWD)";
    return "HWLOC_COMPONENTS=-gl ASAN_OPTIONS=detect_leaks=0 XDG_CACHE_HOME=$PWD/cache timeout -k 5 120 mpirun " +
           before_version_5 + " --allow-run-as-root --oversubscribe --mca pml ob1 --mca btl self," + transport +
           " --mca btl_tcp_if_include lo -n " + std::to_string(ranks) + " ";
  }

  /// The program, after a shell command on rank 1. Open MPI 5.0's mpirun crashes if it is given several programs.
  static std::string with_rank_1(const std::string& command) {
    return "sh -c '[ $OMPI_COMM_WORLD_RANK != 1 ] || " + command + R"(; exec warlife "$@"' sh )";
  }

  Json succeed(const std::string& command) {
    const Outcome outcome = folder.shell("export XDG_CACHE_HOME=$PWD/cache; " + command + " --json");
    EXPECT_EQ(outcome.status, 0) << command << '\n' << outcome.errors;
    return Json::parse(outcome.out);  // which fails if more than one rank prints
  }

  /// Runs the command alone and under each launcher, and compares the files with these extensions.
  void expect_same(const std::string& command, const std::vector<std::string>& files,
                   const std::vector<std::string>& launchers) {
    const auto run = [&](const std::string& launcher, const std::string& stem) {
      std::string line = launcher + "warlife " + command;
      std::vector<std::string> contents;
      for (const std::string& file : files)
        line.append(file == ".csv" && command.starts_with("run") ? " --history " : " --output ").append(stem + file);
      contents.push_back(succeed(line).value("digest", ""));
      for (const std::string& file : files) contents.push_back(folder.read(stem + file));
      return contents;
    };
    const std::vector<std::string> expected = run("", "alone");
    for (const std::string& launcher : launchers)
      EXPECT_TRUE(run(launcher, "split") == expected) << launcher << command;
  }

  void expect_one_error(const std::string& command, int status, const std::string& cause) {
    const Outcome outcome = folder.shell(command);
    EXPECT_EQ(outcome.status, status) << outcome.errors;
    EXPECT_THAT(outcome.errors, HasSubstr("warlife: " + cause));
    EXPECT_EQ(outcome.errors.find("warlife: "), outcome.errors.rfind("warlife: ")) << outcome.errors;
  }

  Folder folder;
};

TEST_F(Cluster, EveryOutputIsTheSameOnAnyNumberOfRanks) {
  expect_same("run sparks --size 700x301 --fill 0.3 --generations 101 --zoom 1/7 --frame-every 30",
              {".csv", ".wol", ".rle", ".png", ".gif", ".mc"},
              {"WARLIFE_MPI=1 " + mpirun(1), mpirun(2), mpirun(3, "tcp"), mpirun(5)});
}

TEST_F(Cluster, RunsOnEveryEngineWithEventsAndEitherEdges) {
  folder.write("s.toml", R"(size = [90, 203]
    faction = [{name = "A", rule = "B34/S23", spontaneous = 50}, {name = "B", rule = "B036/S23"}, {name = "C", spontaneous = 3000}]
    start = {fill = 0.4, layout = "territories"}
    event = [{generation = 7, add = "D", rule = "B2/S"}, {generation = 60, remove = "B"}, {generation = 61, fill = 0.2}])");
  for (const std::string engine : {"cpu", "gl", "reference"}) {
    expect_same("run s.toml --generations 70 --engine " + engine, {".csv"}, {mpirun(2)});
    expect_same("run s.toml --generations 9 --edges dead --engine " + engine, {".csv"}, {mpirun(3)});
  }
}

TEST_F(Cluster, RunsLettersAndOneWayWeights) {
  expect_same("run flames --size 90x203 --generations 70", {".csv", ".wol"}, {mpirun(3)});
}

TEST_F(Cluster, RunsFadingAndKeepsWallsThroughAFill) {
  folder.write("walled.toml", R"(size = [90, 203]
    faction = [{name = "Rock", rule = "wall"}, {name = "A", rule = "345/2/4"}, {name = "B", rule = "/2/3"}]
    start = {fill = 0.3, pattern = [{faction = "Rock", cells = "40o$o$o$o$o$o!", at = [5, 65]}]}
    event = [{generation = 20, fill = 0.2}, {generation = 40, faction = "A", rule = "345/2/9"}])");
  expect_same("run walled.toml --generations 70", {".csv", ".wol", ".png"}, {mpirun(3)});
}

TEST_F(Cluster, CopesWithMoreRanksThanRows) {
  for (const std::string rows : {"1", "4", "7"})
    expect_same("run sparks --fill 0.4 --generations 30 --size 40x" + rows, {".csv", ".npy"}, {mpirun(5)});
}

TEST_F(Cluster, AGliderCrossesQuietBands) {
  folder.write("g.rle", "x = 3, y = 3, rule = B3/S23:T600,600\nbo$2bo$3o!");
  for (const std::string engine : {"cpu", "gl"})
    expect_same("run g.rle --generations 2000 --engine " + engine, {".csv"}, {mpirun(2)});
}

TEST_F(Cluster, AnUnboundedWorldStaysUnbounded) {
  folder.write("r.rle", "b2o$2o$bo!");
  const Json result = succeed(mpirun(2) + "warlife run r.rle --generations 6000 --output r.wol");
  EXPECT_EQ(result["edges"], "unbounded");
  EXPECT_EQ(result["factions"][0]["population"], 116);
  expect_same("run r.wol --generations 100", {".csv", ".rle"}, {mpirun(3)});
}

TEST_F(Cluster, ARunThatIsKilledSoonAfterSigtermHasSaidWhatStands) {
  // Rank 1 is frozen, so the run can neither end its exchange nor save before it is killed.
  succeed("warlife run sparks --size 256 --generations 1234 --output c.wol");
  const std::string before = folder.read("c.wol");
  const Outcome outcome = folder.shell(
      mpirun(2) + R"(sh -c 'echo $$ >pid$OMPI_COMM_WORLD_RANK; exec warlife "$@"' sh )" +
      "run c.wol --generations 1e9 --checkpoint c.wol --output last.rle 2>log &\n"
      "until grep -qs engine log || ! kill -0 $!; do sleep 0.05; done; kill -STOP $(cat pid1); kill -TERM $(cat pid0)\n"
      "until grep -q stands log || ! kill -0 $!; do sleep 0.05; done; kill -KILL $(cat pid0 pid1); wait $!");
  EXPECT_THAT(folder.read("log"), HasSubstr("c.wol stands at generation 1,234")) << outcome.errors;
  EXPECT_TRUE(folder.read("c.wol") == before);
  EXPECT_FALSE(std::filesystem::exists(folder / "last.rle"));
}

TEST_F(Cluster, PatchyWorldsEqualTheReferenceThroughAResume) {
  for (int number = 0; number < 3; ++number) {
    World world(patchy_scenario(7, number, 400), on(EngineKind::reference));
    save(world, folder / "patchy.wol");
    world.advance(200);
    save_history(world.history(), folder / "reference.csv");
    succeed(mpirun(2 + number) + "warlife run patchy.wol --engine cpu --until 77 --output patchy.wol");
    const Json result = succeed(mpirun(4 - number) + "warlife run patchy.wol --engine cpu --until 200 --history h.csv");
    EXPECT_EQ(result["digest"], world.digest()) << number;
    EXPECT_TRUE(folder.read("h.csv") == folder.read("reference.csv")) << number;
  }
}

TEST_F(Cluster, ASnapshotResumesOnOtherRanksOrNone) {
  const Json whole = succeed("warlife run betrayal --size 200x111 --until 2000 --history whole.csv");
  succeed(mpirun(3) + "warlife run betrayal --size 200x111 --until 300 --output a.wol");
  succeed(mpirun(2) + "warlife run a.wol --until 1100 --output b.wol");
  EXPECT_EQ(succeed("warlife run b.wol --until 2000 --history parts.csv")["digest"], whole["digest"]);
  EXPECT_TRUE(folder.read("parts.csv") == folder.read("whole.csv"));
}

TEST_F(Cluster, StudiesGiveWhatOneProcessGives) {
  expect_same("tournament B3/S23..B37/S238 --size 48 --generations 50 --trials 3 --diplomacy enemy,neutral", {".html"},
              {mpirun(2), mpirun(5, "tcp")});
  expect_same("tournament betrayal --size 48,71 --generations 1500 --trials 7", {".html"}, {mpirun(3)});
  expect_same("tournament --melee Life Maze B34/S23 --size 48 --generations 50 --engine gl", {".json"}, {mpirun(2)});
  expect_same("survey B3/S..B3678/S012345678 --size 20 --fill 0.1 --generations 30", {".csv"}, {mpirun(3)});
  expect_same(
      "tournament Life Maze --size 48 --generations 40 --play-on 160 --spontaneous 0,99 --weight Red,Blue=0 --edges "
      "dead",
      {".json"}, {mpirun(2)});
  expect_same("invade Life Maze --size 128x16 --generations 40 --trials 2", {".json"}, {mpirun(2)});
  expect_same("evolve --against Life --rounds 2 --population 8", {".html"}, {mpirun(2)});
}

TEST_F(Cluster, AnErrorOnOneRankEndsTheJobWithOneMessage) {
  const std::string old_driver = mpirun(3) + with_rank_1("export MESA_GL_VERSION_OVERRIDE=4.1");
  expect_one_error(old_driver + "run --size 64 --engine gl", 1, "rank 1: OpenGL 4.3 is not available");
  expect_one_error(old_driver + "tournament Life Maze --size 64 --engine gl", 1, "rank 1: OpenGL 4.3");
  expect_one_error(mpirun(2) + with_rank_1("ulimit -d 600000") + "run --size 90000", 2, "rank 1: a world of");
  expect_one_error(mpirun(3) + "warlife run missing.toml", 2, "missing.toml");
  expect_one_error(mpirun(3) + "warlife run --size 64 --history /dev/full", 1, "/dev/full");
}

TEST_F(Cluster, ARankWithNoRoomForAMessageEndsTheJob) {
  succeed("warlife run war --size 1024 --layout mixed --generations 0 --output soup.rle");
  folder.write("big.toml",
               "size = 1024\nfaction = [{name = 'A'}, {name = 'B'}, {name = 'C'}, {name = 'D'}]\nstart = {pattern = "
               "'soup.rle'}");
  std::string lengths = "1";  // each setting sends the scenario once more
  for (int length = 2; length <= 100; ++length) lengths += "," + std::to_string(length);
  expect_one_error(mpirun(2) + with_rank_1("ulimit -d 60000") + "tournament big.toml --generations " + lengths, 1,
                   "rank 1: out of memory");
}

TEST_F(Cluster, AfterARankIsKilledTheCheckpointResumes) {
  const Outcome outcome =
      folder.shell(mpirun(2) + with_rank_1("echo $$ >pid") +
                   "run sparks --size 256 --generations 1e9 --checkpoint c.wol --checkpoint-every 500 &\n"
                   "until [ -f c.wol ] || ! kill -0 $!; do sleep 0.05; done; kill -KILL $(cat pid); wait $!");
  EXPECT_EQ(outcome.status, 137) << outcome.errors;
  const Json resumed = succeed(mpirun(2) + "warlife run c.wol --generations 100");
  EXPECT_EQ(resumed["digest"],
            succeed("warlife run sparks --size 256 --until " + resumed["generation"].dump())["digest"]);
}

#endif

}  // namespace
}  // namespace warlife::test
