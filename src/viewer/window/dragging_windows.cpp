// Windows runs a message loop of its own while a window is moved or resized, or its menu is open. That loop still
// delivers timers.

#include <windows.h>

#define GLFW_INCLUDE_NONE
#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>

#include "viewer/window/dragging.hpp"

namespace warlife::viewer {
namespace {

constexpr UINT_PTR tick_timer = 1;
constexpr UINT tick_milliseconds = 30;

// There is only one window.
GLFWwindow* dragged_window = nullptr;
void (*on_tick)(GLFWwindow*) = nullptr;
WNDPROC glfw_procedure = nullptr;

LRESULT CALLBACK on_window_message(HWND handle, UINT message, WPARAM first, LPARAM second) {
  if (message == WM_ENTERSIZEMOVE || message == WM_ENTERMENULOOP)
    SetTimer(handle, tick_timer, tick_milliseconds, nullptr);
  if (message == WM_EXITSIZEMOVE || message == WM_EXITMENULOOP) KillTimer(handle, tick_timer);
  if (message != WM_TIMER || first != tick_timer)
    return CallWindowProcW(glfw_procedure, handle, message, first, second);
  on_tick(dragged_window);
  return 0;
}

}  // namespace

void tick_while_dragged(GLFWwindow* window, void (*tick)(GLFWwindow*)) {
  dragged_window = window;
  on_tick = tick;
  const LONG_PTR before =
      SetWindowLongPtrW(glfwGetWin32Window(window), GWLP_WNDPROC, reinterpret_cast<LONG_PTR>(on_window_message));
  glfw_procedure = reinterpret_cast<WNDPROC>(before);  // NOLINT(performance-no-int-to-ptr): Windows returns it so
}

}  // namespace warlife::viewer
