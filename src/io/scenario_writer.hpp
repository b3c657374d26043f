#pragma once

#include <span>
#include <string>

#include "warlife/world.hpp"

namespace warlife {

/// A scenario's text with the world's size, edges, seed and generation, these rules and events, and no start.
std::string scenario_text(const World& world, const RuleSet& rules, std::span<const Event> events = {});

/// "warlife 1.2.3, seed 7", for any format that has room for a remark.
std::string provenance(const World& world);

}  // namespace warlife
