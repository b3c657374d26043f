#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "warlife/geometry.hpp"

namespace warlife {

/// The most cells along the side of a summary's pixel.
inline constexpr int max_scale = 1 << 15;

/// A rectangle of a world, for display: each pixel covers a square of cells, cut short at the right and the bottom.
/// It is read in tight loops, so nothing checks that a pixel lies within size().
class Summary {
 public:
  /// In pixels.
  [[nodiscard]] Size size() const { return size_; }

  /// The pixel's living cells, in the order of the factions.
  [[nodiscard]] std::span<const std::uint32_t> counts(int x, int y) const {
    return {&values_[index(x, y) + 1], channels_ - 1};
  }

  /// How many of the pixel's cells differ from a generation a few steps away. It shows where things happen; the
  /// number of steps depends on the engine, and just after an edit the edit counts too.
  [[nodiscard]] std::uint32_t activity(int x, int y) const { return values_[index(x, y)]; }

 private:
  friend struct Access;

  Summary(Size pixels, int factions)
      : size_(pixels), channels_(factions + 1), values_(static_cast<std::size_t>(pixels.area()) * channels_) {}

  [[nodiscard]] std::size_t index(int x, int y) const {
    return (static_cast<std::size_t>(y) * size_.width + x) * channels_;
  }

  Size size_;
  std::size_t channels_;
  std::vector<std::uint32_t> values_;
};

}  // namespace warlife
