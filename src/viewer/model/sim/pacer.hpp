#pragma once

#include <cstdint>

#include "core/clock.hpp"

namespace warlife::viewer {

/// Spreads the generations of a slow world's deep passes evenly over time. It keeps a little ahead of the world, so
/// that the end of a pass never makes the picture leap, and the world can always be brought to what is shown.
class Pacer {
 public:
  /// The world sets out, after a pause or an edit. Its rate is taken to be as before, but no more than a
  /// speed that is not 0.
  void start(Clock::time_point now, std::int64_t generation, double speed = 0);

  /// The next pass may be this deep, and so deeper than the last.
  void expect(std::int64_t depth) { depth_ = static_cast<double>(depth); }

  /// The world has finished one or more passes.
  void land(Clock::time_point now, std::int64_t generation);

  /// The generation to show next. It is the world's own if that comes often enough.
  std::int64_t due(Clock::time_point now, std::int64_t shown, Seconds frame);

 private:
  std::int64_t generation_ = 0;
  Clock::time_point landed_;
  double depth_ = 0;
  double speed_ = 0;

  // Sums over the passes, in which older ones count for less.
  double generations_ = 0;
  Seconds time_{};

  double ahead_ = 0;         ///< Of `generation_`,
  Clock::time_point moved_;  ///< at this time.
};

}  // namespace warlife::viewer
