#pragma once

#include <map>

#include "core/cells/planes.hpp"
#include "lab/studies/setting.hpp"

namespace warlife::lab {

/// A cache of one setting's starting cells, by seed, since many runs start from the same cells.
class StartCache {
 public:
  static constexpr std::int64_t most_bytes = 16 << 20;

  StartCache(const Setting& setting, int factions) : setting_(setting), factions_(factions) {}

  /// `rotation` gives each faction's cells to the one that many places on. The result lasts until trim().
  const Patch& of(std::uint64_t seed, int rotation = 0) {
    rotation %= factions_;
    if (const auto found = cells_.find({seed, rotation}); found != cells_.end()) return found->second;
    if (rotation == 0) return cells_[{seed, 0}] = first_cells(setting_, seed, factions_);
    std::vector<int> states(1 + factions_);
    for (int state = 1; state <= factions_; ++state) states[state] = (state - 1 + rotation) % factions_ + 1;
    return cells_[{seed, rotation}] = renumbered(of(seed), states, factions_);
  }

  /// Empties the cache if it has grown past most_bytes.
  void trim() {
    if (std::ssize(cells_) * Planes::bytes(setting_.size, factions_) > most_bytes) cells_.clear();
  }

 private:
  Setting setting_;
  int factions_;
  std::map<std::pair<std::uint64_t, int>, Patch> cells_;
};

}  // namespace warlife::lab
