#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace warlife::lab {

/// An estimate, and the interval that holds the true value with a chance of 95%.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// A random number above 0 and below 1 for the bootstrap. It depends only on its arguments, so that the same results
/// always give the same intervals.
double uniform(int resample, std::int64_t index);

/// An estimate whose interval is the middle 95% of the samples, widened if need be to hold the value.
Estimate with_percentiles(double value, std::vector<double> samples);

/// The mean of independent values from `least` to `most`, with Student's t interval, since a bootstrap's is far too
/// narrow for few samples. With fewer than two values the interval is that whole range.
Estimate mean_within(std::span<const double> values, double least, double most);

/// The chance of success, with Wilson's score interval. The counts may be fractions.
Estimate chance_of(double successes, double tries);

/// The chance that a study of equals may make any one kind of claim: that a rule is better, that games are still
/// moving, or that cells and ground disagree. It is well under the one in twenty that the docs promise.
inline constexpr double significance = 0.025;

/// The chance of at least so many hits in the tries, if each is one by this chance.
double tail_chance(int hits, int tries, double chance);

/// The chance that a fair coin gives counts as far apart as these, either way.
double sign_test(int first, int second);

/// The greatest of these p-values that counts as a finding, by Benjamini and Hochberg's rule; -1 if none does.
double discovery_threshold(std::vector<double> p_values, double level);

/// The points that each player took from each other player, with a table for each seed. A pair's games on one seed
/// share out 1 point, or less if games were left out.
class Points {
 public:
  Points(int players, int seeds)
      : players_(players), by_seed_(seeds, std::vector<double>(std::size_t{1} * players * players)) {}

  [[nodiscard]] int players() const { return players_; }
  [[nodiscard]] const std::vector<std::vector<double>>& by_seed() const { return by_seed_; }

  void add(int seed, int taker, int giver, double points) { by_seed_[seed][taker * players_ + giver] += points; }

  /// The points that `taker` took from `giver`, summed over all seeds.
  [[nodiscard]] double taken(int taker, int giver) const;

 private:
  int players_;
  std::vector<std::vector<double>> by_seed_;
};

struct Rating : Estimate {
  double best_chance = 0;  ///< That no other player is stronger.
};

/// Bradley-Terry ratings on the Elo scale, with a mean of 0: a lead of 400 is odds of 10 to 1.
///
/// Each player gets an extra half point against every other. That is Jeffreys' prior for a pair, and keeps the rating
/// of an unbeaten player finite. The intervals come from a Bayesian bootstrap. It reweights whole seeds, since the
/// games of one seed are not independent. It reweights the prior too, or else winning all of a few seeds would look
/// certain.
std::vector<Rating> rate(const Points& points);

}  // namespace warlife::lab
