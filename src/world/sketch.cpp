#include "world/sketch.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace warlife {
namespace {

/// In pixels. It is low, so that the sheets keep close behind a pass on its way down the world.
constexpr Size sheet_size{128, 8};
constexpr int sheet_levels = 255;

/// Stamps of sheets that show no generation.
constexpr std::int64_t blank = -2;
constexpr std::int64_t makeshift = -1;

constexpr double most_sheets_at_once = 1024;
constexpr std::size_t least_kept_sheets = 4096;

/// The pixels of a rectangle of cells, counted from the world's corner.
Rect pixels_of(Rect cells, int scale) {
  return {cells.x / scale, cells.y / scale, ceil_div(cells.width, scale), ceil_div(cells.height, scale)};
}

/// Calls `visit(column, row, part)` for each sheet's part of a rectangle of pixels.
template <class Visitor>
void for_each_sheet(Rect pixels, Visitor visit) {
  const auto [width, height] = sheet_size;
  for (int row = pixels.y / height; row * height < pixels.bottom(); ++row) {
    for (int column = pixels.x / width; column * width < pixels.right(); ++column)
      visit(column, row, intersection(pixels, {column * width, row * height, width, height}));
  }
}

std::ptrdiff_t index_in_sheet(int x, int y) { return y % sheet_size.height * sheet_size.width + x % sheet_size.width; }
std::ptrdiff_t index_in(Rect pixels, int x, int y) {
  return std::ptrdiff_t{y - pixels.y} * pixels.width + x - pixels.x;
}

/// The stamp of a sheet in that row, if it were made now.
std::int64_t stamp_of(const Engine& engine, int row, int scale) {
  const std::int64_t bottom = std::int64_t{row + 1} * sheet_size.height * scale;
  return 2 * engine.params().generation + (scale >= least_preview_scale && bottom <= engine.rows_ahead() ? 1 : 0);
}

}  // namespace

/// What showed the pass under way is of the present once that has ended.
void Sketch::follow(const Engine& engine) {
  const std::int64_t before = std::exchange(generation_, engine.params().generation);
  const int factions = engine.params().rules.size();
  if (std::exchange(factions_, factions) != factions || generation_ < before) sheets_.clear();
  if (generation_ == before) return;
  generation_before_ = std::min(before, generation_);
  for (auto& [place, sheet] : sheets_) sheet.stamp = sheet.stamp == 2 * before + 1 ? 2 * generation_ : sheet.stamp;
}

void Sketch::outdate() {
  for (auto& [place, sheet] : sheets_) sheet.stamp = std::min(sheet.stamp, makeshift);
}

/// Empty if no coarser sheet covers it.
std::vector<Shade> Sketch::enlarged(Place place) const {
  for (int bits = 1; place.scale << bits <= max_scale; ++bits) {
    const auto coarse = sheets_.find({place.scale << bits, place.row >> bits, place.column >> bits});
    if (coarse == sheets_.end() || coarse->second.stamp == blank) continue;
    std::vector<Shade> shades(sheet_size.area());
    const Point corner{place.column * sheet_size.width, place.row * sheet_size.height};
    for (int y = 0; y < sheet_size.height; ++y) {
      for (int x = 0; x < sheet_size.width; ++x)
        shades[index_in_sheet(x, y)] =
            coarse->second.shades[index_in_sheet((corner.x + x) >> bits, (corner.y + y) >> bits)];
    }
    return shades;
  }
  return {};
}

/// The columns and rows of a rectangle of sheets that are the first in the list. It has at least one row.
Rect Sketch::first_block(std::span<const Wanted> wanted, double most_sheets) {
  const Wanted first = wanted.front();
  Rect block{first.column, first.row, 1, 1};
  const auto is_listed = [&](int index, int row, int column) {
    return index < std::ssize(wanted) && wanted[index] == Wanted{first.stamp, row, column};
  };
  while (is_listed(block.width, block.y, block.right())) ++block.width;
  // The list is sorted and has no sheet twice, so a row's ends tell that it is whole.
  for (int count = block.width; count + block.width <= most_sheets; count += block.width, ++block.height) {
    if (!is_listed(count, block.bottom(), block.x) ||
        !is_listed(count + block.width - 1, block.bottom(), block.right() - 1))
      break;
  }
  return block;
}

void Sketch::make(const Engine& engine, Rect block, int scale) {
  const auto start = Clock::now();
  const Size sheet{sheet_size.width * scale, sheet_size.height * scale};
  const Rect cells = intersection(
      Rect::of(engine.params().size),
      {block.x * sheet.width, block.y * sheet.height, block.width * sheet.width, block.height * sheet.height});
  const Rect pixels = pixels_of(cells, scale);
  const std::vector<Shade> shades = engine.preview(cells, scale, sheet_levels);
  for_each_sheet(pixels, [&](int column, int row, Rect part) {
    Sheet& own = sheets_.at({scale, row, column});
    own.shades.resize(sheet_size.area());
    own.stamp = stamp_of(engine, row, scale);
    for (int y = part.y; y < part.bottom(); ++y)
      std::copy_n(&shades[index_in(pixels, part.x, y)], part.width, &own.shades[index_in_sheet(part.x, y)]);
  });
  ++versions_[scale];
  sheet_times_[scale] = (Clock::now() - start) / static_cast<double>(block.size().area());
}

void Sketch::drop_unused(std::size_t in_view) {
  const std::size_t kept = std::max(least_kept_sheets, 2 * in_view);
  if (sheets_.size() <= 2 * kept) return;
  std::vector<std::uint64_t> uses;
  uses.reserve(sheets_.size());
  for (const auto& [place, sheet] : sheets_) uses.push_back(sheet.last_use);
  const auto oldest_kept = uses.end() - static_cast<std::ptrdiff_t>(kept);
  std::ranges::nth_element(uses, oldest_kept);
  std::erase_if(sheets_, [&](const auto& entry) { return entry.second.last_use < *oldest_kept; });
}

Sketch::Renewal Sketch::renew(const Engine& engine, std::span<const Rect> rectangles, int scale, Seconds time,
                              bool is_strict) {
  const auto start = Clock::now();
  follow(engine);
  ++renewals_;
  std::vector<Wanted> wanted;
  std::size_t in_view = 0;
  for (const Rect cells : rectangles) {
    for_each_sheet(pixels_of(cells, scale), [&](int column, int row, Rect) {
      const auto [entry, is_new] = sheets_.try_emplace({scale, row, column});
      Sheet& sheet = entry->second;
      if (std::exchange(sheet.last_use, renewals_) == renewals_) return;
      ++in_view;
      if (is_new) {
        if (!is_strict) sheet.shades = enlarged(entry->first);
        sheet.stamp = sheet.shades.empty() ? blank : makeshift;
      }
      if (sheet.stamp < stamp_of(engine, row, scale)) wanted.push_back({sheet.stamp, row, column});
    });
  }
  std::ranges::sort(wanted);

  std::span<const Wanted> left = wanted;
  while (!left.empty()) {
    const Seconds time_left = time - (Clock::now() - start);
    const bool is_due = left.front().stamp < (is_strict ? 2 * generation_before_ : makeshift);
    if (!is_due && time_left <= Seconds(0) && left.size() != wanted.size()) break;
    const auto known = sheet_times_.find(scale);
    const double affordable = known == sheet_times_.end() ? 0 : time_left / std::max(known->second, Seconds(1e-9));
    const Rect block = first_block(left, is_due ? most_sheets_at_once : std::min(affordable, most_sheets_at_once));
    make(engine, block, scale);
    left = left.subspan(block.size().area());
  }
  drop_unused(in_view);
  return {versions_[scale], left.empty()};
}

std::vector<Shade> Sketch::read(Rect rect, int scale, int levels) const {
  std::array<std::uint8_t, sheet_levels + 1> level_of{};
  for (int level = 0; level <= sheet_levels; ++level)
    level_of[level] = static_cast<std::uint8_t>((level * levels + sheet_levels / 2) / sheet_levels);
  const Rect pixels = pixels_of(rect, scale);
  std::vector<Shade> shades(pixels.size().area());
  for_each_sheet(pixels, [&](int column, int row, Rect part) {
    const Sheet& sheet = sheets_.at({scale, row, column});
    for (int y = part.y; y < part.bottom(); ++y) {
      const Shade* const first = &sheet.shades[index_in_sheet(part.x, y)];
      std::transform(first, first + part.width, &shades[index_in(pixels, part.x, y)], [&](Shade shade) {
        return Shade{shade.leader, level_of[shade.brightness], shade.is_active, level_of[shade.heat]};
      });
    }
  });
  return shades;
}

}  // namespace warlife
