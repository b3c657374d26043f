#include "lab/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/random.hpp"

namespace warlife::lab {

double uniform(int round, std::int64_t index) {
  return (static_cast<double>(random_block(0, bootstrap_stream, round, 0, index)[0] >> 12) + 0.5) * 0x1p-52;
}

Estimate with_percentiles(double value, std::vector<double> samples) {
  std::ranges::sort(samples);
  const std::size_t tail = samples.size() / 40;
  return {value, std::min(value, samples[tail]), std::max(value, samples[samples.size() - 1 - tail])};
}

Estimate mean_share(std::span<const double> shares) {
  const auto count = static_cast<double>(shares.size());
  const double mean = std::accumulate(shares.begin(), shares.end(), 0.0) / std::max(1.0, count);
  if (shares.size() < 2) return {mean, 0, 1};
  std::vector<double> means(bootstrap_rounds);
  for (int round = 0; round < bootstrap_rounds; ++round) {
    for (std::int64_t draw = 0; draw < std::ssize(shares); ++draw)
      means[round] += shares[static_cast<std::size_t>(uniform(round, draw) * count)] / count;
  }
  return with_percentiles(mean, std::move(means));
}

Estimate chance_of(double successes, double tries) {
  if (tries == 0) return {0.5, 0, 1};
  constexpr double z = 1.959964;
  const double middle = (successes + z * z / 2) / (tries + z * z);
  const double reach =
      z * std::sqrt(std::max(0.0, successes * (tries - successes)) / tries + z * z / 4) / (tries + z * z);
  return {successes / tries, std::max(0.0, middle - reach), std::min(1.0, middle + reach)};
}

}  // namespace warlife::lab
