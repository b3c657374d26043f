#include "cluster/cluster.hpp"

#include <fmt/format.h>

#include "cluster/link.hpp"
#include "cluster/rank_team.hpp"
#include "cluster/split_engine.hpp"
#include "world/world_access.hpp"

namespace warlife::cluster {

Cluster::Cluster() {
  const Launch launch = launch_from_environment();
  launched_ = launch.is_job;
  if (!launched_) return;
  link_ = launch.speaks_mpi ? join_job() : nullptr;
  if (link_ && link_->rank_info().ranks >= launch.least_ranks) {
    server_ = std::make_unique<BandServer>(*link_);
    return;
  }
  // The processes cannot talk to each other, so each would do all the work and write the same files. The first reports
  // that, and the others end silently.
  const bool lacks_mpi = launch.speaks_mpi && !link_;
  link_.reset();
  if (launch.rank != 0) return;
  throw RunError(fmt::format("{}, or set WARLIFE_MPI=0 to run each process alone",
                             lacks_mpi
                                 ? "this build has no MPI. Install it and build again"
                                 : "this launcher is not one of the MPI that warlife was built with, so its "
                                   "processes cannot work together. Use that MPI's own mpirun or srun --mpi=pmix, "
                                   "build warlife with this launcher's MPI"));
}

Cluster::~Cluster() {
  if (is_alone() || !leads()) return;
  for (int rank = 1; rank < link_->rank_info().ranks; ++rank)
    link_->send(rank, Channel::order, Message::of(Order::quit).bytes());
}

bool Cluster::leads() const { return link_ ? link_->rank_info().rank == 0 : !launched_; }
bool Cluster::is_alone() const { return !link_ || link_->rank_info().ranks == 1; }

void Cluster::serve() try {
  while (link_) {
    Message message(link_->receive(0, Channel::order));
    const auto order = message.take<Order>();
    if (order == Order::quit) return;
    if (order == Order::study) {
      work_on_study(*link_, std::move(message));
    } else {
      link_->send(0, Channel::reply, server_->handle(order, std::move(message)));
    }
  }
} catch (const std::exception& error) {
  link_->end_job(error.what());
}

bool Cluster::splits(const Scenario& scenario) const { return !is_alone() && scenario.edges != Edges::unbounded; }

World Cluster::make_world(const Scenario& scenario, const EngineOptions& options) {
  if (!splits(scenario)) return World(scenario, options);
  Workload workload = workload_of(scenario);
  workload.key += fmt::format(" on {} ranks", link_->rank_info().ranks);
  workload.bytes /= link_->rank_info().ranks / link_->rank_info().node_ranks;
  return WorldAccess::make(scenario, EngineChoice(options, workload),
                           [this](const WorldParams& params, const EngineOptions& named) {
                             return server_->make_split_engine(params, named);
                           });
}

std::unique_ptr<lab::Team> Cluster::make_team(const lab::Study& study, const EngineOptions& options) {
  return is_alone() ? lab::make_thread_team(study, options) : make_rank_team(*link_, study, options);
}

std::string Cluster::device_of(const EngineOptions& options) const {
  if (is_alone()) return warlife::device_of(options);
  return fmt::format("{}; {} ranks", warlife::device_of(own_share(options, link_->rank_info())),
                     link_->rank_info().ranks);
}

}  // namespace warlife::cluster
