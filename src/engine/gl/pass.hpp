#pragma once

// A pass makes a kernel's depth of generations, from one copy of the world into the other. It is queued one dispatch at
// a time, so that the engine can stop between any two; GlEngine::queue_passes() is that loop.

#include "engine/gl/kernel/kernels.hpp"
#include "engine/gl/occupancy.hpp"
#include "engine/gl/parcels/parcels.hpp"
#include "engine/gl/population_counts.hpp"
#include "engine/gl/roll_lists.hpp"
#include "engine/gl/slabs.hpp"

namespace warlife::gl {

/// All that a pass reads and writes on the device.
struct DeviceWorld {
  DeviceWorld(const WorldParams& params, const SlabLayout& layout)
      : slabs(layout, params.edges), occupancy(params.size), roll_lists(params.rules) {}

  Slabs slabs;
  Occupancy occupancy;
  Parcels parcels;
  RollLists roll_lists;
  PopulationCounts counts;
  Pacer<Fence> pacer;
};

class Pass {
 public:
  /// Begins a pass of the kernel's depth, or of `most_generations` if those are fewer. The arguments must outlive it.
  Pass(DeviceWorld& world, const WorldParams& params, Gpu& gpu, const Kernel& kernel, KernelRecord& record,
       const Tuning& tuning, std::int64_t most_generations);

  [[nodiscard]] const Kernel& kernel() const { return kernel_; }
  [[nodiscard]] KernelRecord& record() const { return record_; }
  [[nodiscard]] int generations() const { return shape_.depth; }

  [[nodiscard]] bool has_begun() const { return slab_ != 0 || first_strip_ != 0; }
  [[nodiscard]] bool is_queued() const { return slab_ == world_.slabs.layout().slabs(); }

  /// The world's first rows, which have been queued.
  [[nodiscard]] int rows_queued() const;

  /// Queues the next strips. They do not depend on each other, so the caller owes one barrier after the last.
  void queue_dispatch();

  /// Makes the target the source.
  void end();

 private:
  void queue_strips(int count, bool is_timed);

  DeviceWorld& world_;
  const WorldParams& params_;
  Gpu& gpu_;
  const Kernel& kernel_;
  KernelRecord& record_;
  const Tuning& tuning_;
  KernelShape shape_;  ///< The kernel's, but maybe less deep.
  Strips strips_;
  int slab_ = 0;
  int first_strip_ = 0;
};

}  // namespace warlife::gl
