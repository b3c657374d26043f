#include "io/input_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>

#include "core/context.hpp"
#include "core/limits.hpp"
#include "warlife/error.hpp"

namespace warlife {
namespace {

std::string read_bytes(const std::filesystem::path& file) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(file.c_str(), "rb"), std::fclose);
  if (!stream) throw InputError("cannot be opened: " + std::generic_category().message(errno));
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get())) {
    if (bytes.size() + count > max_text_bytes) throw InputError("too large: a text file holds at most 512 MiB");
    bytes.append(block.data(), count);
  }
  if (std::ferror(stream.get()) != 0) throw InputError("cannot be read: " + std::generic_category().message(errno));
  return bytes;
}

}  // namespace

std::string Text::locate(const char* place) const {
  std::string_view rest = content;
  std::int64_t line = 0;
  do {
    take_line(rest);
    ++line;
  } while (!rest.empty() && rest.data() <= place);
  return fmt::format("{}:{}", name, line);
}

Text read_text(const std::filesystem::path& file) {
  Text text{file.string(), in_context(file.string(), [&] { return read_bytes(file); })};
  if (text.content.starts_with("\xef\xbb\xbf")) text.content.erase(0, 3);
  return text;
}

std::string_view take_line(std::string_view& text) {
  const auto* end = std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
  const std::string_view line(text.begin(), end);
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

}  // namespace warlife
