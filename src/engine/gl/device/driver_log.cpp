#include <fmt/format.h>
#include <glad/gl.h>

#include <mutex>

#include "core/text.hpp"
#include "engine/gl/device/devices.hpp"

namespace warlife::gl {
namespace {

constexpr std::size_t most_messages = 16;

struct Log {
  std::mutex mutex;
  std::vector<std::string> messages;
};

/// Never destroyed, since a driver's thread may still report while the program ends.
Log& the_log() {
  static Log& log = *new Log;
  return log;
}

void GLAD_API_PTR note_message(GLenum /*source*/, GLenum /*type*/, GLuint id, GLenum /*severity*/, GLsizei /*length*/,
                               const GLchar* text, const void* /*user*/) {
  const std::string message = fmt::format("{} (message {})", trim(text), id);
  Log& log = the_log();
  const std::lock_guard lock(log.mutex);
  std::erase(log.messages, message);
  if (log.messages.size() == most_messages) log.messages.erase(log.messages.begin());
  log.messages.push_back(message);
}

}  // namespace

void listen_to_driver() {
  glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DEBUG_SEVERITY_NOTIFICATION, 0, nullptr, GL_FALSE);
  // A compiler's errors come with its log, and Mesa's warns of every global that another function sets.
  glDebugMessageControl(GL_DEBUG_SOURCE_SHADER_COMPILER, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_FALSE);
  glDebugMessageCallback(note_message, nullptr);
  glEnable(GL_DEBUG_OUTPUT);
}

std::vector<std::string> driver_log() {
  Log& log = the_log();
  const std::lock_guard lock(log.mutex);
  return log.messages;
}

}  // namespace warlife::gl
