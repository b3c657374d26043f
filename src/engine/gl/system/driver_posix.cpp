// Contexts and devices through EGL, which needs no window and no display server.

#include <fmt/format.h>
#include <glad/egl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <mutex>

#include "core/text.hpp"
#include "engine/gl/device/device_choice.hpp"
#include "engine/gl/system/driver.hpp"
#include "engine/gl/system/glx_pause.hpp"
#include "warlife/error.hpp"

namespace warlife::gl {
namespace {

bool has_word(const char* list, std::string_view word) {
  return list != nullptr && std::ranges::count(split(list, ' '), word) != 0;
}

template <class Function>
Function entry_point(const char* name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

/// `drm_file` is such as /dev/dri/card1, or null.
DeviceSigns signs_of(const char* extensions, const char* drm_file) {
  DeviceSigns signs{extensions == nullptr ? "" : extensions, ""};
  if (drm_file == nullptr) return signs;
  std::error_code ignored;
  const auto folder =
      std::filesystem::canonical("/sys/class/drm" / std::filesystem::path(drm_file).filename() / "device", ignored);
  if (folder.empty()) return signs;
  const auto number = [&](const char* name) {
    unsigned value = 0;
    std::ifstream(folder / name) >> std::hex >> value;
    return value;
  };
  signs.kernel_driver = read_symlink(folder / "driver", ignored).filename().string();
  signs.bus = {folder.filename().string(), fmt::format("{:04x}:{:04x}", number("vendor"), number("device")),
               number("boot_vga") != 0};
  return signs;
}

/// One of each for a device. Displays are never terminated, since a process has only one for a device and another
/// context may be using it.
struct EglDevices {
  std::vector<Candidate> candidates;
  std::vector<EGLDisplay> displays;
};

EglDevices find_devices() {
  // Without a display the loader knows only EGL 1.0, so the later functions are looked up by name.
  if (gladLoaderLoadEGL(EGL_NO_DISPLAY) == 0) {
    throw RunError("OpenGL 4.3 is not available: there is no EGL library (on Debian, install libegl1)");
  }
  glad_eglBindAPI = entry_point<PFNEGLBINDAPIPROC>("eglBindAPI");
  glad_eglGetCurrentContext = entry_point<PFNEGLGETCURRENTCONTEXTPROC>("eglGetCurrentContext");
  const auto query_devices = entry_point<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  const auto query_string = entry_point<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
  const auto get_display = entry_point<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
  const char* extensions = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);

  EglDevices found;
  std::array<EGLDeviceEXT, 64> devices{};
  EGLint count = 0;
  if (has_word(extensions, "EGL_EXT_platform_device") && query_devices != nullptr && query_string != nullptr) {
    query_devices(devices.size(), devices.data(), &count);
  }
  for (int index = 0; index < count; ++index) {
    EGLDeviceEXT device = devices.at(index);
    const char* own = query_string(device, EGL_EXTENSIONS);
    const char* drm_file =
        has_word(own, "EGL_EXT_device_drm") ? query_string(device, EGL_DRM_DEVICE_FILE_EXT) : nullptr;
    found.candidates.push_back(candidate_with(signs_of(own, drm_file)));
    found.displays.push_back(get_display(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
  }
  if (count == 0 && has_word(extensions, "EGL_MESA_platform_surfaceless")) {
    found.candidates.emplace_back();
    found.displays.push_back(get_display(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
  }
  return found;
}

const EglDevices& egl_devices() {
  static const EglDevices found = find_devices();
  return found;
}

/// A driver that has started has threads, and exit handlers that wait for them. A process made by fork() inherits the
/// handlers but not the threads, and so may hang in exit(). No handler can be taken back, but the newest run first. So
/// this adds one that ends any such process, with its status and its streams flushed, before the driver's are reached.
void keep_forks_from_exit_handlers() {
#ifdef __GLIBC__  // elsewhere a handler is not told the status
  static const pid_t owner = getpid();
  const auto end_if_forked = [](int status, void* /*unused*/) {
    if (getpid() == owner) return;
    std::cout.flush();
    std::clog.flush();
    std::fflush(nullptr);
    _exit(status);
  };
  on_exit(end_if_forked, nullptr);
#endif
}

class EglContext final : public NativeContext {
 public:
  EglContext(EGLDisplay display, EGLContext share_with) : display_(display) {
    if (eglInitialize(display_, nullptr, nullptr) == EGL_FALSE) throw RunError("its driver does not start");
    if (eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) throw RunError("its driver has no desktop OpenGL");
    constexpr std::array<EGLint, 5> kind = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                            EGL_NONE};
    std::array<EGLint, 9> version = {EGL_CONTEXT_MAJOR_VERSION,
                                     4,
                                     EGL_CONTEXT_MINOR_VERSION,
                                     3,
                                     EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                     EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                     EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                     EGL_LOSE_CONTEXT_ON_RESET,
                                     EGL_NONE};
    EGLConfig config = nullptr;
    EGLint configs = 0;
    eglChooseConfig(display_, kind.data(), &config, 1, &configs);
    const auto create = [&] { return eglCreateContext(display_, config, share_with, version.data()); };
    handle_ = create();
    version[6] = EGL_NONE;
    if (handle_ == EGL_NO_CONTEXT) handle_ = create();
    if (handle_ == EGL_NO_CONTEXT)
      throw RunError(eglGetError() == EGL_BAD_ALLOC ? "its driver has run out of memory" : driver_too_old);
  }

  ~EglContext() override { eglDestroyContext(display_, handle_); }

  [[nodiscard]] std::unique_ptr<NativeContext> share() const override {
    return std::make_unique<EglContext>(display_, handle_);
  }

  [[nodiscard]] std::function<void()> make_current() const override {
    EGLContext previous = eglGetCurrentContext();
    if (previous == handle_) return [] {};
    EGLDisplay display = previous == EGL_NO_CONTEXT ? display_ : eglGetCurrentDisplay();
    EGLSurface draw = eglGetCurrentSurface(EGL_DRAW);
    EGLSurface read = eglGetCurrentSurface(EGL_READ);
    eglBindAPI(EGL_OPENGL_API);
    const auto take = [&] { return eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, handle_) == EGL_TRUE; };
    std::shared_ptr<GlxPause> glx;
    if (!take()) {
      glx = std::make_shared<GlxPause>();
      if (!take())
        throw RunError(fmt::format("the GL context cannot be made current (EGL error {:#x})", eglGetError()));
    }
    return [=]() mutable {
      eglMakeCurrent(display, draw, read, previous);
      glx.reset();
    };
  }

 private:
  EGLDisplay display_;
  EGLContext handle_ = EGL_NO_CONTEXT;
};

}  // namespace

const std::vector<Candidate>& candidates() { return egl_devices().candidates; }

std::unique_ptr<NativeContext> open_native_context(int device) {
  // A driver adds its exit handlers while its first context is made, even if that fails.
  static std::vector<std::once_flag> started(candidates().size());
  try {
    auto context = std::make_unique<EglContext>(egl_devices().displays.at(device), EGL_NO_CONTEXT);
    std::call_once(started.at(device), keep_forks_from_exit_handlers);
    return context;
  } catch (const RunError&) {
    std::call_once(started.at(device), keep_forks_from_exit_handlers);
    throw;
  }
}

GlFunction find_function(const char* name) { return eglGetProcAddress(name); }

}  // namespace warlife::gl
