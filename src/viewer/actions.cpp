// Every action is one row of a table, from which the keys, the menus and the help are made.

#include "viewer/actions.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <random>
#include <utility>

#include "core/rules/states.hpp"
#include "io/values.hpp"
#include "viewer/dialogs/dialogs.hpp"
#include "viewer/duel/screen.hpp"
#include "viewer/panels/panels.hpp"

namespace warlife::viewer {
namespace {

void randomise(App& app) {
  const auto fill = [&app] { app.controller.randomise(app.fill, app.take_seed()); };
  app.controller.tools.selects_part() ? fill() : before_new_war(app, fill);
}

void open_clipboard(App& app) {
  unless_unsaved(app, [&app, text = app.window.clipboard()] { app.controller.open_text(text); });
}

void save_at_home(App& app) {
  const std::optional<Document::Home> home = app.controller.home();
  home ? app.controller.save(home->what, home->file) : app.show(save_dialog(app, usual_save_kind(app)));
}

void surprise_me(App& app) {
  unless_unsaved(app, [&app] { app.controller.open_surprise(std::random_device()() % 100'000); });
}

void show_leftovers(App& app) {
  if (!offer_recovery(app)) app.controller.tell("No unsaved work has been left behind.");
}

void quit(App& app) {
  unless_game_unsaved(app, [&app] { unless_unsaved(app, [&app] { app.quitting = true; }); });
}

void clear(App& app) {
  Edit edit{{}, "Clear"};
  edit.event.fill = {0, Layout::mixed};
  app.controller.edit(edit);
}

Controller::TextSink to_clipboard(App& app) {
  return [&app](const std::string& text) {
    if (!app.window.set_clipboard(text))
      app.controller.tell(
          "That is too much for the system's clipboard, so it can only be pasted in this window. For other programs, "
          "save the selection as a pattern.");
  };
}

void paste(App& app) {
  Controller& controller = app.controller;
  controller.tools.hold(parse_clip(app.window.clipboard()), controller.rules());
  const Faction& faction = controller.rules().faction(controller.faction());
  std::vector<std::string> notes = controller.tools.clip()->notes;
  if (const auto rule = controller.tools.clip()->rule; rule && rule != faction.rule) {
    notes.push_back(fmt::format("This pattern is for {}, and {} has {}. Ctrl+E changes its rule.", to_string(*rule),
                                faction.name, to_string(faction.rule)));
  }
  controller.tell_notes(notes);
}

void escape(App& app) {
  Controller& controller = app.controller;
  if (controller.report().task) return controller.cancel();
  if (std::exchange(controller.notice, std::nullopt).value_or(Notice{}).is_error) return;
  if (std::exchange(controller.identity, std::nullopt)) return;
  if (controller.has_just_turned()) return controller.take_back_turns();
  if (controller.tools.escape()) return;
  controller.is_following() ? controller.stop_following() : controller.cancel();
}

template <int right, int down>
void pan(App& app) {
  app.controller.stop_following();
  app.controller.camera.pan(Place{-right, -down} * em(4));
}

template <Tool tool>
constexpr Action tool_action(const char* name, const char* keys) {
  return {"Tools", name, keys, [](App& app) { app.controller.tools.choose(tool); }};
}

template <bool Settings::*setting>
constexpr Action view_switch(const char* name, const char* keys, bool starts_section = false) {
  return {"View",        name,
          keys,          [](App& app) { app.controller.settings.*setting ^= true; },
          nullptr,       [](const App& app) { return app.controller.settings.*setting; },
          starts_section};
}

template <View view>
constexpr Action view_action(const char* name) {
  return {"View",
          name,
          "",
          [](App& app) { app.controller.view = view; },
          nullptr,
          [](const App& app) { return app.controller.view == view; },
          view == View::factions};
}

template <Theme theme>
constexpr Action theme_action(const char* name) {
  return {"Theme", name,
          "",      [](App& app) { app.controller.settings.theme = theme; },
          nullptr, [](const App& app) { return app.controller.settings.theme == theme; }};
}

void next_view(App& app) {
  app.controller.view = static_cast<View>((static_cast<std::size_t>(app.controller.view) + 1) % view_words.size());
}

template <bool transpose, bool mirror_x, bool mirror_y>
constexpr Action clip_action(const char* name, const char* keys) {
  return {"Tools", name, keys,
          [](App& app) {
            const Symmetry symmetry{transpose, mirror_x, mirror_y};
            app.controller.tools.clip() ? app.controller.tools.transform_clip(symmetry)
                                        : app.controller.turn_selection(symmetry);
          },
          [](const App& app) { return app.controller.tools.clip() || app.controller.tools.selection(); }};
}

bool has_selection(const App& app) { return app.controller.tools.selection().has_value(); }
bool has_past(const App& app) {
  return app.controller.is_waiting() || app.controller.report().generation > app.controller.report().first_generation;
}
bool is_recording(const App& app) { return app.controller.report().recorded_frames.has_value(); }

constexpr std::array every_action = std::to_array<Action>({
    {"File", "New world…", "Ctrl+N", [](App& app) { app.show(new_world_dialog(app)); }},
    {"File", "Gallery…", "Ctrl+G", [](App& app) { app.show(gallery_dialog(app)); }},
    {"File", "Surprise me", "Ctrl+Shift+G", surprise_me},
    {"File", "Open…", "Ctrl+O", [](App& app) { app.show(open_dialog(app)); }},
    {"File", "Open the clipboard", "Ctrl+Shift+O", open_clipboard},
    {"File", "Recover…", "", show_leftovers},
    {"File", "Save", "Ctrl+S", save_at_home, nullptr, nullptr, true},
    {"File", "Save as…", "Ctrl+Shift+S", [](App& app) { app.show(save_dialog(app, usual_save_kind(app))); }},
    {"File", "Save the recipe…", "", [](App& app) { app.show(save_dialog(app, SaveKind::recipe)); },
     [](const App& app) { return app.controller.report().recipe != Recipe::none; }},
    {"File", "Save a replay…", "", [](App& app) { app.show(save_dialog(app, SaveKind::replay)); }},
    {"File", "Save a picture…", "Ctrl+P", [](App& app) { app.show(save_dialog(app, SaveKind::picture)); }},
    {"File", "Record…", "", [](App& app) { app.show(save_dialog(app, SaveKind::recording)); },
     [](const App& app) { return !is_recording(app); }},
    {"File", "Finish the recording", "", [](App& app) { app.controller.finish_recording(); }, is_recording},
    {"File", "Copy a command for this moment", "Ctrl+L", [](App& app) { app.controller.copy_command(to_clipboard(app)); }},
    {"File", "Copy a link to this moment", "Ctrl+K", [](App& app) { app.controller.copy_link(to_clipboard(app)); }},
    {"File", "Quit", "Ctrl+Q", quit, nullptr, nullptr, true},

    {"Edit", "Undo", "Ctrl+Z", [](App& app) { app.controller.undo(); },
     [](const App& app) { return app.controller.is_waiting() || !app.controller.report().undo_name.empty(); }},
    {"Edit", "Redo", "Ctrl+Shift+Z, Ctrl+Y", [](App& app) { app.controller.redo(); },
     [](const App& app) { return app.controller.is_waiting() || !app.controller.report().redo_name.empty(); }},
    {"Edit", "Cut", "Ctrl+X", [](App& app) { app.controller.copy_selection(to_clipboard(app), true); },
     has_selection, nullptr, true},
    {"Edit", "Copy", "Ctrl+C", [](App& app) { app.controller.copy_selection(to_clipboard(app), false); },
     has_selection},
    {"Edit", "Paste", "Ctrl+V", paste},
    {"Edit", "Delete", "Delete",
     [](App& app) { app.controller.edit(app.controller.tools.emptied_selection("Delete")); }, has_selection},
    {"Edit", "Lift, to move or turn", "", [](App& app) { app.controller.lift_selection(); },
     [](const App& app) { return has_selection(app) && !app.controller.tools.clip(); }},
    {"Edit", "Select all", "Ctrl+A", [](App& app) { app.controller.tools.select_all(); }},
    {"Edit", "Identify", "Ctrl+I", [](App& app) { app.controller.identify(); }},
    {"Edit", "Edit the rule", "Ctrl+E",
     [](App& app) { app.controller.settings.side_panel = true; app.focus(Field::rule); }, nullptr, nullptr, true},
    {"Edit", "Choose a rule…", "Ctrl+Shift+E", [](App& app) { app.show(named_rules_dialog(app)); }},
    {"Edit", "Hunt in a ring…", "", [](App& app) { app.show(ring_dialog(app)); },
     [](const App& app) { return fighter_count(app.controller.rules()) >= 3; }},
    {"Edit", "Randomise", "Ctrl+5", randomise},
    {"Edit", "Clear", "Ctrl+Delete", clear},
    {"Edit", "Resize…", "", [](App& app) { app.show(resize_dialog(app)); }},
    {"Edit", "Settings…", "Ctrl+,", [](App& app) { app.show(settings_dialog()); }, nullptr, nullptr, true},

    {"Run", "Run or pause", "Enter", [](App& app) { app.controller.set_running(!app.controller.is_running()); }},
    {"Run", "Step", "Space", [](App& app) { app.controller.step(); }},
    {"Run", "Step back", "Backspace", [](App& app) { app.controller.step_back(); }, has_past},
    {"Run", "Fast-forward", "Ctrl+F", [](App& app) { app.focus(Field::fast_forward); }},
    {"Run", "Stop, or let go", "Esc", escape},
    {"Run", "Reset", "Ctrl+R", [](App& app) { app.controller.reset(true); }, has_past, nullptr, true},
    {"Run", "Reset, and the rules too", "Ctrl+Shift+R", [](App& app) { app.controller.reset(false); }, has_past},
    {"Run", "Faster", "+, =", [](App& app) { app.controller.set_speed(app.controller.speed() + 1); },
     nullptr, nullptr, true},
    {"Run", "Slower", "-, _", [](App& app) { app.controller.set_speed(app.controller.speed() - 1); }},

    {"View", "Zoom in", "]", [](App& app) { app.controller.camera.zoom_by(2); }},
    {"View", "Zoom out", "[", [](App& app) { app.controller.camera.zoom_by(0.5); }},
    {"View", "Fit the living cells", "F", [](App& app) { app.controller.fit_pattern(); }},
    {"View", "Fit the world", "W",
     [](App& app) { app.controller.stop_following(); app.controller.camera.fit(app.controller.report().extent); }},
    {"View", "Go to…", "G", [](App& app) { app.show(go_to_dialog(app)); }},
    {"View", "Next busy front", "N", [](App& app) { app.controller.find_action(); }},
    {"View", "Follow", "T",
     [](App& app) { app.controller.is_following() ? app.controller.stop_following() : app.controller.follow(); },
     nullptr, [](const App& app) { return app.controller.is_following(); }},
    view_action<View::factions>("Factions"),
    view_action<View::age>("Age"),
    view_action<View::trails>("Trails"),
    view_action<View::fronts>("Fronts"),
    view_action<View::conquest>("Conquest"),
    {"View", "Next view", "V, A", next_view},
    view_switch<&Settings::grid>("Grid lines", "L", true),
    view_switch<&Settings::reduce_flicker>("Reduce flicker under B0", ""),
    view_switch<&Settings::minimap>("Minimap", ""),
    view_switch<&Settings::announcements>("Announcements", ""),
    view_switch<&Settings::inspector>("Inspector when close", ""),
    {"View", "Population chart", "H", [](App& app) { app.controller.settings.chart ^= true; },
     [](const App&) { return has_room_for_chart(); }, [](const App& app) { return app.controller.settings.chart; }},
    {"View", "Side panel", "P", [](App& app) { app.controller.toggle_side_panel(); }, nullptr,
     [](const App& app) { return app.controller.has_side_panel(); }},
    {"View", "Full screen", "F11", [](App& app) { app.window.toggle_full_screen(); }, nullptr,
     [](const App& app) { return app.window.is_full_screen(); }},
    {"View", "Name and comments…", "", [](App& app) { app.show(description_dialog(app)); },
     [](const App& app) { return !app.controller.report().description.empty(); }, nullptr, true},

    theme_action<Theme::night>("Night"),
    theme_action<Theme::paper>("Paper"),
    theme_action<Theme::neon>("Neon"),
    theme_action<Theme::colour_blind>("For colour-blind eyes"),

    {"Duel", "Play a duel", "Ctrl+D",
     [](App& app) { app.controller.set_running(false);
                    app.match ? void(app.in_duel = true) : app.start_duel(newcomer_match()); }},
    {"Help", "Keys and rules…", "F1, ?", [](App& app) { app.show(help_dialog()); }},

    tool_action<Tool::move>("Move", "F5, M"),
    tool_action<Tool::place>("Place", "F2, D"),
    tool_action<Tool::erase>("Erase", "E"),
    tool_action<Tool::wall>("Wall", "B"),
    tool_action<Tool::select>("Select", "F4, S"),
    tool_action<Tool::inspect>("Inspect", "F3, I"),
    clip_action<true, true, false>("Turn right", ">"),
    clip_action<true, false, true>("Turn left", "<"),
    clip_action<false, true, false>("Flip left for right", "X"),
    clip_action<false, false, true>("Flip top for bottom", "Y"),
    {"Panning", "Left", "Left", pan<-1, 0>},
    {"Panning", "Right", "Right", pan<1, 0>},
    {"Panning", "Up", "Up", pan<0, -1>},
    {"Panning", "Down", "Down", pan<0, 1>},
});

}  // namespace

std::span<const Action> actions() { return every_action; }

const Action& action(std::string_view name) {
  return every_action.at(std::ranges::find(every_action, name, &Action::name) - every_action.begin());
}

bool is_enabled(const Action& action, const App& app) { return action.is_enabled == nullptr || action.is_enabled(app); }
bool is_checked(const Action& action, const App& app) { return action.is_checked != nullptr && action.is_checked(app); }

void perform(const Action& action, App& app) {
  if (is_enabled(action, app)) app.controller.attempt([&] { action.run(app); });
}

std::string hint_for(const Action& action, std::string_view explanation) {
  std::string hint(explanation.empty() ? action.name : explanation);
  return action.keys[0] == 0 ? hint : hint.append("  (").append(action.keys).append(")");
}

void action_button(App& app, const char* name, std::string_view explanation, const char* text) {
  const Action& chosen = action(name);
  ImGui::BeginDisabled(!is_enabled(chosen, app));
  if (toggle(text != nullptr ? text : name, is_checked(chosen, app))) perform(chosen, app);
  ImGui::EndDisabled();
  tooltip(hint_for(chosen, explanation));
}

namespace {

/// As an action's keys are written.
std::string name_of(const KeyEvent& event) {
  static const std::map<int, const char*> names = {
      {GLFW_KEY_ENTER, "Enter"},         {GLFW_KEY_KP_ENTER, "Enter"}, {GLFW_KEY_ESCAPE, "Esc"},
      {GLFW_KEY_BACKSPACE, "Backspace"}, {GLFW_KEY_DELETE, "Delete"},  {GLFW_KEY_LEFT, "Left"},
      {GLFW_KEY_RIGHT, "Right"},         {GLFW_KEY_UP, "Up"},          {GLFW_KEY_DOWN, "Down"}};
  std::string name = (event.modifiers & GLFW_MOD_CONTROL) != 0 ? "Ctrl+" : "";
  if ((event.modifiers & GLFW_MOD_SHIFT) != 0 && event.key >= GLFW_KEY_A && event.key <= GLFW_KEY_Z) name += "Shift+";
  if (names.contains(event.key)) return name + names.at(event.key);
  if (event.key >= GLFW_KEY_F1 && event.key <= GLFW_KEY_F12)
    return name + "F" + std::to_string(event.key - GLFW_KEY_F1 + 1);
  return event.key > ' ' && event.key < 0x7f ? name + static_cast<char>(event.key) : "";
}

void press(const std::string& name, App& app) {
  for (const Action& action : actions()) {
    if (!name.empty() && (", " + std::string(action.keys) + ", ").find(", " + name + ", ") != std::string::npos)
      return perform(action, app);
  }
}

}  // namespace

bool App::entered() const { return input.key && input.key->action == GLFW_PRESS && name_of(*input.key) == "Enter"; }
bool App::escaped() const { return input.key && input.key->action == GLFW_PRESS && name_of(*input.key) == "Esc"; }

std::vector<std::string> pressed_keys(const FrameInput& input) {
  std::vector<std::string> keys;
  if (const auto& key = input.key;
      key && key->action != GLFW_RELEASE && !(key->action == GLFW_REPEAT && name_of(*key) == "Enter"))
    keys.push_back(name_of(*key));
  for (const TypedEvent typed : input.typed) {
    if (typed.shortcut >= ' ' && typed.shortcut < 0x7f)
      keys.push_back(typed.shortcut == ' ' ? "Space" : std::string(1, static_cast<char>(std::toupper(typed.shortcut))));
  }
  return keys;
}

void handle_shortcuts(App& app) {
  for (const std::string& key : pressed_keys(app.input)) {
    if (app.next_dialog) return;
    if (key.size() == 1 && key[0] >= '1' && key[0] - '0' <= std::min(9, app.controller.rules().size()))
      app.controller.choose_faction(key[0] - '0');
    press(key, app);
  }
}

namespace {

void draw_recent(App& app) {
  if (!ImGui::BeginMenu("Open recent", !app.controller.settings.recent.empty())) return;
  for (const std::string& file : app.controller.settings.recent) {
    if (selectable_text(file)) open_file(app, file);
  }
  ImGui::EndMenu();
}

void draw_item(const Action& item, App& app) {
  std::string name = item.name;
  if (name == "Undo" || name == "Redo")
    name += ' ' + (name == "Undo" ? app.controller.report().undo_name : app.controller.report().redo_name);
  const std::string keys = item.keys;
  if (item.starts_section) ImGui::Separator();
  if (ImGui::MenuItem(name.c_str(), keys.substr(0, keys.find(", ")).c_str(), is_checked(item, app),
                      is_enabled(item, app)))
    perform(item, app);
  name_control(item.name);
  if (name == "Open…") draw_recent(app);
}

/// The rest of the menu bar: what the world is, and at the right end what folds the panels away.
void draw_caption_and_folds(App& app) {
  const Settings& settings = app.controller.settings;
  const std::array<std::pair<const char*, const char*>, 3> folds = {
      {{settings.chart ? "Hide chart" : "Show chart", "Population chart"},
       {app.controller.has_side_panel() ? "Hide panel" : "Show panel", "Side panel"},
       {app.window.is_full_screen() ? "Windowed" : "Full screen", "Full screen"}}};
  const float folds_width = em(16.5);
  const Report& report = app.controller.report();
  const float room = ImGui::GetContentRegionAvail().x - folds_width - em(2);
  if (room > em(12)) {
    const std::string caption = report.name + (report.description.empty() ? "" : ": ") +
                                report.description.substr(0, report.description.find('\n'));
    ImGui::SameLine(0, em(1.5));
    label(elided(caption, room), colours::quiet);
    if (ImGui::IsItemClicked()) perform(action("Name and comments…"), app);
  }
  if (ImGui::GetContentRegionAvail().x < folds_width - em(1)) return;
  ImGui::SetCursorPosX(ImGui::GetWindowWidth() - folds_width);
  for (const auto& [text, name] : folds) {
    ImGui::BeginDisabled(!is_enabled(action(name), app));
    if (ImGui::MenuItem(text)) perform(action(name), app);
    ImGui::EndDisabled();
    name_control(text);
    tooltip(hint_for(action(name)));
  }
}

}  // namespace

void draw_menus(App& app) {
  for (const char* menu : {"File", "Edit", "Run", "View", "Theme", "Duel", "Help"}) {
    if (!ImGui::BeginMenu(menu)) {
      name_control(menu);
      continue;
    }
    for (const Action& item : actions()) {
      if (item.group == menu) draw_item(item, app);
    }
    if (app.escaped()) ImGui::CloseCurrentPopup();
    ImGui::EndMenu();
  }
  draw_caption_and_folds(app);
}

}  // namespace warlife::viewer
