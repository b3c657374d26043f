#pragma once

// Keeping what the user has not saved, so that it outlives the viewer.

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "viewer/model/journal_file.hpp"

namespace warlife::viewer {

/// Keeps one file up to date from a thread of its own, so that nothing else waits for the disk.
class BackgroundWriter {
 public:
  /// `wake` is called, on that thread, when problem() changes.
  explicit BackgroundWriter(std::function<void()> wake);
  BackgroundWriter(const BackgroundWriter&) = delete;
  BackgroundWriter& operator=(const BackgroundWriter&) = delete;
  ~BackgroundWriter();

  /// Runs the job within about `delay`. It replaces any that has not begun, so each must bring the file wholly up to
  /// date. One that throws is tried again now and then.
  void post(std::function<void()> job, Seconds delay);

  /// Runs any job that is left, now, and waits for it.
  void flush();

  /// Why the last job failed, if it did.
  [[nodiscard]] std::optional<std::string> problem() const;

 private:
  void main_loop();

  std::function<void()> wake_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::function<void()> job_;
  Clock::time_point due_;
  Clock::time_point next_try_;  ///< After a failure, no job runs before this.
  bool is_busy_ = false;
  bool is_flushing_ = false;
  bool is_ending_ = false;
  std::optional<std::string> problem_;
  std::thread thread_;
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

/// Keeps a viewer's world, or its duel, in a journal file from the first unsaved edit on. One thread at a time may use
/// it, but any may call problem().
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
