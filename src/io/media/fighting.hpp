#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "warlife/geometry.hpp"
#include "warlife/rules.hpp"

namespace warlife {

/// Whether a picture at this scale can show fighting: its cells are too small to be seen, and some faction harms
/// another.
bool shows_fighting(const RuleSet& rules, int scale);

/// The pixels on either side of a border between two territories, where one faction harms the other and cells change.
/// The arrays have a value for each pixel, row by row. A mixed soup has no territories, and so no such border.
std::vector<std::size_t> find_fighting(std::span<const std::uint8_t> leaders, std::span<const std::uint8_t> is_active,
                                       Size size, const RuleSet& rules);

}  // namespace warlife
