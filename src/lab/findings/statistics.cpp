#include "lab/findings/statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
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

}  // namespace warlife::lab
