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

/// The first piece that has the cell or comes after it.
template <class Pieces>
auto piece_from(Pieces& ground, Point cell) {
  return std::ranges::partition_point(ground, [&](const Ground& piece) {
    return piece.cells.bottom() <= cell.y || (piece.cells.y <= cell.y && piece.cells.right() <= cell.x);
  });
}

/// Finds squares by their first cells, across pieces and a torus's seams.
class SquareFinder {
 public:
  SquareFinder(WholeGround& ground, const World& world)
      : ground_(ground), torus_(world.edges() == Edges::wrap ? world.size() : Size{}) {}

  [[nodiscard]] Point beside(Point cell, Point step) const {
    const auto next = [](int at, int side) {
      if (side == 0 || (at >= 0 && at < side)) return at;
      return at < 0 ? round_down(side - 1, ground_side) : 0;
    };
    return {next(cell.x + step.x * ground_side, torus_.width), next(cell.y + step.y * ground_side, torus_.height)};
  }

  /// Where nobody can hold the square, this is a spare 0.
  std::uint8_t& holder(Point cell) {
    const auto has_cell = [&] { return last_ != ground_.end() && last_->cells.contains({cell.x, cell.y, 1, 1}); };
    if (!has_cell()) last_ = piece_from(ground_, cell);
    if (!has_cell()) return nobody_;
    const std::size_t row = (cell.y - last_->cells.y) / ground_side;
    return last_->holders[row * last_->size.width + (cell.x - last_->cells.x) / ground_side];
  }

 private:
  WholeGround& ground_;
  Size torus_;
  WholeGround::iterator last_ = ground_.begin();
  std::uint8_t nobody_ = 0;
};

Point first_cell(const Ground& piece, int x, int y) {
  return {piece.cells.x + x * ground_side, piece.cells.y + y * ground_side};
}

std::int64_t count_front(WholeGround& ground, const World& world) {
  SquareFinder finder(ground, world);
  std::int64_t sides = 0;
  for (const Ground& piece : ground) {
    const auto [width, height] = piece.size;
    const auto count_beyond = [&](int x, int y, Point step) {
      return count_differing(piece.row(y) + x, &finder.holder(finder.beside(first_cell(piece, x, y), step)), 1);
    };
    for (int y = 0; y < height; ++y) {
      sides += count_differing(piece.row(y), piece.row(y) + 1, width - 1) + count_beyond(width - 1, y, {1, 0});
      if (y + 1 < height) sides += count_differing(piece.row(y), piece.row(y + 1), width);
    }
    for (int x = 0; x < width; ++x) sides += count_beyond(x, height - 1, {0, 1});
  }
  return sides;
}

/// A territory is the squares of one faction that are joined side by side, across a torus's seams too.
std::vector<std::vector<std::int64_t>> territories_of(WholeGround ground, const World& world) {
  std::vector<std::vector<std::int64_t>> sizes(world.rules().size());
  SquareFinder finder(ground, world);
  std::vector<Point> open;
  for (const Ground& piece : ground) {
    for (std::size_t first = 0; first < piece.holders.size(); ++first) {
      const std::uint8_t holder = piece.holders[first];
      if (holder == 0) continue;
      std::int64_t& squares = sizes[holder - 1].emplace_back();
      const auto join = [&](Point cell) {
        std::uint8_t& held = finder.holder(cell);
        if (held != holder) return;
        held = 0;
        ++squares;
        open.push_back(cell);
      };
      join(first_cell(piece, static_cast<int>(first % piece.size.width), static_cast<int>(first / piece.size.width)));
      while (!open.empty()) {
        const Point cell = open.back();
        open.pop_back();
        for (const Point step : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) join(finder.beside(cell, step));
      }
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

std::vector<std::int64_t> count_ground(const WholeGround& ground, int factions) {
  std::vector<std::int64_t> squares(factions);
  for (const Ground& piece : ground) {
    for (int number = 1; number <= factions; ++number)
      squares[number - 1] += std::ranges::count(piece.holders, static_cast<std::uint8_t>(number));
  }
  return squares;
}

WholeGround whole_ground(const World& world) {
  const Rect range = range_of(world.size(), world.edges());
  std::vector<Rect> regions =
      world.edges() == Edges::unbounded ? WorldAccess::engine(world).occupied_regions(range) : std::vector{range};
  std::ranges::sort(regions, {}, [](Rect region) { return std::pair(region.y, region.x); });
  std::int64_t cells = 0;
  for (const Rect region : regions) cells += region.size().area();
  check_memory(2 * cells / (ground_side * ground_side), "the squares of ground");
  WholeGround ground;
  for (const Rect region : regions) ground.push_back(ground_of(world, region));
  return ground;
}

Measures Measurer::measure(const World& world) {
  WholeGround ground = whole_ground(world);
  const RuleSet& rules = world.rules();
  Measures measures{world.generation(), count_front(ground, world), 0, count_ground(ground, rules.size()), {}, {}};
  if (finds_territories_) measures.territories = territories_of(ground, world);

  // Factions are told apart by id, since removing one renumbers those after it.
  std::array<std::uint8_t, max_factions + 1> numbers_now{};
  for (int number = 1; number <= rules_before_.size(); ++number)
    numbers_now.at(number) = static_cast<std::uint8_t>(rules.find(rules_before_.id(number)).value_or(0));
  const auto count_taken = [&](const Ground& now, const Ground& before, Rect common) {
    for (int y = common.y; y < common.bottom(); y += ground_side) {
      const auto row_in = [&](const Ground& own) {
        return own.row((y - own.cells.y) / ground_side) + (common.x - own.cells.x) / ground_side;
      };
      const std::uint8_t* const winners = row_in(now);
      const std::uint8_t* const losers = row_in(before);
      for (int x = 0; x < ceil_div(common.width, ground_side); ++x) {
        if (winners[x] == numbers_now[losers[x]] || winners[x] == 0 || losers[x] == 0) continue;
        ++measures.taken;
        ++measures.conquests[{rules.id(winners[x]), rules_before_.id(losers[x])}];
      }
    }
  };
  for (const Ground& now : ground) {
    for (auto before = piece_from(before_, now.cells.corner()); before != before_.end(); ++before) {
      const Rect common = intersection(now.cells, before->cells);
      if (common.empty()) break;
      count_taken(now, *before, common);
    }
  }
  before_ = std::move(ground);
  rules_before_ = rules;
  return measures;
}

}  // namespace warlife
