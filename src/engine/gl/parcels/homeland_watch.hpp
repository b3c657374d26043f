#pragma once

#include "circuit/palette.hpp"
#include "engine/engine.hpp"
#include "engine/gl/slab_layout.hpp"
#include "engine/tuning.hpp"

namespace warlife::gl {

/// Whether these rules allow a sorted kernel.
bool can_sort(const RuleSet& rules);

/// Decides whether a world has enough homelands to repay sorting its parcels, by looking at a few places now and then.
class HomelandWatch {
 public:
  HomelandWatch() = default;

  /// `tuning.shape` must be set.
  HomelandWatch(const WorldParams& params, const SlabLayout& layout, const Tuning& tuning);

  [[nodiscard]] bool wants_sorting() const { return wants_sorting_; }

  /// Between passes. It mostly returns at once.
  void look(const Engine& world);

  /// After most cells have changed.
  void look_soon() { next_look_ = {}; }

 private:
  FactionSet lone_factions_ = 0;  ///< None if there is nothing to decide.
  bool wants_sorting_ = false;
  int places_seen_ = 0;
  Clock::time_point next_look_;
};

}  // namespace warlife::gl
