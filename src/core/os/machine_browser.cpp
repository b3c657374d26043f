#include <malloc.h>

#include "core/os/machine.hpp"

namespace warlife {

/// A browser does not say what it has. This is what the build lets the memory grow to, less a margin for gaps in it.
std::int64_t available_memory() { return 1'900'000'000 - static_cast<std::int64_t>(mallinfo().uordblks); }
std::int64_t available_shared_memory() { return available_memory(); }

void prefer_large_pages(void* /*start*/, std::size_t /*bytes*/) {}
void share_memory_pools() {}
void release_free_memory() {}
void prefer_precise_timers() {}
void lower_thread_priority() {}

int available_shared_processors() { return 1; }
int available_processors() { return 1; }

std::string processor_name() { return "this browser"; }
std::vector<std::string> processor_features() { return {}; }

}  // namespace warlife
