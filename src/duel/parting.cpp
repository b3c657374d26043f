// Detects a field that never repeats as a whole only because its parts are flying apart, such as a glider leaving a
// block.
//
// The cells are split into parts that are too far apart to affect each other in the next generation. Each part is
// stepped alone until it repeats, which gives its period, its shift in one period, and its bounding box in each phase.
// A part that does not repeat may be one piece of an oscillator or spaceship, so it is merged with its nearest
// neighbour and tried again. Boxes move in straight lines, so whether two parts ever meet is solved without stepping
// them.

#include <algorithm>
#include <numeric>

#include "core/cells/rectangles.hpp"
#include "duel/cells.hpp"

namespace warlife::duel {
namespace {

constexpr Rect unbounded_field{-max_side, -max_side, 2 * max_side, 2 * max_side};
constexpr int longest_part_period = 120;
constexpr int longest_period = 3600;

/// Cells this many apart, or fewer, have a neighbour in common.
constexpr int interaction_distance = 2;

/// The pieces of one oscillator or spaceship are no farther apart than this.
constexpr int widest_gap = 6;

/// The most pieces that are merged into one part. Without a limit, a gun would be merged with its whole stream.
constexpr int most_pieces = 8;

struct Part {
  std::vector<Cell> cells;
  std::vector<Rect> boxes;  ///< The bounding box in each phase; empty until the part is known to repeat.
  Point shift;              ///< How far it moves in one period.

  [[nodiscard]] int period() const { return static_cast<int>(boxes.size()); }
  [[nodiscard]] Point shift_in(int generations) const {
    return {shift.x * (generations / period()), shift.y * (generations / period())};
  }

  [[nodiscard]] Rect box_at(int generation) const { return moved(boxes[generation % period()], shift_in(generation)); }
};

int distance(Point first, Point second) { return std::max(std::abs(first.x - second.x), std::abs(first.y - second.y)); }

/// The connected components, where two cells are connected if they can interact.
std::vector<Part> split(std::vector<Cell> rest) {
  std::vector<Part> parts;
  while (!rest.empty()) {
    std::vector<Cell> cells = {rest.back()};
    rest.pop_back();
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const auto near = std::partition(rest.begin(), rest.end(), [&](const Cell& cell) {
        return distance(cell.at, cells[index].at) > interaction_distance;
      });
      cells.insert(cells.end(), near, rest.end());
      rest.erase(near, rest.end());
    }
    parts.push_back({std::move(cells), {}, {}});
  }
  return parts;
}

/// Steps the part alone. Returns whether its shape came back, and if so sets its boxes and its shift.
bool find_period(Part& part) {
  const Cells first(part.cells);
  const Shape shape = first.shape();
  std::vector<Rect> boxes;
  for (Cells cells = first; boxes.size() < longest_part_period && !cells.box().empty();) {
    boxes.push_back(cells.box());
    cells = cells.next(unbounded_field);
    if (cells.counts() != first.counts() || cells.shape() != shape) continue;
    part.boxes = std::move(boxes);
    part.shift = {cells.box().x - first.box().x, cells.box().y - first.box().y};
    return true;
  }
  return false;
}

/// Narrows the range of k to where `first + k * step` lies from `low` to `high`.
void narrow(std::pair<double, double>& range, int first, int step, int low, int high) {
  if (step == 0 && (first < low || first > high)) range.second = -1;
  if (step == 0) return;
  const auto [from, to] = std::minmax({1.0 * (low - first) / step, 1.0 * (high - first) / step});
  range = {std::max(range.first, from), std::min(range.second, to)};
}

/// How far the second part moves relative to the first in their common period.
Point drift_between(const Part& first, const Part& second) {
  const int period = std::lcm(first.period(), second.period());
  return {second.shift_in(period).x - first.shift_in(period).x, second.shift_in(period).y - first.shift_in(period).y};
}

/// Whether the parts' boxes ever come close enough to interact. For each phase, it solves for the numbers of periods
/// after which they are close along both axes.
bool may_meet(const Part& first, const Part& second) {
  const Point drift = drift_between(first, second);
  for (int generation = 0; generation < std::lcm(first.period(), second.period()); ++generation) {
    const Rect one = first.box_at(generation);
    const Rect two = second.box_at(generation);
    std::pair range{0.0, 1e18};
    narrow(range, two.x, drift.x, one.x - two.width + 1 - interaction_distance, one.right() - 1 + interaction_distance);
    narrow(range, two.y, drift.y, one.y - two.height + 1 - interaction_distance,
           one.bottom() - 1 + interaction_distance);
    if (range.first <= range.second) return true;
  }
  return false;
}

/// The part nearest to parts[index], if it is near enough to be a piece of the same object.
std::optional<std::size_t> nearest_piece(const std::vector<Part>& parts, std::size_t index) {
  std::optional<std::size_t> nearest;
  int least = widest_gap + 1;
  for (std::size_t candidate = 0; candidate < parts.size(); ++candidate) {
    for (const Cell& cell : parts[candidate].cells) {
      for (const Cell& own : parts[index].cells) {
        if (candidate == index || distance(cell.at, own.at) >= least) continue;
        least = distance(cell.at, own.at);
        nearest = candidate;
      }
    }
  }
  return nearest;
}

}  // namespace

std::optional<int> separated_period(const Cells& cells) {
  // The parts before `index` repeat and never meet. A part that does not repeat, or that touches an earlier one while
  // moving with it, is merged with that other part and tried again.
  std::vector<Part> parts = split(cells.list());
  int pieces = 1;
  for (std::size_t index = 0; index < parts.size();) {
    std::optional<std::size_t> merged;
    if (!find_period(parts[index]) && (++pieces > most_pieces || !(merged = nearest_piece(parts, index))))
      return std::nullopt;
    for (std::size_t earlier = 0; earlier < index && !merged; ++earlier) {
      if (!may_meet(parts[earlier], parts[index])) continue;
      if (drift_between(parts[earlier], parts[index]) != Point{}) return std::nullopt;
      merged = earlier;
    }
    if (!merged) {
      ++index;
      pieces = 1;
      continue;
    }
    parts[index].cells.insert(parts[index].cells.end(), parts[*merged].cells.begin(), parts[*merged].cells.end());
    parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(*merged));
    if (*merged < index) --index;
  }
  int period = 1;
  for (const Part& part : parts) period = std::min(std::lcm(period, part.period()), longest_period + 1);
  const bool move_together =
      std::ranges::all_of(parts, [&](const Part& part) { return drift_between(parts[0], part) == Point{}; });
  return move_together || period > longest_period ? std::nullopt : std::optional(period);
}

}  // namespace warlife::duel
