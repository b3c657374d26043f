#pragma once

#include "core/fill_plan.hpp"
#include "warlife/patch.hpp"

namespace warlife::cpu {

/// Threads may fill different rows at once.
void fill_row(const FillPlan& plan, Patch& world, int y);

}  // namespace warlife::cpu
