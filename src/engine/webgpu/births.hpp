#pragma once

#include "core/random/spontaneous_rolls.hpp"
#include "engine/webgpu/cells.hpp"

namespace warlife::webgpu {

/// Spontaneous births. The host rolls for them, at a cost that goes by the hits, and the device adds those that fall on
/// free cells.
class Births {
 public:
  explicit Births(const WorldParams& params);

  /// Follows the step that has made `generation` in the other copy, and adds to its tallies.
  void add(const WorldParams& params, std::int64_t generation, const Cells& cells, const Buffer& counts,
           int first_count);

 private:
  std::vector<SpontaneousRolls> rolls_;
  int rows_at_once_;
  const Program* program_;
  Buffer lists_;
  std::int64_t used_words_ = 0;
};

}  // namespace warlife::webgpu
