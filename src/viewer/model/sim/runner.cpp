// The Runner turns the user's commands into calls on the Timeline.
//
// The simulation's thread (simulation.cpp) alternates between carrying out orders, which call the commands here, and
// letting the Driver step the world. There are two kinds of command:
//
// - edit() applies an event at once, in any mode. Opening and saving finish in one call too, inside run_task(), which
//   tells the window what it is waiting for.
// - step(), undo(), redo(), step_back() and reset() may take long. They pause the world and go through
//   run_cancellable(), which reports progress and stops if the user cancels.
//
// A command that can be undone first calls Timeline::begin_undo_step(). A stroke arrives as one Edit for each frame of
// the drag. Only the first of them names an undo step, so the rest join that step, and one undo() takes back the whole
// stroke. timeline.cpp explains how.

#include "viewer/model/sim/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/cells/rectangles.hpp"
#include "core/cells/sparse.hpp"
#include "core/finally.hpp"
#include "core/limits.hpp"
#include "core/os/background.hpp"
#include "core/os/machine.hpp"
#include "core/text.hpp"
#include "engine/engine.hpp"
#include "viewer/model/sim/document.hpp"
#include "viewer/model/sim/surprise.hpp"
#include "warlife/error.hpp"
#include "world/identify/identifier.hpp"
#include "world/identify/objects.hpp"
#include "world/world_access.hpp"

namespace warlife::viewer {
namespace {

constexpr std::size_t most_earlier_worlds = 3;

/// The box around the scenario's patterns; or the whole world, if it has a fill or is a snapshot.
Rect first_view_of(const Scenario& start, Rect extent) {
  Rect view;
  for (const Placement& pattern : start.patterns) view = hull(view, checked_place(pattern, start.size, start.edges));
  return view.empty() || start.fill || start.resumed ? extent : view;
}

}  // namespace

std::string Task::text() const {
  if (!left) return name + "…";
  return fmt::format("{}, {} left", name, *left < Seconds(10) ? "a few seconds" : duration_text(left->count()));
}

void Runner::describe(Report& report) const {
  report.task = task_;
  if (!document_ || seeking_) return;
  report.fallback_reason = world().fallback_reason();
  if (report.world_number != world_number_ || report.engine != to_string(world().engine())) {
    report.engine = to_string(world().engine());
    report.device = world().device();
  }
  if (std::exchange(report.world_number, world_number_) != world_number_) {
    report.size = world().size();
    report.edges = world().edges();
    report.extent = world().extent();
    report.description = timeline().start().description;
    report.presentation = timeline().start().presentation;
    report.first_fill = timeline().start().fill;
    report.keeps_camera = document_->keeps_camera();
    report.first_view = first_view_of(timeline().start(), report.extent);
    report.first_generation = timeline().start().generation;
  }
  driver_.describe(report);
  report.name = document_->name();
  report.home = document_->home();
  report.has_random_cells = timeline().has_random_cells();
  report.is_edited = timeline().journal().last_edit(timeline().furthest().entry) >= 0;
  report.recipe = timeline().recipe_kind();
  report.soup_seed = timeline().soup_seed();
  report.followed = follower_ ? follower_->name() : "";
  report.rules = world().rules();
  report.populations.assign(world().history().latest().begin(), world().history().latest().end());
  report.moment = timeline().now();
  report.furthest = timeline().furthest();
  report.document = document_->serial();
  report.last_start = timeline().last_start();
  report.next_event = world().events().empty() ? std::nullopt : std::optional(world().events().front().generation);
  report.recorded_frames = recording_ ? std::optional(recording_->frames) : std::nullopt;
  report.undo_name = can_undo_replacing() ? earlier_worlds_.back().step : timeline().undo_name();
  report.redo_name = can_redo_replacing() ? later_worlds_.back().step : timeline().redo_name();
  report.undo_bytes = timeline().bytes_used();
  report.too_large_for_undo = timeline().is_too_large();
  report.has_unsaved_edits = document_->has_unsaved_edits();
}

void Runner::run_task(std::string name, const std::function<void()>& action) {
  const Finally finally([&] { task_.reset(); });
  task_ = {std::move(name), std::nullopt};
  callbacks_.report(true);
  action();
}

std::unique_ptr<Document> Runner::switch_to(std::unique_ptr<Document> other) {
  const World& next = other->timeline().world();
  if (document_ && (next.size() != world().size() || next.edges() != world().edges())) finish_recording();
  std::swap(document_, other);
  ++world_number_;
  painter_ = {};
  action_finder_ = {};
  follower_.reset();
  driver_.take_over(timeline());
  return other;
}

/// Destroying an engine waits for any compile that it has begun, so it is done on another thread.
void Runner::close(std::unique_ptr<Document> document) {
  std::erase_if(closing_documents_,
                [](const auto& closed) { return closed.wait_for(Seconds(0)) == std::future_status::ready; });
  closing_documents_.push_back(in_background([old = std::move(document)]() mutable {
    old.reset();
    release_free_memory();
  }));
}

void Runner::close(std::vector<OtherWorld>& worlds) {
  for (OtherWorld& other : std::exchange(worlds, {})) close(std::move(other.document));
}

void Runner::open(const std::string& task, const std::function<Opening()>& make) {
  std::unique_ptr<Document> other;
  run_task(task, [&] { other = std::make_unique<Document>(make(), options_, undo_budget_); });
  finish_recording();
  close(switch_to(std::move(other)));
  close(earlier_worlds_);
  close(later_worlds_);
}

void Runner::recover(Journal journal, Timeline::Position position) {
  document_->mark_unsaved();
  const std::string task =
      fmt::format("Recovering {}, up to generation {}", document_->name(), with_commas(position.now.generation));
  run_cancellable(task, true, [&] { timeline().recover(std::move(journal), std::move(position), on_progress_); });
}

void Runner::replace_world(const std::string& step, const std::string& task, const std::function<Opening()>& make) {
  repair();
  std::unique_ptr<Document> other;
  run_task(task, [&] { other = std::make_unique<Document>(make(), options_, undo_budget_); });
  other->mark_unsaved();
  earlier_worlds_.push_back({switch_to(std::move(other)), step});
  close(later_worlds_);
  if (earlier_worlds_.back().document->timeline().is_too_large()) close(earlier_worlds_);
  if (earlier_worlds_.size() <= most_earlier_worlds) return;
  // A row of soups must not push out a world that the user has worked on.
  const auto least_precious =
      std::ranges::min_element(earlier_worlds_.begin(), earlier_worlds_.end() - 1, {}, [](const OtherWorld& old) {
        return old.document->has_unsaved_edits() && old.document->timeline().recipe_kind() != Recipe::whole;
      });
  close(std::move(least_precious->document));
  earlier_worlds_.erase(least_precious);
}

void Runner::resize(Size size, Edges edges) {
  replace_world("Resize", "Resizing", [&] { return document_->resized(size, edges); });
}

void Runner::randomise(const Fill& fill, std::uint64_t seed) {
  replace_world("Randomise", "Starting a new war",
                [&] { return document_->randomised(fill, seed, world().size(), world().edges()); });
}

void Runner::save(Saving what, const std::filesystem::path& file, const SaveOptions& options) {
  repair();
  run_task("Saving " + file.filename().string(), [&] { document_->save(what, file, options, painter_); });
  for (const OtherWorld& earlier : earlier_worlds_) earlier.document->forget(file);
  for (const OtherWorld& later : later_worlds_) later.document->forget(file);
}

void Runner::set_undo_budget(std::int64_t bytes) {
  undo_budget_ = bytes;
  if (document_) timeline().set_budget(bytes);
}

void Runner::apply_request(const Request& request) {
  driver_.apply_request(request);
  if (document_) timeline().set_focus(request.focus);
}

void Runner::run_cancellable(std::string name, bool seeks, const std::function<void()>& action) {
  const Finally finally([&] {
    task_.reset();
    seeking_ = false;
    ++revision_;
  });
  driver_.halt();
  task_ = {std::move(name), 0};
  seeking_ = seeks;
  if (timeline().is_too_large()) callbacks_.report(true);
  action();
}

bool Runner::show_progress(double done) {
  task_->done = done;
  callbacks_.report(false);
  return !callbacks_.is_cancelled();
}

void Runner::step() {
  if (driver_.is_moving()) return driver_.pause();
  timeline().begin_undo_step("Step", true);
  run_cancellable("Stepping", false, [&] { timeline().advance(1, on_progress_); });
  add_frame();
}

Seconds Runner::step_to(std::int64_t target) {
  const std::int64_t generations = target - generation();
  Seconds stepping{};
  timeline().begin_undo_step("Step", true);
  run_cancellable("Stepping", true, [&] {
    timeline().prepare(generations);
    const auto start = Clock::now();
    timeline().advance(generations, on_progress_, world().edges() == Edges::unbounded);
    stepping = Clock::now() - start;
  });
  return stepping;
}

void Runner::edit(Edit edit) {
  if (!edit.undo_step.empty()) {
    const std::optional<Edit::Pencil>& pencil = edit.pencil;
    stroke_erases_ =
        pencil && read_around(world(), {pencil->cell.x, pencil->cell.y, 1, 1}).get(0, 0) == pencil->faction;
    timeline().begin_undo_step(stroke_erases_ ? "Erase" : edit.undo_step);
  }
  for (Placement& piece : edit.event.patterns) {
    if (stroke_erases_ && edit.pencil) piece.mode = Placement::Mode::erase;
  }
  if (edit.spares_walls) spare_walls(world(), edit.event);
  std::size_t dropped = 0;
  const auto make = [&] { dropped = timeline().edit(std::move(edit.event)); };
  if (edit.event.fill || edit.event.change != Event::Change::edit ||
      (edit.event.rule && edit.event.rule->stages() > 0)) {
    run_task(edit.undo_step, make);
  } else {
    make();
  }
  ++revision_;
  if (dropped != 0) callbacks_.tell(fmt::format("That cancels {} of the scenario's coming events.", dropped));
}

bool Runner::is_lost() const { return document_ && WorldAccess::loss(world()); }

void Runner::repair() {
  if (!document_ || !timeline().needs_repair()) return;
  // A lost world is the same once it has been replayed, so it goes on as it was.
  if (!is_lost()) driver_.halt();
  driver_.interrupt([&] {
    run_cancellable(is_lost() ? "Replaying without the GPU" : "Taking back what has failed", true,
                    [&] { timeline().repair(on_progress_); });
  });
}

void Runner::go_between_worlds(std::vector<OtherWorld>& from, std::vector<OtherWorld>& to) {
  driver_.halt();
  finish_recording();
  OtherWorld next = std::move(from.back());
  from.pop_back();
  std::unique_ptr<Document> left = switch_to(std::move(next.document));
  to.push_back({std::move(left), next.step, timeline().steps_committed()});
}

void Runner::undo() {
  if (can_undo_replacing()) return go_between_worlds(earlier_worlds_, later_worlds_);
  run_cancellable("Undoing " + timeline().undo_name(), true, [&] { timeline().undo(on_progress_); });
}

void Runner::redo() {
  if (can_redo_replacing()) return go_between_worlds(later_worlds_, earlier_worlds_);
  run_cancellable("Redoing " + timeline().redo_name(), true, [&] { timeline().redo(on_progress_); });
}

void Runner::step_back() {
  const auto last_edit = [&] { return timeline().journal().last_edit(timeline().now().entry); };
  const int edit = last_edit();
  timeline().begin_undo_step("Step back", true);
  run_cancellable("Stepping back", true, [&] { timeline().go_to(generation() - 1, on_progress_); });
  if (last_edit() != edit) callbacks_.tell("That goes back before your last edit. Undo returns to it.");
}

void Runner::reset(bool keep_rules) {
  // To keep the rules, the user's edits of them are collected now, and applied again after going back.
  const std::int64_t start = timeline().last_start();
  std::vector<Event> edits;
  for (const int number : timeline().journal().path(-1, timeline().now().entry)) {
    const Journal::Entry& entry = timeline().journal().at(number);
    if (keep_rules && !entry.scheduled && entry.event.generation > start && entry.event.edits_rules())
      edits.push_back(entry.event);
  }
  timeline().begin_undo_step("Reset");
  run_cancellable("Resetting", true, [&] {
    timeline().go_to(start, on_progress_);
    if (generation() != start) return;
    for (Event& event : edits) {
      try {
        timeline().edit(std::move(event));
      } catch (const InputError&) {
        // The edit names a faction that the scenario adds only later, so it is skipped.
      }
    }
  });
}

void Runner::go_to(std::int64_t target) {
  timeline().begin_undo_step("Go to a generation", true);
  run_cancellable("Going to generation " + with_commas(target), true, [&] {
    timeline().go_to(std::clamp(target, timeline().start().generation, timeline().furthest_generation()), on_progress_);
  });
  if (generation() == timeline().furthest_generation()) driver_.fast_forward(target - generation());
}

std::optional<Opening> Runner::find_surprise(std::uint64_t seed) {
  std::optional<Opening> found;
  run_cancellable("Searching for a lively war", false, [&] { found = surprise(seed, on_progress_); });
  return found;
}

std::optional<Identity> Runner::identify(std::optional<Rect> selection) {
  SparsePatch cells;
  if (selection) {
    check_identifiable(selection->size());
    // A selection often cuts through a passing glider, whose remains would spoil the answer.
    const WholeObjects whole = whole_objects(world(), *selection);
    const bool leaves_out = whole.left_out > 0 && !living_box(whole.cells).empty();
    cells = leaves_out ? whole.cells : read_around(world(), *selection);
    if (leaves_out) callbacks_.tell("What goes on beyond the selection's edge was left out.");
  } else {
    cells = cells_to_identify(world());
  }
  std::optional<Identity> identity;
  run_cancellable("Identifying", false,
                  [&] { identity = Identifier(world().rules()).identify(cells, {}, on_progress_); });
  return callbacks_.is_cancelled() ? std::nullopt : identity;
}

void Runner::follow(std::optional<Follower> follower) {
  follower_ = std::move(follower);
  ++revision_;  // the place comes with the next map
}

std::optional<Place> Runner::locate_followed() {
  const std::optional<Place> place = follower_ ? follower_->locate(world()) : std::nullopt;
  if (follower_ && !place) callbacks_.tell("What the camera followed is gone.");
  if (!place) follower_.reset();
  return place;
}

void Runner::start_recording(const std::filesystem::path& file, const SaveOptions& options) {
  finish_recording();
  recording_.emplace(ActiveRecording{file, Recording(world(), file, options)});
}

void Runner::add_frame() {
  if (!recording_) return;
  try {
    recording_->animation.add_frame(world());
    ++recording_->frames;
  } catch (...) {
    recording_.reset();
    throw;
  }
}

void Runner::finish_recording() {
  if (!recording_) return;
  ActiveRecording finished = std::move(*recording_);
  recording_.reset();
  WorldAccess::audit(world());
  run_task("Finishing the recording", [&] { finished.animation.finish(); });
  callbacks_.tell(fmt::format("Saved {} frames in {}", with_commas(finished.frames), finished.file.string()));
}

}  // namespace warlife::viewer
