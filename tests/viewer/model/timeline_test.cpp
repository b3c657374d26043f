#include "viewer/model/sim/timeline.hpp"

#include "core/cells/sparse.hpp"
#include "core/os/files.hpp"
#include "core/text.hpp"
#include "io/scenario/scenario_reader.hpp"
#include "io/scenario/scenario_writer.hpp"
#include "support/property.hpp"
#include "support/support.hpp"
#include "viewer/model/edit/tools.hpp"
#include "viewer/model/sim/document.hpp"
#include "world/chart.hpp"
#include "world/explanation.hpp"
#include "world/verification.hpp"

namespace warlife::test {
namespace {

using namespace viewer;
using testing::HasSubstr;

const Timeline::ProgressCallback go_on = [](double) { return true; };

Scenario plotted() {
  return parse_scenario(R"(size = [70, 40]
    faction = [{name = "Red", rule = "B34/S23"}, {name = "Blue", spontaneous = 300}, {name = "Gold"}]
    start = {fill = 0.4, layout = "territories"}
    event = [{generation = 0, enemies = [["Red", "Gold"]]}, {generation = 20, allies = [["Red", "Blue"]]},
             {generation = 60, add = "Jade", pattern = {cells = "3o!"}}, {generation = 60, faction = "Gold", name = "Amber"},
             {generation = 130, faction = "Amber", rule = "B36/S23", pattern = {cells = "2o$2o!", at = [3, 3]}}, {generation = 170, remove = "Blue"}])",
                        {"plotted", std::nullopt});
}

Event any_edit(const World& world, int serial) {
  Event event;
  const int number = any_int(1, world.rules().size());
  const int kind = any_int(0, 6);
  if (kind <= 3) event.faction = world.rules().faction(number).name;
  if (kind == 0) event.rule = Rule{static_cast<std::uint16_t>(any_int(0, 511)), 0b1100};
  if (kind == 1 || (kind == 2 && world.rules().size() == 1)) event.name = "Name " + std::to_string(serial);
  if (kind == 2 && !event.name) event.change = Event::Change::remove;
  if (kind == 3) {
    event.change = Event::Change::add;
    event.faction = world.rules().find("Jade") ? "New " + std::to_string(serial) : "Jade";
  }
  if (kind == 4) event.fill = Fill{0.3, Layout::mixed};
  if (kind == 4) event.seed = serial;
  if (kind >= 5)
    event.patterns =
        stroke({{any_int(-9, 70), 3}, {5, any_int(0, 60)}}, {4, kind == 5 ? number : 0}, world.size(), world.edges());
  return event;
}

/// All that a person could tell two worlds apart by.
std::string state_of(const World& world) {
  return world.digest() + scenario_text(world, world.rules(), world.events()) +
         testing::PrintToString(rows_of(world.history())) + std::to_string(world.history().eras().size());
}

class Timelines : public testing::TestWithParam<std::pair<EngineKind, int>> {};

TEST_P(Timelines, UndoRedoAndStepBackGiveExactlyWhatWasThere) {
  check_property(GetParam().second, [] {
    const std::int64_t budget = any_of({0, 20'000, 100'000'000});
    Timeline timeline(plotted(), on(GetParam().first), budget);
    std::vector<std::string> states = {state_of(timeline.world())};
    std::size_t at = 0;
    for (int serial = 0; serial < 16; ++serial) {
      const int kind = any_int(0, 6);
      const std::int64_t generation = timeline.world().generation();
      if (kind == 0 && at > 0) {
        timeline.undo(go_on);
        --at;
      } else if (kind == 1 && at + 1 < states.size()) {
        timeline.redo(go_on);
        ++at;
      } else {
        timeline.begin_undo_step("turn");
        if (kind == 2 && generation > 0) {
          timeline.go_to(any_of({generation - 1, generation / 2}), go_on);
        } else if (kind >= 5) {
          timeline.advance(any_of({1, 20, 110}), go_on);
        } else {
          timeline.edit(any_edit(timeline.world(), serial));
        }
        states.resize(++at);
        states.push_back(state_of(timeline.world()));
        if (any_int(0, 2) == 0) timeline.set_budget(budget);  // takes a keyframe
      }
      RC_ASSERT(state_of(timeline.world()) == states[at]);
    }

    World replayed(parse_scenario(scenario_text(timeline.replay()), {"the replay", std::nullopt}));
    timeline.go_to(timeline.furthest_generation(), go_on);
    replayed.advance(timeline.world().generation());
    RC_ASSERT(state_of(replayed) == state_of(timeline.world()));
    timeline.advance(200, go_on);  // no edit has left an event that cannot be made
    RC_ASSERT(timeline.world().events().empty());
  });
}

INSTANTIATE_TEST_SUITE_P(Engines, Timelines,
                         testing::Values(std::pair(EngineKind::reference, 25), std::pair(EngineKind::cpu, 15),
                                         std::pair(EngineKind::gl, 1)),
                         [](const auto& named) { return std::string(to_string(named.param.first)); });

TEST(Timeline, KeepsToItsBudgetAndSaysWhenAWorldIsTooLarge) {
  const Scenario scenario = soup(rules_of({"B3/S23"}), {800, 100});
  Timeline timeline(scenario, {}, 50'000);
  for (int turn = 0; turn < 30; ++turn) {
    timeline.advance(1, go_on);
    timeline.set_budget(50'000);
    EXPECT_LE(timeline.bytes_used(), 50'000);
  }
  EXPECT_FALSE(timeline.is_too_large());
  timeline.set_budget(9'000);
  EXPECT_TRUE(timeline.is_too_large());
  EXPECT_FALSE(Timeline(scenario_of(scenario.rules, {8192, 8192}, {"AAA"}), {}, 20'000).is_too_large());
}

TEST(Timeline, ACancelledUndoLeavesASoundWorldAndCanBeFinished) {
  Timeline timeline(plotted(), on(EngineKind::cpu), 0);
  timeline.advance(150, go_on);
  const std::string expected = state_of(timeline.world());
  timeline.begin_undo_step("more");
  timeline.advance(5, go_on);
  timeline.undo([](double) { return false; });
  EXPECT_LT(timeline.world().generation(), 150);
  timeline.undo(go_on);
  EXPECT_EQ(state_of(timeline.world()), expected);
}

TEST(Timeline, ComingEventsFollowARenamedFactionAndGoWithARemovedOne) {
  Timeline timeline(plotted(), {});
  Event event;
  event.faction = "Red";
  event.name = "Crimson";
  EXPECT_EQ(timeline.edit(event), 0);
  EXPECT_EQ(timeline.world().events()[0].treaties.at(0).first, "Crimson");
  event = {};
  event.faction = "Blue";
  event.change = Event::Change::remove;
  EXPECT_EQ(timeline.edit(event), 2);
  timeline.advance(130, go_on);
  EXPECT_EQ(timeline.world().read({3, 3, 2, 2}), cells_of({"BB", "BB"}));
}

TEST(Inspector, ForetellsEveryCellAndTellsItsPast) {
  for (int number = 0; number < 8; ++number) {
    Scenario scenario = awkward_scenario(5, number);
    scenario.size = {7 + number, 5};
    for (Placement& pattern : scenario.patterns) pattern.cells = crop(pattern.cells, {0, 0, 5, 5});
    Timeline timeline(scenario, on(EngineKind::cpu));
    const World& world = timeline.world();
    std::vector<std::int64_t> changed(scenario.size.area());
    for (int generation = 1; generation <= 9; ++generation) {
      std::vector<Explanation> foretold(scenario.size.area());
      for (int cell = 0; cell < scenario.size.area(); ++cell) foretold[cell] = explain(world, {cell / 5, cell % 5});
      timeline.advance(1, go_on);
      for (int cell = 0; cell < scenario.size.area(); ++cell) {
        ASSERT_EQ(world.read({cell / 5, cell % 5, 1, 1}).get(0, 0), foretold[cell].next) << foretold[cell].reason;
        if (foretold[cell].next != foretold[cell].state) changed[cell] = generation;
        const std::string origin = timeline.origin({cell / 5, cell % 5});
        ASSERT_EQ(origin.ends_with("is fading."), foretold[cell].next > scenario.rules.size());
        if (foretold[cell].next > scenario.rules.size()) continue;
        EXPECT_THAT(origin, HasSubstr(changed[cell] == 0
                                          ? "from the start"
                                          : "generation " + with_commas(scenario.generation + changed[cell]) + "."));
        if (changed[cell] != generation) continue;
        EXPECT_EQ(origin.starts_with("Born spontaneously"),
                  foretold[cell].reason.find("wins its") != std::string::npos);
      }
    }
  }
}

TEST(Inspector, ExplainsTheRulesPagesExampleAndPaint) {
  Timeline timeline(scenario_of(rules_of({"B3/S23", "B3/S23"}, Relation::enemy), {20, 20}, {"AAA", "...", ".B."}), {});
  const Explanation found = explain(timeline.world(), {1, 1});
  EXPECT_EQ(found.claims[0].standing.count, 2);
  EXPECT_EQ(found.claims[0].standing.support, 3);
  EXPECT_EQ(found.claims[1].standing.count, -2);
  EXPECT_EQ(found.outcome, "Stays empty");
  timeline.advance(3, go_on);
  Event block;
  block.patterns = stroke({{10, 10}}, {2, 2}, {20, 20}, Edges::wrap);
  timeline.edit(block);
  for (int step = 0; step < 100; ++step) timeline.advance(1, go_on);
  EXPECT_EQ(timeline.origin({11, 11}), "Painted at generation 3.");
  timeline.advance(1000, go_on);
  EXPECT_EQ(timeline.origin({11, 11}), "Alive since generation 1,055 or before.");
}

TEST(Inspector, NamesLettersAndOneWayWeights) {
  RuleSet rules = rules_of({"B2i/S", "B/S"}, Relation::enemy);
  const auto explained = [&] { return explain(World(scenario_of(rules, {9, 9}, {"B..", "A.A"})), {1, 1}); };
  rules.set_weight(1, 2, 0);
  EXPECT_EQ(explained().claims[0].count, "2i");
  EXPECT_EQ(explained().next, 1);
  EXPECT_EQ(explained().weights, "F1 hunts F2, whose cells it counts as 0.");
  rules.faction(1).rule = parse_rule("B1c/S");
  rules.set_weight(1, 2, -1);
  EXPECT_THAT(explained().reason, HasSubstr("every neighbour would have to weigh 0 or 1"));
}

TEST(Document, ASavedScenarioOpensAsTheWorldIs) {
  const Folder folder;
  for (const Size size : {Size{70, 40}, {1500, 1500}}) {
    Scenario scenario = plotted();
    scenario.size = size;
    Document document({"plotted", scenario, {}}, {}, usual_undo_budget);
    const World& world = document.timeline().world();
    const auto expect_same = [&](bool is_short) {
      document.save(Saving::scenario, folder / "saved.toml");
      EXPECT_FALSE(document.has_unsaved_edits());
      const World again(load_scenario(folder / "saved.toml"));
      EXPECT_EQ(again.digest() + scenario_text(again, again.rules(), again.events()),
                world.digest() + scenario_text(world, world.rules(), world.events()));
      EXPECT_EQ(folder.read("saved.toml").find("start.pattern") == std::string::npos, is_short);
    };
    expect_same(true);
    document.timeline().advance(1, go_on);
    expect_same(false);
    Event refill;
    refill.fill = Fill{};
    refill.seed = 9;
    document.timeline().edit(refill);
    EXPECT_TRUE(document.has_unsaved_edits());
    expect_same(true);
  }
}

TEST(Document, ResizingKeepsTheMiddleAndALinkIsOneSafeCommand) {
  Document document({"it's",
                     scenario_of(rules_of({"B3/S23"}), {6, 4}, {"A.....", "..AA..", "...A.A"}),
                     {"it's; $x.rle", "--rule", "Red=B3/S23"}},
                    {}, 0);
  EXPECT_EQ(all_cells(World(document.resized({2, 6}, Edges::dead).scenario)),
            cells_of({"..", "..", "AA", ".A", "..", ".."}));
  EXPECT_EQ(document.command({1, 2}, 0.25, "").text,
            "warlife view " + shell_word("it's; $x.rle") + " --rule Red=B3/S23 --until 0 --at 1,2 --zoom 0.25");
}

TEST(Series, KeepsSpikesAndTrueValuesAtEveryZoom) {
  Timeline timeline(soup(rules_of({"B2/S"}), {24, 24}), {});
  SeriesCache cache(0, 1024);
  for (const int generation : {10, 9000, 8999, 20'000, 40, 3000}) {
    timeline.go_to(generation, go_on);
    timeline.advance(generation - timeline.world().generation(), go_on);
    Event spike;
    spike.fill = Fill{0.3 + generation / 1e5, Layout::mixed};
    timeline.edit(spike);
    const History& history = timeline.world().history();
    cache.forget_from(timeline.take_rewritten());
    while (!cache.catch_up(history)) {
    }
    const Numbers rows = rows_of(history);
    for (const int first : {0, generation - 9}) {
      const Series series = cache.series(history, first, generation, 50);
      std::int64_t next = first;
      for (const Series::Span& span : series.lines().at(FactionId{1})) {
        if (span.empty()) continue;
        EXPECT_EQ(span.population, rows.at(span.generation));
        EXPECT_EQ(span.most, *std::max_element(&rows.at(next), &rows.at(span.generation) + 1));
        next = span.generation + 1;
      }
      EXPECT_EQ(next, generation + 1);
    }
  }
}

TEST(Timeline, AReplayJumpsOnlyWhereTheRunDid) {
  const Scenario gun = load_scenario(WARLIFE_SOURCE "/bench/workloads/gun.rle");
  Timeline lost(gun, on(EngineKind::hash));
  lost.advance(1'000'000, go_on, true);
  lost.go_to(0, go_on);
  lost.advance(500, go_on);
  lost.advance(3'000'000, go_on, true);
  lost.advance(300, go_on);
  EXPECT_THAT(lost.position().jumped, testing::ElementsAre(500, 3'000'500));

  Timeline next(gun, on(EngineKind::hash));
  next.recover(lost.journal(), lost.position(), go_on);
  EXPECT_EQ(next.now(), lost.now());
  EXPECT_EQ(next.world().history().count(0, 500), 501);
  EXPECT_EQ(next.world().history().count(3'000'500, 3'000'800), 301);
}

}  // namespace
}  // namespace warlife::test
