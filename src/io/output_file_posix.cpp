#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <utility>

#include "io/output_file.hpp"
#include "warlife/error.hpp"

namespace warlife {
namespace {

namespace fs = std::filesystem;

bool is_stream(const fs::path& file) {
  std::error_code ignored;
  return fs::is_other(file, ignored);
}

/// A link keeps pointing at the file, even one that is not there yet.
fs::path through_links(fs::path file) {
  std::error_code ignored;
  for (int hops = 0; hops < 40 && fs::is_symlink(file, ignored); ++hops) {
    file = file.parent_path() / fs::read_symlink(file, ignored);
  }
  return file;
}

std::string cannot_write(std::string_view name, int error) {
  return fmt::format("{}: cannot be written: {}", name,
                     error == ENOENT ? "its folder does not exist" : std::generic_category().message(error));
}

}  // namespace

OutputFile::OutputFile(const fs::path& file) : name_(file.string()) {
  if (file.empty()) throw InputError("an output needs a file name");
  if (is_stream(file)) {
    descriptor_ = open(file.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) throw InputError(cannot_write(name_, errno));
    return;
  }
  target_ = through_links(file);
  struct stat old {};
  const bool exists = stat(target_.c_str(), &old) == 0;
  if (exists ? access(target_.c_str(), W_OK) != 0 : errno != ENOENT) throw InputError(cannot_write(name_, errno));
  if (exists && S_ISDIR(old.st_mode)) throw InputError(cannot_write(name_, EISDIR));

  static std::atomic<int> serial = 0;
  do {
    temporary_ = target_.parent_path() / fmt::format(".warlife-{}-{}.part", getpid(), serial++);
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  } while (descriptor_ < 0 && errno == EEXIST);
  if (descriptor_ < 0) throw InputError(cannot_write(name_, errno));
  if (exists) fchmod(descriptor_, old.st_mode & 0777);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::check(const fs::path& file) {
  if (!is_stream(file)) const OutputFile trial(file);  // opening a pipe and closing it would end its reader
}

void OutputFile::flush() {
  for (std::string_view rest = buffer_; !rest.empty();) {
    const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) rest.remove_prefix(written);
  }
  buffer_.clear();
}

void OutputFile::commit() {
  flush();
  if (temporary_.empty()) return;
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail();
  if (close(std::exchange(descriptor_, -1)) != 0 || rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

void OutputFile::fail() const { throw RunError(cannot_write(name_, errno)); }

}  // namespace warlife
