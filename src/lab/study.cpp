#include "lab/study.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/cells/planes.hpp"
#include "core/limits.hpp"
#include "core/os/files.hpp"
#include "core/random/fill.hpp"
#include "core/rules/factions.hpp"
#include "core/text.hpp"
#include "io/overrides.hpp"
#include "io/values.hpp"
#include "lab/rule_list.hpp"
#include "warlife/error.hpp"

namespace warlife::lab {
namespace {

template <class Value>
std::string option_text(const Named<Value>& named) {
  return fmt::format("{}{}{}", named.names, named.names.empty() ? "" : "=", named.value);
}

}  // namespace

void Setting::apply(Scenario& scenario) const {
  scenario.size = size;
  scenario.fill = fill;
  scenario.edges = edges.value_or(scenario.edges);
  if (diplomacy) set_every_relation(scenario.rules, *diplomacy);
  if (ties) scenario.rules.set_ties(*ties);
  if (spontaneous) in_context("--spontaneous", [&] { override_chance(option_text(*spontaneous), scenario.rules); });
  if (weight) in_context("--weight", [&] { override_weight(option_text(*weight), scenario.rules); });
}

std::vector<std::pair<std::string, std::string>> Setting::option_values() const {
  std::vector<std::pair<std::string, std::string>> values = {{"size", fmt::format("{}x{}", size.width, size.height)}};
  if (fill) values.emplace_back("fill", fmt::to_string(fill->density));
  if (fill) values.emplace_back("layout", to_string(fill->layout));
  if (diplomacy) values.emplace_back("diplomacy", to_string(*diplomacy));
  if (ties) values.emplace_back("ties", to_string(*ties));
  if (edges) values.emplace_back("edges", to_string(*edges));
  if (spontaneous) values.emplace_back("spontaneous", option_text(*spontaneous));
  if (weight) values.emplace_back("weight", option_text(*weight));
  if (mature) values.emplace_back("mature", std::to_string(*mature));
  return values;
}

std::string Setting::options() const {
  std::string text;
  for (const auto& [name, value] : option_values())
    text += fmt::format("{}--{} {}", text.empty() ? "" : " ", name, shell_word(value));
  return text;
}

Patch first_cells(const Setting& setting, std::uint64_t seed, int factions) {
  Patch cells(setting.size, factions);
  const FillPlan plan(setting.fill.value(), seed, setting.size, factions);
  for (int y = 0; y < setting.size.height; ++y) fill_row(plan, y, cells, y);
  return cells;
}

Patch rotated(const Patch& cells, int places, int factions) {
  std::vector<int> states(1 + factions);
  for (int state = 1; state <= factions; ++state) states[state] = (state - 1 + places) % factions + 1;
  return renumbered(cells, states, factions);
}

std::string view_command(const std::vector<Rule>& rules, const Setting& setting, std::uint64_t seed) {
  return fmt::format("warlife view --factions {} {} --seed {}", fmt::join(spellings(rules), ","), setting.options(),
                     seed);
}

void check_runs(double runs) {
  constexpr double bytes_each = 800;
  const double bounded = std::min(runs, 1e15);
  check_memory(static_cast<std::int64_t>(bounded * bytes_each),
               fmt::format("a study of {} runs", with_commas(static_cast<std::uint64_t>(bounded))));
}

}  // namespace warlife::lab
