#pragma once

#include "core/clock.hpp"
#include "lab/study.hpp"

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

/// Is called several times a second with the chunks finished since the last call, if any. Returns whether to go on.
using Listener = std::function<bool(const std::vector<Finished>& finished_chunks)>;

using TeamMaker = std::function<std::unique_ptr<Team>(const Study& stage)>;

/// Does the runs whose results are empty, with a team for each stage, and returns whether all are done. `results` has
/// an entry for each run. The engine only decides how many runs go in a chunk.
bool run_study(const StagedStudy& study, const TeamMaker& make_team, EngineKind engine, RunResults& results,
               const Listener& listener);

}  // namespace warlife::lab
