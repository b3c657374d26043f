#pragma once

// Going through cells in reading order, without going through the empty space between them.

#include <functional>
#include <span>
#include <vector>

#include "warlife/patch.hpp"

namespace warlife {

struct Piece {
  Point corner;
  Patch cells;
};

/// Gets pieces of the same rows, from left to right.
using BandVisitor = std::function<void(std::span<const Piece> pieces)>;

/// Reads what the regions cover of a rectangle, from the top down, a few megabytes at a time. A piece starts a whole
/// number of words from the rectangle's left side, and ends so too or at its right side.
void for_each_band(std::vector<Rect> regions, Rect within, const std::function<Patch(Rect)>& read,
                   const BandVisitor& visit);

}  // namespace warlife
