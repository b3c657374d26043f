// The window's main loop, and the layout of what it draws in each frame.

#include "viewer/viewer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/os/files.hpp"
#include "core/os/machine.hpp"
#include "core/text.hpp"
#include "viewer/actions.hpp"
#include "viewer/dialogs/dialogs.hpp"
#include "viewer/duel/screen.hpp"
#include "viewer/model/advice.hpp"
#include "viewer/panels/panels.hpp"
#include "warlife/error.hpp"

namespace warlife::viewer {
namespace {

/// The window's size, and that of each part around the map. None depends on how much the part holds.
struct ScreenLayout {
  explicit ScreenLayout(const Controller& controller)
      : side(controller.has_side_panel() ? std::min(em(21.5), std::round(size.x / 2)) : 0),
        chart(controller.settings.chart && has_room_for_chart() ? std::min(em(10), std::round((size.y - em(14)) / 3))
                                                                : 0) {}

  ImVec2 size = ImGui::GetIO().DisplaySize;
  float menus = ImGui::GetFrameHeight();
  float row = ImGui::GetFrameHeight() + em(0.35);
  int tool_rows = size.x < em(49) ? 2 : 1;
  float top = menus + row * static_cast<float>(1 + tool_rows) + em(0.1);
  float status = em(1.5);
  float bottom = size.y - status - row;  ///< Where the messages begin.
  float side;
  float chart;
  ImVec2 map{size.x - side, bottom - top - chart};
};

/// Lays the panels out around the map.
class Screen {
 public:
  /// Draws one frame. Returns how soon the next is needed if there is no input; nothing if none is.
  std::optional<Seconds> draw(App& app, double frames_per_second);

 private:
  void draw_war(App& app, const ScreenLayout& parts, double frames_per_second);
  void draw_pages(App& app);
  void draw_side_panel(App& app, const ScreenLayout& parts);

  MapView map_;
  Transport transport_;
  ChartPanel chart_;
  Messages messages_;
  DuelScreen duel_;
  DialogHost dialogs_;
  LibraryPanel library_;
  float details_height_ = 0;
  std::optional<std::uint64_t> soup_seed_;
  int world_number_ = 0;
};

std::string title_of(const Controller& controller) {
  const Report& report = controller.report();
  if (!controller.has_world()) return "warlife";
  std::string state = "generation " + with_commas(report.generation);
  if (report.task || controller.is_waiting()) state = "working";
  if (controller.is_running()) state = "running";
  return fmt::format("{}{} - {} - warlife", report.name, controller.has_unsaved_edits() ? "*" : "", state);
}

void Screen::draw_pages(App& app) {
  if (!ImGui::BeginTabBar("pages")) return;
  if (ImGui::BeginTabItem("Factions", nullptr, app.wanted_field == Field::rule ? ImGuiTabItemFlags_SetSelected : 0)) {
    draw_overview(app);
    ImGui::Separator();
    draw_factions(app);
    ImGui::Separator();
    draw_diplomacy(app);
    ImGui::EndTabItem();
  }
  if (ImGui::BeginTabItem("World and patterns")) {
    draw_world_panel(app);
    ImGui::Separator();
    library_.draw(app);
    ImGui::EndTabItem();
  }
  ImGui::EndTabBar();
}

/// The pages, and below them the details.
void Screen::draw_side_panel(App& app, const ScreenLayout& parts) {
  const Controller& controller = app.controller;
  const float height = parts.bottom - parts.top;
  begin_panel("side", {parts.map.x, parts.top}, {parts.side, height - details_height_});
  draw_pages(app);
  ImGui::End();

  // What follows the pointer covers the pages, which would otherwise change their size all the time. It lets
  // through a tap, which arrives before it has gone.
  const bool has_minimap = parts.chart == 0 && has_room_for_chart() && MapView::has_minimap(controller);
  const bool follows_pointer = controller.inspected() && !controller.tools.pinned() && !controller.identity;
  if (!has_details(controller) && !has_minimap) return void(details_height_ = 0);
  begin_card("details", {parts.map.x, parts.bottom}, parts.side, 0, follows_pointer ? height : 0.7F * height,
             follows_pointer ? ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoMouseInputs : 0);
  ImGui::Separator();
  draw_details(app);
  if (has_minimap && !controller.inspected()) map_.draw_minimap(app, std::min(em(8), height / 4));
  if (!follows_pointer) details_height_ = ImGui::GetWindowHeight();
  ImGui::End();
}

std::optional<Seconds> Screen::draw(App& app, double frames_per_second) {
  Controller& controller = app.controller;
  const ScreenLayout parts(controller);
  controller.camera.set_viewport(
      {0, static_cast<int>(parts.top), static_cast<int>(parts.map.x), static_cast<int>(parts.map.y)});
  app.window.set_title(app.in_duel ? DuelScreen::title_of(*app.match) : title_of(controller));
  if (app.window.take_close_request()) perform(action("Quit"), app);

  if (std::exchange(world_number_, controller.report().world_number) != world_number_) {
    if (const auto& fill = controller.report().first_fill; fill && fill->density > 0) app.fill = *fill;
    soup_seed_.reset();
  }
  if (std::exchange(soup_seed_, controller.report().soup_seed) != soup_seed_ && !app.is_seed_typed)
    app.fill_seed = *soup_seed_;
  const bool is_modal =
      dialogs_.is_open() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId | ImGuiPopupFlags_AnyPopupLevel);
  const bool takes_keys = !is_modal && !ImGui::GetIO().WantTextInput;
  if (is_modal) app.input.drop.reset();
  std::optional<Seconds> redraw_in;
  if (app.in_duel) {
    redraw_in = duel_.draw(app, takes_keys);
  } else if (controller.has_world()) {
    if (takes_keys) handle_shortcuts(app);
    draw_war(app, parts, frames_per_second);
  }
  const bool shows_war = !app.in_duel && controller.has_world();
  const auto message = messages_.draw(app, parts.size.y - (shows_war ? parts.status : 0), parts.row,
                                      shows_war ? advice_for(controller) : "");
  if (message) redraw_in = std::min(*message, redraw_in.value_or(*message));
  dialogs_.draw(app);
  return redraw_in;
}

void Screen::draw_war(App& app, const ScreenLayout& parts, double frames_per_second) {
  Controller& controller = app.controller;
  if (app.input.drop) open_file(app, app.input.drop->file);
  map_.take_input(app);
  map_.draw(app);
  name_area("map", {0, parts.top}, parts.map);

  constexpr ImGuiWindowFlags still = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  ImGui::SetNextWindowBgAlpha(0);
  if (ImGui::BeginMainMenuBar()) {
    draw_menus(app);
    ImGui::EndMainMenuBar();
  }
  begin_panel("bars", {0, parts.menus}, {parts.size.x, parts.top - parts.menus}, still);
  ImGui::SetCursorPosY(em(0.1));
  transport_.draw(app);
  draw_views(app);
  ImGui::NewLine();
  ImGui::SetCursorPosY(em(0.1) + parts.row);
  draw_tool_bar(app, parts.tool_rows > 1 ? std::optional(em(0.1) + 2 * parts.row) : std::nullopt);
  ImGui::End();
  if (parts.side > 0) draw_side_panel(app, parts);

  controller.chart_view.columns = 0;
  if (parts.chart > 0) {
    const float minimap = MapView::has_minimap(controller) ? parts.chart : 0;
    begin_panel("chart", {0, parts.bottom - parts.chart}, {parts.map.x - minimap, parts.chart}, still);
    chart_.draw(app);
    ImGui::End();
    if (minimap > 0) {
      begin_panel("minimap", {parts.map.x - minimap, parts.bottom - parts.chart}, {minimap, minimap}, still);
      map_.draw_minimap(app, ImGui::GetContentRegionAvail().x);
      ImGui::End();
    }
  }

  const ImVec2 status_corner{0, parts.size.y - parts.status};
  fill_quickly(*ImGui::GetBackgroundDrawList(), status_corner, {parts.size.x, parts.status}, colours::well);
  begin_panel("status", status_corner, {parts.size.x, parts.status}, still);
  ImGui::SetCursorPosY(em(0.25));
  draw_status_line(app, frames_per_second);
  ImGui::End();
}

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
  if (!options.window && !app.window.is_minimised() && !app.window.is_full_screen())
    app.controller.settings.window = app.window.unscaled_size();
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
  const auto draw_frame = [&] {
    if (last_frame != Clock::time_point()) controller.receive();  // the first frame gives the camera its viewport
    last_frame = Clock::now();
    style.apply(window.scale() * controller.settings.interface_scale);
    app.input = window.begin_frame();
    const std::optional<Seconds> redraw_in = screen.draw(app, meter.frames_per_second());
    controller.send(frame_time.count());
    window.end_frame();
    const bool is_listed = list_controls();
    controller.keep_settings(lasting_settings(app, options, saved_theme));
    if (app.match) controller.keep_duel(*app.match);
    meter.count(controller.report(), app.input);
    if (!controller.has_world() && controller.notice && controller.notice->error)
      std::rethrow_exception(controller.notice->error);

    frames_owed = app.input.oldest ? settling_frames : frames_owed - 1;
    if (std::exchange(app.is_animating, false) || controller.camera.is_moving() || style.lacks_glyphs())
      frames_owed = settling_frames;
    if (!is_listed) frames_owed = std::max(frames_owed, 1);
    alarm.reset();
    if (redraw_in || ImGui::GetIO().WantTextInput)
      alarm = last_frame + std::chrono::duration_cast<Clock::duration>(redraw_in.value_or(cursor_blink));
  };
  window.while_dragged = draw_frame;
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
    has_news = false;
    draw_frame();
  }
  window.while_dragged = nullptr;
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
