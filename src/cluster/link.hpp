#pragma once

// A process in its job: how it was launched, its link to the other ranks, and its share of its node.

#include <memory>
#include <optional>
#include <string>

#include "warlife/engines.hpp"

namespace warlife::cluster {

/// The MPI tags. Messages from one rank keep their order within a channel.
enum class Channel { order, reply, rows_going_up, rows_going_down, chunks, results };

/// Where a process stands in its job.
struct RankInfo {
  int rank = 0;
  int ranks = 1;
  int node_rank = 0;  ///< Among the ranks that share its memory.
  int node_ranks = 1;
};

/// Messages between the ranks of a job, for use by one thread. Only receive() waits for another rank, so two ranks that
/// send to each other cannot deadlock.
class Link {
 public:
  explicit Link(RankInfo rank_info) : rank_info_(rank_info) {}
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  virtual ~Link() = default;

  [[nodiscard]] const RankInfo& rank_info() const { return rank_info_; }

  /// Starts sending and returns at once. Later calls on the link complete the transfer.
  virtual void send(int to, Channel channel, std::string bytes) = 0;

  /// The next message, if all of it is here.
  virtual std::optional<std::string> poll(int from, Channel channel) = 0;

  /// Lets the messages that are being sent make progress, and returns whether all have gone.
  virtual bool push() = 0;

  /// Prints the cause and ends every rank. It is the last resort of a rank that can no longer answer the others.
  virtual void end_job(const char* cause) noexcept = 0;

  /// Waits for the next message. After a short time it sleeps between polls, to free the processor.
  std::string receive(int from, Channel channel);

 protected:
  [[nodiscard]] virtual bool is_receiving() const = 0;

 private:
  RankInfo rank_info_;
};

/// What a launcher such as mpirun or srun has told this process.
struct Launch {
  bool is_job = false;     ///< Whether it is, or may be, one of several.
  bool speaks_mpi = true;  ///< False for a launcher that sets up no MPI, such as a plain srun.
  int rank = 0;
  int least_ranks = 1;  ///< The job has at least this many ranks.
};

Launch launch_from_environment();

/// Starts MPI; null in a build without it.
std::unique_ptr<Link> join_job();

/// The options with this rank's share of the processors, and its own GPU.
EngineOptions own_share(EngineOptions options, const RankInfo& rank_info);

}  // namespace warlife::cluster
