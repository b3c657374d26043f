#include "io/scenario/scenario_writer.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <numeric>
#include <utility>

#include "core/access.hpp"
#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/cells/sparse.hpp"
#include "core/limits.hpp"
#include "io/values.hpp"
#include "io/writers/writers.hpp"

namespace warlife {
namespace {

/// A pattern is written as RLE, unless it has this many cells, and more than its tree has bytes.
constexpr std::int64_t least_cells_for_macrocell = 100'000;

/// Only quotes and backslashes are escaped, since names have no control characters.
std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) (quoted += letter == '"' || letter == '\\' ? "\\" : "") += letter;
  return quoted + '"';
}

/// A pair a line, since Golly reads comments into a buffer of limited length.
std::string treaties_text(std::span<const Event::Treaty> treaties) {
  constexpr std::array keys = {"neutrals", "allies", "enemies"};
  std::string text;
  for (const Relation relation : {Relation::ally, Relation::enemy, Relation::neutral}) {
    std::string pairs;
    for (const Event::Treaty& treaty : treaties) {
      if (treaty.relation == relation)
        pairs += fmt::format("  [{}, {}],\n", toml_string(treaty.first), toml_string(treaty.second));
    }
    if (!pairs.empty()) text += fmt::format("{} = [\n{}]\n", keys.at(static_cast<int>(relation)), pairs);
  }
  return text;
}

/// TOML allows a key only once, so of two weights for one pair the last is written.
std::string weights_text(std::span<const Event::Weight> weights) {
  std::map<std::string, std::string> lines;
  for (const auto& [from, to, value] : weights) {
    lines[fmt::format("weights.{}.{}", toml_string(from), toml_string(to))] =
        value ? fmt::to_string(*value) : toml_string("diplomacy");
  }
  std::string text;
  for (const auto& [key, value] : lines) text += fmt::format("{} = {}\n", key, value);
  return text;
}

std::string rules_text(const RuleSet& rules) {
  std::string text = fmt::format("ties = \"{}\"\n", to_string(rules.ties()));
  std::vector<Event::Treaty> treaties;
  for (int number = 1; number <= rules.size(); ++number) {
    const Faction& faction = rules.faction(number);
    text += fmt::format("[[faction]]\nname = {}\nrule = \"{}\"\ncolour = \"{}\"\n", toml_string(faction.name),
                        to_string(faction.rule), to_string(faction.colour));
    if (faction.spontaneous != 0) text += fmt::format("spontaneous = {}\n", faction.spontaneous);
    for (int other = 1; other <= rules.size(); ++other) {
      if (const std::optional<double> weight = rules.one_way_weight(number, other))
        text += fmt::format("weights.{} = {}\n", toml_string(rules.faction(other).name), *weight);
    }
    for (int other = number + 1; other <= rules.size(); ++other) {
      const Relation relation = rules.relation(number, other);
      if (relation != Relation::neutral) treaties.push_back({faction.name, rules.faction(other).name, relation});
    }
  }
  return treaties.empty() ? text : text + "[diplomacy]\n" + treaties_text(treaties);
}

std::string fill_text(const Fill& fill) {
  return fmt::format("fill = {}\nlayout = \"{}\"\n", fill.density, to_string(fill.layout));
}

std::string pattern_text(std::string_view table, const Placement& pattern, const Scenario& scenario) {
  constexpr std::array modes = {"", "replace = true\n", "erase = true\n"};
  const Rect place = checked_place(pattern, scenario.size, scenario.edges);
  const auto text_of = [&](Point corner, Placement::Mode mode, const std::string& cells) {
    return fmt::format("[[{}.pattern]]\nat = [{}, {}]\n{}cells = '''\n{}'''\n", table, corner.x, corner.y,
                       modes.at(static_cast<int>(mode)), cells);
  };
  const std::string box = fmt::format("x = {}, y = {}\n", place.width, place.height);
  const auto population = static_cast<std::int64_t>(population_of(pattern.cells));
  if (population < std::max(least_cells_for_macrocell, bytes_in(pattern.cells)))
    return text_of(place.corner(), pattern.mode, box + runs_text(pattern.cells, false));
  // A macrocell has no box, so what it replaces is cleared first.
  const bool replaces = pattern.mode == Placement::Mode::replace;
  return (replaces ? text_of(place.corner(), pattern.mode, box + "!\n") : "") +
         text_of(moved(living_box(pattern.cells), place.corner()).corner(),
                 replaces ? Placement::Mode::overlay : pattern.mode, macrocell_text(pattern.cells));
}

std::string event_text(const Event& event, const Scenario& scenario) {
  constexpr std::array changes = {"faction", "add", "remove"};
  std::string text = fmt::format("[[event]]\ngeneration = {}\n", event.generation);
  if (!event.faction.empty())
    text += fmt::format("{} = {}\n", changes.at(static_cast<int>(event.change)), toml_string(event.faction));
  if (event.rule) text += fmt::format("rule = \"{}\"\n", to_string(*event.rule));
  if (event.colour) text += fmt::format("colour = \"{}\"\n", to_string(*event.colour));
  if (event.spontaneous) text += fmt::format("spontaneous = {}\n", *event.spontaneous);
  if (event.ties) text += fmt::format("ties = \"{}\"\n", to_string(*event.ties));
  if (event.name) text += fmt::format("name = {}\n", toml_string(*event.name));
  if (event.fill) text += fill_text(*event.fill);
  if (event.seed) text += fmt::format("seed = \"{}\"\n", *event.seed);
  text += treaties_text(event.treaties) + weights_text(event.weights);
  // The reader gives an event's patterns to that event's faction. To keep their states, they go in a second event.
  if (!event.faction.empty() && !event.patterns.empty())
    text += fmt::format("[[event]]\ngeneration = {}\n", event.generation);
  for (const Placement& pattern : event.patterns) text += pattern_text("event", pattern, scenario);
  return text;
}

}  // namespace

Scenario setting_of(const World& world) {
  Scenario scenario;
  scenario.size = world.size();
  scenario.edges = world.edges();
  scenario.centre = world.centre();
  scenario.seed = world.seed();
  scenario.generation = world.generation();
  scenario.rules = world.rules();
  return scenario;
}

std::string scenario_text(const Scenario& scenario, const std::string& pattern_file, Point corner) {
  // TOML's integers end at 2^63 - 1.
  const std::string seed =
      scenario.seed >> 63 == 0 ? std::to_string(scenario.seed) : fmt::format("\"{}\"", scenario.seed);
  std::string text = fmt::format("size = [{}, {}]\nedges = \"{}\"\nseed = {}\ngeneration = {}\n", scenario.size.width,
                                 scenario.size.height, to_string(scenario.edges), seed, scenario.generation);
  if (scenario.edges == Edges::unbounded)
    text += fmt::format("centre = [{}, {}]\n", scenario.centre.x, scenario.centre.y);
  text += rules_text(scenario.rules);
  if (scenario.fill) text += "[start]\n" + fill_text(*scenario.fill);
  if (!pattern_file.empty()) text += fmt::format("[[start.pattern]]\nfile = {}\n", toml_string(pattern_file));
  if (!pattern_file.empty() && scenario.edges == Edges::unbounded)
    text += fmt::format("at = [{}, {}]\n", corner.x, corner.y);
  for (const Placement& pattern : scenario.patterns) text += pattern_text("start", pattern, scenario);
  for (const Event& event : scenario.events) text += event_text(event, scenario);
  return text;
}

void add_living(const Patch& cells, Point corner, std::vector<Placement>& patterns) {
  const Rect box = living_box(cells);
  if (box.empty()) return;
  check_memory(Planes::bytes(box.size(), cells.capacity()), "a copy of the cells");
  patterns.push_back({crop(cells, box), {corner.x + box.x, corner.y + box.y}});
}

Scenario with_cells_inline(Scenario scenario, std::int64_t most_cells) {
  if (!scenario.resumed) return scenario;
  const History::Row populations = scenario.resumed->history.latest();
  std::uint64_t living = std::reduce(populations.begin(), populations.end());
  for (const Placement& tree : scenario.patterns) living -= std::min(living, population_of(tree.cells));
  if (std::cmp_greater(living, most_cells))
    throw InputError(
        "a replay would have to hold all of the snapshot that this world began with; save a snapshot instead");
  std::vector<Placement> cells;
  std::exchange(scenario.resumed, nullptr)->read_cells_as(scenario.rules, [&](Point corner, const Patch& rows) {
    add_living(rows, corner, cells);
  });
  scenario.patterns.insert(scenario.patterns.begin(), cells.begin(), cells.end());
  return scenario;
}

std::string presentation_text(const Presentation& presentation) {
  const auto& [speed, at, zoom, fills_window, view, generation, runs] = presentation;
  std::string text;
  if (speed) text += *speed == 0 ? "speed = \"full\"\n" : fmt::format("speed = {}\n", *speed);
  if (at) text += fmt::format("at = [{}, {}]\n", at->x, at->y);
  if (zoom || fills_window) text += zoom ? fmt::format("zoom = {}\n", *zoom) : "zoom = \"fill\"\n";
  if (view) text += fmt::format("show = \"{}\"\n", to_string(*view));
  return text.empty() ? "" : "[view]\n" + text;
}

std::string scenario_text(const World& world, const RuleSet& rules, std::span<const Event> events) {
  Scenario scenario = setting_of(world);
  scenario.rules = rules;
  scenario.events.assign(events.begin(), events.end());
  return scenario_text(scenario);
}

}  // namespace warlife
