#pragma once

// What --help prints. CLI11's own layout differs between its versions, and the newer ones reflow the examples.

#include "cli/command.hpp"

namespace warlife::cli {

std::string help_of(const Command& command);
std::string help_of(const std::vector<Command>& commands);

}  // namespace warlife::cli
