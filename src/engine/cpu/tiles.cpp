// Decides which tiles a pass must compute.
//
// A tile is one vector wide (256 or 512 cells) and 64 rows high. Its flags say whether the last pass left it empty, and
// where its cells differ between the two copies of the world, as BlockStepper::store() has reported. A tile that has
// not changed also keeps its populations for every generation of that pass.
//
// A pass is no deeper than a tile is high, so a change can affect only the neighbours on its own side. plan() wakes
// those, and the rest sleep. A sleeping tile need not be computed: the target copy holds its cells already, and its
// populations are in a running total that every pass adds to its own. plan_blocks() may still include it, to fill a
// rectangle.
//
// An edit or a rare hit wakes its tiles through touch(). After forget(), abandon() or a change of depth, every tile
// with life wakes, with its neighbours. The depth changes in choose_next_depth(), and at the end of a short advance().

#include "engine/cpu/tiles.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/arithmetic.hpp"
#include "core/cells/rectangles.hpp"

namespace warlife::cpu {

Tiles::Tiles(const TileGrid& grid)
    : grid_(grid), flags_(grid.size.area(), empty), awake_(flags_.size()), kept_(flags_.size()) {}

void Tiles::for_each_used_part(Rect rect, const std::function<void(Rect)>& visit) const {
  const int columns = ceil_div(rect.right(), grid_.tile.width);
  for (int row = rect.y / grid_.tile.height; row * grid_.tile.height < rect.bottom(); ++row) {
    for (int left = rect.x / grid_.tile.width, end = 0; left < columns; left = end + 1) {
      end = left;
      while (end < columns && flags_[grid_.index(end, row)] != empty) ++end;
      if (end > left) visit(intersection(rect, grid_.cells({left, row, end - left, 1})));
    }
  }
}

void Tiles::touch(Rect cells) {
  grid_.for_each_tile(cells,
                      [&](int column, int row, Rect) { flags_[grid_.index(column, row)] = changed::everywhere; });
}

void Tiles::wake_around(int column, int row, std::uint8_t changes) {
  const auto [columns, rows] = grid_.size;
  const auto [west, east] = TileGrid::neighbours(column, columns);
  const auto [north, south] = TileGrid::neighbours(row, rows);
  const auto has = [=](std::uint8_t side) { return (changes & side) != 0; };
  const auto inside = [](int line, int lines) { return line >= 0 && line < lines ? line : wrap(line, lines); };
  for (int y = has(changed::at_north) ? north : row; y <= (has(changed::at_south) ? south : row); ++y) {
    for (int x = has(changed::at_west) ? west : column; x <= (has(changed::at_east) ? east : column); ++x)
      awake_[grid_.index(inside(x, columns), inside(y, rows))] = 1;
  }
}

std::span<const std::uint8_t> Tiles::plan(const PassRules& rules) {
  const bool repeats = std::exchange(rules_, rules).depth == rules.depth && rules.may_repeat;
  if (!repeats) {
    for (std::unique_ptr<Kept>& kept : kept_) kept.reset();
    kept_total_.assign(rules.depth * rules.factions, 0);
  }
  next_flags_ = flags_;
  // Unless the pass repeats the last, every tile with life wakes. With B0 or frequent hits, the empty ones do too.
  const bool wakes_all = !repeats && !rules.empty_stays_empty;
  std::ranges::fill(awake_, wakes_all ? 1 : 0);
  for (int row = 0; row < grid_.size.height && !wakes_all; ++row) {
    const std::uint8_t* flags = &flags_[grid_.index(0, row)];
    for (int column = 0; column < grid_.size.width; ++column) {
      if (flags[column] == empty) continue;
      const std::uint8_t changes = repeats ? flags[column] & changed::everywhere : changed::everywhere;
      if (changes != 0) wake_around(column, row, rules.wakes_by_sides ? changes : changed::everywhere);
    }
  }
  return awake_;
}

void Tiles::add_kept(const Kept& kept, int sign, std::vector<std::int64_t>& totals) const {
  const int count = std::popcount(kept.palette);
  for_each_faction(kept.palette, [&](int state, int faction) {
    for (int generation = 0; generation < rules_.depth; ++generation)
      totals[generation * rules_.factions + faction - 1] += sign * kept.populations[generation * count + state - 1];
  });
}

void Tiles::report(int column, int row, const Outcome& outcome, PassCounts& counts) {
  const std::size_t tile = grid_.index(column, row);
  std::unique_ptr<Kept>& kept = kept_[tile];
  if (kept) add_kept(*kept, -1, counts.repeating);
  const bool had_life = std::ranges::any_of(outcome.populations, [](std::uint64_t count) { return count != 0; });
  if (had_life) {
    if (!kept) kept = std::make_unique<Kept>();
    kept->palette = outcome.palette;
    kept->populations.assign(outcome.populations.begin(), outcome.populations.end());
    add_kept(*kept, 1, counts.repeating);
  } else {
    kept.reset();
  }
  // Life may have entered and left within the pass. That tile stays awake, so that its kept populations are dropped.
  const std::uint8_t stays_awake = outcome.is_empty && had_life ? changed::somewhere : 0;
  next_flags_[tile] = static_cast<std::uint8_t>((outcome.is_empty ? empty : 0) | outcome.changes | stays_awake);
}

std::vector<std::uint64_t> Tiles::finish(std::span<const PassCounts* const> counts) {
  std::swap(flags_, next_flags_);
  std::vector<std::uint64_t> populations(kept_total_.size());
  for (std::size_t index = 0; index < populations.size(); ++index) {
    for (const PassCounts* own : counts) {
      kept_total_[index] += own->repeating[index];
      populations[index] += own->once[index];
    }
    populations[index] += kept_total_[index];
  }
  return populations;
}

void Tiles::abandon(Rect tiles) {
  forget();
  grid_.for_each_tile(grid_.cells(tiles),
                      [&](int column, int row, Rect) { flags_[grid_.index(column, row)] |= changed::everywhere; });
}

}  // namespace warlife::cpu
