#include "engine/batch.hpp"

#include <pybind11/stl.h>

#include <algorithm>
#include <bit>
#include <functional>

#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"
#include "core/limits.hpp"
#include "core/rules/factions.hpp"
#include "io/values.hpp"
#include "lab/study.hpp"
#include "native/calls.hpp"
#include "options/world_options.hpp"
#include "world/engines.hpp"

namespace warlife::python {
namespace {

/// Any number of small worlds, which go through a Batch as many at a time as it takes.
class SmallWorlds {
 public:
  SmallWorlds(const std::vector<std::vector<std::string>>& rules, const std::vector<std::uint64_t>& seeds,
              const Arguments& arguments, const EngineOptions& options)
      : options_(choose_engine(options).options) {
    if (rules.empty() || rules.size() != seeds.size())
      throw InputError("a batch needs rules and a seed for each world");
    for (const std::vector<std::string>& own : rules) {
      if (own.empty() || own.size() != rules.front().size())
        throw InputError("every world of a batch has the same number of factions, and at least one");
      std::ranges::transform(own, std::back_inserter(rules_.emplace_back()), parse_rule);
    }
    Scenario scenario;
    scenario.rules = numbered_factions(rules_.front(), Relation::enemy);
    scenario = overridden(scenario, arguments, false);
    check_batch_size(scenario.size);
    plan_.size = scenario.size;
    plan_.rules = scenario.rules;
    const auto differs = [&](const std::vector<Rule>& own) { return own != rules_.front(); };
    plan_.worlds_alike = static_cast<int>(std::ranges::find_if(rules_, differs) - rules_.begin());
    if (plan_.worlds_alike == std::ssize(rules_))
      plan_.worlds_alike = round_up(plan_.worlds_alike, 8);  // whole vectors
    check_memory(2 * std::ssize(seeds) * Planes::bytes(size(), factions()), "the batch");
    for (const std::uint64_t seed : seeds)
      cells_.push_back(lab::first_cells({size(), scenario.fill.value_or(Fill{}), std::nullopt, 0}, seed, factions()));
  }

  [[nodiscard]] Size size() const { return plan_.size; }
  [[nodiscard]] int factions() const { return plan_.rules.size(); }
  [[nodiscard]] std::vector<Patch>& cells() { return cells_; }

  /// Changes nothing unless every world gets there.
  void advance(std::int64_t generations, const py::object& progress) {
    if (generations < 0 || generations > lab::max_run_generations)
      throw InputError("a batch advances from 0 to 10,000,000 generations at a time");
    std::vector<BatchStart> starts;
    starts.reserve(cells_.size());
    for (std::size_t world = 0; world < cells_.size(); ++world) starts.push_back({&cells_[world], rules_[world]});
    std::vector<Patch> ends = cells_;
    progress_ = &progress;
    done_ = 0;
    // The batch keeps its kernel for the next call, unless that is long enough to repay a better one.
    if (!batch_ || generations > 8 * plan_.generations) start_batch(generations);
    while (done_ < std::ssize(starts)) {
      const int loaded = batch_->load(std::span(starts).subspan(done_));
      batch_->advance(generations, false);
      for (int world = 0; world < loaded; ++world) batch_->read(world, ends[done_++]);
    }
    cells_ = std::move(ends);
    generation_ += generations;
  }

  [[nodiscard]] std::int64_t generation() const { return generation_; }

 private:
  void start_batch(std::int64_t generations) {
    plan_.generations = generations;
    plan_.on_generation = [this, reported = Clock::now()]() mutable {
      if (Clock::now() - reported < Seconds(0.02)) return;
      report_progress(*progress_, done_, std::ssize(cells_));
      reported = Clock::now();
    };
    batch_ = make_batch(plan_, options_);
  }

  EngineOptions options_;
  BatchPlan plan_;
  std::vector<std::vector<Rule>> rules_;
  std::vector<Patch> cells_;
  std::int64_t generation_ = 0;
  std::unique_ptr<Batch> batch_;

  // Of the call to advance() that is under way.
  const py::object* progress_ = nullptr;
  std::int64_t done_ = 0;
};

using GuardedBatch = Guarded<SmallWorlds>;

struct BatchShape {
  py::ssize_t worlds;
  Size size;
  int factions;
};

BatchShape shape_of(GuardedBatch& batch) {
  return batch.use([](SmallWorlds& worlds) {
    return BatchShape{std::ssize(worlds.cells()), worlds.size(), worlds.factions()};
  });
}

States read_batch(GuardedBatch& batch) {
  const BatchShape shape = shape_of(batch);
  check_memory(shape.worlds * shape.size.area(), "the array");
  States states({shape.worlds, py::ssize_t{shape.size.height}, py::ssize_t{shape.size.width}});
  std::uint8_t* const first = states.mutable_data();
  batch.use([&](SmallWorlds& worlds) {
    for (py::ssize_t world = 0; world < shape.worlds; ++world)
      unpack_cells(worlds.cells()[world], first + world * shape.size.area());
  });
  return states;
}

void write_batch(GuardedBatch& batch, const States& states) {
  const BatchShape shape = shape_of(batch);
  if (states.size() != shape.worlds * shape.size.area()) throw InputError("the array has not the batch's shape");
  const std::uint8_t* const first = states.data();
  batch.use([&](SmallWorlds& worlds) {
    std::vector<Patch> cells(shape.worlds);
    for (py::ssize_t world = 0; world < shape.worlds; ++world)
      cells[world] = pack_cells(first + world * shape.size.area(), shape.size, shape.factions);
    worlds.cells() = std::move(cells);
  });
}

std::int64_t population_of(const Patch& cells, int faction) {
  std::int64_t population = 0;
  for (int y = 0; y < cells.size().height; ++y) {
    for (int word = 0; word < Planes::row_words(cells); ++word)
      population += std::popcount(cells_in_state(cells, word, y, faction));
  }
  return population;
}

Counts count_batch(GuardedBatch& batch) {
  const BatchShape shape = shape_of(batch);
  Counts counts({shape.worlds, py::ssize_t{shape.factions}});
  std::int64_t* next = counts.mutable_data();
  batch.use([&](SmallWorlds& worlds) {
    for (const Patch& cells : worlds.cells()) {
      for (int faction = 1; faction <= shape.factions; ++faction) *next++ = population_of(cells, faction);
    }
  });
  return counts;
}

}  // namespace

void bind_batch(py::module_& module) {
  py::class_<GuardedBatch>(module, "Batch")
      .def(py::init([](const std::vector<std::vector<std::string>>& rules, const std::vector<std::uint64_t>& seeds,
                       Arguments::Values values) {
        const Arguments arguments = arguments_from(std::move(values));
        const EngineOptions options = usable(one_engine_from(arguments));
        return std::make_unique<GuardedBatch>(
            without_gil([&] { return std::make_unique<SmallWorlds>(rules, seeds, arguments, options); }));
      }))
      .def("shape",
           [](GuardedBatch& batch) {
             const BatchShape shape = shape_of(batch);
             return std::tuple(shape.worlds, shape.size.height, shape.size.width);
           })
      .def("advance",
           [](GuardedBatch& batch, std::int64_t generations, const py::object& progress) {
             batch.use([&](SmallWorlds& worlds) { worlds.advance(generations, progress); });
           })
      .def("generation", [](GuardedBatch& batch) { return batch.use(std::mem_fn(&SmallWorlds::generation)); })
      .def("read", read_batch)
      .def("write", write_batch)
      .def("populations", count_batch);
}

}  // namespace warlife::python
