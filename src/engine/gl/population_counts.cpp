#include "engine/gl/population_counts.hpp"

#include <utility>

#include "warlife/error.hpp"
#include "warlife/rules.hpp"

namespace warlife::gl {
namespace {

constexpr std::int64_t count_words = std::int64_t{2} * PopulationCounts::capacity * max_factions;
constexpr int status_words = 2;

}  // namespace

PopulationCounts::PopulationCounts() : counts_(count_words) {
  for (Buffer& copy : copies_) copy = Buffer(status_words + count_words, Buffer::Use::read_back);
}

std::vector<std::uint64_t> PopulationCounts::end_slice(int factions, const Buffer& status) {
  const int generations = std::exchange(generations_, 0);
  Buffer& copy = copies_.at(++iteration_ % 2);
  if (const int words = 2 * generations * factions; words > 0) {
    copy.copy_from(status, 0, 0, status_words);
    copy.copy_from(counts_, 0, status_words, words);
    counts_.set(0, words, 0);
  }
  Slice slice{Fence(), generations, factions, &copy};
  std::vector<std::uint64_t> earlier = drain();
  pending_ = std::move(slice);
  return earlier;
}

std::vector<std::uint64_t> PopulationCounts::drain() {
  const std::optional<Slice> slice = std::exchange(pending_, std::nullopt);
  if (!slice) return {};
  slice->fence.wait();
  if (slice->generations == 0) return {};
  std::vector<std::uint64_t> rows(1 + slice->generations * slice->factions);
  slice->copy->download(std::as_writable_bytes(std::span(rows)));
  if (rows[0] >> 32 != 0) throw RunError("the GL device ran out of room for spontaneous births");
  rows.erase(rows.begin());
  return rows;
}

}  // namespace warlife::gl
