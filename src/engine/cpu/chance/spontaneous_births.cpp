#include "engine/cpu/chance/spontaneous_births.hpp"

#include <algorithm>
#include <bit>

#include "core/cells/rectangles.hpp"

namespace warlife::cpu {
namespace {

/// Hits are rare if most passes bring none to a tile or its neighbours.
constexpr double most_rare_hits_per_tile_and_generation = 0.002;

/// Keeps the lists of a pass within some 50 MB.
constexpr double most_listed_hits_per_generation = 200'000;

/// Appends the hits in a rectangle of an engine's own cells, which are not the world's in a subdomain.
void roll(const VectorRolls& rolls, const WorldParams& params, int step, Rect rect, Point shift,
          std::vector<Point>& hits) {
  params.for_each_piece_of_rows(rect.y, rect.bottom(), [&](int top, int world_top, int rows) {
    rolls.find_hits(params.seed, params.generation + step + 1, {rect.x, world_top, rect.width, rows},
                    {shift.x, shift.y + top - world_top}, hits);
  });
}

}  // namespace

PassHits::PassHits(const RuleSet& rules, const TileGrid& grid, const Tuning& tuning)
    : are_rare_(tuning.rare_hits.value_or(hits_per_cell(rules) * grid.tile.width * grid.tile.height <
                                          most_rare_hits_per_tile_and_generation)) {
  for (SpontaneousRolls& rolls : rolls_of(rules)) {
    factions_ |= 1U << rolls.faction();
    chances_.push_back({VectorRolls(std::move(rolls), tuning.takes(Shortcut::estimated_gaps))});
  }
}

void PassHits::begin_pass(const WorldParams& params, const TileGrid& grid, int depth, ThreadPool& pool) {
  if (chances_.empty()) return;
  const bool are_few =
      hits_per_cell(params.rules) * static_cast<double>(params.size.area()) < most_listed_hits_per_generation;
  std::vector<Chance*> to_list;
  for (Chance& chance : chances_) {
    if (!are_rare_ && !(are_few && chance.rolls.side() > grid.tile.height)) continue;
    chance.listed.resize(depth);
    to_list.push_back(&chance);
  }
  pool.run(0, to_list.size() * depth, [&](std::size_t item, int) {
    const int step = static_cast<int>(item % depth);
    std::vector<Point>& hits = to_list[item / depth]->listed[step];
    hits.clear();
    roll(to_list[item / depth]->rolls, params, step, Rect::of(params.size), {}, hits);
    std::ranges::sort(hits, {}, &Point::y);
  });
  if (!are_rare_) return;

  rare_hits_.clear();
  near_.clear();
  for (const Chance& chance : chances_) {
    const auto note = [&](int column, int row, Rect) {
      near_[grid.index(column, row)] |= 1U << chance.rolls.faction();
    };
    for (const std::vector<Point>& hits : chance.listed) {
      rare_hits_.insert(rare_hits_.end(), hits.begin(), hits.end());
      for (const Point hit : hits) {
        for_each_part({hit.x - depth, hit.y - depth, 2 * depth + 1, 2 * depth + 1}, params.size, params.edges,
                      [&](Point, Rect part) { grid.for_each_tile(part, note); });
      }
    }
  }
}

FactionSet PassHits::near(std::size_t tile) const {
  if (near_.empty()) return everywhere();
  const auto found = near_.find(tile);
  return found == near_.end() ? 0 : found->second;
}

void PassHits::find(const WorldParams& params, int faction, int step, Point origin, Rect reach,
                    std::vector<Point>& hits) const {
  const Chance& chance = chances_[state_in(factions_, faction) - 1];
  const Rect rect{origin.x + reach.x, origin.y + reach.y, reach.width, reach.height};
  for_each_part(rect, params.size, params.edges, [&](Point place, Rect part) {
    const Point shift{reach.x + place.x - part.x, reach.y + place.y - part.y};
    if (chance.listed.empty()) return roll(chance.rolls, params, step, part, shift, hits);
    const std::vector<Point>& all = chance.listed[step];
    for (auto hit = std::ranges::lower_bound(all, part.y, {}, &Point::y); hit != all.end() && hit->y < part.bottom();
         ++hit) {
      if (hit->x >= part.x && hit->x < part.right()) hits.push_back({hit->x + shift.x, hit->y + shift.y});
    }
  });
}

// Whether a hit falls on a free cell is a coin toss, so nothing here branches on it. Each such hit gives a birth at
// once, and the rare second hit on a cell takes that back.
std::array<int, max_factions + 1> SpontaneousBirths::add(const BlockBuffer& before, const BlockBuffer& after,
                                                         Rect reach, Rect counted) {
  const std::int64_t stride = after.stride;
  const std::int64_t first = reach.y * stride - 1;  // the first row's left halo
  const std::int64_t words = reach.height * stride + 1;
  const auto word_of = [=](Point hit) { return hit.y * stride + (hit.x >> 6) - first; };
  std::uint64_t* const born_here = born_.data();
  std::uint64_t* const free = free_.data();
  const auto find_free = [&](std::int64_t from, std::int64_t count) {
    std::fill_n(born_here + from, count, 0);
    std::fill_n(free + from, count, ~std::uint64_t{0});
    for (int plane = 0; plane < after.planes; ++plane) {
      const std::uint64_t* was = before.row(0, plane) + first;
      const std::uint64_t* is = after.row(0, plane) + first;
      for (std::int64_t word = from; word < from + count; ++word) free[word] &= ~(was[word] | is[word]);
    }
  };

  std::int64_t hit_count = 0;
  for (const std::vector<Point>& hits : hits_) hit_count += std::ssize(hits);
  if (8 * hit_count > words) {
    find_free(0, words);
  } else {
    for (const std::vector<Point>& hits : hits_) {
      for (const Point hit : hits) find_free(word_of(hit), 1);
    }
  }

  const auto is_counted = [counted](Point hit) {
    return static_cast<int>(static_cast<unsigned>(hit.x - counted.x) < static_cast<unsigned>(counted.width)) &
           static_cast<int>(static_cast<unsigned>(hit.y - counted.y) < static_cast<unsigned>(counted.height));
  };
  std::array<int, max_factions + 1> born{};
  const auto take_back = [&](Point hit, std::uint64_t cell) {
    int state = 0;
    for (int plane = 0; plane < after.planes; ++plane) {
      std::uint64_t& cells = after.word(hit.x, hit.y, plane);
      state |= (cells & cell) != 0 ? 1 << plane : 0;
      cells &= ~cell;
    }
    born[state] -= is_counted(hit);  // a third hit finds state 0, which nobody counts
  };
  for (int state = 1; state <= max_factions; ++state) {
    if (hits_[state].empty()) continue;
    const auto plane_of = [&](int bits) { return after.row(0, std::countr_zero<unsigned>(bits)) + first; };
    std::uint64_t* const lowest_plane = plane_of(state);
    const int other_planes = state & (state - 1);
    int count = 0;
    for (const Point hit : hits_[state]) {
      const std::int64_t word = word_of(hit);
      const std::uint64_t cell = free[word] & std::uint64_t{1} << (hit.x & 63);
      if ((born_here[word] & cell) != 0) [[unlikely]] {
        take_back(hit, cell);
        continue;
      }
      born_here[word] |= cell;
      lowest_plane[word] |= cell;
      for (int bits = other_planes; bits != 0; bits &= bits - 1) plane_of(bits)[word] |= cell;
      count += static_cast<int>(cell != 0) & is_counted(hit);
    }
    born[state] += count;
    hits_[state].clear();
  }
  return born;
}

}  // namespace warlife::cpu
