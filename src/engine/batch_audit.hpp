#pragma once

#include <memory>

#include "engine/batch.hpp"

namespace warlife {

/// The worlds of each load that are replayed, at most.
inline constexpr int replayed_worlds = 4;

/// The batch, with a sample of each load replayed on `judge`: the last world, and a few at random. The replay has their
/// first generations, and more for as long as it takes under a tenth of the batch's time. Its counts and cells are
/// compared before any come out, and a difference throws RunError.
std::unique_ptr<Batch> audited(std::unique_ptr<Batch> batch, std::unique_ptr<Batch> judge, const BatchPlan& plan);

}  // namespace warlife
