#include "viewer/model/sim/simulation.hpp"

#include <tuple>
#include <utility>

#include "core/os/machine.hpp"
#include "core/text.hpp"
#include "world/engine_choice.hpp"

namespace warlife::viewer {

namespace {

/// Each report costs pictures and a frame, so a fast-forward sends few, unless the user asks to see something else.
constexpr Seconds progress_interval{0.33};

/// So it is in the middle of a long pass, when a report would only cost the window a frame.
bool shows_the_same(const Report& report, const Report& other) {
  const auto shown = [](const Report& of) {
    return std::tie(of.orders_done, of.running, of.generation, of.engine, of.map, of.overview, of.inspection, of.chart);
  };
  return !report.task && !other.task && shown(report) == shown(other);
}

}  // namespace

Simulation::Simulation(EngineOptions options, Autosave& autosave, std::function<void()> wake)
    : wake_(std::move(wake)),
      options_(std::move(options)),
      autosave_(autosave),
      background_([this](bool is_last) { return take_turn(is_last); }) {}

Simulation::~Simulation() { end(); }

void Simulation::end() {
  cancel();
  ending_ = true;
  background_.end();
}

std::uint64_t Simulation::order(Order order) {
  const std::lock_guard lock(mutex_);
  orders_.push_back(std::move(order));
  background_.nudge();
  return ++orders_given_;
}

void Simulation::cancel() { cancelled_up_to_ = orders_given_.load(); }

void Simulation::request(const Request& request) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(request_, request) == request) return;
  request_is_new_ = true;
  background_.nudge();
}

Simulation::News Simulation::take_news() {
  const std::lock_guard lock(mutex_);
  return std::exchange(news_, {});
}

void Simulation::post(const std::function<void(News&)>& add) {
  {
    const std::lock_guard lock(mutex_);
    add(news_);
  }
  wake_();
}

void Simulation::reply(std::function<void()> action) {
  post([&](News& news) { news.replies.push_back(std::move(action)); });
}

void Simulation::tell(Notice notice) {
  post([&](News& news) { news.notices.push_back(std::move(notice)); });
}

bool Simulation::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::bad_alloc&) {
    last_failure_ = "out of memory";
    tell({last_failure_, true, std::current_exception()});
  } catch (const std::exception& error) {
    last_failure_ = error.what();
    // A lost world is replayed on another engine, and the user is told of that.
    const bool is_mended = dynamic_cast<const DeviceLost*>(&error) != nullptr && runner_->is_lost();
    if (!is_mended) tell({last_failure_, true, std::current_exception()});
  }
  return false;
}

Work Simulation::work_of(const Runner& runner) {
  const Document& document = *runner.document();
  const Timeline& timeline = document.timeline();
  Work work{document.name(), document.has_unsaved_edits()};
  work.document = document.serial();
  work.start = timeline.shared_start();
  work.journal = timeline.journal();
  work.position = timeline.position();
  const std::lock_guard lock(mutex_);
  work.presentation =
      request_.world_number == runner.world_number() ? request_.presentation : timeline.start().presentation;
  return work;
}

/// Call only between orders and steps, when the world is at a moment that the journal knows.
void Simulation::keep_work(const Runner& runner) {
  if (runner.document() != nullptr) attempt([&] { autosave_.keep(work_of(runner)); });
}

void Simulation::recover(Runner& runner, const Leftover& leftover) {
  std::unique_ptr<JournalFile> file = claim(leftover);
  Work work;
  runner.open("Recovering " + leftover.summary.name, [&] {
    work = file->read();
    if (!work.start) throw InputError(leftover.file.string() + ": it holds no world");
    Opening opening{work.name, *std::exchange(work.start, nullptr), {}};
    opening.scenario.presentation = work.presentation;
    return opening;
  });
  const bool was_cut_short = file->was_cut_short();
  // However far the replay gets, the file keeps the generation that it has until the user does something.
  const auto adopt = [&] { autosave_.adopt(std::move(file), work_of(runner)); };
  try {
    runner.recover(std::move(work.journal), std::move(work.position));
  } catch (...) {
    adopt();
    throw;
  }
  adopt();
  std::string text = is_in_browser ? "" : "Recovered. It is in no file of yours yet: Ctrl+S saves it.";
  if (was_cut_short) text += "\nThe end of the journal was damaged, so the last edits may be missing.";
  if (runner.timeline().redo_name() == "Recovery") text = "Stopped on the way. Redo goes on from here.";
  if (!text.empty()) tell({std::string(trim(text))});
}

void Simulation::report(Runner& runner, bool at_once) {
  let_others_work();
  Request request;
  {
    const std::lock_guard lock(mutex_);
    request = request_;
    if (std::exchange(request_is_new_, false)) requested_ = Clock::now();
  }
  runner.apply_request(request);
  // The next call may be a whole slice away, so a report that is nearly due is made now.
  const auto start = Clock::now();
  const bool is_left_to_work = runner.driver().is_fast_forwarding() && requested_ < reported_;
  if (ending_ ||
      (!at_once && start - reported_ < (is_left_to_work ? progress_interval : Seconds(0.7 * request.frame_seconds))))
    return;
  reported_ = start;
  attempt([&] { picture_maker_.update(runner, request, report_); });  // a picture that fails stops nothing else
  if (!at_once && runner.driver().is_moving() && published_ && shows_the_same(report_, *published_)) return;
  publish();
  if (at_once) let_others_work();  // what follows may be long
}

void Simulation::publish() {
  if (std::exchange(told_fallback_, report_.fallback_reason) != report_.fallback_reason && !told_fallback_.empty())
    tell({"Note: " + fallback_text(told_fallback_)});
  published_ = std::make_shared<const Report>(report_);
  post([&](News& news) { news.report = published_; });
}

void Simulation::start_runner() {
  lower_thread_priority();
  runner_.emplace(options_, Runner::Callbacks{[this](bool at_once) { report(*runner_, at_once); },
                                              [this] { return ending_ || orders_given_ > orders_begun_; },
                                              [this] { return cancelled_up_to_ >= orders_begun_; },
                                              [this](std::string text) { tell({std::move(text)}); }});
}

/// An order during which the world is lost is carried out again, from where it began.
void Simulation::carry_out(const Order& order) {
  constexpr std::size_t most_failures = 16;
  Runner& runner = *runner_;
  ++orders_begun_;
  const int world_number = runner.world_number();
  const Moment before = runner.document() != nullptr ? runner.timeline().now() : Moment();
  bool is_done = attempt([&] { order(runner); });
  if (!is_done && runner.is_lost() && runner.world_number() == world_number) {
    runner.timeline().mark_damaged_since(before);
    is_done = attempt([&] {
      runner.repair();
      order(runner);
    });
  }
  if (!is_done) {
    report_.failures[orders_begun_] = last_failure_;
    if (report_.failures.size() > most_failures) report_.failures.erase(report_.failures.begin());
    attempt([&] { runner.repair(); });
  }
  keep_work(runner);
  report_.orders_done = orders_begun_;
}

/// Follows an order or a new request, or comes when a step or a picture is due. It carries out the orders, steps for a
/// while, and reports.
Background::Due Simulation::take_turn(bool is_last) {
  if (!runner_) start_runner();
  Runner& runner = *runner_;
  const bool is_past_repair = runner.is_lost() && !attempt([&] { runner.repair(); });
  std::deque<Order> orders;
  {
    const std::lock_guard lock(mutex_);
    std::swap(orders, orders_);
  }
  if (!orders.empty()) attempt([&] { runner.driver().catch_up(); });
  for (const Order& order : orders) carry_out(order);
  if (is_last) {
    attempt([&] { runner.finish_recording(); });
    runner_.reset();
    return std::nullopt;
  }

  Background::Due due;
  const bool succeeded = attempt([&] {
    if (!orders.empty() && runner.driver().is_moving()) report(runner, false);
    const std::optional<Seconds> wait = ending_ ? std::nullopt : runner.driver().work();
    if (wait) due = Clock::now() + std::chrono::duration_cast<Clock::duration>(*wait);
    // Report at once if the thread is about to sleep for long, or the window would be left with a stale report.
    report(runner, wait != Seconds(0) && (!wait || *wait > Seconds(0.03)));
    if (const auto picture = picture_maker_.next_due(); picture && !ending_) {
      const auto soonest =
          std::max(*picture, reported_ + std::chrono::milliseconds(runner.driver().is_moving() ? 25 : 0));
      due = std::min(soonest, due.value_or(soonest));
    }
  });
  keep_work(runner);
  if (runner.is_lost() && !is_past_repair) return Clock::now();
  if (succeeded) return due;
  runner.driver().halt();
  attempt([&] { runner.repair(); });
  runner.describe(report_);
  publish();
  return std::nullopt;
}

}  // namespace warlife::viewer
