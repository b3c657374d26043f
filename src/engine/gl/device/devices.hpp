#pragma once

#include <cstdint>
#include <functional>
#include <optional>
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

/// From the most wanted.
enum class DeviceKind { discrete, unknown, integrated, software };

/// What the system says of a device that has not been opened, and that may not work.
struct Candidate {
  DeviceKind kind = DeviceKind::unknown;
  BusPlace bus = {};
  std::string problem = {};  ///< Why it must not be opened at all.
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
};

/// Whether the name is that of a GPU with memory of its own. GL has no way to ask.
bool is_discrete(const DeviceInfo& device);

/// Opens each device for a moment. Throws RunError if there is no EGL at all.
std::vector<DeviceInfo> list_devices();

/// What a rank should give as its device, so that a node's ranks share out its best GPUs among those that are wanted.
std::string device_in_turn(std::string_view wanted, int turn);

/// What a search for real hardware has found. Software devices are not opened.
struct GpuSearch {
  std::optional<DeviceInfo> gpu;  ///< The one that an engine takes if none is named.
  std::string problem;            ///< If there is a GPU but none can be used, why not.
};

GpuSearch find_gpu();

/// Has the current context's driver send its errors and warnings, such as that it has moved a buffer to slower memory,
/// to the log.
void listen_to_driver();

/// The last few distinct messages of all contexts, oldest first.
std::vector<std::string> driver_log();

/// For measuring a device's memory: each call of the result copies that many bytes within it, and waits. They must be
/// whole megabytes, of 2^20.
std::function<void()> make_copier(std::string_view device, std::int64_t bytes);

}  // namespace warlife::gl
