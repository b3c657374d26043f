#pragma once

#include <memory>
#include <vector>

#include "engine/batch.hpp"
#include "engine/engine.hpp"
#include "engine/tuning.hpp"
#include "warlife/engines.hpp"

namespace warlife {

/// Every engine but `automatic`.
std::vector<EngineKind> all_engines();

/// What `automatic` tries, in order.
std::vector<EngineKind> automatic_engines(const EngineOptions& options);

/// The options must name an engine.
std::unique_ptr<Engine> make_engine(const WorldState& state, const EngineOptions& options, const Tuning& tuning = {});

std::unique_ptr<Batch> make_batch(const BatchPlan& plan, const EngineOptions& options, const Tuning& tuning = {});

/// What the named engine would run on. Throws RunError if it is not available.
std::string device_of(const EngineOptions& options);

}  // namespace warlife
