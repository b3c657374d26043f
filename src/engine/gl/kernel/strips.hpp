#pragma once

// How a pass over a world is cut into strips, one for each invocation, and those into dispatches.

#include "engine/gl/kernel/plan.hpp"
#include "engine/gl/slab_layout.hpp"

namespace warlife::gl {

/// A GPU wants this many invocations to hide the latency of its memory.
inline constexpr int enough_strips_on_gpu = 50'000;

struct Strips {
  int depth = 0;
  int per_row = 0;  ///< Those that pad a row to whole groups included.
  int height = 0;   ///< A power of two.
  int per_dispatch = 0;
  double operations = 0;  ///< Of one strip, roughly.

  [[nodiscard]] int in_slab(const SlabLayout& layout, int slab) const;

  /// For shaders/slabs.glsl and shaders/strip.glsl.
  [[nodiscard]] Settings settings(const SlabLayout& layout, int slab, int first, int count) const;
};

/// The work of one word in one generation.
int operations_per_word(const KernelShape& shape, const Circuit& circuit);

/// The shape's depth is that of this pass. `dispatch_operations` is what a GPU does in the time of a dispatch.
Strips cut_strips(const KernelShape& shape, int word_operations, const SlabLayout& layout, double hits_per_cell,
                  double dispatch_operations, const Tuning& tuning);

/// The same for a sorted pass, whose strips are the parcels. Any of them may need all factions, and counts as if it
/// did.
Strips cut_parcels(const KernelPlan& plan, int depth, const SlabLayout& layout, double dispatch_operations,
                   const Tuning& tuning);

/// For the programs of a sorted kernel that walk in laps: the groups that each may have in a dispatch of so many
/// parcels, and the scratch memory of a group. `rows` is a parcel's height.
int most_lap_groups(const KernelPlan& plan, int rows, int parcels);
std::int64_t scratch_words_of_group(const KernelPlan& plan, const ProgramPlan& program, int rows);

/// The most spontaneous hits that a strip of this height should expect in a pass.
double hits_per_strip(const KernelShape& shape, int rows, double hits_per_cell);

/// Whether the kernel's lists of spontaneous births stay short in this world. If not, it takes an unfused kernel.
bool suits_rolls(const KernelShape& shape, Size world, double hits_per_cell);

}  // namespace warlife::gl
