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

/// One engine's turn at a study. It lasts until the runs are done, the caller stops it, or the choice moves on.
class Turn {
 public:
  Turn(const StagedStudy& study, EngineChoice& choice, RunResults& results, const StudyHooks& hooks)
      : study_(study), choice_(choice), results_(results), hooks_(hooks) {
    for (std::int64_t run = 0; run < study.runs(); ++run) {
      done_ += static_cast<int>(results[run].is_done());
      if (!results[run].is_done() && choice.may_change()) cells_left_ += study.cells(run);
    }
  }

  /// Returns the choice to go on with, if the study should.
  std::optional<EngineChoice> take() {
    hooks_.on_start(choice_, done_);
    timed_from_ = Clock::now();
    for (std::int64_t first = 0; first < study_.runs();) {
      const std::shared_ptr<const Study> stage = study_.stage(first, results_);
      if (!run_stage(*stage, first)) break;
      first += stage->runs();
    }
    return next_;
  }

 private:
  /// The stage starts at run `offset` of the study. Returns whether to go on.
  bool run_stage(const Study& stage, std::int64_t offset) {
    const std::span results = std::span(results_).subspan(offset, stage.runs());
    std::int64_t unassigned = std::ssize(results) - std::ranges::count_if(results, &RunResult::is_done);
    if (unassigned == 0) return true;
    const std::unique_ptr<Team> team = hooks_.make_team(stage, choice_.options());
    auto next = results.begin();
    for (const std::int64_t done_at_end = done_ + unassigned; done_ < done_at_end;) {
      while (unassigned > 0 && team->has_room()) {
        const auto first = std::ranges::find_if_not(next, results.end(), &RunResult::is_done);
        const std::int64_t run = first - results.begin();
        const std::int64_t length = chunk_length(stage, choice_.options().kind, run, unassigned, team->workers());
        next = std::ranges::find_if(first, first + length, &RunResult::is_done);
        team->submit({run, next - first});
        unassigned -= next - first;
      }
      for (Finished& finished : team->collect(Seconds(0.05))) {
        finished.first += offset;
        hooks_.on_finished(finished);
        done_ += std::ssize(finished.results);
        for (std::int64_t run = 0; run < std::ssize(finished.results); ++run)
          untimed_cells_ += study_.cells(finished.first + run);
        ++untimed_chunks_;
        std::ranges::move(finished.results, results_.begin() + finished.first);
      }
      if (!hooks_.on_progress(done_) || (untimed_chunks_ >= team->workers() && must_move())) return false;
    }
    return true;
  }

  /// Workers finish their chunks at much the same time, so a rate is told only for as many chunks as there are workers.
  bool must_move() {
    const double cells = std::exchange(untimed_cells_, 0);
    untimed_chunks_ = 0;
    cells_left_ -= cells;
    const auto now = Clock::now();
    const std::string reason = choice_.fallback_reason();
    EngineChoice next = choice_.after_work(cells, now - std::exchange(timed_from_, now), cells_left_).value_or(choice_);
    const bool is_news = next.options().kind != choice_.options().kind || next.fallback_reason() != reason;
    if (is_news && done_ < study_.runs()) {
      next_ = std::move(next);
    } else if (!is_news) {
      choice_ = std::move(next);
    }
    return next_.has_value();
  }

  const StagedStudy& study_;
  EngineChoice& choice_;
  RunResults& results_;
  const StudyHooks& hooks_;
  std::int64_t done_ = 0;
  double cells_left_ = 0;
  double untimed_cells_ = 0;
  int untimed_chunks_ = 0;
  Clock::time_point timed_from_;
  std::optional<EngineChoice> next_;
};

}  // namespace

std::unique_ptr<Team> make_thread_team(const Study& study, const EngineOptions& options) {
  return std::make_unique<ThreadTeam>(study, options);
}

bool run_study(const StagedStudy& study, EngineChoice choice, RunResults& results, const StudyHooks& hooks) {
  std::vector<bool> was_done_before_gpu;
  while (true) {
    const bool is_on_gpu = traits_of(choice.options().kind).takes_device;
    if (is_on_gpu && was_done_before_gpu.empty())
      std::ranges::transform(results, std::back_inserter(was_done_before_gpu), &RunResult::is_done);
    try {
      const std::optional<EngineChoice> next = Turn(study, choice, results, hooks).take();
      if (!next) return std::ranges::all_of(results, &RunResult::is_done);
      choice = *next;
    } catch (const std::runtime_error& error) {
      if (is_on_gpu && is_wrong_result(error)) {
        // An audit is a sample, so the runs that passed theirs may be wrong too, and so may any that build on them.
        for (std::size_t run = 0; run < results.size(); ++run) {
          if (!was_done_before_gpu[run]) results[run] = {};
        }
        hooks.on_dropped();
      }
      if (!choice.may_fall_back()) throw;
      choice = choice.after_failure(error);
    }
  }
}

}  // namespace warlife::lab
