#pragma once

#include "duel/cells.hpp"

namespace warlife::duel {

/// If, on a plane without bounds, the cells are parts that each repeat and can never meet again, and not all move
/// alike: the generations in which they all come round. It errs only towards saying no.
std::optional<int> parted_period(const Cells& cells);

}  // namespace warlife::duel
