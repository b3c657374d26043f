#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/gl/device/objects.hpp"

namespace warlife::gl {

/// The populations that the step kernel counts. They gather on the device for a slice, and come back one slice later,
/// so that the device always has work while the host waits, and never more than two slices of it.
class PopulationCounts {
 public:
  /// The most generations in one slice.
  static constexpr int capacity = 4096;

  PopulationCounts();

  [[nodiscard]] const Buffer& buffer() const { return counts_; }

  /// Of the passes that this slice has completed.
  [[nodiscard]] int generations() const { return generations_; }
  void end_pass(int generations) { generations_ += generations; }
  void forget_passes() { generations_ = 0; }

  /// Waits for the slice before this one, and returns its populations. `status` is that of RollLists.
  std::vector<std::uint64_t> end_slice(int factions, const Buffer& status);

  /// Waits for the last slice and returns its populations.
  std::vector<std::uint64_t> drain();

  /// Forgets the counts of an unfinished pass.
  void abandon() { counts_.set(0, counts_.words(), 0); }

 private:
  struct Slice {
    Fence fence;
    int generations;
    int factions;
    const Buffer* copy;
  };

  Buffer counts_;
  int generations_ = 0;
  std::array<Buffer, 2> copies_;
  std::size_t iteration_ = 0;
  std::optional<Slice> pending_;
};

}  // namespace warlife::gl
