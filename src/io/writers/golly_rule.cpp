// A rule set as a Golly rule tree. Golly walks down the tree by the states of the eight neighbours and then of the
// cell. Each node is a line: its level, and for each state the number of a child node, or at level 1 the next state.
// The order of the neighbours matters only while they can still form a shape for a faction with letters. Otherwise a
// node depends only on the sorted states seen so far.

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>
#include <unordered_map>

#include "circuit/relations.hpp"
#include "core/arithmetic.hpp"
#include "core/rules/rule.hpp"
#include "core/text.hpp"
#include "engine/reference/reference_rules.hpp"
#include "io/media/colours.hpp"
#include "io/values.hpp"
#include "io/writers/writers.hpp"
#include "warlife/error.hpp"

namespace warlife {
namespace {

/// The tree can have a node for each choice of up to eight states: a million at this many factions, 77 million at 31.
constexpr int most_factions = 16;

/// Where their order matters, the ways to lay out eight neighbours.
constexpr double most_shaped_neighbourhoods = 2e6;

/// The states, 0 among them, that leave each faction with letters a shape, as bits.
std::set<FactionSet> shape_states(const RuleSet& rules) {
  std::set<FactionSet> masks;
  for (int number = 1; number <= rules.size(); ++number) {
    if (rules.faction(number).rule.has_letters())
      masks.insert(1 | factions_weighing(rules, number, 0) | factions_weighing(rules, number, friend_halves));
  }
  return masks;
}

/// Golly takes the corners first, and then north, west, east and south.
reference::Neighbours row_by_row(const reference::Neighbours& seen) {
  return {seen[0], seen[4], seen[1], seen[5], seen[6], seen[2], seen[7], seen[3]};
}

class TreeBuilder {
 public:
  explicit TreeBuilder(const RuleSet& rules) : rules_(rules), shape_states_(shape_states(rules)) { node({}, 0); }

  [[nodiscard]] const std::string& lines() const { return lines_; }
  [[nodiscard]] std::size_t size() const { return by_line_.size(); }

 private:
  /// Writes the node for these neighbours, children first, unless an equal one has been written, and returns its
  /// number. The first `count` of `seen` are the neighbours so far.
  int node(reference::Neighbours seen, int count) {
    FactionSet present = 0;
    for (int index = 0; index < count; ++index) present |= 1U << seen.at(index);
    if (std::ranges::all_of(shape_states_, [=](FactionSet states) { return (present & ~states) != 0; }))
      std::sort(seen.begin(), seen.begin() + count);
    std::uint64_t key = 1;
    for (int index = 0; index < count; ++index) key = key << 5 | seen.at(index);
    if (const auto known = by_states_.find(key); known != by_states_.end()) return known->second;

    std::string line = std::to_string(9 - count);
    for (int state = 0; state <= rules_.highest_state(); ++state) {
      if (count < 8) seen.at(count) = state > rules_.size() ? 0 : state;  // a fading neighbour is as an empty one
      (line += ' ') +=
          fmt::format_int(count < 8 ? node(seen, count + 1) : reference::normal_step(rules_, state, row_by_row(seen)))
              .c_str();
    }
    const auto [entry, is_new] = by_line_.try_emplace(line, static_cast<int>(by_line_.size()));
    if (is_new) (lines_ += line) += '\n';
    return by_states_[key] = entry->second;
  }

  const RuleSet& rules_;
  std::set<FactionSet> shape_states_;
  std::unordered_map<std::uint64_t, int> by_states_;
  std::unordered_map<std::string, int> by_line_;
  std::string lines_;
};

}  // namespace

std::string golly_rule_name(const RuleSet& rules) {
  if (const Rule rule = rules.faction(1).rule; rules.size() == 1 && !rule.is_wall) {
    return rule.stages() == 0
               ? to_string(rule)
               : fmt::format("{}/{}/{}", to_string(survivals_of(rule)), to_string(births_of(rule)), rule.states);
  }
  std::string description(to_string(rules.ties()));
  for (int number = 1; number <= rules.size(); ++number) {
    description += to_string(rules.faction(number).rule);
    for (int other = 1; other < number; ++other) description += to_string(rules.relation(number, other));
    for (int other = 1; other <= rules.size(); ++other) {
      if (const auto weight = rules.one_way_weight(number, other)) description += fmt::format(" {}={}", other, *weight);
    }
  }
  return fmt::format("Warlife-{:08x}", XXH32(description.data(), description.size(), 0));
}

std::string_view golly_b0_caveat(const RuleSet& rules, bool is_rule_tree) {
  if (is_rule_tree || rules.size() > 1) return "Golly's rule trees keep empty space empty, so it will run B0 otherwise";
  if (has_fading(rules)) return "Golly's Generations has no rules with B0";
  return has_bit(rules.faction(1).rule.survival, 8)
             ? "under a rule with B0 and S8 Golly takes the cells as inverted, so it runs another world than warlife"
             : "under a rule with B0 Golly shows every odd generation inverted";
}

void check_golly_rule(const RuleSet& rules, const std::string& name) {
  if (rules.has_chance()) throw InputError("Golly has no spontaneous births, so these rules cannot be written for it");
  if (rules.size() > most_factions) {
    throw InputError(fmt::format("too large: a Golly rule is written for at most {} factions", most_factions));
  }
  double shaped = 0;
  for (const FactionSet states : shape_states(rules)) shaped += std::pow(std::popcount(states), 8);
  if (shaped > most_shaped_neighbourhoods)
    throw InputError("too large for a Golly rule: factions with letters give too many others a weight of 0 or 1");
  if (name.empty() ||
      lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
    throw InputError("Golly names a rule after its file, and allows only letters, digits, - and _ in it");
  }
  // Of warlife's names for rules Golly knows only Life, so any other, such as HighLife, is free to name a file.
  if (spelling_of_name(name) && lower_case(name) != "life") return;
  try {
    parse_rule(name);
  } catch (const InputError&) {
    return;
  }
  throw InputError("that name stands for a rule of its own; choose another");
}

void write_golly_rule(const Export& what, OutputFile& output) {
  const RuleSet& rules = what.world.rules();
  output.write(fmt::format("@RULE {}\n\nWritten by {}.\n", what.rule_name, provenance(what.world)));
  for (int state = 1; state <= rules.highest_state(); ++state) {
    const auto [number, stage] = rules.kind_of(state);
    const Faction& faction = rules.faction(number);
    output.write(fmt::format("State {} is {}, {}.\n", state, faction.name,
                             stage == 0 ? to_string(faction.rule) : fmt::format("fading at stage {}", stage)));
  }
  const TreeBuilder tree(rules);
  output.write(
      fmt::format("\n@TREE\nnum_states={}\nnum_neighbors=8\nnum_nodes={}\n", rules.highest_state() + 1, tree.size()));
  output.write(tree.lines());
  output.write("\n@COLORS\n");
  for (int state = 0; const Colour colour : colours_of_states(Theme::night, rules))
    output.write(fmt::format("{} {} {} {}\n", state++, colour.red, colour.green, colour.blue));
}

}  // namespace warlife
