#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/random/spontaneous_rolls.hpp"

namespace warlife::cpu {

/// Finds the same hits as SpontaneousRolls::for_each_hit(), several times as fast where they are frequent.
class VectorRolls {
 public:
  explicit VectorRolls(SpontaneousRolls rolls, bool estimates_gaps = true);

  [[nodiscard]] int faction() const { return rolls_.faction(); }

  /// Of the squares that it walks.
  [[nodiscard]] int side() const { return 1 << rolls_.side_bits(); }

  /// Appends the hits in a rectangle of the world, in no particular order, each moved by `shift`.
  void find_hits(std::uint64_t seed, std::int64_t generation, Rect rect, Point shift, std::vector<Point>& hits) const;

  /// SpontaneousRolls::gap(), as find_hits() works it out.
  [[nodiscard]] int gap(std::uint64_t draw) const;

  /// A gap is within the margin of the logarithm of its draw, as a share of 2^64, times the factor.
  struct Estimate {
    float cells_per_log;
    float margin;
  };

 private:
  static constexpr int most_squares = 384;
  using Words = std::array<std::uint64_t, most_squares + 24>;
  using Gaps = std::array<std::int32_t, most_squares + 24>;

  /// It may overwrite the draws.
  void to_gaps(Words& draws, int count, Gaps& gaps) const;

  SpontaneousRolls rolls_;
  std::optional<Estimate> estimate_;  ///< For small squares.
};

}  // namespace warlife::cpu
