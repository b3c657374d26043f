#include <algorithm>
#include <array>
#include <bit>
#include <cassert>

#include "circuit/decision.hpp"
#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"

namespace warlife {
namespace {

using Cells = std::vector<int>;

/// The state after this one among those that a neighbour can have; 0 after the last.
int next_state(int state, FactionSet counted) {
  const std::uint64_t later = counted & ~low_bits(state + 1);
  return later == 0 ? 0 : std::countr_zero(later);
}

/// Every way to pick this many neighbours when their order does not matter.
std::vector<Cells> picks(int count, FactionSet counted) {
  std::vector<Cells> all(1);
  for (int picked = 0; picked < count; ++picked) {
    std::vector<Cells> longer;
    for (const Cells& cells : all) {
      int state = cells.empty() ? 0 : cells.back();
      do {
        longer.emplace_back(cells).push_back(state);
      } while ((state = next_state(state, counted)) != 0);
    }
    all = std::move(longer);
  }
  return all;
}

int count(const Cells& cells, FactionSet set) {
  return static_cast<int>(std::ranges::count_if(cells, [=](int state) { return has_bit(set, state); }));
}

/// An unfinished sum is the sum of the three rows' low bits, then the sum of their high bits.
int unfinished_sum(int above, int middle, int below) {
  int digits = 0;
  for (const int sum : {above, middle, below}) digits += sum % 2 + sum / 2 * 4;
  return digits;
}

/// Where letters matter, so does the place of each neighbour.
Samples every_neighbourhood(const Decision& decision) {
  assert(decision.unfinished_sums);
  const int planes = planes_for(decision.highest_state);
  Samples samples;
  std::array<int, 9> cells{};  // the neighbours row by row, and then the centre
  const auto advance = [&](int& state) {
    state = &state == &cells.back() ? (state + 1) % (decision.highest_state + 1) : next_state(state, decision.counted);
    return state != 0;
  };
  do {
    const auto arrangement_of = [&](FactionSet set) {
      unsigned arrangement = 0;
      for (int place = 0; place < 8; ++place) arrangement |= has_bit(set, cells.at(place)) ? 1U << place : 0;
      return arrangement;
    };
    Samples::Sample sample;
    sample.add(cells.back(), planes);
    for (const FactionSet set : decision.arranged_sets) sample.add(arrangement_of(set), 8);
    for (const FactionSet set : decision.sets) {
      const unsigned own = arrangement_of(set);
      const int centre = static_cast<int>(decision.sums_include_centre && has_bit(set, cells.back()));
      sample.add(unfinished_sum(std::popcount(own & 7), std::popcount(own >> 3 & 3) + centre, std::popcount(own >> 5)),
                 4);
    }
    samples.add(sample.add(low_bits(planes), planes));
  } while (std::ranges::any_of(cells, advance));
  return samples;
}

}  // namespace

Samples possible_inputs(const Decision& decision) {
  if (!decision.arranged_sets.empty()) return every_neighbourhood(decision);
  Samples samples;
  const int planes = planes_for(decision.highest_state);
  const auto add_each_centre = [&](const auto& digits) {
    for (int centre = 0; centre <= decision.highest_state; ++centre) {
      Samples::Sample sample;
      sample.add(centre, planes);
      for (const FactionSet set : decision.sets) {
        sample.add(digits(set, static_cast<int>(decision.sums_include_centre && has_bit(set, centre))), 4);
      }
      samples.add(sample.add(low_bits(planes), planes));
    }
  };

  if (!decision.unfinished_sums) {
    for (const Cells& neighbours : picks(8, decision.counted)) {
      add_each_centre([&](FactionSet set, int centre) { return count(neighbours, set) + centre; });
    }
    return samples;
  }

  const std::vector<Cells> rows = picks(3, decision.counted);
  for (const Cells& beside : picks(2, decision.counted)) {
    for (auto above = rows.begin(); above != rows.end(); ++above) {
      for (auto below = above; below != rows.end(); ++below) {
        add_each_centre([&](FactionSet set, int centre) {
          return unfinished_sum(count(*above, set), count(beside, set) + centre, count(*below, set));
        });
      }
    }
  }
  return samples;
}

}  // namespace warlife
