#include "io/scenario_reader.hpp"

#include <fmt/format.h>

#include <map>

#include "core/text.hpp"
#include "io/pattern.hpp"
#include "io/toml_value.hpp"
#include "io/values.hpp"

namespace warlife {
namespace {

Size read_size(const TomlValue& value) {
  if (!value.is_list()) return value.as(parse_size);
  const std::vector<TomlValue> sides = value.items();
  if (sides.size() != 2) value.fail("expected a width and a height, such as [4096, 4096]");
  const std::string typed = sides[0].text() + "x" + sides[1].text();
  return value.blame([&] { return parse_size(typed); });
}

void read_faction(const TomlValue& table, RuleSet& rules) {
  table.allow_keys({"name", "rule", "colour", "color", "spontaneous"});
  const int number =
      table.require("name", "name = \"Red\"").as([&](const std::string& name) { return rules.add(name); });
  Faction& faction = rules.faction(number);
  if (const auto rule = table.find("rule")) faction.rule = rule->as(parse_rule);
  if (const auto odds = table.find("spontaneous")) faction.spontaneous = odds->as(parse_odds);
  const auto colour = table.find("colour");
  const auto color = table.find("color");
  if (colour && color) color->fail("the colour is given twice");
  if (colour || color) faction.colour = (colour ? colour : color)->as(parse_colour);
}

/// A list of lists of names; or one list of names on its own.
std::vector<TomlValue> groups_of(const TomlValue& value) {
  std::vector<TomlValue> groups = value.items();
  return groups.empty() || groups[0].is_list() ? groups : std::vector{value};
}

void read_diplomacy(const TomlValue& table, RuleSet& rules) {
  table.allow_keys({"default", "allies", "enemies", "neutrals"});
  if (const auto fallback = table.find("default")) {
    const Relation relation = fallback->as(parse_relation);
    for (int first = 1; first <= rules.size(); ++first) {
      for (int second = 1; second < first; ++second) rules.set_relation(first, second, relation);
    }
  }
  std::map<std::pair<int, int>, std::string_view> named;
  for (const auto& [key, relation] :
       {std::pair{"allies", Relation::ally}, {"enemies", Relation::enemy}, {"neutrals", Relation::neutral}}) {
    const auto list = table.find(key);
    for (const TomlValue& pair : list ? groups_of(*list) : std::vector<TomlValue>{}) {
      const std::vector<TomlValue> names = pair.items();
      if (names.size() != 2) pair.fail(R"(expected pairs of names, such as [["Red", "Blue"]])");
      const auto number = [&](const TomlValue& name) {
        return name.as([&](auto text) { return parse_faction(text, rules); });
      };
      const int first = number(names[0]);
      const int second = number(names[1]);
      const std::string_view earlier = named.emplace(std::minmax(first, second), key).first->second;
      if (earlier != key) {
        pair.fail(fmt::format("{} and {} are both {} and {}", in_quotes(names[0].text()), in_quotes(names[1].text()),
                              earlier, key));
      }
      pair.blame([&, chosen = relation] { rules.set_relation(first, second, chosen); });
    }
  }
}

void read_start(const TomlValue& table, const ScenarioSource& source, Scenario& scenario) {
  table.allow_keys({"fill", "layout", "pattern"});
  const auto density = table.find("fill");
  const auto layout = table.find("layout");
  const Fill fill{density ? density->as(parse_density) : 0, layout ? layout->as(parse_layout) : Layout::mixed};
  if (density || layout) scenario.fill = fill;
  if (const auto name = table.find("pattern")) {
    if (!source.folder) name->fail("no file can be named here");
    const std::filesystem::path file = *source.folder / name->text();
    Pattern pattern = name->blame([&] { return parse_pattern(read_text(file), States::as_written); });
    scenario.patterns.push_back(centred(std::move(pattern), fmt::format("{}: {}", name->place(), file.string())));
  }
}

}  // namespace

Scenario parse_scenario(std::string_view text, const ScenarioSource& source) {
  const toml::table document = TomlValue::parse(text, source.name, source.first_line);
  const TomlValue root(document, source.name, "", source.first_line);
  root.allow_keys({"size", "seed", "edges", "ties", "description", "faction", "diplomacy", "start"});

  Scenario scenario;
  scenario.size = read_size(root.require("size", "size = [1024, 1024]"));
  if (const auto description = root.find("description")) scenario.description = description->text();
  if (const auto seed = root.find("seed")) scenario.seed = seed->as(parse_seed);
  if (const auto edges = root.find("edges")) scenario.edges = edges->as(parse_edges);
  if (const auto ties = root.find("ties")) scenario.rules.set_ties(ties->as(parse_ties));
  const TomlValue factions = root.require("faction", "[[faction]] and under it name = \"Red\"");
  for (const TomlValue& faction : factions.items()) read_faction(faction, scenario.rules);
  factions.blame([&] { scenario.rules.validate(); });
  if (const auto diplomacy = root.find("diplomacy")) read_diplomacy(*diplomacy, scenario.rules);
  if (const auto start = root.find("start")) read_start(*start, source, scenario);
  return scenario;
}

}  // namespace warlife
