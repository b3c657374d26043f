// Studies on a machine with a GPU: one that is faster, slower, or faulty.

#include "lab/checkpoint.hpp"
#include "lab/rule_list.hpp"
#include "lab/runner.hpp"
#include "lab/studies/survey.hpp"
#include "support/referee.hpp"
#include "support/support.hpp"

namespace warlife::test {
namespace {

using namespace lab;

/// Gives one run at a time, as `cpu` has done it. In place of a faulty GPU, it spoils its results and fails after a
/// few.
class MockTeam final : public Team {
 public:
  MockTeam(const RunResults& right, bool is_faulty) : right_(right), is_faulty_(is_faulty) {}

  [[nodiscard]] int workers() const override { return 1; }
  [[nodiscard]] bool has_room() const override { return chunk_.count == 0; }
  void submit(Chunk runs) override { chunk_ = runs; }

  std::vector<Finished> collect(Seconds /*timeout*/) override {
    const Chunk runs{chunk_.first++, 1};
    --chunk_.count;
    Finished finished{runs.first, {right_.begin() + runs.first, right_.begin() + runs.end()}};
    if (is_faulty_) finished.results[0].thumbnail = "wrong";
    if (is_faulty_ && ++chunks_ == 3) throw Wrong<>("it has failed its audit");
    return {finished};
  }

 private:
  const RunResults& right_;
  bool is_faulty_;
  Chunk chunk_;
  int chunks_ = 0;
};

class GpuStudy : public testing::Test {
 protected:
  GpuStudy() { run_study(study, on(EngineKind::cpu), right); }

  /// As the command line does. Returns the engines that have had a turn.
  std::string run(const EngineChoice& choice, bool is_faulty, std::int64_t stop_at = 1000) {
    results.assign(study.runs(), {});
    Checkpoint checkpoint(folder / "c", study, results);
    std::string turns;
    StudyHooks hooks;
    hooks.on_start = [&](const EngineChoice& now, std::int64_t) {
      turns += std::string(to_string(now.options().kind)) + ' ';
      if (now.options().kind == EngineKind::gl) checkpoint.mark_gpu();
    };
    hooks.on_finished = [&](const Finished& finished) { checkpoint.append(finished); };
    hooks.on_dropped = [&] { checkpoint.drop_since_gpu(results); };
    hooks.on_progress = [=](std::int64_t done) { return done < stop_at; };
    hooks.make_team = [&](const Study&, const EngineOptions& options) {
      return std::make_unique<MockTeam>(right, is_faulty && options.kind == EngineKind::gl);
    };
    run_study(study, choice, results, hooks);
    return turns;
  }

  std::int64_t runs_in_checkpoint() {
    results.assign(study.runs(), {});
    const Checkpoint checkpoint(folder / "c", study, results);
    return std::ranges::count_if(results, &RunResult::is_done);
  }

  /// A run takes `cpu` a second.
  [[nodiscard]] EngineChoice racing(double lead_of_gl) const {
    return {{}, workload_of_batches(""), referee_with("Iris", study.cells(0), lead_of_gl * study.cells(0))};
  }

  const Survey study{parse_rule_list({"list", "B3/S23..B38/S238"}), {{8, 8}, Fill{}, std::nullopt, 9}, {1, 10}};
  RunResults right{static_cast<std::size_t>(study.runs())};
  RunResults results;
  Folder folder;
  ScopedCache cache{folder};
};

TEST_F(GpuStudy, StaysOnAFasterGpu) {
  EXPECT_EQ(run(racing(2), false), "cpu gl ");
  EXPECT_TRUE(results == right);
}

TEST_F(GpuStudy, LeavesASlowerGpu) {
  EXPECT_EQ(run(racing(0.5), false), "cpu gl cpu ");
  EXPECT_TRUE(results == right);
}

TEST_F(GpuStudy, DoesAgainWhatAFaultyGpuHasDone) {
  EXPECT_EQ(run(racing(4), true), "cpu gl cpu ");
  EXPECT_TRUE(results == right);
  EXPECT_EQ(runs_in_checkpoint(), study.runs());
  EXPECT_TRUE(results == right);
}

TEST_F(GpuStudy, DropsItWithoutACheckpointToo) {
  results.resize(study.runs());
  StudyHooks hooks;
  hooks.make_team = [&](const Study&, const EngineOptions& options) {
    return std::make_unique<MockTeam>(right, options.kind == EngineKind::gl);
  };
  EXPECT_TRUE(run_study(study, automatic_on_gl(), results, hooks));
  EXPECT_TRUE(results == right);
}

TEST_F(GpuStudy, KeepsItsRunsIfTheGpuOnlyFailsToStart) {
  run(on(EngineKind::gl), false, 7);
  StudyHooks hooks;
  hooks.on_dropped = [] { ADD_FAILURE(); };
  EXPECT_THROW(run_study(study, EngineOptions{EngineKind::gl, "no such card"}, results, hooks), RunError);
  EXPECT_EQ(std::ranges::count_if(results, &RunResult::is_done), 7);
}

TEST_F(GpuStudy, OnANamedEngineFailsAndKeepsNothingOfTheGpusEvenFromEarlier) {
  run(on(EngineKind::cpu), false, 5);
  run(on(EngineKind::gl), true, 7);
  EXPECT_EQ(runs_in_checkpoint(), 7);
  EXPECT_THROW(run(on(EngineKind::gl), true), RunError);
  EXPECT_EQ(runs_in_checkpoint(), 5);
  run(on(EngineKind::cpu), false);
  EXPECT_TRUE(results == right);
}

}  // namespace
}  // namespace warlife::test
