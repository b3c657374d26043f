#include "viewer/model/sim/driver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include "core/finally.hpp"
#include "core/os/background.hpp"
#include "core/rules/factions.hpp"
#include "core/text.hpp"
#include "engine/shades.hpp"
#include "warlife/error.hpp"
#include "world/lens.hpp"

namespace warlife::viewer {
namespace {

/// The longest that a pass should keep the user waiting for a picture.
constexpr Seconds picture_time{0.08};

/// In generations a second. With a lens an order waits for about a pass, which in a slower world would be too long.
constexpr double least_rate_for_deep_passes = 2;

constexpr std::int64_t deepest_pass = 24;

/// A world that is too slow for its speed so many times in a row takes deep passes, as at full speed, and waits between
/// them if it must. It gives them up once they are so many times as fast as is needed.
constexpr int late_advances_of_a_lag = 4;
constexpr Seconds lagging_period{1};
constexpr Seconds lagging_period_with_lens{4};
constexpr double haste_that_ends_a_lag = 8;

/// While a larger world with more living cells runs, its maps are previews. Fewer are quick to count, and a sample
/// would miss some.
constexpr std::int64_t most_cells_to_count = 100'000'000;
constexpr std::uint64_t most_living_to_count = 5'000'000;

}  // namespace

void Driver::take_over(Timeline& timeline) {
  timeline_ = &timeline;
  measured_rate_ = 0;
  late_advances_ = 0;
  pacer_ = {};
  is_paced_ = false;
  lead_ = last_depth_ = 0;
  fast_forward_.reset();
  if (std::exchange(running_, false)) run();
}

void Driver::apply_request(const Request& request) {
  reduce_flicker_ = request.reduce_flicker;
  map_scale_ = request.map.scale;
}

void Driver::describe(Report& report) const {
  report.generation = shown();
  report.running = running_;
  if (!fast_forward_ || report.task) return;
  report.task = {fmt::format("Fast-forward to generation {}", with_commas(fast_forward_->last)),
                 static_cast<double>(generation() - fast_forward_->first) /
                     static_cast<double>(fast_forward_->last - fast_forward_->first)};
  if (report.generations_per_second > 0)
    report.task->left =
        Seconds(static_cast<double>(fast_forward_->last - generation()) / report.generations_per_second);
}

void Driver::interrupt(const std::function<void()>& action) {
  const auto mode = std::pair(running_, fast_forward_);
  action();
  std::tie(running_, fast_forward_) = mode;
}

bool Driver::flickers() const {
  return reduce_flicker_ && (fast_forward_ || (running_ && (speed_ == 0 || speed_ > 2))) && has_b0(world().rules());
}

bool Driver::shows_previews() const {
  const History::Row populations = world().history().latest();
  return is_moving() && !flickers() && world().edges() != Edges::unbounded &&
         std::reduce(populations.begin(), populations.end()) > most_living_to_count &&
         world().size().area() > most_cells_to_count;
}

void Driver::run() {
  if (!running_) timeline().begin_undo_step("Run");
  running_ = true;
  fast_forward_.reset();
  due_ = Clock::now();
}

void Driver::pause() {
  // At full speed the world was probably interrupted before the CellHistory took a sample, and the inspector could then
  // not say where a cell came from. Stepping for about 30 ms more takes one, and is too brief to notice.
  const bool at_full_speed = std::exchange(running_, false) && speed_ == 0;
  const auto more = std::min<std::int64_t>(CellHistory::reach, std::llround(measured_rate_ * 0.03));
  if (at_full_speed && !timeline().knows_origins() && more > 0 && generation() < max_generation - more)
    timeline().advance(more, [](double) { return true; });
  fast_forward_.reset();
}

void Driver::halt() {
  running_ = false;
  fast_forward_.reset();
}

void Driver::set_speed(double generations_per_second) {
  speed_ = generations_per_second;
  late_advances_ = 0;
  due_ = Clock::now();
}

void Driver::fast_forward(std::int64_t generations, bool runs_on) {
  if (generations > max_generation - generation()) throw InputError("generations run up to 10^15");
  halt();
  if (generations <= 0) return runs_on ? run() : void();
  runs_on_ = runs_on;
  timeline().begin_undo_step("Fast-forward");
  fast_forward_ = {generation(), generation() + generations};
}

bool Driver::jumps() const {
  return world().edges() == Edges::unbounded && (fast_forward_ || (running_ && speed_ >= least_jumping_speed));
}

bool Driver::lags() const { return late_advances_ >= late_advances_of_a_lag; }

bool Driver::looks_ahead() const {
  return running_ && (speed_ == 0 || lags()) && map_scale_ == 1 && !callbacks_.records() && !callbacks_.follows() &&
         can_turns_be_reached() && world().engine() != EngineKind::hash;
}

std::int64_t Driver::generation_to_show(Seconds frame) {
  if (!looks_ahead()) return generation();
  if (!is_paced_) return shown();
  const std::int64_t last = world().events().empty() ? max_generation : world().events().front().generation - 1;
  const std::int64_t due =
      std::min({pacer_.due(Clock::now(), shown(), flickers() ? Seconds(1) : frame), last, generation() + Lens::reach});
  return std::max(generation(), flickers() ? due / 2 * 2 : due);
}

void Driver::catch_up() {
  if (std::exchange(is_paced_, false)) due_ = Clock::now();
  const Finally finally([&] { lead_ = 0; });
  if (timeline_ == nullptr || shown() == generation() || timeline().needs_repair()) return;
  timeline().advance(shown() - generation(), [&](double) {
    callbacks_.report();
    return true;
  });
}

/// How many generations one advance() makes at full speed: about a quarter of a second's worth, rounded up to whole
/// CellHistory samples; less if no order could end it. While recording it is one frame's worth, and even, so that a B0
/// rule does not flicker.
std::int64_t Driver::generations_per_advance() const {
  const auto generations =
      std::llround(measured_rate_ * (callbacks_.records() || !can_turns_be_reached() ? 0.04 : 0.25));
  if (callbacks_.records()) return std::max<std::int64_t>(2, generations / 2 * 2);
  // One step of `hash` may take as long whatever its length, so it is given the whole way, and stopped at a landing.
  if (fast_forward_ && world().engine() == EngineKind::hash) return max_generation;
  // Without a lens, an exact map shows only the end of a pass, so a slow world gives up speed for shallow passes while
  // it is watched that closely. Their depth changes seldom, because that wakes every tile.
  const bool has_lens = looks_ahead() && measured_rate_ >= least_rate_for_deep_passes;
  const bool is_watched = !fast_forward_ && !has_lens && !(shows_previews() && map_scale_ >= least_preview_scale);
  for (const int depth : {2, 4, 12}) {
    if (is_watched && measured_rate_ * picture_time.count() < 2 * depth) return depth;
  }
  return round_up<std::int64_t>(std::max<std::int64_t>(1, generations), CellHistory::reach);
}

void Driver::advance(std::int64_t generations) {
  const std::int64_t first = generation();
  const auto start = Clock::now();
  // Get on to an even generation first. Passes have an even depth, so every later report is of an even one too.
  if (flickers() && first % 2 != 0) generations = 1;
  if (!std::exchange(is_paced_, looks_ahead()) && is_paced_) pacer_.start(start, first, speed_);
  const std::int64_t depth = std::min(generations, deepest_pass);
  if (std::exchange(last_depth_, depth) < depth && is_paced_) pacer_.expect(depth);
  // What a jump will take cannot be foreseen, so it is ended by the clock.
  const Seconds longest_jump(can_turns_be_reached() ? 0.4 : 0.06);
  const auto keep_going = [&, seen = first](double) mutable {
    const bool has_landed = std::exchange(seen, generation()) != generation();
    if (has_landed && is_paced_) pacer_.land(Clock::now(), generation());
    callbacks_.report();
    return !callbacks_.has_orders() && !(has_landed && jumps() && Clock::now() - start > longest_jump);
  };
  if (jumps()) timeline().expect(fast_forward_ ? fast_forward_->last - first : std::llround(10 * speed_));
  timeline().advance(generations, keep_going, jumps());
  if (jumps()) timeline().expect(0);
  if (generation() == first) return;
  measured_rate_ = static_cast<double>(generation() - first) / std::max(1e-6, Seconds(Clock::now() - start).count());
  if (!flickers() || generation() % 2 == 0) callbacks_.add_frame();
}

/// Steps at a limited speed, unless that is not due yet. Returns how long to wait.
Seconds Driver::keep_to_speed(std::int64_t most) {
  // The schedule may fall at most 100 ms behind, so a world that cannot keep up does not race to catch up later.
  const auto now = Clock::now();
  due_ = std::max(due_, now - std::chrono::milliseconds(100));
  constexpr Seconds least_wait{0.008};
  if (now < due_) return looks_ahead() ? least_wait : std::max<Seconds>(due_ - now, least_wait);
  const std::int64_t first = generation();
  // Jumps of one length share their work, and it is least if that is a power of two.
  auto due = jumps() ? static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(speed_ / 20)))
                     : 1 + static_cast<std::int64_t>(Seconds(now - due_).count() * speed_);
  if (lags()) {
    const Seconds period = looks_ahead() ? lagging_period_with_lens : lagging_period;
    const auto depth = round_up<std::int64_t>(std::llround(speed_ * period.count()), 2);
    due = std::max(due, std::min({deepest_pass, depth, generations_per_advance()}));
  }
  advance(std::min(most, flickers() ? round_up<std::int64_t>(due, 2) : due));
  if (generation() == first) return {};
  due_ += std::chrono::duration_cast<Clock::duration>(Seconds(static_cast<double>(generation() - first) / speed_));
  const bool is_late = measured_rate_ < speed_ * (lags() ? haste_that_ends_a_lag : 1);
  late_advances_ = is_late ? std::min(late_advances_ + 1, late_advances_of_a_lag) : 0;
  return {};
}

std::optional<Seconds> Driver::work() {
  if (!is_moving()) return std::nullopt;
  if (std::exchange(measured_jumps_, jumps()) != jumps()) measured_rate_ = 0;
  const std::int64_t left = (fast_forward_ ? fast_forward_->last : max_generation) - generation();
  if (fast_forward_ || speed_ == 0) {
    advance(std::min(generations_per_advance(), left));
  } else if (const Seconds wait = keep_to_speed(left); wait > Seconds(0)) {
    return wait;
  }
  if (generation() == (fast_forward_ ? fast_forward_->last : max_generation)) fast_forward_&& runs_on_ ? run() : halt();
  return Seconds(0);
}

}  // namespace warlife::viewer
