// For builds without MPI.

#include <cstdlib>

#include "cluster/link.hpp"
#include "warlife/error.hpp"

namespace warlife::cluster {

std::unique_ptr<Link> join_job() {
  for (const char* name : {"OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK"}) {
    if (const char* rank = std::getenv(name); rank != nullptr && std::string_view(rank) != "0") return nullptr;
  }
  throw RunError("this build has no MPI. Install it and build again, or set WARLIFE_MPI=0 to run each process alone");
}

}  // namespace warlife::cluster
