#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <utility>

#include "cli/terminal/terminal.hpp"

namespace warlife::cli {
namespace {

std::atomic<bool> has_signal = false;

/// Whoever takes the text out owns it. A signal handler cannot free it, so it leaves it in `printed_notice`.
std::atomic<const std::string*> termination_notice = nullptr;
std::atomic<const std::string*> printed_notice = nullptr;

void on_signal(int signal) {
  if (const std::string* text = signal == SIGTERM ? termination_notice.exchange(nullptr) : nullptr) {
    const int error = errno;
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text->data(), text->size());
    errno = error;
    printed_notice = text;
  }
  has_signal = true;
}

}  // namespace

void prepare_streams() {
  // If a standard stream is closed, the next file opened would take its descriptor and receive its output. /dev/null
  // takes the place instead. For input and output it is opened the wrong way round, so that using them still fails.
  for (const auto& [stream, mode] :
       {std::pair{STDIN_FILENO, O_WRONLY}, {STDOUT_FILENO, O_RDONLY}, {STDERR_FILENO, O_WRONLY}}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", mode);
  }
  // These signals would kill the program silently. Once they are ignored, the write fails and is reported.
  // A program that stops reading the clipboard under Wayland raises the first too.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void close_own_console() {}

void show_error_without_console(const char* /*message*/) noexcept {}

int terminal_columns() {
  if (isatty(STDERR_FILENO) == 0) return 0;
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  sigaction(SIGTERM, &action, nullptr);
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);  // unless under nohup
  // Only a person's second Ctrl-C means "now": `timeout` and job schedulers send the same signal twice.
  if (isatty(STDERR_FILENO) != 0) action.sa_flags |= static_cast<int>(SA_RESETHAND);
  sigaction(SIGINT, &action, nullptr);
}

bool was_interrupted() { return has_signal; }

void set_termination_notice(const std::string& text) {
  delete termination_notice.exchange(text.empty() || printed_notice != nullptr ? nullptr : new std::string(text));
}

}  // namespace warlife::cli
