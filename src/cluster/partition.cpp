#include "cluster/partition.hpp"

#include <algorithm>
#include <cstdint>

namespace warlife::cluster {

Partition::Partition(Size world_size, int ranks, EngineKind engine)
    : world(world_size), bands(std::clamp(world.height / 2, 1, ranks)) {
  // A whole number of the engine's passes. A deeper halo would save only latency, and costs six rows of work for each.
  const int usual = engine == EngineKind::gl ? 48 : engine == EngineKind::cpu ? 24 : 4;
  depth = std::clamp(world.height / bands / 2, 1, usual);
}

Rect Partition::cells(int band) const {
  const auto top = [&](int number) { return static_cast<int>(std::int64_t{world.height} * number / bands); };
  return {0, top(band), world.width, top(band + 1) - top(band)};
}

}  // namespace warlife::cluster
