// The studies, without the command line.

#include <nlohmann/json.hpp>

#include <cmath>
#include <random>
#include <utility>

#include "lab/checkpoint.hpp"
#include "lab/findings.hpp"
#include "lab/rule_list.hpp"
#include "lab/runner.hpp"
#include "lab/statistics.hpp"
#include "lab/studies/survey.hpp"
#include "support/property.hpp"
#include "support/support.hpp"

namespace warlife::test {
namespace {

using namespace lab;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<Rule> parsed(const std::string& list) { return parse_rule_list({"list", list}); }

RunResults do_all(const Study& study, EngineKind kind = EngineKind::cpu, int threads = 2) {
  RunResults results(study.runs());
  run_study(study, {{kind, "", threads}}, results);
  return results;
}

Schedule small(int trials, std::int64_t generations = 60, Relation relation = Relation::enemy) {
  return {{{{70, 40}, Fill{0.4, Layout::territories}, relation, generations}}, {1, trials}};
}

Json standings(const std::string& rules, const Schedule& schedule, Scoring scoring = {}) {
  const RoundRobin study(parsed(rules), schedule);
  return findings_of(study, do_all(study), scoring)->json();
}

TEST(RuleList, ReadsListsAsPeopleWriteThem) {
  for (const char* text :
       {"B3/S23\nDay & Night\nB36/S23", "# mine\r\nlife  # Conway\r\n\r\nB3678/S34678, 23/36,\r\n",
        "B3/S23 B3678/S34678\thighlife", "name;Rule\n\"a;\n#b\";B3/S23\nx;\"daynight\"\n;;\ny;b36s23;7\n"})
    EXPECT_THAT(spellings(parsed(text)), ElementsAre("B3/S23", "B3678/S34678", "B36/S23")) << text;
  EXPECT_THAT(spellings(parsed("B3/S23..B36/S238")), ElementsAre("B3/S23", "B3/S238", "B36/S23", "B36/S238"));
  EXPECT_EQ(without_repeats(all_rules()).size(), 262'144);
}

TEST(RuleList, NamesTheBadLine) {
  EXPECT_EQ(parsed("note,rule\nodd; even\t#1 5\",B3/S # why\n\"a \"\"b\"\", c\",B2/S"), parsed("B3/S B2/S"));
  EXPECT_EQ(parsed("sep=;\nResults\n\nshare, in %;rule\n0,5;B3/S"), parsed("B3/S"));
  EXPECT_THAT(refusal([] { parsed("B3/S23\n\nB39/S23\n"); }), HasSubstr("list:3: the rule \"B39/S23\" has a 9"));
  EXPECT_THAT(refusal([] { parsed("B3/S23 B2/S nonsense"); }), HasSubstr("list:1: unknown rule \"nonsense\""));
  EXPECT_THAT(refusal([] { parsed("a,rule\n1,B3/S\n2\n"); }), HasSubstr("list:3: this row has no rule"));
  EXPECT_THAT(refusal([] { parsed("B36/S23..B3/S23"); }), HasSubstr("is empty"));
  EXPECT_THAT(refusal([] { parsed("# nothing"); }), HasSubstr("empty"));
}

TEST(Ratings, RecoverKnownStrengthsAndCoverThem) {
  const std::vector<double> truth = {-300, -100, 0, 150, 250};
  std::mt19937 random(5);
  const auto play = [&](int seeds) {
    Points points(5, seeds);
    for (int game = 0; game < seeds * 25; ++game) {
      const int own = game % 5;
      const int other = game / 5 % 5;
      const bool won =
          static_cast<double>(random()) / 0x1p32 < 1 / (1 + std::pow(10, (truth[other] - truth[own]) / 400));
      if (own < other) points.add(game / 25, won ? own : other, won ? other : own, 1);
    }
    return rate(points);
  };
  const std::vector<Rating> precise = play(2000);
  for (int player = 0; player < 5; ++player) EXPECT_NEAR(precise[player].value, truth[player], 12);
  int covered = 0;
  for (int study = 0; study < 60; ++study) {
    for (int player = 0; const Estimate& rating : play(30)) {
      covered += static_cast<int>(rating.low <= truth[player] && truth[player] <= rating.high);
      ++player;
    }
  }
  EXPECT_NEAR(covered / 300.0, 0.95, 0.04);
}

TEST(Ratings, OfAnUnbeatenPlayerAreFiniteAndUncertain) {
  Points points(2, 4);
  for (int seed = 0; seed < 4; ++seed) points.add(seed, 0, 1, 1);
  const Estimate best = rate(points).front();
  EXPECT_NEAR(best.value, 200 * std::log10(4.5 / 0.5), 1e-6);
  EXPECT_LT(best.low, 60);
  EXPECT_NEAR(rate(points).front().best_chance, 0.978, 0.015);  // of Beta(4.5, 0.5) being over a half
  EXPECT_TRUE(best.high > best.value && best.high < 2000);
}

TEST(Ratings, WithNoGamesAreUnknownHoweverManyPlayersThereAre) {
  for (const Estimate& rating : rate(Points(30, 2))) EXPECT_GT(rating.high - rating.low, 1000);
}

TEST(Chances, HaveWilsonsInterval) {
  EXPECT_NEAR(chance_of(8, 10).low, 0.4902, 1e-4);
  EXPECT_NEAR(chance_of(8, 10).high, 0.9433, 1e-4);
}

TEST(Shares, HaveIntervalsThatHoldWithFewSeeds) {
  std::mt19937 random(1);
  for (const int seeds : {2, 4, 16}) {
    int covered = 0;
    for (int study = 0; study < 2000; ++study) {
      std::vector<double> shares(seeds);
      for (double& share : shares) share = std::normal_distribution(0.25, 0.03)(random);
      const Estimate mean = mean_within(shares, 0, 1);
      covered += static_cast<int>(mean.low <= 0.25 && 0.25 <= mean.high);
    }
    EXPECT_NEAR(covered / 2000.0, 0.95, 0.015) << seeds;
  }
}

TEST(Tournament, ARuleAgainstItselfScoresOneHalf) {
  for (const Relation relation : {Relation::enemy, Relation::neutral}) {
    const Json result = standings("B34/S23 B34/S23", small(5, 60, relation));
    EXPECT_EQ(result["pairs"][0]["score"], 0.5);
    EXPECT_EQ(result["pairs"][0]["share"], 0.5);
    EXPECT_EQ(result["ratings"][0]["rating"], 0);
    EXPECT_GT(result["pairs"][0]["wins"], 0);
  }
}

TEST(Tournament, TheOrderOfEntrantsChangesNothing) {
  // Only the record of the order in which they were given differs.
  const Json difference =
      Json::diff(standings("Life HighLife B34/S23 Maze", small(3)), standings("B34/S23 Maze HighLife Life", small(3)));
  for (const Json& change : difference) EXPECT_THAT(change["path"].get<std::string>(), HasSubstr("/given"));
}

TEST(Tournament, CountsFrozenAndExtinctGames) {
  const std::string rules = "B/S B/S8 B/S012345678 B8/S012345678 B34/S23";
  const Json result = standings(rules, small(2));
  const auto pair = [](const Json& all, const std::string& first, const std::string& second) {
    return *std::ranges::find(all["pairs"], Json::array({first, second}), [](const Json& own) { return own["rules"]; });
  };
  EXPECT_EQ(pair(result, "B/S", "B/S8")["extinct"], 4);
  EXPECT_EQ(pair(result, "B/S", "B/S012345678")["losses"], 4);
  const Json stalemate = pair(result, "B/S012345678", "B8/S012345678");
  EXPECT_EQ(stalemate["frozen_wins"].get<int>() + stalemate["frozen_draws"].get<int>() +
                stalemate["frozen_losses"].get<int>(),
            4);
  EXPECT_EQ(stalemate["score"], 0.5);
  EXPECT_TRUE(pair(standings(rules, small(2), {0.05, true}), "B/S012345678", "B8/S012345678")["score"].is_null());
  for (const Json& row : result["ratings"]) {
    if (row["rule"] != "B/S012345678") continue;
    EXPECT_NEAR(row["density_alone"].get<double>(), 0.4, 0.03);
  }
}

TEST(Tournament, AGameIsScoredAsItsWorldIs) {
  Schedule schedule = small(2, 300, Relation::neutral);
  schedule.score_last = 270;
  const RoundRobin study(parsed("B34/S23 B36/S23"), schedule);
  const RunResults results = do_all(study);
  Scenario scenario = soup(rules_of({"B36/S23", "B34/S23"}), {70, 40});
  scenario.fill->layout = Layout::territories;
  scenario.seed = 2;
  World world(scenario, on(EngineKind::reference));
  world.advance(300);
  double sum = 0;
  world.history().visit(31, 300, [&](auto, auto&, History::Row row) { sum += static_cast<double>(row[1]); });
  EXPECT_DOUBLE_EQ(results[3].as<GameResult>().sides[0].cells, sum / 270);
}

TEST(Studies, GiveTheSameRecordsOnEveryEngineAndThreadCount) {
  Schedule schedule = small(3, 25);
  schedule.settings.push_back({{33, 20}, Fill{0.3, Layout::mixed}, Relation::neutral, 5});
  schedule.settings.push_back({{40, 33}, Fill{0.3, Layout::fair}, Relation::enemy, 9});
  schedule.settings.back().mature = 6;
  const std::vector<Rule> rules = parsed("B34/S23 B36/S23 B013/S2");
  const RoundRobin round_robin(rules, schedule);
  const RepeatedWar melee(rules, schedule);
  const RepeatedWar sparks(builtin_scenario("sparks"), "sparks", small(3, 25));
  const Survey survey(rules, {{70, 20}, Fill{}, std::nullopt, 30}, {7, 5});
  for (const Study* study : std::initializer_list<const Study*>{&round_robin, &melee, &sparks, &survey}) {
    const RunResults expected = do_all(*study, EngineKind::reference);
    EXPECT_TRUE(do_all(*study, EngineKind::gl) == expected) << study->definition();
    for (const int threads : {1, 3})
      EXPECT_TRUE(do_all(*study, EngineKind::cpu, threads) == expected) << study->definition();
  }
}

TEST(Studies, StoreEveryKindOfResultWhole) {
  const std::vector<Rule> rules = parsed("B34/S23 B36/S23 B34/S234");
  const RoundRobin round_robin(rules, small(1, 25));
  const RepeatedWar melee(rules, small(1, 25));
  const Setting stripes{{128, 16}, Fill{0.4, Layout::stripes}, Relation::enemy, 20};
  const Invasion invasion({rules[0], rules[1]}, stripes, {1, 1});
  const Round lively({rules_of({"B34/S23", "B36/S23"})}, {{}, stripes, {1, 1}, true});
  const Round strong({rules_of({"B34/S234"})}, {rules, stripes, {1, 1}, true});
  const Round kinds({rules_of({"B34/S23", "B36/S23"})}, {{}, stripes, {1, 1}, true, true});
  for (const Study* study :
       std::initializer_list<const Study*>{&round_robin, &melee, &invasion, &lively, &strong, &kinds}) {
    const RunResults results = do_all(*study);
    EXPECT_TRUE(finished_from(to_bytes({0, results}), *study).results == results) << study->definition();
  }
}

TEST(RepeatedWar, IsFrozenEvenIfFactionsAreRenumberedAtItsEnd) {
  Scenario scenario = scenario_of(rules_of({"B/S", "B/S0", "B/S0"}), {70, 40}, {"B...C"});
  Event& removal = scenario.events.emplace_back();
  removal.generation = 55;
  removal.faction = "F1";
  removal.change = Event::Change::remove;
  const RepeatedWar study(scenario, "still", {{{scenario.size, std::nullopt, std::nullopt, 60}}, {1, 1}});
  EXPECT_EQ(do_all(study).front().as<GameResult>().finish, Finish::frozen);
}

TEST(Melee, CreditsEachRuleWhereverItStands) {
  const RepeatedWar study(parsed("B/S B/S012345678 B/S8"), small(6));
  const Json best = findings_of(study, do_all(study), {})->json()["settings"][0]["factions"][0];
  EXPECT_EQ(best["rule"], "B/S012345678");
  EXPECT_EQ(best["share"], 1);
  EXPECT_EQ(best["win_chance"], 1);
  EXPECT_NEAR(best["win_chance_low"].get<double>(), 0.61, 0.01);
}

TEST(Survey, MeasuresWhatTheReferenceEngineShows) {
  check_property(40, [] {
    const int births = any_int(0, 511);  // halved below, since few rules with many settle
    const Rule rule{static_cast<std::uint16_t>(births & any_int(0, 511)), static_cast<std::uint16_t>(any_int(0, 511))};
    const Size size{any_of({1, 4, 9, 64, 67}), any_of({1, 5, 8})};
    const int generations = any_int(1, 60);
    const Traits traits =
        do_all(Survey({rule}, {size, Fill{0.3}, std::nullopt, generations}, {1, 1})).front().as<Traits>();

    const Scenario scenario = soup(rules_of({to_string(rule)}), size, 0.3);
    World world(scenario, on(EngineKind::reference));
    World twin(scenario, on(EngineKind::reference));
    std::vector<Patch> seen = {all_cells(world)};
    twin.write({size.width / 2, size.height / 2},
               cells_of({seen[0].get(size.width / 2, size.height / 2) == 0 ? "A" : "."}));
    twin.advance(generations);
    std::pair<double, double> cycle;
    for (int generation = 1; generation <= generations; ++generation) {
      world.advance(1);
      const auto first = std::ranges::find(seen, all_cells(world)) - seen.begin();
      if (first < generation && cycle.second == 0) cycle = {first, generation - first};
      seen.push_back(all_cells(world));
    }
    const auto share_unlike = [&](const Patch& other) {
      int count = 0;
      for (int cell = 0; cell < size.area(); ++cell)
        count += static_cast<int>(other.get(cell % size.width, cell / size.width) !=
                                  seen.back().get(cell % size.width, cell / size.width));
      return count / static_cast<double>(size.area());
    };
    RC_ASSERT(traits.density == share_unlike(Patch(size, 1)));
    RC_ASSERT(traits.activity == share_unlike(seen[generations - 1]));
    RC_ASSERT(traits.damage == share_unlike(all_cells(twin)));
    RC_ASSERT(std::pair(traits.settle_time, traits.period) == cycle);
  });
}

TEST(Survey, BlockEntropyHasItsKnownValues) {
  EXPECT_EQ(block_entropy(cells_of({"AAA", "AAA"})), 0);
  EXPECT_EQ(block_entropy(cells_of({"A.A.", ".A.A"})), 0.25);
  EXPECT_EQ(block_entropy(cells_of({"...A", "..A.", "A.AA", ".AAA"})), 1);  // a de Bruijn torus
  EXPECT_NEAR(block_entropy(first_cells({{300, 300}, Fill{0.11}, std::nullopt, 1}, 1, 1)), 0.5, 0.01);
}

TEST(Survey, LifeSettlesNearItsKnownDensity) {
  const RunResults results = do_all(Survey({Rule{}}, {{256, 256}, Fill{0.375}, std::nullopt, 16'000}, {1, 16}));
  const Profile life(results);
  EXPECT_NEAR(life.traits.density, 0.0287, 0.001);
  EXPECT_GE(life.settled, 14);
  EXPECT_EQ(life.behaviour, Behaviour::periodic);
}

TEST(Survey, LeavesUnsettledRunsOutOfTheTimeToSettle) {
  const RunResults results = {
      {Traits{0.1, 0, 0, 0, 0, 40, 2}}, {Traits{0.3, 0, 0, 0, 0, 0, 0}}, {Traits{0.2, 0, 0, 0, 0, 60, 2}}};
  const Profile profile(results);
  EXPECT_EQ(profile.settled, 2);
  EXPECT_EQ(profile.traits.settle_time, 50);
  EXPECT_DOUBLE_EQ(profile.traits.density, 0.2);
  EXPECT_DOUBLE_EQ(profile.density_deviation, 0.1);
}

TEST(StudyCheckpoint, CutAnywhereItRepeatsOnlyWhatIsMissing) {
  const Survey study(parsed("B3/S23..B38/S238"), {{8, 8}, Fill{}, std::nullopt, 9}, {1, 2});
  const RunResults expected = do_all(study);
  const Folder folder;
  const auto resume = [&] {
    RunResults results(study.runs());
    Checkpoint checkpoint(folder / "c", study, results);
    std::size_t repeated = 0;
    StudyHooks hooks;
    hooks.on_finished = [&](const Finished& finished) {
      checkpoint.append(finished);
      ++repeated;
    };
    run_study(study, {{EngineKind::reference, "", 1}}, results, hooks);
    EXPECT_TRUE(results == expected);
    return repeated;
  };
  EXPECT_EQ(resume(), 8);
  const std::string whole = folder.read("c");
  std::size_t before = 8;
  for (std::size_t length = whole.find('\n') + 1; length <= whole.size(); length += 7) {
    folder.write("c", whole.substr(0, length));
    const std::size_t repeated = resume();
    EXPECT_LE(repeated, std::exchange(before, repeated));
    EXPECT_EQ(resume(), 0);
  }
  EXPECT_LE(before, 1);

  const Survey other(study.rules(), study.setting(), {2, 2});
  RunResults results(other.runs());
  EXPECT_THAT(refusal([&] { Checkpoint(folder / "c", other, results); }), HasSubstr("other rules or options"));
  EXPECT_EQ(folder.read("c"), whole);
}

}  // namespace
}  // namespace warlife::test
