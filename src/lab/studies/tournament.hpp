#pragma once

// The two kinds of tournament. tournament.cpp plays and scores the games of both.

#include <span>

#include "lab/game_stepper.hpp"
#include "lab/results.hpp"
#include "lab/study.hpp"

namespace warlife::lab {

/// What all the games of a tournament have in common.
struct Schedule {
  std::vector<Setting> settings;  ///< Several make a sweep.
  Seeds seeds;
  std::int64_t score_last = 0;  ///< How many final generations are scored; 0 means a tenth of the game.

  /// A game that is still moving is played on for as long again, up to this many generations in all.
  std::int64_t play_on = 0;

  /// The number of scored generations in a game of this length.
  [[nodiscard]] std::int64_t scored(std::int64_t generations) const;
};

enum class Finish {
  lively,
  frozen,   ///< Two or more factions live, but under 1% of their cells differ from stillness_lag generations before.
  extinct,  ///< The last two generations are empty; one is not enough under B0.
};

std::string_view to_string(Finish finish);

/// What a faction's share is of.
enum class Score { cells, ground };

/// Reads a game's RunResult. Its values are its Finish, and each faction's mean population. Those of each faction's
/// ground and net conquests, whether it is still moving, and its length follow; a checkpoint may lack these.
/// Factions count from 0.
class GameResult {
 public:
  GameResult(const RunResult& result, int factions) : values_(result.values), factions_(factions) {}

  [[nodiscard]] Finish finish() const { return static_cast<Finish>(values_[0]); }
  [[nodiscard]] bool has_ground() const { return std::ssize(values_) > 1 + factions_; }

  /// The mean population over the scored generations, or the ground in the last one. A faction that has any ground also
  /// keeps those of its first squares that nobody now holds.
  [[nodiscard]] double amount(int faction, Score score = Score::cells) const {
    return values_[1 + faction + (score == Score::ground ? factions_ : 0)];
  }

  /// The faction's fraction of all factions' amounts. If there is nothing, all shares are equal.
  [[nodiscard]] double share(int faction, Score score = Score::cells) const;

  /// The squares that it has taken since the start, less those that it has lost, as a fraction of all squares.
  [[nodiscard]] double conquest(int faction) const { return values_[1 + 2 * factions_ + faction]; }

  /// Whether, in the last quarter, some faction gained more ground than flickering fronts would explain.
  [[nodiscard]] bool is_moving() const { return has_ground() && values_[1 + 3 * factions_] != 0; }

  /// The generations that were played, which `play_on` may have made more than the setting's.
  [[nodiscard]] std::int64_t length(const Setting& setting) const {
    return has_ground() ? static_cast<std::int64_t>(values_.back()) : setting.generations;
  }

 private:
  std::span<const double> values_;
  int factions_;
};

/// One of a tournament's runs.
struct Fixture {
  Game game;
  int setting = 0;
  int alike = 1;                            ///< See GameList.
  const ThumbnailFormat* format = nullptr;  ///< Null if it has no thumbnail.
};

/// A worker that plays the fixtures of a tournament. The schedule must outlive it.
std::unique_ptr<Worker> make_game_worker(const Schedule& schedule, std::function<Fixture(std::int64_t run)> fixture_of,
                                         GameStepper stepper);

inline constexpr int max_entrants = 256;

/// Every two rules play each seed twice, with sides swapped, in each setting. The runs are these games, by setting,
/// pair, trial and side; and then each rule alone, by setting, rule and trial.
class RoundRobin final : public Study {
 public:
  /// Throws InputError past the limits.
  RoundRobin(const std::vector<Rule>& rules, Schedule schedule);

  struct Run {
    int setting = 0;
    std::vector<int> entrants;  ///< Indices into entrants(): two, the lower first, or one for a rule alone.
    int trial = 0;
    bool swapped = false;  ///< Whether the second entrant has the first faction's cells.
  };

  /// Sorted, so that the order in which they were given changes nothing.
  [[nodiscard]] const std::vector<Rule>& entrants() const { return entrants_; }
  [[nodiscard]] const std::vector<Rule>& as_given() const { return given_; }
  [[nodiscard]] const Schedule& schedule() const { return schedule_; }
  [[nodiscard]] const ThumbnailFormat& thumbnail_format(int setting) const { return formats_[setting]; }

  [[nodiscard]] std::int64_t games() const {
    return std::ssize(schedule_.settings) * std::ssize(pairs_) * runs_per_kernel();
  }
  /// On how many seeds each rule runs without an opponent, to measure its density.
  [[nodiscard]] int trials_alone() const;
  [[nodiscard]] Run run(std::int64_t number) const;

  [[nodiscard]] std::int64_t runs() const override;
  [[nodiscard]] double cells(std::int64_t number) const override;
  [[nodiscard]] std::int64_t runs_per_kernel() const override { return std::int64_t{2} * schedule_.seeds.trials; }
  [[nodiscard]] std::int64_t worker_bytes() const override;
  [[nodiscard]] std::string definition() const override;
  [[nodiscard]] std::unique_ptr<Worker> make_worker(const EngineOptions& options,
                                                    std::function<void()> on_progress) const override;

 private:
  [[nodiscard]] Fixture fixture(std::int64_t number) const;

  std::vector<Rule> given_;
  std::vector<Rule> entrants_;
  Schedule schedule_;
  std::vector<Scenario> scenarios_;  ///< Of two factions, for each setting.
  std::vector<std::vector<int>> pairs_;
  std::vector<ThumbnailFormat> formats_;
};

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
