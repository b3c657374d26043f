#include "world/ground.hpp"

#include <algorithm>
#include <array>

#include "core/cells/rectangles.hpp"
#include "core/limits.hpp"
#include "world/world_access.hpp"

namespace warlife {
namespace {

/// How many of the pairs are held by two different factions.
std::int64_t count_differing(const std::uint8_t* first, const std::uint8_t* second, int count) {
  int differing = 0;
  for (int x = 0; x < count; ++x)
    differing += static_cast<int>(first[x] != second[x]) & static_cast<int>(std::min(first[x], second[x]) != 0);
  return differing;
}

std::int64_t count_front(const Ground& ground, bool wraps) {
  const auto [width, height] = ground.size;
  std::int64_t sides = 0;
  for (int y = 0; y < height; ++y) {
    const std::uint8_t* const row = ground.row(y);
    sides += count_differing(row, row + 1, width - 1) + (wraps ? count_differing(row, row + width - 1, 1) : 0);
    if (wraps || y + 1 < height) sides += count_differing(row, ground.row((y + 1) % height), width);
  }
  return sides;
}

/// A territory is the squares of one faction that are joined side by side, across a torus's seams too.
std::vector<std::vector<std::int64_t>> territories_of(Ground ground, int factions, bool wraps) {
  std::vector<std::vector<std::int64_t>> sizes(factions);
  const Size size = ground.size;
  std::vector<Point> open;
  for (std::size_t first = 0; first < ground.holders.size(); ++first) {
    const std::uint8_t holder = ground.holders[first];
    if (holder == 0) continue;
    std::int64_t& squares = sizes[holder - 1].emplace_back();
    const auto join = [&](int x, int y) {
      if (!wraps && !Rect::of(size).contains({x, y, 1, 1})) return;
      const Point square{x < 0 ? size.width - 1 : (x == size.width ? 0 : x),
                         y < 0 ? size.height - 1 : (y == size.height ? 0 : y)};
      std::uint8_t& held = ground.holders[static_cast<std::size_t>(square.y) * size.width + square.x];
      if (held != holder) return;
      held = 0;
      ++squares;
      open.push_back(square);
    };
    join(static_cast<int>(first % size.width), static_cast<int>(first / size.width));
    while (!open.empty()) {
      const auto [x, y] = open.back();
      open.pop_back();
      for (const Point step : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) join(x + step.x, y + step.y);
    }
  }
  for (std::vector<std::int64_t>& own : sizes) std::ranges::sort(own, std::greater{});
  return sizes;
}

}  // namespace

Ground ground_of(const World& world, Rect cells) {
  const Point corner{round_down(cells.x, ground_side), round_down(cells.y, ground_side)};
  const Rect whole_squares{corner.x, corner.y, round_up(cells.right() - corner.x, ground_side),
                           round_up(cells.bottom() - corner.y, ground_side)};
  const Rect covered = intersection(whole_squares, range_of(world.size(), world.edges()));
  Ground ground{
      covered, ground_side, {ceil_div(covered.width, ground_side), ceil_div(covered.height, ground_side)}, {}};
  ground.holders = WorldAccess::engine(world).holders(covered);
  return ground;
}

std::vector<std::int64_t> count_ground(const Ground& ground, int factions) {
  std::vector<std::int64_t> squares(factions);
  for (int number = 1; number <= factions; ++number)
    squares[number - 1] = std::ranges::count(ground.holders, static_cast<std::uint8_t>(number));
  return squares;
}

Ground whole_ground(const World& world) {
  const Rect extent = world.extent();
  check_memory(2 * extent.size().area() / (ground_side * ground_side), "the squares of ground");
  return ground_of(world, extent);
}

Measures Measurer::measure(const World& world) {
  Ground ground = whole_ground(world);
  const RuleSet& rules = world.rules();
  const bool wraps = world.edges() == Edges::wrap;
  Measures measures{world.generation(), count_front(ground, wraps), 0, count_ground(ground, rules.size()), {}, {}};
  if (finds_territories_) measures.territories = territories_of(ground, rules.size(), wraps);

  // Factions are told apart by id, since removing one renumbers those after it.
  std::array<std::uint8_t, max_factions + 1> numbers_now{};
  for (int number = 1; number <= rules_before_.size(); ++number)
    numbers_now.at(number) = static_cast<std::uint8_t>(rules.find(rules_before_.id(number)).value_or(0));
  const Rect common = intersection(ground.cells, before_.cells);
  for (int y = common.y; y < common.bottom() && !common.empty(); y += ground_side) {
    const auto row_in = [&](const Ground& own) {
      return own.row((y - own.cells.y) / ground_side) + (common.x - own.cells.x) / ground_side;
    };
    const std::uint8_t* const winners = row_in(ground);
    const std::uint8_t* const losers = row_in(before_);
    for (int x = 0; x < ceil_div(common.width, ground_side); ++x) {
      if (winners[x] == numbers_now[losers[x]] || winners[x] == 0 || losers[x] == 0) continue;
      ++measures.taken;
      ++measures.conquests[{rules.id(winners[x]), rules_before_.id(losers[x])}];
    }
  }
  before_ = std::move(ground);
  rules_before_ = rules;
  return measures;
}

}  // namespace warlife
