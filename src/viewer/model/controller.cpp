// The Controller never touches the world. Each command becomes an order: a function that the simulation's thread later
// runs on its Runner. An order may send a reply, which receive() runs back on the window's thread. So the body of an
// order may use no member of the Controller but `simulation_`, and only its reply may use the rest.
//
// In each frame the window calls receive(), draws from report(), and calls send() to say what is now on the screen.
// Reports lag behind the orders. So that the controls respond at once, `rules_` and `running_` are changed here when an
// order is given, and are taken from a report only once every order has been carried out.

#include "viewer/model/controller.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/cells/rectangles.hpp"
#include "core/os/files.hpp"
#include "core/rules/states.hpp"
#include "core/text.hpp"
#include "io/link.hpp"
#include "io/load.hpp"
#include "io/media/colours.hpp"
#include "io/save.hpp"
#include "viewer/model/edit/tools.hpp"
#include "viewer/model/edit/war_designs.hpp"
#include "warlife/error.hpp"

namespace warlife::viewer {
namespace {

/// Fitting a small pattern to the window zooms in no further than this.
constexpr double fitting_zoom = 24;

/// A front is shown at least this close.
constexpr double front_zoom = 2;

/// Anything but a soup would be over at once at full speed.
constexpr double pattern_speed = 30;
constexpr double ring_speed = 60;

/// An index into `speeds`.
int nearest_speed(double speed, Edges edges) {
  if (speed == 0) return full_speed;
  const auto distance = [&](double other) { return other == 0 ? HUGE_VAL : std::abs(std::log(other / speed)); };
  return static_cast<int>(std::ranges::min_element(speeds.begin(), speeds.begin() + speed_count(edges), {}, distance) -
                          speeds.begin());
}

std::filesystem::path journal_folder(const std::filesystem::path& config_folder) {
  return config_folder.empty() ? config_folder : config_folder / "unsaved";
}

}  // namespace

Controller::Controller(const EngineOptions& options, Settings saved, const std::function<void()>& wake,
                       const std::filesystem::path& config_folder)
    : settings(std::move(saved)),
      config_folder_(config_folder),
      kept_settings_(settings),
      written_settings_(settings),
      settings_writer_(wake),
      duel_autosave_(journal_folder(config_folder), wake),
      world_autosave_(journal_folder(config_folder), wake),
      simulation_(options, world_autosave_, wake) {
  set_undo_megabytes(settings.undo_megabytes);
}

bool Controller::receive() {
  const Simulation::News news = simulation_.take_news();
  for (const std::function<void()>& reply : news.replies) attempt(reply);
  if (!news.notices.empty()) {
    notice = std::ranges::max(news.notices, {}, &Notice::is_error);
    notice_time = Clock::now();
  }
  if (news.report) {
    const std::shared_ptr<const Report> before = std::exchange(report_, news.report);
    const bool is_new = before->world_number != report_->world_number;
    if (is_new || !is_waiting()) {
      rules_ = report_->rules;
      running_ = report_->running;
      is_following_ = !report_->followed.empty();
      if (tools.lifted_from() && report_->moment != lifted_at_) tools.escape();  // the cells there are no longer those
    }
    is_new ? show_new_world(*before) : announce(*before);
    if (is_following_ && report_->followed_place && report_->map != before->map)
      camera.glide_to(*report_->followed_place);
    camera.set_extent(report_->extent.size());
    tools.set_extent(report_->extent);
  }
  return tell_of_failed_writes() || news.report || !news.notices.empty() || !news.replies.empty();
}

bool Controller::tell_of_failed_writes() {
  if (!has_world() || (notice && notice->is_error)) return false;
  if (const auto problem = autosave_problem(); problem && !std::exchange(told_autosave_problem_, true)) {
    tell("Your edits would not survive a crash, so save them yourself.\n" + *problem, true);
    notice->error = std::make_exception_ptr(RunError(*problem));  // so that the next stroke does not close it
    return true;
  }
  const std::optional<std::string> problem = settings_writer_.problem();
  if (!problem || std::exchange(told_settings_problem_, true)) return false;
  tell("Your settings cannot be saved.\n" + *problem);
  return true;
}

std::optional<std::string> Controller::autosave_problem() const {
  const std::optional<std::string> problem = world_autosave_.problem();
  return problem ? problem : duel_autosave_.problem();
}

void Controller::keep_settings(const Settings& lasting) {
  if (config_folder_.empty() || lasting == kept_settings_) return;
  kept_settings_ = lasting;
  const auto write = [this, lasting] {
    save_settings(lasting, config_folder_ / settings_file_name, written_settings_);
    written_settings_ = lasting;
  };
  settings_writer_.post(write, Seconds(0.1));
}

void Controller::keep_duel(const Match& match) {
  duel_autosave_.keep({"A duel", match.has_unsaved_plays(), match.restarted()});
}

std::vector<Leftover> Controller::leftovers() const { return find_leftovers(journal_folder(config_folder_)); }

void Controller::recover(const Leftover& leftover) {
  running_ = false;
  notice.reset();
  order_always([this, leftover, usual = speed_](Runner& runner) {
    simulation_.recover(runner, leftover);
    const int speed =
        nearest_speed(runner.timeline().start().presentation.speed.value_or(speeds.at(std::min(usual, full_speed))),
                      runner.world().edges());
    runner.driver().set_speed(speeds.at(speed));
    simulation_.reply([=, this] { speed_ = speed; });
  });
  last_edit_order_ = orders_given_;
}

MatchStart Controller::recover_duel(const Leftover& leftover) {
  std::unique_ptr<JournalFile> file = claim(leftover);
  const Work work = file->read();
  if (!work.duel) throw InputError(leftover.file.string() + ": it holds no duel");
  duel_autosave_.adopt(std::move(file), work);
  return *work.duel;
}

void Controller::close(bool discards) {
  simulation_.end();
  for (Autosave* autosave : {&world_autosave_, &duel_autosave_}) discards ? autosave->discard() : autosave->flush();
  settings_writer_.flush();
  for (const Notice& unread : simulation_.take_news().notices) {
    if (unread.error) std::rethrow_exception(unread.error);
  }
}

void Controller::show_new_world(const Report& before) {
  constexpr std::size_t most_cameras = 8;
  earlier_cameras_[before.document] = camera;
  if (earlier_cameras_.size() > most_cameras) earlier_cameras_.erase(earlier_cameras_.begin());
  const Size size = report_->size;
  turns_.clear();
  const bool keeps_camera = report_->keeps_camera && size == before.size && report_->edges == before.edges;
  if (!keeps_camera) camera.set_world(size, report_->edges);
  camera.set_extent(report_->extent.size());
  tools.set_world(size, report_->edges);
  chart_view.range.reset();
  identity.reset();
  if (const auto earlier = earlier_cameras_.find(report_->document); earlier != earlier_cameras_.end()) {
    earlier->second.set_viewport(camera.viewport());
    camera = earlier->second;
    return;
  }
  if (keeps_camera) return;
  const Presentation& given = report_->presentation;
  view = given.view.value_or(view);
  given.fills_window ? camera.cover(report_->first_view) : camera.fit(report_->first_view, fitting_zoom);
  if (given.zoom) camera.set_zoom(*given.zoom);
  if (given.at) camera.go_to({given.at->x + 0.5, given.at->y + 0.5});
  if (camera.zoom() < 1.0 / 16 && !notice) tell("From this far out, fronts move slowly. Press N to go to one.");
}

void Controller::announce(const Report& before) {
  const bool is_news = report_->milestones > before.milestones && report_->generation >= before.generation;
  if (!is_news || !settings.announcements || !running_ || (notice && notice->is_error)) return;
  tell(fmt::format("Generation {}: {}.", with_commas(report_->last_milestone.generation),
                   report_->last_milestone.text()));
}

Colour Controller::colour(const RuleSet& rules, int state) const {
  return colours_of_states(settings.theme, rules).at(state);
}

std::optional<Point> Controller::inspected() const {
  if (tools.pinned()) return tools.pinned();
  const bool is_close =
      tools.tool() == Tool::move && settings.inspector && settings.side_panel && camera.zoom() >= inspecting_zoom;
  return (tools.tool() == Tool::inspect || is_close) && !tools.clip() && hovered ? camera.wrapped(*hovered)
                                                                                 : std::nullopt;
}

void Controller::toggle_side_panel() {
  settings.side_panel = !has_side_panel();
  if (settings.side_panel) return;
  identity.reset();
  if (tools.pinned()) tools.toggle_pin(*tools.pinned());
  if (tools.tool() == Tool::inspect) tools.choose(Tool::move);
}

void Controller::send(double frame_seconds) {
  if (!has_world()) return;
  tools.suit_brush(report_->has_random_cells, camera.zoom());
  // The area asked for has a margin and snaps to a grid, so that a small pan needs no new picture.
  const int scale = scale_for(camera.zoom(), report_->edges);
  const Rect seen = camera.visible();
  const int step = scale * static_cast<int>(std::clamp(32 / (scale * camera.zoom()), 2.0, 1.0 * (1 << 26) / scale));
  const Point corner{seen.x - wrap(seen.x, step) - step, seen.y - wrap(seen.y, step) - step};
  const Rect area{corner.x, corner.y, round_up(seen.right() - corner.x, step) + step,
                  round_up(seen.bottom() - corner.y, step) + step};
  simulation_.request({report_->world_number,
                       {area, scale, view, settings.theme},
                       chart_view,
                       inspected(),
                       tools.pinned().value_or(camera.centre()),
                       settings.reduce_flicker,
                       frame_seconds,
                       presentation()});
}

Presentation Controller::presentation() const {
  return {speeds.at(speed_), camera.centre(), camera.zoom(), false, view};
}

void Controller::tell(std::string text, bool is_error) {
  notice = {std::move(text), is_error};
  notice_time = Clock::now();
}

bool Controller::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::runtime_error& error) {
    tell(error.what(), true);
    return false;
  }
}

void Controller::order_always(Simulation::Order action) { orders_given_ = simulation_.order(std::move(action)); }

void Controller::order(Simulation::Order action) {
  order_always([action = std::move(action)](Runner& runner) {
    if (runner.document() != nullptr) action(runner);
  });
}

void Controller::order_this_world(Simulation::Order action) {
  order_always([action = std::move(action), number = report_->world_number](Runner& runner) {
    if (runner.world_number() != number)
      throw InputError("That was meant for the world before this one, so it was not done.");
    action(runner);
  });
}

void Controller::open(const std::string& task, std::function<Opening()> make, std::optional<std::int64_t> until) {
  order_always([=, this, make = std::move(make), usual = users_speed_, replaces = has_world()](Runner& runner) {
    runner.open(task, make);
    // A random soup starts running. Anything else opens paused, so that it can be looked at first.
    const Timeline& timeline = runner.timeline();
    const bool runs = is_soup(timeline.start());
    const int speed = nearest_speed(
        timeline.start().presentation.speed.value_or(!runs && speeds.at(usual) == 0 ? pattern_speed : speeds.at(usual)),
        timeline.world().edges());
    runner.driver().set_speed(speeds.at(speed));
    const Presentation& given = timeline.start().presentation;
    const std::optional<std::int64_t> distant = !until && is_far(timeline.start()) ? given.generation : std::nullopt;
    runner.driver().fast_forward(
        until.value_or(distant ? 0 : given.generation.value_or(0)) - timeline.world().generation(),
        !until && !distant && given.runs.value_or(runs));
    simulation_.reply([=, this, notes = timeline.start().notes(), number = runner.world_number()] {
      speed_ = speed;
      if (notice && (notice->is_error || replaces)) notice.reset();
      tell_notes(notes);
      far_world_ = number;
      far_generation_ = distant;
      if (distant)
        tell(fmt::format("The link is to generation {}, which is a long way. Go there if you want to wait for it.",
                         with_commas(*distant)));
    });
  });
}

void Controller::tell_notes(const std::vector<std::string>& notes) {
  constexpr std::size_t most = 4;
  std::string text;
  for (std::size_t index = 0; index < std::min(notes.size(), most); ++index) text += notes[index] + '\n';
  if (notes.size() > most) text += fmt::format("There are {} more notes.", notes.size() - most);
  if (!notes.empty()) tell(std::string(trim(text)));
}

void Controller::open_file(const std::string& file) {
  const auto opened = std::make_shared<bool>();
  open("Opening " + std::filesystem::path(file).filename().string(), [=] {
    Opening opening = opening_of(file, load_scenario(file));
    *opened = true;
    return opening;
  });
  order_always([=, this](Runner&) {
    if (*opened && std::filesystem::is_regular_file(file)) simulation_.reply([=, this] { settings.remember(file); });
  });
}

void Controller::open_text(std::string text) {
  open("Opening the clipboard", [text = std::move(text)] {
    return Opening{"clipboard", load_text(decode_input("the clipboard", text)), {}};
  });
}

void Controller::open_surprise(std::uint64_t seed) {
  running_ = false;
  order_this_world([=, this, edits = last_edit_order_](Runner& runner) {
    simulation_.reply([=, this, found = runner.find_surprise(seed)] {
      if (found && edits == last_edit_order_) open("Opening the war", [found] { return *found; });
    });
  });
}

void Controller::resize(Size size, Edges edges) {
  order_this_world([=](Runner& runner) { runner.resize(size, edges); });
}

void Controller::randomise(const Fill& fill, std::uint64_t seed) {
  if (tools.selects_part()) return edit(tools.randomised(fill, seed, rules_));
  order([=](Runner& runner) { runner.randomise(fill, seed); });
  last_edit_order_ = orders_given_;
}

void Controller::make_ring(std::optional<Rule> rule, std::optional<std::uint64_t> seed) {
  Event event = ring_event(rules_);
  event.rule = rule;
  edit(Edit{event, "Hunt in a ring"});
  if (!seed) return;
  tools.deselect();
  randomise(ring_fill, *seed);
  // From far off or at full speed, a ring's waves are only speckles.
  if (camera.zoom() < 1) camera.set_zoom(1);
  if (speeds.at(speed_) == 0) set_speed(nearest_speed(ring_speed, Edges::wrap));
  set_running(true);
}

std::optional<Document::Home> Controller::home() const {
  // An edit on its way may be of the cells, which a recipe would leave out.
  const bool is_unsure =
      report_->home && report_->home->what == Saving::recipe && report_->orders_done < last_edit_order_;
  return is_unsure ? std::nullopt : report_->home;
}

void Controller::save(Saving what, const std::filesystem::path& file, SaveOptions options,
                      const std::function<void()>& then) {
  options.presentation = what == Saving::page ? linked_presentation() : presentation();
  const std::uint64_t edits = last_edit_order_;
  order_this_world([=, this](Runner& runner) {
    runner.save(what, file, options);
    const bool reopens = runner.document()->name() == file.filename().string();
    std::vector<std::string> notes = saving_warnings(runner.world(), file, options);
    notes.insert(notes.begin(), "Saved " + file.string());
    simulation_.reply([=, this] {
      tell_notes(notes);
      if (reopens) settings.remember(file);
      if (then && edits == last_edit_order_) then();
    });
  });
}

SaveOptions Controller::view_options(int longest_side) const {
  const Rect seen = camera.visible();
  Rect region;
  for_each_part(seen, report_->size, report_->edges, [&](Point, Rect part) {
    region = std::max(region, part, [](Rect first, Rect second) { return first.size().area() < second.size().area(); });
  });
  const bool wraps = report_->edges == Edges::wrap;
  if (wraps && seen.width == report_->size.width) region = {0, region.y, seen.width, region.height};
  if (wraps && seen.height == report_->size.height) region = {region.x, 0, region.width, seen.height};
  const double zoom = std::min(camera.zoom(), 1.0 * longest_side / std::max({1, region.width, region.height}));
  SaveOptions options;
  options.region = region;
  options.zoom = zoom >= 1 ? std::floor(zoom) : 1 / std::min<double>(most_scale(report_->edges), std::ceil(1 / zoom));
  if (zoom < 1.0 / plot_side && report_->edges == Edges::unbounded)
    options.zoom = 1.0 / scale_for(zoom, Edges::unbounded);
  return options;
}

void Controller::start_recording(const std::filesystem::path& file, const SaveOptions& options) {
  order_this_world([=](Runner& runner) { runner.start_recording(file, options); });
}

void Controller::finish_recording() { order(&Runner::finish_recording); }

Presentation Controller::linked_presentation() const {
  Presentation linked = presentation();
  if (camera.is_fitted()) linked = {.speed = linked.speed, .view = view};
  linked.generation = far_generation().value_or(report_->generation);
  linked.runs = running_;
  return linked;
}

void Controller::copy_link(const TextSink& sink) {
  order_this_world([=, this, shown = linked_presentation()](Runner& runner) {
    Link link{packed_for_link(runner.timeline().replay()), shown};
    link.presentation.generation = runner.world().generation();
    simulation_.reply([=, this] {
      sink(settings.link_to(link));
      tell(settings.remark_on_links().value_or("Copied a link to this moment."));
    });
  });
}

void Controller::copy_command(const TextSink& sink) {
  order_this_world([=, this, at = camera.centre(), zoom = camera.zoom()](Runner& runner) {
    simulation_.reply([=, this,
                       command = runner.document()->command(at, zoom, user_folder(UserFolder::config) / "moments")] {
      sink(command.text);
      tell(fmt::format("Copied: {}{}", command.text, command.file.empty() ? "" : "\nSend that file along with it."));
    });
  });
}

void Controller::copy_selection(const TextSink& sink, bool cut) {
  if (!tools.selection()) return;
  const std::optional<Edit> emptied = cut ? tools.emptied_selection("Cut") : std::nullopt;
  order_this_world([=, this, rect = *tools.selection()](Runner& runner) {
    std::string text = clip_text(runner.world(), rect);
    if (emptied) runner.edit(*emptied);
    simulation_.reply([sink, text = std::move(text)] { sink(text); });
  });
  if (cut) last_edit_order_ = orders_given_;
}

void Controller::lift_selection() {
  if (!tools.selection()) return;
  check_clip_size(tools.selection()->size());
  running_ = false;
  order_this_world([this, rect = *tools.selection()](Runner& runner) {
    runner.driver().halt();
    simulation_.reply([=, this, cells = read_around(runner.world(), rect), moment = runner.timeline().now()] {
      lifted_at_ = moment;
      if (tools.selection() == rect) tools.lift(cells, rules_);
    });
  });
}

void Controller::turn_selection(Symmetry symmetry) {
  if (!tools.selection()) return;
  const Rect rect = *tools.selection();
  const bool goes_on = has_just_turned();
  turned_ = turned_place(rect, symmetry, report_->size, report_->edges);
  if (!goes_on) unturned_ = rect;
  tools.select(turned_);
  running_ = false;
  order_this_world([=, this, turned = turned_](Runner& runner) {
    runner.driver().halt();
    const Moment before = runner.timeline().now();
    runner.edit({turning_event(runner.world(), rect, symmetry), goes_on ? "" : "Turn"});
    simulation_.reply([=, this, after = runner.timeline().now()] {
      if (!goes_on || turns_.empty()) turns_.push_back({{before}, {rect}});
      turns_.back().moments[1] = after;
      turns_.back().selections[1] = turned;
    });
  });
  last_turn_order_ = last_edit_order_ = orders_given_;
}

void Controller::take_back_turns() {
  if (!has_just_turned()) return;
  tools.select(*std::exchange(unturned_, std::nullopt));
  order([](Runner& runner) {
    if (runner.timeline().undo_name() == "Turn") runner.undo();
  });
}

void Controller::identify() {
  running_ = false;
  identity.reset();
  order_this_world([this, selection = tools.selection()](Runner& runner) {
    simulation_.reply([this, found = runner.identify(selection)] { identity = found; });
  });
}

void Controller::find_action() {
  const bool was_following = std::exchange(is_following_, false);
  order_this_world([=, this](Runner& runner) {
    runner.follow(std::nullopt);
    std::optional<ActionFinder::Find> found;
    runner.run_task("Looking for a front", [&] { found = runner.find_action(); });
    simulation_.reply([=, this] {
      if (!found) return tell("No cell is changing anywhere.");
      camera.set_zoom(std::max(camera.zoom(), front_zoom));
      camera.go_to(found->place);
      if (found->is_front && was_following) return follow();
      tell(found->is_front ? "A front. N goes to the next, and T follows this one."
                           : "There is no front, so this is the busiest place. N goes to the next.");
    });
  });
}

void Controller::follow() {
  is_following_ = true;
  const Point pointed = hovered ? camera.wrapped(*hovered).value_or(camera.centre()) : camera.centre();
  order_this_world([=, this, selection = tools.selection(), seen = camera.visible()](Runner& runner) {
    runner.follow(Follower(runner.world(), selection, pointed, seen));
    simulation_.reply([=, this] {
      if (selection && tools.selection() == selection && !tools.clip()) tools.escape();
    });
  });
}

void Controller::stop_following() {
  if (std::exchange(is_following_, false)) order([](Runner& runner) { runner.follow(std::nullopt); });
}

void Controller::set_running(bool running) {
  running_ = running;
  order(running ? [](Runner& runner) { runner.driver().run(); } : [](Runner& runner) { runner.driver().pause(); });
}

void Controller::set_speed(int index) {
  speed_ = std::clamp(index, 0, speed_count(report_->edges) - 1);
  users_speed_ = std::min(speed_, full_speed);  // the next world does not open jumping
  order([speed = speeds.at(speed_)](Runner& runner) { runner.driver().set_speed(speed); });
}

/// For keys that repeat. While a task is running, repeats are dropped once 8 orders are waiting.
void Controller::order_repeatable(Simulation::Order action) {
  running_ = false;
  if (!report_->task || orders_given_ - report_->orders_done < 8) order(std::move(action));
}

void Controller::step() { order_repeatable(&Runner::step); }
void Controller::step_back() { order_repeatable(&Runner::step_back); }
void Controller::undo() { undo_or_redo(&Runner::undo); }
void Controller::redo() { undo_or_redo(&Runner::redo); }

/// If the step was a turn, the selection goes with the cells.
void Controller::undo_or_redo(void (Runner::*action)()) {
  order_repeatable([=, this](Runner& runner) {
    const int world_number = runner.world_number();
    const Moment from = runner.timeline().now();
    (runner.*action)();
    if (runner.world_number() != world_number) return;
    simulation_.reply([=, this, to = runner.timeline().now()] {
      for (const Turn& turn : turns_) {
        if (turn.moments == std::array{to, from}) tools.select(turn.selections[0]);
        if (turn.moments == std::array{from, to}) tools.select(turn.selections[1]);
      }
    });
  });
}

void Controller::fast_forward(std::int64_t generations) {
  running_ = false;
  order([=](Runner& runner) { runner.driver().fast_forward(generations); });
}

void Controller::go_to_generation(std::int64_t generation) {
  running_ = false;
  order([=](Runner& runner) { runner.go_to(generation); });
}

void Controller::cancel() {
  simulation_.cancel();
  set_running(false);
}

void Controller::reset(bool keep_rules) {
  running_ = false;
  order([=](Runner& runner) { runner.reset(keep_rules); });
}

void Controller::set_undo_megabytes(int megabytes) {
  settings.undo_megabytes = megabytes;
  order_always([=](Runner& runner) { runner.set_undo_budget(std::int64_t{megabytes} * 1'000'000); });
}

void Controller::edit(std::optional<Edit> edit) {
  if (!edit) return;
  if (edit->builds_wall && walls_of(rules_) == 0)
    this->edit(Edit{wall_event(rules_), std::exchange(edit->undo_step, "")});
  edit->event.apply(rules_);  // the window's own copy, so that bad input throws here
  has_placed_ = has_placed_ || edit->undo_step == "Place";
  if (notice && notice->is_error && !notice->error && !edit->undo_step.empty()) notice.reset();
  order_this_world([edit = std::move(*edit)](Runner& runner) { runner.edit(edit); });
  last_edit_order_ = orders_given_;
}

Event Controller::faction_event() const {
  Event event;
  event.faction = rules_.faction(faction()).name;
  return event;
}

void Controller::add_faction() {
  Event event = joining_event(rules_);
  const Rect seen = report_->edges == Edges::wrap ? camera.visible() : intersection(camera.visible(), report_->extent);
  if (report_->has_random_cells && !seen.empty())
    event.patterns = first_colonies(rules_.size() + 1, seen, report_->size, report_->edges);
  edit(Edit{event, "Add faction", std::nullopt, true});
  choose_faction(rules_.size());
}

int Controller::brush_faction() const {
  if (tools.tool() != Tool::wall || tools.clip() || rules_.faction(faction()).rule.is_wall) return faction();
  return walls_of(rules_) == 0 ? rules_.size() + 1 : std::countr_zero(walls_of(rules_));
}

bool Controller::sees_everything() const {
  const Rect seen = camera.visible();
  return report_->edges == Edges::wrap ? seen.size() == report_->size : seen.contains(report_->extent);
}

void Controller::fit_pattern() {
  stop_following();
  const bool has_cells = report_->overview && !report_->overview->living.empty();
  camera.fit(has_cells ? report_->overview->living : report_->extent, fitting_zoom);
}

}  // namespace warlife::viewer
