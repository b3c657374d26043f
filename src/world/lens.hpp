#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/random/spontaneous_rolls.hpp"
#include "engine/engine.hpp"
#include "warlife/world.hpp"

namespace warlife {

/// A part of a world as it will be a few generations on. That depends only on the cells within as many of the part, so
/// the lens steps a copy of those, while the world may be in the middle of a deep pass.
class Lens {
 public:
  /// How far it can be ahead of the world.
  static constexpr int reach = 48;

  /// Works out an area of unwrapped cells. No event may come before the generation, or in it. It goes on from its last
  /// aim where it can, so a world that has changed other than by stepping needs a new lens.
  void aim(const World& world, Rect area, std::int64_t generation);

  [[nodiscard]] std::int64_t generation() const { return generation_; }
  [[nodiscard]] bool shows(Point cell) const {
    return engine_ && grown(area_, -1).contains(unwrapped({cell.x, cell.y, 1, 1}));
  }

  /// A rectangle of the world within one cell of the area.
  [[nodiscard]] Patch read(Rect rect) const;

 private:
  [[nodiscard]] Rect unwrapped(Rect rect) const;
  void copy(const World& world);
  void step_with_chance(const World& world);

  Size torus_;   ///< Empty if the world does not wrap.
  Rect area_;    ///< With that one cell more.
  Rect copied_;  ///< Each generation spoils one more cell along its sides, apart from any that are dead edges.
  std::int64_t copied_generation_ = 0;
  std::int64_t generation_ = 0;
  std::unique_ptr<Engine> engine_;  ///< It has no spontaneous births, since they go by a cell's place in the world.
  std::vector<SpontaneousRolls> rolls_;
};

/// Calls `visit(offset_in_area, faction)` for each spontaneous hit in the step that makes `generation`.
void for_each_hit_in(Rect area, const std::vector<SpontaneousRolls>& by_faction, const World& world,
                     std::int64_t generation, const std::function<void(Point, int)>& visit);

}  // namespace warlife
