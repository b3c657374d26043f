#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>

#include "core/os/background.hpp"
#include "viewer/model/autosave.hpp"
#include "viewer/model/watch/picture_maker.hpp"

namespace warlife::viewer {

struct Notice {
  std::string text;
  bool is_error = false;
  std::exception_ptr error = nullptr;  ///< If it was thrown on the simulation's thread.
};

/// The thread that owns the world, and the queues to and from it. The window's thread calls the public members, and
/// only end() and the destructor wait for the simulation. In a browser the two share a thread; see Background.
class Simulation {
 public:
  using Order = std::function<void(Runner&)>;

  /// What the simulation has sent since the last take_news().
  struct News {
    std::shared_ptr<const Report> report;  ///< Null if there is none newer.
    std::vector<Notice> notices;
    std::vector<std::function<void()>> replies;  ///< To be run on the window's thread.
  };

  /// `wake` is called, on the simulation's thread, whenever there is news. `autosave` is that thread's until end().
  Simulation(EngineOptions options, Autosave& autosave, std::function<void()> wake);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  ~Simulation();

  /// Cancels any long order, carries out those that are left, finishes any recording, and joins the thread.
  void end();

  /// Queues an order. An error in it becomes a notice. Returns the number of orders given so far.
  std::uint64_t order(Order order);

  /// For an order: has the window's thread run the action.
  void reply(std::function<void()> action);
  /// For an order: opens a leftover world, and replays it to where it was left.
  void recover(Runner& runner, const Leftover& leftover);

  /// Makes the orders given so far stop early if they step or replay. They are still carried out otherwise.
  void cancel();

  void request(const Request& request);
  News take_news();

 private:
  Background::Due take_turn(bool is_last);
  void start_runner();
  void carry_out(const Order& order);

  /// Runs the action, and posts any exception as a notice. Returns whether it succeeded.
  bool attempt(const std::function<void()>& action);

  [[nodiscard]] Work work_of(const Runner& runner);
  void keep_work(const Runner& runner);

  void tell(Notice notice);
  void publish();
  void report(Runner& runner, bool at_once);
  void post(const std::function<void(News&)>& add);

  std::function<void()> wake_;

  std::mutex mutex_;
  std::deque<Order> orders_;
  std::atomic<std::uint64_t> orders_given_ = 0;
  std::atomic<std::uint64_t> cancelled_up_to_ = 0;  ///< The number of the last order that is cancelled.
  std::atomic<bool> ending_ = false;
  Request request_;
  bool request_is_new_ = false;
  News news_;

  // The simulation's thread alone uses these.
  EngineOptions options_;
  std::optional<Runner> runner_;
  Autosave& autosave_;
  std::uint64_t orders_begun_ = 0;
  PictureMaker picture_maker_;
  Report report_;
  std::shared_ptr<const Report> published_;
  std::string last_failure_;
  std::string told_fallback_;
  Clock::time_point reported_;
  Clock::time_point requested_;  ///< When a new request was last found.

  Background background_;
};

}  // namespace warlife::viewer
