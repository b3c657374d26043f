#include "io/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <tuple>

#include "core/arithmetic.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "warlife/error.hpp"
#include "warlife/history.hpp"

namespace warlife {
namespace {

using Words = std::vector<std::string_view>;

// In the order of the enumerations.
const Words edges_words = {"wrap", "dead", "unbounded"};
const Words ties_words = {"none", "majority"};
const Words relation_words = {"neutral", "ally", "enemy"};

template <class Number, class... Base>
std::optional<Number> read_all(std::string_view text, Base... base) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// Rewrites a whole number such as `1,000` or `2.5e3` as plain digits. It works on the text, so that nothing is
/// rounded. For anything that is not a whole number, the result is a text that does not parse as one.
std::string plain_digits(std::string_view typed) {
  std::string text = lower_case(trim(typed));
  std::erase(text, '_');
  const Words groups = split(text, ',');
  if (std::all_of(groups.begin() + 1, groups.end(), [](auto group) { return group.size() == 3; }))
    std::erase(text, ',');
  if (text.starts_with("10^")) text.replace(0, 3, "1e");

  int zeros = 0;
  if (const std::size_t mark = text.find('e'); mark != std::string::npos && mark > 0) {
    const auto power = read_all<std::uint8_t>(std::string_view(text).substr(mark + (text[mark + 1] == '+' ? 2 : 1)));
    if (!power) return text;
    zeros = *power;
    text.resize(mark);
  }
  if (const std::size_t point = text.find('.'); point != std::string::npos) {
    // 1.000 is a thousand to some people and one to others.
    if (zeros == 0 && text.size() - point == 4) return text;
    zeros -= static_cast<int>(text.size() - point - 1);
    text.erase(point, 1);
  }
  for (; zeros < 0 && text.ends_with('0'); ++zeros) text.pop_back();
  return zeros < 0 ? "a fraction" : text + std::string(zeros, '0');
}

}  // namespace

std::uint64_t parse_whole(std::string_view text, std::uint64_t least, std::uint64_t most) {
  const auto number = read_all<std::uint64_t>(plain_digits(text));
  if (number && *number >= least && *number <= most) return *number;
  throw InputError(fmt::format("{} is not a whole number from {} to {}", in_quotes(text), least, with_commas(most)));
}

std::uint64_t parse_seed(std::string_view text) { return parse_whole(text, 0, UINT64_MAX); }

std::int64_t parse_generation(std::string_view text) {
  return static_cast<std::int64_t>(parse_whole(text, 0, max_generation));
}

namespace {

std::pair<std::uint64_t, std::uint64_t> parse_sides(std::string_view text) {
  std::string plain = lower_case(text);
  for (const std::string_view sign : {"×", "*"}) {
    if (const std::size_t at = plain.find(sign); at != std::string::npos) plain.replace(at, sign.size(), "x");
  }
  const Words sides = split(plain, 'x');
  const auto width = read_all<std::uint64_t>(plain_digits(sides.front()));
  const auto height = read_all<std::uint64_t>(plain_digits(sides.back()));
  // 64,128 may be a width and a height, or two sizes, but hardly one number for both sides.
  const bool is_clear = sides.size() == 2 || (sides.size() == 1 && plain.find(',') == std::string::npos);
  if (is_clear && width && height) return {*width, *height};
  throw InputError(fmt::format("{} is not a size; write a width and a height, such as 4096x4096", in_quotes(text)));
}

}  // namespace

Size parse_size(std::string_view text) { return std::apply(checked_size, parse_sides(text)); }

Point parse_point(std::string_view text) {
  const Words parts = split(text, ',');
  if (parts.size() != 2)
    throw InputError(fmt::format("{} is not a column and a row, such as 100,200", in_quotes(text)));
  const auto coordinate = [](std::string_view part) {
    const int sign = part.starts_with('-') ? -1 : 1;
    return sign * static_cast<int>(parse_whole(part.substr(sign < 0 ? 1 : 0), 0, max_range));
  };
  return {coordinate(parts[0]), coordinate(parts[1])};
}

Rect parse_region(std::string_view text) {
  const Words parts = split(text, ',');
  if (parts.size() != 3 && parts.size() != 4)
    throw InputError(fmt::format("{} is not a region such as 100,200,640x480", in_quotes(text)));
  const Point corner = parse_point(fmt::format("{},{}", parts[0], parts[1]));
  const auto [width, height] = parse_sides(fmt::format("{}", fmt::join(parts.begin() + 2, parts.end(), "x")));
  const auto fits = [](int start, std::uint64_t side) {
    return side >= 1 && side <= max_range && start + static_cast<std::int64_t>(side) <= INT32_MAX;
  };
  if (!fits(corner.x, width) || !fits(corner.y, height))
    throw InputError(fmt::format("a side of a region has from 1 to {} cells", with_commas(max_range)));
  return {corner.x, corner.y, static_cast<int>(width), static_cast<int>(height)};
}

double parse_zoom(std::string_view text) {
  const Words parts = split(text, '/');
  const auto pixels = read_decimal(parts.front());
  const auto cells = parts.size() == 2 ? read_decimal(parts.back()) : 1;
  if (parts.size() <= 2 && pixels > 0 && cells > 0) return *pixels / *cells;
  throw InputError(fmt::format("{} is not a number of pixels to a cell, such as 8 or 1/16", in_quotes(text)));
}

double parse_speed(std::string_view text) {
  if (lower_case(trim(text)) == "full") return 0;
  if (const auto speed = read_decimal(trim(text)); speed > 0 && speed <= 1e15) return *speed;
  throw InputError(fmt::format("{} is not a number of generations a second, or \"full\"", in_quotes(text)));
}

std::optional<double> parse_weight(std::string_view text) {
  std::string_view bare = trim(text);
  if (lower_case(bare) == "diplomacy") return std::nullopt;
  const bool is_negative = bare.starts_with('-') || bare.starts_with("−");
  if (is_negative || bare.starts_with('+')) bare.remove_prefix(first_character(bare).length);
  const Words parts = split(bare, '/');
  const auto above = read_decimal(parts.front());
  const auto below = parts.size() == 2 ? read_decimal(parts.back()) : 1;
  if (parts.size() <= 2 && above >= 0 && below > 0) return (is_negative ? -*above : *above) / *below + 0.0;
  throw InputError(
      fmt::format("{} is not a weight: write a multiple of 0.5 from -2 to 2, or \"diplomacy\"", in_quotes(text)));
}

double parse_seconds(std::string_view text) {
  const std::string bare = lower_case(trim(text));
  const std::size_t unit = std::min(bare.size(), bare.find_first_not_of("0123456789. "));
  const auto number = read_decimal(trim(std::string_view(bare).substr(0, unit)));
  for (const auto& [name, seconds] :
       {std::pair<std::string_view, double>{"seconds", 1}, {"minutes", 60}, {"hours", 3600}, {"days", 86'400}}) {
    if (number > 0 && unit < bare.size() && name.starts_with(bare.substr(unit))) return *number * seconds;
  }
  throw InputError(fmt::format("{} is not a time such as 30s, 10m or 2h", in_quotes(text)));
}

int parse_turn(std::string_view text) {
  const auto degrees = read_all<int>(trim(text));
  if (degrees && *degrees % 90 == 0) return wrap(*degrees / 90, 4);
  throw InputError(fmt::format("{} is not a turn: 0, 90, 180 or 270 degrees clockwise", in_quotes(text)));
}

bool parse_switch(std::string_view text) { return parse_word(text, {"false", "true", "no", "yes"}, "answer") % 2 == 1; }

double parse_density(std::string_view text) {
  const std::string_view bare = trim(text);
  const bool percent = bare.ends_with('%');
  const auto number = read_decimal(trim(bare.substr(0, bare.size() - (percent ? 1 : 0))));
  if (!number) throw InputError(fmt::format("{} is not a chance such as 0.5 or 50%", in_quotes(text)));
  const Fill fill{percent ? *number / 100 : *number};
  check_fill(fill);
  return fill.density;
}

std::uint64_t parse_odds(std::string_view text) {
  std::string bare = lower_case(text);
  std::erase(bare, ' ');
  if (bare == "off" || bare == "0") return 0;
  for (const std::string_view lead : {"1in", "1/", "1:"}) {
    if (bare.starts_with(lead)) bare.erase(0, lead.size());
  }
  const auto odds = read_all<std::uint64_t>(plain_digits(bare));
  if (odds && *odds >= 1 && *odds <= max_odds) return *odds;
  throw InputError(fmt::format(
      "{} is not a chance of 1 in X; write a whole X up to 10^15, such as 100000, or 0 for off", in_quotes(text)));
}

Colour parse_colour(std::string_view text) {
  std::string digits(trim(text));
  if (digits.starts_with('#')) digits.erase(0, 1);
  if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
  const auto value = read_all<unsigned>(digits, 16);
  if (!value || digits.size() != 6)
    throw InputError(fmt::format("{} is not a colour such as #e5484d", in_quotes(text)));
  return {static_cast<std::uint8_t>(*value >> 16), static_cast<std::uint8_t>(*value >> 8),
          static_cast<std::uint8_t>(*value)};
}

std::size_t parse_word(std::string_view text, const Words& words, std::string_view what) {
  const auto found = std::ranges::find(words, lower_case(trim(text)));
  if (found != words.end()) return found - words.begin();
  throw InputError(fmt::format("unknown {} {}; {}", what, in_quotes(text), suggestion(text, words)));
}

Edges parse_edges(std::string_view text) { return static_cast<Edges>(parse_word(text, edges_words, "edges")); }
Ties parse_ties(std::string_view text) { return static_cast<Ties>(parse_word(text, ties_words, "ties")); }
Layout parse_layout(std::string_view text) { return static_cast<Layout>(parse_word(text, layout_words, "layout")); }
Relation parse_relation(std::string_view text) {
  return static_cast<Relation>(parse_word(text, relation_words, "relation"));
}

View parse_view(std::string_view text) { return static_cast<View>(parse_word(text, view_words, "view")); }

Theme parse_theme(std::string_view text) {
  if (lower_case(trim(text)) == "color-blind") return Theme::colour_blind;
  return static_cast<Theme>(parse_word(text, theme_words, "theme"));
}

int parse_faction(std::string_view name, const RuleSet& rules) {
  if (const auto number = rules.find(name)) return *number;
  Words names;
  std::vector<int> alike;
  for (const Faction& faction : rules.factions()) {
    names.emplace_back(faction.name);
    if (lower_case(trim(faction.name)) == lower_case(trim(name))) alike.push_back(static_cast<int>(names.size()));
  }
  if (alike.size() == 1) return alike[0];
  throw InputError(fmt::format("unknown faction {}; {}", in_quotes(name), suggestion(name, names)));
}

std::string to_string(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}
std::string_view to_string(Edges edges) { return edges_words[static_cast<int>(edges)]; }
std::string_view to_string(Ties ties) { return ties_words[static_cast<int>(ties)]; }
std::string_view to_string(Layout layout) { return layout_words[static_cast<int>(layout)]; }
std::string_view to_string(Relation relation) { return relation_words[static_cast<int>(relation)]; }
std::string_view to_string(View view) { return view_words[static_cast<int>(view)]; }
std::string_view to_string(Theme theme) { return theme_words[static_cast<int>(theme)]; }

}  // namespace warlife
