#include "engine/gl/device/objects.hpp"

#include <fmt/format.h>
#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <limits>

#include "core/arithmetic.hpp"
#include "core/text.hpp"
#include "engine/engine.hpp"
#include "engine/gl/device/context.hpp"
#include "engine/gl/device/devices.hpp"
#include "engine/gl/kernel/shaders.hpp"
#include "engine/tuning.hpp"

namespace warlife::gl {

namespace {

void throw_if_error(GLenum error) {
  if (error == GL_OUT_OF_MEMORY) throw RunError("the GL device has run out of memory");
  constexpr GLenum context_lost = 0x0507;  // named from GL 4.5 on
  // Some drivers end the shaders that took too long, signal the fence, and tell nobody who does not ask.
  const bool was_reset = GLAD_GL_ARB_robustness != 0 && glGetGraphicsResetStatusARB() != GL_NO_ERROR;
  if (error == context_lost || was_reset) throw RunError("the GPU was reset, and the world on it is lost");
  if (error == GL_NO_ERROR) return;
  const std::vector<std::string> log = driver_log();
  throw RunError(fmt::format("the GL driver reports error {:#x}{}", error,
                             log.empty() ? "" : "; its last message was: " + log.back()));
}

}  // namespace

void check_errors() { throw_if_error(glGetError()); }
void flush() { glFlush(); }
void finish() { glFinish(); }
void barrier() { glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT); }

void barrier_before_indirect() { glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT); }

Buffer::Buffer(std::int64_t words, Use use) : Buffer() {
  check_errors();  // so that an earlier command's lack of memory is not taken for this one's
  words_ = std::max<std::int64_t>(words, 1);
  glGenBuffers(1, &name_);
  glBindBuffer(GL_COPY_WRITE_BUFFER, name_);
  // A driver may move a buffer to the host's memory, unless it is told that the host will never touch it.
  if (use == Use::device && GLAD_GL_ARB_buffer_storage != 0) {
    glBufferStorage(GL_COPY_WRITE_BUFFER, 4 * words_, nullptr, 0);
  } else {
    glBufferData(GL_COPY_WRITE_BUFFER, 4 * words_, nullptr, use == Use::device ? GL_DYNAMIC_COPY : GL_STREAM_READ);
  }
  GLenum error = glGetError();
  if (error == GL_NO_ERROR && use == Use::device) {
    set(0, words_, 0);  // some drivers find the memory only now
    error = glGetError();
  }
  if (error == GL_OUT_OF_MEMORY) throw EngineUnfit("the GL device has run out of memory");
  throw_if_error(error);
}

Buffer& Buffer::operator=(Buffer&& other) noexcept {
  std::swap(name_, other.name_);
  std::swap(words_, other.words_);
  return *this;
}

Buffer::~Buffer() {
  if (name_ != 0) glDeleteBuffers(1, &name_);
}

void Buffer::reserve(std::int64_t words, Use use) {
  if (words > words_) *this = Buffer(words, use);
}

void Buffer::reserve_scratch(std::int64_t words, bool noise) {
  reserve(words);
  if (!noise) return;
  std::uint64_t value = 0;
  fill_with_noise({&value, 1});
  set(0, words, static_cast<std::uint32_t>(value));
}

// NOLINTBEGIN(readability-make-member-function-const): these change the buffer, though not its name
void Buffer::set(std::int64_t offset, std::int64_t words, std::uint32_t value) {
  assert(offset + words <= std::numeric_limits<int>::max() / 2);
  set({static_cast<int>(offset), 0, static_cast<int>(words), 1}, 0, value);
}

void Buffer::set(Rect words, int stride, std::uint32_t value) {
  assert(std::int64_t{words.bottom() - 1} * stride + words.right() <= words_);
  const Program& program = Context::current().clear_program();
  Settings settings{};
  settings.u_left = words.y * stride + words.x;
  settings.u_width = words.width;
  settings.u_stride = stride;
  settings.u_value = static_cast<int>(value);
  const std::int64_t groups = std::int64_t{words.height} * ceil_div(words.width, program.group_size() * cleared_words);
  barrier();  // a shader's stores do not wait for earlier copies from these words
  program.run(groups * program.group_size(), {this}, settings);
}

void Buffer::upload(std::int64_t offset, std::span<const std::byte> bytes) {
  assert(4 * offset + std::ssize(bytes) <= 4 * words_);
  if (bytes.empty()) return;
  Buffer staging;
  staging.words_ = std::ssize(bytes) / 4;
  glGenBuffers(1, &staging.name_);
  glBindBuffer(GL_COPY_READ_BUFFER, staging.name_);
  glBufferData(GL_COPY_READ_BUFFER, std::ssize(bytes), bytes.data(), GL_STREAM_DRAW);
  copy_from(staging, 0, offset, staging.words_);
  check_errors();
}

void Buffer::copy_from(const Buffer& source, std::int64_t source_offset, std::int64_t offset, std::int64_t words) {
  assert(source_offset + words <= source.words_ && offset + words <= words_);
  glBindBuffer(GL_COPY_READ_BUFFER, source.name_);
  glBindBuffer(GL_COPY_WRITE_BUFFER, name_);
  glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 4 * source_offset, 4 * offset, 4 * words);
}
// NOLINTEND(readability-make-member-function-const)

void Buffer::download(std::span<std::byte> bytes) const {
  assert(std::ssize(bytes) <= 4 * words_);
  glBindBuffer(GL_COPY_READ_BUFFER, name_);
  glGetBufferSubData(GL_COPY_READ_BUFFER, 0, std::ssize(bytes), bytes.data());
  check_errors();
}

void Downloader::download(const Buffer& buffer, std::int64_t offset, std::span<std::byte> bytes) {
  staging_.reserve(std::ssize(bytes) / 4, Buffer::Use::read_back);
  staging_.copy_from(buffer, offset, 0, std::ssize(bytes) / 4);
  staging_.download(bytes);
}

Program::Program(const ShaderSource& source) : group_size_(source.group_size) {
  const char* text = source.text.c_str();
  name_ = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text);
  GLint linked = GL_FALSE;
  glGetProgramiv(name_, GL_LINK_STATUS, &linked);
  if (linked != GL_TRUE) {
    std::array<char, 2000> log{};
    glGetProgramInfoLog(name_, log.size(), nullptr, log.data());
    glDeleteProgram(name_);
    glGetError();  // whatever the failure has left must not be blamed on a later command
    throw EngineUnfit(fmt::format("the GL driver cannot compile a shader: {}", trim(log.data())));
  }
  glGenBuffers(1, &settings_);
  glBindBuffer(GL_UNIFORM_BUFFER, settings_);
  glBufferData(GL_UNIFORM_BUFFER, sizeof(Settings), nullptr, GL_DYNAMIC_DRAW);
}

Program::~Program() {
  glDeleteBuffers(1, &settings_);
  glDeleteProgram(name_);
}

void Program::bind(Buffers buffers) const {
  glUseProgram(name_);
  glBindBufferBase(GL_UNIFORM_BUFFER, 0, settings_);
  for (GLuint binding = 0; const Buffer* buffer : buffers) {
    if (buffer != nullptr) glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer->name());
    ++binding;
  }
}

void Program::launch(int invocations, const Settings& settings) const {
  const int groups = ceil_div(invocations, group_size_);
  assert(groups <= max_groups);
  glBufferSubData(GL_UNIFORM_BUFFER, 0, sizeof settings, &settings);
  glDispatchCompute(groups, 1, 1);
}

void Program::dispatch(int invocations, Buffers buffers, Settings settings) const {
  bind(buffers);
  settings.u_first_invocation = 0;
  settings.u_invocations = invocations;
  launch(invocations, settings);
}

void Program::dispatch_indirect(const Buffer& arguments, std::int64_t offset, Buffers buffers,
                                const Settings& settings) const {
  bind(buffers);
  glBufferSubData(GL_UNIFORM_BUFFER, 0, sizeof settings, &settings);
  glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, arguments.name());
  glDispatchComputeIndirect(4 * offset);
}

void Program::run(std::int64_t invocations, Buffers buffers, Settings settings) const {
  constexpr int per_submission = 1 << 19;
  assert(invocations < std::numeric_limits<int>::max() - per_submission);
  bind(buffers);
  settings.u_invocations = static_cast<int>(invocations);
  for (int first = 0; first < invocations; first += per_submission) {
    if (first != 0) flush();
    settings.u_first_invocation = first;
    launch(std::min(per_submission, settings.u_invocations - first), settings);
  }
  barrier();
}

Timer::Timer() { glGenQueries(1, &name_); }
Timer::~Timer() { glDeleteQueries(1, &name_); }
void Timer::start() const { glBeginQuery(GL_TIME_ELAPSED, name_); }
void Timer::stop() { glEndQuery(GL_TIME_ELAPSED); }

std::optional<Seconds> Timer::result() const {
  GLint is_available = GL_FALSE;
  glGetQueryObjectiv(name_, GL_QUERY_RESULT_AVAILABLE, &is_available);
  if (is_available == GL_FALSE) return std::nullopt;
  GLuint64 nanoseconds = 0;
  glGetQueryObjectui64v(name_, GL_QUERY_RESULT, &nanoseconds);
  return Seconds(1e-9 * static_cast<double>(nanoseconds));
}

Fence::Fence()
    : sync_(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0),
            [](void* sync) { glDeleteSync(static_cast<GLsync>(sync)); }) {
  flush();
}

void Fence::wait() const {
  constexpr GLuint64 second = 1'000'000'000;
  GLenum status = GL_TIMEOUT_EXPIRED;
  while (status == GL_TIMEOUT_EXPIRED) status = glClientWaitSync(static_cast<GLsync>(sync_.get()), 0, second);
  if (status == GL_WAIT_FAILED) throw RunError("the GL device has stopped answering");
}

}  // namespace warlife::gl
