#pragma once

#include <span>

#include "engine/cpu/block_buffer.hpp"

namespace warlife::cpu {

/// One generation of a few tori of one size, interleaved word by word: word `w` of a row of world `k` is at `w * lanes
/// + k`. A vector is thus full however narrow the worlds are, and each of its words can follow a rule of its own.
///
/// A row is its planes, one after another, each between two borders a vector wide. Borders, and rows above and below,
/// repeat the cells across the seams.
class InterleavedWorlds {
 public:
  /// The rows above and below that a kernel may touch: its two first rows, rounded up by its unrolling, and one more.
  static constexpr int spare_rows = 5;

  /// `lanes` is a power of two, and at most `vector_words`.
  InterleavedWorlds(Size size, int factions, int lanes, int vector_words);

  /// The vectors in a plane of a row, without its borders.
  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] std::int64_t plane_words() const { return plane_words_; }
  [[nodiscard]] std::int64_t stride() const { return plane_words_ * planes_; }
  [[nodiscard]] std::uint64_t* row(int y, int plane = 0) const { return origin_ + y * stride() + plane * plane_words_; }

  void fill_with_noise() const { memory_.fill_with_noise(); }
  void write(int lane, const Patch& cells) const;
  void read(int lane, Patch& cells) const;

  /// Renews the borders of these rows; and then, once all have theirs, the rows above and below.
  void wrap_sides(int top, int rows) const;
  void wrap_ends() const;

  /// The populations by lane, then faction, for as many lanes as the list has room for.
  void count(std::span<std::uint64_t> populations) const;

 private:
  template <int Lanes>
  void wrap_lanes(int top, int rows) const;

  Size size_;
  int factions_;
  int planes_;
  int lanes_;
  int words_;  ///< Of one world's row.
  int columns_;
  std::int64_t plane_words_;
  AlignedWords memory_;
  std::uint64_t* origin_;
};

}  // namespace warlife::cpu
