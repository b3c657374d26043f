#pragma once

// Where GL comes from: EGL, or on Windows, WGL.

#include <functional>
#include <memory>
#include <vector>

#include "engine/gl/device/devices.hpp"

namespace warlife::gl {

/// A device's number is its place here. Throws RunError if the system has no GL at all.
const std::vector<Candidate>& candidates();

/// A GL 4.3 core context that shows nothing. Where it can, the driver makes a reset of the GPU an error, so that cells
/// which it has garbled are never read. Failures throw RunError.
class NativeContext {
 public:
  virtual ~NativeContext() = default;

  /// Another context with the same objects. This one may be current on another thread meanwhile.
  [[nodiscard]] virtual std::unique_ptr<NativeContext> share() const = 0;

  /// Makes it current on this thread, and returns what puts back the context that was current before.
  [[nodiscard]] virtual std::function<void()> make_current() const = 0;
};

std::unique_ptr<NativeContext> open_native_context(int device);

inline constexpr const char* driver_too_old = "its driver is older than OpenGL 4.3, so it has no compute shaders";

using GlFunction = void (*)();

/// A context must be current. Null if the driver lacks the function.
GlFunction find_function(const char* name);

}  // namespace warlife::gl
