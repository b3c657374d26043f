#include "engine/gl/device/context.hpp"

#include <fmt/format.h>
#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <mutex>

#include "core/os/machine.hpp"
#include "core/text.hpp"
#include "engine/gl/device/device_choice.hpp"
#include "engine/gl/device/devices.hpp"
#include "engine/gl/kernel/shaders.hpp"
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
    if (const std::string& problem = candidates()[number].problem; !problem.empty()) throw RunError(problem);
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

DeviceInfo describe(int number) {
  DeviceInfo device;
  try_open(number, device);
  return device;
}

std::string_view prime_setting() {
  const char* value = std::getenv("DRI_PRIME");
  return value == nullptr ? "" : value;
}

/// Mesa takes some hundred megabytes of addresses to start, and does not say if it fails for lack of them.
std::string advice() {
  constexpr std::int64_t enough_for_a_driver = 512 << 20;
  const std::int64_t available = available_memory();
  if (available >= enough_for_a_driver) return "Install a newer graphics driver";
  return fmt::format("Only {} of memory is available, which may be too little for a driver. Allow more",
                     bytes_text(available));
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

Context::~Context() {
  if (clear_program_) release_in(*this, clear_program_);
}

const Program& Context::clear_program() const {
  if (!clear_program_) clear_program_ = std::make_unique<Program>(clear_shader());
  return *clear_program_;
}

std::unique_ptr<Context> Context::share() const { return std::make_unique<Context>(device_.number, this); }

std::unique_ptr<Context> Context::open(std::string_view wanted) {
  std::vector<std::unique_ptr<Context>> contexts(candidates().size());
  std::string seen;
  const auto best = choose_device(candidates(), wanted, prime_setting(), [&](int number) {
    DeviceInfo device;
    contexts[number] = try_open(number, device);
    seen += fmt::format("; device {}: {}", number, contexts[number] ? device.name : device.problem);
    return device;
  });
  if (best) return std::move(contexts[*best]);
  if (!wanted.empty()) {
    throw RunError(
        fmt::format("no usable GL device matches {}{}. `warlife devices` lists them", in_quotes(wanted), seen));
  }
  throw RunError("OpenGL 4.3 is not available" + (seen.empty() ? ": no driver offers a device" : seen) + ". " +
                 advice() + ", or choose another engine");
}

std::vector<DeviceInfo> list_devices() {
  std::vector<DeviceInfo> devices(candidates().size());
  for (int number = 0; number < std::ssize(devices); ++number) try_open(number, devices[number]);
  return devices;
}

std::string device_in_turn(std::string_view wanted, int turn) {
  for (std::vector<int> gpus = best_gpus(candidates(), wanted, describe); !gpus.empty();) {
    const int own = gpus[turn % gpus.size()];
    if (describe(own).problem.empty()) return std::to_string(own);
    std::erase(gpus, own);
  }
  return std::string(wanted);
}

GpuSearch find_gpu() try {
  std::vector<DeviceInfo> devices(candidates().size());
  std::string problem;
  const auto best = choose_device(candidates(), "", prime_setting(), [&](int number) {
    if (candidates()[number].kind == DeviceKind::software) return DeviceInfo{};
    devices[number] = describe(number);
    if (problem.empty() && !devices[number].problem.empty())
      problem = fmt::format("GL device {} is unusable: {}", number, devices[number].problem);
    return devices[number];
  });
  return best && devices[*best].hardware ? GpuSearch{devices[*best], ""} : GpuSearch{std::nullopt, problem};
} catch (const RunError&) {
  return {};  // without EGL there is no telling whether the machine has a GPU
}

}  // namespace warlife::gl
