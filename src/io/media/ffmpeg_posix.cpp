// ffmpeg's standard output is the output file itself.

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <utility>

#include "io/media/encoders.hpp"
#include "warlife/error.hpp"

extern char** environ;  // not every unistd.h declares it

namespace warlife {
namespace {

class FfmpegProcess final : public Ffmpeg {
 public:
  FfmpegProcess(pid_t child, int socket) : child_(child), socket_(socket) {}
  ~FfmpegProcess() override { FfmpegProcess::finish(); }

  bool feed(std::span<const std::byte> bytes) override {
    while (!bytes.empty()) {
      const ssize_t sent = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
      if (sent < 0 && errno != EINTR) return false;
      if (sent > 0) bytes = bytes.subspan(sent);
    }
    return true;
  }

  bool finish() override {
    if (socket_ < 0) return false;
    shutdown(socket_, SHUT_WR);  // another child may have been given a copy
    close(std::exchange(socket_, -1));
    int status = -1;
    while (waitpid(child_, &status, 0) < 0 && errno == EINTR) continue;
    return status == 0;
  }

 private:
  pid_t child_;
  int socket_;
};

}  // namespace

std::unique_ptr<Ffmpeg> start_ffmpeg(const std::vector<std::string>& options, OutputFile& output) {
  std::vector<std::string> words = {"ffmpeg", "file:/dev/stdout"};
  words.insert(words.begin() + 1, options.begin(), options.end());
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) arguments[index] = words[index].data();

  // A socket, not a pipe: if ffmpeg has died, send() can return an error without raising SIGPIPE.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) throw RunError("cannot make a pipe to ffmpeg");
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t blocked;  // they may be sent to the whole job
  sigemptyset(&blocked);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&blocked, signal);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  pid_t child = 0;
  const int error = posix_spawnp(&child, "ffmpeg", &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  if (error == 0) return std::make_unique<FfmpegProcess>(child, ends[1]);
  close(ends[1]);
  return nullptr;
}

}  // namespace warlife
