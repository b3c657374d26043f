#pragma once

#include <memory>
#include <string_view>

#include "engine/batch.hpp"
#include "engine/engine.hpp"
#include "engine/tuning.hpp"

namespace warlife {

/// The engine that steps in OpenGL 4.3 compute shaders. `device` is as in EngineOptions.
std::unique_ptr<Engine> make_gl_engine(const WorldParams& params, std::string_view device, const Tuning& tuning);

/// A tuning for each shape of kernel that it chooses among on a GPU, for such a world. They run on any device.
std::vector<Tuning> gpu_shape_tunings(const WorldParams& params);

/// Up to thousands of worlds in each dispatch of one kernel, which takes their rules as data.
std::unique_ptr<Batch> make_gl_batch(const BatchPlan& plan, std::string_view device, const Tuning& tuning);

}  // namespace warlife
