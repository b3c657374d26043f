#pragma once

// The two kinds of tournament. tournament.cpp plays and measures the games of both, and GameResult::conqueror() says
// who has won one. standings.cpp and repeated_war.cpp add them up.

#include "lab/nursery.hpp"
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

/// One of a tournament's runs.
struct Fixture {
  Game game;
  int setting = 0;
  int alike = 1;                            ///< See GameList.
  const ThumbnailFormat* format = nullptr;  ///< Null if it has no thumbnail.
};

/// Games on a schedule, which are all played and scored alike. A kind of tournament says only which games those are.
class Tournament : public Study {
 public:
  [[nodiscard]] const Schedule& schedule() const { return schedule_; }
  [[nodiscard]] const ThumbnailFormat& thumbnail_format(int setting) const { return formats_[setting]; }

  /// The rules in the order in which they were given; none if a scenario was.
  [[nodiscard]] const std::vector<Rule>& as_given() const { return given_; }

  RunResults play(Chunk runs, Worker& worker) const final;

 protected:
  explicit Tournament(Schedule schedule) : schedule_(std::move(schedule)) {}

  [[nodiscard]] virtual Fixture fixture(std::int64_t number) const = 0;

  Schedule schedule_;
  std::vector<Rule> given_;
  std::vector<Scenario> scenarios_;       ///< For each setting.
  std::vector<ThumbnailFormat> formats_;  ///< Likewise.
};

/// Every two rules play each seed twice, with sides swapped, in each setting. The runs are these games, by setting,
/// pair, trial and side; and then each rule alone, by setting, rule and trial.
class RoundRobin final : public Tournament {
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
  [[nodiscard]] RunResult::Fields blank_result(std::int64_t number) const override;

 private:
  [[nodiscard]] Fixture fixture(std::int64_t number) const override;

  std::vector<Rule> entrants_;
  std::vector<std::vector<int>> pairs_;
};

/// One whole war, played over many seeds in each setting. The runs are by setting, then trial.
class RepeatedWar final : public Tournament {
 public:
  /// Repeats a scenario. `file` is its name in view commands. Throws InputError if the scenario does not fit a setting.
  RepeatedWar(const Scenario& scenario, std::string file, const Schedule& schedule);

  /// The same with a scenario for each setting, since a pattern's place can depend on the world's size.
  RepeatedWar(std::vector<Scenario> scenarios, std::string file, Schedule schedule);

  /// A melee: one world with a faction for each rule. Most layouts are not quite fair, so with each trial the factions
  /// rotate by one starting place.
  RepeatedWar(const std::vector<Rule>& rules, const Schedule& schedule);

  [[nodiscard]] bool is_melee() const { return file_.empty(); }
  [[nodiscard]] const std::string& file() const { return file_; }

  /// The factions that are scored: those that there are at the end.
  [[nodiscard]] const RuleSet& factions(int setting) const { return factions_[setting]; }

  /// Otherwise every seed gives the same game.
  [[nodiscard]] bool depends_on_seed(int setting) const;

  [[nodiscard]] std::string view_command(int setting, int trial) const;

  /// To the scenario under that setting; nothing for a melee, or if no link can hold it.
  [[nodiscard]] std::optional<std::string> link(int setting) const;

  [[nodiscard]] std::int64_t runs() const override { return std::ssize(schedule_.settings) * schedule_.seeds.trials; }
  [[nodiscard]] double cells(std::int64_t run) const override {
    return schedule_.settings[run / schedule_.seeds.trials].cells();
  }
  [[nodiscard]] bool shares_worlds() const override;
  [[nodiscard]] std::int64_t worker_bytes() const override;
  [[nodiscard]] std::string definition() const override;
  [[nodiscard]] RunResult::Fields blank_result(std::int64_t number) const override;

 private:
  [[nodiscard]] Fixture fixture(std::int64_t number) const override;

  std::string file_;
  std::vector<RuleSet> factions_;
};

}  // namespace warlife::lab
