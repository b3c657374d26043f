#pragma once

#include <array>
#include <span>
#include <vector>

#include "lab/results.hpp"
#include "lab/study.hpp"

namespace warlife::lab {

/// Each rule alone, on the soup of each seed. The runs are by rule, then trial.
class Survey final : public Study {
 public:
  /// Throws InputError past the limits.
  Survey(std::vector<Rule> rules, const Setting& setting, Seeds seeds);

  [[nodiscard]] const std::vector<Rule>& rules() const { return rules_; }
  [[nodiscard]] const Setting& setting() const { return setting_; }
  [[nodiscard]] const Seeds& seeds() const { return seeds_; }
  [[nodiscard]] const ThumbnailFormat& thumbnail_format() const { return format_; }

  [[nodiscard]] std::int64_t runs() const override { return std::ssize(rules_) * seeds_.trials; }
  [[nodiscard]] double cells(std::int64_t /*run*/) const override { return setting_.cells(); }
  [[nodiscard]] std::int64_t worker_bytes() const override;
  [[nodiscard]] std::string definition() const override;
  [[nodiscard]] RunResult::Fields blank_result(std::int64_t /*run*/) const override { return Traits{}; }
  RunResults play(Chunk runs, Worker& worker) const override;

 private:
  std::vector<Rule> rules_;
  Setting setting_;
  Seeds seeds_;
  ThumbnailFormat format_;
};

/// A rough kind, by thresholds that docs/lab.md gives. The first four are of worlds that have settled.
enum class Behaviour { empty, full, still, periodic, quiet, complex, chaotic };

inline constexpr std::array<std::string_view, 7> behaviour_names = {"empty", "full",    "still",  "periodic",
                                                                    "quiet", "complex", "chaotic"};

Behaviour classify(const Traits& traits);

/// One rule over all its trials.
struct Profile {
  explicit Profile(std::span<const RunResult> trials);

  /// `settle_time` is the mean, and `period` the commonest, over the settled trials alone. The other traits are means
  /// over all trials.
  Traits traits;
  double density_deviation = 0;
  int settled = 0;  ///< The number of trials that ended in a cycle.
  /// The commonest among the settled trials if most have settled, and otherwise among the rest.
  Behaviour behaviour = Behaviour::empty;
};

/// The Shannon entropy of the 2 x 2 blocks of a torus with one faction, in bits a cell: from 0 to 1.
double block_entropy(const Patch& cells);

}  // namespace warlife::lab
