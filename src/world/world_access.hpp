#pragma once

#include <optional>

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

  /// Says that this many generations will follow, perhaps in many calls, so that `automatic` can plan for them.
  static void expect(World& world, std::int64_t generations);

  /// All the time that the world has spent in advance() and jump().
  static Seconds stepping_time(const World& world);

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

/// The world's digest, unless that would take more than a few seconds, and far longer than its stepping has.
std::optional<std::string> affordable_digest(const World& world);

}  // namespace warlife
