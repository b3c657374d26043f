#pragma once

#include "lab/studies/game.hpp"

namespace warlife::lab {

/// One whole war, played over many seeds in each setting. The runs are by setting, then trial.
class RepeatedWar final : public Study {
 public:
  /// Repeats a scenario. `file` is its name in view commands. Throws InputError if the scenario does not fit a setting.
  RepeatedWar(const Scenario& scenario, std::string file, const Schedule& schedule);

  /// The same with a scenario for each setting, since a pattern's place can depend on the world's size.
  RepeatedWar(std::vector<Scenario> scenarios, std::string file, Schedule schedule);

  /// A melee: one world with a faction for each rule. Most layouts are not quite fair, so with each trial the factions
  /// rotate by one starting place.
  RepeatedWar(const std::vector<Rule>& rules, const Schedule& schedule);

  [[nodiscard]] const Schedule& schedule() const { return schedule_; }
  [[nodiscard]] const ThumbnailFormat& thumbnail_format(int setting) const { return formats_[setting]; }
  [[nodiscard]] bool is_melee() const { return file_.empty(); }
  [[nodiscard]] const std::string& file() const { return file_; }

  /// The factions that are scored: those that there are at the end.
  [[nodiscard]] const RuleSet& factions(int setting) const { return factions_[setting]; }

  /// A melee's rules, in the order in which they were given.
  [[nodiscard]] const std::vector<Rule>& as_given() const { return given_; }

  /// Otherwise every seed gives the same game.
  [[nodiscard]] bool depends_on_seed(int setting) const;

  [[nodiscard]] Fixture fixture(int setting, int trial) const;
  [[nodiscard]] std::string view_command(int setting, int trial) const;

  [[nodiscard]] std::int64_t runs() const override { return std::ssize(schedule_.settings) * schedule_.seeds.trials; }
  [[nodiscard]] double cells(std::int64_t run) const override {
    return schedule_.settings[run / schedule_.seeds.trials].cells();
  }
  [[nodiscard]] bool shares_worlds() const override;
  [[nodiscard]] std::int64_t worker_bytes() const override;
  [[nodiscard]] std::string definition() const override;
  [[nodiscard]] std::unique_ptr<Worker> make_worker(const EngineOptions& options,
                                                    std::function<void()> on_progress) const override;

 private:
  std::vector<Scenario> scenarios_;
  std::vector<Rule> given_;
  std::string file_;
  Schedule schedule_;
  std::vector<RuleSet> factions_;
  std::vector<ThumbnailFormat> formats_;
};

}  // namespace warlife::lab
