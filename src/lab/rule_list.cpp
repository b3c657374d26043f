#include "lab/rule_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "core/rule_bits.hpp"
#include "core/text.hpp"
#include "warlife/error.hpp"

namespace warlife::lab {
namespace {

constexpr std::size_t most_listed = 4 << rule_bits;

std::vector<Rule> between(Rule least, Rule most) {
  std::vector<Rule> rules;
  for (std::uint16_t birth = least.birth; birth <= most.birth; ++birth) {
    if ((birth & least.birth) != least.birth || (birth | most.birth) != most.birth) continue;
    for (std::uint16_t survival = least.survival; survival <= most.survival; ++survival) {
      if ((survival & least.survival) == least.survival && (survival | most.survival) == most.survival)
        rules.push_back({birth, survival});
    }
  }
  return rules;
}

/// Takes a row as a spreadsheet saves it: fields between commas, semicolons or tabs, and perhaps in quotes.
std::vector<std::string> take_fields(std::string_view& text) {
  std::vector<std::string> fields(1);
  bool quoted = false;
  for (; !text.empty(); text.remove_prefix(1)) {
    const char letter = text.front();
    if (!quoted && (letter == '#' || letter == '\n' || letter == '\r')) break;
    if (letter == '"') {
      quoted = !quoted;
    } else if (!quoted && (letter == ',' || letter == ';' || letter == '\t')) {
      fields.emplace_back();
    } else {
      fields.back() += letter;
    }
  }
  if (quoted) throw InputError("a quotation mark is not closed");
  take_line(text);
  for (std::string& field : fields) field = std::string(trim(field));
  return fields;
}

/// A name may have spaces in it, so a field is split at them only if all its words are rules.
std::vector<Rule> rules_in(std::string_view field) {
  try {
    return parse_rules(field);
  } catch (const InputError& whole) {
    std::vector<Rule> rules;
    try {
      for (const std::string_view word : split(field, ' ')) {
        if (!word.empty() && rules.size() <= most_listed)
          std::ranges::copy(parse_rules(word), std::back_inserter(rules));
      }
    } catch (const InputError&) {
      if (rules.empty()) throw InputError(whole.what());
      throw;
    }
    return rules;
  }
}

}  // namespace

std::vector<Rule> parse_rules(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) return {parse_rule(text)};
  std::vector<Rule> rules = between(parse_rule(text.substr(0, dots)), parse_rule(text.substr(dots + 2)));
  if (rules.empty())
    throw InputError(
        fmt::format("the range {} is empty: its second rule must have every count of its first", in_quotes(text)));
  return rules;
}

std::vector<Rule> parse_rule_list(const Text& text) {
  std::vector<Rule> rules;
  std::optional<std::size_t> column;
  for (std::string_view rest = text.content; !rest.empty();) {
    const std::string_view line = rest;
    std::vector<std::string> fields;
    try {
      fields = take_fields(rest);
    } catch (const InputError& error) {
      text.fail(line.data(), error.what());
    }
    if (std::ranges::all_of(fields, &std::string::empty)) continue;
    const auto heading = std::ranges::find_if(
        fields, [](const std::string& field) { return lower_case(field) == "rule" || lower_case(field) == "rules"; });
    if (rules.empty() && !column && heading != fields.end()) {
      column = heading - fields.begin();
      continue;
    }
    if (column && (*column >= fields.size() || fields[*column].empty())) text.fail(line.data(), "this row has no rule");
    if (column) fields = {fields[*column]};
    for (const std::string& field : fields) {
      try {
        if (!field.empty()) std::ranges::copy(rules_in(field), std::back_inserter(rules));
      } catch (const InputError& error) {
        text.fail(line.data(), error.what());
      }
      if (rules.size() > most_listed)
        text.fail(line.data(), fmt::format("too large: a list has at most {} rules", with_commas(most_listed)));
    }
  }
  if (rules.empty()) throw InputError(text.name + ": the list is empty");
  return rules;
}

std::vector<Rule> all_rules() { return between({0, 0}, {0x1ff, 0x1ff}); }

std::vector<Rule> sorted(std::vector<Rule> rules) {
  std::ranges::sort(rules, {}, [](Rule rule) { return std::pair(rule.birth, rule.survival); });
  return rules;
}

std::vector<Rule> without_repeats(const std::vector<Rule>& rules) {
  std::vector<bool> seen(1 << rule_bits);
  std::vector<Rule> firsts;
  for (const Rule rule : rules) {
    if (!seen[bits_of(rule)]) firsts.push_back(rule);
    seen[bits_of(rule)] = true;
  }
  return firsts;
}

std::vector<std::string> spellings(const std::vector<Rule>& rules) {
  std::vector<std::string> texts(rules.size());
  std::ranges::transform(rules, texts.begin(), [](Rule rule) { return to_string(rule); });
  return texts;
}

}  // namespace warlife::lab
