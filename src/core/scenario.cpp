#include "warlife/scenario.hpp"

#include <algorithm>

#include "core/context.hpp"
#include "core/limits.hpp"
#include "warlife/history.hpp"

namespace warlife {

void Scenario::validate() const {
  checked_size(std::max(size.width, 0), std::max(size.height, 0));
  if (generation < 0 || generation > max_generation) throw InputError("generations run from 0 to 10^15");
  rules.validate();
  if (fill) check_fill(*fill);
  for (const Placement& pattern : patterns) {
    in_context(pattern.origin, [&] {
      checked_place(pattern, size);
      check_states(pattern.cells, rules);
    });
  }
}

}  // namespace warlife
