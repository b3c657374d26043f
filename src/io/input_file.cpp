#include "io/input_file.hpp"

#include <fmt/format.h>
#include <utf8.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>

#include "core/limits.hpp"
#include "core/text.hpp"

namespace warlife {
namespace {

void check_length(std::uint64_t bytes) {
  if (bytes > max_text_bytes) throw InputError("too large: a pattern is at most 512 MiB, once unpacked");
}

/// Makes room for `more` bytes within the limits.
void make_room(std::string& bytes, std::uint64_t more) {
  check_length(bytes.size() + more);
  if (bytes.size() + more <= bytes.capacity()) return;
  const std::uint64_t room = std::max<std::uint64_t>(bytes.size() + more, 2 * bytes.capacity());
  check_memory(static_cast<std::int64_t>(room), "the file");
  bytes.reserve(room);
}

/// Hands each piece of the stream to `take`. zlib unpacks it if it is gzipped, and passes anything else through.
template <class Taker>
void read_pieces(gzFile stream, Taker take) {
  std::array<char, 1 << 16> piece{};
  for (int count = 0; (count = gzread(stream, piece.data(), piece.size())) > 0;)
    take(std::string_view(piece.data(), count));
  int status = Z_OK;
  gzerror(stream, &status);
  if (status == Z_ERRNO) throw InputError("cannot be read: " + std::generic_category().message(errno));
  if (status == Z_BUF_ERROR) throw InputError("truncated: the gzip data ends early");
  if (status == Z_MEM_ERROR) throw std::bad_alloc();
  if (status != Z_OK) throw InputError("the gzip data is damaged");
}

/// `length` is the size of the file, or 0 for a pipe.
std::string read_all(gzFile stream, std::uintmax_t length) {
  if (stream == nullptr) throw InputError("cannot be opened: " + std::generic_category().message(errno));
  // A packed file is measured first, so that one past the limit is refused before it takes any memory.
  if (length != 0 && gzdirect(stream) == 0) {
    length = 0;
    read_pieces(stream, [&](std::string_view piece) { check_length(length += piece.size()); });
    gzrewind(stream);
  }
  std::string bytes;
  make_room(bytes, length);
  read_pieces(stream, [&](std::string_view piece) {
    make_room(bytes, piece.size());
    bytes += piece;
  });
  return bytes;
}

std::string read_bytes(const std::filesystem::path& file) {
  std::error_code no_size;
  if (is_directory(file, no_size)) throw InputError("cannot be opened: " + std::generic_category().message(EISDIR));
  const std::uintmax_t size = file_size(file, no_size);
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> stream(gzopen(file.string().c_str(), "rb"), gzclose);
  return read_all(stream.get(), no_size ? 0 : size);
}

bool is_binary(std::string_view bytes) { return bytes.substr(0, 4096).find('\0') != std::string_view::npos; }

/// Converts UTF-16, which Notepad and PowerShell save as "Unicode". Its byte order mark becomes UTF-8's.
std::string from_utf16(std::string_view bytes) try {
  check_memory(3 * std::ssize(bytes), "the file");
  const int high = bytes[0] == '\xff' ? 1 : 0;
  std::u16string units;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2)
    units += static_cast<char16_t>(static_cast<std::uint8_t>(bytes[at + high]) << 8 |
                                   static_cast<std::uint8_t>(bytes[at + 1 - high]));
  return utf8::utf16to8(units);
} catch (const utf8::exception&) {
  throw InputError("the UTF-16 text is truncated or damaged");
}

}  // namespace

std::string Text::locate(const char* place) const {
  if (place == nullptr) return name;
  std::int64_t line = first_line;
  for (const char* at = content.data(); at < place; ++at)
    line += static_cast<int>(*at == '\n' || (*at == '\r' && at[1] != '\n'));
  return fmt::format("{}:{}", name, line);
}

void Text::fail(const char* place, std::string_view cause) const {
  throw InputError(fmt::format("{}: {}", locate(place), cause));
}

Text decode_input(std::string name, std::string bytes) {
  in_context(name, [&] {
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) bytes = from_utf16(bytes);
    if (utf8::starts_with_bom(bytes)) bytes.erase(0, 3);
    if (bytes.ends_with('\x1a') && !is_binary(bytes)) bytes.pop_back();  // how DOS ended a file
    if (trim(bytes).empty()) throw InputError("the file is empty");
  });
  return {std::move(name), std::move(bytes)};
}

Text read_input(const std::filesystem::path& file) {
  if (file == "-") {
    // A command may open its file more than once. The stream stays open, since closing it would close the descriptor.
    static auto* const stream = gzdopen(0, "rb");
    static const std::string bytes = in_context("standard input", [] { return read_all(stream, 0); });
    return decode_input("standard input", bytes);
  }
  return decode_input(file.string(), in_context(file.string(), [&] { return read_bytes(file); }));
}

void refuse_binary(const Text& text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kinds = {{
      {"PK\x03\x04", "a zip archive; unpack it and open the pattern inside"},
      {"\x89PNG", "not text, but a PNG image"},
      {"GIF8", "not a pattern, but a GIF image; save one frame of it as PNG"},
      {"\xff\xd8\xff", "not a pattern, but a JPEG image, whose colours are not exact; draw it as PNG"},
      {"\x89WOL", "a snapshot, which opens only on its own"},
  }};
  for (const auto& [start, kind] : kinds) {
    if (text.content.starts_with(start)) throw InputError(fmt::format("{}: {}", text.name, kind));
  }
  if (is_binary(text.content)) throw InputError(text.name + ": not a pattern, but binary data");
}

Text read_text(const std::filesystem::path& file) {
  Text text = read_input(file);
  refuse_binary(text);
  return text;
}

std::string_view take_line(std::string_view& text) {
  const auto end = std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
  const std::string_view line(text.begin(), end);
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

}  // namespace warlife
