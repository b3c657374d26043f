#include "core/cells/rectangles.hpp"
#include "core/os/thread_pool.hpp"
#include "engine/cpu/block_planner.hpp"
#include "engine/cpu/chance/vector_rolls.hpp"
#include "engine/cpu/tiles.hpp"
#include "support/property.hpp"
#include "support/support.hpp"
#include "world/verification.hpp"
#include "world/world_access.hpp"

namespace warlife::test {
namespace {

TEST(ThreadPool, DoesEachItemOnceAndStopsAtTheDeadline) {
  for (const int threads : {1, 2, 7}) {
    ThreadPool pool(threads);
    std::vector<int> visits(500);
    const ThreadPool::Task visit = [&](std::size_t item, int) { ++visits[item]; };
    for (std::size_t done = 0; done < visits.size();) {
      const std::size_t next = pool.run(done, visits.size(), visit, Clock::now());
      ASSERT_TRUE(next > done && next <= done + threads);
      done = next;
    }
    EXPECT_EQ(pool.run(0, visits.size(), visit), visits.size());
    EXPECT_THAT(visits, testing::Each(2));
  }
}

TEST(Tiles, SleepWhenEmptyOrRepeating) {
  cpu::Tiles tiles(cpu::TileGrid({2560, 640}, {256, 64}));
  // Tile (4, 5) has four cells. Returns the hull of the tiles that were awake.
  std::uint8_t changes = 0;
  const auto pass = [&](int depth, bool empty_stays_empty = true) {
    const std::span<const std::uint8_t> awake = tiles.plan({depth, 1, true, empty_stays_empty});
    cpu::PassCounts counts{std::vector<std::int64_t>(depth), std::vector<std::int64_t>(depth)};
    const Numbers four(depth, 4);
    Rect all;
    for (int tile = 0; tile < 100; ++tile) {
      if (awake[tile] == 0) continue;
      all = hull(all, {tile % 10, tile / 10, 1, 1});
      tiles.report(tile % 10, tile / 10,
                   tile == 54 ? cpu::Tiles::Outcome{false, changes, 0b10, four} : cpu::Tiles::Outcome{true, 0}, counts);
    }
    return std::pair(all, tiles.finish(std::array<const cpu::PassCounts*, 1>{&counts}));
  };
  EXPECT_EQ(pass(4), std::pair(Rect{}, Numbers(4, 0)));
  tiles.touch({1030, 330, 2, 2});
  EXPECT_EQ(pass(4), std::pair(Rect{3, 4, 3, 3}, Numbers(4, 4)));
  EXPECT_EQ(pass(4), std::pair(Rect{}, Numbers(4, 4)));
  EXPECT_EQ(pass(3), std::pair(Rect{3, 4, 3, 3}, Numbers(3, 4)));
  tiles.forget();
  changes = cpu::changed::somewhere | cpu::changed::at_west | cpu::changed::at_south;
  EXPECT_EQ(pass(3, false), std::pair(Rect{0, 0, 10, 10}, Numbers(3, 4)));
  EXPECT_EQ(pass(3).first, (Rect{3, 5, 2, 2}));
}

TEST(BlockPlanner, CoversEachAwakeTileOnceWithItsFactions) {
  check_property(200, [] {
    const Size grid{any_int(1, 20), any_int(1, 9)};
    const cpu::BlockLimits limits{grid, {any_int(1, 8), any_int(1, 4)}, any_int(1, 2), 12};
    std::vector<std::uint8_t> awake(grid.area());
    std::vector<FactionSet> palettes(grid.area());
    for (std::uint8_t& tile : awake) tile = any_of<std::uint8_t>({0, 1, 1});
    for (FactionSet& palette : palettes) palette = any_of({0, 0b10, 0b10, 0b10, 0b100, 0b1010});
    std::vector<int> covered(grid.area());
    const auto palette_of = [&](int column, int row) { return palettes[row * grid.width + column]; };
    for (const auto& [tiles, palette] : cpu::plan_blocks(limits, awake, palette_of)) {
      RC_ASSERT(tiles.width <= limits.largest.width && tiles.height <= limits.largest.height);
      for (int row = tiles.y; row < tiles.bottom(); ++row) {
        for (int column = tiles.x; column < tiles.right(); ++column) {
          ++covered[row * grid.width + column];
          RC_ASSERT((palette_of(column, row) & ~palette) == 0U);
        }
      }
    }
    for (std::size_t tile = 0; tile < covered.size(); ++tile)
      RC_ASSERT(covered[tile] >= awake[tile] && covered[tile] <= 1);
  });
}

TEST(VectorRolls, FindTheSameGapOnEitherSideOfEveryThreshold) {
  for (const std::uint64_t odds : {1, 2, 3, 16, 17, 150, 1025, 4096, 4097, 16384}) {
    const SpontaneousRolls exact(1, odds);
    const cpu::VectorRolls rolls(exact);
    for (int cells = 0; cells <= rolls.side() * rolls.side(); ++cells) {
      const std::uint64_t threshold = exact.threshold(cells);
      for (const std::uint64_t draw : {threshold - 1, threshold, threshold + 1})
        ASSERT_EQ(rolls.gap(draw), exact.gap(draw)) << odds << " " << cells;
    }
  }
}

TEST(VectorRolls, FindTheSameHits) {
  check_property(100, [] {
    const SpontaneousRolls exact(any_int(1, 31), any_of({1, 5, 150, 4000, 30'000, 2'000'000}));
    const Rect rect{any_int(0, 1'000'000), any_int(0, 1'000'000), any_of({1, 17, 900}), any_of({1, 40, 300})};
    const std::int64_t generation = any_of<std::int64_t>({1, 5'000'000'000});
    std::vector<Point> expected;
    exact.for_each_hit(7, generation, rect, [&](int x, int y) { expected.push_back({x - 3, y + 4}); });
    std::vector<Point> found;
    cpu::VectorRolls(exact).find_hits(7, generation, rect, {-3, 4}, found);
    for (std::vector<Point>* hits : {&expected, &found})
      std::ranges::sort(*hits, {}, [](Point hit) { return std::pair(hit.y, hit.x); });
    RC_ASSERT(found == expected);
  });
}

TEST(CpuPreview, ShowsTheRowsThatThePassHasFinished) {
  Tuning tuning;
  tuning.slice = Seconds(0);
  tuning.block_tiles = {1, 1};
  EngineOptions options = on(EngineKind::cpu);
  options.threads = 1;
  const Scenario scenario = soup(rules_of({"B/S"}), {64, 256}, 1);  // all cells die at once
  const auto engine = make_engine(first_params(scenario), options, tuning);
  populate(*engine, scenario);
  const auto leaders = [](const std::vector<Shade>& shades) {
    std::string text;
    for (const Shade shade : shades) text += shade.leader != 0 ? 'A' : '.';
    return text;
  };
  EXPECT_EQ(engine->preview({0, 0, 64, 256}, 64, 9)[0].brightness, 9);
  engine->advance(1, [&](std::span<const std::uint64_t>) {
    if (engine->rows_ahead() < 128) return true;
    EXPECT_EQ(leaders(engine->preview({0, 0, 64, 256}, 64, 9)), "..AA");
    EXPECT_EQ(leaders(engine->shade({0, 0, 64, 256}, 64, 9)), "AAAA");
    return false;
  });
  EXPECT_EQ(leaders(engine->preview({0, 0, 64, 256}, 64, 9)), "AAAA");
}

}  // namespace
}  // namespace warlife::test
