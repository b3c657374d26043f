#pragma once

#include <string>

#include "cli/command.hpp"
#include "core/clock.hpp"
#include "io/output_file.hpp"
#include "warlife/files.hpp"

namespace warlife::cli {

/// Keeps a snapshot of a run up to date, every so many generations or seconds. It locks the file against other runs.
class Checkpointer {
 public:
  /// The arguments must have `--checkpoint`. Throws InputError.
  Checkpointer(const Arguments& arguments, const Scenario& scenario);

  [[nodiscard]] const std::string& file() const { return file_; }

  /// Keeps an existing checkpoint under a second name, such as night.1.wol, unless this run is resumed from it.
  void start();

  /// The next generation at which a checkpoint is due; max_generation if checkpoints go by the clock.
  [[nodiscard]] std::int64_t next_due(std::int64_t generation) const;

  /// Whether a checkpoint is due by the clock.
  [[nodiscard]] bool is_overdue() const;

  [[nodiscard]] bool is_due(std::int64_t generation) const;

  /// A failure is reported but does not stop the run, since the next checkpoint may succeed. Returns whether it
  /// was written.
  bool save(const World& world);

 private:
  std::string file_;
  FileLock lock_;
  bool resumes_from_file_ = false;
  std::int64_t every_generations_ = 0;  ///< 0 if checkpoints go by the clock.
  Seconds every_time_{600};
  Clock::time_point last_;
};

}  // namespace warlife::cli
