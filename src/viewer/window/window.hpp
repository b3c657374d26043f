#pragma once

#include <array>
#include <deque>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/clock.hpp"
#include "viewer/model/camera.hpp"

struct GLFWwindow;

namespace warlife::viewer {

/// All fields use GLFW's codes. `key` is the code of the character that the key types in the user's layout.
struct KeyEvent {
  int key = 0;
  int action = 0;
  int modifiers = 0;
  int place = 0;  ///< The code of the same physical key on a US keyboard.
};

struct TypedEvent {
  char32_t letter = 0;
  int shortcut = 0;  ///< The letter as a shortcut: for a non-Latin script, the Latin letter on the same key.
};

struct ButtonEvent {
  int button = 0;
  bool down = false;
  int modifiers = 0;
};

struct ScrollEvent {
  Place steps;
  int modifiers = 0;
};

struct DropEvent {
  std::string file;
};

/// A Place is where the pointer has moved to.
using InputEvent = std::variant<Place, TypedEvent, KeyEvent, ButtonEvent, ScrollEvent, DropEvent>;

/// What one frame takes in. The pointer moves first; then comes at most one kind of the rest.
struct FrameInput {
  std::vector<Place> path;
  std::vector<TypedEvent> typed;
  std::optional<KeyEvent> key;
  std::optional<ButtonEvent> button;
  std::optional<ScrollEvent> scroll;
  std::optional<DropEvent> drop;
  std::optional<Clock::time_point> oldest;  ///< When the first of these arrived.
};

/// Hands events to frames in order, and at most one key or button event to each frame, so that no tap or click is lost
/// or misplaced however slow the frames are.
class InputQueue {
 public:
  void push(InputEvent event) { events_.emplace_back(std::move(event), Clock::now()); }
  [[nodiscard]] bool empty() const { return events_.empty(); }

  /// Holds back presses and typing for that many frames, while a text field is getting the keyboard focus.
  void hold(int frames) { held_ = frames; }

  FrameInput take();

 private:
  std::deque<std::pair<InputEvent, Clock::time_point>> events_;
  int held_ = 0;
};

/// The window, its GL 3.3 context and ImGui. All coordinates are the display's own pixels.
class Window {
 public:
  /// The size is at a display scale of 1. Throws RunError.
  explicit Window(Size size);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  InputQueue input;

  /// Maximises the window if that size, once scaled, is larger than the screen. The usual one is, on a laptop at 150%.
  void fit_screen(Size size);

  /// Sleeps until the time is up, an event arrives or wake() is called. Returns whether the window needs repainting, as
  /// after a resize.
  bool wait(Seconds time);

  /// Windows keeps wait() from returning while the user drags or resizes the window. Meanwhile this is called, about 30
  /// times a second; what it throws comes out of wait().
  std::function<void()> while_dragged;

  /// Ends a wait(). Any thread may call it.
  static void wake();

  FrameInput begin_frame();
  void end_frame();

  [[nodiscard]] Place pointer() const { return pointer_; }
  [[nodiscard]] double scale() const;
  [[nodiscard]] Size unscaled_size() const;
  [[nodiscard]] bool is_minimised() const;

  [[nodiscard]] bool is_full_screen() const;

  /// Takes the whole of the screen that the window is on, or goes back to where it was.
  void toggle_full_screen();

  /// Whether the renderer is in software, so that every frame takes processor time from the simulation.
  [[nodiscard]] bool is_software() const { return is_software_; }

  /// Whether it was asked to close since the last call.
  bool take_close_request();
  void hide();
  void set_title(const std::string& title);

  [[nodiscard]] std::string clipboard() const;

  /// Returns false for a text too long for other programs to get. This window can still paste it.
  bool set_clipboard(const std::string& text);

 private:
  struct Library {
    Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library();
  };

  void listen();

  /// Passes a frame's input on to ImGui.
  void feed(const FrameInput& taken);

  [[nodiscard]] Size pixels() const;

  Library library_;
  GLFWwindow* window_ = nullptr;
  bool is_software_ = false;
  bool is_damaged_ = true;
  Rect windowed_;  ///< Where it was before it took the full screen.
  std::exception_ptr dragging_error_;
  int modifiers_ = 0;   ///< As of the newest event, which may be ahead of the frame.
  int last_place_ = 0;  ///< The KeyEvent::place of the last key pressed.
  Place pointer_{-1, -1};
  std::array<bool, 3> buttons_{};
  std::string title_;
  std::string long_clipboard_;  ///< Copied text that was too long for the system's clipboard.
  std::string stand_in_;        ///< The note that the system's clipboard holds instead.
};

}  // namespace warlife::viewer
