#pragma once

#include <span>
#include <string>

#include "circuit/logic/network.hpp"

namespace warlife {

/// A network as statements on 32-bit words, in what the shading languages have in common. `inputs` are expressions and
/// `outputs` are places to assign to. Each gate is a constant that `declaration` opens, such as "uint" or "let".
std::string print_gates(const Network& network, std::span<const std::string> inputs,
                        std::span<const std::string> outputs, std::string_view declaration);

}  // namespace warlife
