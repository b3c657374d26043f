#pragma once

#include <deque>
#include <string>

#include "viewer/model/sim/journal.hpp"

namespace warlife::viewer {

/// The recent past of a world, from which the inspector tells how a cell came to be as it is.
class CellHistory {
 public:
  /// The most generations that are traced from one sample. It is a multiple of the depths of the cpu engine's passes.
  static constexpr int reach = 48;

  static constexpr std::string_view unknown = "Step once to learn how it came to be so.";

  /// Call before stepping `generations`, at most `reach`. Takes a sample, unless an existing one is recent enough for
  /// the generation that will be reached. Of a large world it copies only the cells around `focus`.
  void ensure_sample(const World& world, Moment now, std::int64_t generations, Point focus);

  /// Whether there is a sample to trace this moment from.
  [[nodiscard]] bool covers(Moment now) const;

  /// A sentence such as "Born at generation 120.", or `unknown`.
  [[nodiscard]] std::string origin(const World& world, Moment now, const Journal& journal, Point cell) const;

 private:
  struct Sample {
    Moment moment;
    RuleSet rules;
    Rect rect;
    Patch cells;
  };

  struct Change {
    std::int64_t generation = 0;
    int before = 0;  ///< The cell's state before the change.
    bool spontaneous = false;
  };

  /// The oldest sample that is at most `reach` generations before the moment, with no event between; or null.
  [[nodiscard]] const Sample* sample_for(Moment moment) const;

  /// The sample's cells within `radius` of `cell`; nothing if the sample lacks some of them.
  static std::optional<Patch> cone_base(const Sample& sample, const World& world, Point cell, int radius);

  /// Steps the cone's base up to its tip, and returns the last change of `cell` on the way.
  static std::optional<Change> last_change(const Sample& sample, const World& world, Point cell, Patch base);

  std::deque<Sample> samples_;
};

}  // namespace warlife::viewer
