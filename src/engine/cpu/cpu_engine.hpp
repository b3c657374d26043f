#pragma once

#include <memory>

#include "engine/batch.hpp"
#include "engine/engine.hpp"
#include "engine/tuning.hpp"

namespace warlife {

/// The engine that steps in vector code. With `threads` 0 it takes every processor.
std::unique_ptr<Engine> make_cpu_engine(const WorldParams& params, int threads, const Tuning& tuning);

/// A world in each word of a vector, on the kernels of the cpu engine.
std::unique_ptr<Batch> make_cpu_batch(const BatchPlan& plan, const Tuning& tuning);

}  // namespace warlife
