#pragma once

#include <list>
#include <optional>

#include "cli/command.hpp"
#include "core/clock.hpp"
#include "warlife/files.hpp"

namespace warlife::cli {

OptionGroup output_options();
OptionGroup picture_options();

/// Every file that a run writes, along the way and at its end. One that fails does not cost the others or the run.
class Outputs {
 public:
  /// Checks them all before any work is done.
  Outputs(const Arguments& arguments, const Scenario& scenario, std::int64_t generations);

  /// Takes the first frames.
  void start(const World& world);

  /// The next generation that must be seen.
  [[nodiscard]] std::int64_t next_due(std::int64_t generation) const;

  /// Whether it is time for a checkpoint by the clock.
  [[nodiscard]] bool is_overdue() const;

  /// Writes what is due.
  void visit(const World& world);

  /// Returns whether every file is as it should be.
  bool finish(const World& world);

 private:
  struct Film {
    std::string file;
    Recording recording;
  };

  void add_frames(const World& world);
  void checkpoint(const World& world);

  std::vector<std::string> files_;
  std::vector<std::string> histories_;
  SaveOptions options_;
  std::int64_t first_;
  bool all_written_ = true;

  std::list<Film> films_;
  std::int64_t frame_every_;
  std::int64_t last_frame_;

  std::optional<std::string> checkpoint_;
  std::int64_t checkpoint_generations_ = 0;  ///< Or else by the clock.
  Seconds checkpoint_time_{600};
  Clock::time_point last_checkpoint_;
};

}  // namespace warlife::cli
