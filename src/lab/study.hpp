#pragma once

// A study is a numbered list of runs. studies/ has the kinds, runner.hpp does the runs, and findings.hpp reports.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lab/results.hpp"
#include "warlife/scenario.hpp"

namespace warlife::lab {

/// The most generations in a run of a study.
inline constexpr std::int64_t max_run_generations = 10'000'000;

/// A value for some factions: for those that are named, or with no names for all.
template <class Value>
struct Named {
  std::string names;
  Value value{};

  bool operator==(const Named&) const = default;
};

/// The conditions of a run, apart from its rules and its seed.
struct Setting {
  Size size;
  std::optional<Fill> fill;           ///< Absent only for a scenario that has no fill.
  std::optional<Relation> diplomacy;  ///< Between every two factions. If absent, the scenario's own.
  std::int64_t generations = 0;

  // If these are absent, the scenario's own stand.
  std::optional<Ties> ties = {};
  std::optional<Edges> edges = {};
  std::optional<Named<std::uint64_t>> spontaneous = {};
  std::optional<Named<double>> weight = {};

  std::optional<std::int64_t> mature = {};  ///< The generations for which each rule first runs alone; see nursery.hpp.

  bool operator==(const Setting&) const = default;

  /// Throws InputError if it names a faction that the scenario lacks.
  void apply(Scenario& scenario) const;

  /// The options that it gives, apart from the generations, each a name and a value.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> option_values() const;

  [[nodiscard]] double cells() const { return static_cast<double>(size.area()) * static_cast<double>(generations); }

  /// The options of `warlife view` that give this setting.
  [[nodiscard]] std::string options() const;
};

/// Trial `t` has the seed `first + t`.
struct Seeds {
  std::uint64_t first = 1;
  int trials = 1;

  [[nodiscard]] std::uint64_t of(std::int64_t trial) const { return first + static_cast<std::uint64_t>(trial); }
};

/// The cells that a world of this setting starts with.
Patch first_cells(const Setting& setting, std::uint64_t seed, int factions);

/// The cells, with each faction's given to the one that many places on.
Patch rotated(const Patch& cells, int places, int factions);

/// A shell command that shows a run of these rules from its start.
std::string view_command(const std::vector<Rule>& rules, const Setting& setting, std::uint64_t seed);

/// A range of consecutive run numbers.
struct Chunk {
  std::int64_t first = 0;
  std::int64_t count = 0;

  [[nodiscard]] std::int64_t end() const { return first + count; }
};

class Study;
struct Worker;

/// A numbered list of runs. They are done in stages, each of which may depend on the results of those before it.
class StagedStudy {
 public:
  virtual ~StagedStudy() = default;

  [[nodiscard]] virtual std::int64_t runs() const = 0;

  /// The work in a run: its worlds' area times their generations.
  [[nodiscard]] virtual double cells(std::int64_t run) const = 0;

  /// The kind of result that the run gives, with room for each faction or opponent, and all its numbers 0.
  [[nodiscard]] virtual RunResult::Fields blank_result(std::int64_t run) const = 0;

  /// A text with everything that the results depend on. From a Study's, study_from() makes the same study.
  [[nodiscard]] virtual std::string definition() const = 0;

  /// The stage whose run 0 is run `first` here. All runs before that are done.
  [[nodiscard]] virtual std::shared_ptr<const Study> stage(std::int64_t first, const RunResults& results) const = 0;
};

/// Runs that depend on nothing but their number, so that they can be done anywhere, in any order.
class Study : public StagedStudy {
 public:
  /// It is its own only stage.
  [[nodiscard]] std::shared_ptr<const Study> stage(std::int64_t /*first*/, const RunResults& /*results*/) const final {
    return {std::shared_ptr<void>(), this};
  }

  /// How many runs in a row share a kernel, and so are best given to one worker.
  [[nodiscard]] virtual std::int64_t runs_per_kernel() const { return 1; }

  /// The most memory that a worker takes, roughly.
  [[nodiscard]] virtual std::int64_t worker_bytes() const = 0;

  /// Whether its worlds are so large that threads should share one, rather than take one each.
  [[nodiscard]] virtual bool shares_worlds() const { return false; }

  /// Does these runs on the caller's thread. Several threads may call it at once, each with its own worker.
  virtual RunResults play(Chunk runs, Worker& worker) const = 0;
};

std::unique_ptr<Study> study_from(std::string_view definition);

/// Throws InputError unless there is memory for the results of this many runs and a report on them.
void check_runs(double runs);

}  // namespace warlife::lab
