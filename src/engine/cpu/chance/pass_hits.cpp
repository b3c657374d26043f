#include "engine/cpu/chance/pass_hits.hpp"

#include <algorithm>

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

PassHits::PassHits(const RuleSet& rules, const TileGrid& grid, std::optional<bool> are_rare)
    : are_rare_(are_rare.value_or(hits_per_cell(rules) * grid.tile.width * grid.tile.height <
                                  most_rare_hits_per_tile_and_generation)) {
  for (SpontaneousRolls& rolls : rolls_of(rules)) {
    factions_ |= 1U << rolls.faction();
    chances_.push_back({VectorRolls(std::move(rolls))});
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

FactionMask PassHits::near(std::size_t tile) const {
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

}  // namespace warlife::cpu
