#pragma once

// The kernels that could step a world, as shapes and shaders, before any driver has seen them.
//
// A dense kernel is one program that steps all factions everywhere. A sorted kernel first sorts the world's parcels by
// their palettes, and has a program for each family of small palettes, and a last one with all factions for the rest.

#include <optional>
#include <vector>

#include "engine/gl/device/objects.hpp"
#include "engine/gl/kernel/shape.hpp"

namespace warlife::gl {

struct ProgramPlan {
  int factions;
  KernelShape shape;
  int word_operations;
  ShaderSource source;
};

/// What a sorted kernel runs before its programs.
template <class Shader>
struct Sorting {
  Shader note;
  Shader sort;
};

struct KernelPlan {
  std::vector<ProgramPlan> programs;
  std::optional<Sorting<ShaderSource>> sorting;
  bool births_from_empty = false;

  /// That of the first program, whose depth is the pass's. Any that is less deep makes a pass in laps.
  [[nodiscard]] const KernelShape& shape() const { return programs.front().shape; }
  [[nodiscard]] bool walks_in_laps(const ProgramPlan& program) const { return program.shape.depth < shape().depth; }

  /// Such as "4x2", or "4x12+4x12+1x2" if it is sorted. No two plans for a world have the same.
  [[nodiscard]] std::string name() const;
};

/// Whether these rules allow a sorted kernel.
bool can_sort(const RuleSet& rules);

/// The plans that are worth trying, with the one that is likely to be fastest first. `tuning.shape` must be set.
std::vector<KernelPlan> dense_plans(const WorldParams& world, Effort effort, const Tuning& tuning);
std::vector<KernelPlan> sorted_plans(const WorldParams& world, const Tuning& tuning);

}  // namespace warlife::gl
