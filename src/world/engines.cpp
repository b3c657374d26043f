#include "world/engines.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>
#include <thread>

#include "core/os/machine.hpp"
#include "engine/batch_audit.hpp"
#include "engine/cpu/cpu_engine.hpp"
#include "engine/gl/device/devices.hpp"
#include "engine/gl/gl_engine.hpp"
#include "engine/reference/reference_engine.hpp"
#include "engine/unbounded/unbounded_engine.hpp"
#include "warlife/error.hpp"

namespace warlife {
namespace {

std::function<void()> make_host_copier(int threads, std::int64_t bytes) {
  const auto memory = std::make_shared<std::vector<char>>(2 * bytes, 1);
  return [=] {
    const std::int64_t share = bytes / threads;
    std::vector<std::jthread> copiers;
    copiers.reserve(threads);
    for (int thread = 0; thread < threads; ++thread) {
      char* source = memory->data() + thread * share;
      copiers.emplace_back([=] { std::memcpy(source + bytes, source, share); });
    }
  };
}

std::unique_ptr<Batch> make_audited_gl_batch(const BatchPlan& plan, std::string_view device, const Tuning& tuning) {
  BatchPlan sample = plan;
  sample.worlds_alike = std::min(plan.worlds_alike, replayed_worlds);
  Tuning small;
  small.batch_worlds = replayed_worlds;
  return audited(make_gl_batch(plan, device, tuning), make_cpu_batch(sample, small), plan);
}

using Params = const WorldParams&;
using Plan = const BatchPlan&;
using Options = const EngineOptions&;

constexpr std::array<EngineTraits, 3> engines = {{
    {.kind = EngineKind::gl,
     .name = "gl",
     .make_engine = [](Params world, Options options,
                       const Tuning& tuning) { return make_gl_engine(world, options.device, tuning); },
     .make_batch = [](Plan plan, Options options,
                      const Tuning& tuning) { return make_audited_gl_batch(plan, options.device, tuning); },
     .make_copier = [](Options options, std::int64_t bytes) { return gl::make_copier(options.device, bytes); },
     .shape_tunings = gpu_shape_tunings,
     .needs_grid = true,
     .takes_device = true,
     .takes_threads = false,
     .halo_rows = 48,
     .cells_per_chunk = 2e10,
     .least_trial_generations = 24,
     .most_trial_generations = 48'000},  // a GPU needs this many to be timed at all
    {.kind = EngineKind::cpu,
     .name = "cpu",
     .make_engine = [](Params world, Options options,
                       const Tuning& tuning) { return make_cpu_engine(world, options.threads, tuning); },
     .make_batch = [](Plan plan, Options, const Tuning& tuning) { return make_cpu_batch(plan, tuning); },
     .make_copier =
         [](Options options, std::int64_t bytes) {
           return make_host_copier(options.threads != 0 ? options.threads : available_processors(), bytes);
         },
     .shape_tunings = nullptr,
     .needs_grid = true,
     .takes_device = false,
     .takes_threads = true,
     .halo_rows = 24,
     .cells_per_chunk = 4e9,
     .least_trial_generations = 24,
     .most_trial_generations = 480},  // too few for a soup to settle, after which skipping would flatter the rate
    {.kind = EngineKind::reference,
     .name = "reference",
     .make_engine = [](Params world, Options,
                       const Tuning& tuning) { return make_reference_engine(world, tuning.slice); },
     .make_batch = [](Plan plan, Options, const Tuning&) { return make_reference_batch(plan); },
     .make_copier = [](Options, std::int64_t bytes) { return make_host_copier(1, bytes); },
     .shape_tunings = nullptr,
     .needs_grid = false,
     .takes_device = false,
     .takes_threads = false,
     .halo_rows = 4,
     .cells_per_chunk = 0,
     .least_trial_generations = 1,
     .most_trial_generations = 480},
}};

}  // namespace

std::span<const EngineTraits> all_engines() { return engines; }

std::vector<EngineKind> engine_kinds() {
  std::vector<EngineKind> kinds(engines.size());
  std::ranges::transform(engines, kinds.begin(), &EngineTraits::kind);
  return kinds;
}

const EngineTraits& traits_of(EngineKind kind) {
  const auto* found = std::ranges::find(engines, kind, &EngineTraits::kind);
  assert(found != engines.end());
  return *found;
}

std::string_view to_string(EngineKind kind) { return kind == EngineKind::automatic ? "auto" : traits_of(kind).name; }

std::unique_ptr<Engine> make_engine(const WorldParams& params, const EngineOptions& options, const Tuning& tuning) {
  if (options.threads < 0 || options.threads > max_threads) throw InputError("the number of threads is from 1 to 1024");
  const EngineTraits& traits = traits_of(options.kind);
  const auto make = [&](const WorldParams& world) { return traits.make_engine(world, options, tuning); };
  return params.edges == Edges::unbounded && traits.needs_grid ? make_unbounded_engine(params, make) : make(params);
}

std::unique_ptr<Batch> make_batch(const BatchPlan& plan, const EngineOptions& options, const Tuning& tuning) {
  return traits_of(options.kind).make_batch(plan, options, tuning);
}

std::string device_of(const EngineOptions& options) {
  WorldParams params{{1, 1}, Edges::wrap, 1, 0, {}};
  params.rules.add("Life");
  return make_engine(params, options)->device();
}

}  // namespace warlife
