#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "lab/results.hpp"
#include "lab/study.hpp"
#include "warlife/patch.hpp"

namespace warlife::lab {

/// How one soup ended under one rule. All but the last two are from 0 to 1, and cells are counted as a share of the
/// world. A RunResult holds these values in this order.
struct Traits {
  double density = 0;
  double activity = 0;  ///< The cells that changed in the last step.
  double entropy = 0;
  double damage = 0;       ///< The cells that end up different if the middle cell starts flipped.
  double turnover = 0;     ///< The cells that differ from stillness_lag generations before.
  double settle_time = 0;  ///< The first generation of the cycle that the whole world ends in.
  double period = 0;       ///< That cycle's length; 0 if the world has not repeated.

  static Traits of(const RunResult& result);
};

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
  [[nodiscard]] std::unique_ptr<Worker> make_worker(const EngineOptions& options,
                                                    std::function<void()> on_progress) const override;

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

/// To tell whether a world still changes, it is compared with itself this many generations earlier. The periods of
/// common oscillators divide this number, so they count as still.
inline constexpr int stillness_lag = 12;

/// The living cells in each plane, which with one or two factions are their populations.
std::vector<std::uint64_t> plane_counts(const Patch& cells);

/// The number of cells in which two patches of the same size differ.
std::uint64_t differences(const Patch& first, const Patch& second);

/// The Shannon entropy of the 2 x 2 blocks of a torus with one faction, in bits a cell: from 0 to 1.
double block_entropy(const Patch& cells);

}  // namespace warlife::lab
