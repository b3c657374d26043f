#pragma once

#include <memory>

#include "engine/batch.hpp"
#include "engine/tuning.hpp"

namespace warlife {

/// A world in each word of a vector, on the kernels of the cpu engine.
std::unique_ptr<Batch> make_cpu_batch(const BatchPlan& plan, const Tuning& tuning);

}  // namespace warlife
