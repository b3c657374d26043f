#pragma once

#include <filesystem>
#include <fstream>

#include "io/output_file.hpp"
#include "lab/study.hpp"

namespace warlife::lab {

/// A file that finished runs are appended to, so that a study can be resumed even after a crash. It starts with a line
/// that holds a hash of the study's definition. Each entry after that is a length, a checksum, and one chunk's results.
/// The first entry that is cut short or damaged is dropped, with all that follow it. An entry without runs marks where
/// a GPU was first used.
class Checkpoint {
 public:
  /// Opens or makes the file, and puts its runs into `results`. Throws InputError if it cannot be written, is in
  /// use, or holds anything but this study.
  Checkpoint(std::filesystem::path file, const StagedStudy& study, RunResults& results);

  static bool is_of(const std::filesystem::path& file, const StagedStudy& study);

  /// The default checkpoint: a file in the user's cache, named after the hash of the study's definition.
  static std::filesystem::path usual_file(const StagedStudy& study);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }

  /// Throws RunError.
  void append(const Finished& finished);

  /// Before runs from a GPU are appended. Throws RunError.
  void mark_gpu();

  /// Removes all that follows the mark, from the file and from `results`, even if an earlier process made it.
  void drop_since_gpu(RunResults& results);

  /// Deletes the file.
  void discard();

 private:
  void recover(std::uintmax_t size, const StagedStudy& study, RunResults& results);
  void note_entry(const Finished& finished, std::uintmax_t bytes);

  std::filesystem::path file_;
  FileLock lock_;
  std::ofstream stream_;
  std::uintmax_t length_ = 0;
  std::optional<std::uintmax_t> length_before_gpu_;
  std::vector<Chunk> since_gpu_;
};

}  // namespace warlife::lab
