// Where the audit of the cpu engine looks.
//
// The gates are the same for every cell, and the kernel's check has tried them. What differs from place to place is
// what is copied, recoded and left out, so a fault lies on a border: of a block, a tile or a palette, or between life
// and empty space. Stepping a window by the reference is slow and looking at a place is quick, so each window is the
// most telling of many places.

#include "engine/cpu/audit_places.hpp"

#include <bit>

#include "engine/audit.hpp"

namespace warlife::cpu {
namespace {

constexpr int places_tried = 32;

// A map is a word with a bit for each of 8 x 8 squares, row by row.
constexpr int map_square = 16;
constexpr std::uint64_t inner_squares = 0x007e7e7e7e7e7e00;

/// The squares that have life.
std::uint64_t map_of(const TileStore& world, Point corner, int highest_state) {
  const Rect rect = intersection({corner.x, corner.y, 8 * map_square, 8 * map_square}, Rect::of(world.grid().world));
  const Patch cells = world.read(rect, highest_state);
  std::uint64_t map = 0;
  for (int top = 0; top < rect.height; top += map_square) {
    for (int word = 0; word < Planes::row_words(cells); ++word) {
      std::uint64_t living = 0;
      for (int y = top; y < std::min(top + map_square, rect.height); ++y) {
        for (int plane = 0; plane < Planes::count(cells); ++plane) living |= Planes::row(cells, y, plane)[word];
      }
      const int row = (rect.y - corner.y + top) / map_square;
      for (int column = (rect.x - corner.x + 64 * word) / map_square; living != 0; ++column, living >>= map_square) {
        if ((living & low_bits(map_square)) != 0) map |= std::uint64_t{1} << (8 * row + column);
      }
    }
  }
  return map;
}

/// The squares and their neighbours.
std::uint64_t widened(std::uint64_t map) {
  map |= (map << 1 & 0xfefefefefefefefe) | (map >> 1 & 0x7f7f7f7f7f7f7f7f);
  return map | map << 8 | map >> 8;
}

/// A place for a window's middle, and how much it would tell.
struct Place {
  Point middle;
  int interest = 0;
};

class Places {
 public:
  Places(const LatestPass& pass, std::minstd_rand& random) : pass_(pass), grid_(pass.after.grid()), random_(random) {}

  /// The places that follow are in this block.
  Rect draw_block() {
    tiles_ = pass_.blocks.empty() ? Rect::of(grid_.size) : pass_.blocks[random_() % pass_.blocks.size()].tiles;
    return block_ = grid_.cells(tiles_);
  }

  /// Where blocks meet each other, sleeping tiles, and the seams.
  Place corner_of_block() {
    return near_life({block_.x + below(2) * block_.width, block_.y + below(2) * block_.height});
  }

  Place side_of_tile() { return near_life(on_side_of(grid_.cells(any_tile()))); }

  Place between_palettes() {
    const Rect tile = any_tile();
    const Point middle = on_side_of(grid_.cells(tile));
    const FactionSet own = pass_.after.factions(tile.x, tile.y);
    return {middle, std::popcount(own ^ factions_near(middle))};
  }

  /// By a block's side: best is new life far from any old, then new life, then life beside empty space.
  Place edge_of_life() {
    const Point side = on_side_of(block_);
    const Point corner{round_down(side.x + 32, 64) - 4 * map_square, round_down(side.y, map_square) - 4 * map_square};
    const std::uint64_t before = map_of(pass_.before, corner, pass_.highest_state);
    const std::uint64_t after = map_of(pass_.after, corner, pass_.highest_state);
    int interest = 3;
    for (const std::uint64_t wanted : {~widened(before), ~before, widened(~after)}) {
      if (const std::uint64_t squares = wanted & after & inner_squares; squares != 0) {
        const int start = below(64);
        const int square = (start + std::countr_zero(std::rotr(squares, start))) % 64;
        const int half = map_square / 2;
        return {{corner.x + square % 8 * map_square + half, corner.y + square / 8 * map_square + half}, interest};
      }
      --interest;
    }
    return {side, 0};
  }

  /// Sleeping tiles too, and the seams for half of the time.
  Place anywhere() {
    const Rect all = pass_.is_complete ? Rect::of(grid_.world) : block_;
    return near_life(below(2) == 0 ? on_side_of(all) : Point{all.x + below(all.width), all.y + below(all.height)});
  }

 private:
  int below(int end) { return static_cast<int>(random_() % end); }

  Rect any_tile() { return {tiles_.x + below(tiles_.width), tiles_.y + below(tiles_.height), 1, 1}; }

  Point on_side_of(Rect rect) {
    if (below(2) == 0) return {rect.x + below(2) * rect.width, rect.y + below(rect.height)};
    return {rect.x + below(rect.width), rect.y + below(2) * rect.height};
  }

  /// Of the tiles under the window, before the pass and after it.
  [[nodiscard]] FactionSet factions_near(Point middle) const {
    FactionSet found = 0;
    grid_.for_each_tile(intersection(audit_window(middle), Rect::of(grid_.world)), [&](int column, int row, Rect) {
      found |= pass_.before.factions(column, row) | pass_.after.factions(column, row);
    });
    return found;
  }

  [[nodiscard]] Place near_life(Point middle) const { return {middle, factions_near(middle) != 0 ? 1 : 0}; }

  const LatestPass& pass_;
  const TileGrid& grid_;
  std::minstd_rand& random_;
  Rect tiles_;
  Rect block_;
};

}  // namespace

Rect draw_window(const LatestPass& pass, int kind, std::minstd_rand& random) {
  if (pass.blocks.empty() && !pass.is_complete) return {};
  constexpr std::array<Place (Places::*)(), window_kinds> kinds = {&Places::corner_of_block, &Places::edge_of_life,
                                                                   &Places::between_palettes, &Places::side_of_tile,
                                                                   &Places::anywhere};
  Places places(pass, random);
  Rect window;
  for (int tried = 0, most_interest = -1; tried < places_tried; ++tried) {
    const Rect block = places.draw_block();
    const auto [middle, interest] = (places.*kinds.at(kind))();
    if (interest <= most_interest) continue;
    most_interest = interest;
    window = pass.is_complete ? audit_window(middle) : intersection(audit_window(middle), block);
  }
  return window;
}

}  // namespace warlife::cpu
