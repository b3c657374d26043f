#include "engine/gl/objects.hpp"

#include <fmt/format.h>
#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <limits>

#include "core/arithmetic.hpp"
#include "warlife/error.hpp"

namespace warlife::gl {

void check_errors() {
  const GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY) throw RunError("the GL device has run out of memory");
  constexpr GLenum context_lost = 0x0507;  // named from GL 4.5 on
  // Some drivers end the shaders that took too long, signal the fence, and tell nobody who does not ask.
  const bool was_reset = GLAD_GL_ARB_robustness != 0 && glGetGraphicsResetStatusARB() != GL_NO_ERROR;
  if (error == context_lost || was_reset) throw RunError("the GPU was reset, and the world on it is lost");
  if (error != GL_NO_ERROR) throw RunError(fmt::format("the GL driver reports error {:#x}", error));
}

void flush() { glFlush(); }
void finish() { glFinish(); }

Buffer::Buffer(std::int64_t words, Use use) : Buffer() {
  words_ = std::max<std::int64_t>(words, 1);
  glGenBuffers(1, &name_);
  glBindBuffer(GL_COPY_WRITE_BUFFER, name_);
  glBufferData(GL_COPY_WRITE_BUFFER, 4 * words_, nullptr, use == Use::device ? GL_DYNAMIC_COPY : GL_STREAM_READ);
  check_errors();
  set(0, words_, 0);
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

// NOLINTBEGIN(readability-make-member-function-const): these change the buffer, though not its name
void Buffer::set(std::int64_t offset, std::int64_t words, std::uint32_t value) {
  assert(offset + words <= words_);
  glBindBuffer(GL_COPY_WRITE_BUFFER, name_);
  glClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, 4 * offset, 4 * words, GL_RED_INTEGER, GL_UNSIGNED_INT, &value);
}

void Buffer::upload(std::int64_t offset, std::span<const std::byte> bytes) {
  assert(4 * offset + std::ssize(bytes) <= 4 * words_);
  glBindBuffer(GL_COPY_WRITE_BUFFER, name_);
  glBufferSubData(GL_COPY_WRITE_BUFFER, 4 * offset, std::ssize(bytes), bytes.data());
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

Uniforms split_uniform(const char* low, const char* high, std::uint64_t value) {
  return {{low, static_cast<int>(value)}, {high, static_cast<int>(value >> 32)}};
}

Program::Program(const ShaderSource& source) : group_size_(source.group_size) {
  const char* text = source.text.c_str();
  name_ = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text);
  GLint linked = GL_FALSE;
  glGetProgramiv(name_, GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return;
  std::array<char, 2000> log{};
  glGetProgramInfoLog(name_, log.size(), nullptr, log.data());
  glDeleteProgram(name_);
  throw RunError(fmt::format("the GL driver cannot compile a shader: {}", log.data()));
}

Program::~Program() { glDeleteProgram(name_); }

void Program::run(std::int64_t invocations, const std::vector<const Buffer*>& buffers,
                  std::initializer_list<Uniforms> uniforms) const {
  const auto set = [&](const char* name, int value) { glUniform1i(glGetUniformLocation(name_, name), value); };
  assert(invocations < std::numeric_limits<int>::max() - max_invocations);
  glUseProgram(name_);
  set("u_invocations", static_cast<int>(invocations));
  for (const Uniforms& list : uniforms) {
    for (const auto& [name, value] : list) set(name, value);
  }
  GLuint binding = 0;
  for (const Buffer* buffer : buffers) glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding++, buffer->name());
  for (std::int64_t first = 0; first < invocations; first += max_invocations) {
    if (first != 0) flush();
    set("u_first_invocation", static_cast<int>(first));
    const auto count = static_cast<int>(std::min<std::int64_t>(max_invocations, invocations - first));
    glDispatchCompute(ceil_div(count, group_size_), 1, 1);
  }
  glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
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
