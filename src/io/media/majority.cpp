// A window slides down the picture. For each faction it keeps a count of its pixels in each column, and a row's sums
// are then made from neighbouring columns, in runs of 1, 2, 4 and 8. Every loop is over bytes, and is vectorised.

#include "io/media/majority.hpp"

#include <algorithm>
#include <cassert>
#include <functional>

namespace warlife {
namespace {

using Counts = std::vector<std::uint8_t>;

/// `change` is 1, or 255 to take the row off again.
void count_row(const std::uint8_t* __restrict row, int width, std::uint8_t state, std::uint8_t change,
               std::uint8_t* __restrict counts) {
  for (int x = 0; x < width; ++x) counts[x] = static_cast<std::uint8_t>(counts[x] + (row[x] == state ? change : 0));
}

/// Sets each of the `sums` to that of `length` columns from its own on. `runs` is scratch memory.
void sum_columns(const Counts& columns, int length, Counts& runs, Counts& sums) {
  runs = columns;
  std::ranges::fill(sums, 0);
  for (int run = 1, summed = 0; run <= length; run *= 2) {
    if ((length & run) != 0) {
      std::transform(sums.begin(), sums.end(), runs.begin() + summed, sums.begin(), std::plus<std::uint8_t>());
      summed += run;
    }
    if (2 * run <= length)
      std::transform(runs.begin() + run, runs.end(), runs.begin(), runs.begin(), std::plus<std::uint8_t>());
  }
}

void take_lead(const std::uint8_t* __restrict sums, int width, std::uint8_t state, std::uint8_t* __restrict most,
               std::uint8_t* __restrict leaders) {
  for (int x = 0; x < width; ++x) {
    const std::uint8_t leader = leaders[x];
    leaders[x] = sums[x] > most[x] ? state : leader;
    most[x] = std::max(most[x], sums[x]);
  }
}

}  // namespace

std::vector<std::uint8_t> majorities(const std::vector<std::uint8_t>& states, Size size, int factions, int reach) {
  assert(reach >= 0 && reach <= max_majority_reach);
  if (reach == 0) return states;
  const auto start_of = [&](int y) { return static_cast<std::size_t>(y) * size.width; };
  std::vector<std::uint8_t> leaders(states.size());
  std::vector<Counts> columns(factions, Counts(size.width + 2 * reach));  // with an empty margin on either side
  Counts runs;
  Counts sums(size.width);
  Counts most(size.width);
  for (int y = -reach; y < size.height; ++y) {
    std::ranges::fill(most, 0);
    for (std::uint8_t state = 1; Counts & own : columns) {
      if (y + reach < size.height) count_row(&states[start_of(y + reach)], size.width, state, 1, &own[reach]);
      if (y > reach) count_row(&states[start_of(y - reach - 1)], size.width, state, 255, &own[reach]);
      if (y >= 0) {
        sum_columns(own, 2 * reach + 1, runs, sums);
        take_lead(sums.data(), size.width, state, most.data(), &leaders[start_of(y)]);
      }
      ++state;
    }
  }
  return leaders;
}

}  // namespace warlife
