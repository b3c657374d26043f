// Undo, redo, step back, reset and going to a generation are all one operation, seek(), which takes the world to a
// Moment.
//
// The data:
//
// - `journal_` holds every event that has happened, and `entry_` is the last one applied to `world_`. That entry and
//   the generation make the current Moment, which fixes the whole state, because a world is deterministic.
// - `undo_` and `redo_` are stacks of undo steps. A step holds no cells, only a name and the Moment that it leads to.
// - `keyframes_` holds copies of the world at some moments. They only make seek() quicker.
//
// How an edit, such as a stroke, is undone:
//
// 1. begin_undo_step() notes the current moment in `pending_step_`.
// 2. edit() is called for each part of the stroke. It saves the rules or cells that will change as a Reversal, applies
//    the event, and adds both to the journal. The first call also pushes the pending step on to `undo_`.
// 3. undo() seeks the step's moment, and pushes the moment that it left on to `redo_`.
// 4. If the world has not stepped since that moment, and every event since still has its Reversal, reverse_to() writes
//    what was saved back, newest first.
// 5. Otherwise seek() restarts the world from the latest keyframe before the moment, or else from the start. It then
//    steps forwards, and applies the journal's events on the way, each in its generation.
//
// An undo removes nothing from the journal, so redo() is just a seek to the moment that was left.
//
// A change of the cells can fail halfway, mostly for lack of memory. The world is then at no moment at all, and goes
// back to the last sound one in the same two ways: by a Reversal if there is one, and otherwise by replaying.

#include "viewer/model/sim/timeline.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/cells/sparse.hpp"
#include "core/limits.hpp"
#include "core/rules/states.hpp"
#include "warlife/error.hpp"
#include "world/world_access.hpp"

namespace warlife::viewer {
namespace {

/// The scheduled events, adjusted to an edit of the rules from `before` to `after`. Each uses its factions' new names
/// and numbers, and events that can no longer be applied are left out.
std::vector<Event> reconciled(std::span<const Event> events, RuleSet before, RuleSet after) {
  // The events are played through twice: as planned on `before`, and as adjusted on `after`. `ids` maps each faction of
  // `before` to the same faction in `after`.
  std::map<FactionId, FactionId> ids;
  for (int number = 1; number <= before.size(); ++number) {
    if (after.find(before.id(number))) ids[before.id(number)] = before.id(number);
  }
  const auto number_after = [&](int number) {
    const auto id = ids.find(before.id(number));
    return id == ids.end() ? std::nullopt : after.find(id->second);
  };
  // Updates a faction's name to that in `after`. Returns false if the faction has been removed.
  const auto update_name = [&](std::string& name) {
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
      if (update_name(treaty.first) && update_name(treaty.second)) event.treaties.push_back(treaty);
    }
    event.weights.clear();
    for (Event::Weight weight : planned.weights) {
      if (update_name(weight.from) && update_name(weight.to)) event.weights.push_back(weight);
    }
    bool possible = update_name(event.faction) && (event.edits_rules() || event.fill || !event.patterns.empty());
    planned.apply(before);
    try {
      if (possible) event.apply(after);
    } catch (const InputError&) {
      possible = false;
    }
    if (!possible) continue;
    if (event.change == Event::Change::add) ids[before.id(before.size())] = after.id(after.size());
    const std::vector<int> states =
        states_following(before, after, [&](int number) { return number_after(number).value_or(0); });
    for (Placement& pattern : event.patterns) {
      if (pattern.mode != Placement::Mode::erase) pattern.cells = renumbered(pattern.cells, states);
    }
    kept.push_back(std::move(event));
  }
  return kept;
}

/// Adds the duration of its scope to a total.
class Stopwatch {
 public:
  explicit Stopwatch(Seconds& total) : total_(total) {}
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch() { total_ += Clock::now() - start_; }

 private:
  Seconds& total_;
  Clock::time_point start_ = Clock::now();
};

/// Whether the event adds, removes or renames a faction, or changes its stages or whether it is a wall.
bool changes_factions(const Event& event, const RuleSet& before) {
  if (!event.rule) return event.change != Event::Change::edit || event.name;
  RuleSet after = before;
  event.apply(after);
  return event.name || !has_same_states(before, after);
}

/// Brings the rules, and the scheduled events that are still to come, to what they are after an entry.
void follow_entry(const Journal::Entry& entry, RuleSet& rules, std::vector<Event>& coming) {
  const RuleSet before = rules;
  entry.event.apply(rules);
  if (entry.scheduled && !coming.empty()) coming.erase(coming.begin());
  if (!entry.scheduled && changes_factions(entry.event, before)) coming = reconciled(coming, before, rules);
}

/// What the event is about to overwrite. Nothing if it fills the world, or changes the factions: those are
/// undone by replaying.
std::optional<Journal::Reversal> reversal_of(const Event& event, const World& world) {
  if (changes_factions(event, world.rules()) || event.fill) return std::nullopt;
  Journal::Reversal reversal{world.rules(), {}};
  for (const Placement& pattern : event.patterns) {
    const Rect place = checked_place(pattern, world.size(), world.edges());
    reversal.cells.push_back({WorldAccess::engine(world).read_sparse(place), place.corner(), Placement::Mode::replace});
  }
  return reversal;
}

/// Throws if World::apply() would refuse the event outright. Such an event must not cost a repair.
void check_event(const Event& event, const World& world) {
  RuleSet rules = world.rules();
  event.apply(rules);
  check_rules_suit(rules, world.edges());
  check_cells(event.fill, event.patterns, world.size(), world.edges(), rules);
  if (event.fill) WorldAccess::engine(world).check_room_for(*event.fill, world.size(), rules.size());
}

/// Audits see only samples, so any copy of such a world is in doubt.
bool has_made_wrong_cells(const World& world) try {
  if (const std::exception_ptr loss = WorldAccess::loss(world)) std::rethrow_exception(loss);
  return false;
} catch (const DeviceLost& error) {
  return is_wrong_result(error);
}

/// Puts the generations from `first` to `last` inside or outside of the stretches that have these borders.
void mark_stretch(std::vector<std::int64_t>& borders, std::int64_t first, std::int64_t last, bool is_inside) {
  if (first >= last) return;
  const auto low = std::ranges::lower_bound(borders, first);
  const auto high = std::ranges::upper_bound(borders, last);
  const bool differs_before = ((low - borders.begin()) % 2 != 0) != is_inside;
  const bool differs_after = ((high - borders.begin()) % 2 != 0) != is_inside;
  auto place = borders.erase(low, high);
  if (differs_after) place = borders.insert(place, last);
  if (differs_before) borders.insert(place, first);
}

bool never_cancel(double /*done*/) { return true; }

}  // namespace

bool is_soup(const Scenario& start) { return start.fill && (start.fill->density > 0 || start.rules.has_chance()); }

Timeline::Timeline(Scenario start, const EngineOptions& options, std::int64_t budget)
    : start_(std::make_shared<Scenario>(std::move(start))), world_(*start_, options), budget_(budget) {
  record_scheduled(start_->events);
  first_entry_ = entry_;
  const std::int64_t cells = living_cells(world_.history());
  began_as_war_ = fighter_count(world_.rules()) > 1 && cells >= std::max<std::int64_t>(5000, world_.size().area() / 50);
  maybe_add_keyframe(0);
}

void Timeline::recover(Journal journal, Position position, const ProgressCallback& on_progress) {
  journal_ = std::move(journal);
  jumped_ = std::move(position.jumped);
  furthest_ = position.furthest;
  undo_ = std::move(position.undo);
  redo_ = std::move(position.redo);
  redo_.push_back({"Recovery", position.now});
  if (seek(position.now, on_progress)) redo_.pop_back();
}

/// A `merged` step joins the last one if that has the same name.
void Timeline::begin_undo_step(std::string name, bool merged) {
  pending_step_.reset();
  if (!merged || !redo_.empty() || undo_name() != name) pending_step_ = {std::move(name), now()};
  maybe_add_keyframe(3);
}

/// Called when something happens to the world. Only then does the pending step count, and the redo steps are lost.
void Timeline::commit_undo_step() {
  steps_committed_ += pending_step_ ? 1 : 0;
  if (pending_step_) undo_.push_back(*std::exchange(pending_step_, std::nullopt));
  redo_.clear();
}

std::size_t Timeline::edit(Event event) {
  repair(never_cancel);
  event.generation = world_.generation();
  check_event(event, world_);
  std::optional<Journal::Reversal> reversal = reversal_of(event, world_);
  std::size_t dropped = 0;
  try {
    dropped = apply_event(event);
  } catch (const InputError&) {  // after any other failure the populations may be wrong too
    if (reversal) reverse(*reversal);
    throw;
  }
  damaged_at_ = now();  // until the journal has the event too
  commit_undo_step();
  if (!undo_.empty()) undo_.back().has_edits = true;
  entry_ = journal_.add({std::move(event), entry_, false, std::move(reversal)});
  damaged_at_.reset();
  first_rewritten_ = std::min(first_rewritten_, world_.generation());
  keyframes_.trim(keyframe_budget());
  return dropped;
}

/// Applies an event of the user's, and adjusts the scheduled events to it. Returns how many of those were dropped.
std::size_t Timeline::apply_event(const Event& event) {
  const Stopwatch stopwatch(replay_time_);
  const RuleSet before = world_.rules();
  const std::size_t planned = world_.events().size();
  if (event.fill || !event.patterns.empty()) damaged_at_ = now();  // the rules alone change whole or not at all
  world_.apply(event);
  damaged_at_ = now();
  if (changes_factions(event, before)) world_.schedule(reconciled(world_.events(), before, world_.rules()));
  damaged_at_.reset();
  return planned - world_.events().size();
}

bool Timeline::needs_repair() const { return damaged_at_ || WorldAccess::loss(world_); }

void Timeline::repair(const ProgressCallback& on_progress) {
  if (needs_repair()) seek(now(), on_progress);
}

/// Adds to the journal the scheduled events that the world has applied. `events` is an earlier `world_.events()`.
void Timeline::record_scheduled(std::span<const Event> events) {
  for (const Event& event : events.first(events.size() - world_.events().size())) {
    entry_ = journal_.add({event, entry_, true, std::nullopt});
    first_rewritten_ = std::min(first_rewritten_, event.generation);
  }
}

void Timeline::advance(std::int64_t generations, const ProgressCallback& on_progress, bool jumps) {
  repair(never_cancel);
  const std::int64_t first = world_.generation();
  std::int64_t seen = first;
  const auto keep_going = [&] {
    mark_stretch(jumped_, std::exchange(seen, world_.generation()), world_.generation(),
                 jumps && world_.engine() == EngineKind::hash);
    if (world_.generation() > first) commit_undo_step();
    return on_progress(static_cast<double>(world_.generation() - first) / static_cast<double>(generations));
  };
  // Stop at each scheduled event, to enter it in the journal.
  for (bool go_on = true; go_on && world_.generation() < first + generations;) {
    maybe_add_keyframe(30);
    const std::span<const Event> planned = world_.events();
    const std::int64_t end = std::min(first + generations, planned.empty() ? max_generation : planned[0].generation);
    go_on = step_world(end - world_.generation(), jumps, keep_going);
    record_scheduled(planned);
  }
}

/// Steps through generations with no event between them, and has the CellHistory take a sample shortly before the end.
/// `hash` gets none, since a jump to an odd generation costs many steps. Returns whether all the generations were made.
bool Timeline::step_world(std::int64_t generations, bool jumps, const std::function<bool()>& keep_going) {
  const Stopwatch stopwatch(replay_time_);
  const std::int64_t end = world_.generation() + generations;
  const std::int64_t last = std::min<std::int64_t>(generations, CellHistory::reach);
  const bool ends_at_event = !world_.events().empty() && world_.events().front().generation == end;
  try {
    const auto jump = [&](std::int64_t count) { world_.jump(count, keep_going); };
    if (jumps) jump(0);  // `auto` chooses now
    if (jumps && world_.engine() == EngineKind::hash) {
      jump(generations);
      return world_.generation() == end;
    }
    if (generations > last) jumps ? jump(generations - last) : world_.advance(generations - last, keep_going);
    if (world_.generation() != end - last) return false;
    cell_history_.ensure_sample(world_, now(), last, focus_);
    jumps ? jump(last) : world_.advance(last, keep_going);
  } catch (...) {
    // A step that fails leaves the world whole, but a scheduled event may not.
    if (ends_at_event && world_.generation() == end) damaged_at_ = {end - 1, entry_};
    throw;
  }
  return world_.generation() == end;
}

/// Takes a keyframe if replaying from the last one would take at least `cost_ratio` times as long as taking that one
/// did. So keyframes add at most about 1 / `cost_ratio` to the time.
void Timeline::maybe_add_keyframe(double cost_ratio) {
  if (needs_repair() || replay_time_ < cost_ratio * std::max(keyframe_cost_, Seconds(0.002))) return;
  keyframe_cost_ = replay_time_ = {};
  const Stopwatch stopwatch(keyframe_cost_);
  too_large_ = !keyframes_.add(world_, now(), keyframe_budget());
}

void Timeline::set_budget(std::int64_t bytes) {
  budget_ = bytes;
  keyframes_.trim(keyframe_budget());
  maybe_add_keyframe(0);
}

std::string Timeline::undo_name() const { return undo_.empty() ? "" : undo_.back().name; }
std::string Timeline::redo_name() const { return redo_.empty() ? "" : redo_.back().name; }
void Timeline::undo(const ProgressCallback& on_progress) { undo_or_redo(undo_, redo_, on_progress); }
void Timeline::redo(const ProgressCallback& on_progress) { undo_or_redo(redo_, undo_, on_progress); }

/// Seeks the top step of `from`, and pushes the way back on to `to`. A cancelled seek leaves the step on `from` as
/// well, so the user can go on in either direction.
void Timeline::undo_or_redo(std::vector<UndoStep>& from, std::vector<UndoStep>& to,
                            const ProgressCallback& on_progress) {
  pending_step_.reset();
  if (from.empty()) return;
  const UndoStep step{from.back().name, now(), from.back().has_edits};
  if (seek(from.back().target, on_progress)) from.pop_back();
  if (step.has_edits) furthest_ = {};  // going forwards must not bring back what was undone
  to.push_back(step);
}

void Timeline::go_to(std::int64_t generation, const ProgressCallback& on_progress) {
  Moment target{generation, furthest().entry};
  if (generation < start_->generation || generation > furthest_generation() || generation == now().generation) return;
  while (target.entry >= 0 && journal_.at(target.entry).event.generation > generation)
    target.entry = journal_.at(target.entry).parent;
  commit_undo_step();
  seek(target, on_progress);
}

/// Takes back one event, or what there is of it.
void Timeline::reverse(const Journal::Reversal& reversal) {
  damaged_at_ = now();
  Event cells;
  cells.patterns = reversal.cells;
  world_.apply(cells);
  world_.set_rules(reversal.rules);
  damaged_at_.reset();
}

/// The quick way to seek: writes back what the events since `target` overwrote. Returns false, and changes nothing,
/// unless the target is earlier in this same generation and each of those events has a Reversal.
bool Timeline::reverse_to(Moment target) {
  if (needs_repair() || target.generation != world_.generation() || !journal_.leads_to(target, now())) return false;
  const std::vector<int> entries = journal_.path(target.entry, entry_);
  if (!std::ranges::all_of(entries, [&](int entry) { return journal_.at(entry).reversal.has_value(); })) return false;
  for (; entry_ != target.entry; entry_ = journal_.at(entry_).parent) reverse(*journal_.at(entry_).reversal);
  return true;
}

/// Takes the world to `target`. Returns false if it was cancelled on the way.
bool Timeline::seek(Moment target, const ProgressCallback& on_progress) {
  furthest_ = furthest();
  first_rewritten_ = std::min(first_rewritten_, journal_.first_divergence(now(), target));
  if (reverse_to(target)) return true;
  if (has_made_wrong_cells(world_)) keyframes_.trim(0);
  const Keyframes::Keyframe* keyframe = keyframes_.before(target, journal_);
  const Moment from = keyframe != nullptr ? keyframe->moment : Moment{start_->generation, first_entry_};
  // No restart is needed if the world is already between the keyframe and the target.
  if (needs_repair() || !journal_.leads_to(from, now()) || !journal_.leads_to(now(), target)) {
    damaged_at_ = now();
    world_.restart(keyframe != nullptr ? keyframe->scenario : *start_);
    damaged_at_.reset();
    entry_ = from.entry;
    replay_time_ = {};
  }

  const std::int64_t first = world_.generation();
  bool go_on = true;
  const auto keep_going = [&] {
    return go_on = on_progress(static_cast<double>(world_.generation() - first) /
                               static_cast<double>(target.generation - first));
  };
  // Step half of the remaining way at a time, so that keyframes crowd towards the target and the next step back is
  // quick.
  const auto run_to = [&](std::int64_t generation) {
    for (std::int64_t left = 0; (left = generation - world_.generation()) > 0;) {
      if (!go_on) return false;
      maybe_add_keyframe(3);
      const bool is_far = left > 2 * CellHistory::reach;
      const auto border = std::ranges::upper_bound(jumped_, world_.generation());
      const std::int64_t most = border == jumped_.end() ? left : *border - world_.generation();
      if (is_far && (border - jumped_.begin()) % 2 != 0) {
        expect(left);
        step_world(static_cast<std::int64_t>(std::bit_floor<std::uint64_t>(std::min(most, left - CellHistory::reach))),
                   true, keep_going);
      } else {
        step_world(std::min(most, is_far ? left / 2 : left), false, keep_going);
      }
    }
    return true;
  };
  bool arrived = true;
  for (const int entry : journal_.path(entry_, target.entry)) {
    arrived = arrived && run_to(journal_.at(entry).event.generation);
    if (!arrived) break;
    if (!journal_.at(entry).scheduled) apply_event(journal_.at(entry).event);
    entry_ = entry;
  }
  arrived = arrived && run_to(target.generation);
  expect(0);
  first_rewritten_ = std::min(first_rewritten_, world_.generation());
  return arrived;
}

std::int64_t Timeline::last_start() const {
  for (int entry = entry_; entry >= 0; entry = journal_.at(entry).parent) {
    const Event& event = journal_.at(entry).event;
    if (event.fill && !journal_.at(entry).scheduled && event.generation < world_.generation()) return event.generation;
  }
  return start_->generation;
}

std::uint64_t Timeline::soup_seed() const {
  for (int entry = entry_; entry >= 0; entry = journal_.at(entry).parent) {
    const Event& event = journal_.at(entry).event;
    if (event.fill && event.fill->density > 0) return event.seed.value_or(world_.seed());
  }
  return world_.seed();
}

bool Timeline::has_edited_cells() const {
  for (int number = furthest().entry; number >= 0; number = journal_.at(number).parent) {
    const Journal::Entry& entry = journal_.at(number);
    if (!entry.scheduled && entry.event.change != Event::Change::add &&
        (entry.event.fill || !entry.event.patterns.empty()))
      return true;
  }
  return false;
}

Recipe Timeline::recipe_kind() const {
  if (!start_->fill || start_->resumed || !start_->patterns.empty()) return Recipe::none;
  return has_edited_cells() ? Recipe::without_edits : Recipe::whole;
}

Scenario Timeline::recipe() const {
  Scenario scenario = *start_;
  RuleSet rules = scenario.rules;
  std::vector<Event> coming = scenario.events;
  for (const int number : journal_.path(-1, furthest().entry)) {
    const Journal::Entry& entry = journal_.at(number);
    follow_entry(entry, rules, coming);
    if (entry.scheduled) continue;
    try {
      follow_entry(entry, scenario.rules, scenario.events);
    } catch (const InputError&) {
      // The edit builds on the scenario's events so far, so those become part of the start too.
      scenario.rules = rules;
      scenario.events = coming;
    }
  }
  return scenario;
}

bool Timeline::has_random_cells() const {
  for (int entry = entry_; entry >= 0; entry = journal_.at(entry).parent) {
    if (const std::optional<Fill>& fill = journal_.at(entry).event.fill) return fill->density > 0;
  }
  return is_soup(*start_) || began_as_war_;
}

Scenario Timeline::replay() const {
  Scenario scenario = *start_;
  scenario.events.clear();
  RuleSet rules = start_->rules;
  std::vector<Event> coming = start_->events;
  for (const int number : journal_.path(-1, furthest().entry)) {
    follow_entry(journal_.at(number), rules, coming);
    scenario.events.push_back(journal_.at(number).event);
  }
  std::ranges::move(coming, std::back_inserter(scenario.events));
  return scenario;
}

}  // namespace warlife::viewer
