#pragma once

// Holding an engine against the reference.

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "circuit/relations.hpp"
#include "engine/batch.hpp"
#include "engine/engine.hpp"

namespace warlife {

/// Makes an empty world.
using EngineMaker = std::function<std::unique_ptr<Engine>(const WorldParams& params)>;

/// Where an engine first leaves the reference.
struct Difference {
  std::int64_t generation = 0;
  std::optional<Point> cell;  ///< Nothing if only a population is wrong.
  int faction = 0;            ///< Whose population is wrong.
  std::uint64_t got = 0;      ///< The cell's state, or the population.
  std::uint64_t expected = 0;
  std::string shape = {};  ///< Of the kernel, where the engine has several.
};

std::string to_string(const Difference& difference);

/// The first cell in reading order that differs.
std::optional<Difference> compare_cells(const Engine& engine, const Engine& reference);

/// Starts some engines and the reference by the same `start`, steps all in batches of `batch` generations, and compares
/// every population and each batch's cells. A batch that differs is taken again generation by generation.
/// An engine that can jump does so in every other batch. `on_progress` gets the generations done, and returns whether
/// to go on.
std::optional<Difference> compare_with_reference(const std::vector<EngineMaker>& makers, const WorldParams& params,
                                                 const std::function<void(Engine&)>& start, std::int64_t generations,
                                                 int batch, const std::function<bool(std::int64_t)>& on_progress = {});

/// The message for a result that differs from the reference's. `event` is such as "a new kernel failed its check".
std::string faulty_device(std::string_view event, std::string_view device, std::string_view difference);

/// Tries a new kernel on a small world with the real one's rules and edges, and a soup in one part of it. It takes
/// each number of generations in turn. With `banded`, each of those sets of factions has a band of the soup's rows
/// to itself. Throws EngineUnfit if it is wrong.
void check_kernel(const EngineMaker& make, WorldParams params, Size size, Rect soup, const std::vector<int>& steps,
                  const std::vector<FactionSet>& banded = {});

/// Tries all that an engine does besides stepping, on a few small worlds with the real one's factions. Throws
/// EngineUnfit if any is wrong.
void check_fills_and_summaries(const EngineMaker& make, WorldParams params);

/// As check_kernel(), for a batch of this plan, with a world for each list of rules.
void check_batch(Batch& batch, const BatchPlan& plan, const std::vector<std::vector<Rule>>& rules);

/// Two lists for a kernel that takes rules as data. Each bit is set in one of them and clear in the other.
std::vector<std::vector<Rule>> rules_to_check(const RuleSet& set);

}  // namespace warlife
