#include "engine/gl/kernel/kernels.hpp"

#include <algorithm>
#include <iterator>

namespace warlife::gl {
namespace {

/// Whether sorting repays its dispatches depends on the device. So where plans are timed, the dense ones compete too.
std::vector<KernelPlan> plans_for_territories(const WorldParams& world, const Tuning& tuning) {
  std::vector<KernelPlan> plans = sorted_plans(world, tuning);
  if (tuning.time_shapes.value() && !tuning.palettes)
    std::ranges::move(dense_plans(world, Effort::thorough, tuning), std::back_inserter(plans));
  return plans;
}

}  // namespace

void Kernels::use(const std::shared_ptr<Gpu>& gpu, const WorldParams& world, const Tuning& tuning) {
  const auto gpu_for = [=](bool in_background) {
    return in_background ? std::make_shared<Gpu>(gpu->context().share(), tuning) : gpu;
  };
  auto found = std::ranges::find_if(kept_, [&](const Entry& entry) { return same_kernel(entry.rules, world.rules); });
  if (found == kept_.end())
    found = kept_.insert(found, {world.rules, TieredKernel<Kernel>(tuning), TieredKernel<Kernel>(tuning)});
  found->dense.set_compiler([=, make_trial = make_trial_, is_timing = is_timing_](Effort effort, bool in_background) {
    return compile_kernel(gpu_for(in_background), world, dense_plans(world, effort, tuning), tuning, make_trial,
                          *is_timing);
  });
  found->sorted.set_compiler([=, make_trial = make_trial_, is_timing = is_timing_](Effort, bool in_background) {
    return compile_kernel(gpu_for(in_background), world, plans_for_territories(world, tuning), tuning, make_trial,
                          *is_timing);
  });
  kept_.splice(kept_.begin(), kept_, found);

  std::size_t place = 0;
  kept_.remove_if([&](const Entry& entry) {
    return ++place > most_kept && !entry.dense.is_compiling() && !entry.sorted.is_compiling();
  });
  std::erase_if(records_, [&](const auto& record) {
    return std::ranges::none_of(
        kept_, [&](const Entry& entry) { return entry.dense.holds(record.first) || entry.sorted.holds(record.first); });
  });
}

TieredKernel<Kernel>& Kernels::tiers(bool wants_sorting) {
  Entry& entry = kept_.front();
  return wants_sorting && !entry.sorted.stays_quick() ? entry.sorted : entry.dense;
}

const Kernel* Kernels::tuned(bool wants_sorting) {
  const Kernel* sorted = wants_sorting ? kept_.front().sorted.tuned() : nullptr;
  return sorted != nullptr ? sorted : kept_.front().dense.tuned();
}

KernelRecord& Kernels::record(const Kernel& kernel) {
  KernelRecord& record = records_[&kernel];
  if (!record.speed) record.speed = std::make_unique<Speedometer<Timer>>();
  return record;
}

void Kernels::forget_speeds() {
  for (auto& [kernel, record] : records_) record.speed.reset();
}

}  // namespace warlife::gl
