#pragma once

// Which engine `automatic` takes, for a world, a study or a batch.
//
// A GPU can be slower than `cpu`, as on a small world, a sparse plane or a laptop, and it takes a second or two to
// start. So work starts on `cpu`, unless it is vast and there is a discrete GPU. Once the work looks long enough to
// repay it, the engines race: each does the real work for a lap, and the faster goes on. The first race's winner is
// remembered, and spares a later run that race. Worlds change as they age, so there are further races, ever more
// rarely.
//
// An unbounded world may also go to `hash` and back, when a HashRace says so. The other races wait meanwhile.

#include <functional>
#include <optional>
#include <string>

#include "core/os/background.hpp"
#include "engine/engine.hpp"
#include "warlife/engines.hpp"
#include "warlife/scenario.hpp"
#include "world/engines.hpp"

namespace warlife {

struct Workload {
  /// Together these are equal for work that the same engine will be faster at.
  std::string key;
  bool is_vast = false;
  std::string rules_key = {};

  std::int64_t bytes = 0;                     ///< That move with it, on this node.
  Seconds start_up{is_in_browser ? 0.5 : 2};  ///< Of the other engine, roughly.
  Seconds lap{0.25};                          ///< Long enough to tell an engine's rate from the work that it reports.

  [[nodiscard]] Seconds cost_of_race() const;
};

Workload workload_of(const Scenario& scenario);

/// For what is said of the machine, and not of some work: a vast world of which nothing is remembered.
inline Workload any_vast_world() { return {"", true}; }

/// Work in many small worlds, which is reported in large pieces.
Workload workload_of_batches(std::string key);

/// What a choice learns from outside. Tests put their own machine and speeds here.
struct Referee {
  std::function<FoundGpu()> find_gpu = warlife::find_gpu;
  std::function<Seconds(EngineKind, double work, Seconds measured)> time = [](EngineKind, double, Seconds measured) {
    return measured;
  };
};

class EngineChoice {
 public:
  /// Only an automatic choice races and falls back. Naming a device counts as naming `gl`.
  EngineChoice(EngineOptions options, Workload workload = {}, Referee referee = {});

  /// Their kind is never `automatic`.
  [[nodiscard]] const EngineOptions& options() const { return options_; }

  [[nodiscard]] bool may_change() const { return phase_ != Phase::settled; }
  [[nodiscard]] bool is_timing_laps() const {
    return (phase_ == Phase::first_lap || phase_ == Phase::second_lap) && !is_hashing();
  }
  [[nodiscard]] bool may_fall_back() const {
    return is_automatic_ && options_.kind != EngineKind::cpu && !is_hashing();
  }

  [[nodiscard]] bool may_hash(Edges edges) const { return is_automatic_ && edges == Edges::unbounded; }
  [[nodiscard]] bool is_hashing() const { return options_.kind == EngineKind::hash; }

  /// On `hash`, or on the engine that it had before. A named engine stays.
  [[nodiscard]] EngineChoice with_hashing(bool hashes) const;

  /// Why it is `cpu` although the machine has a GPU that might be faster.
  [[nodiscard]] const std::string& fallback_reason() const { return fallback_reason_; }

  /// Notes work that has been done, in any unit. `work_left` is what is known to come. If it returns a choice, the
  /// caller goes on with that one: it moves the work if the engine is another, and has it ready for a long run.
  std::optional<EngineChoice> after_work(double work, Seconds time, double work_left);

  /// `cpu` for good, after an error on the GPU.
  [[nodiscard]] EngineChoice after_failure(const std::exception& error) const;

  /// Keeps the engine for good, because the work could not be moved.
  void stay(const std::exception& error);

  /// Keeps the engine until the new work has had its own race.
  void turn_to(Workload workload);
  void turn_to(const RuleSet& rules);

 private:
  enum class Phase { waiting, first_lap, second_lap, settled };

  struct Lap {
    double work = 0;
    Seconds time{};
    bool is_warm = false;  ///< Compiling, and a GPU's first dispatches, are not counted.
  };

  [[nodiscard]] bool is_race_due(double work_left) const;
  bool look_for_gpu();
  [[nodiscard]] std::optional<EngineKind> remembered_winner() const;
  [[nodiscard]] std::string question() const;
  [[nodiscard]] EngineChoice going_on(EngineKind kind, Phase phase) const;

  EngineOptions options_;
  EngineKind kind_before_hashing_ = EngineKind::cpu;
  bool is_automatic_ = false;
  std::string fallback_reason_;
  Workload workload_;
  Referee referee_;
  FoundGpu gpu_;
  Phase phase_ = Phase::settled;
  bool has_raced_ = false;
  Lap lap_;
  double first_rate_ = 0;
  Seconds spent_{};
  std::optional<Seconds> next_race_;  ///< By `spent_`, once there has been a winner.
};

/// The message that tells the user about a fallback.
std::string fallback_text(std::string_view reason);

}  // namespace warlife
