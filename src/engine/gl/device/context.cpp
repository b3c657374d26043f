#include "engine/gl/device/context.hpp"

#include <fmt/format.h>
#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <mutex>

#include "core/text.hpp"
#include "engine/gl/device/device_choice.hpp"
#include "engine/gl/device/devices.hpp"
#include "warlife/error.hpp"

namespace warlife::gl {
namespace {

std::string gl_text(GLenum name) {
  const auto* text = reinterpret_cast<const char*>(glGetString(name));
  return text == nullptr ? "" : text;
}

DeviceInfo describe_current(int number) {
  DeviceInfo device;
  device.number = number;
  device.name = gl_text(GL_RENDERER);
  device.bus = candidates()[number].bus;
  device.version = gl_text(GL_VERSION);
  constexpr std::array software = {"llvmpipe", "softpipe", "swiftshader", "basic render"};
  device.hardware = std::ranges::none_of(
      software, [&](const char* name) { return lower_case(device.name).find(name) != std::string::npos; });
  GLint64 buffer_bytes = 0;
  glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &buffer_bytes);
  // Shaders index with ints, and some drivers report their limit as a negative one.
  constexpr std::int64_t ceiling = 1 << 30;
  device.max_buffer_bytes = buffer_bytes <= 0 ? ceiling : std::min<std::int64_t>(buffer_bytes, ceiling);
  glGetIntegerv(GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS, &device.max_group_size);
  glGetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_COUNT, 0, &device.max_groups);
  GLint extensions = 0;
  glGetIntegerv(GL_NUM_EXTENSIONS, &extensions);
  for (int index = 0; index < extensions; ++index) {
    if (std::string_view(reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, index))) != "GL_NVX_gpu_memory_info")
      continue;
    GLint kibibytes = 0;
    glGetIntegerv(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX, &kibibytes);
    device.free_memory = device.hardware ? std::int64_t{1024} * kibibytes : 0;
  }
  return device;
}

/// Null if the device cannot be used; `device` says why.
std::unique_ptr<Context> try_open(int number, DeviceInfo& device) {
  try {
    auto context = std::make_unique<Context>(number);
    device = context->device();
    return context;
  } catch (const RunError& error) {
    device.number = number;
    device.name = "unusable";
    device.problem = error.what();
    return nullptr;
  }
}

}  // namespace

Context::Context(int number, const Context* share_with)
    : native_(share_with != nullptr ? share_with->native_->share() : open_native_context(number)) {
  const Current current(*this);
  static std::once_flag loaded;  // the function pointers serve every context
  std::call_once(loaded, [] {
    if (gladLoadGL(find_function) < GLAD_MAKE_VERSION(4, 3)) throw RunError("its driver lacks OpenGL 4.3 functions");
  });
  device_ = describe_current(number);
  listen_to_driver();
}

std::unique_ptr<Context> Context::share() const { return std::make_unique<Context>(device_.number, this); }

std::unique_ptr<Context> Context::open(std::string_view wanted) {
  std::vector<DeviceInfo> devices;
  std::vector<std::unique_ptr<Context>> contexts(candidates().size());
  std::string seen;
  const char* prime = std::getenv("DRI_PRIME");
  for (const bool software : {false, true}) {  // software devices are opened only if no other will do
    for (int number = 0; number < std::ssize(candidates()); ++number) {
      if (candidates()[number].known_software != software) continue;
      if (is_device_number(wanted) && wanted != std::to_string(number)) continue;
      DeviceInfo& device = devices.emplace_back();
      contexts[number] = try_open(number, device);
      seen += fmt::format("; device {}: {}", number, contexts[number] ? device.name : device.problem);
    }
    if (const auto best = choose_device(devices, wanted, prime == nullptr ? "" : prime))
      return std::move(contexts[*best]);
  }
  if (!wanted.empty()) {
    throw RunError(
        fmt::format("no usable GL device matches {}{}. `warlife devices` lists them", in_quotes(wanted), seen));
  }
  throw RunError("OpenGL 4.3 is not available" + (seen.empty() ? ": no driver offers a device" : seen) +
                 ". Install a newer graphics driver, or choose another engine");
}

std::vector<DeviceInfo> list_devices() {
  std::vector<DeviceInfo> devices(candidates().size());
  for (int number = 0; number < std::ssize(devices); ++number) try_open(number, devices[number]);
  return devices;
}

DeviceInfo best_device() { return Context::open("")->device(); }

GpuSearch find_gpu() try {
  GpuSearch search;
  for (int number = 0; number < std::ssize(candidates()); ++number) {
    if (candidates()[number].known_software) continue;
    DeviceInfo device;
    if (try_open(number, device) && device.hardware) return {true, {}};
    if (search.problem.empty() && !device.problem.empty())
      search.problem = fmt::format("GL device {} is unusable: {}", number, device.problem);
  }
  return search;
} catch (const RunError&) {
  return {};  // without EGL there is no telling whether the machine has a GPU
}

}  // namespace warlife::gl
