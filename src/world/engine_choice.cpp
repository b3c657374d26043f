#include "world/engine_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cassert>

#include "circuit/circuit.hpp"
#include "core/cells/planes.hpp"
#include "core/os/machine.hpp"
#include "core/text.hpp"
#include "engine/remembered.hpp"
#include "warlife/version.hpp"

namespace warlife {
namespace {

/// From here on, a few hundred generations on `cpu` take as long as a GPU's start. A browser's `cpu` is far slower.
constexpr std::int64_t least_vast_cells = is_in_browser ? 1 << 22 : 1 << 28;

/// At which cells go from one engine to another.
constexpr double bytes_moved_per_second = 3e8;

/// In times a race's cost: the length of work that repays the first, and the least time before each other.
constexpr double length_for_first_race = 3;
constexpr double time_between_races = 50;

/// How much faster the second engine must be. Laps are short, so a small lead means nothing.
constexpr double least_lead = 1.1;

EngineKind other_than(EngineKind kind) { return kind == EngineKind::cpu ? gpu_engine().kind : EngineKind::cpu; }

}  // namespace

Seconds Workload::cost_of_race() const {
  return start_up + Seconds(2 * static_cast<double>(bytes) / bytes_moved_per_second);
}

Workload workload_of(const Scenario& scenario) {
  const double density = scenario.fill ? scenario.fill->density : 0;
  Workload workload;
  workload.key = fmt::format("{} {} {} {}", to_string(scenario.size), static_cast<int>(scenario.edges), density,
                             scenario.fill ? static_cast<int>(scenario.fill->layout) : -1);
  for (const Placement& pattern : scenario.patterns) workload.key += ' ' + to_string(pattern.cells.size());
  if (scenario.resumed) workload.key += fmt::format(" from {}", std::bit_width<std::uint64_t>(scenario.generation));
  workload.is_vast = (density > 0 || scenario.resumed) && scenario.edges != Edges::unbounded &&
                     scenario.size.area() >= least_vast_cells;
  workload.rules_key = kernel_key(scenario.rules);
  workload.bytes = Planes::bytes(scenario.size, scenario.rules.highest_state());
  return workload;
}

Workload workload_of_batches(std::string key) {
  return {.key = std::move(key), .start_up = Seconds(3), .lap = Seconds(1)};
}

EngineChoice::EngineChoice(EngineOptions options, Workload workload, Referee referee)
    : options_(std::move(options)), workload_(std::move(workload)), referee_(std::move(referee)) {
  if (options_.kind != EngineKind::automatic) return;
  is_automatic_ = options_.device.empty();
  options_.kind = is_automatic_ ? EngineKind::cpu : gpu_engine().kind;
  if (!is_automatic_) return;
  phase_ = Phase::waiting;
  if (!workload_.is_vast || !look_for_gpu()) return;
  options_.kind = remembered_winner().value_or(gpu_.is_discrete ? gpu_engine().kind : EngineKind::cpu);
}

std::optional<EngineChoice> EngineChoice::after_work(double work, Seconds time, double work_left) {
  if (phase_ == Phase::settled || is_hashing()) return std::nullopt;
  time = referee_.time(options_.kind, work, time);
  spent_ += time;
  lap_.work += work;
  lap_.time += time;
  if (work == 0 || lap_.time < workload_.lap) return std::nullopt;
  if (!lap_.is_warm) {
    lap_ = {.is_warm = true};
    return std::nullopt;
  }

  const double rate = lap_.work / lap_.time.count();
  if (phase_ == Phase::waiting) {
    if (!is_race_due(work_left) || !look_for_gpu()) return std::nullopt;
    // `cpu` takes the memory for its second copy only as it steps, when the GPU's world would be gone.
    if (options_.kind != EngineKind::cpu && 2 * workload_.bytes > available_memory()) {
      phase_ = Phase::settled;
      return std::nullopt;
    }
    const std::optional<EngineKind> winner = next_race_ ? std::nullopt : remembered_winner();
    return winner ? going_on(*winner, Phase::waiting) : going_on(options_.kind, Phase::first_lap);
  }
  if (phase_ == Phase::first_lap) {
    first_rate_ = rate;
    return going_on(other_than(options_.kind), Phase::second_lap);
  }
  const EngineKind winner = rate > least_lead * first_rate_ ? options_.kind : other_than(options_.kind);
  if (!has_raced_) Remembered("engines", question()).remember({std::string(to_string(winner))});
  EngineChoice next = going_on(winner, Phase::waiting);
  next.has_raced_ = true;
  return next;
}

EngineChoice EngineChoice::with_hashing(bool hashes) const {
  EngineChoice next = *this;
  if (!is_automatic_ || hashes == is_hashing()) return next;
  next.options_.kind = hashes ? EngineKind::hash : kind_before_hashing_;
  next.kind_before_hashing_ = options_.kind;
  next.lap_ = {};
  return next;
}

EngineChoice EngineChoice::after_failure(const std::exception& error) const {
  assert(may_fall_back());
  EngineChoice next = going_on(EngineKind::cpu, Phase::settled);
  next.fallback_reason_ = error.what();
  return next;
}

void EngineChoice::stay(const std::exception& error) {
  phase_ = Phase::settled;
  if (options_.kind == EngineKind::cpu) fallback_reason_ = error.what();
}

void EngineChoice::turn_to(Workload workload) {
  if (phase_ == Phase::settled || (workload.key == workload_.key && workload.rules_key == workload_.rules_key)) return;
  workload_ = std::move(workload);
  phase_ = Phase::waiting;
  lap_ = {};
  spent_ = {};
  next_race_.reset();
  has_raced_ = false;
}

void EngineChoice::turn_to(const RuleSet& rules) {
  Workload workload = workload_;
  workload.rules_key = kernel_key(rules);
  turn_to(std::move(workload));
}

/// Work of unknown length is taken to be as long as it has been.
bool EngineChoice::is_race_due(double work_left) const {
  if (next_race_) return spent_ >= *next_race_;
  return std::max(spent_, lap_.time * work_left / lap_.work) >= length_for_first_race * workload_.cost_of_race();
}

bool EngineChoice::look_for_gpu() {
  if (!gpu_.name.empty()) return true;
  gpu_ = referee_.find_gpu();
  fallback_reason_ = gpu_.problem;
  if (gpu_.name.empty()) phase_ = Phase::settled;
  return !gpu_.name.empty();
}

std::optional<EngineKind> EngineChoice::remembered_winner() const {
  const std::vector<std::string> words = Remembered("engines", question()).recall();
  for (const EngineKind kind : {gpu_engine().kind, EngineKind::cpu}) {
    if (!words.empty() && words.front() == to_string(kind)) return kind;
  }
  return std::nullopt;
}

std::string EngineChoice::question() const {
  return fmt::format("{} {} {} {} {}", version, gpu_.name, processor_name(),
                     options_.threads != 0 ? options_.threads : available_processors(),
                     workload_.key + workload_.rules_key);
}

EngineChoice EngineChoice::going_on(EngineKind kind, Phase phase) const {
  EngineChoice next = *this;
  next.options_.kind = kind;
  next.phase_ = phase;
  next.lap_ = {};
  if (phase == Phase::waiting) next.next_race_ = std::max(8 * spent_, time_between_races * workload_.cost_of_race());
  return next;
}

std::string fallback_text(std::string_view reason) {
  return fmt::format("going on with the cpu engine, because {} failed: {}", to_string(gpu_engine().kind), reason);
}

}  // namespace warlife
