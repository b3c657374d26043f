#include "engine/webgpu/kernel.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace warlife::webgpu {
namespace {

/// What an invocation can have on most GPUs without halving the number that run at once.
constexpr int register_budget = 168;

/// Past this, a circuit takes longer to compile than a visitor will wait, and spills.
constexpr int most_gates = 1200;

/// On a software adapter: what compiles in a second or two.
constexpr int most_operations = 5000;

/// Strips enough to fill a large GPU; and rows enough that those above and below a strip cost little.
constexpr int enough_strips = 1 << 16;
constexpr int least_rows_for_a_stage = 8;
constexpr int most_rows = 256;

bool is_ragged(const WorldParams& world) { return world.size.width % (32 * most_strip_words) != 0; }

/// Fusing saves trips to memory, but computes one word more than it keeps, so it is cheapest in wide strips. Every
/// depth divides the generations that the viewer makes at a time.
Shape shape_for(const WorldParams& world, const Circuit& circuit, bool is_plain) {
  const Shape plain{.has_dead_edges = world.edges == Edges::dead, .is_ragged = is_ragged(world)};
  // In a light circuit, much of the time goes to handing the sums from one iteration of the loop to the next.
  const bool is_light = circuit.gate_count() <= 40;
  const int rows_of_light = find_adapter().is_hardware ? 2 : 4;
  for (const auto& [words, depth] : {std::pair{4, 8}, {4, 6}, {4, 4}, {4, 3}, {2, 4}, {2, 3}, {2, 2}, {1, 2}}) {
    const int carried = (depth * (words + 1) - 1) * 2 * circuit.sums() + depth * circuit.factions;
    const bool fits =
        find_adapter().is_hardware
            ? depth <= 4 && carried + (is_light ? 24 : carried / 2 + circuit.gate_count() / 16) <= register_budget
            : (words + 1) * depth * (circuit.gate_count() + 40) <= most_operations;
    if (fits && !is_plain) return {words, depth, is_light ? rows_of_light : 1, plain.has_dead_edges, plain.is_ragged};
  }
  return plain;
}

std::optional<CellwiseCircuit> cellwise_if_needed(const RuleSet& rules, const Circuit& circuit, const Tuning& tuning) {
  if (!tuning.cellwise.value_or(circuit.gate_count() > most_gates)) return std::nullopt;
  return compile_cellwise_circuit(rules);
}

}  // namespace

std::string key_of_kernels(const WorldParams& world) {
  return fmt::format("{} {} {}", world.edges == Edges::dead, is_ragged(world), kernel_key(world.rules));
}

Kernel::Kernel(const WorldParams& world, Effort effort, const Tuning& tuning)
    : Kernel(world, tuning.circuit(world.rules, effort), effort, tuning) {}

Kernel::Kernel(const WorldParams& world, const Circuit& circuit, Effort effort, const Tuning& tuning)
    : cellwise_(cellwise_if_needed(world.rules, circuit, tuning)),
      // Births come between generations, so a pass with them makes only one.
      shape_(shape_for(world, circuit, cellwise_ || effort == Effort::quick || world.rules.has_chance())),
      step_(cellwise_ ? cellwise_shader(*cellwise_, circuit, shape_) : step_shader(circuit, shape_)),
      planes_(circuit.planes) {
  if (shape_.is_ragged && !shape_.has_dead_edges) seam_ = &program("seam", Coding(circuit));
  if (!cellwise_) return;
  std::vector<CellwiseCircuit::Table> tables = cellwise_->tables;
  tables.push_back(cellwise_->successors);
  const std::int64_t words = std::ssize(tables) * (max_factions + 1);
  tables_ = Buffer(words);
  tables_.write(0, tables.data(), words);
}

void Kernel::queue_pass(const Cells& cells, const Buffer& counts, int first_count) const {
  Settings settings = cells.settings();
  const auto [width, height] = settings.world;
  settings.invocations = height * planes_;
  if (seam_ != nullptr) seam_->dispatch({.result = &cells.now()}, settings);

  settings.across = ceil_div(width, 32 * shape_.words);
  const int strips = find_adapter().is_hardware ? enough_strips : 8 * group_size;
  settings.rows = std::clamp(height / ceil_div(strips, settings.across), least_rows_for_a_stage * shape_.depth,
                             cellwise_ ? least_rows_for_a_stage : most_rows);
  settings.invocations = settings.across * ceil_div(height, settings.rows);
  settings.first_count = first_count;
  step_.dispatch({&cells.now(), &tables_, &cells.other(), &counts}, settings);
}

}  // namespace warlife::webgpu
