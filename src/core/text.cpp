#include "core/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <numeric>

namespace warlife {
namespace {

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view first, std::string_view second) {
  std::vector<std::size_t> two_ago;
  std::vector<std::size_t> previous(second.size() + 1);
  std::iota(previous.begin(), previous.end(), 0);
  for (std::size_t i = 1; i <= first.size(); ++i) {
    std::vector<std::size_t> row(second.size() + 1, i);
    for (std::size_t j = 1; j <= second.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (first[i - 1] == second[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && first[i - 1] == second[j - 2] && first[i - 2] == second[j - 1]) {
        row[j] = std::min(row[j], two_ago[j - 2] + 1);
      }
    }
    two_ago = std::move(previous);
    previous = std::move(row);
  }
  return previous.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return text.substr(text.size());  // so that it still has a place in the text
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

bool is_made_of(std::string_view text, std::string_view letters) {
  std::array<bool, 256> is_allowed{};
  for (const unsigned char letter : letters) is_allowed[letter] = true;
  return std::ranges::all_of(text, [&](unsigned char letter) { return is_allowed[letter]; });
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (true) {
    const std::size_t end = text.find(separator);
    parts.push_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::optional<double> read_decimal(std::string_view text) {
#ifdef __EMSCRIPTEN__  // which has no from_chars for these, and no locale but C
  const std::string ended(text);
  char* end = nullptr;
  const double number = std::strtod(ended.c_str(), &end);
  const bool is_plain = !text.empty() && text[0] != '+' && is_made_of(text, "0123456789.eE+-");
  return is_plain && *end == 0 ? std::optional(number) : std::nullopt;
#else
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
#endif
}

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

std::string to_base64(std::string_view bytes) {
  std::string text;
  unsigned held = 0;
  int bits = 0;
  for (const char byte : bytes) {
    held = held << 8 | static_cast<unsigned char>(byte);
    for (bits += 8; bits >= 6; bits -= 6) text += base64_digits[held >> (bits - 6) & 63];
  }
  if (bits > 0) text += base64_digits[held << (6 - bits) & 63];
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string bytes;
  std::size_t held = 0;
  int bits = 0;
  for (const char letter : text) {
    const std::size_t digit = base64_digits.find(letter);
    if (digit == std::string_view::npos) return std::nullopt;
    held = held << 6 | digit;
    for (bits += 6; bits >= 8; bits -= 8) bytes += static_cast<char>(held >> (bits - 8));
  }
  return bytes;
}

Character first_character(std::string_view text) {
  if (!text.empty() && static_cast<unsigned char>(text[0]) < 0x80) return {static_cast<char32_t>(text[0]), 1};
  const std::string_view valid(text.begin(), utf8::find_invalid(text.begin(), text.substr(0, 4).end()));
  if (valid.empty()) return {};
  auto end = valid.begin();
  const char32_t code = utf8::unchecked::next(end);
  return {code, static_cast<std::size_t>(end - valid.begin())};
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(std::max<std::size_t>(1, first_character(text).length));
  return count;
}

std::string in_quotes(std::string_view text) {
  std::string shown = "\"";
  while (!text.empty() && shown.size() < 60) {
    const std::size_t length = first_character(text).length;
    const auto lead = static_cast<unsigned char>(text[0]);
    if (length == 0 || lead < ' ' || lead == 0x7f) {
      shown += fmt::format("\\x{:02x}", lead);
    } else {
      shown += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown + (text.empty() ? "\"" : "...\"");
}

std::string suggestion(std::string_view word, const std::vector<std::string_view>& known) {
  const std::string typed = lower_case(word.substr(0, 64));
  std::size_t nearest = typed.size() <= 4 ? 2 : (typed.size() + 4) / 3;
  std::string advice;
  for (const std::string_view candidate : known) {
    const std::size_t distance = edit_distance(typed, lower_case(candidate));
    if (distance >= std::min(nearest, typed.size())) continue;
    nearest = distance;
    advice = fmt::format("did you mean {}?", in_quotes(candidate));
  }
  return advice.empty() ? fmt::format("choose from {}", fmt::join(known, ", ")) : advice;
}

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string with_prefix(double number) {
  constexpr std::array prefixes = {"", "k", "M", "G", "T", "P"};
  std::size_t step = 0;
  for (; number >= 999.5 && step + 1 < prefixes.size(); ++step) number /= 1000;
  const int decimals = static_cast<int>(number < 9.995) + static_cast<int>(number < 99.95);
  return fmt::format("{:.{}f} {}", number, decimals, prefixes.at(step));
}

std::string bytes_text(std::int64_t bytes) {
  return bytes < 1000 ? fmt::format("{} B", bytes) : with_prefix(static_cast<double>(bytes)) + "B";
}

std::string duration_text(double seconds) {
  if (seconds < 10) return fmt::format("{:.2f} s", seconds);
  const auto whole = static_cast<std::int64_t>(std::min(seconds + 0.5, 1e15));
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  if (whole < 172'800) return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
  return fmt::format("{} days", whole / 86'400);
}

std::string to_string(Size size) { return fmt::format("{} x {}", size.width, size.height); }

std::string_view edges_phrase(Edges edges) {
  if (edges == Edges::unbounded) return "in an unbounded world";
  return edges == Edges::wrap ? "on a torus" : "with dead edges";
}

}  // namespace warlife
