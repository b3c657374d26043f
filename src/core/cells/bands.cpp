#include "core/cells/bands.hpp"

#include <algorithm>

#include "core/cells/rectangles.hpp"

namespace warlife {
namespace {

/// Reading so many empty columns costs less than another piece.
constexpr int least_gap = 512;

/// The regions' columns, joined where they are close.
std::vector<Rect> columns_of(std::span<Rect> regions, Rect within) {
  std::ranges::sort(regions, {}, &Rect::x);
  std::vector<Rect> columns;
  for (const Rect region : regions) {
    const int left = within.x + round_down(region.x - within.x, 64);
    const int right = std::min(within.right(), within.x + round_up(region.right() - within.x, 64));
    if (columns.empty() || left > columns.back().right() + least_gap) columns.emplace_back();
    columns.back() = hull(columns.back(), {left, 0, right - left, 1});
  }
  return columns;
}

}  // namespace

void for_each_band(std::vector<Rect> regions, Rect within, const std::function<Patch(Rect)>& read,
                   const BandVisitor& visit) {
  for (Rect& region : regions) region = intersection(region, within);
  std::erase_if(regions, [](Rect region) { return region.empty(); });
  std::ranges::sort(regions, {}, &Rect::y);
  for (auto first = regions.begin(), end = first; first != regions.end(); first = end) {
    Rect rows = *first;
    for (; end != regions.end() && end->y < rows.bottom(); ++end) rows = hull(rows, *end);
    const std::vector<Rect> columns = columns_of({first, end}, within);
    rows.width = 0;
    for (const Rect own : columns) rows.width += own.width;
    for_each_row_range(rows, [&](Rect range) {
      std::vector<Piece> pieces;
      pieces.reserve(columns.size());
      for (const Rect own : columns)
        pieces.push_back({{own.x, range.y}, read({own.x, range.y, own.width, range.height})});
      visit(pieces);
    });
  }
}

}  // namespace warlife
