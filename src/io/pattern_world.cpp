// How a pattern becomes a world.

#include <algorithm>

#include "core/arithmetic.hpp"
#include "core/context.hpp"
#include "core/limits.hpp"
#include "io/pattern.hpp"
#include "io/values.hpp"

namespace warlife {
namespace {

/// Whatever is farther out than this fits no world.
int within_reach(std::int64_t coordinate) {
  return static_cast<int>(std::clamp<std::int64_t>(coordinate, -(1 << 30), 1 << 30));
}

/// Enough that a spaceship does not come round within a thousand generations.
int with_margin(int side) { return std::min(round_up(side + 2 * std::max(512, side / 16), 256), max_side); }

}  // namespace

Placement centred(Pattern pattern, std::string origin) {
  const Size size = pattern.cells.size();
  const FarPoint box = pattern.box.value_or(FarPoint{});
  const Point corner{within_reach(pattern.offset.x - std::max(box.x, pattern.offset.x + size.width) / 2),
                     within_reach(pattern.offset.y - std::max(box.y, pattern.offset.y + size.height) / 2)};
  return {std::move(pattern.cells), corner, true, std::move(origin)};
}

Scenario scenario_for(Pattern pattern, const std::string& name, std::optional<Rule> rule) {
  Scenario scenario;
  scenario.generation = pattern.generation;
  const std::size_t colon = pattern.rule.find(':');
  in_context(pattern.rule_place, [&] {
    if (!rule) rule = pattern.rule.empty() ? Rule{} : parse_rule(pattern.rule.substr(0, colon));
  });
  scenario.rules.add("Life", *rule);
  const Size size = pattern.cells.size();
  scenario.size = {with_margin(size.width), with_margin(size.height)};
  scenario.patterns.push_back({std::move(pattern.cells), {-size.width / 2, -size.height / 2}, true, name});
  return scenario;
}

}  // namespace warlife
