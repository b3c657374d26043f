// Windows has no nameless files. The temporary file is instead marked for deletion until commit(), so that the system
// removes it even if the process is killed.

#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>
#include <windows.h>
#include <xxhash.h>

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstring>
#include <functional>
#include <utility>
#include <vector>

#include "core/os/files.hpp"
#include "core/os/handles_windows.hpp"
#include "core/text.hpp"
#include "io/output_file.hpp"
#include "warlife/error.hpp"

namespace warlife {
namespace {

namespace fs = std::filesystem;

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// NUL, CON or a named pipe. Throws InputError for a name such as aux.rle, which Windows would take for a device too.
bool is_device(const fs::path& file) {
  constexpr std::wstring_view devices = LR"(\\.\)";
  if (!full_path(file).native().starts_with(devices)) return false;
  if (file.native().starts_with(devices) || !file.has_extension()) return true;
  throw InputError(file.string() + ": cannot be written: Windows keeps that name for a device");
}

std::string cannot_write(std::string_view name, DWORD error) {
  std::string cause(trim(std::system_category().message(static_cast<int>(error))));
  if (error == ERROR_PATH_NOT_FOUND) cause = "its folder does not exist";
  if (error == ERROR_SHARING_VIOLATION) cause = "another program has it open";
  return fmt::format("{}: cannot be written: {}", name, cause);
}

/// Tries again for a few seconds while the file is in use, since virus scanners and backups hold one for a moment.
bool persist(const std::function<bool()>& attempt) {
  for (int tries = 60; !attempt(); Sleep(50)) {
    const DWORD error = GetLastError();
    if (--tries == 0 || (error != ERROR_SHARING_VIOLATION && error != ERROR_ACCESS_DENIED)) return false;
  }
  return true;
}

/// The file that saving replaces: where a link leads, and not the link. Throws InputError if it may not be replaced.
fs::path replaced_file(const fs::path& file) {
  // A colon would even succeed, by hiding the bytes in a side stream of another file.
  if (file.filename().native().find_first_of(LR"(<>:"|?*)") != std::wstring::npos)
    throw InputError(file.string() + R"(: cannot be written: on Windows a name has none of < > : " | ? *)");
  const DWORD attributes = GetFileAttributesW(file.c_str());
  for (const auto& [attribute, cause] :
       {std::pair{FILE_ATTRIBUTE_DIRECTORY, "a folder"}, {FILE_ATTRIBUTE_READONLY, "read-only"}}) {
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute) != 0)
      throw InputError(fmt::format("{}: cannot be written: it is {}", file.string(), cause));
  }
  HANDLE old = INVALID_HANDLE_VALUE;
  persist([&] {
    old = CreateFileW(file.c_str(), GENERIC_WRITE | DELETE, share_all, nullptr, OPEN_EXISTING, 0, nullptr);
    return old != INVALID_HANDLE_VALUE || GetLastError() != ERROR_SHARING_VIOLATION;
  });
  if (old == INVALID_HANDLE_VALUE) {
    const DWORD error = GetLastError();
    if (error != ERROR_FILE_NOT_FOUND) throw InputError(cannot_write(file.string(), error));
    return full_path(file);
  }
  std::wstring real(GetFinalPathNameByHandleW(old, nullptr, 0, 0), 0);
  real.resize(GetFinalPathNameByHandleW(old, real.data(), static_cast<DWORD>(real.size()), 0));
  CloseHandle(old);
  return real.empty() ? full_path(file) : fs::path(real);
}

/// Joins the names as text: the path may start with `\\?\`, which std::filesystem does not know.
fs::path name_beside(const fs::path& target) {
  static std::atomic<int> serial = 0;
  const std::wstring folder = target.native().substr(0, target.native().rfind('\\') + 1);
  return folder + fs::path(fmt::format(".warlife-{}-{}.part", GetCurrentProcessId(), serial++)).native();
}

bool mark_for_deletion(HANDLE file, bool deletes) {
  FILE_DISPOSITION_INFO disposition{static_cast<BOOLEAN>(deletes)};
  return SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof disposition) != 0;
}

/// Replaces the target in one step even if it is open, as the snapshot that this world came from is. Only NTFS can.
bool rename_over_open_file(const fs::path& temporary, const fs::path& target) {
  constexpr auto extended_rename = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);  // FileRenameInfoEx
  constexpr DWORD replace_as_posix_does = 3;
  HANDLE file = CreateFileW(temporary.c_str(), DELETE, share_all, nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return false;
  const std::size_t name_bytes = target.native().size() * sizeof(wchar_t);
  FILE_RENAME_INFO head{};
  std::memcpy(&head, &replace_as_posix_does, sizeof replace_as_posix_does);  // the flags, which MinGW does not name
  head.FileNameLength = static_cast<DWORD>(name_bytes);
  std::vector<char> request(sizeof head + name_bytes);
  std::memcpy(request.data(), &head, offsetof(FILE_RENAME_INFO, FileName));
  std::memcpy(request.data() + offsetof(FILE_RENAME_INFO, FileName), target.c_str(), name_bytes);
  const BOOL done =
      SetFileInformationByHandle(file, extended_rename, request.data(), static_cast<DWORD>(request.size()));
  CloseHandle(file);
  return done != 0;
}

/// Elsewhere an open target is moved aside first. It is deleted when its last reader closes it.
bool move_open_file_aside(const fs::path& temporary, const fs::path& target) {
  const fs::path aside = name_beside(target);
  if (MoveFileExW(target.c_str(), aside.c_str(), 0) == 0) return false;
  const bool moved = MoveFileExW(temporary.c_str(), target.c_str(), MOVEFILE_WRITE_THROUGH) != 0;
  const DWORD error = GetLastError();
  moved ? DeleteFileW(aside.c_str()) : MoveFileExW(aside.c_str(), target.c_str(), 0);
  SetLastError(error);
  return moved;
}

bool move_into_place(const fs::path& temporary, const fs::path& target) {
  return persist([&] {
    return MoveFileExW(temporary.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0 ||
           (GetLastError() == ERROR_ACCESS_DENIED &&
            (rename_over_open_file(temporary, target) || move_open_file_aside(temporary, target)));
  });
}

}  // namespace

OutputFile::OutputFile(const fs::path& file) : name_(file.string()) {
  if (file.empty()) throw InputError("an output needs a file name");
  HANDLE handle = INVALID_HANDLE_VALUE;
  if (file == "-") {
    DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_OUTPUT_HANDLE), GetCurrentProcess(), &handle, 0, FALSE,
                    DUPLICATE_SAME_ACCESS);
  } else if (is_device(file)) {
    handle = CreateFileW(file.c_str(), GENERIC_WRITE, FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr);
  } else {
    target_ = replaced_file(file);
    do {
      temporary_ = name_beside(target_);
      handle = CreateFileW(temporary_.c_str(), GENERIC_WRITE | DELETE, share_all, nullptr, CREATE_NEW, 0, nullptr);
    } while (handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS);
  }
  if (handle == INVALID_HANDLE_VALUE || handle == nullptr) {
    const DWORD error = GetLastError();
    throw InputError(cannot_write(name_, error == ERROR_FILE_NOT_FOUND ? ERROR_PATH_NOT_FOUND : error));
  }
  if (!target_.empty()) mark_for_deletion(handle, true);
  descriptor_ = descriptor_of(handle, _O_WRONLY);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) _close(descriptor_);
  if (!temporary_.empty()) DeleteFileW(temporary_.c_str());
}

void OutputFile::check(const fs::path& file) {
  if (!is_device(file)) const OutputFile trial(file);  // opening a pipe and closing it would end its reader
}

void OutputFile::flush() {
  for (std::string_view rest = buffer_; !rest.empty();) {
    DWORD written = 0;
    const auto count = static_cast<DWORD>(std::min<std::size_t>(rest.size(), 1 << 24));
    if (WriteFile(handle_of(descriptor_), rest.data(), count, &written, nullptr) == 0) fail();
    rest.remove_prefix(written);
  }
  buffer_.clear();
}

void OutputFile::commit() {
  flush();
  if (target_.empty()) return;
  if (FlushFileBuffers(handle_of(descriptor_)) == 0) fail();
  mark_for_deletion(handle_of(descriptor_), false);  // if this fails so does the move, and the target stays
  if (_close(std::exchange(descriptor_, -1)) != 0 || !move_into_place(temporary_, target_)) fail();
  temporary_.clear();
}

void OutputFile::fail() const {
  const DWORD error = GetLastError();
  throw RunError(cannot_write(name_, error));
}

// The lock is an event whose name is a hash of the file's path. It exists for as long as a process has it open.

FileLock::FileLock(const std::filesystem::path& file) {
  const std::wstring path = canonical_name(file).native();
  const std::string name =
      fmt::format(R"(Global\warlife-{:016x})", XXH3_64bits(path.data(), path.size() * sizeof(wchar_t)));
  HANDLE event = CreateEventA(nullptr, FALSE, FALSE, name.c_str());
  const DWORD error = GetLastError();
  if (error == ERROR_ALREADY_EXISTS) CloseHandle(event);
  if (error == ERROR_ALREADY_EXISTS || error == ERROR_ACCESS_DENIED) refuse(file);  // the latter is another user's
  if (event != nullptr) handle_ = std::bit_cast<std::intptr_t>(event);
}

FileLock::~FileLock() {
  if (handle_ != -1) CloseHandle(std::bit_cast<HANDLE>(handle_));
}

}  // namespace warlife
