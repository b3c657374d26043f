// Contexts through WGL, which gives them only to windows. Each has a hidden one of its own, since threads must not
// share a window's surface. WGL offers one device, which Windows chooses.

#include <fmt/format.h>
#include <windows.h>
// These need windows.h first, and the second needs the first.
#include <GL/gl.h>
#include <GL/wglext.h>

#include <array>
#include <bit>
#include <string_view>

#include "core/os/hidden_window_windows.hpp"
#include "engine/gl/system/driver.hpp"
#include "warlife/error.hpp"

// On a machine with two GPUs, NVIDIA's and AMD's drivers give the discrete one to a program that exports these.
extern "C" {
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) DWORD AmdPowerXpressRequestHighPerformance = 1;
}

namespace warlife::gl {
namespace {

/// Every window gets the same format, so that their contexts can share.
void set_pixel_format(HDC surface) {
  PIXELFORMATDESCRIPTOR format{};
  format.nSize = sizeof format;
  format.nVersion = 1;
  format.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER;
  format.cColorBits = 24;
  SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format);
}

/// Returns what puts back the context that was current before. Throws RunError.
std::function<void()> switch_context(HDC surface, HGLRC context) {
  HGLRC previous = wglGetCurrentContext();
  if (previous == context) return [] {};
  const auto restore = [previous, previous_surface = wglGetCurrentDC()] { wglMakeCurrent(previous_surface, previous); };
  if (wglMakeCurrent(surface, context) != 0) return restore;
  const DWORD error = GetLastError();
  restore();
  throw RunError(fmt::format("the GL context cannot be made current (Windows error {:#x})", error));
}

using WglHandle = std::shared_ptr<std::remove_pointer_t<HGLRC>>;

struct Driver {
  bool is_installed = false;                                   ///< If not, only Windows' own OpenGL 1.1 is there.
  PFNWGLCREATECONTEXTATTRIBSARBPROC create_context = nullptr;  ///< Null for a driver from before OpenGL 3.
};

/// The function that makes a modern context can be found only from within an old one.
Driver find_driver() {
  const HiddenWindow window;
  set_pixel_format(window.surface());
  HGLRC old = wglCreateContext(window.surface());
  if (old == nullptr) return {};
  const WglHandle owner(old, wglDeleteContext);
  const std::function<void()> restore = switch_context(window.surface(), old);
  const auto* renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  const Driver found{renderer != nullptr && std::string_view(renderer) != "GDI Generic",
                     std::bit_cast<PFNWGLCREATECONTEXTATTRIBSARBPROC>(wglGetProcAddress("wglCreateContextAttribsARB"))};
  restore();
  return found;
}

const Driver& driver() {
  static const Driver found = find_driver();
  return found;
}

WglHandle create_context(HDC surface, HGLRC share_with) {
  if (driver().create_context == nullptr) throw RunError(driver_too_old);
  std::array version = {WGL_CONTEXT_MAJOR_VERSION_ARB,
                        4,
                        WGL_CONTEXT_MINOR_VERSION_ARB,
                        3,
                        WGL_CONTEXT_PROFILE_MASK_ARB,
                        WGL_CONTEXT_CORE_PROFILE_BIT_ARB,
                        WGL_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB,
                        WGL_LOSE_CONTEXT_ON_RESET_ARB,
                        0};
  HGLRC context = driver().create_context(surface, share_with, version.data());
  version[6] = 0;
  if (context == nullptr) context = driver().create_context(surface, share_with, version.data());
  if (context == nullptr) throw RunError(driver_too_old);
  return {context, wglDeleteContext};
}

class WglContext final : public NativeContext {
 public:
  /// Without a root, it shares nothing with earlier contexts.
  explicit WglContext(WglHandle root = nullptr) : root_(std::move(root)) {
    set_pixel_format(window_.surface());
    if (!root_) root_ = create_context(window_.surface(), nullptr);
    handle_ = create_context(window_.surface(), root_.get());
  }

  [[nodiscard]] std::unique_ptr<NativeContext> share() const override { return std::make_unique<WglContext>(root_); }

  [[nodiscard]] std::function<void()> make_current() const override {
    return switch_context(window_.surface(), handle_.get());
  }

 private:
  HiddenWindow window_;
  /// What it shares with. Drivers may refuse to share with a context that is current on another thread, so this one is
  /// never current.
  WglHandle root_;
  WglHandle handle_;
};

}  // namespace

const std::vector<Candidate>& candidates() {
  static const std::vector<Candidate> found = {{driver().is_installed ? DeviceKind::unknown : DeviceKind::software}};
  return found;
}

std::unique_ptr<NativeContext> open_native_context(int /*device*/) { return std::make_unique<WglContext>(); }

GlFunction find_function(const char* name) {
  // Those of OpenGL 1.1 are in Windows' own library, and the driver does not give them.
  const PROC old = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
  return std::bit_cast<GlFunction>(old != nullptr ? old : wglGetProcAddress(name));
}

}  // namespace warlife::gl
