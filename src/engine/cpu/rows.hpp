#pragma once

// Work on the world's rows other than stepping. Threads may take different rows at once.

#include "core/fill_plan.hpp"
#include "warlife/patch.hpp"

namespace warlife::cpu {

void fill_row(const FillPlan& plan, Patch& world, int y);

/// Adds the cells of one row from `left` up to `right` to a row of pixels, whose first pixel starts at `origin`.
/// `other` is the generation that activity is measured against.
void summarise_row(const Patch& world, const Patch& other, int y, int left, int right, int origin, int scale,
                   int factions, std::uint32_t* pixels);

}  // namespace warlife::cpu
