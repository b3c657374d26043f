#pragma once

// The files that commands write: their options, the checks before any work, and writing them so that a failure of one
// does not stop the others.

#include <list>
#include <optional>
#include <set>

#include "cli/checkpointer.hpp"
#include "cli/command.hpp"
#include "io/writers/tables.hpp"
#include "warlife/files.hpp"

namespace warlife::cli {

/// Throws InputError if a file of the option is also given to one of the others.
void check_distinct(const Arguments& arguments, const std::string& option, const std::vector<std::string>& others);

/// Whether one of the option's files is `-`. Nothing else may then be printed there.
bool takes_standard_output(const Arguments& arguments, const std::string& option);

/// Reports what the action throws, and returns whether it threw nothing.
bool attempt(const std::function<void()>& write);

/// The same, and says so if the file was written.
bool attempt_to_write(const std::string& file, const std::function<void()>& write);

OptionGroup output_options();
OptionGroup measure_options();
OptionGroup picture_options();
Option view_option();
Option theme_option();

/// Whether the history or a table of measures goes there. Throws InputError if two things would.
bool has_table_on_standard_output(const Arguments& arguments);

/// Every file that a run writes, along the way and at its end. A file that fails stops neither the others nor the run.
class Outputs {
 public:
  /// Checks them all before any work is done.
  Outputs(const Arguments& arguments, const Scenario& scenario, std::int64_t generations);

  /// Starts the animations with their first frames, and the checkpointer.
  void start(const World& world);

  /// The next generation at which visit() must be called.
  [[nodiscard]] std::int64_t next_due(std::int64_t generation) const;

  /// The name of one that holds the populations of every generation; empty if none does.
  [[nodiscard]] std::string file_with_history() const;

  /// Whether it is time for a checkpoint by the clock.
  [[nodiscard]] bool is_overdue() const;

  /// Writes what is due.
  void visit(const World& world);

  /// Writes the final files, and returns whether every file was written.
  bool finish(const World& world);

 private:
  struct AnimationFile {
    std::string file;
    Recording recording;
  };

  /// Whether the file is made from frames: an animation, or a picture that shows the past.
  [[nodiscard]] bool is_recorded(const std::string& file) const;

  void add_frames(const World& world);
  void open_measures(const Arguments& arguments, const Scenario& scenario, std::int64_t generations);
  void measure(const World& world);
  void warn(const World& world);

  /// Frees `reserve_`, runs the action, and then takes the memory back.
  void with_reserve(const std::function<void()>& action);

  std::vector<std::string> files_;
  std::vector<std::string> histories_;
  std::vector<std::string> pages_;
  Scenario start_;  ///< Kept only for the pages.
  SaveOptions options_;
  std::int64_t first_;
  bool all_written_ = true;

  std::list<AnimationFile> animations_;
  std::int64_t frame_every_;
  std::int64_t last_frame_;

  std::optional<MeasureFiles> measures_;
  std::string measure_names_;
  std::int64_t measure_every_;
  bool has_last_measure_ = false;

  std::optional<Checkpointer> checkpointer_;
  std::set<std::string> warnings_;  ///< Those that have been given.

  /// As much memory as saving needs. It is held between saves, so that a growing world or history cannot use it up.
  std::vector<char> reserve_;
};

}  // namespace warlife::cli
