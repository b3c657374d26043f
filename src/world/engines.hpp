#pragma once

#include <memory>
#include <vector>

#include "engine/batch.hpp"
#include "engine/engine.hpp"
#include "engine/tuning.hpp"
#include "warlife/engines.hpp"
#include "warlife/scenario.hpp"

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

WorldState first_state(const Scenario& scenario);

/// Gives an empty world the scenario's first cells. Events are the World's to make.
void populate(Engine& engine, const Scenario& scenario);

/// Hands over, a strip at a time, the cells as they are to be with the pattern laid on them.
void for_each_laid_strip(const Engine& engine, const Placement& pattern, const Resumption::Sink& write);

}  // namespace warlife
