#include "lab/statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/random/random.hpp"

namespace warlife::lab {
namespace {

/// The 97.5th percentile of the normal distribution.
constexpr double z = 1.959964;

/// The 97.5th percentile of Student's t distribution with this many degrees of freedom.
double t_percentile(std::size_t freedom) {
  constexpr std::array first = {12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262};
  if (freedom <= first.size()) return first.at(freedom - 1);
  const auto count = static_cast<double>(freedom);
  return z + (2.3723 + (2.8225 + 2.556 / count) / count) / count;  // a series in 1 / freedom, good to 0.001
}

// Bradley-Terry ratings. The model gives each player i a strength s[i], and says that it beats player j with the chance
// s[i] / (s[i] + s[j]). The data is a matrix, stored by rows: entry [i * players + j] is the points that i took
// from j.
//
// rate() fits the strengths once to all the points. For the intervals it fits them again many times, each time with a
// random weight on every seed's table (a Bayesian bootstrap), and takes percentiles of those fits.

constexpr int bootstrap_resamples = 1000;

/// Finds the strengths of maximum likelihood by fixed-point iteration from their given values, one player at a time.
/// They are scaled to a geometric mean of 1. It stops when no strength changes by more than the fraction `tolerance`.
void fit(const std::vector<double>& points, std::vector<double>& strengths, double tolerance) {
  const std::size_t players = strengths.size();
  for (double change = 1, iterations = 0; change > tolerance && iterations < 10'000; ++iterations) {
    change = 0;
    double log_sum = 0;
    for (std::size_t own = 0; own < players; ++own) {
      double gained = 0;
      double lost = 0;
      for (std::size_t other = 0; other < players; ++other) {
        const double weight = 1 / (strengths[own] + strengths[other]);
        gained += points[own * players + other] * strengths[other] * weight;
        lost += points[other * players + own] * weight;
      }
      change = std::max(change, std::abs(gained / lost / strengths[own] - 1));
      strengths[own] = gained / lost;
      log_sum += std::log(strengths[own]);
    }
    for (double& strength : strengths) strength /= std::exp(log_sum / static_cast<double>(players));
  }
}

/// The weighted sum of all the seeds' tables. Player p also gets `prior[p]` points against every other player.
template <class SeedWeight>
std::vector<double> weighted_totals(const Points& points, SeedWeight seed_weight, const std::vector<double>& prior) {
  const int players = points.players();
  std::vector<double> sums(points.by_seed().front().size());
  for (int cell = 0; cell < std::ssize(sums); ++cell)
    sums[cell] = cell / players == cell % players ? 0 : prior[cell / players];
  for (int seed = 0; const std::vector<double>& table : points.by_seed()) {
    const double weight = seed_weight(seed++);
    for (std::size_t cell = 0; cell < sums.size(); ++cell) sums[cell] += weight * table[cell];
  }
  return sums;
}

double elo(double strength) { return 400 * std::log10(strength); }

}  // namespace

double uniform(int resample, std::int64_t index) {
  return (static_cast<double>(random_block(0, bootstrap_stream, resample, 0, index)[0] >> 12) + 0.5) * 0x1p-52;
}

Estimate with_percentiles(double value, std::vector<double> samples) {
  std::ranges::sort(samples);
  const std::size_t tail = samples.size() / 40;
  return {value, std::min(value, samples[tail]), std::max(value, samples[samples.size() - 1 - tail])};
}

Estimate mean_within(std::span<const double> values, double least, double most) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / std::max(1.0, count);
  least = std::min(least, mean);
  most = std::max(most, mean);
  if (values.size() < 2) return {mean, least, most};
  double variation = 0;
  for (const double value : values) variation += (value - mean) * (value - mean);
  const double half_width = t_percentile(values.size() - 1) * std::sqrt(variation / (count - 1) / count);
  return {mean, std::max(least, mean - half_width), std::min(most, mean + half_width)};
}

Estimate chance_of(double successes, double tries) {
  if (tries == 0) return {0.5, 0, 1};
  const double middle = (successes + z * z / 2) / (tries + z * z);
  const double half_width =
      z * std::sqrt(std::max(0.0, successes * (tries - successes)) / tries + z * z / 4) / (tries + z * z);
  return {successes / tries, std::max(0.0, middle - half_width), std::min(1.0, middle + half_width)};
}

double tail_chance(int hits, int tries, double chance) {
  if (hits == 0 || chance >= 1) return 1;
  // The terms go from all hits down, in logarithms, since the first may be too small for a double.
  double logarithm = tries * std::log(chance);
  double sum = 0;
  for (int count = tries; count >= hits; --count) {
    sum += std::exp(logarithm);
    logarithm += std::log(count * (1 - chance) / ((tries - count + 1) * chance));
  }
  return std::min(1.0, sum);
}

double sign_test(int first, int second) {
  return std::min(1.0, 2 * tail_chance(std::max(first, second), first + second, 0.5));
}

double discovery_threshold(std::vector<double> p_values, double level) {
  std::ranges::sort(p_values);
  const auto count = static_cast<double>(p_values.size());
  for (std::size_t rank = p_values.size(); rank > 0; --rank) {
    if (p_values[rank - 1] * count <= level * static_cast<double>(rank)) return p_values[rank - 1];
  }
  return -1;
}

double Points::taken(int taker, int giver) const {
  double sum = 0;
  for (const std::vector<double>& table : by_seed_) sum += table[taker * players_ + giver];
  return sum;
}

std::vector<Rating> rate(const Points& points) {
  std::vector<double> best(points.players(), 1);
  fit(weighted_totals(
          points, [](int) { return 1.0; }, std::vector(best.size(), 0.5)),
      best, 1e-10);

  std::vector<std::vector<double>> samples(best.size());
  std::vector<double> leads(best.size());
  for (int resample = 0; resample < bootstrap_resamples; ++resample) {
    // Gamma variates, of shape 1 for the seeds and 1/2 for the prior, make Dirichlet weights. The fit ignores their
    // scale, so they need no normalising.
    const auto exponential = [&](int index) { return -std::log(uniform(resample, 3 * std::int64_t{index})); };
    // A player's prior is drawn once, for all its pairs. Separate draws would average out over many opponents, and
    // narrow the interval as if they were evidence.
    std::vector<double> prior(best.size());
    for (int player = 0; player < points.players(); ++player)
      prior[player] = -std::log(uniform(resample, 3 * player + 1)) *
                      std::pow(std::cos(std::numbers::pi * uniform(resample, 3 * player + 2)), 2);
    std::vector<double> strengths = best;
    fit(weighted_totals(points, exponential, prior), strengths, 1e-4);
    for (std::size_t player = 0; player < best.size(); ++player) samples[player].push_back(elo(strengths[player]));
    ++leads[std::ranges::max_element(strengths) - strengths.begin()];
  }
  std::vector<Rating> ratings(best.size());
  for (std::size_t player = 0; player < best.size(); ++player)
    ratings[player] = {with_percentiles(elo(best[player]), samples[player]), leads[player] / bootstrap_resamples};
  return ratings;
}

}  // namespace warlife::lab
