#include "io/overrides.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "io/values.hpp"

namespace warlife {

std::pair<std::string_view, std::string_view> split_names(std::string_view text) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string_view::npos) return {{}, text};
  return {trim(text.substr(0, equals)), text.substr(equals + 1)};
}

std::string exact_name(std::string_view text, const RuleSet& rules) {
  return rules.faction(parse_faction(text, rules)).name;
}

/// A name may hold a comma of its own, so the pair is split where the first half is a name.
std::pair<std::string, std::string> parse_pair(std::string_view text, const RuleSet& rules) {
  std::size_t comma = text.find(',');
  if (comma == std::string_view::npos)
    throw InputError(fmt::format("{} is not two names, such as Red,Blue", in_quotes(text)));
  for (std::size_t at = comma; at != std::string_view::npos; at = text.find(',', at + 1)) {
    if (rules.find(trim(text.substr(0, at))) && rules.find(trim(text.substr(at + 1)))) comma = at;
  }
  return {exact_name(text.substr(0, comma), rules), exact_name(text.substr(comma + 1), rules)};
}

void override_weight(std::string_view text, RuleSet& rules) {
  const auto [names, value] = split_names(text);
  if (value == text && text.find(',') != std::string_view::npos)
    throw InputError(fmt::format("{} is not two names and a weight, such as Red,Blue=-2", in_quotes(text)));
  Event edit;
  if (value != text) {
    const auto [from, to] = parse_pair(names, rules);
    edit.weights.push_back({from, to, parse_weight(value)});
    return edit.apply(rules);
  }
  const std::optional<double> weight = parse_weight(value);
  for (const Faction& from : rules.factions()) {
    for (const Faction& to : rules.factions()) {
      if (&from != &to && !from.rule.is_wall && !to.rule.is_wall) edit.weights.push_back({from.name, to.name, weight});
    }
  }
  edit.apply(rules);
}

void override_chance(std::string_view text, RuleSet& rules) {
  const auto [name, value] = split_names(text);
  Event edit;
  if (value != text) edit.faction = exact_name(name, rules);
  edit.spontaneous = parse_odds(value);
  edit.apply(rules);
}

std::vector<Event::Treaty> treaties_among_all(const RuleSet& rules, Relation relation) {
  std::vector<Event::Treaty> treaties;
  for (int first = 1; first <= rules.size(); ++first) {
    for (int second = 1; second < first; ++second)
      treaties.push_back({rules.faction(first).name, rules.faction(second).name, relation});
  }
  return treaties;
}

}  // namespace warlife
