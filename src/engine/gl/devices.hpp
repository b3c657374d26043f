#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace warlife::gl {

/// One way to get a GL context on this machine.
struct DeviceInfo {
  int number = 0;
  std::string name;
  std::string problem;  ///< Why it cannot be used; empty if it can, and only then is the rest known.
  std::string version;
  bool hardware = false;
  std::int64_t max_buffer_bytes = 0;
  std::int64_t free_memory = 0;  ///< 0 where the driver does not say.
  int max_group_size = 0;
  int max_groups = 0;
};

/// The two ways in which a user names a device.
bool is_device_number(std::string_view wanted);
bool has_in_name(const DeviceInfo& device, std::string_view wanted);

/// Opens each device for a moment. Throws RunError if there is no EGL at all.
std::vector<DeviceInfo> list_devices();

/// Whether some usable device is real hardware. Software devices are not opened.
bool has_hardware_device();

}  // namespace warlife::gl
