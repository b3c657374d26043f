#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace warlife {

/// The most text in a pattern or a scenario.
inline constexpr std::int64_t max_text_bytes = std::int64_t{512} << 20;

/// A file's text and the name to give it in messages.
struct Text {
  std::string name;
  std::string content;

  /// "name:line" for a place in the content.
  [[nodiscard]] std::string locate(const char* place) const;
};

/// Reads a whole file, without any byte order mark. Throws InputError.
Text read_text(const std::filesystem::path& file);

/// Takes the first line off the text, whichever way lines end, and returns it without its ending.
std::string_view take_line(std::string_view& text);

}  // namespace warlife
