#pragma once

#include <vector>

#include "viewer/model/sim/journal.hpp"

namespace warlife::viewer {

/// The total population of all factions in the last generation.
std::int64_t living_cells(const History& history);

/// Copies of a world, from which later moments are reached by stepping. When they outgrow their budget, the older ones
/// are thinned out most, so going back to a moment takes a small fraction of the time that has been run since.
class Keyframes {
 public:
  struct Keyframe {
    Moment moment;
    Scenario scenario;
    std::int64_t bytes = 0;
    int serial = 0;  ///< How many keyframes were taken before this one.
  };

  /// Copies the world, and drops other keyframes to make room. Returns false, and drops none, if the copy alone would
  /// exceed the budget or half of the free memory.
  bool add(const World& world, Moment moment, std::int64_t budget);

  /// Drops keyframes until the rest fit the budget.
  void trim(std::int64_t budget);

  /// The latest keyframe from which `moment` can be reached; null if there is none.
  [[nodiscard]] const Keyframe* before(Moment moment, const Journal& journal) const;

  [[nodiscard]] std::int64_t bytes() const;

 private:
  std::vector<Keyframe> frames_;
  int next_serial_ = 0;
};

}  // namespace warlife::viewer
