#include "viewer/window/window.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "core/cells/rectangles.hpp"
#include "core/text.hpp"
#include "viewer/style.hpp"
#include "viewer/window/dragging.hpp"
#include "viewer/window/graphics.hpp"
#include "warlife/error.hpp"

namespace warlife::viewer {

FrameInput InputQueue::take() {
  FrameInput input;

  const auto next = [&]<class Kind>(std::optional<Kind>& taken) {
    if (events_.empty() || !std::holds_alternative<Kind>(events_.front().first)) return false;
    taken = std::get<Kind>(events_.front().first);
    input.oldest = input.oldest.value_or(events_.front().second);
    events_.pop_front();
    return true;
  };
  for (std::optional<Place> place; next(place);) input.path.push_back(*place);
  if (held_ > 0) {
    --held_;
    const KeyEvent* key = events_.empty() ? nullptr : std::get_if<KeyEvent>(&events_.front().first);
    if (key != nullptr && key->action == GLFW_RELEASE) next(input.key);
    return input;
  }
  for (std::optional<TypedEvent> typed; next(typed);) input.typed.push_back(*typed);
  if (!input.typed.empty()) return input;
  for (std::optional<ScrollEvent> more; next(more);)
    input.scroll = {input.scroll.value_or(ScrollEvent{}).steps + more->steps, more->modifiers};
  if (!input.scroll && !next(input.key) && !next(input.button)) next(input.drop);
  return input;
}

namespace {

[[noreturn]] void fail(const std::string& what) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  throw RunError(what + " (" + (cause != nullptr ? cause : "no reason given") + "); `warlife run` needs none");
}

Window& owner(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

/// Greek, Cyrillic, Hebrew and so on. Their users know shortcuts by the Latin letters that share their keys.
bool is_other_script(char32_t code) { return code >= 0x370 && code < 0x2000; }

/// GLFW numbers a key by what it types on a US keyboard. This gives the number of what it types here.
int in_layout(int key, int scancode) {
  const char* name = glfwGetKeyName(key, scancode);
  const char32_t code = first_character(name != nullptr ? name : "").code;
  if (key > GLFW_KEY_GRAVE_ACCENT || key == GLFW_KEY_SPACE || is_other_script(code)) return key;
  return code > ' ' && code < 0x7f ? std::toupper(static_cast<int>(code)) : GLFW_KEY_UNKNOWN;
}

/// GLFW_WAYLAND_APP_ID, which the headers of GLFW 3.3 lack. That version ignores it, but the program may meet a later
/// one.
constexpr int wayland_app_id = 0x00026001;

/// X11 takes a clipboard in one request of at most 16 MiB, and ends a program that sends more.
constexpr std::size_t most_clipboard_bytes = 16'000'000;

int modifier_of(int key) {
  if (key == GLFW_KEY_LEFT_SHIFT || key == GLFW_KEY_RIGHT_SHIFT) return GLFW_MOD_SHIFT;
  return key == GLFW_KEY_LEFT_CONTROL || key == GLFW_KEY_RIGHT_CONTROL ? GLFW_MOD_CONTROL : 0;
}

}  // namespace

Window::Library::Library() {
  if (glfwInit() == GLFW_FALSE) fail("there is no display for a window");
}

Window::Library::~Library() { glfwTerminate(); }

Window::Window(Size size) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // a full screen stays while the user works on another
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "warlife");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "warlife");
  glfwWindowHintString(wayland_app_id, "warlife");  // by this a desktop finds warlife.desktop and its icon
  window_ = glfwCreateWindow(size.width, size.height, "warlife", nullptr, nullptr);
  if (window_ == nullptr) fail("the window needs OpenGL 3.3");
  glfwSetWindowSizeLimits(window_, 640, 480, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window_);
  const std::string renderer = start_graphics();
  is_software_ = renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe");
  glfwSwapInterval(0);  // frames are paced by the clock, since a hidden window may never get its turn to swap

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().LogFilename = nullptr;
  ImGui_ImplGlfw_InitForOpenGL(window_, false);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  listen();
}

void Window::fit_screen(Size size) {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (monitor == nullptr) return;
  Size room;
  int title_bar = 0;
  glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.width, &room.height);
  glfwGetWindowFrameSize(window_, nullptr, &title_bar, nullptr, nullptr);
  float scale = 1;  // under Wayland the window learns its own only once it is shown
  glfwGetMonitorContentScale(monitor, &scale, nullptr);
  // Wayland does not say what its own bars take, so a window as tall as the screen does not fit.
  if (size.width * double{scale} > room.width || size.height * double{scale} + title_bar >= room.height)
    glfwMaximizeWindow(window_);
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Window::listen() {
  glfwSetWindowUserPointer(window_, this);
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
    int width = 0;
    glfwGetWindowSize(window, &width, nullptr);
    owner(window).input.push(Place{x, y} * (1.0 * owner(window).pixels().width / std::max(1, width)));
  });
  glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int entered) {
    const auto is_down = [&](int button) { return glfwGetMouseButton(window, button) == GLFW_PRESS; };
    if (entered == GLFW_FALSE && !is_down(0) && !is_down(1) && !is_down(2)) owner(window).input.push(Place{-1e6, -1e6});
  });
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int modifiers) {
    if (button < 3) owner(window).input.push(ButtonEvent{button, action == GLFW_PRESS, modifiers});
  });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
    owner(window).input.push(ScrollEvent{{x, y}, owner(window).modifiers_});
  });
  glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned letter) {
    Window& self = owner(window);
    self.input.push(TypedEvent{letter, is_other_script(letter) ? self.last_place_ : static_cast<int>(letter)});
  });
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
    Window& self = owner(window);
    if ((modifiers & GLFW_MOD_ALT) != 0) modifiers &= ~GLFW_MOD_CONTROL;  // Windows reports AltGr, which types, as both
    self.modifiers_ = action == GLFW_RELEASE ? modifiers & ~modifier_of(key) : modifiers | modifier_of(key);
    // A key that types needs no frame of its own, unless it is part of a shortcut.
    const bool types = key < GLFW_KEY_ESCAPE || (key >= GLFW_KEY_KP_0 && key < GLFW_KEY_KP_ENTER);
    if (action != GLFW_RELEASE) self.last_place_ = key;
    const int meant = types && key >= 0 ? in_layout(key, scancode) : key;
    if (types && action != GLFW_RELEASE && (modifiers & GLFW_MOD_CONTROL) != 0) {
      self.input.push(KeyEvent{meant, GLFW_PRESS, modifiers, key});
      self.input.push(KeyEvent{meant, GLFW_RELEASE, modifiers, key});
    }
    if (!types) self.input.push(KeyEvent{meant, action, self.modifiers_, key});
  });
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** files) {
    if (count > 0) owner(window).input.push(DropEvent{files[0]});
  });
  glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) {
    owner(window).is_damaged_ = true;
    if (owner(window).is_minimised()) glfwRestoreWindow(window);  // there may be a question to answer
  });
  glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { owner(window).is_damaged_ = true; });
  glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int, int) { owner(window).is_damaged_ = true; });
  tick_while_dragged(window_, [](GLFWwindow* window) {
    Window& self = owner(window);
    try {
      if (self.while_dragged && !self.dragging_error_) self.while_dragged();
    } catch (...) {
      self.dragging_error_ = std::current_exception();
    }
  });
}

bool Window::wait(Seconds time) {
  is_damaged_ || time <= Seconds(0) ? glfwPollEvents() : glfwWaitEventsTimeout(time.count());
  if (dragging_error_) std::rethrow_exception(dragging_error_);
  return std::exchange(is_damaged_, false);
}

void Window::wake() { glfwPostEmptyEvent(); }

void Window::feed(const FrameInput& taken) {
  ImGuiIO& io = ImGui::GetIO();
  if (!taken.path.empty()) pointer_ = taken.path.back();
  if (taken.button) buttons_.at(taken.button->button) = taken.button->down;
  for (const TypedEvent typed : taken.typed) io.AddInputCharacter(typed.letter);
  if (taken.scroll) ImGui_ImplGlfw_ScrollCallback(window_, taken.scroll->steps.x, taken.scroll->steps.y);
  const ImVec2 place{static_cast<float>(pointer_.x), static_cast<float>(pointer_.y)};
#if IMGUI_VERSION_NUM < 18700
  if (const auto& key = taken.key; key && key->key >= 0)
    ImGui_ImplGlfw_KeyCallback(window_, key->key, 0, key->action, key->modifiers);
  io.MousePos = place;
  std::ranges::copy(buttons_, io.MouseDown);
#else
  io.ConfigInputTrickleEventQueue = false;
  if (const auto& key = taken.key; key && key->key >= 0) {
    // The backend minds the layout itself, but takes the modifiers as they are now, not as they were at the event.
    ImGui_ImplGlfw_KeyCallback(window_, key->place, 0, key->action, key->modifiers);
    io.AddKeyEvent(ImGuiMod_Ctrl, (key->modifiers & GLFW_MOD_CONTROL) != 0);
    io.AddKeyEvent(ImGuiMod_Shift, (key->modifiers & GLFW_MOD_SHIFT) != 0);
  }
  io.AddMousePosEvent(place.x, place.y);
  if (taken.button) io.AddMouseButtonEvent(taken.button->button, taken.button->down);
#endif
}

FrameInput Window::begin_frame() {
  FrameInput taken = input.take();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  feed(taken);
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(pixels().width), static_cast<float>(pixels().height)};
  io.DisplayFramebufferScale = {1, 1};
  ImGui::NewFrame();
  use_own_filters(*ImGui::GetBackgroundDrawList());
  return taken;
}

void Window::end_frame() {
  ImGui::Render();
  clear_window(pixels(), colours::panel);
  sharpen_fonts();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  Texture::delete_pending();
  glfwSwapBuffers(window_);
}

Size Window::pixels() const {
  Size size;
  glfwGetFramebufferSize(window_, &size.width, &size.height);
  return size;
}

double Window::scale() const {
  float scale = 1;
  glfwGetWindowContentScale(window_, &scale, nullptr);
  return scale;
}

Size Window::unscaled_size() const {
  return {static_cast<int>(std::lround(pixels().width / scale())),
          static_cast<int>(std::lround(pixels().height / scale()))};
}

bool Window::is_minimised() const { return glfwGetWindowAttrib(window_, GLFW_ICONIFIED) != 0 || pixels().area() == 0; }

bool Window::is_full_screen() const { return glfwGetWindowMonitor(window_) != nullptr; }

void Window::toggle_full_screen() {
  if (is_full_screen())
    return glfwSetWindowMonitor(window_, nullptr, windowed_.x, windowed_.y, windowed_.width, windowed_.height, 0);
  glfwGetWindowPos(window_, &windowed_.x, &windowed_.y);  // Wayland does not tell, and gives 0, 0
  glfwGetWindowSize(window_, &windowed_.width, &windowed_.height);
  int count = 0;
  GLFWmonitor* const* const monitors = glfwGetMonitors(&count);
  if (count == 0) return;
  GLFWmonitor* const monitor = std::ranges::max(std::span(monitors, count), {}, [&](GLFWmonitor* one) {
    Rect area;
    glfwGetMonitorWorkarea(one, &area.x, &area.y, &area.width, &area.height);
    return intersection(area, windowed_).size().area();
  });
  if (const GLFWvidmode* mode = glfwGetVideoMode(monitor))
    glfwSetWindowMonitor(window_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

bool Window::take_close_request() {
  const bool asked = glfwWindowShouldClose(window_) != 0;
  glfwSetWindowShouldClose(window_, GLFW_FALSE);
  return asked;
}

void Window::hide() { glfwHideWindow(window_); }

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

std::string Window::clipboard() const {
  const char* text = glfwGetClipboardString(window_);
  if (text == nullptr) return "";
  return !long_clipboard_.empty() && text == stand_in_ ? long_clipboard_ : text;
}

bool Window::set_clipboard(const std::string& text) {
  const bool fits = text.size() <= most_clipboard_bytes;
  long_clipboard_ = fits ? std::string() : text;
  stand_in_ = fmt::format("#C This pattern has {}, too much for the clipboard. Save it as a file in warlife.\n",
                          bytes_text(std::ssize(text)));
  glfwSetClipboardString(window_, (fits ? text : stand_in_).c_str());
  return fits;
}

}  // namespace warlife::viewer
