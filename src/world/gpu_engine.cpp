// On the desktop, the engine for GPUs is `gl`.

#include <algorithm>

#include "engine/batch_audit.hpp"
#include "engine/cpu/cpu_engine.hpp"
#include "engine/gl/device/devices.hpp"
#include "engine/gl/gl_engine.hpp"
#include "world/engines.hpp"

namespace warlife {
namespace {

std::unique_ptr<Batch> make_audited_gl_batch(const BatchPlan& plan, std::string_view device, const Tuning& tuning) {
  BatchPlan sample = plan;
  sample.worlds_alike = std::min(plan.worlds_alike, replayed_worlds);
  Tuning small;
  small.batch_worlds = replayed_worlds;
  return audited(make_gl_batch(plan, device, tuning), make_cpu_batch(sample, small), plan);
}

}  // namespace

EngineTraits gpu_engine() {
  return {.kind = EngineKind::gl,
          .make_engine = [](const WorldParams& world, const EngineOptions& options,
                            const Tuning& tuning) { return make_gl_engine(world, options.device, tuning); },
          .make_batch = [](const BatchPlan& plan, const EngineOptions& options,
                           const Tuning& tuning) { return make_audited_gl_batch(plan, options.device, tuning); },
          .make_copier = [](const EngineOptions& options,
                            std::int64_t bytes) { return gl::make_copier(options.device, bytes); },
          .shape_tunings = gpu_shape_tunings,
          .needs_grid = true,
          .needs_plane = false,
          .takes_device = true,
          .takes_threads = false,
          .halo_rows = 48,
          .cells_per_chunk = 2e10,
          .least_trial_generations = 24,
          .most_trial_generations = 48'000};  // a GPU needs this many to be timed at all
}

FoundGpu find_gpu() {
  const gl::GpuSearch search = gl::find_gpu();
  if (!search.gpu) return {.problem = search.problem};
  return {search.gpu->name + ' ' + search.gpu->version, gl::is_discrete(*search.gpu)};
}

std::exception_ptr loss_of_gpu() { return nullptr; }

}  // namespace warlife
