#include <algorithm>
#include <list>
#include <utility>
#include <vector>

#include "core/os/background.hpp"
#include "core/os/host_browser.hpp"

WARLIFE_FROM_HOST(ask_for_turns) void host_ask_for_turns();
WARLIFE_FROM_HOST(serve_page) void host_serve_page();  // waits, if it can
WARLIFE_FROM_HOST(can_wait) bool host_can_wait();

namespace warlife {
namespace {

struct Work {
  Background::Turn turn;
  Background::Due due;
};

std::list<std::weak_ptr<Work>> all_work;

}  // namespace

struct Background::State : Work {};

Background::Background(Turn turn) : state_(std::make_shared<State>(State{{std::move(turn), {}}})) {
  all_work.push_back(state_);
}

Background::~Background() { end(); }

void Background::nudge() {
  state_->due = Clock::time_point::min();
  host_ask_for_turns();
}

void Background::end() {
  if (const Turn turn = std::exchange(state_->turn, nullptr)) turn(true);
}

void let_others_work() { host_serve_page(); }
bool can_turns_be_reached() { return host_can_wait(); }

/// Takes each turn that is due. Returns the seconds until the next, or -1 if there is none.
WARLIFE_FOR_HOST(take_turns) double take_turns() {
  const auto earlier = [](Background::Due one, Background::Due other) {
    return !one || (other && other < one) ? other : one;
  };
  std::erase_if(all_work, [](const std::weak_ptr<Work>& work) { return work.expired(); });
  for (const std::weak_ptr<Work>& listed : all_work) {
    const std::shared_ptr<Work> work = listed.lock();
    if (!work || !work->turn || !work->due || *work->due > Clock::now()) continue;
    work->due.reset();
    const Background::Due asked = work->turn(false);
    work->due = earlier(work->due, asked);  // it may have been nudged meanwhile
  }
  Background::Due next;
  for (const std::weak_ptr<Work>& listed : all_work) {
    if (const std::shared_ptr<Work> work = listed.lock(); work && work->turn) next = earlier(next, work->due);
  }
  const Clock::time_point now = Clock::now();
  return next ? Seconds(std::max(*next, now) - now).count() : -1;
}

}  // namespace warlife
