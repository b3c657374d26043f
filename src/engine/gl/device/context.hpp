#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "engine/gl/device/devices.hpp"
#include "engine/gl/device/objects.hpp"
#include "engine/gl/system/driver.hpp"
#include "warlife/error.hpp"

namespace warlife::gl {

/// A GL 4.3 context without a window. It is current only within the life of a Context::Current, so that it can move
/// between threads and leaves a caller's own context alone.
class Context {
 public:
  /// `wanted` is a device's number, a part of its name, or empty for the best.
  /// Throws RunError, with each device's problem, if none will do.
  static std::unique_ptr<Context> open(std::string_view wanted);

  /// Throws RunError if that device cannot give GL 4.3.
  explicit Context(int number, const Context* share_with = nullptr);

  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  /// That of the innermost Context::Current on this thread.
  static const Context& current() { return *current_; }

  /// A context for another thread, with the same buffers and programs.
  [[nodiscard]] std::unique_ptr<Context> share() const;

  [[nodiscard]] const DeviceInfo& device() const { return device_; }

  /// For Buffer::set(). This context must be current.
  [[nodiscard]] const Program& clear_program() const;

  class Current {
   public:
    explicit Current(const Context& context)
        : restore_(context.native_->make_current()), outer_(std::exchange(current_, &context)) {}
    Current(const Current&) = delete;
    Current& operator=(const Current&) = delete;
    ~Current() {
      current_ = outer_;
      restore_();
    }

   private:
    std::function<void()> restore_;
    const Context* outer_;
  };

 private:
  static inline thread_local const Context* current_ = nullptr;

  std::unique_ptr<NativeContext> native_;
  DeviceInfo device_;
  mutable std::unique_ptr<Program> clear_program_;
};

/// For destructors: destroys GL objects with their context current. A context that is lost has taken them with it, and
/// deleting their names would hit whatever other context is current, so they are then abandoned.
template <class Objects>
void release_in(const Context& context, std::unique_ptr<Objects>& objects) noexcept {
  try {
    const Context::Current current(context);
    objects.reset();
  } catch (const RunError&) {
    [[maybe_unused]] const Objects* abandoned = objects.release();
  }
}

}  // namespace warlife::gl
