#include "duel/parting.hpp"

#include <algorithm>
#include <numeric>

namespace warlife::duel {
namespace {

constexpr Rect plane{-max_side, -max_side, 2 * max_side, 2 * max_side};
constexpr int longest_part_period = 120;
constexpr int longest_period = 3600;

/// Cells this many apart, or fewer, have a neighbour in common.
constexpr int touching = 2;

/// The pieces of one oscillator or spaceship are no farther apart than this.
constexpr int kindred = 6;

/// Nor does it fall into more than this, whereas the stream from a gun would go on joining.
constexpr int most_pieces = 8;

struct Part {
  std::vector<Cell> cells;
  std::vector<Rect> boxes;  ///< Of each phase; none until it is known to repeat.
  Point shift;              ///< In one period.

  [[nodiscard]] int period() const { return static_cast<int>(boxes.size()); }
  [[nodiscard]] Point shift_in(int generations) const {
    return {shift.x * (generations / period()), shift.y * (generations / period())};
  }

  [[nodiscard]] Rect box_at(int generation) const {
    const Rect box = boxes[generation % period()];
    return {box.x + shift_in(generation).x, box.y + shift_in(generation).y, box.width, box.height};
  }
};

int distance(Point first, Point second) { return std::max(std::abs(first.x - second.x), std::abs(first.y - second.y)); }

std::vector<Part> split(std::vector<Cell> rest) {
  std::vector<Part> parts;
  while (!rest.empty()) {
    std::vector<Cell> cells = {rest.back()};
    rest.pop_back();
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const auto near = std::partition(rest.begin(), rest.end(),
                                       [&](const Cell& cell) { return distance(cell.at, cells[index].at) > touching; });
      cells.insert(cells.end(), near, rest.end());
      rest.erase(near, rest.end());
    }
    parts.push_back({std::move(cells), {}, {}});
  }
  return parts;
}

bool find_period(Part& part) {
  const Cells first(part.cells);
  const Shape shape = first.shape();
  std::vector<Rect> boxes;
  for (Cells cells = first; boxes.size() < longest_part_period && !cells.box().empty();) {
    boxes.push_back(cells.box());
    cells = cells.next(plane);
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

Point drift_between(const Part& first, const Part& second) {
  const int period = std::lcm(first.period(), second.period());
  return {second.shift_in(period).x - first.shift_in(period).x, second.shift_in(period).y - first.shift_in(period).y};
}

/// Whether their boxes ever touch, in any phase of any later period.
bool may_meet(const Part& first, const Part& second) {
  const Point drift = drift_between(first, second);
  for (int generation = 0; generation < std::lcm(first.period(), second.period()); ++generation) {
    const Rect one = first.box_at(generation);
    const Rect two = second.box_at(generation);
    std::pair range{0.0, 1e18};
    narrow(range, two.x, drift.x, one.x - two.width + 1 - touching, one.right() - 1 + touching);
    narrow(range, two.y, drift.y, one.y - two.height + 1 - touching, one.bottom() - 1 + touching);
    if (range.first <= range.second) return true;
  }
  return false;
}

/// The nearest other part, if it is near enough to belong to this one.
std::optional<std::size_t> kin_of(const std::vector<Part>& parts, std::size_t index) {
  std::optional<std::size_t> kin;
  int least = kindred + 1;
  for (std::size_t candidate = 0; candidate < parts.size(); ++candidate) {
    for (const Cell& cell : parts[candidate].cells) {
      for (const Cell& own : parts[index].cells) {
        if (candidate == index || distance(cell.at, own.at) >= least) continue;
        least = distance(cell.at, own.at);
        kin = candidate;
      }
    }
  }
  return kin;
}

}  // namespace

std::optional<int> parted_period(const Cells& cells) {
  // The parts before `index` repeat and keep apart. One that does not is joined to another, and tried again.
  std::vector<Part> parts = split(cells.list());
  int pieces = 1;
  for (std::size_t index = 0; index < parts.size();) {
    std::optional<std::size_t> joined;
    if (!find_period(parts[index]) && (++pieces > most_pieces || !(joined = kin_of(parts, index)))) return std::nullopt;
    for (std::size_t earlier = 0; earlier < index && !joined; ++earlier) {
      if (!may_meet(parts[earlier], parts[index])) continue;
      if (drift_between(parts[earlier], parts[index]) != Point{}) return std::nullopt;
      joined = earlier;
    }
    if (!joined) {
      ++index;
      pieces = 1;
      continue;
    }
    parts[index].cells.insert(parts[index].cells.end(), parts[*joined].cells.begin(), parts[*joined].cells.end());
    parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(*joined));
    if (*joined < index) --index;
  }
  int period = 1;
  for (const Part& part : parts) period = std::min(std::lcm(period, part.period()), longest_period + 1);
  const bool is_whole =
      std::ranges::all_of(parts, [&](const Part& part) { return drift_between(parts[0], part) == Point{}; });
  return is_whole || period > longest_period ? std::nullopt : std::optional(period);
}

}  // namespace warlife::duel
