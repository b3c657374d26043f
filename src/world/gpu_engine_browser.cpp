// In a browser, the engine for GPUs is `webgpu`. It has no batches, since the lab does not run there.

#include "engine/webgpu/webgpu_engine.hpp"
#include "world/engines.hpp"

namespace warlife {

EngineTraits gpu_engine() {
  EngineTraits traits{};
  traits.kind = EngineKind::webgpu;
  traits.make_engine = [](const WorldParams& world, const EngineOptions&, const Tuning& tuning) {
    return make_webgpu_engine(world, tuning);
  };
  traits.needs_grid = true;
  traits.least_trial_generations = 24;
  traits.most_trial_generations = 48'000;
  return traits;
}

/// A browser does not say what kind a GPU is. Any is likely to beat its one thread.
FoundGpu find_gpu() {
  const webgpu::Adapter& adapter = webgpu::find_adapter();
  return adapter.is_hardware ? FoundGpu{adapter.name, true} : FoundGpu{};
}

std::exception_ptr loss_of_gpu() { return webgpu::loss(); }

}  // namespace warlife
