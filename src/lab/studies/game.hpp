#pragma once

#include <span>

#include "lab/run/study.hpp"
#include "lab/studies/arena.hpp"
#include "lab/studies/sketch.hpp"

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

}  // namespace warlife::lab
