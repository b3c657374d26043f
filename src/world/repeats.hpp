#pragma once

// Finding where a world repeats, from something that was noted of each generation: a hash, or its population.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "warlife/sparse_patch.hpp"

namespace warlife {

/// Tells patches with the same number of planes apart. It is never stored, so it may change.
std::uint64_t hash_of(const Patch& cells);
std::uint64_t hash_of(const SparsePatch& cells);

/// How many generations ago the world was last as it is now. `earlier` ends with the generation before this one.
template <class Notes, class Predicate>
std::optional<int> last_seen_ago(const Notes& earlier, Predicate is_as_now) {
  const auto found = std::find_if(earlier.rbegin(), earlier.rend(), is_as_now);
  if (found == earlier.rend()) return std::nullopt;
  return static_cast<int>(found - earlier.rbegin()) + 1;
}

/// The first index from which the values repeat with this period.
template <class Values>
std::int64_t start_of_repetition(const Values& values, int period) {
  std::size_t start = values.size() - period;
  while (start > 0 && values[start - 1] == values[start - 1 + period]) --start;
  return static_cast<std::int64_t>(start);
}

/// The least period, up to half the length, over which every value gains the same.
std::optional<int> period_of(std::span<const std::int64_t> values);

/// The same, if the values gain nothing.
std::optional<int> cycle_of(std::span<const std::int64_t> values);

}  // namespace warlife
