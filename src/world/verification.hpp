#pragma once

#include <functional>
#include <optional>

#include "engine/comparison.hpp"
#include "warlife/scenario.hpp"
#include "world/engines.hpp"

namespace warlife {

/// A seeded scenario meant to trip an engine. It has random rules, diplomacy and spontaneous chances, and a size near
/// that of a word, a strip or a tile. Successive numbers go through the counts of factions that change the number of
/// planes.
Scenario awkward_scenario(std::uint64_t seed, int number);

/// A seeded scenario meant to trip an engine's shortcuts: patches of single factions in empty space, which grow, settle
/// or die. It has about so many rows, and is a few tiles wide.
Scenario patchy_scenario(std::uint64_t seed, int number, int rows = 160);

/// The same world without edges, and so without B0 and spontaneous births. A fill is cut down, since the reference is
/// slower there.
Scenario on_the_plane(Scenario scenario);

/// Holds an engine against the reference on a scenario, with its tuned kernel unless the tuning says otherwise.
std::optional<Difference> verify(const Scenario& scenario, const EngineOptions& options, std::int64_t generations,
                                 const Tuning& tuning = {});

/// The same with an engine for each tuning, beside one run of the reference. `on_progress` is as in
/// compare_with_reference().
std::optional<Difference> verify_each(const Scenario& scenario, const EngineOptions& options, std::int64_t generations,
                                      const std::vector<Tuning>& tunings,
                                      const std::function<bool(std::int64_t)>& on_progress = {});

}  // namespace warlife
