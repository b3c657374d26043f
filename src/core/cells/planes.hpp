#pragma once

// What the library does with a Patch: its bits, copies of rectangles, runs of cells, symmetries, and cells as bytes.

#include <array>
#include <bit>
#include <cstdint>

#include "warlife/patch.hpp"
#include "warlife/rules.hpp"

namespace warlife {

/// How many bits hold the states up to this one.
constexpr int planes_for(int highest) { return static_cast<int>(std::bit_width(static_cast<unsigned>(highest))); }
inline int planes_for(const RuleSet& rules) { return planes_for(rules.highest_state()); }

inline constexpr int max_planes = 5;

/// Access to a patch's bits. Plane p holds bit p of every state. A row's planes follow one another, each in 64-bit
/// words with column 0 in the lowest bit. Bits past the width are zero, and code that writes words must keep them so.
struct Planes {
  static int count(const Patch& patch) { return patch.planes_; }
  static int row_words(const Patch& patch) { return patch.row_words_; }
  static std::uint64_t* row(Patch& patch, int y, int plane) { return patch.words_.data() + offset(patch, y, plane); }
  static const std::uint64_t* row(const Patch& patch, int y, int plane) {
    return patch.words_.data() + offset(patch, y, plane);
  }

  /// The memory that a patch takes.
  static std::int64_t bytes(Size size, int factions);

 private:
  static std::size_t offset(const Patch& patch, int y, int plane) {
    return (static_cast<std::size_t>(y) * patch.planes_ + plane) * patch.row_words_;
  }
};

/// A word of a plane; planes that the patch lacks are zero.
inline std::uint64_t word_of(const Patch& patch, int word, int y, int plane) {
  return plane < Planes::count(patch) ? Planes::row(patch, y, plane)[word] : 0;
}

/// Copies `count` bits between rows of words, leaving the target's other bits alone.
void copy_bits(const std::uint64_t* from, int from_bit, std::uint64_t* to, int to_bit, int count);

/// Copies a rectangle of cells, whose states must fit the target.
void copy_cells(const Patch& from, Rect rect, Patch& to, Point corner);

/// A copy of a rectangle of cells.
Patch crop(const Patch& patch, Rect rect);

/// Copies the living cells of `top` over those of `bottom`, which has the same size.
void overlay(const Patch& top, Patch& bottom);

/// Empties the cells of `bottom` under the living ones of `top`, which has the same size.
void erase_under(const Patch& top, Patch& bottom);

/// The cells of one word of a row that are in the given state.
std::uint64_t cells_in_state(const Patch& patch, int word, int y, int state);

/// Calls `visit(x, length, state)` for each run of equal living cells in a row, from the left.
template <class Visitor>
void for_each_run(const Patch& cells, int y, Visitor visit) {
  const int planes = Planes::count(cells);
  int start = 0;
  int state = 0;
  for (int word = 0; word < Planes::row_words(cells); ++word) {
    std::array<std::uint64_t, max_planes> bits{};
    // Marks each cell whose state differs from that of the cell to its left.
    std::uint64_t changes = 0;
    for (int plane = 0; plane < planes; ++plane) {
      bits[plane] = Planes::row(cells, y, plane)[word];
      changes |= bits[plane] ^ (bits[plane] << 1 | (state >> plane & 1));
    }
    for (; changes != 0; changes &= changes - 1) {
      const int bit = std::countr_zero(changes);
      if (state != 0) visit(start, 64 * word + bit - start, state);
      start = 64 * word + bit;
      state = 0;
      for (int plane = 0; plane < planes; ++plane) state |= static_cast<int>(bits[plane] >> bit & 1) << plane;
    }
  }
  if (state != 0) visit(start, cells.size().width - start, state);
}

/// One of the eight rotations and reflections. The transpose is applied before the mirrors.
struct Symmetry {
  bool transpose = false;
  bool mirror_x = false;
  bool mirror_y = false;
};

Patch transformed(const Patch& cells, Symmetry symmetry);

/// The cells with `states[k]` in place of each living state k. The result has room for at least `factions`.
Patch renumbered(const Patch& cells, const std::vector<int>& states, int factions = 1);

/// The cells with every living one in this state.
Patch recoloured(const Patch& cells, int state);

/// The smallest rectangle around the living cells; empty if there are none.
Rect living_box(const Patch& cells);

// Cells as one byte each, row after row, as arrays and text hold them.

/// Writes the states of all the patch's cells, for which `states` must have room.
void unpack_cells(const Patch& cells, std::uint8_t* states);

/// Throws InputError for a state above `factions`.
Patch pack_cells(const std::uint8_t* states, Size size, int factions);

}  // namespace warlife
