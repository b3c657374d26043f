#pragma once

#include "lab/run/study.hpp"
#include "lab/studies/sketch.hpp"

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

}  // namespace warlife::lab
