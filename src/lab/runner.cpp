// The caller's thread cuts a stage's unfinished runs into chunks, hands them to a team while it has room, and collects
// the results. A team is this process's threads, or those of every rank (cluster/rank_team.cpp).

#include "lab/runner.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <span>
#include <stdexcept>
#include <thread>
#include <utility>

#include "core/arithmetic.hpp"
#include "core/limits.hpp"
#include "core/os/machine.hpp"
#include "lab/nursery.hpp"
#include "world/engines.hpp"

namespace warlife::lab {
namespace {

/// Thrown through a worker to abandon its chunk when the team is destroyed.
struct Cancelled {};

/// The caller's thread queues chunks in `waiting_`. Each worker's thread takes one at a time, and puts its results in
/// `finished_`. A thread is started with each of the first chunks, until there are `workers_`.
class ThreadTeam final : public Team {
 public:
  ThreadTeam(const Study& study, EngineOptions options) : study_(study), options_(std::move(options)) {
    const int threads = options_.threads != 0 ? options_.threads : available_processors();
    const bool one_worker = traits_of(options_.kind).takes_device || study.shares_worlds();
    check_memory(study.worker_bytes(), "a world of this study");
    const std::int64_t fitting = std::max<std::int64_t>(1, available_memory() / 2 / study.worker_bytes());
    workers_ = one_worker ? 1 : static_cast<int>(std::min({std::int64_t{threads}, study.runs(), fitting}));
    options_.threads = threads / workers_;
  }

  ~ThreadTeam() override {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    chunk_queued_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  [[nodiscard]] int workers() const override { return workers_; }
  [[nodiscard]] bool has_room() const override { return outstanding_ < chunks_per_worker * workers_; }

  void submit(Chunk runs) override {
    if (std::ssize(threads_) < workers_) threads_.emplace_back(&ThreadTeam::work, this);
    ++outstanding_;
    const std::lock_guard lock(mutex_);
    waiting_.push_back(runs);
    chunk_queued_.notify_one();
  }

  std::vector<Finished> collect(Seconds timeout) override {
    std::unique_lock lock(mutex_);
    chunk_finished_.wait_for(lock, timeout, [&] { return !finished_.empty() || failure_; });
    if (finished_.empty() && failure_) std::rethrow_exception(failure_);
    outstanding_ -= static_cast<int>(finished_.size());
    return std::exchange(finished_, {});
  }

 private:
  void work() try {
    const auto check_stop = [this] {
      if (stopping_) throw Cancelled{};
    };
    Worker worker{{options_, check_stop}, {options_, check_stop}};
    while (true) {
      std::unique_lock lock(mutex_);
      chunk_queued_.wait(lock, [&] { return stopping_ || !waiting_.empty(); });
      if (stopping_) return;
      const Chunk runs = waiting_.front();
      waiting_.pop_front();
      lock.unlock();
      Finished finished{runs.first, study_.play(runs, worker)};
      lock.lock();
      finished_.push_back(std::move(finished));
      chunk_finished_.notify_one();
    }
  } catch (...) {
    const std::lock_guard lock(mutex_);
    if (!failure_) failure_ = std::current_exception();
    chunk_finished_.notify_one();
  }

  const Study& study_;
  EngineOptions options_;
  int workers_;
  int outstanding_ = 0;  ///< Chunks submitted and not yet collected.
  std::vector<std::thread> threads_;

  std::mutex mutex_;
  std::condition_variable chunk_queued_;
  std::condition_variable chunk_finished_;
  std::atomic<bool> stopping_ = false;
  std::deque<Chunk> waiting_;
  std::vector<Finished> finished_;
  std::exception_ptr failure_;
};

/// How many runs to put in the chunk that starts at run `first`, when `left` are still to be handed out. It is enough
/// to keep the engine busy for a fraction of a second, and fewer towards the end so that the workers finish together.
std::int64_t chunk_length(const Study& study, EngineKind engine, std::int64_t first, std::int64_t left, int workers) {
  const double cells_per_chunk = traits_of(engine).cells_per_chunk;
  if (cells_per_chunk == 0 || study.shares_worlds()) return 1;
  constexpr std::int64_t vector_worlds = 8;  // the most worlds that a batch steps in one vector
  const double fitting = std::clamp(cells_per_chunk / std::max(1.0, study.cells(first)), 1.0, 4096.0);
  const std::int64_t even = ceil_div(left, std::int64_t{workers});
  const std::int64_t share = workers == 1 ? left : ceil_div(even, 2);
  const std::int64_t length =
      std::min(round_up(std::min(static_cast<std::int64_t>(fitting), share), vector_worlds), even);
  // If it can, the chunk ends where a group of runs that share a kernel ends.
  const std::int64_t beyond = (first + length) % study.runs_per_kernel();
  return beyond < length ? length - beyond : length;
}

/// `results` are the stage's own, and start at run `offset` of the staged study. `done` counts the runs of all stages.
bool run_stage(const Study& stage, const EngineOptions& options, std::span<RunResult> results, std::int64_t offset,
               std::int64_t& done, const StudyHooks& hooks) {
  std::int64_t unassigned = std::ssize(results) - std::ranges::count_if(results, &RunResult::is_done);
  if (unassigned == 0) return true;
  const std::unique_ptr<Team> team = hooks.make_team(stage, options);
  auto next = results.begin();
  for (const std::int64_t done_at_end = done + unassigned; done < done_at_end;) {
    while (unassigned > 0 && team->has_room()) {
      const auto first = std::ranges::find_if_not(next, results.end(), &RunResult::is_done);
      const std::int64_t run = first - results.begin();
      const std::int64_t length = chunk_length(stage, options.kind, run, unassigned, team->workers());
      next = std::ranges::find_if(first, first + length, &RunResult::is_done);
      team->submit({run, next - first});
      unassigned -= next - first;
    }
    for (Finished& finished : team->collect(Seconds(0.05))) {
      const auto place = results.begin() + finished.first;
      finished.first += offset;
      hooks.on_finished(finished);
      done += std::ssize(finished.results);
      std::ranges::move(finished.results, place);
    }
    if (!hooks.on_progress(done)) return false;
  }
  return true;
}

}  // namespace

std::unique_ptr<Team> make_thread_team(const Study& study, const EngineOptions& options) {
  return std::make_unique<ThreadTeam>(study, options);
}

bool run_study(const StagedStudy& study, const EngineChoice& choice, RunResults& results, const StudyHooks& hooks) try {
  std::int64_t done = std::ranges::count_if(results, &RunResult::is_done);
  hooks.on_start(choice, done);
  for (std::int64_t first = 0; first < study.runs();) {
    const std::shared_ptr<const Study> stage = study.stage(first, results);
    if (!run_stage(*stage, choice.options, std::span(results).subspan(first, stage->runs()), first, done, hooks)) break;
    first += stage->runs();
  }
  return done == study.runs();
} catch (const std::runtime_error& error) {
  if (!choice.may_fall_back) throw;
  return run_study(study, choice.after_failure(error), results, hooks);
}

}  // namespace warlife::lab
