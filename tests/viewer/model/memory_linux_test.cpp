// What the timeline does when the memory runs out in the middle of a change.

#include <sys/resource.h>

#include <fstream>

#include "core/os/machine.hpp"
#include "support/support.hpp"
#include "viewer/model/sim/timeline.hpp"

namespace warlife::test {
namespace {

/// While it lives, this process can take only so much more memory.
class MemoryCap {
 public:
  explicit MemoryCap(std::int64_t room) {
    release_free_memory();
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmData:") continue;
    status >> word;
    getrlimit(RLIMIT_DATA, &before_);
    const rlimit cap{static_cast<rlim_t>(std::stoll(word) * 1024 + room), before_.rlim_max};
    setrlimit(RLIMIT_DATA, &cap);
  }
  MemoryCap(const MemoryCap&) = delete;
  MemoryCap& operator=(const MemoryCap&) = delete;
  ~MemoryCap() { setrlimit(RLIMIT_DATA, &before_); }

 private:
  rlimit before_{};
};

bool carry_on(double /*done*/) { return true; }

class TimelineUnderAMemoryCap : public testing::Test {
 protected:
  /// Each of its cells is in a tile of its own, so it takes far more memory in the world than in the journal.
  static viewer::Timeline timeline_and(Event& scattering, std::optional<std::int64_t> scheduled_for = {}) {
    for (int y = 300; y < side; y += 256) {
      for (int x = 0; x < side; x += 1024) scattering.patterns.push_back({cells_of({"AA", "AA"}), {x, y}});
    }
    Scenario start = scenario_of(rules_of({"B3/S23"}), {side, side}, {"AAA"}, {5, 5});
    scattering.generation = scheduled_for.value_or(0);
    if (scheduled_for) start.events = {scattering};
    return {start, on(EngineKind::cpu)};
  }

  static void expect_the_blinker_alone(const viewer::Timeline& timeline, std::int64_t generation) {
    EXPECT_FALSE(timeline.needs_repair());
    EXPECT_EQ(timeline.now(), (viewer::Moment{generation, -1}));
    EXPECT_EQ(timeline.world().rules().size(), 1);
    EXPECT_EQ(populations(timeline.world()), Numbers{3});
    EXPECT_EQ(timeline.world().read({0, 300, 2, 1}), cells_of({".."}));
  }

  static constexpr int side = 65536;
  static constexpr std::int64_t room = 30'000'000;
};

TEST_F(TimelineUnderAMemoryCap, APasteThatFailsHalfwayHasNotHappened) {
  for (const bool renames : {false, true}) {  // with a new name, only replaying takes it back
    Event paste;
    viewer::Timeline timeline = timeline_and(paste);
    paste.faction = "F1";
    if (renames) paste.name = "Other";
    timeline.advance(2, carry_on);
    timeline.begin_undo_step("Paste");
    {
      const MemoryCap cap(room);
      EXPECT_ANY_THROW(timeline.edit(paste));
    }
    timeline.repair(carry_on);
    expect_the_blinker_alone(timeline, 2);
    EXPECT_EQ(timeline.world().rules().faction(1).name, "F1");
    EXPECT_EQ(timeline.undo_name(), "");
  }
}

TEST_F(TimelineUnderAMemoryCap, AScheduledEventThatFailsHalfwayIsStillToCome) {
  Event event;
  viewer::Timeline timeline = timeline_and(event, 4);
  timeline.advance(2, carry_on);
  {
    const MemoryCap cap(room);
    EXPECT_ANY_THROW(timeline.advance(5, carry_on));
  }
  timeline.repair(carry_on);
  expect_the_blinker_alone(timeline, 3);
  timeline.advance(1, carry_on);
  EXPECT_EQ(timeline.now(), (viewer::Moment{4, 0}));
  EXPECT_EQ(populations(timeline.world()), Numbers{3 + 4 * event.patterns.size()});
}

TEST(KeyframesUnderAMemoryCap, OneThatDoesNotFitCostsNoOther) {
  const World world(soup(rules_of({"B3/S23"}), {8192, 8192}), on(EngineKind::cpu));
  constexpr std::int64_t budget = 10'000'000;  // for one
  viewer::Keyframes keyframes;
  ASSERT_TRUE(keyframes.add(world, {}, budget));
  const MemoryCap cap(budget);
  EXPECT_FALSE(keyframes.add(world, {}, budget));
  EXPECT_NE(keyframes.before({}, {}), nullptr);
}

}  // namespace
}  // namespace warlife::test
