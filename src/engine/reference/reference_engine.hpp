#pragma once

#include <memory>

#include "engine/batch.hpp"
#include "engine/engine.hpp"

namespace warlife {

/// The engine that the others are measured against: one cell at a time, with no thought for speed.
std::unique_ptr<Engine> make_reference_engine(const WorldParams& params, Seconds slice = Seconds(0.02));

/// What make_reference_engine() makes for an unbounded world.
std::unique_ptr<Engine> make_unbounded_reference(const WorldParams& params, Seconds slice);

/// One world at a time, on the reference engine.
std::unique_ptr<Batch> make_reference_batch(const BatchPlan& plan);

}  // namespace warlife
