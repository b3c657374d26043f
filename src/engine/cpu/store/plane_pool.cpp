#include "engine/cpu/store/plane_pool.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/os/machine.hpp"
#include "core/text.hpp"
#include "engine/noise.hpp"
#include "warlife/error.hpp"

namespace warlife::cpu {

std::uint64_t* PlanePool::take() {
  const std::lock_guard lock(mutex_);
  if (free_.empty()) grow();
  std::uint64_t* plane = free_.back();
  free_.pop_back();
  if (noise_) fill_with_noise(std::span(plane, plane_words_));
  return plane;
}

void PlanePool::reserve(std::int64_t planes) {
  const std::lock_guard lock(mutex_);
  while (std::ssize(free_) < planes && planes_ < most_planes_) grow();
}

void PlanePool::give_back(std::uint64_t* plane) {
  const std::lock_guard lock(mutex_);
  free_.push_back(plane);
}

void PlanePool::grow() {
  // Chunks double up to a size that holds several large pages.
  const std::int64_t plane_bytes = 8 * plane_words_;
  const std::int64_t wanted = std::clamp<std::int64_t>(bytes(), 256 << 10, 16 << 20) / plane_bytes;
  const std::int64_t count = std::clamp<std::int64_t>(most_planes_ - planes_, 1, wanted);
  hwy::AlignedFreeUniquePtr<std::uint64_t[]> chunk;
  constexpr std::int64_t spare_bytes = 16 << 20;  // for compiling a kernel, and for saving the world
  if (bytes() < 1 << 20 || available_memory() > count * plane_bytes + spare_bytes)
    chunk = hwy::AllocateAligned<std::uint64_t>(count * plane_words_);
  if (!chunk) {
    throw InputError(fmt::format("the world of {} has grown too large for the memory: its cells take {} already",
                                 to_string(world_), bytes_text(bytes())));
  }
  prefer_large_pages(chunk.get(), count * plane_bytes);
  if (std::cmp_less(free_.capacity(), planes_ + count))
    free_.reserve(2 * (planes_ + count));  // so that give_back() cannot fail
  chunks_.push_back(std::move(chunk));
  for (std::int64_t index = count - 1; index >= 0; --index)
    free_.push_back(chunks_.back().get() + index * plane_words_);
  planes_ += count;
}

}  // namespace warlife::cpu
