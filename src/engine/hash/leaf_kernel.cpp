// Steps 32 x 32 cells with the `cpu` engine's column kernel, as one column that is four vectors high.
//
// A vector of 256 bits is taken as eight lanes of 32 cells. Lane k of vector i has row 4k + i, so the rows above and
// below a vector's are the vectors before and after it. Those before the first and after the last are copies of the
// last and the first, moved along by one lane:
//
//     vector -1:   ?   3   7 ...  27
//     vector  0:   0   4   8 ...  28
//        ...
//     vector  3:   3   7  11 ...  31
//     vector  4:   4   8  12 ...   ?
//
// What the kernel takes for the cells around the square is arbitrary. That spoils one more ring of it in each
// generation, and so leaves the middle 16 x 16 right for 8.

#include "engine/hash/leaf_kernel.hpp"

#include <algorithm>
#include <cstring>

#include "engine/cpu/kernel.hpp"

namespace warlife::hash {
namespace {

constexpr int vector_words = 4;
constexpr int vector_bytes = 8 * vector_words;
constexpr int lane_bytes = 4;
constexpr int vectors = 4;

/// The kernel starts two rows early, and writes them.
constexpr int lead = 2;
constexpr int plane_words = 8 * vector_words;

using Halves = std::uint16_t __attribute__((vector_size(16)));

Halves halves_at(const void* bytes) {
  Halves halves;
  std::memcpy(&halves, bytes, sizeof halves);
  return halves;
}

/// Puts the rows of two leaves side by side, in half of the lanes of each vector.
void put_pair(const std::uint16_t* west, const std::uint16_t* east, std::uint64_t* lanes) {
  for (int vector = 0; vector < vectors; vector += 2) {
    const Halves left = halves_at(west + 4 * vector);
    const Halves right = halves_at(east + 4 * vector);
    const Halves first = __builtin_shufflevector(left, right, 0, 8, 1, 9, 2, 10, 3, 11);
    const Halves second = __builtin_shufflevector(left, right, 4, 12, 5, 13, 6, 14, 7, 15);
    std::memcpy(lanes + vector * vector_words, &first, sizeof first);
    std::memcpy(lanes + (vector + 1) * vector_words, &second, sizeof second);
  }
}

/// Rows and columns 8 to 23 start a byte into lane 2.
void take_middle(const std::uint64_t* lanes, std::uint16_t* rows) {
  const auto middle_of = [&](int vector) {
    return halves_at(reinterpret_cast<const char*>(lanes + vector * vector_words) + 2 * lane_bytes + 1);
  };
  for (int vector = 0; vector < vectors; vector += 2) {
    const Halves both = __builtin_shufflevector(middle_of(vector), middle_of(vector + 1), 0, 2, 4, 6, 8, 10, 12, 14);
    std::memcpy(rows + 4 * vector, &both, sizeof both);
  }
}

void copy_outer_vectors(std::uint64_t* lanes) {
  char* const first = reinterpret_cast<char*>(lanes);
  std::memcpy(first - vector_bytes + lane_bytes, first + (vectors - 1) * vector_bytes, vector_bytes - lane_bytes);
  std::memcpy(first + vectors * vector_bytes, first + lane_bytes, vector_bytes - lane_bytes);
}

}  // namespace

InstructionSet leaf_instructions(InstructionSet best) { return cpu::is_avx512(best) ? InstructionSet::avx2 : best; }

LeafKernel::LeafKernel(const Circuit& circuit, InstructionSet instructions)
    : state_words(cpu::state_words(circuit.sums(), vector_words)),
      column(cpu::make_column_kernel(circuit, {.instructions = instructions,
                                               .plane_words = plane_words,
                                               .unroll = std::min(2, cpu::unroll_for(circuit)),
                                               .neighbour_words = 0,
                                               .counted = false})) {}

LeafStepper::LeafStepper(const LeafKernel& kernel, int planes, bool noise)
    : kernel_(&kernel),
      noise_(noise),
      cells_(2 * planes * plane_words),
      state_(kernel.state_words),
      work_(kernel.column->work_words()) {
  std::fill_n(work_.data() + cpu::ones_vector * vector_words, vector_words, ~std::uint64_t{0});
  for (int from = 0; from < 2; ++from) {
    runs_.at(from) = {lanes(from, planes) - vector_words,
                      lanes(1 - from, planes) - lead * vector_words,
                      vector_bytes,
                      lead + vectors,
                      1,
                      tallies_.data(),
                      state_.data(),
                      work_.data()};
  }
}

std::uint64_t* LeafStepper::lanes(int copy, int planes) const {
  return cells_.data() + copy * planes * plane_words + lead * vector_words;
}

NodeId LeafStepper::step(Quadtree& tree, const Quarters& four, int generations) {
  if (noise_) {
    cells_.fill_with_noise();
    state_.fill_with_noise();
    work_.fill_with_noise(cpu::fixed_vectors * vector_words);
  }
  const int planes = tree.planes();
  std::uint64_t* before = lanes(0, planes);
  std::uint64_t* after = lanes(1, planes);
  for (int plane = 0; plane < planes; ++plane) {
    const auto rows = [&](int index) { return tree.rows(four[index]) + plane * leaf_side; };
    put_pair(rows(0), rows(1), before + plane * plane_words);
    put_pair(rows(2), rows(3), before + plane * plane_words + vector_words / 2);
  }
  for (int generation = 0; generation < generations; ++generation) {
    for (int plane = 0; plane < planes; ++plane) copy_outer_vectors(before + plane * plane_words);
    kernel_->column->run(runs_[generation % 2]);
    std::swap(before, after);
  }
  std::array<std::uint16_t, leaf_side * max_planes> rows;
  for (int plane = 0; plane < planes; ++plane) take_middle(before + plane * plane_words, &rows[plane * leaf_side]);
  return tree.leaf(rows.data());
}

}  // namespace warlife::hash
