#pragma once

// What the games of a round robin add up to, and which claims they bear out. round_robin_findings.cpp reports it.

#include <array>
#include <vector>

#include "lab/findings.hpp"
#include "lab/statistics.hpp"

namespace warlife::lab {

/// A side's half points in a game of two: 0 for a loss, 1 for a draw and 2 for a win.
int half_points(const GameResult& game, int side, const Scoring& scoring);

/// One side's games.
struct Record {
  std::array<int, 3> rated{};   ///< By half points: lost, drawn and won.
  std::array<int, 3> frozen{};  ///< Likewise, whether they are rated or not.
  int extinct = 0;

  // Sums over all the games, but for those that a checkpoint has no ground for.
  int games = 0;
  int with_ground = 0;
  double shares = 0;
  double conquests = 0;
  std::array<int, 2> half_points_by{};  ///< By cells and by ground.
  int better_by_cells = 0;              ///< Than by ground.
  int gaining = 0;                      ///< At the end.

  int seeds_won = 0;  ///< Those on which it took more points than it gave. Only against one other rule.

  void add(const GameResult& game, int side, const Scoring& scoring);

  [[nodiscard]] int rated_games() const { return rated[0] + rated[1] + rated[2]; }
  [[nodiscard]] Estimate score() const { return chance_of(rated[2] + rated[1] / 2.0, rated_games()); }
  [[nodiscard]] double score_by_cells() const { return half_points_by[0] / 2.0 / games; }
  [[nodiscard]] double score_by_ground() const { return half_points_by[1] / 2.0 / std::max(1, with_ground); }
};

enum class Verdict { unclear, truce, wins, loses };

/// How one rule fares against another.
struct Meeting {
  Record record;
  Verdict verdict = Verdict::unclear;
  bool has_edge = false;           ///< Whether it wins more games than the other, but too few for a verdict.
  bool is_firm = false;            ///< Whether a win would stand even if it were the only one among all the pairs.
  bool is_gaining = false;         ///< Whether the games that have not ended are going its way.
  bool scores_disagree = false;    ///< By cells and by ground.
  bool settings_disagree = false;  ///< In a sweep.
};

/// Of one setting, or of all together.
class Standings {
 public:
  Standings(const RoundRobin& study, const RunResults& results, const Scoring& scoring, int setting);

  /// All the settings together, given each one's standings. Their games share seeds, so the claims come from those: a
  /// verdict is that of most settings, unless they disagree.
  Standings(const RoundRobin& study, const RunResults& results, const Scoring& scoring,
            const std::vector<Standings>& settings);

  [[nodiscard]] int entrants() const { return static_cast<int>(totals_.size()); }
  [[nodiscard]] const Meeting& meeting(int own, int other) const { return meetings_[own * entrants() + other]; }
  [[nodiscard]] const Record& total(int entrant) const { return totals_[entrant]; }
  [[nodiscard]] const Rating& rating(int entrant) const { return ratings_[entrant]; }
  [[nodiscard]] double density_alone(int entrant) const { return densities_[entrant]; }
  [[nodiscard]] bool settings_disagree() const;

  /// Those that it wins against.
  [[nodiscard]] std::vector<int> beaten_by(int entrant) const;

  /// The few entrants among which the best is, with a chance of 95%, likeliest first. Each has beaten some other.
  /// Empty if that cannot be said.
  [[nodiscard]] std::vector<int> contenders() const;

  /// Three entrants, each of whom wins against the next.
  struct Cycle {
    std::array<int, 3> entrants{};
    double weakest = 0;  ///< The least of the three scores.
    bool is_firm = false;
  };

  /// The firm ones come first, and within each group those with the highest `weakest`.
  [[nodiscard]] std::vector<Cycle> cycles() const;

 private:
  void add_games(const RoundRobin& study, const RunResults& results, const Scoring& scoring, int first, int end);
  void test_claims(double level, Score score, bool may_be_truce);

  std::vector<Meeting> meetings_;
  std::vector<Record> totals_;
  std::vector<Rating> ratings_;
  std::vector<double> densities_;
};

}  // namespace warlife::lab
