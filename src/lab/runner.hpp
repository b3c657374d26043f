#pragma once

#include <functional>

#include "core/clock.hpp"
#include "lab/study.hpp"
#include "world/engine_choice.hpp"
#include "world/engines.hpp"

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

/// How the caller of run_study() takes part. All are called on its own thread.
struct StudyHooks {
  /// Is given the number of runs that are done, several times a second. Returns whether to go on.
  std::function<bool(std::int64_t done)> on_progress = [](std::int64_t) { return true; };

  /// Is called before any work, and again if another engine takes over.
  std::function<void(const EngineChoice& choice, std::int64_t done)> on_start = [](const auto&, std::int64_t) {};

  std::function<void(const Finished& chunk)> on_finished = [](const Finished&) {};

  /// Is called after a GPU has given a wrong result, when all the runs that were finished since its first use have been
  /// dropped.
  std::function<void()> on_dropped = [] {};

  /// Makes the team for each stage.
  std::function<std::unique_ptr<Team>(const Study&, const EngineOptions&)> make_team = make_thread_team;
};

/// Does the runs that are not done, and returns whether all now are. `results` has an entry for each run. If a GPU
/// fails, `cpu` takes over, provided that the choice may fall back. If it has given a wrong result, the runs since its
/// first use are dropped in any case.
bool run_study(const StagedStudy& study, EngineChoice choice, RunResults& results, const StudyHooks& hooks = {});

}  // namespace warlife::lab
