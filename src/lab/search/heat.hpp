#pragma once

#include "lab/run/study.hpp"
#include "lab/studies/arena.hpp"
#include "lab/studies/sketch.hpp"

namespace warlife::lab {

/// One round of a search. Each candidate is a run, and is judged on all the seeds.
///
/// With opponents, a candidate is one rule. Its values are its score, which is the least of its fronts' mean speeds,
/// and then that speed against each opponent. Without, it is a war, and its values are the means of its Liveliness: the
/// score, the contest, the order, the motion and the calm.
class Round final : public Study {
 public:
  struct Terms {
    std::vector<Rule> opponents;
    Setting setting;
    Seeds seeds;
    bool has_thumbnails = false;
  };

  Round(std::vector<RuleSet> candidates, Terms terms) : candidates_(std::move(candidates)), terms_(std::move(terms)) {}

  [[nodiscard]] const std::vector<RuleSet>& candidates() const { return candidates_; }
  [[nodiscard]] const Terms& terms() const { return terms_; }
  [[nodiscard]] ThumbnailFormat thumbnail_format() const;

  /// A candidate's games are by opponent, and then by trial.
  [[nodiscard]] Game game(std::int64_t candidate, std::int64_t number) const;
  [[nodiscard]] std::int64_t games_each() const {
    return std::max<std::int64_t>(1, std::ssize(terms_.opponents)) * terms_.seeds.trials;
  }

  [[nodiscard]] std::int64_t runs() const override { return std::ssize(candidates_); }
  [[nodiscard]] double cells(std::int64_t /*run*/) const override {
    return terms_.setting.cells() * static_cast<double>(games_each());
  }
  [[nodiscard]] std::int64_t worker_bytes() const override { return 64 << 20; }
  [[nodiscard]] std::string definition() const override;
  [[nodiscard]] std::unique_ptr<Worker> make_worker(const EngineOptions& options,
                                                    std::function<void()> on_progress) const override;

 private:
  std::vector<RuleSet> candidates_;
  Terms terms_;
};

}  // namespace warlife::lab
