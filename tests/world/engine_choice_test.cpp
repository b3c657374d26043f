#include "support/referee.hpp"
#include "support/support.hpp"
#include "world/world_access.hpp"

namespace warlife::test {
namespace {

using testing::HasSubstr;

class EngineRace : public testing::Test {
 protected:
  /// Reports work in pieces of 10, and returns the engines that have had it, in turn.
  static std::string turns(EngineChoice choice, double work, bool is_length_known = true) {
    std::string names(to_string(choice.options().kind));
    for (int piece = 1; 10 * piece <= work; ++piece) {
      const auto next = choice.after_work(10, {}, is_length_known ? work - 10 * piece : 0);
      if (next && next->options().kind != choice.options().kind)
        names += ' ' + std::string(to_string(next->options().kind));
      if (next) choice = *next;
    }
    return names;
  }

  /// `cpu` does 100 a second.
  static EngineChoice choice_with(double gl_rate, const Workload& workload = {"war"}, const std::string& gpu = "Iris") {
    return {{}, workload, referee_with(gpu, 100, gl_rate)};
  }

  Folder folder;
  ScopedCache cache{folder};
};

TEST_F(EngineRace, ShortWorkNeverLooksForAGpu) {
  Referee referee = referee_with("GeForce", 100, 1e4);
  referee.find_gpu = []() -> FoundGpu { throw std::logic_error("it has looked"); };
  EXPECT_EQ(turns({{}, {"war"}, referee}, 550), "cpu");
  EXPECT_EQ(turns({on(EngineKind::cpu), {"war", true}, referee}, 1e5), "cpu");
  EXPECT_EQ(turns({{EngineKind::automatic, "0"}, {"war"}, referee}, 1e5), "gl");
}

TEST_F(EngineRace, TheFasterGoesOnAndIsRemembered) {
  EXPECT_EQ(turns(choice_with(30), 2000), "cpu gl cpu");
  EXPECT_EQ(turns(choice_with(1000), 2000), "cpu");
  EXPECT_EQ(turns(choice_with(1000, {"life"}), 2000), "cpu gl");
  EXPECT_EQ(turns(choice_with(30, {"life"}), 2000), "cpu gl");
  EXPECT_EQ(turns(choice_with(30, {"life"}, "Another GPU"), 2000), "cpu gl cpu");
  EXPECT_EQ(turns(choice_with(105, {"close"}), 2000), "cpu gl cpu");
}

TEST_F(EngineRace, WorkOfUnknownLengthRacesOnceItHasBeenLong) {
  EXPECT_EQ(turns(choice_with(1000), 550, false), "cpu");
  EXPECT_EQ(turns(choice_with(1000), 700, false), "cpu gl");
}

TEST_F(EngineRace, ItIsRunAgainEverMoreRarely) {
  // After 1 s, 100 s and 800 s.
  EXPECT_EQ(turns(choice_with(30), 300'000), "cpu gl cpu gl cpu gl cpu");
}

TEST_F(EngineRace, ARememberedWinnerIsReplacedByThatOfALaterRace) {
  EXPECT_EQ(turns(choice_with(30), 2000), "cpu gl cpu");
  EXPECT_EQ(turns(choice_with(1000), 12'000), "cpu gl");
  EXPECT_EQ(turns(choice_with(30), 2000), "cpu gl");
}

TEST_F(EngineRace, AWorldTooLargeForTheHostStaysOnTheGpu) {
  Workload huge{.key = "war", .is_vast = true, .bytes = std::int64_t{1} << 44};
  EXPECT_EQ(turns(choice_with(1e-3, huge, "GeForce"), 2000), "gl");
}

TEST_F(EngineRace, OnlyVastWorkStartsOnAGpuAndOnlyOnADiscreteOrAFasterOne) {
  EXPECT_EQ(turns(choice_with(1000, {"war", true}), 10), "cpu");
  EXPECT_EQ(turns(choice_with(1000, {"war", true}), 2000), "cpu gl");
  EXPECT_EQ(turns(choice_with(1000, {"war", true}), 10), "gl");
  EXPECT_EQ(turns(choice_with(30, {"war", true}, "GeForce"), 2000), "gl cpu");
  EXPECT_EQ(turns(choice_with(30, {"war", true}, "GeForce"), 10), "cpu");

  Scenario scenario = soup(rules_of({"Life"}), {16'384, 16'384});
  EXPECT_TRUE(workload_of(scenario).is_vast);
  scenario.edges = Edges::unbounded;
  EXPECT_FALSE(workload_of(scenario).is_vast);
  EXPECT_FALSE(workload_of(scenario_of(scenario.rules, scenario.size, {"AAA"})).is_vast);
}

/// Each pass is a slice, so that the mocked times add up as they would on any machine.
World racing_world(const Scenario& scenario, const EngineChoice& choice, bool is_gpu_broken = false) {
  return WorldAccess::make(scenario, choice, [=](const WorldParams& params, const EngineOptions& options) {
    if (is_gpu_broken && options.kind == EngineKind::gl) throw RunError("it is broken");
    Tuning tuning;
    tuning.slice = Seconds(0);
    tuning.effort = Effort::quick;
    return make_engine(params, options, tuning);
  });
}

TEST_F(EngineRace, AWorldMovesWithItsCellsAndHistory) {
  for (const Edges edges : {Edges::wrap, Edges::unbounded}) {
    Scenario scenario = soup(rules_of({"B34/S23", "B3/S23"}, Relation::enemy), {70, 40});
    scenario.edges = edges;
    World expected(scenario, on(EngineKind::cpu));
    expected.advance(1000);
    for (const auto& [gl_rate, winner] : {std::pair{30, EngineKind::cpu}, {300, EngineKind::gl}}) {
      World world = racing_world(scenario, choice_with(gl_rate, {std::to_string(gl_rate) + workload_of(scenario).key}));
      bool has_been_on_gl = false;
      EngineKind last_grid{};
      world.advance(1000, [&] {
        if (world.engine() != EngineKind::hash) last_grid = world.engine();
        return has_been_on_gl |= last_grid == EngineKind::gl, true;
      });
      EXPECT_TRUE(has_been_on_gl);
      EXPECT_EQ(last_grid, winner);
      EXPECT_EQ(world.fallback_reason(), "");
      EXPECT_EQ(world.digest(), expected.digest());
      EXPECT_EQ(rows_of(world.history()), rows_of(expected.history()));
    }
  }
}

TEST_F(EngineRace, AWorldStaysIfTheGpuDoesNotStart) {
  World world = racing_world(soup(rules_of({"Life"}), {70, 40}), choice_with(300), true);
  world.advance(1000);
  EXPECT_EQ(world.generation(), 1000);
  EXPECT_EQ(world.engine(), EngineKind::cpu);
  EXPECT_THAT(world.fallback_reason(), HasSubstr("it is broken"));
}

}  // namespace
}  // namespace warlife::test
