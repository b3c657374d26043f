#pragma once

#include "viewer/model/sim/document.hpp"

namespace warlife::viewer {

/// The liveliest war that a search of a few seconds finds; nothing if `on_progress` ends it.
std::optional<Opening> surprise(std::uint64_t seed, const Timeline::ProgressCallback& on_progress);

}  // namespace warlife::viewer
