#pragma once

// What a Timeline goes back with: the events that have happened to a world, and copies of it at some moments.

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "warlife/world.hpp"

namespace warlife::viewer {

/// A generation, and the last event that has happened. A world is deterministic, so these two fix its whole state.
struct Moment {
  std::int64_t generation = 0;
  int entry = -1;  ///< The event's number in the journal; -1 before the first event.

  bool operator==(const Moment&) const = default;
};

/// Every event that has happened to a world. Entries are numbered in the order in which they were added, and are never
/// removed. Each names the entry before it as its parent, so they form a tree: an edit after an undo starts a branch.
/// A copy shares the entries. Another thread may read it, apart from the reversals.
class Journal {
 public:
  /// The rules and the cells as they were before a small event, so that it can be undone without replaying.
  struct Reversal {
    RuleSet rules;
    std::vector<Placement> cells;
  };

  struct Entry {
    Event event;
    int parent = -1;
    bool scheduled = false;  ///< Whether it comes from the scenario, so that World::advance() applies it.
    std::optional<Reversal> reversal;
  };

  /// Returns the new entry's number.
  int add(Entry entry);

  [[nodiscard]] const Entry& at(int entry) const { return *entries_.at(entry); }
  [[nodiscard]] int size() const { return static_cast<int>(entries_.size()); }
  [[nodiscard]] std::int64_t bytes() const { return bytes_ + reversal_bytes_; }

  /// The entries after `first`, up to and including `last`, oldest first. `first` is `last`, an ancestor of it, or -1.
  [[nodiscard]] std::vector<int> path(int first, int last) const;

  /// Whether a world at `earlier` reaches `later` by stepping and applying events, without going back.
  [[nodiscard]] bool leads_to(Moment earlier, Moment later) const;

  /// The first generation at which the histories of two moments may differ.
  [[nodiscard]] std::int64_t first_divergence(Moment first, Moment second) const;

  /// The nearest entry at or before `entry` that the user made, and not the scenario; -1 if there is none.
  [[nodiscard]] int last_edit(int entry) const;

 private:
  std::vector<std::shared_ptr<Entry>> entries_;
  std::int64_t bytes_ = 0;
  std::int64_t reversal_bytes_ = 0;
  std::size_t first_reversal_ = 0;  ///< The entries before this one have had their reversals dropped.
};

/// The total population of all factions in the last generation.
std::int64_t living_cells(const History& history);

/// Copies of a world, from which later moments are reached by stepping. When they outgrow their budget, the older ones
/// are thinned out most, so going back to a moment takes a small fraction of the time that has been run since.
class Keyframes {
 public:
  struct Keyframe {
    Moment moment;
    Scenario scenario;
    std::int64_t bytes = 0;
    int serial = 0;  ///< How many keyframes were taken before this one.
  };

  /// Copies the world, and drops other keyframes to make room. Returns false, and drops none, if the copy alone would
  /// exceed the budget or half of the free memory.
  bool add(const World& world, Moment moment, std::int64_t budget);

  /// Drops keyframes until the rest fit the budget.
  void trim(std::int64_t budget);

  /// The latest keyframe from which `moment` can be reached; null if there is none.
  [[nodiscard]] const Keyframe* before(Moment moment, const Journal& journal) const;

  [[nodiscard]] std::int64_t bytes() const;

 private:
  std::vector<Keyframe> frames_;
  int next_serial_ = 0;
};

}  // namespace warlife::viewer
