#include "viewer/model/edit/brush.hpp"

#include <cmath>
#include <map>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/cells/transforms.hpp"
#include "core/random/fill_row.hpp"
#include "core/random/random.hpp"
#include "warlife/error.hpp"

namespace warlife::viewer {
namespace {

/// A stroke is collected in chunks of this side, so that a long diagonal does not need a patch of its whole box.
constexpr int chunk_side = 128;

constexpr double spray_density = 0.4;

/// Limits the chunks of one frame's stroke, because they are built on the window's thread.
constexpr double most_cells_at_once = 2e8;

/// The cells that the brush covers along a line: for each row, the first column and the one past the last. A round
/// brush on a straight line covers just one interval of each row.
std::map<int, std::pair<int, int>> covered_rows(Point from, Point to, int size) {
  std::vector<std::pair<int, int>> shape(size);
  const int top = -(size - 1) / 2;
  for (int row = 0; row < size; ++row) shape[row] = brush_row(size, top + row);

  const int first = std::min(from.y, to.y) + top;
  std::vector<std::pair<int, int>> rows(std::abs(to.y - from.y) + size, {INT32_MAX, INT32_MIN});
  const int steps = std::max({1, std::abs(to.x - from.x), std::abs(to.y - from.y)});
  // A wide brush is stamped only every few cells. Its edge still strays from the line by less than a cell.
  const int stride = std::max(1, static_cast<int>(std::sqrt(size) / 2));
  for (int step = 0; step < steps + stride; step += stride) {
    const auto along = [&](int start, int end) {
      return static_cast<int>(std::lround(std::lerp(start, end, std::min(1.0, 1.0 * step / steps))));
    };
    const Point at{along(from.x, to.x), along(from.y, to.y)};
    for (int row = 0; row < size; ++row) {
      auto& [left, right] = rows[at.y + top + row - first];
      left = std::min(left, at.x + shape[row].first);
      right = std::max(right, at.x + shape[row].second);
    }
  }
  std::map<int, std::pair<int, int>> covered;
  for (int row = 0; row < std::ssize(rows); ++row) covered.emplace_hint(covered.end(), first + row, rows[row]);
  return covered;
}

/// Empties cells at random. Which ones depends only on the seed and the place, so going over them again adds nothing.
void thin_out(Patch& chunk, std::uint64_t seed, Point corner) {
  const std::uint64_t chunk_seed = random_block(seed, living_stream, corner.x, corner.y, 0)[0];
  const FillPlan plan({1 - spray_density, Layout::mixed}, chunk_seed, chunk.size(), 1);
  Patch holes(chunk.size(), 1);
  for (int y = 0; y < chunk_side; ++y) fill_row(plan, y, holes, y);
  erase_under(holes, chunk);
}

}  // namespace

std::pair<int, int> brush_row(int size, int row) {
  const double middle = size % 2 == 0 ? 0.5 : 0;
  const double radius = size / 2.0 - (size == 3 ? 0 : 0.1);
  const double half = std::sqrt(std::max(0.25, radius * radius - (row - middle) * (row - middle)));
  return {static_cast<int>(std::ceil(middle - half)), static_cast<int>(std::floor(middle + half)) + 1};
}

std::vector<Placement> stroke(const std::vector<Point>& path, Brush brush, Size world, Edges edges) {
  double length = 0;
  for (std::size_t index = 1; index < path.size(); ++index)
    length += std::hypot(path[index].x - path[index - 1].x, path[index].y - path[index - 1].y);
  if (length * (brush.size + chunk_side) > most_cells_at_once)
    throw InputError("That stroke covers too many cells at once; zoom in, or go slower.");
  const int state = std::max(1, brush.faction);
  std::map<std::pair<int, int>, Patch> chunks;
  const auto mark = [&](Point, Rect run) {
    for (int x = run.x, end = 0; x < run.right(); x = end) {
      const Point corner{round_down(x, chunk_side), round_down(run.y, chunk_side)};
      end = std::min(run.right(), corner.x + chunk_side);
      Patch& chunk = chunks.try_emplace({corner.x, corner.y}, Size{chunk_side, chunk_side}, state).first->second;
      chunk.set_run(x - corner.x, run.y - corner.y, end - x, state);
    }
  };
  for (std::size_t index = path.size() > 1 ? 1 : 0; index < path.size(); ++index) {
    for (const auto& [y, columns] : covered_rows(path[index == 0 ? 0 : index - 1], path[index], brush.size))
      for_each_part({columns.first, y, columns.second - columns.first, 1}, world, edges, mark);
  }

  std::vector<Placement> pieces;
  for (auto& [place, chunk] : chunks) {
    if (brush.spray_seed) thin_out(chunk, *brush.spray_seed, {place.first, place.second});
    const Rect box = living_box(chunk);
    if (box.empty()) continue;
    pieces.push_back({crop(chunk, box),
                      {place.first + box.x, place.second + box.y},
                      brush.faction == 0 ? Placement::Mode::erase : Placement::Mode::overlay});
  }
  return pieces;
}

void lay(const Patch& cells, Point corner, Placement::Mode mode, Size world, Edges edges, Event& event) {
  for_each_part(moved(Rect::of(cells.size()), corner), world, edges, [&](Point offset, Rect part) {
    event.patterns.push_back({crop(cells, {offset.x, offset.y, part.width, part.height}), part.corner(), mode});
  });
}

void lay_empty(Rect cells, Size world, Edges edges, Event& event) {
  lay(Patch(cells.size(), 1), cells.corner(), Placement::Mode::replace, world, edges, event);
}

}  // namespace warlife::viewer
