#include "core/random/fill.hpp"
#include "support/support.hpp"
#include "world/ground.hpp"

namespace warlife::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Squares = std::vector<std::vector<int>>;

Squares plain_holders(const Patch& cells) {
  const auto [width, height] = cells.size();
  Squares holders((height + 15) / 16, std::vector<int>((width + 15) / 16));
  for (int top = 0; top < height; top += 16) {
    for (int left = 0; left < width; left += 16) {
      std::array<int, 32> counts{};
      for (int y = top; y < std::min(height, top + 16); ++y) {
        for (int x = left; x < std::min(width, left + 16); ++x)
          counts.at(cells.get(x, y)) += cells.get(x, y) != 0 ? 1 : 0;
      }
      const auto most = std::ranges::max_element(counts);
      holders[top / 16][left / 16] =
          std::ranges::count(counts, *most) == 1 ? static_cast<int>(most - counts.begin()) : 0;
    }
  }
  return holders;
}

TEST(Measures, EqualAPlainCountOnEveryEngine) {
  const auto differ = [](int first, int second) { return first != second && first != 0 && second != 0 ? 1 : 0; };
  for (const EngineKind kind : {EngineKind::reference, EngineKind::cpu, EngineKind::gl}) {
    for (const auto& [size, factions, edges] :
         {std::tuple{Size{1100, 70}, 3, Edges::wrap}, {{20, 9}, 2, Edges::wrap}, {{333, 130}, 9, Edges::dead}}) {
      Scenario scenario = soup(rules_of(std::vector<std::string>(factions, "B36/S23"), Relation::enemy), size);
      scenario.fill->layout = Layout::fair;
      scenario.edges = edges;
      World world(scenario, on(kind));
      Measurer measurer(true);
      Squares before = plain_holders(all_cells(world));
      for (int look = 0; look < 3; ++look, world.advance(25)) {
        const Squares now = plain_holders(all_cells(world));
        Measures plain{0, 0, 0, std::vector<std::int64_t>(factions + 1), {}, {}};
        for (std::size_t y = 0; y < now.size(); ++y) {
          for (std::size_t x = 0; x < now[y].size(); ++x) {
            ++plain.ground[now[y][x]];
            plain.taken += differ(now[y][x], before[y][x]);
            if (edges == Edges::wrap || x + 1 < now[y].size())
              plain.front += differ(now[y][x], now[y][(x + 1) % now[y].size()]);
            if (edges == Edges::wrap || y + 1 < now.size())
              plain.front += differ(now[y][x], now[(y + 1) % now.size()][x]);
          }
        }
        const Measures measures = measurer.measure(world);
        EXPECT_EQ(measures.ground, std::vector(plain.ground.begin() + 1, plain.ground.end()));
        EXPECT_EQ(measures.front, plain.front);
        EXPECT_EQ(measures.taken, plain.taken);
        before = now;
      }
    }
  }
}

TEST(Measures, TheFilesFollowFactionsThatComeAndGoAndTerritoriesCrossSeams) {
  const Folder folder;
  folder.write("a.toml", R"(size = [96, 16]
faction = [{name = "front", rule = "B/S012345678"}, {name = "B", rule = "B/S012345678"}]
diplomacy.default = "ally"
start.pattern = [{cells = "A31.B31.B15.A!", at = [0, 3]}]
event = [{generation = 3, remove = "front"},
  {generation = 4, add = "C, too", rule = "B/S0", pattern = {cells = "o!", at = [80, 3]}}]
)");
  const Outcome outcome = folder.shell(
      "warlife run a.toml --generations 7 --measure-every 5 --measures - --conquests c.csv --territories t.csv "
      "--measures m.svg");
  EXPECT_EQ(outcome.out, "generation,front,taken,front (2),B,\"C, too\"\n0,1,0,2,2,0\n5,1,1,0,2,1\n") << outcome.errors;
  EXPECT_EQ(folder.read("c.csv"), "generation,winner,loser,squares\n5,\"C, too\",front (2),1\n");
  EXPECT_THAT(folder.read("t.csv"), HasSubstr("0,front (2),1,2,2,2\n0,B,2,1,1,1\n"));
  EXPECT_THAT(folder.read("m.svg"), HasSubstr("C, too from front"));
  EXPECT_THAT(folder.shell("warlife run a.toml --measures a.toml").errors, HasSubstr("would be replaced"));
}

TEST(Measures, ARunStopsWhenOneFactionHasTheGround) {
  const Outcome outcome =
      Folder().shell("warlife run --factions B34/S234,B3/S23 --size 256 --generations 1e5 --stop-when ground --json");
  EXPECT_THAT(outcome.out, HasSubstr(R"("stopped":"ground")"));
}

std::vector<std::int64_t> areas_of(Layout layout, std::uint64_t seed, Size world, int factions) {
  const TerritoryMap map = territory_map(layout, seed, world, factions);
  std::vector<std::int64_t> areas;
  for (int number = 1; number <= factions; ++number) areas.push_back(std::ranges::count(map.owners, number));
  return areas;
}

TEST(Layouts, FairGivesEqualAreasOnEverySeed) {
  for (const int factions : {2, 3, 4, 7, 31}) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
      const auto [least, most] = std::ranges::minmax(areas_of(Layout::fair, seed, {500, 300}, factions));
      EXPECT_GT(100 * least, 94 * most) << factions;
    }
  }
}

TEST(Layouts, StripesAndDropletsAreAsDrawn) {
  EXPECT_THAT(areas_of(Layout::stripes, 1, {9, 2}, 3), ElementsAre(6, 6, 6));
  EXPECT_THAT(areas_of(Layout::droplet, 1, {32, 16}, 3), ElementsAre(13, 13, 486));
  EXPECT_THAT(areas_of(Layout::droplet, 1, {1, 1}, 1), ElementsAre(1));
}

TEST(Layouts, AreTheSameOnEveryEngineAndInEveryRelease) {
  for (const auto& [layout, digest] : {std::pair{Layout::fair, "7f12692b8f3670fa"},
                                       {Layout::stripes, "6c78b9fb246f76f4"},
                                       {Layout::droplet, "d4d4e68321a2b22f"}}) {
    Scenario scenario = soup(rules_of(std::vector<std::string>(5, "Life")), {1301, 77});
    scenario.fill->layout = layout;
    scenario.seed = 7;
    for (const EngineKind kind : {EngineKind::reference, EngineKind::cpu, EngineKind::gl})
      EXPECT_EQ(World(scenario, on(kind)).digest(), digest);
  }
}

}  // namespace
}  // namespace warlife::test
