#include "lab/studies/profile.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace warlife::lab {
namespace {

/// The key with the highest count. A tie goes to the greatest key.
template <class T>
T commonest(const std::map<T, int>& counts) {
  return std::max_element(counts.rbegin(), counts.rend(),
                          [](const auto& first, const auto& second) { return first.second < second.second; })
      ->first;
}

}  // namespace

Behaviour classify(const Traits& traits) {
  if (traits.period > 1) return Behaviour::periodic;
  if (traits.period == 1)
    return traits.density == 0 ? Behaviour::empty : traits.density == 1 ? Behaviour::full : Behaviour::still;
  const double by_chance = 2 * traits.density * (1 - traits.density);  // the turnover of a world with no memory
  if (traits.turnover <= 0.1 * by_chance) return Behaviour::quiet;
  return traits.turnover >= 0.8 * by_chance && traits.entropy >= 0.5 ? Behaviour::chaotic : Behaviour::complex;
}

Profile::Profile(std::span<const RunResult> trials) {
  const auto count = static_cast<double>(trials.size());
  std::map<double, int> periods;
  std::map<Behaviour, int> behaviours;
  for (const RunResult& result : trials) {
    const Traits own = Traits::of(result);
    for (const auto trait : {&Traits::density, &Traits::activity, &Traits::entropy, &Traits::damage, &Traits::turnover})
      traits.*trait += own.*trait / count;
    ++behaviours[classify(own)];
    if (own.period == 0) continue;
    ++settled;
    ++periods[own.period];
    traits.settle_time += own.settle_time;
  }
  const bool mostly_settled = 2 * settled > count;
  std::erase_if(behaviours, [&](const auto& entry) { return (entry.first <= Behaviour::periodic) != mostly_settled; });
  behaviour = commonest(behaviours);
  if (settled > 0) {
    traits.settle_time /= settled;
    traits.period = commonest(periods);
  }
  double variation = 0;
  for (const RunResult& result : trials) variation += std::pow(Traits::of(result).density - traits.density, 2);
  density_deviation = std::sqrt(variation / std::max(1.0, count - 1));
}

}  // namespace warlife::lab
