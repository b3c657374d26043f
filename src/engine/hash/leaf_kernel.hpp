#pragma once

#include <memory>

#include "core/cells/quadtree.hpp"
#include "engine/cpu/block_buffer.hpp"
#include "engine/cpu/codegen/column_kernel.hpp"

namespace warlife::hash {

/// A rule set, ready to step leaves.
struct LeafKernel {
  LeafKernel(const Circuit& circuit, InstructionSet instructions);

  std::int64_t state_words;
  std::unique_ptr<cpu::ColumnKernel> column;
};

/// What leaves are stepped with, where the `cpu` engine would take `best`.
InstructionSet leaf_instructions(InstructionSet best);

/// Runs a kernel in memory of its own.
class LeafStepper {
 public:
  LeafStepper(const LeafKernel& kernel, int planes, bool noise);
  LeafStepper(const LeafStepper&) = delete;
  LeafStepper& operator=(const LeafStepper&) = delete;

  [[nodiscard]] const LeafKernel& kernel() const { return *kernel_; }

  /// The leaf in the middle of four, after 0 to 8 generations. No cell outside them can reach it in that time.
  NodeId step(Quadtree& tree, const Quarters& four, int generations);

 private:
  [[nodiscard]] std::uint64_t* lanes(int copy, int planes) const;

  const LeafKernel* kernel_;
  bool noise_;
  cpu::AlignedWords cells_;  ///< Before a generation, and after it.
  cpu::AlignedWords state_;
  cpu::AlignedWords work_;
  std::array<std::uint32_t, max_factions> tallies_{};
  std::array<cpu::ColumnArgs, 2> runs_{};  ///< From each copy to the other. Making them anew would stall each run.
};

}  // namespace warlife::hash
