#include "world/engines.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "core/os/background.hpp"
#include "core/os/machine.hpp"
#include "engine/cpu/cpu_engine.hpp"
#include "engine/hash/hash_engine.hpp"
#include "engine/reference/reference_engine.hpp"
#include "engine/unbounded/unbounded_engine.hpp"
#include "warlife/error.hpp"

namespace warlife {
namespace {

std::function<void()> make_host_copier(int threads, std::int64_t bytes) {
  const auto memory = std::make_shared<std::vector<char>>(2 * bytes, 1);
  return [=] {
    const std::int64_t share = bytes / threads;
    std::vector<std::future<void>> copiers;
    copiers.reserve(threads);
    for (int thread = 0; thread < threads; ++thread) {
      char* source = memory->data() + thread * share;
      copiers.push_back(in_background([=] { std::memcpy(source + bytes, source, share); }));
    }
  };
}

using Params = const WorldParams&;
using Plan = const BatchPlan&;
using Options = const EngineOptions&;

constexpr std::array<EngineTraits, 3> host_engines = {{
    {.kind = EngineKind::cpu,
     .make_engine = [](Params world, Options options,
                       const Tuning& tuning) { return make_cpu_engine(world, options.threads, tuning); },
     .make_batch = [](Plan plan, Options, const Tuning& tuning) { return make_cpu_batch(plan, tuning); },
     .make_copier =
         [](Options options, std::int64_t bytes) {
           return make_host_copier(options.threads != 0 ? options.threads : available_processors(), bytes);
         },
     .shape_tunings = nullptr,
     .needs_grid = true,
     .needs_plane = false,
     .takes_device = false,
     .takes_threads = true,
     .halo_rows = 24,
     .cells_per_chunk = 4e9,
     .least_trial_generations = 24,
     .most_trial_generations = 480},  // too few for a soup to settle, after which skipping would flatter the rate
    {.kind = EngineKind::hash,
     .make_engine = [](Params world, Options, const Tuning& tuning) { return make_hash_engine(world, tuning); },
     .make_batch = nullptr,
     .make_copier = [](Options, std::int64_t bytes) { return make_host_copier(1, bytes); },
     .shape_tunings = nullptr,
     .needs_grid = false,
     .needs_plane = true,
     .takes_device = false,
     .takes_threads = false,
     .halo_rows = 1,
     .cells_per_chunk = 0,
     .least_trial_generations = 1,
     .most_trial_generations = 480},
    {.kind = EngineKind::reference,
     .make_engine = [](Params world, Options,
                       const Tuning& tuning) { return make_reference_engine(world, tuning.slice); },
     .make_batch = [](Plan plan, Options, const Tuning&) { return make_reference_batch(plan); },
     .make_copier = [](Options, std::int64_t bytes) { return make_host_copier(1, bytes); },
     .shape_tunings = nullptr,
     .needs_grid = false,
     .needs_plane = false,
     .takes_device = false,
     .takes_threads = false,
     .halo_rows = 4,
     .cells_per_chunk = 0,
     .least_trial_generations = 1,
     .most_trial_generations = 480},
}};

}  // namespace

std::span<const EngineTraits> all_engines() {
  static const std::array engines = {gpu_engine(), host_engines[0], host_engines[1], host_engines[2]};
  return engines;
}

std::vector<EngineKind> engine_kinds(Edges edges) {
  std::vector<EngineKind> kinds;
  for (const EngineTraits& engine : all_engines()) {
    if (edges == Edges::unbounded || !engine.needs_plane) kinds.push_back(engine.kind);
  }
  return kinds;
}

void check_engine_suits(EngineKind kind, Edges edges) {
  if (kind == EngineKind::automatic || edges == Edges::unbounded || !traits_of(kind).needs_plane) return;
  throw InputError(
      "the hash engine runs only unbounded worlds, and this one has edges, as a pattern does with a size, a fill, B0 "
      "or spontaneous births; give it unbounded edges, or choose another engine");
}

const EngineTraits& traits_of(EngineKind kind) {
  for (const EngineTraits& engine : all_engines()) {
    if (engine.kind == kind) return engine;
  }
  throw RunError("this build has no " + std::string(to_string(kind)) + " engine");
}

std::string_view to_string(EngineKind kind) {
  return std::array{"auto", "gl", "cpu", "reference", "webgpu", "hash"}.at(static_cast<std::size_t>(kind));
}

std::unique_ptr<Engine> make_engine(const WorldParams& params, const EngineOptions& options, const Tuning& tuning) {
  if (options.threads < 0 || options.threads > max_threads) throw InputError("the number of threads is from 1 to 1024");
  check_engine_suits(options.kind, params.edges);
  const EngineTraits& traits = traits_of(options.kind);
  const auto make = [&](const WorldParams& world) { return traits.make_engine(world, options, tuning); };
  return params.edges == Edges::unbounded && traits.needs_grid ? make_unbounded_engine(params, make) : make(params);
}

std::unique_ptr<Batch> make_batch(const BatchPlan& plan, const EngineOptions& options, const Tuning& tuning) {
  check_engine_suits(options.kind, Edges::wrap);
  return traits_of(options.kind).make_batch(plan, options, tuning);
}

std::string device_of(const EngineOptions& options) {
  WorldParams params{{1, 1}, traits_of(options.kind).needs_plane ? Edges::unbounded : Edges::wrap, 1, 0, {}};
  params.rules.add("Life");
  return make_engine(params, options)->device();
}

}  // namespace warlife
