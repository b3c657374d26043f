#include "viewer/window/dragging.hpp"

namespace warlife::viewer {

/// X11 and Wayland hold nothing up.
void tick_while_dragged(GLFWwindow* /*window*/, void (* /*tick*/)(GLFWwindow*)) {}

}  // namespace warlife::viewer
