// The spellings of a rule.

#include "core/rules/rule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/arithmetic.hpp"
#include "core/rules/letters.hpp"
#include "core/text.hpp"
#include "warlife/error.hpp"
#include "warlife/rules.hpp"

namespace warlife {
namespace {

/// Lower case, without the characters that carry no meaning in a rule.
std::string normalised(std::string_view text) {
  std::string bare = lower_case(trim(text));
  std::erase_if(bare, [](char letter) { return std::string_view(" \t'&").find(letter) != std::string_view::npos; });
  for (const std::string_view dash : {"−", "–"}) {
    for (std::size_t at = 0; (at = bare.find(dash, at)) != std::string::npos;) bare.replace(at, dash.size(), "-");
  }
  return bare;
}

/// A rule as it was read, and the first count in it that has a letter which it cannot have.
struct Reading {
  Rule rule;
  std::string wrong_letter = {};
};

/// Takes counts with their letters off the text, as in 2-a34q. As in Golly, the letters of a count that is written
/// twice are pooled.
CountSet take_set(std::string_view& text, std::string& wrong_letter) {
  CountSet written;
  Letters negated = 0;
  Letters narrowed = 0;
  while (!text.empty() && is_digit(text[0])) {
    const int count = text[0] - '0';
    written.counts |= static_cast<std::uint16_t>(1U << count);
    const bool has_minus = text.substr(1).starts_with('-');
    text.remove_prefix(has_minus ? 2 : 1);
    for (; !text.empty() && is_made_of(text.substr(0, 1), "aceijknqrtwyz"); text.remove_prefix(1)) {
      const auto letter = std::ranges::find_if(
          all_letters(), [&](const Letter& known) { return known.count == count && known.name == text[0]; });
      if (letter == all_letters().end()) {
        if (wrong_letter.empty()) wrong_letter = fmt::format("{}{}", count, text[0]);
        continue;
      }
      written.letters |= Letters{1} << (letter - all_letters().begin());
      narrowed |= letters_of_count(count);
      negated |= has_minus ? letters_of_count(count) : 0;
    }
  }
  return written.with_only((written.matching_letters() & ~narrowed) | (written.letters ^ negated));
}

std::string wrong_letter_cause(std::string_view written) {
  std::string known;
  for (const Letter& letter : all_letters()) {
    if (letter.count == written[0] - '0') known += letter.name;
  }
  return fmt::format("{}, but a count of {} has {}", written, written[0],
                     known.empty() ? "no letters" : "only the letters " + known);
}

/// Reads the birth and survival sets, in either order, as in b3/s23 or 23/3. Returns nothing for any other form.
std::optional<Reading> read_sets(std::string_view text) {
  if (text.find_first_of("bs/_") == std::string_view::npos) return std::nullopt;
  CountSet births;
  CountSet survivals;
  std::string wrong_letter;
  // A first part with no letter is survival, as in 23/3, unless the second says otherwise, as in 3/S23.
  char previous = text.find('s', 1) != std::string_view::npos && text[0] != 'b' && text[0] != 's' ? 's' : 'b';
  for (int part = 0; part < 2 && !text.empty(); ++part) {
    if (part == 1 && (text[0] == '/' || text[0] == '_' || text[0] == ',')) text.remove_prefix(1);
    char letter = previous == 'b' ? 's' : 'b';
    if (text.starts_with('b') || text.starts_with('s')) {
      letter = text[0];
      text.remove_prefix(1);
    }
    if (part == 1 && letter == previous) return std::nullopt;
    (letter == 'b' ? births : survivals) = take_set(text, wrong_letter);
    previous = letter;
  }
  return text.empty() ? std::optional(Reading{rule_of(births, survivals, 2), wrong_letter}) : std::nullopt;
}

/// Takes a number of states off the text. One too large for an int is still too large.
std::optional<int> take_states(std::string_view& text) {
  std::optional<int> states;
  for (; !text.empty() && is_digit(text[0]); text.remove_prefix(1))
    states = std::min(1'000'000, 10 * states.value_or(0) + text[0] - '0');
  return states;
}

/// The sets with a number of states before them, as in g4b2s345, or after them, as in 345/2/4 and b2/s345/c4.
std::optional<Reading> read_generations(std::string_view text) {
  std::string_view sets = text;
  std::optional<int> states;
  if (text.starts_with('g') || text.starts_with('c')) {
    sets.remove_prefix(1);
    states = take_states(sets);
    if (sets.starts_with("/b") || sets.starts_with("/s")) sets.remove_prefix(1);
    if (!sets.starts_with('b') && !sets.starts_with('s')) return std::nullopt;
  } else if (const std::size_t last = text.find_last_of("/g"); last != std::string_view::npos) {
    std::string_view number = text.substr(last + 1);
    sets = text.substr(0, last);
    const bool has_letter = text[last] == 'g' || number.starts_with('c');
    if (number.starts_with('c')) number.remove_prefix(1);
    if (text[last] == 'g' && sets.ends_with('/')) sets.remove_suffix(1);
    states = take_states(number);
    if (!number.empty() || !(has_letter || std::ranges::count(sets, '/') == 1)) return std::nullopt;
  }
  std::optional<Reading> read = read_sets(sets);
  if (!read || !states) return std::nullopt;
  read->rule.states = *states;
  return read;
}

/// Larger than Life with a range of 1, such as R1,C0,M0,S2..3,B3..3,NM. With M1 a cell counts itself.
std::optional<Reading> read_larger_than_life(std::string_view text) {
  if (!text.starts_with("r1,c")) return std::nullopt;
  text.remove_prefix(4);
  const std::optional<int> states = take_states(text);
  constexpr std::string_view form = ",m#,s#..#,b#..#,nm";
  if (!states || text.size() != form.size()) return std::nullopt;
  std::vector<int> numbers = {*states};
  for (std::size_t index = 0; index < form.size(); ++index) {
    if (form[index] == '#' ? !is_digit(text[index]) : text[index] != form[index]) return std::nullopt;
    if (form[index] == '#') numbers.push_back(text[index] - '0');
  }
  if (numbers[1] > 1) return std::nullopt;
  Rule rule{0, 0, 0, 0, std::max(2, numbers[0])};
  for (int count = 0; count <= 8; ++count) {
    const auto bit = static_cast<std::uint16_t>(1U << count);
    if (count + numbers[1] >= numbers[2] && count + numbers[1] <= numbers[3]) rule.survival |= bit;
    if (count >= numbers[4] && count <= numbers[5]) rule.birth |= bit;
  }
  return Reading{rule};
}

/// Golly's MAP, a bit in base 64 for each of the 512 neighbourhoods, if turning and mirroring change nothing in it.
std::optional<Reading> read_map(std::string_view text) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  if (text.ends_with("==")) text.remove_suffix(2);
  if (text.size() != 3 + 86 || lower_case(text.substr(0, 3)) != "map" || !is_made_of(text, digits)) return std::nullopt;
  std::array<std::array<CountSet, 2>, 2> seen{};  // by the next state, and then by the cell's own
  for (unsigned cells = 0; cells < 512; ++cells) {
    CountSet& set = seen.at(digits.find(text[3 + cells / 6]) >> (5 - cells % 6) & 1).at(cells >> 4 & 1);
    const auto neighbours = static_cast<Arrangement>((cells & 0xf) | cells >> 5 << 4);
    if (const std::optional<int> letter = letter_of(neighbours)) {
      set.letters |= Letters{1} << *letter;
    } else {
      set.counts |= static_cast<std::uint16_t>(1U << std::popcount(neighbours));
    }
  }
  const auto [births, survivals] = seen[1];
  if (((seen[0][0].letters & births.letters) | (seen[0][1].letters & survivals.letters)) != 0) return std::nullopt;
  return Reading{rule_of(births.with_only(births.letters), survivals.with_only(survivals.letters), 2)};
}

/// The family of a rule that is well known but that warlife does not run, for a message; otherwise empty.
std::string_view foreign_kind(std::string_view text) {
  const std::string_view body = text.substr(0, text.size() - 1);
  const bool digits = std::ranges::any_of(text, is_digit);
  if (text.starts_with("map") && text.size() > 20) return "a non-isotropic (MAP)";
  if (!digits) return {};
  if (text.starts_with('r') && text.size() > 1 && is_digit(text[1])) return "a Larger than Life";
  if (std::ranges::count(text, ',') == 4 && is_made_of(text, "0123456789,")) return "a Larger than Life";
  if (text.starts_with('w') && is_made_of(text.substr(1), "0123456789")) return "a one-dimensional (Wolfram)";
  if (text.ends_with('h') && is_made_of(body, "0123456789/bscgomp-")) return "a hexagonal";
  if (text.ends_with('v') && (read_sets(body) || read_generations(body))) return "a von Neumann";
  return {};
}

std::optional<Reading> read_any(std::string_view text) {
  const std::string bare = normalised(spelling_of_name(text).value_or(text));
  if (bare == "wall") return Reading{wall_rule};
  std::optional<Reading> read = read_sets(bare);
  if (!read) read = read_generations(bare);
  if (!read) read = read_larger_than_life(bare);
  return read ? read : read_map(trim(text));
}

}  // namespace

bool is_fading_rule(std::string_view text) {
  const std::optional<Reading> read = read_any(text);
  return read && read->rule.stages() > 0;
}

Rule parse_rule(std::string_view text) {
  if (const std::optional<Reading> read = read_any(text)) {
    if (has_bit(read->rule.birth | read->rule.survival, 9))
      throw InputError(fmt::format("the rule {} has a 9, but counts run from 0 to 8", in_quotes(text)));
    if (read->rule.states < 2)
      throw InputError(fmt::format("the rule {} has too few states: empty and alive are 2", in_quotes(text)));
    if (read->rule.states > max_factions + 1) {
      throw InputError(
          fmt::format("the rule {} has too many states: the most is {}", in_quotes(text), max_factions + 1));
    }
    if (read->wrong_letter.empty()) return read->rule;
    throw InputError(fmt::format("the rule {} has {}", in_quotes(text), wrong_letter_cause(read->wrong_letter)));
  }
  if (const std::string_view kind = foreign_kind(normalised(text)); !kind.empty()) {
    throw InputError(fmt::format("{} is {} rule; warlife runs rules such as B3/S23, B2-a/S12 and B2/S345/C4",
                                 in_quotes(text), kind));
  }
  throw UnknownRule(fmt::format("unknown rule {}; write births and survivals as in B36/S23, or a name such as HighLife",
                                in_quotes(text)));
}

std::string to_string(Rule rule) {
  if (rule.is_wall) return "wall";
  return fmt::format("B{}/S{}{}", to_string(births_of(rule)), to_string(survivals_of(rule)),
                     rule.stages() > 0 ? fmt::format("/C{}", rule.states) : "");
}

}  // namespace warlife
