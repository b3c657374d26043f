#pragma once

#include <span>

#include "viewer/app.hpp"

namespace warlife::viewer {

/// Something that a menu, a button or a key does. The menus and the help are made from these.
struct Action {
  std::string_view group;  ///< A menu, or another heading in the help.
  const char* name;

  /// The shortcuts as the help shows them, separated by ", ": `Ctrl+Shift+Z`, `F2`, or the character that is typed.
  const char* keys;

  void (*run)(App&);
  bool (*is_enabled)(const App&) = nullptr;
  bool (*is_checked)(const App&) = nullptr;
  bool starts_section = false;
};

std::span<const Action> actions();
const Action& action(std::string_view name);
bool is_enabled(const Action& action, const App& app);
bool is_checked(const Action& action, const App& app);

/// Runs the action if it is enabled. An error becomes a notice.
void perform(const Action& action, App& app);

/// This frame's keys and characters, named as an action's keys are.
std::vector<std::string> pressed_keys(const FrameInput& input);

/// Runs the actions of this frame's keys.
void handle_shortcuts(App& app);

void draw_menus(App& app);
/// A tooltip: the explanation, or else the action's name, followed by its keys.
std::string hint_for(const Action& action, std::string_view explanation = {});
/// A button that performs the action, and shows whether that is enabled and checked. Its `text` is by default the
/// action's name.
void action_button(App& app, const char* name, std::string_view explanation = {}, const char* text = nullptr);

}  // namespace warlife::viewer
