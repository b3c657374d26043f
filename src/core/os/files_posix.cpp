#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <fstream>
#include <string_view>

#include "core/os/background.hpp"
#include "core/os/files.hpp"
#include "warlife/error.hpp"

namespace warlife {

std::filesystem::path home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr ? home : ".";
}

std::filesystem::path program_folder() {
  if constexpr (is_in_browser) return "/";
  static const char mark = 0;
  Dl_info module{};
  dladdr(&mark, &module);
  // A library has its path there, but a program only the name that it was started by.
  const std::filesystem::path name = module.dli_fname != nullptr ? module.dli_fname : "";
  const bool is_library = name.filename().string().find(".so") != std::string::npos;
  return canonical_name(is_library ? name : "/proc/self/exe").parent_path();
}

std::filesystem::path user_folder(UserFolder kind) {
  const bool is_config = kind == UserFolder::config;
  if (const char* own = std::getenv(is_config ? "XDG_CONFIG_HOME" : "XDG_CACHE_HOME"); own != nullptr && own[0] == '/')
    return std::filesystem::path(own) / "warlife";
  return home_folder() / (is_config ? ".config" : ".cache") / "warlife";
}

std::vector<std::filesystem::path> drives() { return {}; }

std::filesystem::path full_path(const std::filesystem::path& file) {
  std::error_code ignored;
  return absolute(file, ignored).lexically_normal();
}

std::filesystem::path canonical_name(const std::filesystem::path& file) {
  std::error_code ignored;
  return weakly_canonical(absolute(file, ignored), ignored);
}

std::unique_ptr<std::istream> open_replaceable(const std::filesystem::path& file) {
  return std::make_unique<std::ifstream>(file, std::ios::binary);
}

SpillFile::SpillFile() {
  // /tmp is often memory itself.
  const char* chosen = std::getenv("TMPDIR");
  std::string name = std::string(chosen != nullptr && *chosen != 0 ? chosen : "/var/tmp") + "/warlife-XXXXXX";
  descriptor_ = mkostemp(name.data(), O_CLOEXEC);
  if (descriptor_ >= 0) unlink(name.c_str());
}

SpillFile::~SpillFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::optional<std::uint64_t> SpillFile::append(std::string_view bytes) {
  const std::uint64_t offset = size_.fetch_add(bytes.size());
  const bool written = pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset)) == std::ssize(bytes);
  return written ? std::optional(offset) : std::nullopt;
}

std::string SpillFile::read(std::uint64_t offset, std::size_t size) const {
  std::string bytes(size, 0);
  if (pread(descriptor_, bytes.data(), size, static_cast<off_t>(offset)) == std::ssize(bytes)) return bytes;
  throw RunError("the history's temporary file cannot be read");
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("-_./=,:+").find(static_cast<char>(letter)) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return quoted + '\'';
}

}  // namespace warlife
