#pragma once

#include "engine/engine.hpp"
#include "warlife/world.hpp"

namespace warlife {

/// What the library sees of a World that its users do not.
struct WorldAccess {
  /// Valid until the world's next call that is not const.
  static const Engine& engine(const World& world);

  /// For a world whose cells or history are about to be written out: audits its latest pass, and holds the cells
  /// against the populations that were counted while they were made. Throws RunError if either is wrong.
  static void audit(const World& world);
};

}  // namespace warlife
