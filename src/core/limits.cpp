#include "core/limits.hpp"

#include <fmt/format.h>

#include "core/cells/rectangles.hpp"
#include "core/clock.hpp"
#include "core/os/machine.hpp"
#include "core/rules/factions.hpp"
#include "core/text.hpp"
#include "warlife/error.hpp"

namespace warlife {
namespace {

thread_local std::optional<std::int64_t> allowance_left;

std::string range_text(Size frame) {
  const Rect range = range_of(frame, Edges::unbounded);
  return fmt::format("the unbounded world's range, from ({}, {}) to ({}, {})", range.x, range.y, range.right() - 1,
                     range.bottom() - 1);
}

}  // namespace

Size checked_size(std::uint64_t width, std::uint64_t height) {
  if (width < 1 || height < 1) throw InputError("a world's width and height must be 1 or more");
  if (width > max_side || height > max_side) {
    throw InputError(
        fmt::format("{} x {} is too large: a side has at most {} cells", width, height, with_commas(max_side)));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

void check_fill(const Fill& fill) {
  if (fill.density >= 0 && fill.density <= 1) return;
  throw InputError(fmt::format("a fill is a chance from 0 to 1, such as 0.5, not {}", fill.density));
}

MemoryAllowance::MemoryAllowance(std::int64_t bytes) { allowance_left = bytes; }
MemoryAllowance::~MemoryAllowance() { allowance_left.reset(); }

void check_memory(std::int64_t bytes, std::string_view what) {
  if (allowance_left && (*allowance_left -= bytes) < 0)
    throw InputError(fmt::format("{} is too large to be taken from a link; ask for the war as a file", what));
  constexpr std::int64_t always_there = 1 << 20;  // spares small worlds a look at the system
  if (bytes <= always_there) return;
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  const std::int64_t available = 4 * always_there;  // or the fuzzer spends its time on large, empty patterns
#else
  // Looking costs more than making a small world, so a look that found plenty holds for a moment.
  constexpr std::int64_t small = 64 << 20;
  thread_local Clock::time_point saw_plenty;
  if (bytes <= small && Clock::now() - saw_plenty < Seconds(0.01)) return;
  const std::int64_t available = available_memory();
  if (available > 32 * small) saw_plenty = Clock::now();
#endif
  if (bytes <= available) return;
  throw InputError(fmt::format("{} is too large: it needs {} of memory, and {} is available", what, bytes_text(bytes),
                               bytes_text(available)));
}

void check_world_memory(std::int64_t bytes, Size world) { check_memory(bytes, "a world of " + to_string(world)); }

void check_inside(Rect rect, Size world, Edges edges) {
  if (range_of(world, edges).contains(rect)) return;
  throw InputError(fmt::format("the rectangle of {} at ({}, {}) is not inside {}", to_string(rect.size()), rect.x,
                               rect.y,
                               edges == Edges::unbounded ? range_text(world) : "the world of " + to_string(world)));
}

int checked_clearance(Rect living, Size frame) {
  const int cells = living.empty() ? max_range : clearance(living, range_of(frame, Edges::unbounded));
  if (cells < 1) throw InputError("a cell has reached the end of " + range_text(frame));
  return cells;
}

void check_rules_suit(const RuleSet& rules, Edges edges) {
  if (edges != Edges::unbounded || !needs_edges(rules)) return;
  throw InputError(fmt::format("an unbounded world cannot have {}, which would fill it; give it wrap or dead edges",
                               rules.has_chance() ? "spontaneous births" : "a rule with B0"));
}

void check_state(int highest, const RuleSet& rules) {
  if (highest <= rules.highest_state()) return;
  if (has_fading(rules)) {
    throw InputError(fmt::format("the pattern has state {}, which has no faction: the last fading stage is state {}",
                                 highest, rules.highest_state()));
  }
  throw InputError(fmt::format("the pattern has state {}, which has no faction: there {} only {}", highest,
                               rules.size() == 1 ? "is" : "are", rules.size()));
}

Rect checked_place(const Placement& pattern, Size world, Edges edges) {
  const Size size = pattern.cells.size();
  if (size.area() == 0) return {};
  const std::int64_t x = std::int64_t{pattern.corner.x} + (pattern.from_centre ? world.width / 2 : 0);
  const std::int64_t y = std::int64_t{pattern.corner.y} + (pattern.from_centre ? world.height / 2 : 0);
  const Rect range = range_of(world, edges);
  if (x >= range.x && y >= range.y && x + size.width <= range.right() && y + size.height <= range.bottom()) {
    return {static_cast<int>(x), static_cast<int>(y), size.width, size.height};
  }
  throw InputError(
      fmt::format("the pattern does not fit: its cells span {} from ({}, {}), {}", to_string(size), x, y,
                  edges == Edges::unbounded ? "outside " + range_text(world) : "and the world is " + to_string(world)));
}

void check_cells(const std::optional<Fill>& fill, const std::vector<Placement>& patterns, Size size, Edges edges,
                 const RuleSet& rules) {
  if (fill) check_fill(*fill);
  for (const Placement& pattern : patterns) {
    in_context(pattern.origin, [&] {
      checked_place(pattern, size, edges);
      check_state(pattern.cells.highest_state(), rules);
    });
  }
}

}  // namespace warlife
