#pragma once

#include <memory>
#include <string_view>

#include "engine/batch.hpp"
#include "engine/tuning.hpp"

namespace warlife {

/// Up to thousands of worlds in each dispatch of one kernel, which takes their rules as data.
std::unique_ptr<Batch> make_gl_batch(const BatchPlan& plan, std::string_view device, const Tuning& tuning);

}  // namespace warlife
