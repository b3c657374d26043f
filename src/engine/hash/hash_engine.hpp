#pragma once

#include <memory>

#include "engine/engine.hpp"
#include "engine/tuning.hpp"

namespace warlife {

/// The world must be unbounded.
std::unique_ptr<Engine> make_hash_engine(const WorldParams& params, const Tuning& tuning = {});

}  // namespace warlife
