#include "engine/gl/device/devices.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "cli/terminal/console.hpp"
#include "core/os/machine.hpp"
#include "core/text.hpp"
#include "world/engine_choice.hpp"

namespace warlife::cli {
namespace {

Json to_json(const gl::DeviceInfo& device) {
  if (!device.problem.empty()) return {{"number", device.number}, {"usable", false}, {"problem", device.problem}};
  return {{"number", device.number},
          {"usable", true},
          {"name", device.name},
          {"version", device.version},
          {"hardware", device.hardware},
          {"max_buffer_bytes", device.max_buffer_bytes},
          {"max_group_size", device.max_group_size},
          {"max_groups", device.max_groups},
          {"free_memory", device.free_memory != 0 ? Json(device.free_memory) : Json()}};
}

void print_device(const gl::DeviceInfo& device) {
  if (!device.problem.empty()) return fmt::print("  {}: unusable: {}\n", device.number, device.problem);
  fmt::print("  {}: {}, {}\n     OpenGL {}\n     buffers of {}, {} groups of {}{}\n", device.number, device.name,
             device.hardware ? "hardware" : "software GL", device.version, bytes_text(device.max_buffer_bytes),
             with_commas(device.max_groups), with_commas(device.max_group_size),
             device.free_memory != 0 ? ", " + bytes_text(device.free_memory) + " free" : "");
}

ExitStatus run_devices(const Arguments& arguments) {
  std::vector<gl::DeviceInfo> devices;
  std::string no_gl = "no driver offers one";
  try {
    devices = gl::list_devices();
  } catch (const RunError& error) {
    no_gl = error.what();
  }
  const EngineChoice choice({}, any_vast_world());
  const std::optional<gl::DeviceInfo> gpu = gl::find_gpu().gpu;
  const std::string_view chosen = to_string(choice.options().kind);
  const std::string device_chosen = gpu && choice.may_fall_back() ? gpu->name : processor_name();

  if (arguments.has("--json")) {
    Json list = Json::array();
    for (const gl::DeviceInfo& device : devices) list.push_back(to_json(device));
    print_json({{"gl", list},
                {"cpu",
                 {{"name", processor_name()},
                  {"threads", available_processors()},
                  {"features", processor_features()},
                  {"free_memory", available_memory()}}},
                {"auto", chosen},
                {"auto_device", device_chosen}});
    return done;
  }
  fmt::print("GL devices\n");
  for (const gl::DeviceInfo& device : devices) print_device(device);
  if (devices.empty()) fmt::print("  none: {}\n", no_gl);
  fmt::print("CPU\n  {}, {} threads, {} free\n  {}\n", processor_name(), available_processors(),
             bytes_text(available_memory()), fmt::join(processor_features(), " "));
  fmt::print("auto chooses {} on {}", chosen, device_chosen);
  fmt::print("{}\n", gpu ? " to start a vast world, and cpu for others. In a long run it times both engines" : "");
  return done;
}

}  // namespace

Command devices_command() {
  return {"devices",
          "List GL devices, CPU features, and what auto would choose",
          {{"Results", {json_option}}},
          "",
          run_devices};
}

}  // namespace warlife::cli
