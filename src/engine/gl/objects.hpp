#pragma once

// Owners of GL objects. A context that shares them must be current for every call, destructors included.

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace warlife::gl {

/// Throws RunError if GL has recorded an error since the last check.
void check_errors();

/// Sends what has been queued to the device; finish() also waits for it.
void flush();
void finish();

/// A storage buffer, which starts as zeros. Offsets and lengths are in 32-bit words.
class Buffer {
 public:
  enum class Use { device, read_back };

  Buffer() = default;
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

  void set(std::int64_t offset, std::int64_t words, std::uint32_t value);
  void upload(std::int64_t offset, std::span<const std::byte> bytes);
  void copy_from(const Buffer& source, std::int64_t source_offset, std::int64_t offset, std::int64_t words);

  /// Waits for the device, so it is for `read_back` buffers.
  void download(std::span<std::byte> bytes) const;

 private:
  unsigned name_ = 0;
  std::int64_t words_ = 0;
};

/// Every uniform is an int.
struct Uniform {
  const char* name;
  int value;
};
using Uniforms = std::vector<Uniform>;

/// The two halves of a 64-bit number.
Uniforms split_uniform(const char* low, const char* high, std::uint64_t value);

/// A compute shader's text, and the size of its groups.
struct ShaderSource {
  std::string text;
  int group_size = 0;
};

/// The most invocations in one dispatch. In groups of 16 or more, that is within the 65,535 groups that GL promises.
inline constexpr int max_invocations = 1 << 19;

class Program {
 public:
  /// Throws RunError with the driver's log.
  explicit Program(const ShaderSource& source);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  /// The only place that dispatches: binds the buffers in order, sets the uniforms, runs, and raises the barrier that
  /// later shaders and copies need. Many invocations go as several submissions, each short.
  void run(std::int64_t invocations, const std::vector<const Buffer*>& buffers,
           std::initializer_list<Uniforms> uniforms) const;

 private:
  unsigned name_;
  int group_size_;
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
