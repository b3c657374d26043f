// The program on a machine with a GPU, as fake_gpu.cpp plays one.

#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace warlife::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class WithGpu : public testing::Test {
 protected:
  /// Leaves what the program told in `told`.
  nlohmann::json json(const std::string& command) {
    const Outcome outcome = shell(command + " --json");
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    told = outcome.errors;
    return nlohmann::json::parse(outcome.out);
  }

  Outcome shell(const std::string& command) {
    return folder.shell("export LD_LIBRARY_PATH=" WARLIFE_FAKE_GPU " XDG_CACHE_HOME=$PWD/cache\n" + command);
  }

  const std::string vast_world = " warlife run life --size 16384 --fill 1 --generations 1";
  Folder folder;
  std::string told;
};

TEST_F(WithGpu, AutoStartsOnItOnlyForAVastWorld) {
  const nlohmann::json result = json(vast_world);
  EXPECT_EQ(result["device"], "Fake GeForce");
  EXPECT_EQ(result["fallback_reason"], nullptr);
  EXPECT_THAT(told, Not(HasSubstr("Note")));
  EXPECT_EQ(json("warlife devices")["auto_device"], "Fake GeForce");
  EXPECT_EQ(json("warlife run war --size 200x100 --generations 9")["engine"], "cpu");
}

TEST_F(WithGpu, AutoGoesOnWithTheCpuAndSaysWhyButANamedEngineFails) {
  const nlohmann::json expected = json(vast_world + " --engine cpu");
  for (const auto& [fault, reason] : {std::pair{"MESA_GL_VERSION_OVERRIDE=4.1", "older than OpenGL 4.3"},
                                      {"FAKE_GPU_MISREADS=main", "cannot compile"},
                                      {"FAKE_GPU_MISREADS='define DEPTH'", "cannot compile"}}) {
    const nlohmann::json result = json(fault + vast_world);
    EXPECT_EQ(result["engine"], "cpu");
    EXPECT_EQ(result["digest"], expected["digest"]);
    EXPECT_THAT(result["fallback_reason"].get<std::string>(), HasSubstr(reason));
    EXPECT_THAT(told, HasSubstr(reason));
    EXPECT_EQ(shell(std::string(fault) + " warlife run life --size 64 --engine gl").status, 1) << fault;
  }
}

TEST_F(WithGpu, AStudyKeepsNoRunOfAGpuThatFailsLate) {
  // Two chunks, of which the second is smaller and goes wrong. The first is wrong too, in a world that is not replayed.
  const std::string study = " warlife survey Life --size 16 --generations 20 --trials 4106 --checkpoint c";
  const Outcome failed = shell(
      "FAKE_GPU_MISREADS='= next.plane[plane];' "
      "FAKE_GPU_AS='= u_height == 16 && (world == 99 || u_invocations < 30) ? ~0u >> 16 : next.plane[plane];'" +
      study + " --engine gl");
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.errors, HasSubstr("a batch failed its audit"));
  EXPECT_EQ(shell("wc -l <c; wc -c <c").out, "1\n33\n");
}

TEST_F(WithGpu, ShapesAreTimedOnceAndCanBeTimedEach) {
  const std::string bench = "warlife bench life --size 256 --engine gl --generations 12 --trials 1";
  const std::string winner = json(bench)["results"][0]["shape"];
  EXPECT_EQ(shell("cat cache/warlife/shapes/*").out, winner + "\n");
  const nlohmann::json each = json(bench + " --shapes")["results"];
  ASSERT_GT(each.size(), 1);
  const std::string other = each[each[0]["shape"] == winner ? 1 : 0]["shape"];
  EXPECT_EQ(json("echo " + other + " >cache/warlife/shapes/*\n" + bench)["results"][0]["shape"], other);
}

}  // namespace
}  // namespace warlife::test
