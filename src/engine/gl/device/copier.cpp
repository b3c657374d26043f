#include "engine/gl/device/context.hpp"
#include "engine/gl/device/devices.hpp"
#include "engine/gl/device/objects.hpp"
#include "engine/gl/kernel/shaders.hpp"

namespace warlife::gl {
namespace {

/// The members end in reverse order, so the buffers go while the context is current.
struct Copier {
  Copier(std::string_view device, std::int64_t words) : context(Context::open(device)), source(words), target(words) {}

  std::unique_ptr<Context> context;
  Context::Current current{*context};
  Program copy{copy_shader()};
  Buffer source;
  Buffer target;
};

}  // namespace

std::function<void()> make_copier(std::string_view device, std::int64_t bytes) {
  return [copier = std::make_shared<Copier>(device, bytes / 4)] {
    copier->copy.run(copier->source.words() / copied_words, {&copier->source, &copier->target}, {});
    finish();
  };
}

}  // namespace warlife::gl
