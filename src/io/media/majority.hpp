#pragma once

#include <cstdint>
#include <vector>

#include "warlife/geometry.hpp"

namespace warlife {

/// With a greater reach, a window would have more pixels than a byte can count.
inline constexpr int max_majority_reach = 7;

/// For each pixel of a picture of states, row by row: the state from 1 to `factions` that is most common in the
/// square of pixels within `reach` of it, the lowest of equals; or 0 if all those are 0.
std::vector<std::uint8_t> majorities(const std::vector<std::uint8_t>& states, Size size, int factions, int reach);

}  // namespace warlife
