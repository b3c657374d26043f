#include "engine/engine.hpp"

#include <algorithm>

#include "core/access.hpp"
#include "core/arithmetic.hpp"

namespace warlife {

std::vector<std::uint64_t> Engine::count(Rect rect) const {
  // Few pixels, but enough rows of them to share among threads.
  const Summary summary = summarise(rect, std::clamp(std::max(rect.width, rect.height) / 256, 256, max_scale));
  std::vector<std::uint64_t> populations(state_.rules.size());
  for (int y = 0; y < summary.size().height; ++y) {
    for (int x = 0; x < summary.size().width; ++x) {
      for (std::size_t index = 0; index < populations.size(); ++index)
        populations[index] += summary.counts(x, y)[index];
    }
  }
  return populations;
}

std::vector<std::uint64_t> Engine::step(std::int64_t generations) {
  std::vector<std::uint64_t> rows;
  advance(generations, [&](std::span<const std::uint64_t> populations) {
    rows.insert(rows.end(), populations.begin(), populations.end());
    return true;
  });
  return rows;
}

Summary Engine::blank_summary(Rect rect, int scale) const {
  return Access::new_summary({ceil_div(rect.width, scale), ceil_div(rect.height, scale)}, state_.rules.size());
}

}  // namespace warlife
