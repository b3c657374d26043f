#include "cli/terminal/console.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "cli/terminal/terminal.hpp"
#include "core/text.hpp"
#include "engine/gl/device/devices.hpp"
#include "world/engine_choice.hpp"

namespace warlife::cli {
namespace {

/// Spaces do the erasing, since Windows' console need not understand escape codes.
void overwrite_line(const std::string& text) {
  std::string line = text;
  line.resize(std::max(0, terminal_columns() - 1), ' ');
  write_now(stderr, '\r' + line + '\r');
}

}  // namespace

void write_now(std::FILE* stream, std::string_view text) noexcept try {
  fmt::print(stream, "{}", text);  // unlike fputs, this gives Windows' console whole characters
  std::fflush(stream);             // Windows buffers even standard error
} catch (const std::exception&) {  // flush_results() reports a failure of standard output
}

void tell(std::string_view message) { write_now(stderr, fmt::format("{}\n", message)); }

void tell_of_fallback(std::string_view reason) {
  if (!reason.empty()) tell("Note: " + fallback_text(reason));
}

void tell_of_driver_messages() {
  for (const std::string& message : gl::driver_log()) tell("Note: the GL driver says: " + message);
}

void report_error(const char* message) noexcept {
  for (const char* part : {"warlife: ", message, "\n"}) write_now(stderr, part);
  show_error_without_console(message);
}

void print_json(const Json& value) { fmt::print("{}\n", value.dump(-1, ' ', false, Json::error_handler_t::replace)); }

void print_table(const std::vector<std::vector<std::string>>& rows, int text_columns, std::FILE* stream) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], count_characters(row[column]));
  }
  for (const auto& row : rows) {
    std::string line;
    for (int column = 0; column < std::ssize(row); ++column) {
      const std::string padding(widths[column] - count_characters(row[column]), ' ');
      line += column < text_columns ? "  " + row[column] + padding : "  " + padding + row[column];
    }
    write_now(stream, line.substr(0, line.find_last_not_of(' ') + 1) + '\n');
  }
}

void flush_results() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw RunError("standard output cannot be written");
}

Progress::Progress(std::int64_t total, std::string unit, double cells_each)
    : total_(total), unit_(std::move(unit)), cells_each_(cells_each), on_terminal_(terminal_columns() > 0) {}

void Progress::update(std::int64_t completed) {
  const auto now = Clock::now();
  if (now - last_shown_ < Seconds(on_terminal_ ? 0.1 : 10) || total_ == 0) return;
  last_shown_ = now;

  const double share = static_cast<double>(completed) / static_cast<double>(total_);
  const double seconds = Seconds(now - start_).count();
  std::string line = fmt::format("{:3}%  {} of {} {}", static_cast<int>(100 * share), with_commas(completed),
                                 with_commas(total_), unit_);
  if (completed > 0) {
    if (cells_each_ > 0)
      line += fmt::format("  {}cells/s", with_prefix(cells_each_ * static_cast<double>(completed) / seconds));
    line += fmt::format("  {} left", duration_text(seconds / share - seconds));
  }
  if (!on_terminal_) return tell(line);

  const int columns = terminal_columns();
  if (const int width = std::min(columns - 68, 30); width >= 8) {
    const int filled = static_cast<int>(share * width);
    line = fmt::format("[{:=<{}}{: <{}}] {}", "", filled, "", width - filled, line);
  }
  overwrite_line(line);
  visible_ = true;
}

void Progress::clear() {
  if (std::exchange(visible_, false)) overwrite_line("");
}

}  // namespace warlife::cli
