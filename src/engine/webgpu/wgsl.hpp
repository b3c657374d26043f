#pragma once

// The text of the shaders. WGSL has no preprocessor, so all that depends on the rules is printed.

#include <string>
#include <string_view>

#include "circuit/cellwise.hpp"
#include "circuit/circuit.hpp"
#include "core/cells/planes.hpp"

namespace warlife::webgpu {

/// What an invocation of a step kernel handles.
struct Shape {
  int words = 1;
  int depth = 1;
  int rows_at_once = 1;  ///< In one iteration of its loop.
  bool has_dead_edges = false;
  bool is_ragged = false;  ///< Whether the world's width is no multiple of a strip's.
};

/// How a world's states are kept, and how many of them a shader counts.
struct Coding {
  Coding(int counted, int plane_count) : factions(counted), planes(plane_count) {}
  explicit Coding(const RuleSet& rules) : Coding(rules.size(), planes_for(rules)) {}
  explicit Coding(const Circuit& circuit) : Coding(circuit.factions, circuit.planes) {}

  int factions;
  int planes;

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 of the generated comparisons for a pointer
  auto operator<=>(const Coding&) const = default;
};

/// One of the files in `shaders`, ready to compile.
std::string shader_text(std::string_view name, Coding coding);

/// Takes a strip through `depth` generations at once, and tallies each.
std::string step_shader(const Circuit& circuit, const Shape& shape);

/// Makes one generation of a strip of one word.
std::string cellwise_shader(const CellwiseCircuit& cellwise, const Circuit& circuit, const Shape& shape);

}  // namespace warlife::webgpu
