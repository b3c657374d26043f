#include "viewer/model/sim/journal.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/access.hpp"
#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/cells/sparse.hpp"
#include "core/history_store.hpp"
#include "core/os/machine.hpp"
#include "engine/engine.hpp"
#include "io/scenario/scenario_writer.hpp"
#include "world/world_access.hpp"

namespace warlife::viewer {
namespace {

constexpr std::int64_t most_reversal_bytes = 64'000'000;

std::int64_t bytes_of(const std::vector<Placement>& patterns) {
  std::int64_t bytes = 0;
  for (const Placement& pattern : patterns) bytes += bytes_in(pattern.cells);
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

// A keyframe is stored as a Scenario that resumes from patches in memory, as a snapshot's resumes from a file, so
// World::restart() can load it. It has the rules, the history, the events still to come, and the cells: all of them for
// a dense world, and only the occupied rectangles for a sparse one. A tree is copied as a pattern.
//
// Keyframes of every branch of the journal share one list, in the order in which they were taken.

namespace {

constexpr std::size_t most_keyframes = 256;

/// Rectangles of a few megabytes each that cover the cells. The engine counts the world at one pixel for each
/// `side` by `side` cells, and each row of pixels gives one rectangle, from its first occupied pixel to its last.
std::vector<Rect> occupied_parts(const World& world) {
  constexpr int side = 256;
  std::vector<Rect> parts;
  for (const Rect region : WorldAccess::engine(world).occupied_regions(Rect::of(world.size()))) {
    const int columns = ceil_div(region.width, side);
    const int step = side * std::max(1, (1 << 16) / columns);
    for (int top = region.y; top < region.bottom(); top += step) {
      const Rect rows = intersection(region, {region.x, top, region.width, step});
      const Summary summary = WorldAccess::engine(world).count_states(rows, side, world.rules().highest_state());
      for (int y = 0; y < ceil_div(rows.height, side); ++y) {
        Rect part;
        for (int x = 0; x < columns; ++x) {
          if (std::ranges::max(summary.counts(x, y)) != 0)
            part = hull(part, {rows.x + x * side, top + y * side, side, side});
        }
        for_each_row_range(intersection(part, rows), [&](Rect row_range) { parts.push_back(row_range); });
      }
    }
  }
  return parts;
}

}  // namespace

std::int64_t living_cells(const History& history) {
  return static_cast<std::int64_t>(std::reduce(history.latest().begin(), history.latest().end()));
}

bool Keyframes::add(const World& world, Moment moment, std::int64_t budget) {
  // Searching for the empty areas costs time, so it is done only for a sparse world whose engine has not done it.
  std::vector<Rect> parts;
  std::vector<Placement> tree;
  if (WorldAccess::engine(world).keeps_tree()) {
    tree = {living_cells_of(WorldAccess::engine(world))};
  } else if (world.edges() == Edges::unbounded || living_cells(world.history()) > world.size().area() / 1000) {
    for_each_occupied_part(WorldAccess::engine(world), range_of(world.size(), world.edges()),
                           [&](Rect part) { parts.push_back(part); });
  } else {
    parts = occupied_parts(world);
  }
  const HistoryStore& store = Access::store(world.history());
  std::int64_t bytes = bytes_of(tree) + 8 * static_cast<std::int64_t>(store.open_values() + 2 * store.landings.size());
  for (const Rect& part : parts) bytes += Planes::bytes(part.size(), world.rules().highest_state());
  if (bytes > budget || bytes > available_memory() / 2) return false;
  trim(budget - bytes);

  auto cells = std::make_shared<std::vector<std::pair<Point, Patch>>>();
  for (const Rect& part : parts) cells->emplace_back(part.corner(), world.read(part));
  Scenario scenario = setting_of(world);
  scenario.patterns = std::move(tree);
  scenario.events.assign(world.events().begin(), world.events().end());
  scenario.resumed =
      std::make_shared<Resumption>(Resumption{world.size(), world.history(), [cells](const Resumption::Sink& sink) {
                                                for (const auto& [corner, patch] : *cells) sink(corner, patch);
                                              }});
  frames_.push_back({moment, std::move(scenario), bytes, next_serial_++});
  return true;
}

void Keyframes::trim(std::int64_t budget) {
  while (!frames_.empty() && (bytes() > budget || frames_.size() >= most_keyframes)) {
    // Drop the keyframe that leaves the smallest gap relative to its age, both counted in serial numbers. The gaps then
    // grow in proportion to age.
    const auto cost = [&](std::size_t index) {
      const int earlier = index == 0 ? -1 : frames_[index - 1].serial;
      const int later = index + 1 == frames_.size() ? next_serial_ : frames_[index + 1].serial;
      return 1.0 * (later - earlier) / (next_serial_ - frames_[index].serial);
    };
    std::size_t cheapest = 0;
    for (std::size_t index = 1; index < frames_.size(); ++index) {
      if (cost(index) < cost(cheapest)) cheapest = index;
    }
    frames_.erase(frames_.begin() + static_cast<std::ptrdiff_t>(cheapest));
  }
}

const Keyframes::Keyframe* Keyframes::before(Moment moment, const Journal& journal) const {
  const auto order = [](const Keyframe& frame) { return std::pair(frame.moment.generation, frame.moment.entry); };
  const Keyframe* best = nullptr;
  for (const Keyframe& frame : frames_) {
    if ((best == nullptr || order(frame) > order(*best)) && journal.leads_to(frame.moment, moment)) best = &frame;
  }
  return best;
}

std::int64_t Keyframes::bytes() const {
  return std::transform_reduce(frames_.begin(), frames_.end(), std::int64_t{0}, std::plus{},
                               [](const Keyframe& frame) { return frame.bytes; });
}

}  // namespace warlife::viewer
