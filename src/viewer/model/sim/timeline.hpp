#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/clock.hpp"
#include "viewer/model/sim/cell_history.hpp"
#include "viewer/model/sim/journal.hpp"
#include "world/world_access.hpp"

namespace warlife::viewer {

inline constexpr std::int64_t usual_undo_budget = 512'000'000;

/// Whether a world starts from a random fill, or fills itself by chance.
bool is_soup(const Scenario& start);

/// Whether a world can be told as its rules, its random fill and its seed.
enum class Recipe {
  none,           ///< It began with cells of its own.
  without_edits,  ///< That leaves out cells that the user has placed or erased.
  whole,
};

/// A world that can go back to any moment that it has been at, and its undo steps. timeline.cpp explains how.
class Timeline {
 public:
  /// Called about every 20 ms with the progress, from 0 to 1. Returns whether to go on.
  using ProgressCallback = std::function<bool(double done)>;

  struct UndoStep {
    std::string name;
    Moment target;  ///< Where undoing or redoing the step leads.
    bool has_edits = false;

    bool operator==(const UndoStep&) const = default;
  };

  /// Where the user is in a journal. With the start and the journal, it is all there is to a timeline.
  struct Position {
    Moment now;
    Moment furthest;
    std::vector<UndoStep> undo;
    std::vector<UndoStep> redo;

    /// In turn the generations at which jumping began and ended. A replay jumps there too, or it might never arrive,
    /// and nowhere else, so that it keeps the history.
    std::vector<std::int64_t> jumped = {};

    bool operator==(const Position&) const = default;
  };

  Timeline(Scenario start, const EngineOptions& options, std::int64_t budget = usual_undo_budget);

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const Scenario& start() const { return *start_; }
  [[nodiscard]] const std::shared_ptr<const Scenario>& shared_start() const { return start_; }
  [[nodiscard]] const Journal& journal() const { return journal_; }
  [[nodiscard]] Moment now() const { return damaged_at_.value_or(Moment{world_.generation(), entry_}); }

  [[nodiscard]] Position position() const { return {now(), furthest(), undo_, redo_, jumped_}; }

  /// Takes over from an earlier timeline with the same start, and replays to where that was. Call it before anything
  /// else. If the replay stops early, redo() goes on with it.
  void recover(Journal journal, Position position, const ProgressCallback& on_progress);

  /// Starts an undo step: all that happens until the next one starts is undone together. With `merged`, the last step
  /// is continued if it has the same name and there is nothing to redo.
  void begin_undo_step(std::string name, bool merged = false);

  /// Applies an event in the current generation. Returns how many scheduled events it made impossible, which are
  /// dropped. If it throws, as when memory runs out, the edit has not happened; but see needs_repair().
  std::size_t edit(Event event);

  /// Whether a change has failed halfway, or the device is lost, so that the cells are not those of now(). repair()
  /// replays to that moment, and so does any call that changes the world.
  [[nodiscard]] bool needs_repair() const;
  void repair(const ProgressCallback& on_progress);

  /// Has repair() go to an earlier moment, from before something that is to be done again.
  void mark_damaged_since(Moment moment) { damaged_at_ = moment; }

  void prepare(std::int64_t generations) { world_.prepare(generations); }
  void expect(std::int64_t generations) { WorldAccess::expect(world_, generations); }

  /// With `jumps`, as World::jump().
  void advance(std::int64_t generations, const ProgressCallback& on_progress, bool jumps = false);

  /// The names of the steps that undo() and redo() would take; empty if there is none.
  [[nodiscard]] std::string undo_name() const;
  [[nodiscard]] std::string redo_name() const;

  /// These stop part of the way if `on_progress` returns false.
  void undo(const ProgressCallback& on_progress);
  void redo(const ProgressCallback& on_progress);

  /// Goes to a generation from the first to furthest_generation(), through the same events as before.
  void go_to(std::int64_t generation, const ProgressCallback& on_progress);

  /// Where the world was before it went back, as long as nothing else has happened since; otherwise where it is.
  [[nodiscard]] Moment furthest() const { return journal_.leads_to(now(), furthest_) ? furthest_ : now(); }
  [[nodiscard]] std::int64_t furthest_generation() const { return furthest().generation; }

  /// How many undo steps there have ever been.
  [[nodiscard]] int steps_committed() const { return steps_committed_; }

  /// The last generation before this one in which the user filled or cleared the world; or else the first generation.
  [[nodiscard]] std::int64_t last_start() const;

  /// The seed of the last random fill, or else the world's.
  [[nodiscard]] std::uint64_t soup_seed() const;

  /// A scenario that reproduces this world: its start, every event up to the furthest moment, and the events still to
  /// come.
  [[nodiscard]] Scenario replay() const;

  /// Whether the world is a soup that has not been cleared, or was opened with so many cells of several factions that
  /// it must have been one. No single cell of such a world is precious.
  [[nodiscard]] bool has_random_cells() const;

  [[nodiscard]] Recipe recipe_kind() const;

  /// The start, with all the user's edits of the rules made at once, as after a reset. It must have a recipe.
  [[nodiscard]] Scenario recipe() const;

  /// Whether the user has placed or erased cells, up to the furthest moment. A new faction's colonies do not count.
  [[nodiscard]] bool has_edited_cells() const;

  /// A sentence on how a cell came to be as it is. In a large world, only cells near the focus can be traced.
  [[nodiscard]] std::string origin(Point cell) const { return cell_history_.origin(world_, now(), journal_, cell); }
  [[nodiscard]] bool knows_origins() const { return cell_history_.covers(now()); }
  void set_focus(Point cell) { focus_ = cell; }

  void set_budget(std::int64_t bytes);
  [[nodiscard]] std::int64_t bytes_used() const { return keyframes_.bytes() + journal_.bytes(); }

  /// Whether a keyframe does not fit the budget, so that going back means replaying from much earlier.
  [[nodiscard]] bool is_too_large() const { return too_large_; }

  /// The first generation whose populations have been rewritten since the last call; max_generation if none has.
  std::int64_t take_rewritten() { return std::exchange(first_rewritten_, max_generation); }

 private:
  /// The journal counts against the budget but is never trimmed, so the keyframes are guaranteed half of it.
  [[nodiscard]] std::int64_t keyframe_budget() const { return std::max(budget_ / 2, budget_ - journal_.bytes()); }

  void commit_undo_step();
  std::size_t apply_event(const Event& event);
  void record_scheduled(std::span<const Event> events);
  bool step_world(std::int64_t generations, bool jumps, const std::function<bool()>& keep_going);
  void maybe_add_keyframe(double cost_ratio);
  void reverse(const Journal::Reversal& reversal);
  bool reverse_to(Moment target);
  bool seek(Moment target, const ProgressCallback& on_progress);
  void undo_or_redo(std::vector<UndoStep>& from, std::vector<UndoStep>& to, const ProgressCallback& on_progress);

  std::shared_ptr<const Scenario> start_;
  World world_;
  Journal journal_;
  int entry_ = -1;                    ///< The last journal entry applied to the world.
  int first_entry_ = -1;              ///< The last of the events that a world applies as soon as it starts.
  std::optional<Moment> damaged_at_;  ///< Set during each change that can fail halfway: the last sound moment.
  bool began_as_war_ = false;
  std::vector<std::int64_t> jumped_;
  Moment furthest_;
  int steps_committed_ = 0;
  std::vector<UndoStep> undo_;
  std::vector<UndoStep> redo_;
  std::optional<UndoStep> pending_step_;  ///< Begun, but nothing has happened in it yet.

  Keyframes keyframes_;
  std::int64_t budget_;
  bool too_large_ = false;
  Seconds replay_time_{};    ///< How long it would take to get here again from the last keyframe.
  Seconds keyframe_cost_{};  ///< How long it took to make the last keyframe.

  CellHistory cell_history_;
  Point focus_;
  std::int64_t first_rewritten_ = max_generation;  ///< The first generation whose history has changed of late.
};

}  // namespace warlife::viewer
