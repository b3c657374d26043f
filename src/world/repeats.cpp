#include "world/repeats.hpp"

#include <xxhash.h>

#include <vector>

#include "core/cells/planes.hpp"
#include "core/cells/sparse.hpp"

namespace warlife {

std::uint64_t hash_of(const Patch& cells) {
  const std::size_t bytes = std::size_t{8} * Planes::row_words(cells) * Planes::count(cells) * cells.size().height;
  return XXH3_64bits(Planes::row(cells, 0, 0), bytes) ^ static_cast<std::uint64_t>(cells.size().width) << 32;
}

std::uint64_t hash_of(const SparsePatch& cells) {
  const std::string bytes = tree_bytes(cells);
  return XXH3_64bits(bytes.data(), bytes.size());
}

std::optional<int> period_of(std::span<const std::int64_t> values) {
  if (values.size() < 2) return std::nullopt;
  // That is the period of the gains, which follows from the longest run of them that is both their start and their end.
  // Knuth, Morris and Pratt's table finds it in linear time.
  const auto gain = [&](std::size_t index) { return values[index + 1] - values[index]; };
  std::vector<std::size_t> runs(values.size() - 1);
  for (std::size_t index = 1; index < runs.size(); ++index) {
    std::size_t run = runs[index - 1];
    while (run > 0 && gain(index) != gain(run)) run = runs[run - 1];
    runs[index] = gain(index) == gain(run) ? run + 1 : 0;
  }
  const std::size_t period = runs.size() - runs.back();
  if (2 * period > values.size()) return std::nullopt;
  return static_cast<int>(period);
}

std::optional<int> cycle_of(std::span<const std::int64_t> values) {
  const std::optional<int> period = period_of(values);
  return period && values[*period] == values[0] ? period : std::nullopt;
}

}  // namespace warlife
