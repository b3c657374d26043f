#pragma once

// Work that goes on beside the caller's. Where there are threads, it has one of its own. A browser's worker has only
// one: there such work is done in turns between the page's orders, and a long turn lets those in as it goes.

#include <functional>
#include <future>
#include <memory>
#include <optional>

#include "core/clock.hpp"

namespace warlife {

#ifdef __EMSCRIPTEN__
inline constexpr bool is_in_browser = true;
#else
inline constexpr bool is_in_browser = false;
#endif

/// Takes one turn of some work after another.
class Background {
 public:
  /// When the next turn is wanted; nothing to wait for a nudge.
  using Due = std::optional<Clock::time_point>;
  using Turn = std::function<Due(bool is_last)>;

  /// The first turn waits for a nudge.
  explicit Background(Turn turn);
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;
  ~Background();

  /// Asks for a turn that begins after this call.
  void nudge();

  /// Has a last turn taken, and waits for it.
  void end();

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// For a long turn to call every few milliseconds, wherever another thread could use what it shares.
void let_others_work();

/// Whether anything new can reach a turn while it lasts. If not, turns must be short.
bool can_turns_be_reached();

/// Starts a job on a thread of its own. A browser does it at once.
template <class Job>
auto in_background(Job job) {
  if constexpr (is_in_browser) {
    std::packaged_task<decltype(job())()> task(std::move(job));
    task();
    return task.get_future();
  } else {
    return std::async(std::launch::async, std::move(job));
  }
}

}  // namespace warlife
