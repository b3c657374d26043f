#pragma once

#include <cstdint>
#include <vector>

#include "warlife/error.hpp"
#include "warlife/geometry.hpp"

namespace warlife {

/// A rectangle of cells, packed to a few bits each. A cell's state is 0 if it is empty, else its faction's number.
class Patch {
 public:
  Patch() = default;

  /// An empty patch with room for states up to `factions`. Throws InputError for a negative size or more than 31.
  Patch(Size size, int factions);

  [[nodiscard]] Size size() const { return size_; }

  /// The greatest state that the patch has room for.
  [[nodiscard]] int capacity() const { return (1 << planes_) - 1; }

  /// A cell outside the patch, or a state past its capacity, throws std::out_of_range.
  [[nodiscard]] int get(int x, int y) const;
  void set(int x, int y, int state);

  /// Sets `length` cells from (x, y) rightwards.
  void set_run(int x, int y, int length, int state);

  /// The greatest state of any cell.
  [[nodiscard]] int highest_state() const;

  /// Patches are equal if their sizes and cells are, whatever their capacities.
  bool operator==(const Patch& other) const;

 private:
  friend struct Planes;

  Size size_;
  int planes_ = 0;
  int row_words_ = 0;
  std::vector<std::uint64_t> words_;
};

}  // namespace warlife
