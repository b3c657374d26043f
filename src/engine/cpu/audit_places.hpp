#pragma once

#include <random>
#include <span>

#include "engine/cpu/block_planner.hpp"
#include "engine/cpu/store/tile_store.hpp"

namespace warlife::cpu {

struct LatestPass {
  const TileStore& before;
  const TileStore& after;
  std::span<const PlannedBlock> blocks;  ///< Those that it has stepped.
  bool is_complete;                      ///< If not, `after` holds only those.
  int highest_state;
};

inline constexpr int window_kinds = 5;

/// A window for the audit, of a kind from 0 up to window_kinds. It may be empty.
Rect draw_window(const LatestPass& pass, int kind, std::minstd_rand& random);

}  // namespace warlife::cpu
