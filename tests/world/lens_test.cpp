#include "world/lens.hpp"

#include "support/property.hpp"
#include "support/support.hpp"
#include "world/explanation.hpp"
#include "world/verification.hpp"

namespace warlife::test {
namespace {

TEST(Lens, ShowsWhatWholeStepsMakeAcrossSeamsAndWithChance) {
  check_property(24, [] {
    Scenario scenario = awkward_scenario(32, any_int(0, 999));
    scenario.size = {any_of({1, 9, 130, 200}), any_of({2, 40, 170})};
    scenario.events.clear();
    scenario.patterns.clear();
    if (any_int(0, 3) == 0) scenario = on_the_plane(scenario);
    World world(scenario, on(EngineKind::cpu));
    World whole(scenario, on(EngineKind::cpu));
    Lens lens;
    Rect area{any_int(-30, 0), any_int(-30, 0), any_int(31, 220), any_int(31, 60)};
    for (int turn = 0; turn < 6; ++turn) {
      whole.advance(any_of({1, 1, 5, 30}));
      const std::int64_t behind = whole.generation() - world.generation();
      world.advance(std::max<std::int64_t>(behind - Lens::reach, any_of({0, 0, 1}) * (behind - 1)));
      area = moved(area, {any_of({0, 0, 3, 40}), any_of({0, 0, 1, 25})});
      lens.aim(world, area, whole.generation());
      for_each_part(area, world.size(), world.edges(), [&](Point, Rect part) {
        RC_ASSERT(lens.read(part) == whole.read(part));
        for (const Point cell : {part.corner(), Point{part.right() - 1, part.bottom() - 1}}) {
          RC_ASSERT(lens.shows(cell));
          RC_ASSERT(explain(world, cell, &lens).neighbours == explain(whole, cell).neighbours);
          RC_ASSERT(explain(world, cell, &lens).next == explain(whole, cell).next);
        }
      });
    }
  });
}

}  // namespace
}  // namespace warlife::test
