#pragma once

#include <span>
#include <string>

#include "warlife/world.hpp"

namespace warlife {

/// The world's size, edges, seed, generation and rules, with no start and no events.
Scenario setting_of(const World& world);

/// The scenario as TOML. It must not be resumed from a snapshot. If there is a `pattern_file`, the text names it as the
/// first pattern. That is in the middle of the world, or at `corner` in an unbounded one.
std::string scenario_text(const Scenario& scenario, const std::string& pattern_file = "", Point corner = {});

/// A scenario's text with the world's size, edges, seed and generation, these rules and events, and no start.
std::string scenario_text(const World& world, const RuleSet& rules, std::span<const Event> events = {});

/// The same scenario with a snapshot's cells as patterns, so that it can be written. Throws InputError if more than
/// `most_cells` of them live.
Scenario with_cells_inline(Scenario scenario, std::int64_t most_cells);

/// Adds the living cells of a patch, cropped to their bounding box, as one more pattern.
void add_living(const Patch& cells, Point corner, std::vector<Placement>& patterns);

/// The [view] table, to follow a scenario's text; empty if it would say nothing.
std::string presentation_text(const Presentation& presentation);

}  // namespace warlife
