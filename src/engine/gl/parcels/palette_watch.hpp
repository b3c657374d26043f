#pragma once

#include "circuit/small_palettes.hpp"
#include "engine/engine.hpp"
#include "engine/gl/slab_layout.hpp"
#include "engine/tuning.hpp"

namespace warlife::gl {

/// Decides whether a world has enough small palettes to repay sorting its parcels, by looking at a few places now and
/// then.
class PaletteWatch {
 public:
  PaletteWatch() = default;

  /// `tuning.shape` must be set.
  PaletteWatch(const WorldParams& params, const SlabLayout& layout, const Tuning& tuning);

  [[nodiscard]] bool wants_sorting() const { return wants_sorting_; }

  /// Between passes. It mostly returns at once.
  void look(const Engine& world);

  /// After most cells have changed.
  void look_soon() { next_look_ = {}; }

 private:
  std::optional<SmallPalettes> palettes_;  ///< None if there is nothing to decide.
  bool wants_sorting_ = false;
  int places_seen_ = 0;
  Clock::time_point next_look_;
};

}  // namespace warlife::gl
