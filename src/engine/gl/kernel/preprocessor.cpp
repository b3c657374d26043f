#include "engine/gl/kernel/preprocessor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cctype>
#include <set>
#include <sstream>

#include "core/text.hpp"

namespace warlife {

std::span<const EmbeddedFile> shader_files();

namespace gl {
namespace {

/// A longer body goes into a loop of one turn. Mesa 22 compares each assignment with all earlier ones that are not in a
/// finished loop or branch, and would take twice as long over a deep pipeline.
constexpr std::size_t most_in_plain_block = 250;

std::string_view between(std::string_view text, char open, char close) {
  const std::size_t start = text.find(open) + 1;
  return trim(text.substr(start, text.find(close, start) - start));
}

std::string with_includes(std::string_view text, std::set<std::string>& seen) {
  std::string whole;
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("#include")) {
      whole.append(line.substr(0, line.find("//"))) += '\n';
    } else if (const std::string_view name = between(line, '"', '.'); seen.emplace(name).second) {
      const auto file = std::ranges::find(shader_files(), name, &EmbeddedFile::name);
      assert(file != shader_files().end());
      whole += with_includes(file->text, seen);
    }
  }
  return whole;
}

/// The length of the statement or block with which the text starts.
std::size_t statement_length(std::string_view text) {
  int depth = 0;
  const auto ends_it = [&](char letter) {
    depth += static_cast<int>(letter == '{') - static_cast<int>(letter == '}');
    return depth == 0 && (letter == ';' || letter == '}');
  };
  return std::ranges::find_if(text, ends_it) - text.begin() + 1;
}

/// Replaces a variable, but no member of the same name.
std::string with_value(std::string_view text, std::string_view variable, int value) {
  const auto is_in_name = [](char letter) { return std::isalnum(letter) != 0 || letter == '_' || letter == '.'; };
  std::string whole;
  while (!text.empty()) {
    const std::size_t length = std::max<std::size_t>(1, std::ranges::find_if_not(text, is_in_name) - text.begin());
    whole += text.substr(0, length) == variable ? std::to_string(value) : text.substr(0, length);
    text.remove_prefix(length);
  }
  return whole;
}

std::string with_loops_unrolled(std::string_view text, const Constants& constants) {
  const std::string_view keyword = "unrolled (";
  std::string whole;
  for (std::size_t start = 0; (start = text.find(keyword)) != std::string_view::npos;) {
    whole += text.substr(0, start);
    text.remove_prefix(start);
    const std::string_view variable = between(text, '(', '<');
    const std::string limit(between(text, '<', ')'));
    text.remove_prefix(text.find(')') + 1);
    const std::size_t length = statement_length(text);
    const std::string body = with_loops_unrolled(text.substr(0, length), constants);
    text.remove_prefix(length);
    const int count = is_digit(limit.front()) ? std::stoi(limit) : constants.at(limit);
    const bool is_long = body.size() > most_in_plain_block;
    for (int index = 0; index < count; ++index)
      whole += (is_long ? "do {" : "{") + with_value(body, variable, index) + (is_long ? "} while (false); " : "} ");
  }
  return whole.append(text);
}

}  // namespace

std::string preprocess(std::string_view text, const Constants& constants) {
  std::string whole;
  for (const auto& [name, value] : constants) whole += fmt::format("#define {} {}\n", name, value);
  std::set<std::string> seen;
  return whole + with_loops_unrolled(with_includes(text, seen), constants);
}

}  // namespace gl
}  // namespace warlife
