// The spellings of a rule.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/arithmetic.hpp"
#include "core/text.hpp"
#include "core/unknown_rule.hpp"
#include "warlife/error.hpp"
#include "warlife/rules.hpp"

namespace warlife {
namespace {

struct NamedRule {
  std::string_view name;  ///< As squeeze() leaves it.
  std::string_view spelling;
};

constexpr std::array<NamedRule, 33> named_rules = {{
    {"life", "b3/s23"},
    {"conway", "b3/s23"},
    {"conwayslife", "b3/s23"},
    {"gameoflife", "b3/s23"},
    {"conwaysgameoflife", "b3/s23"},
    {"highlife", "b36/s23"},
    {"seeds", "b2/s"},
    {"daynight", "b3678/s34678"},
    {"dayandnight", "b3678/s34678"},
    {"lifewithoutdeath", "b3/s012345678"},
    {"flakes", "b3/s012345678"},
    {"34life", "b34/s34"},
    {"2x2", "b36/s125"},
    {"amoeba", "b357/s1358"},
    {"anneal", "b4678/s35678"},
    {"assimilation", "b345/s4567"},
    {"coagulations", "b378/s235678"},
    {"coral", "b3/s45678"},
    {"diamoeba", "b35678/s5678"},
    {"drylife", "b37/s23"},
    {"gnarl", "b1/s1"},
    {"honeylife", "b38/s238"},
    {"livefreeordie", "b2/s0"},
    {"longlife", "b345/s5"},
    {"maze", "b3/s12345"},
    {"mazectric", "b3/s1234"},
    {"morley", "b368/s245"},
    {"move", "b368/s245"},
    {"pedestrianlife", "b38/s23"},
    {"replicator", "b1357/s1357"},
    {"serviettes", "b234/s"},
    {"stains", "b3678/s235678"},
    {"walledcities", "b45678/s2345"},
}};

/// Lower case, without the characters that carry no meaning in a rule.
std::string squeeze(std::string_view text) {
  std::string bare = lower_case(trim(text));
  std::erase_if(bare, [](char letter) { return std::string_view(" \t'&").find(letter) != std::string_view::npos; });
  return bare;
}

bool made_of(std::string_view text, std::string_view letters) {
  return text.find_first_not_of(letters) == std::string_view::npos;
}

/// Reads the parts of a rule in turn. Returns nothing if the text is not of that form.
std::optional<Rule> read_sets(std::string_view text) {
  const bool lettered = text.find_first_of("bs") != std::string_view::npos;
  if (!lettered && text.find_first_of("/_") == std::string_view::npos) return std::nullopt;
  Rule rule{0, 0};
  char previous = 'b';  // so that a first part with no letter is survival, as in 23/3
  for (int part = 0; part < 2 && !text.empty(); ++part) {
    if (part == 1 && (text[0] == '/' || text[0] == '_' || text[0] == ',')) text.remove_prefix(1);
    char letter = previous == 'b' ? 's' : 'b';
    if (text.starts_with('b') || text.starts_with('s')) {
      letter = text[0];
      text.remove_prefix(1);
    }
    if (part == 1 && letter == previous) return std::nullopt;
    std::uint16_t& set = letter == 'b' ? rule.birth : rule.survival;
    for (; !text.empty() && is_digit(text[0]); text.remove_prefix(1)) {
      set |= static_cast<std::uint16_t>(1U << (text[0] - '0'));
    }
    previous = letter;
  }
  return text.empty() ? std::optional(rule) : std::nullopt;
}

/// The family of a rule that is well known but not Life-like, or nothing.
std::string_view foreign_kind(std::string_view text) {
  const std::string_view body = text.substr(0, text.size() - 1);
  const bool digits = std::ranges::any_of(text, is_digit);
  if (text.starts_with("map") && text.size() > 20) return "a non-totalistic (MAP)";
  if (!digits) return {};
  if (text.starts_with('r') && text.size() > 1 && is_digit(text[1])) return "a Larger than Life";
  if (std::ranges::count(text, ',') == 4 && made_of(text, "0123456789,")) return "a Larger than Life";
  if (text.starts_with('w') && made_of(text.substr(1), "0123456789")) return "a one-dimensional (Wolfram)";
  if (std::ranges::count(text, '/') == 2 && made_of(text, "0123456789/bscekainyqjrtwzghv-")) return "a Generations";
  if (text.starts_with('g') && made_of(text, "0123456789bsg")) return "a Generations";
  if (text.ends_with('h') && made_of(body, "0123456789/bsomp-")) return "a hexagonal";
  if (text.ends_with('v') && read_sets(body)) return "a von Neumann";
  const bool starts_as_rule = is_digit(text[0]) || (made_of(text.substr(0, 1), "bs/") && is_digit(text[1]));
  if (starts_as_rule && made_of(text, "0123456789/_bscekainyqjrtwz-") && !made_of(text, "0123456789/_bs")) {
    return "a non-totalistic";
  }
  return {};
}

}  // namespace

Rule parse_rule(std::string_view text) {
  const std::string bare = squeeze(text);
  const auto* named = std::ranges::find(named_rules, bare, &NamedRule::name);
  if (const auto rule = read_sets(named == named_rules.end() ? bare : named->spelling)) {
    if (!has_bit(rule->birth | rule->survival, 9)) return *rule;
    throw InputError(fmt::format("the rule {} has a 9, but counts run from 0 to 8", in_quotes(text)));
  }
  if (const std::string_view kind = foreign_kind(bare); !kind.empty()) {
    throw InputError(fmt::format("{} is {} rule; warlife runs Life-like rules such as B3/S23", in_quotes(text), kind));
  }
  throw UnknownRule(fmt::format("unknown rule {}; write births and survivals as in B36/S23, or a name such as HighLife",
                                in_quotes(text)));
}

std::string to_string(Rule rule) {
  const auto digits = [](std::uint16_t set) {
    std::string text;
    for (int count = 0; count <= 8; ++count) {
      if (has_bit(set, count)) text += std::to_string(count);
    }
    return text;
  };
  return fmt::format("B{}/S{}", digits(rule.birth), digits(rule.survival));
}

}  // namespace warlife
