#pragma once

#include <array>
#include <vector>

#include "engine/cpu/block_buffer.hpp"

namespace warlife::cpu {

/// Turns one generation's hits in a block into births. A birth needs exactly one hit, on a cell that is empty both
/// before and after the normal step.
class SpontaneousBirths {
 public:
  /// For buffers whose planes have at most this many words.
  explicit SpontaneousBirths(std::int64_t plane_words) : seen_(plane_words), blocked_(plane_words) {}

  /// Where the caller lists the hits of a state, in the block's coordinates.
  std::vector<Point>& hits(int state) { return hits_[state]; }

  void fill_with_noise() const {
    seen_.fill_with_noise();
    blocked_.fill_with_noise();
  }

  /// Uses up the hits, which are all within `reach`. Returns, by state, how many were born within `counted`.
  std::array<int, max_factions + 1> add(const BlockBuffer& before, const BlockBuffer& after, Rect reach, Rect counted);

 private:
  std::array<std::vector<Point>, max_factions + 1> hits_;
  AlignedWords seen_;     ///< A plane of the cells that have been hit,
  AlignedWords blocked_;  ///< and one of those that live or have been hit twice.
};

}  // namespace warlife::cpu
