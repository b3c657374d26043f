#include "world/sketch.hpp"

#include <utility>

#include "support/property.hpp"
#include "support/support.hpp"
#include "world/engines.hpp"
#include "world/world_access.hpp"

namespace warlife::test {
namespace {

constexpr Seconds no_time{0};
constexpr Seconds any_time{1e6};

std::unique_ptr<Engine> engine_of(const Scenario& scenario, const Tuning& tuning = {}) {
  auto engine = make_engine(first_params(scenario), {EngineKind::cpu, "", 1}, tuning);
  populate(*engine, scenario);
  return engine;
}

TEST(Sketch, BecomesThePreviewWhateverWasDrawnBefore) {
  check_property(15, [] {
    const Size size{any_int(1, 3000), any_int(1, 700)};
    const auto engine = engine_of(soup(rules_of({"B34/S23", "B34/S23"}, Relation::enemy), size));
    Sketch sketch;
    for (int turn = 0; turn < 8; ++turn) {
      const int scale = 1 << any_int(1, 5);
      const Point corner{round_down(any_int(0, size.width - 1), scale), round_down(any_int(0, size.height - 1), scale)};
      const Rect cells =
          intersection(Rect::of(size), {corner.x, corner.y, scale * any_int(1, 400), scale * any_int(1, 99)});
      engine->step(any_int(0, 2));
      if (any_int(0, 2) == 0) {
        engine->write(corner, Patch({1, 1}, 2));
        sketch.outdate();
      }
      const Seconds time = any_of({no_time, any_time});
      Sketch::Renewal renewal{0, false};
      while (!renewal.is_complete) renewal = sketch.renew(*engine, {&cells, 1}, scale, time);
      RC_ASSERT(sketch.read(cells, scale, 255) == engine->preview(cells, scale, 255));
      RC_ASSERT(sketch.renew(*engine, {&cells, 1}, scale, time).version == renewal.version);
    }
  });
}

TEST(Sketch, LetsACoarserSheetStandInUntilThereIsTime) {
  const auto engine = engine_of(soup(rules_of({"Life"}), {512, 512}));
  const Rect all{0, 0, 512, 512};
  Sketch sketch;
  EXPECT_TRUE(sketch.renew(*engine, {&all, 1}, 8, no_time).is_complete) << "nothing could stand in";
  EXPECT_FALSE(sketch.renew(*engine, {&all, 1}, 2, no_time).is_complete);
  EXPECT_THAT(sketch.read({400, 504, 8, 8}, 2, 255), testing::Each(engine->preview({400, 504, 8, 8}, 8, 255).front()));
  EXPECT_TRUE(sketch.renew(*engine, {&all, 1}, 2, no_time, true).is_complete) << "not in a picture that becomes a past";
}

TEST(Sketch, DrawsEachSheetOnceForAPass) {
  Tuning tuning;
  tuning.slice = Seconds(0);
  tuning.block_tiles = {1, 1};
  const auto engine = engine_of(soup(rules_of({"B/S"}), {64, 512}, 1), tuning);  // all cells die at once
  const Rect top{0, 0, 64, 128};
  Sketch sketch;
  std::vector<int> leaders;
  std::uint64_t version = 0;
  const auto draw = [&](std::span<const std::uint64_t> = {}) {
    const std::uint64_t before = std::exchange(version, sketch.renew(*engine, {&top, 1}, 16, any_time).version);
    if (version != before) leaders.push_back(sketch.read(top, 16, 9).back().leader);
    return true;
  };
  draw();
  engine->advance(1, draw);
  draw();
  EXPECT_THAT(leaders, testing::ElementsAre(1, 0));
}

}  // namespace
}  // namespace warlife::test
