#pragma once

// Files, folders and their names in a shell, where systems differ.

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warlife {

// Files and folders, where systems differ.

std::filesystem::path home_folder();

/// The folder of the program or the shared library that this code is part of.
std::filesystem::path program_folder();

enum class UserFolder { config, cache };

/// Where warlife keeps this user's files of that kind, such as `~/.config/warlife`. It may not exist yet.
std::filesystem::path user_folder(UserFolder kind);

/// The roots that no path leads up to, such as `D:\`. There are none where all folders form one tree.
std::vector<std::filesystem::path> drives();

/// The absolute path, without `.` and `..`. Links are not followed.
std::filesystem::path full_path(const std::filesystem::path& file);

/// Unlike is_absolute(), this knows Windows' network shares.
inline bool is_full_path(const std::filesystem::path& file) { return full_path(file).native() == file.native(); }

/// The same for all names of one file, whether or not it exists: POSIX follows links, and Windows ignores case.
std::filesystem::path canonical_name(const std::filesystem::path& file);

/// Opens a file to read bytes from, so that it may be replaced or deleted meanwhile and the stream keeps the old ones.
/// If it cannot be opened, reading fails.
std::unique_ptr<std::istream> open_replaceable(const std::filesystem::path& file);

/// A nameless temporary file that only grows. Threads may use it at once.
class SpillFile {
 public:
  SpillFile();
  SpillFile(const SpillFile&) = delete;
  SpillFile& operator=(const SpillFile&) = delete;
  ~SpillFile();

  /// Where the bytes now are, or nothing if they could not be written.
  std::optional<std::uint64_t> append(std::string_view bytes);

  /// Throws RunError.
  [[nodiscard]] std::string read(std::uint64_t offset, std::size_t size) const;

 private:
  int descriptor_;
  std::atomic<std::uint64_t> size_ = 0;
};

/// The word, quoted if this system's shell needs that. On Windows that is PowerShell; cmd understands the word too,
/// unless it has one of `"$%!` and the backtick.
std::string shell_word(const std::string& word);

}  // namespace warlife
