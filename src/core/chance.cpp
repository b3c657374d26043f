#include "core/chance.hpp"

#include <cassert>
#include <limits>

namespace warlife {
namespace {

constexpr std::uint64_t certain = std::numeric_limits<std::uint64_t>::max();

/// The product of two fractions in units of 2^-64, rounded down.
std::uint64_t times(std::uint64_t first, std::uint64_t second) {
  std::uint64_t high = 0;
  mulhilo64(first, second, &high);
  return high;
}

}  // namespace

Chance::Chance(int faction, std::uint64_t odds) : faction_(faction) {
  assert(odds >= 1);
  while (side_bits_ < max_side_bits && (std::uint64_t{1} << 2 * side_bits_) < odds) ++side_bits_;
  misses_.push_back(certain - certain / odds);
  for (int power = 0; power < 2 * side_bits_; ++power) misses_.push_back(times(misses_.back(), misses_.back()));
}

int Chance::gap(std::uint64_t draw) const {
  if (draw < misses_.back()) return 1 << 2 * side_bits_;
  std::uint64_t all_miss = certain;
  int cells = 0;
  for (int power = 2 * side_bits_ - 1; power >= 0; --power) {
    const std::uint64_t longer = times(all_miss, misses_[power]);
    const bool missed = draw < longer;
    all_miss = missed ? longer : all_miss;
    cells |= static_cast<int>(missed) << power;
  }
  return cells;
}

std::vector<Chance> chances_of(const RuleSet& rules) {
  std::vector<Chance> chances;
  for (int number = 1; number <= rules.size(); ++number) {
    if (const std::uint64_t odds = rules.faction(number).spontaneous; odds != 0) chances.emplace_back(number, odds);
  }
  return chances;
}

double hits_per_cell(const RuleSet& rules) {
  double hits = 0;
  for (const Faction& faction : rules.factions()) {
    if (faction.spontaneous != 0) hits += 1 / static_cast<double>(faction.spontaneous);
  }
  return hits;
}

}  // namespace warlife
