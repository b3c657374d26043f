#include "viewer/model/sim/pacer.hpp"

#include <algorithm>

namespace warlife::viewer {
namespace {

/// Quicker passes are shown as they end.
constexpr Seconds least_pass{0.06};

/// Through a stroke of the pencil the picture stays with the world, so that no part of it has to wait for a pass.
constexpr std::chrono::milliseconds rest_after_start{120};

constexpr double weight_of_the_past = 0.7;

// In passes.
constexpr double usual_lead = 0.4;
constexpr double longest_overrun = 1.5;

}  // namespace

void Pacer::start(Clock::time_point now, std::int64_t generation, double speed) {
  speed_ = speed;
  generation_ = generation;
  landed_ = now;
  ahead_ = 0;
  moved_ = now + rest_after_start;
}

void Pacer::land(Clock::time_point now, std::int64_t generation) {
  depth_ = static_cast<double>(generation - generation_);
  generations_ = weight_of_the_past * generations_ + depth_;
  time_ = weight_of_the_past * time_ + (now - landed_);
  ahead_ = std::max(0.0, ahead_ - depth_);
  generation_ = generation;
  landed_ = now;
}

std::int64_t Pacer::due(Clock::time_point now, std::int64_t shown, Seconds frame) {
  if (now > moved_ && generations_ > 0 && depth_ * time_ > generations_ * least_pass) {
    const double measured = generations_ / time_.count();
    const double rate = speed_ == 0 ? measured : std::min(speed_, measured);
    const double wanted =
        std::min(Seconds(now - landed_).count() * rate, longest_overrun * depth_) + usual_lead * depth_;
    const double haste = std::clamp(1 + (wanted - ahead_) / depth_, 0.0, 2.0);
    ahead_ = std::min(ahead_ + Seconds(now - moved_).count() * rate * haste, wanted + depth_);
    moved_ = now;
    const std::int64_t next = generation_ + static_cast<std::int64_t>(ahead_);
    // A picture that comes late does not cost a generation its turn, if there are frames enough to make up for it.
    if (next <= shown + 3 && rate * frame.count() < 1) return std::max(generation_, std::clamp(next, shown, shown + 1));
    return std::max(next, shown);
  }
  moved_ = std::max(moved_, now);
  return std::max(generation_, shown);
}

}  // namespace warlife::viewer
