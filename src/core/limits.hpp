#pragma once

#include <cstdint>
#include <string_view>

#include "warlife/fill.hpp"
#include "warlife/geometry.hpp"
#include "warlife/scenario.hpp"

namespace warlife {

// Each check throws InputError with the limit in its message.

/// A world's size, from numbers that may not fit an int.
Size checked_size(std::uint64_t width, std::uint64_t height);

void check_fill(const Fill& fill);

/// That `what` can have this much memory, before any is taken.
void check_memory(std::int64_t bytes, std::string_view what);
void check_world_memory(std::int64_t bytes, Size world);

void check_inside(Rect rect, Size world);

/// That every state of the cells names a faction.
void check_states(const Patch& cells, const RuleSet& rules);

/// Where the pattern lies in a world of this size; it must fit.
Rect checked_place(const Placement& pattern, Size world);

/// All of the above for a start or an event.
void check_cells(const std::optional<Fill>& fill, const std::vector<Placement>& patterns, Size size,
                 const RuleSet& rules);

}  // namespace warlife
