#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "circuit/circuit.hpp"
#include "engine/tuning.hpp"

namespace warlife::cpu {

// The vectors that the work memory starts with, which the caller sets.
inline constexpr int mask_vector = 0;
inline constexpr int zeros_vector = 1;
inline constexpr int ones_vector = 2;
inline constexpr int fixed_vectors = 3;  ///< The circuit's parameters follow, a vector each.

/// One generation of some rows of adjacent columns, each one vector wide. A kernel walks down each column in turn.
/// `state` holds the sums of the last two rows and starts stale: begin two rows early, and discard those.
struct ColumnArgs {
  const std::uint64_t*
      source;  ///< Plane 0 of the row below the first target row. The words to the left and right are read too.
  std::uint64_t* target;
  std::int64_t row_bytes;
  std::int64_t rows;  ///< A multiple of the unroll.
  std::int64_t count;
  std::uint32_t* tallies;  ///< For each column, the count of each of the tally's outputs is added here.
  std::uint64_t* state;    ///< For each column, state_words() that carry on from the call for the rows above.
  std::uint64_t* work;     ///< work_words(). This and the state are aligned to a vector.
};

/// Room for two rows of sums.
constexpr std::int64_t state_words(int sums, int vector_words) { return std::int64_t{2} * sums * vector_words; }

/// What is compiled into a column kernel apart from the circuit.
struct ColumnFormat {
  InstructionSet instructions = InstructionSet::portable;
  std::int64_t plane_words = 0;  ///< From one plane to the next.
  int unroll = 1;                ///< 1, 2 or 4 rows in each iteration of the loop.
  bool masked = false;           ///< Whether only the cells under the mask are counted.
  int neighbour_words = 1;       ///< From a word to the one with the next cells of its row; 0 if none matters.
  bool counted = true;           ///< Whether the tallies are wanted. If not, they may be given anything.
};

class ColumnKernel {
 public:
  virtual ~ColumnKernel() = default;
  virtual void run(ColumnArgs columns) const = 0;
  [[nodiscard]] virtual std::int64_t work_words() const = 0;
};

constexpr bool is_avx512(InstructionSet instructions) {
  return instructions == InstructionSet::avx512 || instructions == InstructionSet::avx512_bits;
}

/// The 64-bit words of a column.
constexpr int vector_words(InstructionSet instructions) { return is_avx512(instructions) ? 8 : 4; }

/// Those that run on this machine, the best first.
std::vector<InstructionSet> supported_instruction_sets();

/// Machine code, for an instruction set other than the portable one.
std::unique_ptr<ColumnKernel> generate_kernel(const Circuit& circuit, const ColumnFormat& format);

/// Runs the gates one by one over a few rows at a time, with whatever vectors the processor has.
std::unique_ptr<ColumnKernel> interpret_kernel(const Circuit& circuit, const ColumnFormat& format);

}  // namespace warlife::cpu
