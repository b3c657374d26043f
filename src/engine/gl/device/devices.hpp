#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace warlife::gl {

/// Where a GPU sits on the PCI bus. It is empty where the system does not say.
struct BusPlace {
  std::string address;      ///< Such as "0000:01:00.0".
  std::string ids;          ///< Of the vendor and the device, such as "10de:2330".
  bool is_default = false;  ///< Whether the machine booted on it.
};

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
  BusPlace bus = {};
};

/// The two ways in which a user names a device.
bool is_device_number(std::string_view wanted);
bool has_in_name(const DeviceInfo& device, std::string_view wanted);

/// Opens each device for a moment. Throws RunError if there is no EGL at all.
std::vector<DeviceInfo> list_devices();

/// The one that an engine takes if none is named. Throws RunError if there is none.
DeviceInfo best_device();

/// What a search for real hardware has found. Software devices are not opened.
struct GpuSearch {
  bool found = false;
  std::string problem;  ///< If there is a GPU but none can be used, why not.
};

GpuSearch find_gpu();

/// Has the current context's driver send its errors and warnings, such as that it has moved a buffer to slower memory,
/// to the log.
void listen_to_driver();

/// The last few distinct messages of all contexts, oldest first.
std::vector<std::string> driver_log();

/// For measuring a device's memory: each call of the result copies that many bytes within it, and waits.
std::function<void()> make_copier(std::string_view device, std::int64_t bytes);

}  // namespace warlife::gl
