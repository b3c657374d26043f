#pragma once

#include "warlife/engines.hpp"
#include "warlife/geometry.hpp"

namespace warlife::cluster {

/// How a world is cut into bands of whole rows, one for each of the first ranks.
struct Partition {
  Partition(Size world_size, int ranks, EngineKind engine);

  Size world;
  int bands;  ///< Each has at least two rows, unless there is only one.

  /// The rows of a halo, and so the most generations between two exchanges. A band has at least twice as many.
  int depth;

  [[nodiscard]] Rect cells(int band) const;
};

}  // namespace warlife::cluster
