#pragma once

#include <memory>

#include "lab/runner.hpp"
#include "warlife/world.hpp"

namespace warlife::cluster {

class BandServer;
class Link;

/// The job that this process belongs to; without a launcher, the process alone, and MPI is never started.
/// The first rank runs the command and does all reading, writing and printing. The others only serve it.
class Cluster {
 public:
  Cluster();
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;

  /// On the first rank, tells the others to quit. Every world and team that it made must have been destroyed.
  ~Cluster();

  /// Whether this process runs the command: it is the first rank, or was started without a launcher.
  [[nodiscard]] bool leads() const;

  [[nodiscard]] bool is_alone() const;

  /// For every other rank: carries out the first rank's orders until it is told to quit.
  void serve();

  /// Whether the world gets a band on each rank. An unbounded one has no fixed rows to divide.
  [[nodiscard]] bool splits(const Scenario& scenario) const;

  /// A world that is not split is on the first rank, and the others sleep.
  World make_world(const Scenario& scenario, const EngineOptions& options);

  /// For these two, `options.kind` must not be `automatic`.
  std::unique_ptr<lab::Team> make_team(const lab::Study& study, const EngineOptions& options);
  [[nodiscard]] std::string device_of(const EngineOptions& options) const;

 private:
  bool launched_ = false;
  std::unique_ptr<Link> link_;
  std::unique_ptr<BandServer> server_;
};

}  // namespace warlife::cluster
