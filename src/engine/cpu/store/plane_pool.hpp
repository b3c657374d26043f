#pragma once

#include <hwy/aligned_allocator.h>

#include <cstdint>
#include <mutex>
#include <vector>

#include "warlife/geometry.hpp"

namespace warlife::cpu {

/// The memory for the planes of tiles, which are all of one size. It grows as they are taken, and does not shrink.
/// Threads may use it at once.
class PlanePool {
 public:
  /// No more than `most_planes` will be out at once. The world's size is for messages.
  PlanePool(int plane_words, std::int64_t most_planes, Size world, bool noise)
      : plane_words_(plane_words), most_planes_(most_planes), world_(world), noise_(noise) {}

  /// A plane with any contents. These two throw InputError if the machine has no more memory.
  std::uint64_t* take();

  /// Makes sure that this many can be taken.
  void reserve(std::int64_t planes);

  void give_back(std::uint64_t* plane);

  [[nodiscard]] std::int64_t bytes() const { return 8 * planes_ * plane_words_; }

 private:
  void grow();

  int plane_words_;
  std::int64_t most_planes_;
  Size world_;
  bool noise_;
  std::mutex mutex_;
  std::int64_t planes_ = 0;
  std::vector<hwy::AlignedFreeUniquePtr<std::uint64_t[]>> chunks_;
  std::vector<std::uint64_t*> free_;
};

}  // namespace warlife::cpu
