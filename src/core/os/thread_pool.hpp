#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "core/clock.hpp"

namespace warlife {

/// Threads that take numbered items from one queue. The caller takes items too, and waits only for threads that have
/// joined the job. So a thread that a busy machine fails to schedule holds nothing up.
class ThreadPool {
 public:
  /// Gets an item and the number of the thread, below threads().
  using Task = std::function<void(std::size_t item, int thread)>;

  /// They start with the first job of several items, since that takes longer than copying or stepping a small world.
  explicit ThreadPool(int threads) : threads_(std::max(1, threads)) {}
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  [[nodiscard]] int threads() const { return threads_; }

  /// Runs the task on the items from `first` up to `end`, starting them in order. After the deadline each thread stops
  /// when its item is finished; at least one is done. Returns the first item that was not done. If a task throws, no
  /// more items are started, and the first exception is passed on once all threads have stopped.
  std::size_t run(std::size_t first, std::size_t end, const Task& task,
                  Clock::time_point deadline = Clock::time_point::max());

 private:
  void worker_loop(int thread);
  void take_items(int thread);
  void start_workers();

  int threads_;
  bool has_started_ = false;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable finished_;
  bool open_ = false;  ///< Whether there is a job to join.
  const Task* task_ = nullptr;
  std::size_t end_ = 0;
  Clock::time_point deadline_;
  bool stopping_ = false;
  std::exception_ptr failure_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<std::uint64_t> jobs_ = 0;  ///< Counts calls of run(), and the end, so that a worker notices a new one.
  std::atomic<int> working_ = 0;         ///< The workers that are inside the current job.
  std::vector<std::thread> workers_;
};

}  // namespace warlife
