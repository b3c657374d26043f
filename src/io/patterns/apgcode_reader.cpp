// Catagolue's codes, such as xq4_153. After the `_` each character is a column of five cells, as a digit of base 32
// with the top cell lowest. `w` is two empty columns, `x` three, `y` and a digit of base 36 four or more, and `z`
// starts the next five rows.

#include <fmt/format.h>

#include <algorithm>

#include "core/arithmetic.hpp"
#include "core/text.hpp"
#include "io/patterns/pattern_readers.hpp"

namespace warlife {
namespace {

constexpr std::string_view base36 = "0123456789abcdefghijklmnopqrstuvwxyz";

/// The letters, digits and underscores that the text starts with.
std::string_view leading_word(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(
                            text, [](char letter) { return is_letter(letter) || is_digit(letter) || letter == '_'; })};
}

void scan_columns(const Text& text, std::string_view columns, const RunSink& sink) {
  FarPoint at;
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const char* place = &columns[index];
    const auto digit = static_cast<int>(base36.find(*place));
    if (*place == 'z') {
      at = {0, at.y + 5};
    } else if (*place == 'y') {
      if (++index == columns.size()) text.fail(place, "truncated: the apgcode ends in y");
      at.x += 4 + static_cast<int>(base36.find(columns[index]));
    } else if (*place == 'w' || *place == 'x') {
      at.x += *place == 'w' ? 2 : 3;
    } else {
      for (int row = 0; row < 5; ++row) {
        if (has_bit(digit, row)) sink({at.x, at.y + row}, 1, 1, place);
      }
      ++at.x;
    }
  }
}

/// The rule in the Catagolue address that holds the code, if any. It follows the code in the path, or is the value of
/// `rule` anywhere in the query.
std::string rule_in_address(std::string_view text, std::string_view code) {
  const std::size_t at = code.data() - text.data();
  const std::size_t start = text.find_last_of(" \t\n", at) + 1;
  const std::string_view address = text.substr(start, text.find_first_of(" \t\n", at) - start);
  std::string_view value = text.substr(at + code.size());
  if (value.starts_with('/')) {
    value = value.substr(1, value.find('/', 1) - 1);
  } else {
    const std::size_t key = std::min(address.find("?rule="), address.find("&rule="));
    value = key == std::string_view::npos ? std::string_view() : address.substr(key + 6);
  }
  std::string rule(value.substr(0, value.find_first_of("&?#)]>.,\"' \t\n")));
  for (std::size_t slash = 0; (slash = lower_case(rule).find("%2f")) != std::string::npos;) rule.replace(slash, 3, "/");
  return rule;
}

}  // namespace

bool is_apgcode(std::string_view word) {
  const std::size_t mark = word.find('_');
  if (mark == std::string_view::npos || leading_word(word) != word) return false;
  const std::string_view kind = word.substr(0, 2);
  if (kind == "ov" || kind == "zz") return mark == 2;
  return (kind == "xs" || kind == "xp" || kind == "xq" || kind == "yl") && mark > 2 &&
         is_made_of(word.substr(2, mark - 2), "0123456789");
}

std::optional<std::string_view> find_apgcode(std::string_view text) {
  if (text.find('_') == std::string_view::npos) return std::nullopt;
  while (!text.empty()) {
    std::string_view line = trim(take_line(text));
    if (line.starts_with('#') || line.starts_with('!')) continue;
    while (!line.empty()) {
      const std::string_view word = leading_word(line);
      if (is_apgcode(word)) return word;
      line.remove_prefix(std::max<std::size_t>(1, word.size()));
    }
  }
  return std::nullopt;
}

Pattern parse_apgcode(const Text& text, std::string_view code, const HeaderReader& on_header) {
  const std::string_view columns = code.substr(code.find('_') + 1);
  if (code[0] != 'x') text.fail(code.data(), "only the apgcodes that start with xs, xp or xq spell out their cells");
  if (columns.empty() || !is_made_of(columns, base36))
    text.fail(code.data(), "the apgcode of a two-state pattern has small letters and digits after its one _");

  std::int64_t population = 0;
  scan_columns(text, columns, [&](FarPoint, std::int64_t, int, const char*) { ++population; });
  if (code[1] == 's' && !code.starts_with(fmt::format("xs{}_", population)))
    text.fail(code.data(), fmt::format("truncated or mistyped: {} spells out {} cells", in_quotes(code), population));

  PatternHeader header;
  header.rule = rule_in_address(text.content, code);
  header.rule_place = text.locate(code.data());
  const std::string_view rest(code.data() + code.size(), text.content.data() + text.content.size());
  if (const auto second = find_apgcode(rest))
    header.notes.push_back(text.locate(second->data()) + ": a second pattern is left out");
  return draw_pattern(text, std::move(header), on_header,
                      [&](const RunSink& sink) { scan_columns(text, columns, sink); });
}

}  // namespace warlife
