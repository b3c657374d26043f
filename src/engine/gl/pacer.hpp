#pragma once

#include <deque>

namespace warlife::gl {

/// Keeps the host from running far ahead of the device. A GPU takes any amount of work at once, so without this a slice
/// that is short by the host's clock could queue many seconds. Work counts in full even where it is skipped, because
/// the host cannot know when a quiet world turns busy.
template <class Fence>
class Pacer {
 public:
  /// Some 20 ms on a small GPU.
  static constexpr double operations_per_fence = 4e9;

  /// Enough that a large GPU does not run dry while the host wakes.
  static constexpr int most_fences = 3;

  /// What starting the shaders of a dispatch is worth, however small they are.
  static constexpr double operations_to_start = 2e7;

  /// After each dispatch. It may wait.
  void queued(double operations) {
    unfenced_ += operations + operations_to_start;
    if (unfenced_ < operations_per_fence) return;
    unfenced_ = 0;
    fences_.emplace_back();
    if (fences_.size() <= most_fences) return;
    fences_.front().wait();
    fences_.pop_front();
  }

 private:
  double unfenced_ = 0;
  std::deque<Fence> fences_;
};

}  // namespace warlife::gl
