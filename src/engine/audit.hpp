#pragma once

// Holding small windows of a real world against the reference. A kernel's check runs on small worlds, so it cannot see
// a fault that needs a large one, a long run or a hot device.
//
// An engine has two copies of the world, and a pass goes from one into the other. So both ends of the latest pass are
// there until the next begins, and it can be audited at any time: a window of the earlier copy is stepped by the
// reference's rules, and compared with the later one.

#include <functional>
#include <optional>
#include <random>
#include <vector>

#include "core/random/fill.hpp"
#include "engine/comparison.hpp"

namespace warlife {

/// The window whose middle is at this corner of a cell. It may cross the world's edges.
constexpr Rect audit_window(Point middle) { return {middle.x - 16, middle.y - 8, 32, 16}; }

/// Windows on the world's corner, on each seam or edge, on a border between parts of this height, and anywhere.
std::vector<Rect> windows_on_seams(Size world, int part_height, std::minstd_rand& random);

/// Follows what an engine does to its two copies, says when it is time for an audit, and makes it.
class Auditor {
 public:
  /// Reads a rectangle inside the world.
  using Reader = std::function<Patch(Rect)>;

  /// Gives windows in which the pass has been made.
  using Chooser = std::function<std::vector<Rect>(std::minstd_rand&)>;

  /// `share` is of the time spent stepping. With 0, nothing is ever audited.
  explicit Auditor(double share) : share_(share) {}

  /// Notes time spent stepping, which earns time for audits.
  void worked(Seconds time) { credit_ += share_ * time; }
  [[nodiscard]] bool is_due() const { return credit_ >= last_cost_; }

  void begin_pass(std::int64_t from_generation, int generations);
  void end_pass() { pass_.has_ended = true; }
  [[nodiscard]] bool has_pass_ended() const { return pass_.has_ended; }
  void before_edit(Rect cells);
  void before_change_of(const RuleSet& rules);

  /// Every cell is about to be replaced, or a pass that failed has been dropped from a sound world.
  void forget();

  /// Audits the latest pass, except where the cells have been edited since. `other` reads the copy that `now` does not.
  /// Once a difference has been found, it is the answer from then on.
  std::optional<Difference> audit_pass(WorldParams params, const Reader& now, const Reader& other,
                                       const Chooser& choose);

  std::optional<Difference> audit_fill(const WorldParams& params, const FillPlan& plan, const Reader& now,
                                       const Chooser& choose);

 private:
  struct Pass {
    std::int64_t from_generation = 0;
    int generations = 0;     ///< 0 if there has been no pass.
    bool has_ended = false;  ///< If not, the other copy has the later generation.
    std::vector<Rect> edits = {};
    std::optional<RuleSet> rules = {};  ///< If they have been changed since.
  };

  [[nodiscard]] bool is_edited(const WorldParams& params, Rect cells) const;

  double share_;
  Seconds credit_{};
  Seconds last_cost_{0.0002};
  std::minstd_rand random_;
  Pass pass_;
  std::optional<Difference> found_;
};

}  // namespace warlife
