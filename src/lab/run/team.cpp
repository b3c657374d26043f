#include "lab/run/team.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "core/limits.hpp"
#include "core/os/machine.hpp"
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
    const std::unique_ptr<Worker> worker = study_.make_worker(options_, [this] {
      if (stopping_) throw Cancelled{};
    });
    while (true) {
      std::unique_lock lock(mutex_);
      chunk_queued_.wait(lock, [&] { return stopping_ || !waiting_.empty(); });
      if (stopping_) return;
      const Chunk runs = waiting_.front();
      waiting_.pop_front();
      lock.unlock();
      Finished finished{runs.first, worker->work(runs)};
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
  int outstanding_ = 0;  ///< Spans submitted and not yet collected.
  std::vector<std::thread> threads_;

  std::mutex mutex_;
  std::condition_variable chunk_queued_;
  std::condition_variable chunk_finished_;
  std::atomic<bool> stopping_ = false;
  std::deque<Chunk> waiting_;
  std::vector<Finished> finished_;
  std::exception_ptr failure_;
};

}  // namespace

std::unique_ptr<Team> make_thread_team(const Study& study, const EngineOptions& options) {
  return std::make_unique<ThreadTeam>(study, options);
}

}  // namespace warlife::lab
