#pragma once

#include <functional>
#include <string>
#include <utility>

#include "viewer/model/controller.hpp"
#include "viewer/model/match.hpp"
#include "viewer/widgets.hpp"
#include "viewer/window/window.hpp"

namespace warlife::viewer {

struct App;

/// A modal window.
struct Dialog {
  std::string title;
  double width = 24;  ///< In heights of the font.

  /// Draws the content, and returns whether the dialog should close.
  std::function<bool(App&)> draw;
};

/// A text field to which a shortcut can move the keyboard focus.
enum class Field { none, fast_forward, rule, dialog };

/// What the panels share.
struct App {
  App(Window& shown_in, Controller& model) : window(shown_in), controller(model) {}

  Window& window;
  Controller& controller;
  FrameInput input;

  std::optional<Dialog> next_dialog;
  std::string dialog_problem;
  Field wanted_field = Field::none;
  bool quitting = false;
  bool is_animating = false;  ///< Set in a frame to ask for another.

  Fill fill{0.4, Layout::territories};  ///< What Randomise uses.
  std::uint64_t fill_seed = 1;          ///< Of the last soup, unless the user has typed one for the next.
  bool is_seed_typed = false;
  bool new_seed_each_time = true;
  std::filesystem::path folder;  ///< Where the file dialog was last.

  bool in_duel = false;
  std::atomic<bool> duel_has_news = false;
  std::unique_ptr<Match> match;  ///< The duel, which is paused while the war is shown.

  /// The seed for a new soup, which `fill_seed` then is.
  std::uint64_t take_seed() {
    if (!std::exchange(is_seed_typed, false) && new_seed_each_time) ++fill_seed;
    return fill_seed;
  }

  void start_duel(const MatchStart& start) {
    match = std::make_unique<Match>(start, [this] {
      duel_has_news = true;
      Window::wake();
    });
    in_duel = true;
  }

  void show(Dialog dialog) {
    next_dialog = std::move(dialog);
    focus(Field::dialog);
  }

  void focus(Field field) {
    wanted_field = field;
    window.input.hold(4);
  }

  /// Call just before drawing a field. It gets the keyboard if focus() has asked for it.
  void offer_focus(Field field) {
    if (wanted_field != field) return;
    wanted_field = Field::none;
    focus_next_field();
  }

  /// A text_field() whose text is passed to `use`. If `use` throws after Enter, the field keeps the text and the
  /// keyboard, or the user's correction would be taken for shortcuts.
  void checked_field(const char* name, const std::string& value, const char* hint,
                     const std::function<void(const std::string&)>& use) {
    const auto typed = text_field(name, value, hint);
    if (!typed || controller.attempt([&] { use(*typed); }) || !entered()) return;
    reopen_field(name, *typed);
    window.input.hold(4);
  }

  /// Runs the action, and shows any InputError or RunError in the dialog. Both return whether the dialog should close.
  bool attempt_in_dialog(const std::function<bool()>& action);

  /// Whether Enter, or Escape, was pressed in this frame.
  [[nodiscard]] bool entered() const;
  [[nodiscard]] bool escaped() const;
};

}  // namespace warlife::viewer
