#include "io/pattern.hpp"

#include <algorithm>
#include <limits>

#include "core/context.hpp"
#include "core/limits.hpp"
#include "core/planes.hpp"
#include "io/rle.hpp"

namespace warlife {

Pattern parse_pattern(const Text& text, States states) { return parse_rle(text, states); }

Pattern draw_pattern(const Text& text, const PatternHeader& header, States /*states*/,
                     const std::function<void(const RunSink&)>& scan) {
  constexpr std::int64_t far = std::numeric_limits<std::int64_t>::max();
  FarPoint low{far, far};
  FarPoint high{-far, -far};
  int highest = 0;
  scan([&](std::int64_t x, std::int64_t y, std::int64_t length, int state) {
    low = {std::min(low.x, x), std::min(low.y, y)};
    high = {std::max(high.x, x + length), std::max(high.y, y + 1)};
    highest = std::max(highest, state);
  });
  Pattern pattern{header, {}, {}};
  if (highest == 0) return pattern;

  in_context(text.name, [&] {
    if (highest > max_factions)
      throw InputError("state " + std::to_string(highest) + " has no faction: there are at most 31");
    const Size size = checked_size(high.x - low.x, high.y - low.y);
    check_world_memory(3 * Planes::bytes(size, highest), size);  // the pattern, and a world's two copies
    pattern.cells = Patch(size, highest);
  });
  pattern.offset = low;
  scan([&](std::int64_t x, std::int64_t y, std::int64_t length, int state) {
    pattern.cells.set_run(static_cast<int>(x - low.x), static_cast<int>(y - low.y), static_cast<int>(length), state);
  });
  return pattern;
}

}  // namespace warlife
