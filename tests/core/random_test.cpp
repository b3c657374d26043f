// The random streams of docs/rules.md. Saved seeds depend on them: a pinned value here must never change.

#include "core/random/random.hpp"

#include <cmath>

#include "core/random/fill.hpp"
#include "core/random/spontaneous_rolls.hpp"
#include "support/support.hpp"
#include "world/engines.hpp"

namespace warlife::test {
namespace {

using Hits = std::vector<std::pair<int, int>>;

Hits hits_in(Rect rect, std::uint64_t odds, int faction = 1, std::int64_t generation = 1) {
  Hits hits;
  SpontaneousRolls(faction, odds).for_each_hit(7, generation, rect, [&](int x, int y) { hits.emplace_back(x, y); });
  std::ranges::sort(hits);
  return hits;
}

void expect_about(std::size_t count, double trials, double chance) {
  EXPECT_NEAR(static_cast<double>(count), trials * chance, 4.5 * std::sqrt(trials * chance * (1 - chance))) << chance;
}

TEST(Random, BlocksArePhilox) {
  // The known answers that the generator's authors publish: all zeros, and the digits of pi.
  EXPECT_EQ(random_block(0, 0, 0, 0, 0), (Block{0xe169c58d'6627e8d5, 0x9b00dbd8'bc57ac4c}));
  EXPECT_EQ(random_block(0x299f31d0'a4093822, 0x03, 0x243f6a88, 0x85a308d3, 0x707344'13198a2e),
            (Block{0x94fdcceb'd16cfe09, 0x24126ea1'5001e420}));
}

TEST(Random, RollsArePinned) {
  EXPECT_EQ(hits_in({0, 0, 8, 4}, 5, 2), (Hits{{1, 2}, {3, 0}, {5, 2}, {6, 0}}));
  EXPECT_EQ(hits_in({0, 0, 700, 700}, 100'000, 3, 5'000'000'000), (Hits{{503, 641}}));
}

TEST(Random, RollsHaveTheRightFrequency) {
  for (const std::uint64_t odds : {1, 2, 3, 16, 17, 1000, 65'536, 3'000'000}) {
    const int side = static_cast<int>(std::sqrt(20'000.0 * static_cast<double>(odds)));
    expect_about(hits_in({5, 9, side, side}, odds).size(), static_cast<double>(side) * side,
                 1 / static_cast<double>(odds));
  }
}

TEST(Random, RollsAreEvenOverATile) {
  std::vector<std::size_t> counts(64);
  for (const auto& [x, y] : hits_in({0, 0, 2048, 2048}, 50)) ++counts[x % 8 + y % 8 * 8];
  for (const std::size_t count : counts) expect_about(count, 256 * 256, 1.0 / 50);
}

TEST(Random, FactionsAndGenerationsRollIndependently) {
  const Hits first = hits_in({0, 0, 400, 400}, 4);
  for (const Hits& other : {hits_in({0, 0, 400, 400}, 4, 2), hits_in({0, 0, 400, 400}, 4, 1, 2)}) {
    Hits shared;
    std::ranges::set_intersection(first, other, std::back_inserter(shared));
    expect_about(shared.size(), 400 * 400, 1.0 / 16);
  }
}

TEST(Random, RollsDoNotDependOnTheRectangleAskedFor) {
  Hits part = hits_in({0, 0, 300, 300}, 90);
  std::erase_if(part, [](auto hit) { return !Rect{37, 51, 100, 77}.contains({hit.first, hit.second, 1, 1}); });
  EXPECT_EQ(hits_in({37, 51, 100, 77}, 90), part);
}

TEST(Random, FillsArePinnedOnEveryEngine) {
  Scenario scenario = soup(rules_of({"B3/S23", "B3/S23", "B3/S23"}), {16, 2}, 0.7);
  scenario.seed = 7;
  Scenario territories = soup(scenario.rules, {700, 130}, 0.3);
  territories.fill = Fill{0.3, Layout::territories};
  for (const EngineKind kind : engine_kinds()) {
    EXPECT_EQ(all_cells(World(scenario, on(kind))), cells_of({"AA.C......BB.BAB", "..CAABA..BBB.C.A"}));
    const World world(territories, on(kind));
    EXPECT_EQ(populations(world), (Numbers{9528, 9474, 8401}));
    EXPECT_EQ(world.digest(), "b4dd7469cf399c9f");
  }
}

TEST(Random, MixedFillsShareEvenly) {
  for (const int factions : {1, 2, 5, 17, 31}) {
    const World world(soup(rules_of(std::vector<std::string>(factions, "B3/S23")), {500, 500}, 0.62));
    for (const std::uint64_t count : populations(world)) expect_about(count, 500 * 500, 0.62 / factions);
  }
}

TEST(Random, TerritoriesAreLargeAndFair) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    const TerritoryMap map = FillPlan({0.5, Layout::territories}, seed, {4096, 4096}, 4).territories;
    int borders = 0;
    for (std::size_t block = 1; block < map.owners.size(); ++block)
      borders += map.owners[block] != map.owners[block - 1] ? 1 : 0;
    EXPECT_LT(borders, map.blocks.area() / 50);
    for (int faction = 1; faction <= 4; ++faction) {
      EXPECT_NEAR(static_cast<double>(std::ranges::count(map.owners, faction)) / static_cast<double>(map.blocks.area()),
                  0.25, 0.05);
    }
  }
}

}  // namespace
}  // namespace warlife::test
