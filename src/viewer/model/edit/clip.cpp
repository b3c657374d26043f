#include "viewer/model/edit/clip.hpp"

#include <fmt/format.h>

#include "core/cells/planes.hpp"
#include "core/cells/sparse.hpp"
#include "core/rules/rule.hpp"
#include "core/text.hpp"
#include "engine/engine.hpp"
#include "io/patterns/pattern_world.hpp"
#include "io/writers/writers.hpp"
#include "warlife/error.hpp"
#include "world/world_access.hpp"

namespace warlife::viewer {

void check_clip_size(Size size) {
  if (size.area() <= max_clip_cells) return;
  throw InputError(fmt::format("{} cells are too many at once; the most is 8192 x 8192", to_string(size)));
}

std::vector<int> Clip::states_in(const RuleSet& rules, int faction) const {
  std::vector<int> states(cells.highest_state() + 1);
  for (int state = 1; state < std::ssize(states); ++state) {
    const CellKind kind = state <= origin.highest_state() ? origin.kind_of(state) : CellKind{};
    int number = faction;
    if (has_factions && kind.faction != 0)
      number =
          rules.find(origin.faction(kind.faction).name).value_or(kind.faction <= rules.size() ? kind.faction : faction);
    states[state] = rules.state_of({number, kind.stage});
  }
  return states;
}

Clip parse_clip(std::string text) {
  Pattern pattern =
      parse_pattern(decode_input("the clipboard", std::move(text)), [](const PatternHeader& header) -> StateMap {
        if (!has_marked_states(header)) return states_as_written(header);
        return [](int state) { return state % 2; };
      });
  if (pattern.cells.size().area() == 0) throw InputError("the clipboard's pattern has no living cells");
  const bool has_factions = (pattern.cells.highest_state() > 1 && !is_fading_rule(pattern.header.rule_name())) ||
                            pattern.header.rule.starts_with("Warlife");
  Clip clip{std::move(pattern.cells), has_factions, std::nullopt, pattern.header.notes};
  try {
    clip.rule = parse_rule(unmarked_rule_name(pattern.header));
  } catch (const InputError&) {
    // The cells of any rule can be pasted.
  }
  if (const auto noted = read_own_scenario("the clipboard", pattern.header.own_scenario())) {
    clip.origin = noted->rules;
  } else if (clip.rule && clip.rule->stages() > 0) {
    clip.origin.add("Life", *clip.rule);
  }
  return clip;
}

std::string clip_text(const World& world, Rect rect) {
  SparseBuilder builder(world.rules().highest_state());
  std::int64_t occupied = 0;
  for_each_part(rect, world.size(), world.edges(), [&](Point offset, Rect part) {
    for_each_occupied_part(WorldAccess::engine(world), part, [&](Rect rows) {
      const Patch cells = world.read(rows);
      if ((occupied += living_box(cells).size().area()) > max_clip_cells) check_clip_size(rect.size());
      builder.add({offset.x + rows.x - part.x, offset.y + rows.y - part.y}, cells);
    });
  });
  const SparsePatch selected = std::move(builder).finish(rect.size());
  const Rect living = living_box(selected);
  if (living.empty()) throw InputError("The selection has no living cells.");
  const Export what{world, living, golly_rule_name(world.rules())};
  return fmt::format("{}x = {}, y = {}, rule = {}\n{}", world.rules().size() > 1 ? own_comments(what, "#C ") : "",
                     living.width, living.height, what.rule_name,
                     runs_text(crop(selected, living), world.rules().highest_state() == 1));
}

}  // namespace warlife::viewer
