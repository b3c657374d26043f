#pragma once

#include <memory>

#include "warlife/patch.hpp"

namespace warlife {

/// A rectangle of cells whose memory follows what is in it, and not its size: empty space takes none, and equal parts
/// are stored once. A side may have up to max_range cells. It never changes, so copies are cheap and threads may share
/// it.
class SparsePatch {
 public:
  SparsePatch();

  // NOLINTNEXTLINE(google-explicit-constructor): it holds the same cells
  SparsePatch(const Patch& cells);

  [[nodiscard]] Size size() const;

  /// A cell or a rectangle outside the patch throws std::out_of_range.
  [[nodiscard]] int get(int x, int y) const;
  [[nodiscard]] Patch read(Rect rect) const;

  /// All of it, which takes memory for its whole size.
  [[nodiscard]] Patch read() const { return read(Rect::of(size())); }

  /// The greatest state of any cell.
  [[nodiscard]] int highest_state() const;

  bool operator==(const SparsePatch& other) const;

 private:
  friend struct Sparse;
  struct State;

  std::shared_ptr<const State> state_;
};

}  // namespace warlife
