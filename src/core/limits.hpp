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

/// Checks that this much memory is free, before any is taken. `what` names its use in the message.
void check_memory(std::int64_t bytes, std::string_view what);
void check_world_memory(std::int64_t bytes, Size world);

/// While it lives, all that check_memory() is asked for on this thread must together stay within so many bytes. That
/// bounds a stranger's text, in which many small parts could each ask for much.
class MemoryAllowance {
 public:
  explicit MemoryAllowance(std::int64_t bytes);
  MemoryAllowance(const MemoryAllowance&) = delete;
  MemoryAllowance& operator=(const MemoryAllowance&) = delete;
  ~MemoryAllowance();
};

/// Checks that the rectangle lies in the world's range.
void check_inside(Rect rect, Size world, Edges edges);

/// For how many generations the living cells of an unbounded world are sure to stay in its range. Checks that it is at
/// least one.
int checked_clearance(Rect living, Size frame);

/// Checks that a world with these edges can have these rules.
void check_rules_suit(const RuleSet& rules, Edges edges);

/// Checks that the highest state of some cells names a faction.
void check_state(int highest, const RuleSet& rules);

/// The rectangle that the pattern covers in a world of this size. Checks that it fits.
Rect checked_place(const Placement& pattern, Size world, Edges edges);

/// Checks the fill and the patterns of a scenario's start, or of an event.
void check_cells(const std::optional<Fill>& fill, const std::vector<Placement>& patterns, Size size, Edges edges,
                 const RuleSet& rules);

}  // namespace warlife
