#pragma once

// Keeping what the user has not saved, so that it outlives the viewer.

#include <functional>
#include <mutex>

#include "core/os/background.hpp"
#include "viewer/model/journal_file.hpp"

namespace warlife::viewer {

/// Keeps one file up to date in the background, so that nothing else waits for the disk.
class BackgroundWriter {
 public:
  /// `wake` is called when problem() changes.
  explicit BackgroundWriter(std::function<void()> wake);
  BackgroundWriter(const BackgroundWriter&) = delete;
  BackgroundWriter& operator=(const BackgroundWriter&) = delete;
  ~BackgroundWriter() = default;  ///< Flushes.

  /// Runs the job within about `delay`. It replaces any that has not begun, so each must bring the file wholly up to
  /// date. One that throws is tried again now and then.
  void post(std::function<void()> job, Seconds delay);

  /// Runs any job that is left, now, and waits for it.
  void flush() { run_job(true); }

  /// Why the last job failed, if it did.
  [[nodiscard]] std::optional<std::string> problem() const;

 private:
  /// A job that is not due is left, unless this is its last try.
  Background::Due run_job(bool is_last_try);

  std::function<void()> wake_;
  std::mutex running_;  ///< Held during a job.
  mutable std::mutex mutex_;
  std::function<void()> job_;
  Clock::time_point due_;
  Clock::time_point next_try_;  ///< After a failure, no job runs before this.
  std::optional<std::string> problem_;
  Background background_;
};

/// Unsaved work that a viewer has left behind.
struct Leftover {
  std::filesystem::path file;
  std::filesystem::file_time_type time;
  JournalFile::Summary summary;
  std::string problem;  ///< Why it cannot be recovered; empty if it can.
};

/// The newest first. Files of running viewers are left out, and those with nothing unsaved are removed.
std::vector<Leftover> find_leftovers(const std::filesystem::path& folder);

/// Locks the file. Throws InputError if another viewer has taken it since it was found.
std::unique_ptr<JournalFile> claim(const Leftover& leftover);

/// Keeps a viewer's world, or its duel, in a journal file from the first unsaved edit on; in a browser, which cannot
/// open a file again by itself, from the start. One thread at a time may use it, but any may call problem().
class Autosave {
 public:
  /// With an empty `folder` it keeps nothing.
  Autosave(std::filesystem::path folder, std::function<void()> wake)
      : folder_(std::move(folder)), writer_(std::move(wake)) {}

  ~Autosave() { flush(); }

  /// Call whenever the work may have changed. It returns at once.
  void keep(Work work);

  /// Goes on in a file that `work` was recovered from, and removes the present one.
  void adopt(std::unique_ptr<JournalFile> file, Work work);

  /// Waits for the last write. The file stays only if it has unsaved work.
  void flush() { kept_.is_unsaved ? writer_.flush() : discard(); }

  /// Removes the file, since the user has chosen not to save.
  void discard();

  [[nodiscard]] std::optional<std::string> problem() const { return writer_.problem(); }

 private:
  void write(const Work& work);

  std::filesystem::path folder_;
  Work kept_;
  std::unique_ptr<JournalFile> file_;  ///< The writer's thread has it, except after flush().
  std::atomic<bool> is_abandoned_ = false;
  BackgroundWriter writer_;
};

}  // namespace warlife::viewer
