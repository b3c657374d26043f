#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <atomic>
#include <cerrno>
#include <functional>
#include <optional>
#include <utility>

#include "core/os/files.hpp"
#include "core/text.hpp"
#include "io/output_file.hpp"
#include "warlife/error.hpp"

namespace warlife {
namespace {

namespace fs = std::filesystem;

bool is_stream(const fs::path& file) {
  std::error_code ignored;
  return fs::is_other(file, ignored);
}

fs::path folder_of(const fs::path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

/// The descriptor that a name such as /dev/fd/3 stands for.
std::optional<int> descriptor_named(const fs::path& file) {
  std::error_code ignored;
  const std::string name = file.filename().string();
  if (name.empty() || name.size() > 6 || !is_made_of(name, "0123456789") ||
      !fs::equivalent(folder_of(file), "/dev/fd", ignored))
    return std::nullopt;
  return std::stoi(name);
}

/// Follows symbolic links, even to a file that does not exist yet, so that saving replaces the file and not the link.
fs::path through_links(fs::path file) {
  std::error_code ignored;
  for (int hops = 0; hops < 40 && fs::is_symlink(file, ignored) && !descriptor_named(file); ++hops) {
    file = file.parent_path() / fs::read_symlink(file, ignored);
  }
  return file;
}

/// The open descriptor that the name stands for, as with `-` or /dev/stdout. It is written directly, since replacing a
/// redirected file would lose what else has been written to it.
std::optional<int> inherited_descriptor(const fs::path& file) {
  return file == "-" ? STDOUT_FILENO : descriptor_named(through_links(file));
}

/// Calls `create` with new names beside the target until one does not exist yet. Returns that, or if `create` fails
/// otherwise, an empty path.
fs::path create_beside(const fs::path& target, const std::function<bool(const char*)>& create) {
  static std::atomic<int> serial = 0;
  do {
    fs::path name = folder_of(target) / fmt::format(".warlife-{}-{}.part", getpid(), serial++);
    if (create(name.c_str())) return name;
  } while (errno == EEXIST);
  return {};
}

std::string cannot_write(std::string_view name, int error) {
  return fmt::format("{}: cannot be written: {}", name,
                     error == ENOENT ? "its folder does not exist" : std::generic_category().message(error));
}

}  // namespace

OutputFile::OutputFile(const fs::path& file) : name_(file.string()) {
  if (file.empty()) throw InputError("an output needs a file name");
  if (const std::optional<int> inherited = inherited_descriptor(file); inherited || is_stream(file)) {
    if (inherited && (fcntl(*inherited, F_GETFL) & O_ACCMODE) == O_RDONLY) throw InputError(cannot_write(name_, EBADF));
    descriptor_ = inherited ? fcntl(*inherited, F_DUPFD_CLOEXEC, 0) : open(file.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) throw InputError(cannot_write(name_, errno));
    return;
  }
  target_ = through_links(file);
  struct stat old {};
  const bool exists = stat(target_.c_str(), &old) == 0;
  if (exists ? access(target_.c_str(), W_OK) != 0 : errno != ENOENT) throw InputError(cannot_write(name_, errno));
  if (exists && S_ISDIR(old.st_mode)) throw InputError(cannot_write(name_, EISDIR));

#ifdef O_TMPFILE
  // A file without a name leaves nothing behind, even after kill -9.
  if (access("/proc/self/fd", X_OK) == 0)
    descriptor_ = open(folder_of(target_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
  if (descriptor_ < 0) {
    temporary_ = create_beside(target_, [&](const char* name) {
      return (descriptor_ = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) >= 0;
    });
  }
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
  if (target_.empty()) return;
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail();
  const std::string nameless = fmt::format("/proc/self/fd/{}", descriptor_);
  const auto link = [&](const char* name) {
    return linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
  };
  if (temporary_.empty()) temporary_ = create_beside(target_, link);
  if (temporary_.empty()) fail();
  if (close(std::exchange(descriptor_, -1)) != 0 || rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

void OutputFile::fail() const { throw RunError(cannot_write(name_, errno)); }

// A lock on the file itself would be lost when the file is replaced. So the lock is on one byte of the file's folder,
// at an offset that is a hash of the file's name. A folder can only be locked for reading, which several processes may
// do at once. Each therefore takes a read lock, and then asks whether a write lock would conflict with anyone else's.

namespace {

#ifdef F_OFD_SETLK
constexpr int set_lock = F_OFD_SETLK;
constexpr int find_lock = F_OFD_GETLK;
#else  // these belong to the process, so they keep out only other processes
constexpr int set_lock = F_SETLK;
constexpr int find_lock = F_GETLK;
#endif

}  // namespace

FileLock::FileLock(const std::filesystem::path& file) {
  const std::filesystem::path real = canonical_name(file);
  const std::string name = real.filename().string();
  const int folder = open(real.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  handle_ = folder;
  struct flock byte {};
  byte.l_type = F_RDLCK;
  byte.l_start = static_cast<off_t>(XXH3_64bits(name.data(), name.size()) >> 2);
  byte.l_len = 1;
  if (fcntl(folder, set_lock, &byte) != 0) return;  // a file system without locks must still be usable
  byte.l_type = F_WRLCK;
  if (fcntl(folder, find_lock, &byte) != 0 || byte.l_type == F_UNLCK) return;
  close(folder);
  refuse(file);
}

FileLock::~FileLock() {
  if (handle_ >= 0) close(static_cast<int>(handle_));
}

}  // namespace warlife
