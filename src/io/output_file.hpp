#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "warlife/error.hpp"

namespace warlife {

/// A file that is replaced whole or not at all: the bytes go to a temporary file beside it, which commit() moves into
/// place. A pipe, a device, or a stream that is already open, such as /dev/stdout, NUL or `-`, is written directly.
class OutputFile {
 public:
  /// Throws InputError if the file cannot be made.
  explicit OutputFile(const std::filesystem::path& file);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  /// Throws what the constructor would, and leaves nothing behind.
  static void check(const std::filesystem::path& file);

  /// Makes write() throw InputError with this message if the file would have more bytes.
  void set_limit(std::uint64_t bytes, std::string refusal) {
    room_ = bytes;
    refusal_ = std::move(refusal);
  }

  /// These throw RunError, for a full disk say.
  void write(std::string_view bytes) {
    if (bytes.size() > room_) throw InputError(refusal_);
    room_ -= bytes.size();
    buffer_ += bytes;
    if (buffer_.size() >= 1 << 18) flush();
  }
  void commit();

  [[nodiscard]] const std::string& name() const { return name_; }

  /// For another program that does the writing.
  [[nodiscard]] int descriptor() const { return descriptor_; }

 private:
  void flush();
  [[noreturn]] void fail() const;

  std::string name_;
  std::filesystem::path target_;     ///< Empty for a pipe or a device.
  std::filesystem::path temporary_;  ///< Empty while the file has no name, and after commit().
  int descriptor_ = -1;
  std::string buffer_;
  std::uint64_t room_ = UINT64_MAX;
  std::string refusal_;
};

/// An advisory lock on a file's name, against other runs on this machine. It stays held while the file is replaced,
/// leaves nothing on the disk, and is released when the process ends for any reason.
class FileLock {
 public:
  /// Throws InputError if the lock is already held.
  explicit FileLock(const std::filesystem::path& file);
  FileLock(FileLock&& other) noexcept : handle_(std::exchange(other.handle_, -1)) {}
  FileLock& operator=(FileLock&&) = delete;
  ~FileLock();

 private:
  [[noreturn]] static void refuse(const std::filesystem::path& file) {
    throw InputError(file.string() + ": another run is using this checkpoint; stop that one, or choose another name");
  }

  std::intptr_t handle_ = -1;  ///< The system's, or -1.
};

}  // namespace warlife
