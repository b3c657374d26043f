#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/arithmetic.hpp"
#include "core/rules/factions.hpp"
#include "core/rules/letters.hpp"
#include "core/text.hpp"
#include "warlife/error.hpp"
#include "warlife/rules.hpp"

namespace warlife {
namespace {

constexpr Colour stone_grey{0x80, 0x84, 0x8e};

/// The first eight differ in lightness as well as in hue, for colour-blind eyes; later ones circle the hues.
Colour palette(int index) {
  constexpr std::array<Colour, 8> first = {{{0xf0, 0x54, 0x3c},
                                            {0x3d, 0x8b, 0xff},
                                            {0xff, 0xd8, 0x4a},
                                            {0x5c, 0xe6, 0xc8},
                                            {0xc8, 0x6e, 0xc8},
                                            {0xf2, 0xf2, 0xf2},
                                            {0xe6, 0x9a, 0x28},
                                            {0x2e, 0x9e, 0x6b}}};
  if (index < static_cast<int>(first.size())) return first.at(index);
  const auto channel = [=](double phase) {
    const double middle = index % 2 == 0 ? 150 : 185;
    return static_cast<std::uint8_t>(middle + (250 - middle) * std::cos(index * 2.4 + phase));
  };
  return {channel(0), channel(2.1), channel(4.2)};
}

void check_name(std::string_view name) {
  if (trim(name).empty()) throw InputError("a faction's name cannot be empty");
  if (name.size() > 200) throw InputError(fmt::format("the name {} is longer than 200 bytes", in_quotes(name)));
  for (std::string_view rest = name; !rest.empty(); rest.remove_prefix(first_character(rest).length)) {
    if (const char32_t code = first_character(rest).code; code < ' ' || code == 0x7f) {
      throw InputError(fmt::format("the name {} has a control character or is not UTF-8", in_quotes(name)));
    }
  }
}

InputError repeated(std::string_view name) {
  return InputError{fmt::format("two factions are named {}", in_quotes(name))};
}

}  // namespace

int RuleSet::add(std::string name, Rule rule) {
  check_name(name);
  if (find(name)) throw repeated(name);
  if (size() == max_factions) throw InputError(fmt::format("there can be at most {} factions", max_factions));
  int unused = 0;
  while (std::ranges::count(factions_, palette(unused), &Faction::colour) != 0) ++unused;
  factions_.push_back({std::move(name), rule, rule.is_wall ? stone_grey : palette(unused)});
  ids_.push_back(FactionId{next_id_++});
  relations_.emplace_back();
  for (auto& row : relations_) row.resize(factions_.size(), Relation::neutral);
  relations_.back().back() = Relation::ally;
  one_way_halves_.emplace_back();
  for (auto& row : one_way_halves_) row.resize(factions_.size());
  return size();
}

void RuleSet::remove(int number) {
  if (number < 1 || number > size()) throw std::out_of_range("no faction has that number");
  const auto erase = [=](auto& list) { list.erase(list.begin() + (number - 1)); };
  erase(factions_);
  erase(ids_);
  erase(relations_);
  for (auto& row : relations_) erase(row);
  erase(one_way_halves_);
  for (auto& row : one_way_halves_) erase(row);
}

std::optional<int> RuleSet::find(std::string_view name) const {
  const auto found = std::ranges::find(factions_, name, &Faction::name);
  return found == factions_.end() ? std::nullopt : std::optional(static_cast<int>(found - factions_.begin()) + 1);
}

std::optional<int> RuleSet::find(FactionId id) const {
  const auto found = std::ranges::find(ids_, id);
  return found == ids_.end() ? std::nullopt : std::optional(static_cast<int>(found - ids_.begin()) + 1);
}

Relation RuleSet::relation(int first, int second) const { return relations_.at(first - 1).at(second - 1); }

void RuleSet::set_relation(int first, int second, Relation relation) {
  if (first == second) {
    throw InputError(fmt::format("{} is paired with itself; name two factions", in_quotes(faction(first).name)));
  }
  relations_.at(first - 1).at(second - 1) = relation;
  relations_.at(second - 1).at(first - 1) = relation;
}

double RuleSet::weight(int from, int to) const {
  constexpr std::array by_relation = {0.5, 1.0, -1.0};
  if (from != to && faction(from).rule.is_wall) return 0;
  const bool is_terrain = from != to && faction(to).rule.is_wall;
  return one_way_weight(from, to).value_or(is_terrain ? 0 : by_relation.at(static_cast<int>(relation(from, to))));
}

std::optional<double> RuleSet::one_way_weight(int from, int to) const {
  const std::optional<std::int8_t> halves = one_way_halves_.at(from - 1).at(to - 1);
  return halves ? std::optional(*halves / 2.0) : std::nullopt;
}

bool RuleSet::has_one_way_weights() const {
  return std::ranges::any_of(one_way_halves_, [](const auto& row) {
    return std::ranges::any_of(row, [](const auto& weight) { return weight.has_value(); });
  });
}

void RuleSet::set_weight(int from, int to, std::optional<double> weight) {
  std::optional<std::int8_t>& halves = one_way_halves_.at(from - 1).at(to - 1);
  if (from == to) {
    throw InputError(
        fmt::format("{} cannot give itself a weight: its own cells always weigh 1", in_quotes(faction(from).name)));
  }
  if (weight && (std::abs(*weight) > 2 || std::fmod(*weight, 0.5) != 0))
    throw InputError(fmt::format("the weight {} is off the scale: it must be a multiple of 0.5 from -2 to 2", *weight));
  halves = weight ? std::optional(static_cast<std::int8_t>(2 * *weight)) : std::nullopt;
}

bool RuleSet::has_chance() const {
  return std::ranges::any_of(factions_, [](const Faction& faction) { return faction.spontaneous != 0; });
}

void RuleSet::validate() const {
  if (factions_.empty()) throw InputError("a world needs at least one faction");
  for (int number = 1; number <= size(); ++number) {
    const Faction& checked = faction(number);
    check_name(checked.name);
    if (find(checked.name) != number) throw repeated(checked.name);
    if ((checked.rule.birth | checked.rule.survival) >> 9 != 0) {
      throw InputError(fmt::format("in the rule of {}, counts run from 0 to 8", in_quotes(checked.name)));
    }
    for (const CountSet set : {births_of(checked.rule), survivals_of(checked.rule)}) {
      if (set.letters >> all_letters().size() != 0 || CountSet{}.with_only(set.letters).counts != 0)
        throw InputError(
            fmt::format("the rule of {} has an unknown letter, or all of a count's", in_quotes(checked.name)));
    }
    if (checked.spontaneous > max_odds) {
      throw InputError(fmt::format("the chance of {} is rarer than 1 in 10^15", in_quotes(checked.name)));
    }
    if (checked.rule.states < 2 || checked.rule.states > max_factions + 1)
      throw InputError(fmt::format("the rule of {} has too few or too many states", in_quotes(checked.name)));
    if (checked.rule.is_wall && checked.rule != wall_rule)
      throw InputError(fmt::format("{} is a wall, so it has no births and no fading", in_quotes(checked.name)));
    if (checked.rule.is_wall && checked.spontaneous != 0)
      throw InputError(fmt::format("{} is a wall, so it cannot have spontaneous births", in_quotes(checked.name)));
  }
  if (highest_state() > max_factions) {
    throw InputError(fmt::format(
        "too many states: {} factions and their {} fading stages make {}, and the most is {}; shorten a fade", size(),
        highest_state() - size(), highest_state(), max_factions));
  }
}

std::vector<std::string> RuleSet::warnings() const {
  std::vector<std::string> sentences;
  if (ties_ == Ties::majority) return sentences;
  const auto twins = [&](int first, int second) {
    for (int seen = 1; seen <= size(); ++seen) {
      if (weight(first + 1, seen) != weight(second + 1, seen)) return false;
    }
    return births_of(factions_[first].rule) == births_of(factions_[second].rule);
  };
  std::vector<bool> named(factions_.size());
  for (int first = 0; first < size(); ++first) {
    std::vector<std::string> names;
    for (int other = first; other < size(); ++other) {
      if (named[other] || !twins(first, other)) continue;
      named[other] = true;
      names.push_back(in_quotes(factions_[other].name));
    }
    if (names.size() < 2 || births_of(factions_[first].rule) == CountSet{}) continue;
    sentences.push_back(
        fmt::format("{} are allies with the same births and the same diplomacy, so they always tie and are never "
                    "born normally, unless ties go to the majority",
                    fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back())));
  }
  return sentences;
}

RuleSet numbered_factions(const std::vector<Rule>& rules, Relation relation) {
  constexpr std::array names = {"Red", "Blue", "Gold", "Jade", "Violet", "White", "Amber", "Green"};
  RuleSet set;
  for (const Rule rule : rules) {
    const int index = set.size();
    set.add(index < std::ssize(names) ? names.at(index) : "Faction " + std::to_string(index + 1), rule);
    if (!rule.is_wall) set.faction(index + 1).colour = palette(index);  // as it is named, even after a wall
  }
  set_every_relation(set, relation);
  return set;
}

std::vector<Rule> rules_of_factions(const RuleSet& set) {
  std::vector<Rule> rules(set.size());
  std::ranges::transform(set.factions(), rules.begin(), &Faction::rule);
  return rules;
}

bool has_b0(const RuleSet& rules) {
  return std::ranges::any_of(rules.factions(), [](const Faction& faction) { return has_bit(faction.rule.birth, 0); });
}

void set_rule(Faction& faction, Rule rule) {
  faction.rule = rule;
  if (rule.is_wall) faction.spontaneous = 0;
}

void set_every_rule(RuleSet& rules, Rule rule) {
  for (int number = 1; number <= rules.size(); ++number) {
    if (!rules.faction(number).rule.is_wall) set_rule(rules.faction(number), rule);
  }
}

void set_every_relation(RuleSet& rules, Relation relation) {
  for (int number = 1; number <= rules.size(); ++number) {
    for (int other = 1; other < number; ++other) rules.set_relation(number, other, relation);
  }
}

RuleSet restricted(RuleSet rules, FactionSet factions) {
  for (int faction = rules.size(); faction >= 1; --faction) {
    if (!has_bit(factions, faction)) rules.remove(faction);
  }
  return rules;
}

}  // namespace warlife
