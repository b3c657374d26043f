#include <ext/stdio_filebuf.h>
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "core/os/files.hpp"
#include "core/os/handles_windows.hpp"
#include "core/text.hpp"
#include "warlife/error.hpp"

namespace warlife {
namespace {

/// Owns its descriptor.
class DescriptorStream final : public std::istream {
 public:
  explicit DescriptorStream(int descriptor)
      : std::istream(nullptr), buffer_(descriptor, std::ios::in | std::ios::binary) {
    rdbuf(&buffer_);
  }

 private:
  __gnu_cxx::stdio_filebuf<char> buffer_;
};

}  // namespace

std::filesystem::path home_folder() {
  const wchar_t* home = _wgetenv(L"USERPROFILE");
  return home != nullptr ? home : L".";
}

std::filesystem::path program_folder() {
  std::wstring name(32'768, 0);
  name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
  return std::filesystem::path(name).parent_path();
}

std::filesystem::path user_folder(UserFolder kind) {
  const wchar_t* folder = _wgetenv(kind == UserFolder::config ? L"APPDATA" : L"LOCALAPPDATA");
  return std::filesystem::path(folder != nullptr ? folder : L".") / "warlife";
}

std::vector<std::filesystem::path> drives() {
  std::vector<std::filesystem::path> found;
  const DWORD letters = GetLogicalDrives();
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    if ((letters >> (letter - 'A') & 1) != 0) found.emplace_back(std::string{letter, ':', '\\'});
  }
  return found;
}

std::filesystem::path full_path(const std::filesystem::path& file) {
  // This resolves `.` and `..` too. lexically_normal() would take one backslash from a name such as \\server\share.
  std::wstring full(GetFullPathNameW(file.c_str(), 0, nullptr, nullptr), 0);
  full.resize(GetFullPathNameW(file.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
  return full;
}

std::filesystem::path canonical_name(const std::filesystem::path& file) {
  std::wstring name = full_path(file).native();
  CharUpperBuffW(name.data(), static_cast<DWORD>(name.size()));
  return name;
}

std::unique_ptr<std::istream> open_replaceable(const std::filesystem::path& file) {
  HANDLE handle = CreateFileW(file.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              nullptr, OPEN_EXISTING, 0, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return std::make_unique<std::istream>(nullptr);
  return std::make_unique<DescriptorStream>(descriptor_of(handle, _O_RDONLY));
}

namespace {

OVERLAPPED place_at(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

}  // namespace

SpillFile::SpillFile()
    : descriptor_(_wopen(make_temporary_file().c_str(), _O_RDWR | _O_BINARY | _O_NOINHERIT | _O_TEMPORARY)) {}

SpillFile::~SpillFile() {
  if (descriptor_ >= 0) _close(descriptor_);
}

std::optional<std::uint64_t> SpillFile::append(std::string_view bytes) {
  const std::uint64_t offset = size_.fetch_add(bytes.size());
  OVERLAPPED place = place_at(offset);
  DWORD done = 0;
  if (descriptor_ >= 0)
    WriteFile(handle_of(descriptor_), bytes.data(), static_cast<DWORD>(bytes.size()), &done, &place);
  return done == bytes.size() ? std::optional(offset) : std::nullopt;
}

std::string SpillFile::read(std::uint64_t offset, std::size_t size) const {
  std::string bytes(size, 0);
  OVERLAPPED place = place_at(offset);
  DWORD done = 0;
  ReadFile(handle_of(descriptor_), bytes.data(), static_cast<DWORD>(size), &done, &place);
  if (done == size) return bytes;
  throw RunError("the history's temporary file cannot be read");
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](char letter) {
    return is_digit(letter) || is_letter(letter) || std::string_view(R"(-_./\=:+)").find(letter) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;

  // PowerShell takes the typographic quotation marks, from U+2018 to U+201E, for the plain ones.
  bool suits_double_quotes = !word.ends_with('\\');
  std::string in_single_quotes;
  for (std::string_view rest = word; !rest.empty();) {
    const auto [code, length] = first_character(rest);
    const std::string_view bytes = rest.substr(0, std::max<std::size_t>(1, length));
    rest.remove_prefix(bytes.size());
    if (std::u32string_view(U"\"$%!`\u201c\u201d\u201e").find(code) != std::u32string_view::npos)
      suits_double_quotes = false;
    in_single_quotes += bytes;
    if (code == '\'' || (code >= 0x2018 && code <= 0x201b)) in_single_quotes += bytes;
  }
  return suits_double_quotes ? '"' + word + '"' : '\'' + in_single_quotes + '\'';
}

}  // namespace warlife
