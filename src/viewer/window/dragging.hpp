#pragma once

struct GLFWwindow;

namespace warlife::viewer {

/// Has `tick` called about 30 times a second while the system holds up GLFW's events, because the user is dragging or
/// resizing the window. It must not throw.
void tick_while_dragged(GLFWwindow* window, void (*tick)(GLFWwindow*));

}  // namespace warlife::viewer
