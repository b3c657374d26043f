#pragma once

// The JSON object that `run` prints, and that a page's advance() gives.

#include <nlohmann/json.hpp>

#include "core/clock.hpp"
#include "io/values.hpp"
#include "warlife/world.hpp"
#include "world/world_access.hpp"

namespace warlife {

/// Of the frame. It is 0 without a generation.
inline double cells_per_second(const World& world, std::int64_t generations, Seconds stepping) {
  if (generations == 0 || stepping == Seconds(0)) return 0;
  return static_cast<double>(world.size().area()) * static_cast<double>(generations) / stepping.count();
}

inline nlohmann::ordered_json run_result(const World& world, std::int64_t generations, Seconds stepping,
                                         std::string_view stopped) {
  using Object = nlohmann::ordered_json;
  const History::Row populations = world.history().latest();
  const Rect extent = world.extent();
  const std::optional<std::string> digest = affordable_digest(world);
  Object factions = Object::array();
  for (const Faction& faction : world.rules().factions()) {
    factions.push_back(
        {{"name", faction.name}, {"rule", to_string(faction.rule)}, {"population", populations[factions.size()]}});
  }
  return {{"engine", to_string(world.engine())},
          {"device", world.device()},
          {"fallback_reason", world.fallback_reason().empty() ? Object() : Object(world.fallback_reason())},
          {"width", extent.width},
          {"height", extent.height},
          {"origin", {extent.x, extent.y}},
          {"edges", to_string(world.edges())},
          {"seed", world.seed()},
          {"generation", world.generation()},
          {"stopped", stopped},
          {"digest", digest ? Object(*digest) : Object()},
          {"seconds", stepping.count()},
          {"cells_per_second", cells_per_second(world, generations, stepping)},
          {"factions", factions}};
}

}  // namespace warlife
