#include "engine/webgpu/device.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "core/os/host_browser.hpp"
#include "core/text.hpp"

// What makes something returns its number, or 0 if that fails; and gpu_problem() then says why. Those that begin with
// open, make or finish wait.
WARLIFE_FROM_HOST(gpu_open) int gpu_open(char* name, std::size_t room, double* max_buffer_bytes, bool* is_hardware);
WARLIFE_FROM_HOST(gpu_problem) int gpu_problem(char* text, std::size_t room);
WARLIFE_FROM_HOST(gpu_is_lost) bool gpu_is_lost();
WARLIFE_FROM_HOST(gpu_make_buffer) int gpu_make_buffer(std::size_t bytes);
WARLIFE_FROM_HOST(gpu_make_program) int gpu_make_program(const char* text, std::size_t bytes);
WARLIFE_FROM_HOST(gpu_release) void gpu_release(int number);
WARLIFE_FROM_HOST(gpu_clear) void gpu_clear(int buffer, std::size_t bytes);
WARLIFE_FROM_HOST(gpu_write) void gpu_write(int buffer, std::size_t offset, const void* from, std::size_t bytes);
WARLIFE_FROM_HOST(gpu_dispatch) void gpu_dispatch(int program, const int* buffers, const void* settings, int groups);
WARLIFE_FROM_HOST(gpu_send) void gpu_send();
WARLIFE_FROM_HOST(gpu_begin_read) int gpu_begin_read(int buffer, std::size_t bytes);
WARLIFE_FROM_HOST(gpu_finish_read) int gpu_finish_read(int reading, void* into);
WARLIFE_FROM_HOST(gpu_draw) int gpu_draw(int shades, int width, int height, const std::uint32_t* colours);

namespace warlife::webgpu {
namespace {

static_assert(sizeof(Settings) == 96, "gpu.ts copies so many bytes");

constexpr std::size_t text_room = 500;

std::exception_ptr first_loss;
Seconds quickest_read{1};

std::string last_problem() {
  std::string text(text_room, 0);
  text.resize(gpu_problem(text.data(), text.size()));
  return text;
}

void check_not_lost() {
  if (const std::exception_ptr error = loss()) std::rethrow_exception(error);
}

std::size_t bytes_of(std::int64_t words) { return 4 * static_cast<std::size_t>(words); }

}  // namespace

const Adapter& find_adapter() {
  static std::optional<Adapter> found;
  if (found) return *found;
  Adapter adapter;
  adapter.name.resize(text_room);
  double most_bytes = 0;
  adapter.name.resize(gpu_open(adapter.name.data(), text_room, &most_bytes, &adapter.is_hardware));
  adapter.max_buffer_bytes = static_cast<std::int64_t>(std::min(most_bytes, 1e9));
  if (adapter.name.empty()) adapter.problem = last_problem();
  return found.emplace(std::move(adapter));
}

std::exception_ptr loss() {
  if (!first_loss && gpu_is_lost())
    first_loss = std::make_exception_ptr(DeviceLost("the GPU was lost: " + last_problem()));
  return first_loss;
}

void give_up(const std::string& fault) {
  first_loss = std::make_exception_ptr(Wrong<DeviceLost>(fault));
  std::rethrow_exception(first_loss);
}

Seconds round_trip() { return quickest_read; }

Handle::Handle(Handle&& other) noexcept : number_(std::exchange(other.number_, 0)) {}

Handle& Handle::operator=(Handle&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

Handle::~Handle() {
  if (number_ != 0) gpu_release(number_);
}

Buffer::Buffer(std::int64_t words) : words_(std::max<std::int64_t>(4, words)) {
  check_not_lost();
  const std::int64_t most = find_adapter().max_buffer_bytes;
  if (4 * words > most)
    throw EngineUnfit(
        fmt::format("it needs a buffer of {}, and this GPU allows {}", bytes_text(4 * words), bytes_text(most)));
  handle_ = Handle(gpu_make_buffer(bytes_of(words_)));
  check_not_lost();
  if (number() == 0) throw EngineUnfit("the GPU has too little memory: " + last_problem());
}

void Buffer::clear(std::int64_t words) const { gpu_clear(number(), bytes_of(words)); }

void Buffer::write(std::int64_t first_word, const void* from, std::int64_t words) const {
  gpu_write(number(), bytes_of(first_word), from, bytes_of(words));
}

void send_commands() { gpu_send(); }

Reading::Reading(const Buffer& buffer, std::int64_t words)
    : handle_(gpu_begin_read(buffer.number(), bytes_of(words))) {}

void Reading::finish(void* into) const {
  gpu_finish_read(handle_.number(), into);
  check_not_lost();
  quickest_read = std::min<Seconds>(quickest_read, Clock::now() - start_);
}

Program::Program(const std::string& text) : handle_(gpu_make_program(text.data(), text.size())) {
  check_not_lost();
  if (handle_.number() == 0) throw EngineUnfit("a shader does not compile: " + last_problem());
}

void Program::dispatch(const Bindings& bindings, const Settings& settings) const {
  std::array<int, 4> numbers{};
  std::ranges::transform(std::array{bindings.source, bindings.extra, bindings.result, bindings.counts}, numbers.begin(),
                         [](const Buffer* buffer) { return buffer != nullptr ? buffer->number() : 0; });
  if (settings.invocations > 0)
    gpu_dispatch(handle_.number(), numbers.data(), &settings, ceil_div(settings.invocations, group_size));
}

std::shared_ptr<const DevicePicture> draw_shades(const Buffer& shades, Size pixels, int levels,
                                                 std::span<const Colour> palette) {
  // The palette, and then how many colours a faction has.
  std::array<std::uint32_t, 260> colours{};
  std::ranges::transform(palette, colours.begin(),
                         [](Colour colour) { return 0xff000000 | colour.blue << 16 | colour.green << 8 | colour.red; });
  colours[256] = levels + 1;
  colours[257] = pixels.width;
  struct Owned : DevicePicture {
    Handle owner;
  };
  const int number = gpu_draw(shades.number(), pixels.width, pixels.height, colours.data());
  return number == 0 ? nullptr : std::make_shared<Owned>(Owned{{number}, Handle(number)});
}

}  // namespace warlife::webgpu
