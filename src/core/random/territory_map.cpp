#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <numeric>

#include "core/cells/rectangles.hpp"
#include "core/random/fill.hpp"
#include "core/random/random.hpp"

namespace warlife {
namespace {

constexpr int max_blocks = 512;
constexpr int sites_per_faction = 8;
constexpr int candidates_per_site = 16;

int squared_distance(int from, int to, int period) {
  const int direct = std::abs(from - to);
  const int shortest = std::min(direct, period - direct);
  return shortest * shortest;
}

/// A Voronoi diagram on a torus of blocks: each block goes to its nearest site, and of equals to the first.
class Voronoi {
 public:
  Voronoi(Size blocks, std::uint64_t seed)
      : blocks_(blocks), seed_(seed), nearest_(blocks.area(), std::numeric_limits<int>::max()) {}

  /// The farthest of several random candidates from the sites so far, which keeps the territories similar in size.
  [[nodiscard]] Point next_place() const {
    Point best;
    int best_distance = -1;
    for (int candidate = 0; candidate < candidates_per_site; ++candidate) {
      const Block draw = random_block(seed_, territory_stream, sites_, candidate, 0);
      const Point block{static_cast<int>(draw[0] % blocks_.width), static_cast<int>(draw[1] % blocks_.height)};
      const int distance = nearest_[block.y * blocks_.width + block.x] >> site_bits;
      if (distance <= best_distance) continue;
      best = block;
      best_distance = distance;
    }
    return best;
  }

  /// Only the blocks that it could be nearest to are visited.
  void add_site(Point place) {
    const int width = blocks_.width;
    const int height = blocks_.height;
    if (std::has_single_bit(static_cast<unsigned>(sites_)))
      reach_ = 1 + static_cast<int>(std::sqrt(std::ranges::max(nearest_) >> site_bits));
    std::vector<int> across(width);
    for (int x = 0; x < width; ++x) across[x] = squared_distance(x, place.x, width) << site_bits | sites_;
    const int left = place.x - std::min(reach_, width / 2);
    for (int y = 0; y < height; ++y) {
      const int down = squared_distance(y, place.y, height);
      if (down > reach_ * reach_) continue;
      int* row = &nearest_[static_cast<std::size_t>(y) * width];
      for_each_piece(left, left + std::min(2 * reach_ + 1, width), width, Edges::wrap, [&](int, int first, int length) {
        for (int x = first; x < first + length; ++x) row[x] = std::min(row[x], across[x] + (down << site_bits));
      });
    }
    ++sites_;
  }

  /// The factions take the sites in rotation, in this order.
  [[nodiscard]] std::vector<std::uint8_t> owners(const std::vector<std::uint8_t>& order) const {
    std::vector<std::uint8_t> by_site(sites_);
    for (std::size_t site = 0; site < by_site.size(); ++site) by_site[site] = order[site % order.size()];
    std::vector<std::uint8_t> all(nearest_.size());
    std::ranges::transform(nearest_, all.begin(), [&](int key) { return by_site[key & ((1 << site_bits) - 1)]; });
    return all;
  }

 private:
  static constexpr int site_bits = 8;
  static_assert(31 * sites_per_faction <= 1 << site_bits);

  Size blocks_;
  std::uint64_t seed_;
  int sites_ = 0;
  int reach_ = max_blocks;  ///< No block is farther than this from its nearest site.

  /// For each block: the squared distance to its nearest site in the high bits, and that site's number in the low bits.
  std::vector<int> nearest_;
};

std::vector<std::uint8_t> factions_in_order(int factions) {
  std::vector<std::uint8_t> order(factions);
  std::iota(order.begin(), order.end(), 1);
  return order;
}

std::vector<std::uint8_t> draw_territories(std::uint64_t seed, Size blocks, int factions) {
  Voronoi diagram(blocks, seed);
  for (int site = 0; site < factions * sites_per_faction; ++site) diagram.add_site(diagram.next_place());
  return diagram.owners(factions_in_order(factions));
}

/// Each site is repeated for every faction, a fixed step round the torus, so that all get the same shapes. Shuffling
/// the factions then evens out who borders on whom, and what rounding leaves unequal.
std::vector<std::uint8_t> draw_fair(std::uint64_t seed, Size blocks, int factions) {
  int slope = 1;
  while ((slope + 1) * (slope + 1) <= factions) ++slope;
  Voronoi diagram(blocks, seed);
  for (int site = 0; site < sites_per_faction; ++site) {
    const Point first = diagram.next_place();
    for (int copy = 0; copy < factions; ++copy) {
      diagram.add_site({(first.x + copy * blocks.width / factions) % blocks.width,
                        (first.y + copy * slope * blocks.height / factions) % blocks.height});
    }
  }
  std::vector<std::uint8_t> order = factions_in_order(factions);
  for (int index = 1; index < factions; ++index)
    std::swap(order[index], order[random_block(seed, territory_stream, index, 0, 1)[0] % (index + 1)]);
  return diagram.owners(order);
}

/// The owner of a cell under the two layouts that have no chance in them.
int drawn_owner(Layout layout, std::int64_t x, std::int64_t y, Size world, int factions) {
  if (layout == Layout::stripes) return static_cast<int>(x * factions / world.width) + 1;
  if (factions == 1) return 1;
  const std::int64_t droplets = factions - 1;
  const std::int64_t nearest = x * droplets / world.width;
  const std::int64_t radius = std::min<std::int64_t>(world.height, world.width / droplets) / 8;
  const std::int64_t across = x - (2 * nearest + 1) * world.width / (2 * droplets);
  const std::int64_t down = y - world.height / 2;
  return across * across + down * down <= radius * radius ? static_cast<int>(nearest) + 1 : factions;
}

}  // namespace

TerritoryMap territory_map(Layout layout, std::uint64_t seed, Size world, int factions) {
  TerritoryMap map;
  if (layout == Layout::mixed) return map;
  while (std::max(world.width, world.height) > max_blocks << map.block_bits) ++map.block_bits;
  map.blocks = {ceil_div(world.width, 1 << map.block_bits), ceil_div(world.height, 1 << map.block_bits)};
  if (layout == Layout::territories || layout == Layout::fair) {
    map.owners = (layout == Layout::fair ? draw_fair : draw_territories)(seed, map.blocks, factions);
    return map;
  }
  map.owners.resize(map.blocks.area());
  for (int y = 0; y < map.blocks.height; ++y) {
    std::uint8_t* const row = &map.owners[static_cast<std::size_t>(y) * map.blocks.width];
    if (layout == Layout::stripes && y > 0) {
      std::copy_n(map.owners.data(), map.blocks.width, row);
      continue;
    }
    for (int x = 0; x < map.blocks.width; ++x)
      row[x] =
          static_cast<std::uint8_t>(drawn_owner(layout, x << map.block_bits, y << map.block_bits, world, factions));
  }
  return map;
}

}  // namespace warlife
