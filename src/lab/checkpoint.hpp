#pragma once

#include <filesystem>
#include <fstream>

#include "io/output_file.hpp"
#include "lab/study.hpp"

namespace warlife::lab {

/// A file that finished runs are appended to, so that a study can be resumed even after a crash. It starts with a line
/// that holds a hash of the study's definition. Each entry after that is a length, a checksum, and one chunk's results.
/// The first entry that is cut short or damaged is dropped, with all that follow it.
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

  /// Deletes the file.
  void discard();

 private:
  std::filesystem::path file_;
  FileLock lock_;
  std::ofstream stream_;
};

}  // namespace warlife::lab
