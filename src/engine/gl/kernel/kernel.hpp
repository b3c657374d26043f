#pragma once

// From plans to a kernel that is known to work on this device.

#include <atomic>
#include <memory>

#include "engine/gl/device/gpu.hpp"
#include "engine/gl/kernel/plan.hpp"
#include "engine/remembered.hpp"

namespace warlife::gl {

struct Kernel : std::enable_shared_from_this<Kernel> {
  /// Where it was checked. llvmpipe compiles again in each context, so the engine moves there to use it.
  std::shared_ptr<Gpu> gpu;
  KernelPlan plan;
  std::vector<Program> programs;
  std::optional<Sorting<Program>> sorting;

  /// If it is one of several that are timed: the name of the fastest, and after a "!" of each that has failed.
  std::optional<Remembered> timings;

  /// After a failed check or audit. Later runs forget which shape was fastest, and leave this one out.
  void strike_out() const;
};

/// Makes an empty world that runs one kernel, and no other, in the kernel's context.
using TrialMaker = std::function<std::unique_ptr<Engine>(const WorldParams& params,
                                                         std::shared_ptr<const Kernel> kernel, const Tuning& tuning)>;

/// Compiles one of the plans, and checks it. Of several, it takes the one that has been timed as the fastest;
/// `is_timing` is set while it times them. `tuning.time_shapes` must be set. Throws EngineUnfit.
std::shared_ptr<const Kernel> compile_kernel(const std::shared_ptr<Gpu>& gpu, const WorldParams& world,
                                             std::vector<KernelPlan> plans, const Tuning& tuning,
                                             const TrialMaker& make_trial, std::atomic<bool>& is_timing);

}  // namespace warlife::gl
