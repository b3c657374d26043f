#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "io/input_file.hpp"
#include "warlife/rules.hpp"

namespace warlife::lab {

/// The most rules in a study of every pair of them.
inline constexpr int max_entrants = 256;

/// How the user spelled rules, such as `Life`.
class RuleNames {
 public:
  void add(Rule rule, std::string_view name) { names_[rule].emplace_back(name); }

  /// A rule that is listed several times gets its names in turn.
  [[nodiscard]] std::vector<std::string> of(const std::vector<Rule>& rules) const;

  /// As arguments of a shell command.
  [[nodiscard]] std::string words_for(const std::vector<Rule>& rules) const;

 private:
  std::map<Rule, std::vector<std::string>> names_;
};

/// A rule, or a range such as `B3/S23..B3678/S238`: every rule with all the counts of the first and only counts of the
/// second. Throws InputError.
std::vector<Rule> parse_rules(std::string_view text, RuleNames* names = nullptr);

/// Rules and ranges, one or more a line, with `#` comments; or a table with a column headed `rule`.
/// Throws InputError with the first bad line.
std::vector<Rule> parse_rule_list(const Text& text, RuleNames* names = nullptr);

std::vector<Rule> all_rules();

/// Throws InputError unless any two of the rules fit one world.
void check_pairs(std::vector<Rule> rules);

/// Sorted by births, then by survivals.
std::vector<Rule> sorted(std::vector<Rule> rules);

/// Keeps only the first of equal rules, in the given order.
std::vector<Rule> without_repeats(const std::vector<Rule>& rules);

/// Each rule as text, such as `B3/S23`.
std::vector<std::string> spellings(const std::vector<Rule>& rules);

}  // namespace warlife::lab
