#pragma once

#include <memory>

#include "engine/batch.hpp"

namespace warlife {

/// One world at a time, on the reference engine.
std::unique_ptr<Batch> make_reference_batch(const BatchPlan& plan);

}  // namespace warlife
