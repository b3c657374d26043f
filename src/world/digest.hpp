#pragma once

#include <string>

#include "engine/engine.hpp"

namespace warlife {

/// The digest that docs/formats.md defines.
std::string digest_of(const Engine& engine);

}  // namespace warlife
