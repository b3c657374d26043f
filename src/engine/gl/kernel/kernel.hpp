#pragma once

// From a rule set to a step kernel that is known to work on this device.

#include <atomic>
#include <memory>

#include "circuit/palette.hpp"
#include "engine/gl/device/gpu.hpp"
#include "engine/gl/kernel/shape.hpp"

namespace warlife::gl {

/// What a sorted kernel has besides the program of its homelands. See shaders/parcels.glsl.
struct Fronts {
  KernelShape shape;
  FactionSet lone_factions;
  Program sort;
  Program program;
};

struct Kernel {
  /// Where it was checked. llvmpipe compiles again in each context, so the engine moves there to use it.
  std::shared_ptr<Gpu> gpu;
  KernelShape shape;
  int word_operations;  ///< With all factions.
  bool births_from_empty;
  Program program;
  std::optional<Fronts> fronts = {};
};

/// Such as "4x2", or "4x12+4x2" for homelands and fronts.
std::string shape_name(const Kernel& kernel);

/// The lone factions whose homelands one kernel can step. Letters cannot be data, so these are the factions that share
/// a rule with letters, or all those without, whichever are more. Other homelands are stepped as fronts.
FactionSet homeland_factions(const RuleSet& rules);

/// The circuit that steps the homeland of any of these rules' lone factions, of which there must be some.
Circuit homeland_circuit(const RuleSet& rules, const Tuning& tuning);

/// Makes an empty world that runs one kernel, and no other, in the kernel's context.
using TrialMaker = std::function<std::unique_ptr<Engine>(const WorldParams& params,
                                                         std::shared_ptr<const Kernel> kernel, const Tuning& tuning)>;

/// Compiles the kernel for a world, and checks it. Where there are several candidate shapes, it takes the one that has
/// been timed as the fastest; `is_timing` is set while it times them. `tuning.shape` and `tuning.time_shapes` must be
/// set. Throws EngineUnfit.
std::shared_ptr<const Kernel> compile_kernel(const std::shared_ptr<Gpu>& gpu, const WorldParams& world, Effort effort,
                                             const Tuning& tuning, const TrialMaker& make_trial,
                                             std::atomic<bool>& is_timing);

/// The same for the kernel that steps homelands and fronts apart.
std::shared_ptr<const Kernel> compile_sorted_kernel(const std::shared_ptr<Gpu>& gpu, const WorldParams& world,
                                                    const Tuning& tuning, const TrialMaker& make_trial);

}  // namespace warlife::gl
