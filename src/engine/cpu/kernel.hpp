#pragma once

#include <memory>

#include "engine/cpu/codegen/column_kernel.hpp"

namespace warlife::cpu {

/// The sizes that stay the same for the life of an engine.
struct BlockFormat {
  /// With `has_dense_hits`, a halo costs more in rolls than a larger block does in the cache.
  BlockFormat(InstructionSet instruction_set, Size world, int plane_count, int threads, const Tuning& tuning,
              bool has_dense_hits = false);

  InstructionSet instructions;
  int planes;
  int words;  ///< Of a column.
  Size tile;
  Size largest;              ///< In tiles.
  std::int64_t plane_words;  ///< One plane of the largest block, with its halos.

  std::int64_t buffer_words;  ///< All its planes.

  bool operator==(const BlockFormat&) const = default;
};

/// A block of one faction can be taller than one of several, whose planes must fit the same cache.
struct BlockFormats {
  BlockFormat single;
  BlockFormat mixed;
};

/// Rows above and below a block that a kernel may touch: the deepest halo, its first two rows, and the unrolling.
inline constexpr int halo_rows = 44;

int unroll_for(const Circuit& circuit);

/// Generated or interpreted, as the format's instruction set says.
std::unique_ptr<ColumnKernel> make_column_kernel(const Circuit& circuit, const ColumnFormat& format);

/// A rule set, ready to step.
struct Kernel {
  Kernel(const Circuit& circuit, const BlockFormat& block_format);

  BlockFormat format;
  int unroll;
  std::int64_t column_state_words;
  std::unique_ptr<ColumnKernel> whole;  ///< For columns of whole tiles.
  std::unique_ptr<ColumnKernel>
      ragged;  ///< For those that the world's right or bottom side cuts: any rows, and a mask.
};

}  // namespace warlife::cpu
