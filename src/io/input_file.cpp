#include "io/input_file.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>

#include "core/context.hpp"
#include "core/limits.hpp"

namespace warlife {
namespace {

using Block = std::array<char, 1 << 16>;

void check_length(std::uint64_t bytes) {
  if (bytes > max_text_bytes) throw InputError("too large: a pattern is at most 512 MiB of text, once unpacked");
}

/// Makes room for `more` bytes within the limits.
void make_room(std::string& bytes, std::uint64_t more) {
  check_length(bytes.size() + more);
  if (bytes.size() + more <= bytes.capacity()) return;
  const std::uint64_t room = std::max(bytes.size() + more, 2 * bytes.capacity());
  check_memory(static_cast<std::int64_t>(room), "the file");
  bytes.reserve(room);
}

std::string read_bytes(const std::filesystem::path& file) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(file.string().c_str(), "rb"), std::fclose);
  if (!stream) throw InputError("cannot be opened: " + std::generic_category().message(errno));
  std::string bytes;
  std::error_code no_size;
  if (const std::uintmax_t size = file_size(file, no_size); !no_size) make_room(bytes, size);
  Block block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get())) {
    make_room(bytes, count);
    bytes.append(block.data(), count);
  }
  if (std::ferror(stream.get()) != 0) throw InputError("cannot be read: " + std::generic_category().message(errno));
  return bytes;
}

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

/// Hands each piece of the unpacked bytes to `take`.
template <class Taker>
void unpack(std::string& packed, Taker take) {
  z_stream stream{};
  if (inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  Block block{};
  while (true) {
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = block.size();
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_BUF_ERROR) throw InputError("truncated: the gzip data ends early");
    if (status != Z_OK && status != Z_STREAM_END) throw InputError("the gzip data is damaged");
    take(std::string_view(block.data(), block.size() - stream.avail_out));
    if (status != Z_STREAM_END) continue;
    if (!is_gzip(std::string_view(packed).substr(packed.size() - stream.avail_in))) return;
    inflateReset(&stream);  // files joined with cat
  }
}

/// Measures first, so that a file past the limit takes no memory.
std::string gunzip(std::string& packed) {
  std::uint64_t length = 0;
  unpack(packed, [&](std::string_view piece) { check_length(length += piece.size()); });
  std::string bytes;
  make_room(bytes, length);
  unpack(packed, [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

/// As Notepad and PowerShell save "Unicode".
std::string from_utf16(std::string_view bytes) {
  const int high = bytes[0] == '\xff' ? 1 : 0;
  const auto unit = [&](std::size_t at) {
    return static_cast<std::uint8_t>(bytes[at + high]) << 8 | static_cast<std::uint8_t>(bytes[at + 1 - high]);
  };
  std::string text;
  make_room(text, bytes.size());
  for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
    int code = unit(at);
    if (code >> 10 == 0x36 && at + 3 < bytes.size()) code = 0x10000 + ((code & 0x3ff) << 10) + (unit(at += 2) & 0x3ff);
    const int more =
        static_cast<int>(code >= 0x80) + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
    text += static_cast<char>(more == 0 ? code : (0xff80 >> more) | code >> 6 * more);
    for (int part = more - 1; part >= 0; --part) text += static_cast<char>(0x80 | (code >> 6 * part & 0x3f));
  }
  return text;
}

void refuse_binary(std::string_view bytes) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kinds = {{
      {"PK\x03\x04", "a zip archive; unpack it and open the pattern inside"},
      {"\x89PNG", "not a pattern, but a PNG image"},
      {"GIF8", "not a pattern, but a GIF image"},
      {"\xff\xd8\xff", "not a pattern, but a JPEG image"},
      {"\x89WOL", "a snapshot, which opens only on its own, from a plain file that is not gzipped"},
  }};
  for (const auto& [start, kind] : kinds) {
    if (bytes.starts_with(start)) throw InputError(std::string(kind));
  }
  if (bytes.substr(0, 4096).find('\0') != std::string_view::npos) throw InputError("not a pattern, but binary data");
}

}  // namespace

std::string Text::locate(const char* place) const {
  std::int64_t line = first_line;
  for (const char* at = content.data(); at < place; ++at)
    line += static_cast<int>(*at == '\n' || (*at == '\r' && at[1] != '\n'));
  return fmt::format("{}:{}", name, line);
}

void Text::fail(const char* place, std::string_view cause) const {
  throw InputError(fmt::format("{}: {}", locate(place), cause));
}

Text decode_text(std::string name, std::string bytes) {
  in_context(name, [&] {
    if (is_gzip(bytes)) bytes = gunzip(bytes);
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) bytes = from_utf16(bytes);
    if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
    if (bytes.ends_with('\x1a')) bytes.pop_back();  // how DOS ended a file
    refuse_binary(bytes);
    if (bytes.find_first_not_of(" \t\r\n") == std::string::npos) throw InputError("the file is empty");
  });
  return {std::move(name), std::move(bytes)};
}

Text read_text(const std::filesystem::path& file) {
  return decode_text(file.string(), in_context(file.string(), [&] { return read_bytes(file); }));
}

std::string_view take_line(std::string_view& text) {
  const auto* end = std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
  const std::string_view line(text.begin(), end);
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

}  // namespace warlife
