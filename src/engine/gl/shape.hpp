#pragma once

// How the step kernel is cut for a device. docs/performance.md gives the reasons.

#include "circuit/circuit.hpp"
#include "engine/gl/band_layout.hpp"
#include "engine/tuning.hpp"

namespace warlife::gl {

/// The parameters that are compiled into a kernel.
struct KernelShape {
  GlShape kind = GlShape::gpu;
  int words = 1;  ///< A strip's width: 1, 2, 4 or 8.
  int depth = 1;  ///< Generations in one pass, up to 16.
  int group_size = 0;
  int unroll = 1;  ///< Rows in each turn of the loop; 1 with spontaneous births.

  /// The words that an invocation keeps from one row to the next.
  [[nodiscard]] int carried_words(const Circuit& circuit, bool chance) const;
};

KernelShape choose_shape(const Circuit& circuit, bool chance, GlShape kind, Effort effort, const Tuning& tuning);

/// How a pass over one world is cut into strips and dispatches.
struct Strips {
  int depth = 0;
  int columns = 0;
  int rows = 0;  ///< A strip's height, a power of two.
  int per_dispatch = 0;
  double operations = 0;  ///< Of one strip, roughly.

  /// For shaders/strips.glsl.
  [[nodiscard]] Uniforms uniforms(int first, int count) const;
};

Strips cut_strips(const KernelShape& shape, int gates, const BandLayout& layout, double hits_per_cell,
                  const Tuning& tuning);

/// The most spontaneous hits that a strip of this height should expect in a pass.
double hits_per_strip(const KernelShape& shape, int rows, double hits_per_cell);

/// Whether the kernel's lists of spontaneous births stay short in this world. If not, it takes an unfused kernel.
bool suits_chances(const KernelShape& shape, Size world, double hits_per_cell);

}  // namespace warlife::gl
