#pragma once

#include <string>

#include "viewer/model/controller.hpp"

namespace warlife::viewer {

/// One line on what to try next. It follows from the world and the tools as they are, so it never asks for what has
/// been done.
std::string advice_for(const Controller& controller);

}  // namespace warlife::viewer
