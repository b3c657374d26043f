#include "core/os/thread_pool.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

namespace warlife {
namespace {

/// Spins briefly before a thread goes to sleep. Jobs follow one another within microseconds, and waking takes longer.
template <class Condition>
void spin_until(Condition condition) {
  const auto end = Clock::now() + std::chrono::microseconds(500);
  while (!condition() && Clock::now() < end) std::this_thread::yield();
}

}  // namespace

void ThreadPool::start_workers() try {
  has_started_ = true;
  for (int thread = 1; thread < threads_; ++thread) workers_.emplace_back(&ThreadPool::worker_loop, this, thread);
} catch (const std::system_error&) {
  // The threads that there are take all the items.
}

ThreadPool::~ThreadPool() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    ++jobs_;
  }
  posted_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

std::size_t ThreadPool::run(std::size_t first, std::size_t end, const Task& task, Clock::time_point deadline) {
  if (first >= end) return end;
  if (first + 1 == end) {
    task(first, 0);
    return end;
  }
  if (!has_started_) start_workers();
  {
    const std::lock_guard lock(mutex_);
    task_ = &task;
    next_ = first;
    end_ = end;
    deadline_ = deadline;
    open_ = true;
    ++jobs_;
  }
  posted_.notify_all();
  take_items(0);

  const auto all_finished = [&] { return working_ == 0; };
  spin_until(all_finished);
  std::unique_lock lock(mutex_);
  open_ = false;
  finished_.wait(lock, all_finished);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  return std::min<std::size_t>(next_, end);
}

void ThreadPool::take_items(int thread) {
  try {
    for (std::size_t item = next_++; item < end_; item = next_++) {
      (*task_)(item, thread);
      if (Clock::now() >= deadline_) return;
    }
  } catch (...) {
    const std::lock_guard lock(mutex_);
    if (!failure_) failure_ = std::current_exception();
    next_ = end_;
  }
}

void ThreadPool::worker_loop(int thread) {
  for (std::uint64_t seen = 0;;) {
    const auto has_new_job = [&] { return jobs_ != seen; };
    spin_until(has_new_job);
    std::unique_lock lock(mutex_);
    posted_.wait(lock, has_new_job);
    if (stopping_) return;
    seen = jobs_;
    if (!open_) continue;
    ++working_;
    lock.unlock();
    take_items(thread);
    lock.lock();
    if (--working_ == 0) finished_.notify_one();
  }
}

}  // namespace warlife
