#pragma once

#include "core/access.hpp"
#include "engine/engine.hpp"
#include "warlife/world.hpp"
#include "world/engine_choice.hpp"
#include "world/engines.hpp"

namespace warlife {

/// What the library sees of a World that its users do not.
struct WorldAccess {
  /// Makes an empty world on the engine that the options name.
  using EngineSource = std::function<std::unique_ptr<Engine>(const WorldParams& params, const EngineOptions& options)>;

  /// A world whose engines come from `source`, such as one that is spread over MPI ranks.
  static World make(const Scenario& scenario, const EngineChoice& choice, const EngineSource& source);

  /// Valid until the world's next call that is not const.
  static const Engine& engine(const World& world);

  /// The DeviceLost that has taken the world's cells, if `automatic` chose that device. restart() then goes on `cpu`.
  static std::exception_ptr loss(const World& world);

  /// For a world whose cells or history are about to be written out: audits its latest pass, and holds the cells
  /// against the populations that were counted while they were made. Throws RunError if either is wrong.
  static void audit(const World& world);
};

// How a scenario gets on to an engine.

WorldParams first_params(const Scenario& scenario);

/// Gives an empty engine the scenario's first cells. It applies no events; the World does that.
void populate(Engine& engine, const Scenario& scenario);

/// Works out the cells that result from placing the pattern on the engine's, and passes them to `write` a few rows at a
/// time.
void for_each_placed_row_range(const Engine& engine, const Placement& pattern, const Resumption::Sink& write);

}  // namespace warlife
