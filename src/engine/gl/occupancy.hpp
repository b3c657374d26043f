#pragma once

#include "engine/gl/gpu.hpp"
#include "warlife/geometry.hpp"

namespace warlife::gl {

/// For each tile of both copies of the world, whether it may hold life; and from that, which tiles a pass can skip.
/// It all stays on the device. A flag may be set for an empty tile, but is never clear for a living one.
class Occupancy {
 public:
  explicit Occupancy(Size world);

  [[nodiscard]] int columns() const { return tiles_.width; }
  [[nodiscard]] const Buffer& awake() const { return awake_; }

  /// Where the step kernel marks the tiles in which it leaves life.
  [[nodiscard]] const Buffer& target() const { return target_; }

  /// After an edit.
  void touch(Rect rect);

  /// Before a pass. `all` is for rules under which life appears out of nothing.
  void wake(Gpu& gpu, bool all);

  /// After a pass, or after giving one up halfway.
  void swap() { std::swap(source_, target_); }
  void abandon() { target_.set(0, tiles_.area(), 1); }

 private:
  Size tiles_;
  Buffer source_;
  Buffer target_;
  Buffer awake_;
};

}  // namespace warlife::gl
