#pragma once

#include "core/clock.hpp"
#include "lab/run/study.hpp"

namespace warlife::lab {

/// A worker has one chunk to work on and one queued, so that it never waits for the next.
inline constexpr int chunks_per_worker = 2;

/// Workers that take chunks of a study's runs. Destroying a team gives up its unfinished work.
class Team {
 public:
  virtual ~Team() = default;

  [[nodiscard]] virtual int workers() const = 0;

  /// Whether it needs another chunk to keep every worker busy.
  [[nodiscard]] virtual bool has_room() const = 0;
  virtual void submit(Chunk runs) = 0;

  /// The chunks finished since the last call. If there are none, it waits up to `timeout`. Throws what a worker threw.
  virtual std::vector<Finished> collect(Seconds timeout) = 0;
};

/// A team of this process's threads. It has one worker on `gl` or if the study shares its worlds, and otherwise one for
/// each thread, as far as memory allows. `options.kind` must not be `automatic`.
std::unique_ptr<Team> make_thread_team(const Study& study, const EngineOptions& options);

}  // namespace warlife::lab
