#include "io/scenario/scenario_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/rules/factions.hpp"
#include "core/text.hpp"
#include "io/patterns/pattern_readers.hpp"
#include "io/patterns/pattern_world.hpp"
#include "io/scenario/toml_value.hpp"
#include "io/values.hpp"

namespace warlife {
namespace {

const std::vector<std::string_view> root_keys = {"size",    "seed",      "edges", "ties",  "generation", "description",
                                                 "faction", "diplomacy", "start", "event", "centre",     "view"};

std::vector<TomlValue> items_of(const TomlValue& table, std::string_view key) {
  const auto list = table.find(key);
  return list ? list->items() : std::vector<TomlValue>{};
}

/// Parses `[a, b]` as the text `a<separator>b`, which is how the same value is typed on the command line.
template <class Parser>
auto read_two(const TomlValue& value, std::string_view separator, Parser parser) {
  if (!value.is_list()) return value.as(parser);
  const std::vector<TomlValue> parts = value.items();
  if (parts.size() != 2) value.fail("expected two numbers, such as [400, 300]");
  const std::string typed = fmt::format("{}{}{}", parts[0].text(), separator, parts[1].text());
  return value.blame([&] { return parser(typed); });
}

FarPoint parse_centre(std::string_view text) {
  if (const std::optional<FarPoint> centre = read_pair(text)) return *centre;
  throw InputError(fmt::format("{} is not two whole numbers below 2^49, such as [100, -200]", in_quotes(text)));
}

int read_faction(const TomlValue& name, const RuleSet& rules) {
  return name.as([&](const std::string& text) { return parse_faction(text, rules); });
}

/// Reads the keys that a [[faction]] and an event share.
void read_faction_keys(const TomlValue& table, Event& event) {
  event.rule = table.get("rule", parse_rule);
  event.spontaneous = table.get("spontaneous", parse_odds);
  if (table.find("colour") && table.find("color")) table.fail("the colour is given twice");
  event.colour = table.get(table.find("color") ? "color" : "colour", parse_colour);
}

void add_faction(const TomlValue& table, RuleSet& rules) {
  table.allow_keys({"name", "rule", "colour", "color", "spontaneous", "weights"});
  const TomlValue name = table.require("name", "name = \"Red\"");
  Event joining;
  joining.faction = name.text();
  joining.change = Event::Change::add;
  read_faction_keys(table, joining);
  name.blame([&] { joining.apply(rules); });
}

std::vector<Event::Treaty> read_treaties(const TomlValue& table, const RuleSet& rules) {
  std::vector<Event::Treaty> treaties;
  std::map<std::pair<int, int>, std::string_view> named;
  for (const auto& [key, relation] :
       {std::pair{"allies", Relation::ally}, {"enemies", Relation::enemy}, {"neutrals", Relation::neutral}}) {
    std::vector<TomlValue> pairs = items_of(table, key);
    if (!pairs.empty() && !pairs[0].is_list()) pairs = {*table.find(key)};  // one pair, without the outer brackets
    for (const TomlValue& pair : pairs) {
      const std::vector<TomlValue> names = pair.items();
      if (names.size() != 2) pair.fail(R"(expected pairs of names, such as [["Red", "Blue"]])");
      const int first = read_faction(names[0], rules);
      const int second = read_faction(names[1], rules);
      if (first == second)
        pair.fail(fmt::format("{} is paired with itself; name two factions", in_quotes(names[0].text())));
      const std::string_view earlier = named.emplace(std::minmax(first, second), key).first->second;
      if (earlier != key) {
        pair.fail(fmt::format("{} and {} are both {} and {}", in_quotes(names[0].text()), in_quotes(names[1].text()),
                              earlier, key));
      }
      treaties.push_back({rules.faction(first).name, rules.faction(second).name, relation});
    }
  }
  return treaties;
}

/// Reads the one-way weights that faction `from` gives. With no such faction, the table has a table for each giver.
void read_weights(const TomlValue& table, std::optional<int> from, RuleSet rules, std::vector<Event::Weight>& weights) {
  std::set<int> named;
  for (const TomlValue& entry : table.entries(from ? "{ Blue = 0, Gold = -2 }" : "{ Red = { Blue = -2 } }")) {
    const int number = entry.blame([&] { return parse_faction(entry.key(), rules); });
    if (!named.insert(number).second) entry.fail("this faction is named twice");
    if (entry.is_table() && !from) {
      read_weights(entry, number, rules, weights);
      continue;
    }
    if (!from) entry.fail(R"(say who gives this weight, with faction = "Red" or as weights.Red.Blue = -2)");
    const std::optional<double> value = entry.as(parse_weight);
    entry.blame([&] { rules.set_weight(*from, number, value); });
    weights.push_back({rules.faction(*from).name, rules.faction(number).name, value});
  }
}

void read_diplomacy(const TomlValue& table, RuleSet& rules) {
  table.allow_keys({"default", "allies", "enemies", "neutrals"});
  set_every_relation(rules, table.get("default", parse_relation).value_or(Relation::neutral));
  Event opening;
  opening.treaties = read_treaties(table, rules);
  opening.apply(rules);
}

/// Reads a pattern given as a file's name or as a table. `owner` is the faction that gets its cells by default, or 0.
Placement read_pattern(const TomlValue& value, const ScenarioSource& source, const RuleSet& rules, int owner) {
  Pose pose;
  pose.faction = owner;
  pose.rules = rules;
  std::optional<TomlValue> file = value;
  std::optional<TomlValue> cells;
  if (value.is_table()) {
    value.allow_keys({"file", "cells", "at", "turn", "flip", "faction", "replace", "erase"});
    file = value.find("file");
    cells = value.find("cells");
    if (file.has_value() == cells.has_value()) value.fail(R"(give either file = "gun.rle" or cells = "bo$2bo$3o!")");
    if (const auto at = value.find("at")) pose.at = read_two(*at, ",", parse_point);
    if (const auto faction = value.find("faction")) pose.faction = read_faction(*faction, rules);
    pose.quarter_turns = value.get("turn", parse_turn).value_or(0);
    pose.flip = value.get("flip", parse_switch).value_or(false);
    const bool replaces = value.get("replace", parse_switch).value_or(false);
    const bool erases = value.get("erase", parse_switch).value_or(false);
    if (replaces && erases) value.fail("a pattern replaces or erases, not both");
    if (replaces) pose.mode = Placement::Mode::replace;
    if (erases) {
      pose.mode = Placement::Mode::erase;
      pose.faction = 1;
    }
  }
  if (cells) {
    Placement placed = place_pattern({source.name, cells->text(), cells->line()}, pose);
    placed.origin = value.place();
    return placed;
  }
  if (!source.folder) file->fail("no file can be named here");
  std::string name = file->text();
  std::error_code ignored;
  if (!exists(*source.folder / name, ignored)) std::ranges::replace(name, '\\', '/');  // as written on Windows
  Placement placed =
      file->blame([&] { return place_pattern(read_input(*source.folder / (name == "-" ? "./-" : name)), pose); });
  placed.origin = fmt::format("{}: {}", value.place(), placed.origin);
  return placed;
}

std::vector<Placement> read_patterns(const TomlValue& table, const ScenarioSource& source, const RuleSet& rules,
                                     int owner = 0) {
  std::vector<Placement> patterns;
  for (const TomlValue& pattern : items_of(table, "pattern"))
    patterns.push_back(read_pattern(pattern, source, rules, owner));
  return patterns;
}

std::optional<Fill> read_fill(const TomlValue& table) {
  const auto density = table.get("fill", parse_density);
  const auto layout = table.get("layout", parse_layout);
  if (!density && !layout) return std::nullopt;
  return Fill{density.value_or(0), layout.value_or(Layout::mixed)};
}

/// `rules` are those before the event, and become those after it.
Event read_event(const TomlValue& table, std::int64_t generation, const ScenarioSource& source, RuleSet& rules) {
  Event event;
  event.generation = generation;
  event.origin = table.place();
  read_faction_keys(table, event);
  for (const auto& [key, change] :
       {std::pair{"faction", Event::Change::edit}, {"add", Event::Change::add}, {"remove", Event::Change::remove}}) {
    const auto name = table.find(key);
    if (!name) continue;
    if (!event.faction.empty()) name->fail("an event is about one faction; write another [[event]]");
    event.faction = change == Event::Change::add ? name->text() : rules.faction(read_faction(*name, rules)).name;
    event.change = change;
  }
  event.ties = table.get("ties", parse_ties);
  event.fill = read_fill(table);
  if (event.fill && !table.find("fill")) table.fail("a layout here is that of a fill, and there is no fill");
  event.seed = table.get("seed", parse_seed);
  table.blame([&] { event.apply(rules); });

  // Treaties, weights and patterns may name a faction that has just been added.
  Event diplomacy;
  diplomacy.treaties = event.treaties = read_treaties(table, rules);
  if (const auto weights = table.find("weights")) {
    const std::vector<TomlValue> entries = weights->entries("{ Blue = 0, Gold = -2 }");
    const bool names_givers = std::ranges::all_of(entries, &TomlValue::is_table);
    read_weights(*weights, names_givers ? std::nullopt : rules.find(event.faction), rules, event.weights);
    diplomacy.weights = event.weights;
  }
  if (const auto name = table.find("name")) {
    diplomacy.faction = event.faction;
    diplomacy.name = event.name = name->text();
  }
  const int owner = rules.find(event.faction).value_or(0);
  table.blame([&] { diplomacy.apply(rules); });
  event.patterns = read_patterns(table, source, rules, owner);
  return event;
}

std::vector<Event> read_events(const TomlValue& root, const ScenarioSource& source, RuleSet rules) {
  std::multimap<std::int64_t, TomlValue> tables;
  for (const TomlValue& table : items_of(root, "event")) {
    table.allow_keys({"generation", "faction", "add", "remove", "name", "rule", "spontaneous", "colour", "color",
                      "allies", "enemies", "neutrals", "ties", "fill", "layout", "seed", "pattern", "weights"});
    tables.emplace(table.require("generation", "generation = 500").as(parse_generation), table);
  }
  std::vector<Event> events;
  events.reserve(tables.size());
  for (const auto& [generation, table] : tables) events.push_back(read_event(table, generation, source, rules));
  return events;
}

Presentation read_presentation(const TomlValue& table) {
  table.allow_keys({"speed", "at", "zoom", "show"});
  Presentation presentation;
  presentation.speed = table.get("speed", parse_speed);
  presentation.view = table.get("show", parse_view);
  if (const auto at = table.find("at")) presentation.at = read_two(*at, ",", parse_point);
  if (const auto zoom = table.find("zoom")) {
    const std::string word = lower_case(zoom->text());
    presentation.fills_window = word == "fill";
    if (word != "fill" && word != "fit") presentation.zoom = zoom->as(parse_zoom);
  }
  return presentation;
}

}  // namespace

bool is_scenario(std::string_view text) {
  bool is_first = true;
  for (text = text.substr(0, max_scenario_bytes); !text.empty();) {
    const std::string_view line = trim(take_line(text));
    if (line.empty() || line.starts_with('#')) continue;
    const bool starts_table = line.starts_with('[');
    std::string key = lower_case(trim(line.substr(0, std::min<std::size_t>(line.find_first_of("=]"), 40))));
    const bool is_key = starts_table || (line.find('=') != std::string_view::npos && key.size() > 1 &&
                                         is_made_of(key, "abcdefghijklmnopqrstuvwxyz_.\"'"));
    if (std::exchange(is_first, false) && !is_key) return false;
    std::erase_if(key, [](char letter) { return letter == '[' || letter == '"' || letter == '\'' || letter == ' '; });
    if (is_key && std::ranges::count(root_keys, key.substr(0, key.find('.'))) != 0) return true;
  }
  return false;
}

std::vector<std::string> files_named_in(std::string_view text, const std::string& name) {
  const toml::table document = TomlValue::parse(text, name);
  const TomlValue root(document, name);
  std::vector<TomlValue> tables = items_of(root, "event");
  if (const auto start = root.find("start")) tables.push_back(*start);
  std::vector<std::string> files;
  for (const TomlValue& table : tables) {
    for (const TomlValue& pattern : items_of(table, "pattern")) {
      if (const auto file = pattern.is_table() ? pattern.find("file") : pattern) files.push_back(file->text());
    }
  }
  return files;
}

Scenario parse_scenario(std::string_view text, const ScenarioSource& source) {
  const toml::table document = TomlValue::parse(text, source.name);
  const TomlValue root(document, source.name);
  root.allow_keys(root_keys);

  Scenario scenario;
  scenario.size = read_two(root.require("size", "size = [1024, 1024]"), "x", parse_size);
  if (const auto description = root.find("description")) scenario.description = description->text();
  scenario.seed = root.get("seed", parse_seed).value_or(scenario.seed);
  scenario.generation = root.get("generation", parse_generation).value_or(0);
  scenario.edges = root.get("edges", parse_edges).value_or(scenario.edges);
  if (const auto centre = root.find("centre")) {
    if (scenario.edges != Edges::unbounded) centre->fail(R"(only a world with edges = "unbounded" has a centre)");
    scenario.centre = read_two(*centre, ",", parse_centre);
  }
  scenario.rules.set_ties(root.get("ties", parse_ties).value_or(Ties::none));
  const TomlValue factions = root.require("faction", "[[faction]] and under it name = \"Red\"");
  for (const TomlValue& faction : factions.items()) add_faction(faction, scenario.rules);
  factions.blame([&] { scenario.rules.validate(); });
  Event weighing;
  for (int number = 1; const TomlValue& faction : factions.items()) {
    if (const auto weights = faction.find("weights")) read_weights(*weights, number, scenario.rules, weighing.weights);
    ++number;
  }
  weighing.apply(scenario.rules);
  if (const auto diplomacy = root.find("diplomacy")) read_diplomacy(*diplomacy, scenario.rules);
  if (const auto start = root.find("start")) {
    start->allow_keys({"fill", "layout", "pattern"});
    scenario.fill = read_fill(*start);
    scenario.patterns = read_patterns(*start, source, scenario.rules);
  }
  scenario.events = read_events(root, source, scenario.rules);
  if (const auto view = root.find("view")) scenario.presentation = read_presentation(*view);
  return scenario;
}

}  // namespace warlife
