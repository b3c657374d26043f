#include "core/os/background.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace warlife {

struct Background::State {
  std::mutex mutex;
  std::condition_variable changed;
  bool is_nudged = false;
  bool is_ending = false;
  std::thread thread;

  void take_turns(const Turn& turn) {
    Due due;
    for (bool is_last = false; !is_last; due = turn(is_last)) {
      std::unique_lock lock(mutex);
      const auto is_wanted = [&] { return is_nudged || is_ending; };
      due ? static_cast<void>(changed.wait_until(lock, *due, is_wanted)) : changed.wait(lock, is_wanted);
      is_nudged = false;
      is_last = is_ending;
    }
  }

  void raise(bool& flag) {
    const std::lock_guard lock(mutex);
    flag = true;
    changed.notify_one();
  }
};

Background::Background(Turn turn) : state_(std::make_shared<State>()) {
  state_->thread = std::thread(&State::take_turns, state_.get(), std::move(turn));
}

Background::~Background() { end(); }

void Background::nudge() { state_->raise(state_->is_nudged); }

void Background::end() {
  state_->raise(state_->is_ending);
  if (state_->thread.joinable()) state_->thread.join();
}

void let_others_work() {}
bool can_turns_be_reached() { return true; }

}  // namespace warlife
