#include "viewer/model/sim/journal.hpp"

#include <algorithm>
#include <utility>

#include "core/cells/planes.hpp"

namespace warlife::viewer {
namespace {

constexpr std::int64_t most_reversal_bytes = 64'000'000;

std::int64_t bytes_of(const std::vector<Placement>& patterns) {
  std::int64_t bytes = 0;
  for (const Placement& pattern : patterns) bytes += Planes::bytes(pattern.cells.size(), pattern.cells.capacity());
  return bytes;
}

}  // namespace

int Journal::add(Entry entry) {
  bytes_ += static_cast<std::int64_t>(sizeof entry) + bytes_of(entry.event.patterns);
  if (entry.reversal) reversal_bytes_ += bytes_of(entry.reversal->cells);
  entries_.push_back(std::make_shared<Entry>(std::move(entry)));
  // Without its reversal an entry is still undone, by replaying. So the oldest are dropped to bound the memory.
  for (; reversal_bytes_ > most_reversal_bytes; ++first_reversal_) {
    if (const auto old = std::exchange(entries_[first_reversal_]->reversal, std::nullopt))
      reversal_bytes_ -= bytes_of(old->cells);
  }
  return size() - 1;
}

std::vector<int> Journal::path(int first, int last) const {
  std::vector<int> entries;
  for (; last > first; last = at(last).parent) entries.push_back(last);
  std::ranges::reverse(entries);
  return entries;
}

bool Journal::leads_to(Moment earlier, Moment later) const {
  // Walk up the tree from `later`. Before an event, that branch had got no further than the event's generation.
  for (; later.entry > earlier.entry; later.entry = at(later.entry).parent)
    later.generation = at(later.entry).event.generation;
  return later.entry == earlier.entry && earlier.generation <= later.generation;
}

std::int64_t Journal::first_divergence(Moment first, Moment second) const {
  std::int64_t generation = std::min(first.generation, second.generation);
  // Walk up to the common ancestor. A parent always has a lower number than its child.
  while (first.entry != second.entry) {
    int& newer = first.entry > second.entry ? first.entry : second.entry;
    generation = std::min(generation, at(newer).event.generation);
    newer = at(newer).parent;
  }
  return generation;
}

int Journal::last_edit(int entry) const {
  while (entry >= 0 && at(entry).scheduled) entry = at(entry).parent;
  return entry;
}

}  // namespace warlife::viewer
