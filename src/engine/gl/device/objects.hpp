#pragma once

// Owners of GL objects. A context that shares them must be current for every call, destructors included.

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/clock.hpp"
#include "warlife/geometry.hpp"

namespace warlife::gl {

/// Throws RunError if GL has recorded an error since the last check.
void check_errors();

/// Sends what has been queued to the device; finish() also waits for it.
void flush();
void finish();

/// Lets later shaders and copies see what the shaders before have written.
void barrier();

/// The same, and lets Program::dispatch_indirect() see it too.
void barrier_before_indirect();

/// A storage buffer, which starts as zeros unless it is for reading back. Offsets and lengths are in 32-bit words.
class Buffer {
 public:
  enum class Use { device, read_back };

  Buffer() = default;

  /// Throws EngineUnfit if the device has no room for it.
  explicit Buffer(std::int64_t words, Use use = Use::device);
  Buffer(Buffer&& other) noexcept : name_(std::exchange(other.name_, 0)), words_(std::exchange(other.words_, 0)) {}
  Buffer& operator=(Buffer&& other) noexcept;
  ~Buffer();

  /// A buffer that holds these values.
  template <class T>
  static Buffer of(const std::vector<T>& values) {
    Buffer buffer(std::ssize(values) * std::int64_t{sizeof(T) / 4});
    buffer.upload(0, std::as_bytes(std::span(values)));
    return buffer;
  }

  [[nodiscard]] unsigned name() const { return name_; }
  [[nodiscard]] std::int64_t words() const { return words_; }

  /// Replaces the buffer by a larger one, of zeros, if it has fewer words than this.
  void reserve(std::int64_t words, Use use = Use::device);

  /// As reserve(), for memory whose contents do not matter. With `noise`, they are noise.
  void reserve_scratch(std::int64_t words, bool noise);

  /// Both start and end with a barrier. The second takes the buffer as rows of `stride` words.
  void set(std::int64_t offset, std::int64_t words, std::uint32_t value);
  void set(Rect words, int stride, std::uint32_t value);

  void upload(std::int64_t offset, std::span<const std::byte> bytes);
  void copy_from(const Buffer& source, std::int64_t source_offset, std::int64_t offset, std::int64_t words);

  /// Waits for the device, so it is for `read_back` buffers.
  void download(std::span<std::byte> bytes) const;

 private:
  unsigned name_ = 0;
  std::int64_t words_ = 0;
};

/// Reads buffers that are on the device. It goes through a buffer of its own, or the driver might move theirs to the
/// host's memory.
class Downloader {
 public:
  /// Waits for the device.
  void download(const Buffer& buffer, std::int64_t offset, std::span<std::byte> bytes);

 private:
  Buffer staging_;
};

/// What a dispatch tells its shader.
struct alignas(16) Settings {
#include "shaders/settings.glsl"

  void set_seed(std::uint64_t seed) {
    u_seed_low = static_cast<int>(seed);
    u_seed_high = static_cast<int>(seed >> 32);
  }
};

/// A compute shader's text, and the size of its groups.
struct ShaderSource {
  std::string_view name;  ///< Of its main file.
  std::string text;
  int group_size = 0;
};

/// The most groups in one dispatch that GL promises.
inline constexpr int max_groups = 65'535;

class Program {
 public:
  using Buffers = std::initializer_list<const Buffer*>;

  /// Throws EngineUnfit with the driver's log.
  explicit Program(const ShaderSource& source);
  Program(Program&& other) noexcept
      : name_(std::exchange(other.name_, 0)),
        settings_(std::exchange(other.settings_, 0)),
        group_size_(other.group_size_) {}
  Program& operator=(const Program&) = delete;
  ~Program();

  [[nodiscard]] int group_size() const { return group_size_; }

  /// One dispatch, of at most max_groups, with no barrier after it. The buffers are bound in order, but for null ones.
  void dispatch(int invocations, Buffers buffers, Settings settings) const;

  /// The same, with as many groups as three words of a buffer say.
  void dispatch_indirect(const Buffer& arguments, std::int64_t offset, Buffers buffers, const Settings& settings) const;

  /// Any number of invocations, as several short submissions if need be, and then a barrier.
  void run(std::int64_t invocations, Buffers buffers, Settings settings) const;

 private:
  void bind(Buffers buffers) const;
  void launch(int invocations, const Settings& settings) const;

  unsigned name_ = 0;
  unsigned settings_ = 0;  ///< The uniform block's buffer.
  int group_size_;
};

/// Measures, on the device, the work that is queued between start() and stop(). Unlike the other objects it belongs to
/// the one context that made it.
class Timer {
 public:
  Timer();
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer();

  void start() const;
  static void stop();

  /// Does not wait: nothing until the work is done. Drivers that cannot time compute shaders give 0.
  [[nodiscard]] std::optional<Seconds> result() const;

 private:
  unsigned name_ = 0;
};

/// Marks a point in the queue.
class Fence {
 public:
  Fence();

  /// Returns once the device has passed the point.
  void wait() const;

 private:
  std::unique_ptr<void, void (*)(void*)> sync_;
};

}  // namespace warlife::gl
