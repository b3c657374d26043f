#include "world/start.hpp"

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/limits.hpp"

namespace warlife {

WorldParams first_params(const Scenario& scenario) {
  return {scenario.size, scenario.edges, scenario.seed, scenario.generation, scenario.rules};
}

void populate(Engine& engine, const Scenario& scenario) {
  if (scenario.fill) engine.fill(*scenario.fill, scenario.seed);
  const Resumption::Sink write = [&](Point corner, const Patch& cells) {
    // The snapshot of an unbounded world may have been given edges that its cells have passed.
    check_inside({corner.x, corner.y, cells.size().width, cells.size().height}, scenario.size, engine.params().edges);
    engine.write(corner, cells);
  };
  if (scenario.resumed) scenario.resumed->read_cells(write);
  for (const Placement& pattern : scenario.patterns) for_each_placed_row_range(engine, pattern, write);
}

void for_each_placed_row_range(const Engine& engine, const Placement& pattern, const Resumption::Sink& write) {
  const Rect place = checked_place(pattern, engine.params().size, engine.params().edges);
  check_states(pattern.cells, engine.params().rules);
  for_each_row_range(place, [&](Rect row_range) {
    Patch cells = pattern.mode == Placement::Mode::replace ? Patch(row_range.size(), engine.params().rules.size())
                                                           : engine.read(row_range);
    (pattern.mode == Placement::Mode::erase ? erase_under : overlay)(
        crop(pattern.cells, {0, row_range.y - place.y, row_range.width, row_range.height}), cells);
    write(row_range.corner(), cells);
  });
}

}  // namespace warlife
