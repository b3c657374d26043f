#include "cluster/link.hpp"

#include <chrono>
#include <cstdlib>
#include <thread>

namespace warlife::cluster {

std::string Link::receive(int from, Channel channel) {
  using namespace std::chrono_literals;
  const auto start = std::chrono::steady_clock::now();
  while (true) {
    if (std::optional<std::string> message = poll(from, channel)) return std::move(*message);
    const auto waited = std::chrono::steady_clock::now() - start;
    if (!push() || is_receiving() || waited < 2ms) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(waited < 100ms ? 100us : 1ms);
    }
  }
}

bool is_one_of_several() {
  if (const char* wanted = std::getenv("WARLIFE_MPI")) return std::string_view(wanted) != "0";
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
    if (const char* ranks = std::getenv(name)) return std::string_view(ranks) != "1";
  }
  return std::getenv("PMIX_RANK") != nullptr;  // PMIx does not say how many there are
}

}  // namespace warlife::cluster
