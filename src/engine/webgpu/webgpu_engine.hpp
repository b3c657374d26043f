#pragma once

#include <memory>

#include "engine/engine.hpp"
#include "engine/tuning.hpp"
#include "engine/webgpu/device.hpp"

namespace warlife {

/// Throws RunError if the browser has no WebGPU.
std::unique_ptr<Engine> make_webgpu_engine(const WorldParams& params, const Tuning& tuning);

}  // namespace warlife
