#include "engine/cpu/kernel.hpp"

#include <algorithm>

#include "core/arithmetic.hpp"
#include "engine/cpu/store/tile_grid.hpp"

namespace warlife::cpu {

static_assert(halo_rows >= max_depth + 8);

BlockFormat::BlockFormat(InstructionSet instruction_set, Size world, int plane_count, int threads, const Tuning& tuning,
                         bool has_dense_hits)
    : instructions(instruction_set),
      planes(plane_count),
      words(vector_words(instruction_set)),
      tile{64 * words, tuning.tile_height != 0 ? tuning.tile_height : most_tile_rows} {
  // Halos are computed in vain, so blocks are as large as a second-level cache allows, but each thread needs a few.
  // Most processors with AVX-512 have 1 MB of that cache or more, and most others half as much.
  const Size grid = TileGrid(world, tile).size;
  largest = {64 / words, planes <= (is_avx512(instructions) ? 3 : 1) || has_dense_hits ? 4 : 2};
  const auto too_few = [&] {
    return std::int64_t{ceil_div(grid.width, largest.width)} * ceil_div(grid.height, largest.height) <
           4 * (threads - 1);
  };
  while (too_few() && largest.height > 1) largest.height /= 2;
  while (too_few() && largest.width > 4) largest.width /= 2;
  if (tuning.block_tiles.area() != 0) largest = tuning.block_tiles;
  largest = {std::min(largest.width, grid.width), std::min(largest.height, grid.height)};

  // Planes are a few cache lines askew, to spread over the cache's sets. Buffers are whole pages apart, so that a load
  // never has the page offset of the store just before it, which processors mistake for a dependency.
  constexpr int page_words = 512;
  const int rows = largest.height * tile.height + 2 * halo_rows;
  plane_words = round_up(std::int64_t{largest.width + 1} * words * rows, page_words) + 16;
  buffer_words = round_up(planes * plane_words, page_words);
}

/// Unrolling saves carrying row sums through memory, until the code outgrows the processor's cache of decoded code.
int unroll_for(const Circuit& circuit) {
  const int gates = circuit.gate_count();
  return gates <= 100 ? 4 : 1 + static_cast<int>(gates <= 1000);
}

std::unique_ptr<ColumnKernel> make_column_kernel(const Circuit& circuit, const ColumnFormat& format) {
  return (format.instructions == InstructionSet::portable ? interpret_kernel : generate_kernel)(circuit, format);
}

Kernel::Kernel(const Circuit& circuit, const BlockFormat& block_format)
    : format(block_format),
      unroll(unroll_for(circuit)),
      column_state_words(state_words(circuit.sums(), format.words)),
      whole(make_column_kernel(circuit, {format.instructions, format.plane_words, unroll, false})),
      ragged(make_column_kernel(circuit, {format.instructions, format.plane_words, 1, true})) {}

}  // namespace warlife::cpu
