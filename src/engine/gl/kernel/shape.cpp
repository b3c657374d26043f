#include "engine/gl/kernel/shape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "circuit/small_palettes.hpp"
#include "core/arithmetic.hpp"
#include "engine/gl/kernel/strips.hpp"
#include "engine/gl/slab_layout.hpp"

namespace warlife::gl {
namespace {

/// The registers that an invocation can have on NVIDIA's and AMD's GPUs. Each smaller budget lets more invocations run
/// at once.
constexpr std::array register_budgets = {256, 168, 128};

/// Intel's GPUs have 128, and need more of those for addresses and for what is the same in all invocations.
constexpr int intel_budget = 88;

/// Within a fifth of what bench/kernels finds. The terms beside the carried words stand for the circuit's temporary
/// values and the prefetched row.
int estimated_registers(const KernelShape& shape, const Circuit& circuit, bool chance) {
  const int carried = shape.carried_words(circuit, chance);
  const std::vector<bool> needed = circuit.cell.needed();
  const auto parameters = static_cast<int>(std::ranges::count_if(
      std::span(circuit.cell.input_nodes()).last(circuit.parameters), [&](int node) { return needed[node]; }));
  return 2 * parameters +
         (circuit.factions == 1 ? carried + 24 : carried * 3 / 2 + circuit.gate_count() / 16 + circuit.factions - 16);
}

/// In a light circuit, much of the time goes to handing the carried words from one iteration of the loop to the next.
bool is_light(const Circuit& circuit, bool chance) { return circuit.gate_count() <= 40 && !chance; }

// On software GL, loads and stores cost far more than gates, so a kernel fuses as much as compiles in a few seconds.
// That time goes by these operations.
int compiled_operations(const Circuit& circuit, int words, int depth) {
  return (words + 1) * depth * (circuit.gate_count() + 40);
}

/// The widest strip that is still `least_depth` deep.
KernelShape software_shape(const Circuit& circuit, int budget, int least_depth) {
  const auto fits = [&](int words) { return compiled_operations(circuit, words, least_depth) <= budget; };
  const int words = fits(4) ? 4 : 1 + static_cast<int>(fits(2));
  return {GlShape::software, words, std::clamp(budget / compiled_operations(circuit, words, 1), 1, halo_rows), 16};
}

KernelShape dense_software_shape(const Circuit& circuit, bool chance, Effort effort) {
  KernelShape shape = software_shape(circuit, effort == Effort::quick ? 0 : 5000, 2);
  if (effort == Effort::thorough && is_light(circuit, chance)) {
    shape.rows_at_once = 2;
    shape.depth = shape.depth * 3 / 4;
  }
  return shape;
}

std::optional<KernelShape> deepest_shape(const Circuit& circuit, bool chance, int words, int budget) {
  for (const int depth : {4, 3, 2}) {
    KernelShape shape{GlShape::gpu, words, depth};
    if (estimated_registers(shape, circuit, chance) > budget) continue;
    // With two rows to an iteration, the sums of the two rows above change places without being moved.
    if (is_light(circuit, chance)) shape.rows_at_once = 2;
    return shape;
  }
  return std::nullopt;
}

std::vector<KernelShape> gpu_shapes(const Circuit& circuit, bool chance, Size world, Effort effort) {
  const auto [all, two_thirds, half] = register_budgets;
  const KernelShape plain{GlShape::gpu};
  const KernelShape cellwise{.kind = GlShape::gpu, .cellwise = true};
  if (const int registers = estimated_registers(plain, circuit, chance); registers > all) {
    // A circuit that spills only a little may still be faster than the cellwise one, though slower to compile.
    return effort == Effort::thorough && registers < 1.5 * all ? std::vector{cellwise, plain} : std::vector{cellwise};
  }
  if (effort == Effort::quick) return {plain};

  // Fusing saves trips to memory, but computes one word more than it keeps, so it is cheapest in wide strips.
  std::vector<KernelShape> shapes;
  const auto add_deepest = [&](int words, int budget) {
    const std::optional<KernelShape> shape = deepest_shape(circuit, chance, words, budget);
    if (shape) shapes.push_back(*shape);
    return shape.has_value();
  };
  const bool has_wide = add_deepest(4, all);
  if (!add_deepest(1, half)) add_deepest(1, all - 32);
  // In a small world, wide strips would be too few to fill the device.
  if (has_wide && world.area() / (128 * 16) < enough_strips_on_gpu) std::swap(shapes.front(), shapes.back());
  add_deepest(4, two_thirds);
  add_deepest(2, all - 32);
  if (!add_deepest(2, intel_budget)) add_deepest(1, intel_budget);
  if (!is_light(circuit, chance)) shapes.push_back(plain);
  if (estimated_registers(plain, circuit, chance) > half) shapes.push_back(cellwise);
  return shapes;
}

/// The widest and then deepest shape that fits the budget, for each circuit.
std::vector<KernelShape> sorted_gpu_shapes(const std::vector<Circuit>& circuits, int budget) {
  std::vector<KernelShape> shapes;
  for (const Circuit& circuit : circuits) {
    std::optional<KernelShape> shape = deepest_shape(circuit, false, parcel_words, budget);
    for (const int words : {2, 1}) {
      // Laps and notes take registers too.
      if (!shape) shape = deepest_shape(circuit, false, words, std::min(budget, register_budgets[1]));
    }
    if (!shape) shape = KernelShape{GlShape::gpu};
    shape->cellwise = &circuit == &circuits.back() && estimated_registers(*shape, circuit, false) > budget + 32;
    shapes.push_back(*shape);
  }
  return shapes;
}

/// Each program steps fewer parcels than the one before, and gets less time to compile. The first two step nearly all,
/// so they are as deep as the pass if they can be.
std::vector<KernelShape> sorted_software_shapes(const std::vector<Circuit>& circuits) {
  constexpr int pass_depth = 8;
  constexpr std::array<int, most_in_small_palette + 1> budgets = {0, 3000, 1800, 750, 0};
  constexpr int budget_without_laps = 4700;
  KernelShape single{GlShape::software, parcel_words, pass_depth};
  if (circuits.size() <= 3 && is_light(circuits.front(), false)) single.rows_at_once = 2;
  std::vector shapes = {single};
  for (const Circuit& circuit : std::span(circuits).subspan(1))
    shapes.push_back(software_shape(circuit, budgets.at(shapes.size()), 3));
  for (const int words : {2, 4}) {
    if (compiled_operations(circuits.at(1), words, pass_depth) <= budget_without_laps)
      shapes[1] = {GlShape::software, words, pass_depth};
  }
  return shapes;
}

/// Settles what depends on the world's width.
void fit_to_world(KernelShape& shape, Size world, bool chance) {
  shape.ragged = world.width % (32 * shape.words) != 0;
  if (shape.kind == GlShape::software) return;
  shape.fixed_depth = true;
  shape.prefetch = !shape.cellwise;
  shape.group_size = 128;
  if (chance) return;
  // Invocations that pad a row do nothing. That is no loss in a world too small to fill the device anyway.
  const int columns = ceil_div(world.width, 32 * shape.words);
  for (const int size : {128, 64, 32}) {
    const bool wastes_little = 8 * round_up(columns, size) <= 9 * columns;
    if (!wastes_little && (size != 32 || world.height > 4096)) continue;
    shape.group_size = size;
    shape.group_in_one_row = true;
    return;
  }
}

}  // namespace

int KernelShape::carried_words(const Circuit& circuit, bool chance) const {
  const int ring_words = depth * (words + 1) - 1;  // the last stage has no use for the word that closes the ring
  return ring_words * (2 * circuit.sums() + (chance ? circuit.planes + 2 : 0)) + depth * circuit.factions;
}

std::string to_string(const KernelShape& shape) {
  return shape.cellwise ? "cellwise" : fmt::format("{}x{}", shape.words, shape.depth);
}

std::vector<KernelShape> candidate_shapes(const Circuit& circuit, const WorldParams& world, GlShape kind, Effort effort,
                                          const Tuning& tuning) {
  const bool chance = world.rules.has_chance();
  std::vector<KernelShape> shapes;
  for (KernelShape shape : kind == GlShape::gpu ? gpu_shapes(circuit, chance, world.size, effort)
                                                : std::vector{dense_software_shape(circuit, chance, effort)}) {
    shape.cellwise = tuning.cellwise.value_or(shape.cellwise);
    if (effort == Effort::thorough && tuning.strip_words != 0) shape.words = tuning.strip_words;
    if (effort == Effort::thorough && tuning.depth != 0) shape.depth = tuning.depth;
    fit_to_world(shape, world.size, chance);
    const auto is_same = [&](const KernelShape& other) { return to_string(other) == to_string(shape); };
    if (std::ranges::none_of(shapes, is_same)) shapes.push_back(shape);
  }
  return shapes;
}

std::vector<std::vector<KernelShape>> sorted_shapes(const std::vector<Circuit>& circuits, const WorldParams& world,
                                                    GlShape kind, const Tuning& tuning) {
  std::vector<std::vector<KernelShape>> lists;
  if (kind == GlShape::software) lists.push_back(sorted_software_shapes(circuits));
  for (const int budget : {register_budgets[0], register_budgets[1], intel_budget}) {
    if (kind == GlShape::gpu) lists.push_back(sorted_gpu_shapes(circuits, budget));
  }
  for (std::vector<KernelShape>& shapes : lists) {
    const int pass_depth = tuning.depth != 0 ? tuning.depth : shapes.front().depth;
    shapes.front().depth = pass_depth;
    for (KernelShape& shape : std::span(shapes).subspan(1)) {
      if (tuning.strip_words != 0) shape.words = std::min(tuning.strip_words, parcel_words);
      if (tuning.lap_depth != 0) shape.depth = tuning.lap_depth;
      shape.depth = ceil_div(pass_depth, ceil_div(pass_depth, shape.depth));  // as few laps, but even ones
      if (shape.depth < pass_depth) shape.rows_at_once = 1;
    }
    shapes.back().cellwise = tuning.cellwise.value_or(shapes.back().cellwise);
    for (KernelShape& shape : shapes) {
      // Their depth is not fixed, since handing a short pass to the dense kernel would lose the parcels' notes.
      shape.ragged = world.size.width % parcel_width != 0;
      shape.prefetch = kind == GlShape::gpu && shape.depth == pass_depth && !shape.cellwise;
      shape.group_size = kind == GlShape::gpu ? 64 : 8;
    }
  }
  lists.erase(std::unique(lists.begin(), lists.end()), lists.end());
  return lists;
}

}  // namespace warlife::gl
