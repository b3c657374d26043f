#pragma once

// Which of a machine's GL devices to use. Opening one starts its driver, which takes time, wakes a sleeping card, and
// may print warnings or crash. So the choice goes by what the system says, as far as that settles it.

#include <functional>
#include <optional>
#include <string_view>

#include "engine/gl/device/devices.hpp"

namespace warlife::gl {

/// What Linux and EGL tell of a device without opening it.
struct DeviceSigns {
  std::string egl_extensions;
  std::string kernel_driver;  ///< Such as "amdgpu"; empty if it is not known.
  BusPlace bus = {};
};

Candidate candidate_with(const DeviceSigns& signs);

/// Opens a device for a moment, by its number.
using Describer = std::function<DeviceInfo(int number)>;

/// The best usable device that is wanted: a discrete GPU, else another, else software GL. `wanted` is as in
/// EngineOptions. If it is empty, `prime` goes first where it names a GPU. That is the value of DRI_PRIME as Mesa reads
/// it: `0` for the default GPU, `N` for the Nth of the others, `pci-0000_01_00_0`, or `vendor:device` in hexadecimal.
std::optional<int> choose_device(const std::vector<Candidate>& candidates, std::string_view wanted,
                                 std::string_view prime, const Describer& describe);

/// The wanted GPUs that are discrete, or if there are none, the others.
std::vector<int> best_gpus(const std::vector<Candidate>& candidates, std::string_view wanted,
                           const Describer& describe);

}  // namespace warlife::gl
