#pragma once

// How a scenario gets on to an engine.

#include "core/access.hpp"
#include "engine/engine.hpp"

namespace warlife {

WorldParams first_params(const Scenario& scenario);

/// Gives an empty engine the scenario's first cells. It applies no events; the World does that.
void populate(Engine& engine, const Scenario& scenario);

/// Works out the cells that result from placing the pattern on the engine's, and passes them to `write` a few rows at a
/// time.
void for_each_placed_row_range(const Engine& engine, const Placement& pattern, const Resumption::Sink& write);

}  // namespace warlife
