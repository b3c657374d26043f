#pragma once

// Taking text apart, and putting messages together.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "warlife/error.hpp"
#include "warlife/geometry.hpp"

namespace warlife {

std::string_view trim(std::string_view text);

/// ASCII letters only, so that text in other scripts passes unchanged.
std::string lower_case(std::string_view text);

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_letter(char letter) { return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z'; }

/// Whether every byte of the text is one of these.
bool is_made_of(std::string_view text, std::string_view letters);

/// The parts between separators, trimmed.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The number that all of the text is, such as `-2.5e3`.
std::optional<double> read_decimal(std::string_view text);

/// In the alphabet for addresses, which has `-` and `_` for `+` and `/`, and without padding.
std::string to_base64(std::string_view bytes);

/// Nothing if the text has any other letter.
std::optional<std::string> from_base64(std::string_view text);

struct Character {
  char32_t code = 0;
  std::size_t length = 0;  ///< In bytes; 0 if there is no valid one.
};

/// The character that UTF-8 text starts with.
Character first_character(std::string_view text);

/// Each byte of broken UTF-8 counts as one.
std::size_t count_characters(std::string_view text);

/// A user's text for a message: in quotes, cut if long, with control characters and broken UTF-8 escaped.
std::string in_quotes(std::string_view text);

/// Ends a message about an unknown word: "did you mean ...?" if one of the known is near, else a list of them.
std::string suggestion(std::string_view word, const std::vector<std::string_view>& known);

/// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);

/// Three digits and a decimal prefix, to put before a unit: "1.50 G", "12.0 ".
std::string with_prefix(double number);

/// "6 B", "1.50 GB".
std::string bytes_text(std::int64_t bytes);

/// "0.25 s", "40 s", "2 min 05 s".
std::string duration_text(double seconds);

/// "4096 x 2048".
std::string to_string(Size size);

/// Such as "on a torus", to follow a size.
std::string_view edges_phrase(Edges edges);

/// Runs the action, and puts `where` (a file and line, or an option) in front of any InputError's message.
template <class Action>
decltype(auto) in_context(std::string_view where, Action action) {
  try {
    return action();
  } catch (const InputError& error) {
    if (where.empty()) throw;
    throw InputError(std::string(where) + ": " + error.what());
  }
}

/// A text file that the build put into the program.
struct EmbeddedFile {
  std::string_view name;  ///< Without folder and extension.
  std::string_view text;
};

}  // namespace warlife
