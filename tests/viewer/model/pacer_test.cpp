#include "viewer/model/sim/pacer.hpp"

#include "support/support.hpp"
#include "viewer/model/sim/runner.hpp"
#include "viewer/model/watch/picture_maker.hpp"

namespace warlife::test {
namespace {

using namespace viewer;
using std::chrono::milliseconds;

/// The milliseconds at which generation after generation is first shown, when passes of 12 take these times in turn.
std::vector<int> times_shown(const std::vector<int>& passes) {
  Pacer pacer;
  pacer.start({}, 0);
  std::vector<int> times = {0};
  std::int64_t generation = 0;
  for (int now = 0, landed = 0; generation < 600; now += 10) {
    if (now - landed >= passes[generation / 12 % passes.size()])
      pacer.land(Clock::time_point(milliseconds(landed = now)), generation += 12);
    const std::int64_t due = pacer.due(Clock::time_point(milliseconds(now)), std::ssize(times) - 1, Seconds(1.0 / 60));
    EXPECT_GE(due, generation);
    EXPECT_LE(due, generation + 36);
    times.resize(due + 1, now);
  }
  return times;
}

TEST(Pacer, ShowsEachGenerationOfUnevenPassesEvenly) {
  const std::vector<int> times = times_shown({480, 400, 560, 480, 440, 520});
  for (std::size_t generation = 48; generation < times.size(); ++generation)
    EXPECT_NEAR(times[generation] - times[generation - 1], 40, 20) << generation;
}

TEST(Pacer, LeavesQuickPassesAlone) {
  const std::vector<int> times = times_shown({20});
  for (std::size_t generation = 1; generation < times.size(); ++generation)
    EXPECT_EQ(times[generation], (generation + 11) / 12 * 20);
}

TEST(Pacer, WhatIsShownAheadOfTheWorldIsWhatIsInspectedAndEdited) {
  Scenario scenario = soup(rules_of({"B34/S23", "B3/S23"}, Relation::enemy), {300, 200});
  scenario.rules.faction(2).spontaneous = 50;
  World whole(scenario);
  whole.advance(7);
  Runner runner(on(EngineKind::cpu), {[](bool) {}, [] { return false; }, [] { return false; }, [](const auto&) {}});
  runner.open("", [&] { return Opening{"test", scenario, {}}; });
  runner.driver().run();
  runner.driver().show(7);

  Request request;
  request.world_number = runner.world_number();
  request.map.area = {-40, 150, 100, 90};
  request.inspected = Point{299, 0};
  Report report;
  PictureMaker pictures;
  pictures.update(runner, request, report);
  EXPECT_EQ(runner.world().generation(), 0);
  EXPECT_EQ(report.generation, 7);
  Painter painter;
  const Map expected = draw_map(whole, request.map.area, 1, painter);
  ASSERT_EQ(report.map->pieces.size(), 4);
  for (int piece = 0; piece < 4; ++piece) EXPECT_EQ(report.map->pieces[piece].texels, expected.pieces[piece].texels);
  EXPECT_EQ(report.inspection->generation, 7);
  EXPECT_EQ(report.inspection->explanation.neighbours, explain(whole, {299, 0}).neighbours);

  runner.driver().catch_up();
  EXPECT_EQ(runner.world().digest(), whole.digest());
  runner.driver().halt();
  pictures.update(runner, request, report);
  EXPECT_NE(report.inspection->origin, CellHistory::unknown);

  runner.driver().run();
  runner.driver().show(9);
  runner.open("", [&] { return Opening{"another", scenario, {}}; });
  runner.driver().catch_up();
  EXPECT_EQ(runner.world().generation(), 0) << "what was shown of the last world is nothing to this one";
}

}  // namespace
}  // namespace warlife::test
