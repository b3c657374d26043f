#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <limits>
#include <memory>
#include <optional>

#include "core/machine.hpp"
#include "core/text.hpp"

namespace warlife {
namespace {

/// What follows `key` on the first line that starts with it.
std::optional<std::string> field(const std::filesystem::path& file, std::string_view key) {
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    if (line.starts_with(key)) return std::string(trim(std::string_view(line).substr(key.size())));
  }
  return std::nullopt;
}

std::optional<std::int64_t> number(const std::filesystem::path& file, std::string_view key = "") {
  const auto text = field(file, key);
  if (!text || text->empty() || !is_digit(text->front())) return std::nullopt;
  return std::strtoll(text->c_str(), nullptr, 10);
}

}  // namespace

std::int64_t available_shared_memory() {
  constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();
  std::int64_t available = number("/proc/meminfo", "MemAvailable:").value_or(unlimited / 1024) * 1024;

  // Any control group above this process may have a limit. Its file cache gives way when memory is needed.
  for (std::filesystem::path group = field("/proc/self/cgroup", "0::").value_or("/");; group = group.parent_path()) {
    const auto folder = "/sys/fs/cgroup" / group.relative_path();
    if (const auto limit = number(folder / "memory.max")) {
      available = std::min(available, *limit - number(folder / "memory.stat", "anon ").value_or(0));
    }
    if (!group.has_relative_path()) break;
  }
  return std::clamp<std::int64_t>(available, 0,
                                  number("/sys/fs/cgroup/memory/memory.limit_in_bytes").value_or(unlimited));
}

std::int64_t available_memory() {
  std::int64_t available = available_shared_memory();

  for (const auto& [resource, used] : {std::pair{RLIMIT_AS, "VmSize:"}, std::pair{RLIMIT_DATA, "VmData:"}}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const std::int64_t taken = number("/proc/self/status", used).value_or(0) * 1024;
    available = std::min(available, static_cast<std::int64_t>(limit.rlim_cur) - taken);
  }
  return std::max<std::int64_t>(available, 0);
}

void prefer_large_pages(void* start, std::size_t bytes) {
  constexpr std::size_t page = 2 << 20;
  if (std::align(page, page, start, bytes) != nullptr) madvise(start, bytes / page * page, MADV_HUGEPAGE);
}

void share_memory_pools() {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, 2);
#endif
}

void release_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

int available_processors() {
  cpu_set_t set;
  return sched_getaffinity(0, sizeof set, &set) == 0 ? std::max(1, CPU_COUNT(&set)) : 1;
}

void lower_thread_priority() { setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 5); }

std::filesystem::path home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr ? home : ".";
}

std::filesystem::path user_folder(UserFolder kind) {
  const bool is_config = kind == UserFolder::config;
  if (const char* own = std::getenv(is_config ? "XDG_CONFIG_HOME" : "XDG_CACHE_HOME"); own != nullptr && own[0] == '/')
    return std::filesystem::path(own) / "warlife";
  return home_folder() / (is_config ? ".config" : ".cache") / "warlife";
}

std::string processor_name() {
  const std::string name = field("/proc/cpuinfo", "model name").value_or(": CPU");
  return std::string(trim(std::string_view(name).substr(name.find(':') + 1)));
}

std::vector<std::string> processor_features() {
  const std::string flags = field("/proc/cpuinfo", "flags").value_or(field("/proc/cpuinfo", "Features").value_or(""));
  const std::vector<std::string_view> all = split(flags, ' ');
  std::vector<std::string> found;
  for (const char* name : {"sse4_2", "popcnt", "avx2", "avx512f", "avx512_vbmi2", "avx512_vpopcntdq", "asimd", "sve"}) {
    if (std::ranges::count(all, std::string_view(name)) != 0) found.emplace_back(name);
  }
  return found;
}

}  // namespace warlife
