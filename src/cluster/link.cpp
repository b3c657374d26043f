#include "cluster/link.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "core/os/machine.hpp"
#include "engine/gl/device/devices.hpp"
#include "world/engines.hpp"

namespace warlife::cluster {

std::string Link::receive(int from, Channel channel) {
  using namespace std::chrono_literals;
  const auto start = std::chrono::steady_clock::now();
  while (true) {
    if (std::optional<std::string> message = poll(from, channel)) return std::move(*message);
    const auto waited = std::chrono::steady_clock::now() - start;
    // Spin while a transfer is under way or the wait is short, and otherwise sleep for a small share of the wait.
    if (!push() || is_receiving() || waited < 2ms) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::clamp<std::chrono::nanoseconds>(waited / 200, 100us, 20ms));
    }
  }
}

Launch launch_from_environment() {
  /// The environment variables in which a launcher gives the rank and the number of ranks.
  struct Launcher {
    const char* rank;
    const char* ranks;  ///< Null if it does not say how many there are.
    bool speaks_mpi;
  };
  // The first match is taken, so Slurm comes last: mpirun may itself have been started by srun.
  constexpr std::array<Launcher, 8> launchers = {{{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", true},
                                                  {"PMI_RANK", "PMI_SIZE", true},
                                                  {"PMIX_RANK", nullptr, true},
                                                  {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE", true},
                                                  {"PMI_ID", "MPI_LOCALNRANKS", true},
                                                  {"PALS_RANKID", "PALS_LOCAL_SIZE", true},
                                                  {"FLUX_TASK_RANK", "FLUX_JOB_SIZE", true},
                                                  {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", false}}};
  const auto number = [](const char* name) {
    const char* text = name == nullptr ? nullptr : std::getenv(name);
    return text == nullptr ? std::nullopt : std::optional(static_cast<int>(std::strtol(text, nullptr, 10)));
  };
  Launch launch;
  for (const Launcher& launcher : launchers) {
    if (!number(launcher.ranks != nullptr ? launcher.ranks : launcher.rank)) continue;
    const int rank = number(launcher.rank).value_or(0);
    const int ranks = number(launcher.ranks).value_or(rank + 1);
    launch = {launcher.ranks == nullptr || ranks > 1, launcher.speaks_mpi, rank, ranks};
    break;
  }
  if (const char* wanted = std::getenv("WARLIFE_MPI")) {
    launch.is_job = std::string_view(wanted) != "0";
    launch.speaks_mpi = true;
  }
  return launch;
}

EngineOptions own_share(EngineOptions options, const RankInfo& rank_info) {
  // The launcher may have bound the rank to its share already.
  const int even_share = available_shared_processors() / rank_info.node_ranks;
  if (options.threads == 0) options.threads = std::clamp(even_share, 1, available_processors());
  if (traits_of(options.kind).takes_device && rank_info.node_ranks > 1)
    options.device = gl::device_in_turn(options.device, rank_info.node_rank);
  return options;
}

}  // namespace warlife::cluster
