#pragma once

#include "warlife/world.hpp"
#include "world/engines.hpp"

namespace warlife {

/// Makes worlds whose engines come from elsewhere than this process.
struct WorldMaker {
  /// Gets options that name an engine.
  std::function<std::unique_ptr<Engine>(const WorldState& state, const EngineOptions& options)> engine =
      [](const WorldState& state, const EngineOptions& options) { return make_engine(state, options); };

  [[nodiscard]] World make(const Scenario& scenario, const EngineOptions& options) const;
};

}  // namespace warlife
