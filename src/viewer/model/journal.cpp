#include "viewer/model/journal.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/planes.hpp"
#include "core/transforms.hpp"
#include "warlife/error.hpp"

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
  entries_.push_back(std::move(entry));
  // Reversals only save time, so the old ones go.
  for (; reversal_bytes_ > most_reversal_bytes; ++first_reversal_) {
    if (const auto old = std::exchange(entries_[first_reversal_].reversal, std::nullopt))
      reversal_bytes_ -= bytes_of(old->cells);
  }
  return static_cast<int>(entries_.size()) - 1;
}

std::vector<int> Journal::path(int first, int last) const {
  std::vector<int> entries;
  for (; last > first; last = at(last).parent) entries.push_back(last);
  std::ranges::reverse(entries);
  return entries;
}

bool Journal::leads_to(Moment earlier, Moment later) const {
  for (; later.entry > earlier.entry; later.entry = at(later.entry).parent)
    later.generation = at(later.entry).event.generation;
  return later.entry == earlier.entry && earlier.generation <= later.generation;
}

std::int64_t Journal::parting(Moment first, Moment second) const {
  std::int64_t generation = std::min(first.generation, second.generation);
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

std::vector<Event> reconciled(std::span<const Event> events, RuleSet before, RuleSet after) {
  // The rules go on both as they would have and as they will; `ids` tells which faction of the one is which of the
  // other.
  std::map<FactionId, FactionId> ids;
  for (int number = 1; number <= before.size(); ++number) {
    if (after.find(before.id(number))) ids[before.id(number)] = before.id(number);
  }
  const auto number_after = [&](int number) {
    const auto id = ids.find(before.id(number));
    return id == ids.end() ? std::nullopt : after.find(id->second);
  };
  const auto follow = [&](std::string& name) {
    const auto old = before.find(name);
    const auto number = old ? number_after(*old) : std::nullopt;
    if (number) name = after.faction(*number).name;
    return !old || number;
  };

  std::vector<Event> kept;
  for (const Event& planned : events) {
    Event event = planned;
    event.treaties.clear();
    for (Event::Treaty treaty : planned.treaties) {
      if (follow(treaty.first) && follow(treaty.second)) event.treaties.push_back(treaty);
    }
    bool possible = follow(event.faction) && (event.edits_rules() || event.fill || !event.patterns.empty());
    planned.apply(before);
    try {
      if (possible) event.apply(after);
    } catch (const InputError&) {
      possible = false;
    }
    if (!possible) continue;
    if (event.change == Event::Change::add) ids[before.id(before.size())] = after.id(after.size());
    std::vector<int> states(before.size() + 1);
    for (int number = 1; number <= before.size(); ++number) states[number] = number_after(number).value_or(0);
    for (Placement& pattern : event.patterns) {
      if (!pattern.erases) pattern.cells = renumbered(pattern.cells, states);
    }
    kept.push_back(std::move(event));
  }
  return kept;
}

}  // namespace warlife::viewer
