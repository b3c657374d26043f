#include "core/cells/rectangles.hpp"
#include "duel/cells.hpp"
#include "duel/computer.hpp"
#include "duel/record.hpp"
#include "duel/search.hpp"
#include "support/property.hpp"
#include "support/support.hpp"
#include "viewer/model/match.hpp"

namespace warlife::test {
namespace {

using namespace duel;
using testing::HasSubstr;

const std::string glider_and_blinker =
    "white = [[5, 4], [6, 5], [4, 6], [5, 6], [6, 6]]\nblack = [[1, 0], [1, 1], [1, 2]]\n";
constexpr Rect plane{-100'000, -100'000, 200'000, 200'000};

/// `A` is white and `B` black.
std::vector<Cell> listed(const Patch& patch, Point corner = {}) {
  std::vector<Cell> cells;
  for (int y = 0; y < patch.size().height; ++y) {
    for (int x = 0; x < patch.size().width; ++x) {
      if (patch.get(x, y) != 0) cells.push_back({{corner.x + x, corner.y + y}, static_cast<Side>(patch.get(x, y) - 1)});
    }
  }
  return cells;
}

Cells together(const std::vector<std::pair<std::vector<std::string>, Point>>& parts) {
  std::vector<Cell> cells;
  for (const auto& [rows, corner] : parts) std::ranges::copy(listed(cells_of(rows), corner), std::back_inserter(cells));
  return Cells(cells);
}

duel::Outcome judged(const std::string& text) { return replay(parse_record(text, "game.toml")).outcome().value(); }

TEST(Duel, StepsAsTheWarsReferenceDoesUnderImmigration) {
  RuleSet rules = rules_of({"B3/S23", "B3/S23"}, Relation::ally);
  rules.set_ties(Ties::majority);
  check_property(60, [&] {
    Scenario scenario =
        soup(rules, {any_of({2, 9, 60, 61, 62, 63, 125, 190}), any_of({2, 9, 20})}, any_of({0.1, 0.3, 0.7}));
    scenario.seed = any_int(1, 1000);
    scenario.edges = Edges::dead;
    World world(scenario, on(EngineKind::reference));
    const Rect field{any_int(-99, 99), any_int(-99, 99), scenario.size.width, scenario.size.height};
    Cells cells(listed(all_cells(world), field.corner()));
    for (int generation = 0; generation < 12; ++generation) {
      const Point at{any_int(0, field.width - 1), any_int(0, field.height - 1)};
      const int state = any_int(0, 2);
      world.write(at, cells_of({std::string(1, ".AB"[state])}));
      cells = cells.with({field.x + at.x, field.y + at.y},
                         state == 0 ? std::nullopt : std::optional(static_cast<Side>(state - 1)));
      for (const int steps : {0, 1}) {
        world.advance(steps);
        if (steps == 1) cells = cells.next(field);
        const Cells expected(listed(all_cells(world), field.corner()));
        RC_ASSERT(cells.list() == expected.list());
        RC_ASSERT(cells.shape() == expected.shape() && cells.box() == expected.box() &&
                  cells.counts() == expected.counts());
      }
    }
  });
}

TEST(Duel, ScoresByTheTable) {
  for (const auto& [cells, points] : std::vector<std::pair<Pair, Pair>>{{{0, 0}, {1, 1}},
                                                                        {{1, 0}, {2, 0}},
                                                                        {{2, 0}, {2, 0}},
                                                                        {{3, 0}, {3, 0}},
                                                                        {{5, 0}, {3, 0}},
                                                                        {{6, 0}, {4, 0}},
                                                                        {{4, 4}, {2, 2}},
                                                                        {{5, 4}, {3, 1}},
                                                                        {{9, 4}, {3, 1}},
                                                                        {{10, 4}, {4, 1}}}) {
    EXPECT_EQ(points_for(cells), points);
    EXPECT_EQ(points_for({cells[1], cells[0]}), (Pair{points[1], points[0]}));
  }
  EXPECT_EQ(duel::Outcome::of(End::cycle, 9, {4, 6}, {{4, 6}, {6, 4}}).points, (Pair{2, 2}));
  const auto cycle = duel::Outcome::of(End::cycle, 9, {12, 4}, {{12, 4}, {4, 5}, {4, 6}});
  EXPECT_EQ(cycle.picker, black);
  EXPECT_EQ(cycle.phase, 1);
  EXPECT_EQ(cycle.sentence(),
            "At generation 9 the field repeats every 3 generations; Black has fewer cells on average and picks a phase "
            "in which Black leads by 1, with 5 cells to 4, so White gets 1 and Black 3.");
}

TEST(Duel, EndsInEachWay) {
  const auto expect = [](const std::string& text, End end, int generation, Pair points) {
    const duel::Outcome outcome = judged(text);
    EXPECT_EQ(std::tuple(outcome.end, outcome.generation, outcome.points), std::tuple(end, generation, points)) << text;
  };
  expect("white = [[1, 1], [2, 1], [3, 1]]\nblack = [[7, 7]]", End::extinction, 1, {3, 0});
  expect("white = [[1, 1], [2, 1], [1, 2]]\nblack = [[2, 2]]", End::stable, 1, {3, 1});
  expect("white = [[1, 1], [2, 1], [1, 2]]\nblack = [[2, 2]]\ninterval = 1", End::stable, 1, {3, 1});
  expect("max_side = 9\n" + glider_and_blinker, End::size, 0, {3, 1});
  expect(glider_and_blinker, End::cycle, 36, {3, 1});
  EXPECT_THAT(judged(glider_and_blinker).sentence(), HasSubstr("never meet again"));
  // Two gliders that fly alike are a moving cycle.
  expect(
      "side = 20\nwhite = [[2, 1], [3, 2], [1, 3], [2, 3], [3, 3], [15, 1], [17, 17]]\nblack = [[2, 9], [3, 10], [1, "
      "11], [2, 11], [3, 11]]",
      End::cycle, 5, {2, 2});
}

TEST(Duel, ASavedGameKeepsItsOutcome) {
  const duel::Outcome outcome = replay(load_record(WARLIFE_SOURCE "/tests/data/duel1.toml")).outcome().value();
  EXPECT_EQ(outcome.sentence(),
            "At generation 8 White has died out and Black has 6 cells left, so White gets 0 and Black 4.");
}

TEST(Duel, AGunRunsToTheLimit) {
  Game game({60, true, std::nullopt, 20, 0});
  const std::vector<Cell> gun =
      listed(load_scenario(WARLIFE_SOURCE "/bench/workloads/gun.rle").patterns.at(0).cells.read(), {10, 20});
  for (int index = 16; index < 36; ++index) game.play(gun.at(index).at);
  for (int index = 0; index < 16; ++index) game.play(gun.at(index).at);
  game = with_placed(game, {{0, 0}, {59, 0}});
  while (!game.outcome()) game.step();
  EXPECT_EQ(game.outcome()->end, End::limit);
  EXPECT_EQ(game.generation(), generation_limit);
}

TEST(Duel, PartsCountAsPartedOnlyIfTheyNeverMeet) {
  const std::vector<std::string> glider = {".A.", "..A", "AAA"};
  const std::vector<std::string> decathlon = {"..B....B..", "BB.BBBB.BB", "..B....B.."};
  EXPECT_EQ(separated_period(together({{glider, {}}, {{"BB", "BB"}, {-9, -9}}})), 4);
  EXPECT_EQ(separated_period(together({{glider, {}}, {{"BB", "BB"}, {5000, 5000}}})), std::nullopt);
  EXPECT_EQ(separated_period(together({{glider, {}}, {decathlon, {5000, 4900}}})), 60);
  EXPECT_EQ(separated_period(together({{glider, {}}, {{".BB", "BB.", ".B."}, {-40, -40}}})), std::nullopt);
  check_property(150, [&] {
    const std::vector<std::vector<std::string>> others = {
        {"BBB"}, decathlon, {"BBB", "B..", ".B."}, {".B..B", "B....", "B...B", "BBBB."}};
    Cells one = together({{glider, {}}});
    Cells two = together({{others.at(any_int(0, 3)), {any_int(8, 30), any_int(-5, 30)}}});
    std::vector<Cell> all = one.list();
    std::ranges::copy(two.list(), std::back_inserter(all));
    Cells both(all);
    for (int generation = 0; generation < 200 && separated_period(Cells(generation == 0 ? all : both.list()));
         generation += 50) {
      for (int step = 0; step < 50; ++step) {
        for (Cells* cells : {&one, &two, &both}) *cells = cells->next(plane);
        RC_ASSERT((both.counts() == Pair{one.counts()[white], two.counts()[black]}));
      }
    }
  });
}

TEST(Duel, AnIllegalRecordNamesTheMove) {
  const auto why = [](const std::string& moves) {
    return refusal([&] {
      parse_record("max_side = 17\ninterval = 3\n" + glider_and_blinker + "move = [\n" + moves + "]", "game.toml");
    });
  };
  const std::string first = "{generation = 3, player = 'black', add = [8, 0]},\n";
  EXPECT_THAT(why("{generation = 3, player = 'white', add = [1, 1]}"),
              HasSubstr("game.toml:6: move 1 (White at generation 3): (1, 1) is occupied"));
  EXPECT_THAT(why(first + "{generation = 6, player = 'white', add = [-9, 1]}"),
              HasSubstr(":7: move 2 (White at generation 6): (-9, 1) is off the field"));
  EXPECT_THAT(why("{generation = 3, player = 'white', remove = [2147483647, 0]}"),
              testing::ContainsRegex("move 1 .* off the field"));
  EXPECT_THAT(why(first + first), HasSubstr("move 2 (Black at generation 3): out of turn"));
  EXPECT_THAT(why(first + "{generation = 3, player = 'white', pass = true}"), HasSubstr("out of turn"));
  EXPECT_THAT(why("{generation = 4, player = 'white', add = [0, 0]}"), HasSubstr("not due"));
  EXPECT_THAT(why("{generation = 300, player = 'white', add = [0, 0]}"), HasSubstr("after the end"));
  EXPECT_THAT(why("{generation = 3, player = 'black', remove = [1, 1]}"), HasSubstr("no cell of White's"));
  EXPECT_THAT(refusal([] { parse_record("white = [[1, 1], [2, 1], [3, 1]]\nblack = []", "g"); }),
              HasSubstr("g:2: black: wrong number of cells"));

  const Folder folder;
  folder.write("open.toml", "white = [[1, 1], [2, 1], [3, 1]]");
  EXPECT_EQ(folder.shell("warlife duel judge open.toml").status, 2);
  EXPECT_THAT(
      folder
          .shell(
              "warlife duel reply open.toml >reply; cat open.toml <(echo) reply >all.toml; warlife duel judge all.toml")
          .out,
      HasSubstr("At generation"));
}

TEST(Duel, TheComputerPlaysLegallyOnAnyTermsAndRecordsComeBack) {
  check_property(40, [] {
    Record record{{any_of({3, 9, 14}), any_of({true, true, false}), any_of<std::optional<int>>({{}, 17}),
                   any_of({3, 5}), any_of({0, 1, 3})},
                  {},
                  false,
                  {}};
    Game game(record.terms);
    const std::atomic<bool> stop = any_int(0, 3) == 0;
    while (!game.outcome() && game.generation() < 12) {
      if (!game.turn()) {
        game.step();
        continue;
      }
      for (const Play& play : think(game, stop ? Level::hard : any_of({Level::gentle, Level::easy, Level::medium}),
                                    any_int(0, 99), &stop)) {
        game.play(play);
        record.plays.push_back(play);
        RC_ASSERT(parse_record(record_text(record), "saved") == record);
      }
    }
  });
}

TEST(Duel, TheExactReplyTriesEveryPlacement) {
  const Game game = with_placed(Game({9, true, 17, 5, 0}), {{4, 3}, {5, 4}, {3, 5}, {4, 5}, {5, 5}});
  const Reply reply = best_reply(game);
  EXPECT_EQ(reply.tried, 70'300);
  EXPECT_EQ(count_placements(game), 70'300);
  Game answered = game;
  for (const Play& play : think(game, Level::hard, 1)) answered.play(play);
  while (!answered.outcome()) answered.step();
  EXPECT_EQ(answered.outcome()->points, (Pair{0, 4}));
}

TEST(Duel, TheGentleLevelLetsAGameLast) {
  int long_games = 0;
  for (int seed = 0; seed < 10; ++seed) {
    Random random(seed);
    Game game(newcomer_terms);
    for (const Point cell : completed(game, {}, random)) game.play(cell);
    while (!game.outcome() && game.generation() < 20) {
      if (game.turn() != black) {
        game.go_on();
        continue;
      }
      for (const Play& play : think(game, Level::gentle, random())) game.play(play);
    }
    long_games += game.outcome() ? 0 : 1;
  }
  EXPECT_GE(long_games, 8);
}

TEST(Duel, TheTopLevelTakesTheLastCellWhenThatScoresMost) {
  // After a step, Black has one cell and White two blocks.
  Game game = with_placed(Game({15, false, std::nullopt, 8, 1}), {{1, 1},
                                                                  {2, 1},
                                                                  {1, 2},
                                                                  {2, 2},
                                                                  {1, 6},
                                                                  {2, 6},
                                                                  {1, 7},
                                                                  {2, 7},
                                                                  {9, 9},
                                                                  {10, 10},
                                                                  {11, 11},
                                                                  {14, 0},
                                                                  {10, 0},
                                                                  {0, 14}});
  game.step();
  game.play(think(game, Level::hard, 1).at(0));
  EXPECT_EQ(game.outcome().value().points, (Pair{4, 0}));
}

TEST(Match, ASavedGameGoesOnWithThePersonOnTurn) {
  viewer::MatchStart start{parse_record("white = [[1, 1], [2, 1], [3, 1]]", "saved")};
  start.give_turn_to_person();
  EXPECT_TRUE(viewer::Match(start, [] {}).is_persons_turn());
}

TEST(Match, SwapsColoursKeepsTheScoreAndTakesBack) {
  viewer::Match match({{{9, true, 17, 3, 0}, {}, false, {}}, {std::nullopt, Level::easy}, 1}, [] {});
  const auto wait = [&] {
    while (!match.is_persons_turn() && !match.game().outcome()) match.proceed();
  };
  for (const Point cell : {Point{1, 1}, {2, 1}, {3, 1}}) match.play(cell);
  wait();
  match.take_back();
  EXPECT_EQ(match.game().cells().counts(), (Pair{2, 0}));
  EXPECT_EQ(match.total(0), 0);
  match.play(Point{3, 1});
  wait();
  if (match.awaits_phase()) match.pick_phase(0);
  const Pair points = match.game().outcome().value().points;
  match.next_game();
  wait();
  EXPECT_EQ(match.game().turn(), black);
  EXPECT_EQ((Pair{match.total(0), match.total(1)}), points);
  EXPECT_FALSE(match.can_take_back());
  match.ask_for_hint();
  while (match.hint().empty()) match.update();
  EXPECT_EQ(match.game().objection(match.hint().at(0)), "");
}

TEST(Match, PlacesTheRestOfAPersonsCells) {
  viewer::Match match({{Terms{}, {Point{4, 4}}, false, {}}, {std::nullopt, std::nullopt}}, [] {});
  match.place_for_person();
  while (match.game().turn() == white) match.update();
  EXPECT_EQ(match.game().cells().counts(), (Pair{5, 0}));
}

TEST(Computer, AdvisesAnOpeningThatMediumCannotBeatAtOnce) {
  for (const Terms& terms : {Terms{}, newcomer_terms}) {
    Random random(5);
    Budget budget(1'000'000, 3600);
    const Game opened = with_placed(Game(terms), search_sturdy_opening(Game(terms), random, budget));
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      Game game = opened;
      while (!game.outcome() && game.generation() <= 2) {
        if (game.turn() != black) game.go_on();
        for (const Play& play : game.turn() == black ? think(game, Level::medium, seed) : std::vector<Play>())
          game.play(play);
      }
      EXPECT_GT(game.generation(), 2) << seed;
    }
  }
}

TEST(Match, PreviewsTheNextMoveAndGivesAHintsReason) {
  const std::vector<Play> plays = {Point{1, 0}, Point{2, 1}, Point{0, 2}, Point{1, 2},
                                   Point{2, 2}, Point{6, 6}, Point{7, 6}, Point{8, 6}};
  viewer::Match match({{Terms{}, plays, false, {}}, {std::nullopt, std::nullopt}}, [] {});
  const Cells preview = match.preview(match.game().cells(), match.frames().back());
  while (match.update()) match.proceed();
  EXPECT_EQ(match.game().generation(), 3);
  EXPECT_EQ(preview.list(), match.game().cells().list());
  EXPECT_THAT(reason_for(match.game(), {Point{7, 6}}),
              "With Black's likely answer, you draw with 1 point to 1 at generation 7. After a pass, you lose with 0 "
              "points to 3 at generation 5.");
}

}  // namespace
}  // namespace warlife::test
