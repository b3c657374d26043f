#pragma once

// The shapes in which the step kernel is compiled. docs/kernels.md explains them. On a GPU the depth is a constant of
// the shader, a work group lies in one row of strips so that its tests on rows are uniform, and the next row is loaded
// early. On software GL the depth is what compiles in a few seconds.

#include <string>
#include <vector>

#include "circuit/circuit.hpp"
#include "engine/tuning.hpp"

namespace warlife::gl {

/// The parameters that are compiled into a kernel.
struct KernelShape {
  GlShape kind = GlShape::gpu;
  int words = 1;  ///< A strip's width: 1, 2, 4 or 8.
  int depth = 1;  ///< Generations in one pass, up to 16.
  int group_size = 0;
  int rows_at_once = 1;           ///< In each iteration of the loop; 1 with spontaneous births.
  bool cellwise = false;          ///< Whether it runs the rules' CellwiseCircuit in place of their Circuit.
  bool fixed_depth = false;       ///< Whether it can make no fewer generations in a pass.
  bool prefetch = false;          ///< Whether each row is read an iteration early.
  bool ragged = false;            ///< Whether it can step a world whose width is no multiple of a strip's.
  bool group_in_one_row = false;  ///< Whether each row of strips is padded to whole groups.

  /// The words that an invocation keeps from one row to the next, at most, unless it is cellwise.
  [[nodiscard]] int carried_words(const Circuit& circuit, bool chance) const;

  bool operator==(const KernelShape&) const = default;
};

/// Such as "4x2" for four words and two generations, or "cellwise". No two candidates have the same.
std::string to_string(const KernelShape& shape);

/// The shapes that are worth trying for a world, with the one that is likely to be fastest first. Software devices, and
/// a quick kernel, have only one.
std::vector<KernelShape> candidate_shapes(const Circuit& circuit, const WorldParams& world, GlShape kind, Effort effort,
                                          const Tuning& tuning);

// A sorted pass cuts the world into parcels of this width. See shaders/notes.glsl.
inline constexpr int parcel_words = 4;
inline constexpr int parcel_width = 32 * parcel_words;
inline constexpr int note_zones = 5;

/// The same for a sorted kernel: lists with a shape for each of its circuits, the smallest first. That one's depth is
/// the pass's.
std::vector<std::vector<KernelShape>> sorted_shapes(const std::vector<Circuit>& circuits, const WorldParams& world,
                                                    GlShape kind, const Tuning& tuning);

}  // namespace warlife::gl
