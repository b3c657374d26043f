#pragma once

// The browser's GPU. web/src/worker/gpu.ts makes the calls. Commands are queued, and a read sends them off. Whatever
// waits for the device throws DeviceLost once that has failed.

#include <array>
#include <cstdint>
#include <exception>
#include <memory>
#include <span>
#include <string>

#include "engine/engine.hpp"

namespace warlife::webgpu {

struct Adapter {
  std::string name;
  bool is_hardware = false;
  std::int64_t max_buffer_bytes = 0;
  std::string problem;  ///< Why there is none; empty if there is.
};

/// Opens the device at the first call.
const Adapter& find_adapter();

/// The DeviceLost that has ended its use; null while it is sound.
std::exception_ptr loss();

/// Ends its use, because it has made wrong cells, and throws.
[[noreturn]] void give_up(const std::string& fault);

/// How long the quickest read has taken. No slice should be much shorter.
Seconds round_trip();

/// Something of the device's, which is released with this.
class Handle {
 public:
  explicit Handle(int number = 0) : number_(number) {}
  Handle(Handle&& other) noexcept;
  Handle& operator=(Handle&& other) noexcept;
  ~Handle();

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

class Buffer {
 public:
  Buffer() = default;

  /// All zero. Throws EngineUnfit if there is no room.
  explicit Buffer(std::int64_t words);

  [[nodiscard]] std::int64_t words() const { return words_; }
  [[nodiscard]] int number() const { return handle_.number(); }

  void clear(std::int64_t words) const;

  /// This happens before all the commands that have not been sent off.
  void write(std::int64_t first_word, const void* from, std::int64_t words) const;

 private:
  Handle handle_;
  std::int64_t words_ = 0;
};

void send_commands();

/// The first words of a buffer, on their way to the host, as the commands so far leave them.
class Reading {
 public:
  Reading(const Buffer& buffer, std::int64_t words);
  void finish(void* into) const;

 private:
  Handle handle_;
  Clock::time_point start_ = Clock::now();
};

/// What a dispatch is told. shaders/common.wgsl has the same fields, and says what they mean.
struct Settings {
  int invocations = 0;
  int across = 1;
  Size world = {};
  int stride = 0;
  int rows = 0;
  int first = 0;
  int first_count = 0;
  Rect rect = {};
  int scale = 1;
  int levels = 0;
  int patch_planes = 0;
  int chunks = 1;
  std::array<std::uint64_t, 4> level_steps = {};
};

/// The first two are only read.
struct Bindings {
  const Buffer* source = nullptr;
  const Buffer* extra = nullptr;
  const Buffer* result = nullptr;
  const Buffer* counts = nullptr;
};

inline constexpr int group_size = 64;

class Program {
 public:
  /// Throws EngineUnfit if it does not compile.
  explicit Program(const std::string& text);

  void dispatch(const Bindings& bindings, const Settings& settings) const;

 private:
  Handle handle_;
};

/// A picture of a buffer of shades. The palette is as in Engine::draw().
std::shared_ptr<const DevicePicture> draw_shades(const Buffer& shades, Size pixels, int levels,
                                                 std::span<const Colour> palette);

}  // namespace warlife::webgpu
