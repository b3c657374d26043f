#pragma once

// All that the rest of warlife knows about each engine. A new engine is a row in engines.cpp.

#include <exception>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/batch.hpp"
#include "engine/engine.hpp"
#include "engine/tuning.hpp"
#include "warlife/engines.hpp"

namespace warlife {

struct EngineTraits {
  EngineKind kind;

  std::unique_ptr<Engine> (*make_engine)(const WorldParams&, const EngineOptions&, const Tuning&);
  std::unique_ptr<Batch> (*make_batch)(const BatchPlan&, const EngineOptions&, const Tuning&);

  /// For `bench`: each call of the result copies that many bytes within the engine's memory, and waits.
  std::function<void()> (*make_copier)(const EngineOptions&, std::int64_t bytes);

  /// A tuning for each kernel shape that the engine might choose for such a world; null if it has only one shape.
  std::vector<Tuning> (*shape_tunings)(const WorldParams&);

  bool needs_grid;     ///< Whether it knows only bounded worlds. An unbounded one is then kept in islands on it.
  bool needs_plane;    ///< Whether it knows only unbounded ones. It then has no batches, and runs on one MPI rank.
  bool takes_device;   ///< Whether it runs on the GPU that `--device` names. One thread then feeds it.
  bool takes_threads;  ///< Whether the engine uses `--threads`.

  /// The rows that an MPI rank copies from each neighbour, which is a whole number of passes. A deeper halo would save
  /// only latency, and each row of it costs six rows of work.
  int halo_rows;

  /// The cell updates in a chunk of the lab's runs: a fraction of a second's worth. With 0, a chunk is one run.
  double cells_per_chunk;

  /// Bounds on the generations in a trial of `bench`, which are also a multiple of the least.
  std::int64_t least_trial_generations;
  std::int64_t most_trial_generations;
};

/// The one of this system's engines that runs on a GPU.
EngineTraits gpu_engine();

/// What a search for a real GPU, and not a software one, has found.
struct FoundGpu {
  std::string name = {};  ///< With its driver's version; empty if there is none.
  bool is_discrete = false;
  std::string problem = {};  ///< If there is a GPU but it cannot be used, why not.
};

FoundGpu find_gpu();

/// The DeviceLost that has ended the use of the GPU, if one has.
std::exception_ptr loss_of_gpu();

/// Every engine but `automatic`.
std::span<const EngineTraits> all_engines();

/// Those of them that can run a world with these edges.
std::vector<EngineKind> engine_kinds(Edges edges = Edges::wrap);

/// Throws InputError unless the engine can.
void check_engine_suits(EngineKind kind, Edges edges);

/// The kind must not be `automatic`.
const EngineTraits& traits_of(EngineKind kind);

/// The options must name an engine.
std::unique_ptr<Engine> make_engine(const WorldParams& params, const EngineOptions& options, const Tuning& tuning = {});

std::unique_ptr<Batch> make_batch(const BatchPlan& plan, const EngineOptions& options, const Tuning& tuning = {});

/// What the named engine would run on. Throws RunError if it is not available.
std::string device_of(const EngineOptions& options);

}  // namespace warlife
