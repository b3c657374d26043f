// A list of rules comes in one of two forms. If a line near the top has a column headed `rule`, the text is a table:
// that heading fixes the separator, and only that column is read. Otherwise every field of every line is a rule or a
// range, and `#` starts a comment anywhere.

#include "lab/rule_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>

#include "core/os/files.hpp"
#include "core/rules/factions.hpp"
#include "core/rules/rule.hpp"
#include "core/text.hpp"
#include "warlife/error.hpp"

namespace warlife::lab {
namespace {

constexpr std::size_t most_listed = 4 << rule_bits;

/// Every rule that has all the counts of `least`, and no count that `most` lacks, with the letters and the states of
/// `least`.
std::vector<Rule> between(Rule least, Rule most) {
  std::vector<Rule> rules;
  for (std::uint16_t birth = least.birth; birth <= most.birth; ++birth) {
    if ((birth & least.birth) != least.birth || (birth | most.birth) != most.birth) continue;
    for (std::uint16_t survival = least.survival; survival <= most.survival; ++survival) {
      if ((survival & least.survival) == least.survival && (survival | most.survival) == most.survival)
        rules.push_back({birth, survival, least.birth_letters, least.survival_letters, least.states});
    }
  }
  return rules;
}

Rule parse_fighter(std::string_view text) {
  const Rule rule = parse_rule(text);
  if (rule.is_wall) throw InputError("a wall never changes, so there is nothing to study; put it in a scenario");
  return rule;
}

constexpr std::string_view any_separator = ",;\t";

/// Takes one row off the text, as a spreadsheet saves it: fields between separators, perhaps in quotes. With a single
/// separator the text is a table, in which only a whole line can be a comment.
std::vector<std::string> take_fields(std::string_view& text, std::string_view separators) {
  std::vector<std::string> fields(1);
  bool quoted = false;
  for (; !text.empty(); text.remove_prefix(1)) {
    const char letter = text.front();
    const bool is_fresh = trim(fields.back()).empty();
    const bool starts_comment = letter == '#' && (separators.size() > 1 || (is_fresh && fields.size() == 1));
    if (!quoted && (starts_comment || letter == '\n' || letter == '\r')) break;
    if (quoted && text.starts_with("\"\"")) {
      fields.back() += letter;
      text.remove_prefix(1);
    } else if (letter == '"' && (quoted || is_fresh || separators.size() > 1)) {
      quoted = !quoted;
    } else if (!quoted && separators.find(letter) != std::string_view::npos) {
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

struct Table {
  std::string_view separators = any_separator;
  std::size_t column = 0;
};

/// The table's layout, if the text starts with a heading that has a column `rule`. Of the separators that give such a
/// column, the one that makes the most fields is taken.
std::optional<Table> table_headed_by(std::string_view text) {
  std::optional<Table> table;
  std::size_t most_fields = 0;
  for (const std::string_view separators : {",", ";", "\t"}) {
    std::string_view rest = text;
    const std::vector<std::string> fields = take_fields(rest, separators);
    const auto heading = std::ranges::find_if(fields, [](const std::string& field) {
      const std::string word = lower_case(trim(std::string_view(field).substr(0, field.find('#'))));
      return word == "rule" || word == "rules";
    });
    if (heading == fields.end() || fields.size() <= most_fields) continue;
    most_fields = fields.size();
    table = {most_fields == 1 ? any_separator : separators, static_cast<std::size_t>(heading - fields.begin())};
  }
  return table;
}

bool starts_with_rule(std::string_view line) {
  try {
    return !parse_rules(line.substr(0, line.find_first_of(",;\t#"))).empty();
  } catch (const InputError&) {
    return false;
  }
}

/// Takes a table's heading off the text, with any title or comments above it.
std::optional<Table> take_heading(std::string_view& text) {
  int titles = 0;
  for (std::string_view rest = text; !rest.empty() && titles < 10;) {
    const std::string_view line = take_line(rest);
    const std::optional<Table> table = std::ranges::count(line, '"') % 2 == 0 ? table_headed_by(line) : std::nullopt;
    if (table) {
      text = rest;
      return table;
    }
    if (starts_with_rule(line)) break;
    titles += static_cast<int>(!trim(line).empty() && !trim(line).starts_with('#'));
  }
  return std::nullopt;
}

/// A rule's name may have spaces in it, so a field is split at its spaces only if it does not parse as a whole.
std::vector<Rule> rules_in(std::string_view field, RuleNames* names) {
  try {
    return parse_rules(field, names);
  } catch (const InputError& whole) {
    std::vector<Rule> rules;
    try {
      for (const std::string_view word : split(field, ' ')) {
        if (!word.empty() && rules.size() <= most_listed)
          std::ranges::copy(parse_rules(word, names), std::back_inserter(rules));
      }
    } catch (const InputError&) {
      if (rules.empty()) throw InputError(whole.what());
      throw;
    }
    return rules;
  }
}

}  // namespace

std::vector<std::string> RuleNames::of(const std::vector<Rule>& rules) const {
  std::vector<std::string> names = spellings(rules);
  std::map<Rule, std::size_t> turns;
  for (std::size_t index = 0; index < rules.size(); ++index) {
    const auto found = names_.find(rules[index]);
    if (const std::size_t turn = turns[rules[index]]++; found != names_.end() && turn < found->second.size())
      names[index] = found->second[turn];
  }
  return names;
}

std::string RuleNames::words_for(const std::vector<Rule>& rules) const {
  std::string words;
  for (const std::string& name : of(rules)) words += (words.empty() ? "" : " ") + shell_word(name);
  return words;
}

std::vector<Rule> parse_rules(std::string_view text, RuleNames* names) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) {
    const Rule rule = parse_fighter(text);
    if (names != nullptr) names->add(rule, trim(text));
    return {rule};
  }
  const Rule least = parse_fighter(text.substr(0, dots));
  const Rule most = parse_fighter(text.substr(dots + 2));
  if (least.birth_letters != most.birth_letters || least.survival_letters != most.survival_letters ||
      least.states != most.states)
    throw InputError(fmt::format("the range {} must have the same letters and states at both ends", in_quotes(text)));
  std::vector<Rule> rules = between(least, most);
  if (rules.empty())
    throw InputError(
        fmt::format("the range {} is empty: its second rule must have every count of its first", in_quotes(text)));
  return rules;
}

std::vector<Rule> parse_rule_list(const Text& text, RuleNames* names) {
  std::vector<Rule> rules;
  std::string_view rest = text.content;
  const std::optional<Table> table = take_heading(rest);
  while (!rest.empty()) {
    const std::string_view line = rest;
    std::vector<std::string> fields;
    try {
      fields = take_fields(rest, table ? table->separators : any_separator);
    } catch (const InputError& error) {
      text.fail(line.data(), error.what());
    }
    if (std::ranges::all_of(fields, &std::string::empty)) continue;
    if (table) {
      fields.resize(std::max(fields.size(), table->column + 1));
      fields = {fields[table->column].substr(0, fields[table->column].find('#'))};
      if (fields[0].empty()) text.fail(line.data(), "this row has no rule");
    }
    for (const std::string& field : fields) {
      try {
        if (!field.empty()) std::ranges::copy(rules_in(field, names), std::back_inserter(rules));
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

void check_pairs(std::vector<Rule> rules) {
  std::ranges::stable_sort(rules, std::greater{}, &Rule::states);
  rules.resize(2);
  in_context(fmt::format("{} against {}", to_string(rules[0]), to_string(rules[1])),
             [&] { numbered_factions(rules, Relation::enemy).validate(); });
}

std::vector<Rule> sorted(std::vector<Rule> rules) {
  std::ranges::sort(rules);
  return rules;
}

std::vector<Rule> without_repeats(const std::vector<Rule>& rules) {
  std::set<Rule> seen;
  std::vector<Rule> firsts;
  for (const Rule rule : rules) {
    if (seen.insert(rule).second) firsts.push_back(rule);
  }
  return firsts;
}

std::vector<std::string> spellings(const std::vector<Rule>& rules) {
  std::vector<std::string> texts(rules.size());
  std::ranges::transform(rules, texts.begin(), [](Rule rule) { return to_string(rule); });
  return texts;
}

}  // namespace warlife::lab
