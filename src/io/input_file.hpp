#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace warlife {

/// The most text in a pattern.
inline constexpr std::int64_t max_text_bytes = std::int64_t{512} << 20;

/// A file's text and the name to give it in messages.
struct Text {
  std::string name;
  std::string content;
  std::int64_t first_line = 1;
  bool is_map = false;  ///< Whether it is read as a map of walls, whose border may well be one.

  /// "name:line" for a place in the content; for null, the name.
  [[nodiscard]] std::string locate(const char* place) const;

  /// Throws InputError about that place.
  [[noreturn]] void fail(const char* place, std::string_view cause) const;
};

/// Reads a whole file, or standard input for `-`, and unpacks it if it is gzipped. Text is returned as UTF-8 without a
/// byte order mark, and anything else unchanged. Throws InputError, for an empty file too.
Text read_input(const std::filesystem::path& file);

/// The same for bytes that are in memory, which it does not unpack.
Text decode_input(std::string name, std::string bytes);

/// Throws an InputError that says what kind of file it is, unless it is text.
void refuse_binary(const Text& text);

/// read_input() for what must be text.
Text read_text(const std::filesystem::path& file);

/// Takes the first line off the text, whichever way lines end, and returns it without its ending.
std::string_view take_line(std::string_view& text);

}  // namespace warlife
