#include "viewer/viewer.hpp"

#include <algorithm>
#include <utility>

#include "core/os/files.hpp"
#include "core/os/machine.hpp"
#include "viewer/screen.hpp"
#include "warlife/error.hpp"

namespace warlife::viewer {
namespace {

/// ImGui takes a few frames to lay out a change, so this many are drawn after each.
constexpr int settling_frames = 3;
constexpr Seconds cursor_blink{0.2};

/// A signal does not end the window's sleep.
constexpr Seconds longest_sleep{0.25};

/// Measures the frame rate, and gathers the Statistics.
class FrameMeter {
 public:
  Statistics statistics;

  void count(const Report& report, const FrameInput& input) {
    const auto now = Clock::now();
    if (report.world_number == 0) shown_ = now;
    if (input.oldest > shown_)
      statistics.slowest_answer = std::max(statistics.slowest_answer, Seconds(now - *input.oldest).count());
    times_.push_back(now);
    while (now - times_.front() > Seconds(1)) times_.pop_front();
    const bool runs = report.generations_per_second > 0;
    if (runs && was_running_) {
      statistics.running_seconds += Seconds(now - last_).count();
      statistics.frames += 1;
      statistics.pictures += report.map != map_ ? 1 : 0;
      statistics.cells +=
          static_cast<double>(report.generation - generation_) * static_cast<double>(report.size.area());
    }
    was_running_ = runs;
    last_ = now;
    map_ = report.map;
    generation_ = report.generation;
  }

  [[nodiscard]] double frames_per_second() const { return static_cast<double>(times_.size()); }

 private:
  std::deque<Clock::time_point> times_;
  Clock::time_point shown_;  ///< Input counts from the first world on.
  Clock::time_point last_;
  bool was_running_ = false;
  std::shared_ptr<const Map> map_;
  std::int64_t generation_ = 0;
};

/// The settings without what the options have put in their place.
Settings lasting_settings(App& app, const ViewerOptions& options, Theme saved_theme) {
  if (!options.window && !app.window.is_minimised()) app.controller.settings.window = app.window.unscaled_size();
  Settings settings = app.controller.settings;
  if (settings.theme == options.theme) settings.theme = saved_theme;
  return settings;
}

/// The window's main loop. It draws when something has changed, and otherwise sleeps.
Statistics show(App& app, const ViewerOptions& options) {
  Window& window = app.window;
  Controller& controller = app.controller;
  const Theme saved_theme = std::exchange(controller.settings.theme, options.theme.value_or(controller.settings.theme));
  if (options.duel) app.start_duel(*options.duel);
  offer_recovery(app);
  Style style;
  Screen screen;
  FrameMeter meter;
  const Seconds frame_time(window.is_software() ? 1.0 / 34 : 1.0 / 60);
  int frames_owed = settling_frames;
  Clock::time_point last_frame;
  std::optional<Clock::time_point> alarm;
  for (bool has_news = false; !app.quitting && !options.was_interrupted();) {
    // A frame for input may follow the last after 8 ms, so that a queue of input drains quickly. A frame that only
    // shows the world's progress waits the whole frame time.
    const bool has_input = !window.input.empty();
    std::optional<Seconds> wait;
    if (alarm) wait = *alarm - Clock::now();
    if (has_input || (has_news && !window.is_minimised()) || frames_owed > 0)
      wait = (has_input ? Seconds(0.008) : frame_time) - (Clock::now() - last_frame);
    if (!wait || *wait > Seconds(0)) {
      if (window.wait(std::min(wait.value_or(longest_sleep), longest_sleep)) || app.duel_has_news.exchange(false))
        frames_owed = settling_frames;
      has_news = (last_frame != Clock::time_point() && controller.receive()) || has_news;
      continue;
    }

    if (window.wait(Seconds(0))) frames_owed = settling_frames;
    if (last_frame != Clock::time_point()) controller.receive();  // the first frame gives the camera its viewport
    has_news = false;
    last_frame = Clock::now();
    style.apply(window.scale() * controller.settings.interface_scale);
    app.input = window.begin_frame();
    const std::optional<Seconds> redraw_in = screen.draw(app, meter.frames_per_second());
    controller.send(frame_time.count());
    window.end_frame();
    list_controls();
    controller.keep_settings(lasting_settings(app, options, saved_theme));
    if (app.match) controller.keep_duel(*app.match);
    meter.count(controller.report(), app.input);
    if (!controller.has_world() && controller.notice && controller.notice->error)
      std::rethrow_exception(controller.notice->error);

    frames_owed = app.input.oldest ? settling_frames : frames_owed - 1;
    if (std::exchange(app.is_animating, false) || controller.camera.is_moving() || style.lacks_glyphs())
      frames_owed = settling_frames;
    alarm.reset();
    if (redraw_in || ImGui::GetIO().WantTextInput)
      alarm = last_frame + std::chrono::duration_cast<Clock::duration>(redraw_in.value_or(cursor_blink));
  }
  return meter.statistics;
}

}  // namespace

Statistics view(Opening opening, const ViewerOptions& options) {
  share_memory_pools();
  prefer_precise_timers();
  const std::filesystem::path config_folder = user_folder(UserFolder::config);
  Settings settings;
  std::string problem;
  try {
    settings = load_settings(config_folder / settings_file_name);
  } catch (const InputError& error) {
    problem = error.what();
  }

  Window window(options.window.value_or(settings.window));
  if (!options.window) window.fit_screen(settings.window);
  Controller controller(options.engine, settings, Window::wake, config_folder);
  if (!opening.words.empty() && is_full_path(opening.words[0])) controller.settings.remember(opening.words[0]);
  if (!problem.empty()) controller.tell(problem + ". The usual settings are used instead.");
  const std::string task = "Opening " + opening.name;
  controller.open(
      task, [first = std::make_shared<Opening>(std::move(opening))] { return std::move(*first); }, options.until);
  App app(window, controller);
  const Statistics statistics = show(app, options);
  // After a signal the display may be gone, and a call to it would end the program before the journal is written.
  if (app.quitting) window.hide();
  controller.close(app.quitting);
  return statistics;
}

}  // namespace warlife::viewer
