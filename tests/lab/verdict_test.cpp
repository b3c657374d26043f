// What a tournament claims: conquests, truces, and nothing that is only chance.

#include <nlohmann/json.hpp>

#include <random>

#include "lab/runner.hpp"
#include "lab/studies/standings.hpp"
#include "support/support.hpp"

namespace warlife::test {
namespace {

lab::Schedule of_seeds(int trials, int settings = 1) {
  lab::Schedule schedule{{}, {1, trials}};
  for (int setting = 1; setting <= settings; ++setting)
    schedule.settings.push_back({{64, 64}, Fill{setting / 10.0, Layout::stripes}, Relation::enemy, 1000});
  return schedule;
}

std::vector<Rule> some_rules(int count) { return std::vector(count, Rule{}); }

/// A game that the winner, if it is not -1, has won in every way.
lab::GameResult game_won_by(int winner, int factions = 2) {
  lab::GameResult game{std::vector(factions, lab::GameResult::Side{100, 8, 0, 8, 8})};
  game.generations = 1000;
  game.has_holdings = true;
  if (winner >= 0) game.sides[winner] = {200, 16, 0, 8, 16, 32};
  return game;
}

/// Results in which `winner_of(run)` says which side wins each game.
template <class Judge>
lab::RunResults results_by(const lab::RoundRobin& study, Judge winner_of) {
  lab::RunResults results(study.runs(), {game_won_by(-1, 1)});
  for (std::int64_t game = 0; game < study.games(); ++game)
    results[game].fields = game_won_by(winner_of(study.run(game)));
  return results;
}

constexpr lab::Scoring by_conquest{0.05, false, lab::Score::conquest};

TEST(Claims, HaveTheirKnownChances) {
  EXPECT_NEAR(lab::sign_test(13, 3), 0.02127, 1e-5);
  EXPECT_EQ(lab::sign_test(0, 0), 1);
  EXPECT_NEAR(lab::sign_test(50'310, 49'690), 0.05, 0.001);
  EXPECT_NEAR(lab::tail_chance(2, 3, 1 / 3.0), 7 / 27.0, 1e-12);
  EXPECT_EQ(lab::discovery_threshold({0.9, 0.024, 0.02, 0.5}, 0.05), 0.024);
  EXPECT_EQ(lab::discovery_threshold({0.9, 0.03, 0.02, 0.5}, 0.05), -1);
}

/// Every game is a coin's toss, by each score and in who is still gaining. Swapped sides would only cancel luck.
TEST(Claims, AreMadeOfEqualsInAtMostOneStudyInTwenty) {
  std::mt19937 random(3);
  const auto toss = [&](int factions) {
    const auto any = [&] { return static_cast<int>(random() % factions); };
    lab::GameResult game = game_won_by(any(), factions);
    std::swap(game.sides[any()].cells, game.sides[any()].cells);
    game.is_moving = true;
    game.mover = any();
    return game;
  };
  constexpr int studies = 100;
  for (const auto& [rules, trials] : {std::pair{2, 16}, {3, 4}, {6, 8}}) {
    const lab::RoundRobin round_robin(some_rules(rules), of_seeds(trials));
    const lab::RepeatedWar melee(some_rules(rules), of_seeds(4 * trials));
    std::map<std::string, int> claims;
    for (int study = 0; study < studies; ++study) {
      lab::RunResults results = results_by(round_robin, [](const auto&) { return -1; });
      for (lab::RunResult& result : std::span(results).first(round_robin.games())) result.fields = toss(2);
      const lab::Json pairs = findings_of(round_robin, results, by_conquest)->json();
      const auto is_won = [](const lab::Json& pair) {
        return pair["verdict"] == "first" || pair["verdict"] == "second";
      };
      claims["a win"] += static_cast<int>(std::any_of(pairs["pairs"].begin(), pairs["pairs"].end(), is_won));
      claims["a best rule"] += static_cast<int>(!pairs["best"].is_null());
      for (const char* key : {"moving", "disagreements", "cycle_count"})
        claims[key] += static_cast<int>(pairs[key] != 0);

      results.assign(melee.runs(), {});
      for (lab::RunResult& result : results) result.fields = toss(rules);
      const lab::Json war = findings_of(melee, results, by_conquest)->json()["settings"][0];
      claims["a best faction"] += static_cast<int>(!war["best"].is_null());
      claims["a moving war"] += static_cast<int>(war["moving"] != 0);
      claims["other leaders"] += static_cast<int>(war["disagree"] == true);
    }
    for (const auto& [claim, count] : claims) EXPECT_LE(count, studies / 20) << claim << " of " << rules;
  }
}

TEST(Verdicts, NeedMostGamesAndMostSeeds) {
  const lab::RoundRobin study(some_rules(2), of_seeds(16));
  const auto verdict = [&](int seeds_won, int seeds_lost) {
    const auto winner_of = [&](const lab::RoundRobin::Run& run) {
      if (run.trial < seeds_won) return 0;
      return run.trial < seeds_won + seeds_lost ? 1 : -1;
    };
    return findings_of(study, results_by(study, winner_of), by_conquest)->json()["pairs"][0]["verdict"];
  };
  EXPECT_EQ(verdict(1, 0), "truce");
  EXPECT_EQ(verdict(5, 0), "unclear");
  EXPECT_EQ(verdict(8, 0), "first");
  EXPECT_EQ(verdict(12, 4), "unclear");
  EXPECT_EQ(verdict(2, 14), "second");
}

TEST(Cycles, AreFirmOnlyWithEnoughSeeds) {
  const auto winner_of = [](const lab::RoundRobin::Run& run) { return run.entrants == std::vector{1, 3} ? 1 : 0; };
  for (const int seeds : {2, 4, 8}) {
    const lab::RoundRobin study(some_rules(4), of_seeds(seeds));
    const auto cycles = lab::Standings(study, results_by(study, winner_of), by_conquest, 0).cycles();
    ASSERT_EQ(cycles.size(), seeds == 2 ? 0 : 1);
    if (cycles.empty()) continue;
    EXPECT_THAT(cycles[0].entrants, testing::ElementsAre(1, 2, 3));
    EXPECT_EQ(cycles[0].is_firm, seeds == 8);
  }
}

TEST(Sweeps, ThatDisagreeGiveNoTightRating) {
  const lab::RoundRobin study(some_rules(2), of_seeds(16, 3));
  const auto summary = [&](int last_winner) {
    const lab::RunResults results =
        results_by(study, [&](const auto& run) { return run.setting == 2 ? last_winner : 0; });
    return findings_of(study, results, by_conquest)->json();
  };
  EXPECT_EQ(summary(0)["settings_disagree"], false);
  EXPECT_EQ(summary(0)["pairs"][0]["verdict"], "first");
  for (const int last_winner : {-1, 1}) {
    const lab::Json all = summary(last_winner);
    EXPECT_EQ(all["settings_disagree"], true);
    EXPECT_EQ(all["pairs"][0]["verdict"], "unclear");
    EXPECT_TRUE(all["best"].is_null());
    EXPECT_LT(all["ratings"][0]["low"], 0);
    EXPECT_THAT(all["answer"][1].get<std::string>(), testing::HasSubstr("with fill 0.3"));
  }
}

TEST(Extinction, IsTheFirstGenerationOfTheLastEmptyStretch) {
  // One war ends without warning, one by conquest, and in one a neutral can die and return.
  Scenario sudden = soup(rules_of({"B34/S23", "B34/S234"}, Relation::enemy), {64, 64});
  sudden.fill->layout = Layout::stripes;
  Scenario slow = sudden;
  Event& plague = sudden.events.emplace_back();
  plague.generation = 60;
  plague.faction = "F2";
  plague.rule = parse_rule("B/S");
  for (Scenario scenario : {sudden, slow, soup(rules_of({"B2/S", "B3/S"}), {16, 16})}) {
    const lab::RepeatedWar study(scenario, "war", {{{scenario.size, scenario.fill, std::nullopt, 400}}, {1, 6}});
    lab::RunResults results(study.runs());
    run_study(study, {{EngineKind::cpu, "", 2}}, results);
    int deaths = 0;
    for (scenario.seed = 1; const lab::RunResult& result : results) {
      World world(scenario, on(EngineKind::cpu));
      world.advance(400);
      std::array<std::int64_t, 2> last_alive{};
      world.history().visit(0, 400, [&](std::int64_t generation, auto&, History::Row row) {
        for (const int faction : {0, 1})
          last_alive.at(faction) = row[faction] != 0 ? generation : last_alive.at(faction);
      });
      for (const int faction : {0, 1}) {
        const bool has_died = last_alive.at(faction) < 399;
        EXPECT_EQ(result.as<lab::GameResult>().sides[faction].extinction, has_died ? last_alive.at(faction) + 1 : -1);
        deaths += static_cast<int>(has_died);
      }
      ++scenario.seed;
    }
    EXPECT_GT(deaths, 0);
  }
}

TEST(Hunts, AreTheTakingsThatGoOneWay) {
  const auto manner_of = [](const RuleSet& rules) {
    const lab::Round round({rules},
                           {{}, {{192, 192}, Fill{0.45, Layout::fair}, std::nullopt, 400}, {1, 2}, false, true});
    lab::RunResults results(1);
    run_study(round, {{EngineKind::cpu, "", 1}}, results);
    return results[0].as<lab::Merit>().manner;
  };
  RuleSet rules = rules_of({"B3456/S357", "B3456/S357", "B3456/S357"}, Relation::enemy);
  EXPECT_THAT(hunts_in(manner_of(rules), 3), testing::IsEmpty());
  // Each pays no heed to the one before it, and so overruns it.
  for (const int hunter : {1, 2, 3}) rules.set_weight(hunter, (hunter + 1) % 3 + 1, 0);
  const lab::Manner ring = manner_of(rules);
  EXPECT_THAT(hunts_in(ring, 3), testing::ElementsAre(std::pair(0, 2), std::pair(1, 0), std::pair(2, 1)));
  EXPECT_LT(ring.symmetry, 0.2);
}

TEST(Maturing, GivesEachTerritoryWhatItsRuleMakesAlone) {
  Scenario scenario = soup(rules_of({"B3/S23", "B3/S12345", "B0/S8"}), {70, 40});
  scenario.fill->layout = Layout::stripes;
  const Patch joined = all_cells(World(lab::matured(scenario, 31), on(EngineKind::reference)));
  for (int faction = 1; faction <= 3; ++faction) {
    World alone(soup(rules_of({to_string(scenario.rules.faction(faction).rule)}), scenario.size),
                on(EngineKind::reference));
    alone.advance(31);
    const Patch cells = all_cells(alone);
    for (int cell = 0; cell < 70 * 40; ++cell) {
      const Point at{cell % 70, cell / 70};
      if (at.x * 3 / 70 + 1 != faction) continue;
      ASSERT_EQ(joined.get(at.x, at.y), faction * cells.get(at.x, at.y));
    }
  }
}

}  // namespace
}  // namespace warlife::test
