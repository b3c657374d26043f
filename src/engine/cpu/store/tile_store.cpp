#include "engine/cpu/store/tile_store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/cells/squares.hpp"
#include "core/os/machine.hpp"
#include "core/text.hpp"
#include "engine/tuning.hpp"
#include "warlife/error.hpp"

namespace warlife::cpu {

std::uint64_t* PlanePool::take() {
  const std::lock_guard lock(mutex_);
  if (free_.empty()) grow();
  std::uint64_t* plane = free_.back();
  free_.pop_back();
  if (noise_) fill_with_noise(std::span(plane, plane_words_));
  return plane;
}

void PlanePool::reserve(std::int64_t planes) {
  const std::lock_guard lock(mutex_);
  while (std::ssize(free_) < planes && planes_ < most_planes_) grow();
}

void PlanePool::give_back(std::uint64_t* plane) {
  const std::lock_guard lock(mutex_);
  free_.push_back(plane);
}

void PlanePool::grow() {
  // Chunks double up to a size that holds several large pages.
  const std::int64_t plane_bytes = 8 * plane_words_;
  const std::int64_t wanted = std::clamp<std::int64_t>(bytes(), 256 << 10, 16 << 20) / plane_bytes;
  const std::int64_t count = std::clamp<std::int64_t>(most_planes_ - planes_, 1, wanted);
  hwy::AlignedFreeUniquePtr<std::uint64_t[]> chunk;
  constexpr std::int64_t spare_bytes = 16 << 20;  // for compiling a kernel, and for saving the world
  if (bytes() < 1 << 20 || available_memory() > count * plane_bytes + spare_bytes)
    chunk = hwy::AllocateAligned<std::uint64_t>(count * plane_words_);
  if (!chunk) {
    throw InputError(fmt::format("the world of {} has grown too large for the memory: its cells take {} already",
                                 to_string(world_), bytes_text(bytes())));
  }
  prefer_large_pages(chunk.get(), count * plane_bytes);
  if (std::cmp_less(free_.capacity(), planes_ + count))
    free_.reserve(2 * (planes_ + count));  // so that give_back() cannot fail
  chunks_.push_back(std::move(chunk));
  for (std::int64_t index = count - 1; index >= 0; --index)
    free_.push_back(chunks_.back().get() + index * plane_words_);
  planes_ += count;
}

FactionSet TileStore::factions_around(int column, int row, bool by_sides, int depth) const {
  static_assert(max_depth <= 32);
  // As on a torus, which only adds factions where the edges are dead.
  const auto [columns, rows] = grid_.size;
  const auto at_west = by_sides ? &Presence::at_west : &Presence::anywhere;
  const auto at_east = by_sides ? &Presence::at_east : &Presence::anywhere;
  FactionSet found = 0;
  const auto [first_row, last_row] = TileGrid::neighbours(row, rows);
  for (int y = first_row; y <= last_row; ++y) {
    const Tile* line = &tiles_[grid_.index(0, y >= 0 && y < rows ? y : wrap(y, rows))];
    const bool by_rows = by_sides && y != row && depth <= side_rows();
    const auto near_rows = !by_rows ? &Presence::anywhere : y < row ? &Presence::at_south : &Presence::at_north;
    // A corner has only what both of its sides have.
    const auto near = [&](int x, FactionSet Presence::*near_columns) {
      return line[x].factions.*near_columns & line[x].factions.*near_rows;
    };
    found |= near(column, &Presence::anywhere) | near(column == 0 ? columns - 1 : column - 1, at_east) |
             near(column == columns - 1 ? 0 : column + 1, at_west);
    if (column == 0) found |= near(std::max(0, columns - 2), at_east);
    if (column == columns - 2) found |= near(0, at_west);
  }
  return found;
}

void TileStore::read(Rect rect, const PlaneView& to, int to_x) const {
  grid_.for_each_tile(rect, [&](int column, int row, Rect part) {
    const int from_bit = part.x - column * grid_.tile.width;
    const int to_bit = to_x + part.x - rect.x;
    const int words = ceil_div(from_bit % 64 + part.width, 64);
    const PlaneView from =
        view_of(tiles_[grid_.index(column, row)]).moved(from_bit / 64, part.y - row * grid_.tile.height);
    const PlaneView target = to.moved(0, part.y - rect.y);
    if (from_bit % 64 == 0 && to_bit % 64 == 0 && (part.width % 64 == 0 || part.right() == grid_.world.width))
      return recode(from, target.moved(to_bit / 64, 0), words, part.height);

    // Otherwise the words are recoded where they are, and then their bits are moved.
    std::array<std::array<std::uint64_t, most_tile_words * most_tile_rows>, max_planes> memory;
    PlaneView recoded{to.palette, {}, most_tile_words};
    for (int plane = 0; plane < max_planes; ++plane) recoded.planes[plane] = memory[plane].data();
    recode(from, recoded, words, part.height);
    for (int plane = 0; plane < planes_of(to.palette); ++plane) {
      for (int y = 0; y < part.height; ++y)
        copy_bits(&memory[plane][y * most_tile_words], from_bit % 64, target.planes[plane] + y * target.stride, to_bit,
                  part.width);
    }
  });
}

Patch TileStore::read(Rect rect, int factions) const {
  Patch cells(rect.size(), factions);
  if (!rect.empty()) read(rect, PlaneView::of(cells, all_factions(factions)));
  return cells;
}

void TileStore::write(int column, int row, const PlaneView& from) {
  const Size size = grid_.cells({column, row, 1, 1}).size();
  const Presence present = from.presence(size, side_rows());
  const FactionSet factions = present.anywhere;
  Tile& tile = tiles_[grid_.index(column, row)];
  for (int plane = 0; plane < planes_of(factions); ++plane) {
    if (tile.planes[plane] == nullptr) tile.planes[plane] = pool_->take();
  }
  for (int plane = planes_of(factions); plane < max_planes; ++plane) {
    if (tile.planes[plane] != nullptr) pool_->give_back(std::exchange(tile.planes[plane], nullptr));
  }
  tile.factions = present;

  const PlaneView own = view_of(tile);
  const int words = ceil_div(size.width, 64);
  recode(from, own, words, size.height);
  if (size.width % 64 != 0) {
    for (int plane = 0; plane < planes_of(factions); ++plane) {
      for (int y = 0; y < size.height; ++y) own.planes[plane][y * own.stride + words - 1] &= low_bits(size.width % 64);
    }
  }
}

void TileStore::copy_tiles_of(const TileStore& other) {
  for (std::size_t index = 0; index < tiles_.size(); ++index) {
    const Tile& from = other.tiles_[index];
    for (int plane = 0; plane < planes_of(from.factions.anywhere); ++plane) {
      tiles_[index].planes[plane] = pool_->take();
      std::copy_n(from.planes[plane], grid_.tile.area() / 64, tiles_[index].planes[plane]);
    }
    tiles_[index].factions = from.factions;
  }
}

std::uint8_t TileStore::changes(const TileStore& other, int column, int row, int reach) const {
  const PlaneView own = view_of(tiles_[grid_.index(column, row)]);
  const PlaneView theirs = view_of(other.tiles_[grid_.index(column, row)]);
  if (own.palette != theirs.palette && own.palette != 0 && theirs.palette != 0) return changed::everywhere;
  const Size size = grid_.cells({column, row, 1, 1}).size();
  const int words = ceil_div(size.width, 64);
  const int east = std::max(0, size.width - reach) / 64;
  const int side = std::min(reach, size.height);
  unsigned found = 0;
  const auto compare = [&](int top, int bottom, unsigned where) {
    if (found == changed::everywhere) return;
    const TileRow cells = differences(own, theirs, words, top, bottom);
    if (cells == TileRow{}) return;
    found |= changed::somewhere | where;
    if (cells[0] != 0) found |= changed::at_west;
    if ((cells[east] | cells[words - 1]) != 0) found |= changed::at_east;
  };
  // A busy tile is done with after its first and last rows.
  compare(0, 1, changed::at_north);
  compare(size.height - 1, size.height, changed::at_south);
  compare(1, side, changed::at_north);
  compare(size.height - side, size.height - 1, changed::at_south);
  compare(side, size.height - side, 0);
  return static_cast<std::uint8_t>(found);
}

// A few tiles at a time are copied side by side, in the palette that they have between them. Mostly that is one
// plane, with one faction to count.

void find_holders(const TileStore& world, FactionSet fighters, Rect part, std::uint8_t* holders, std::int64_t stride) {
  constexpr int most_cells = 1024;
  for (int x = part.x, end = 0; x < part.right(); x = end) {
    end = std::min(part.right(), (x / most_cells + 1) * most_cells);
    const int left = round_down(x, 64);
    const Rect words{left, part.y, std::min(round_up(end, 64), world.grid().world.width) - left, part.height};
    FactionSet palette = 0;
    world.grid().for_each_tile(words, [&](int column, int row, Rect) { palette |= world.factions(column, row); });
    if (palette == 0) continue;
    Patch cells(words.size(), std::popcount(palette));
    world.read(words, PlaneView::of(cells, palette));
    std::array<std::uint8_t, 1 << max_planes> factions{};
    StateSet holding = 0;
    for_each_faction(palette, [&](int state, int faction) {
      factions[state] = static_cast<std::uint8_t>(faction);
      holding |= has_bit(fighters, faction) ? 1U << state : 0;
    });
    const SquareCounts squares(cells, ground_side, std::max(1, static_cast<int>(std::bit_width(holding)) - 1));
    const std::vector<std::uint8_t> states = squares.holders(holding);
    for (int y = 0; y < squares.size.height; ++y) {
      const auto first = states.begin() + y * squares.size.width + (x - left) / ground_side;
      std::transform(first, first + ceil_div(end - x, ground_side), holders + y * stride + (x - part.x) / ground_side,
                     [&](std::uint8_t state) { return factions[state]; });
    }
  }
}

}  // namespace warlife::cpu
