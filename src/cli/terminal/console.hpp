#pragma once

// Results go to standard output; progress and messages go to standard error.

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "core/clock.hpp"

namespace warlife::cli {

using Json = nlohmann::ordered_json;

inline const Option json_option{"--json", "", "Print the result as one JSON object"};

void write_now(std::FILE* stream, std::string_view text) noexcept;

/// Prints a line on standard error.
void tell(std::string_view message);

/// Says why `--engine auto` has fallen back from `gl`, unless the reason is empty.
void tell_of_fallback(std::string_view reason);

/// Passes on what the GL drivers have warned of.
void tell_of_driver_messages();

void report_error(const char* message) noexcept;

void print_json(const Json& value);

/// Lines up the rows. The first `text_columns` are to the left, and the rest, being numbers, to the right.
void print_table(const std::vector<std::vector<std::string>>& rows, int text_columns, std::FILE* stream = stdout);

/// Throws RunError if the results could not be written.
void flush_results();

/// A bar with rate and time left on a terminal, which is gone afterwards; in a log, a line now and then.
class Progress {
 public:
  /// `unit` names what is counted, such as "generations". If `cells_each` is not 0, the rate is given in cells.
  Progress(std::int64_t total, std::string unit, double cells_each = 0);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void update(std::int64_t completed);

  /// Takes the bar off the screen until the next update.
  void clear();

 private:
  std::int64_t total_;
  std::string unit_;
  double cells_each_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_shown_ = start_;
  bool on_terminal_;
  bool visible_ = false;
};

}  // namespace warlife::cli
