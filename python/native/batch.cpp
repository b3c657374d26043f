// A Batch: many small worlds, each kept as a Patch between calls. To advance them, threads take them a few at a time
// through the lab's GameStepper, which fills a vector unit or a GPU with them where their rules allow it.

#include <pybind11/stl.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/arithmetic.hpp"
#include "core/limits.hpp"
#include "core/os/machine.hpp"
#include "core/os/thread_pool.hpp"
#include "core/rules/factions.hpp"
#include "io/load.hpp"
#include "io/patterns/pattern_world.hpp"
#include "io/scenario/scenario_reader.hpp"
#include "io/scenario/scenario_writer.hpp"
#include "io/values.hpp"
#include "lab/nursery.hpp"
#include "native/calls.hpp"
#include "options/world_options.hpp"
#include "warlife/files.hpp"
#include "world/engine_choice.hpp"
#include "world/engines.hpp"

namespace warlife::python {
namespace {

/// How worlds start, but for their seeds. Many share one.
struct Recipe {
  Scenario scenario;
  std::int64_t mature = 0;
  Scenario running;  ///< The same without its first cells.
};

using SharedRecipe = std::shared_ptr<const Recipe>;

/// The rules between the commas; nothing if the text names a scenario or a file instead.
std::optional<std::vector<Rule>> rules_in(const std::string& text) {
  if (is_builtin_scenario(text)) return std::nullopt;  // Spirals is a rule too
  std::vector<Rule> rules;
  try {
    for (const std::string_view part : split(text, ',')) rules.push_back(parse_rule(part));
  } catch (const InputError&) {
    std::error_code ignored;
    const bool may_be_file = text.find('.') != std::string::npos || text.starts_with('x');
    if (may_be_file || std::filesystem::exists(text, ignored)) return std::nullopt;
    throw;
  }
  return rules;
}

/// Beside a World's options, the values may have a `SOURCE`, which is rules or a file, or a scenario's `TEXT`. Rules go
/// to the factions of the `earlier` recipe, if there is one.
SharedRecipe recipe_from(Arguments::Values values, const Recipe* earlier) {
  Recipe recipe = earlier != nullptr ? *earlier : Recipe{};
  Scenario& scenario = recipe.scenario;
  const auto mature = arguments_from(values).get("--mature", parse_maturity);
  values.erase("--mature");
  const Arguments arguments = arguments_from(std::move(values));
  if (arguments.has("TEXT")) scenario = parse_scenario(arguments.all("TEXT").front(), {"the pickle", std::nullopt});
  const auto rules = arguments.has("SOURCE") ? rules_in(arguments.all("SOURCE").front()) : std::nullopt;
  const bool is_file = arguments.has("SOURCE") && !rules;
  recipe.mature = mature.value_or(is_file ? 0 : recipe.mature);
  if (rules && earlier != nullptr) {
    if (std::ssize(*rules) != scenario.rules.size())
      throw InputError("every world of a batch has the same number of factions");
    scenario.rules = with_rules(scenario.rules, *rules);
    restage_patterns(earlier->scenario, scenario);
  } else if (rules) {
    scenario.rules = numbered_factions(*rules, Relation::enemy);
    scenario.size = {64, 64};
    scenario.fill = Fill{};
  }
  scenario = is_file ? scenario_from(arguments.all("SOURCE").front(), arguments, Edges::wrap)
                     : overridden(scenario, arguments, false);
  if (scenario.resumed) throw InputError("a batch cannot start from a snapshot; assign its cells instead");
  if (scenario.edges == Edges::unbounded) throw InputError("the worlds of a batch have edges: wrap or dead");
  if (recipe.mature != 0 && !scenario.fill) throw InputError("--mature: only a fill can mature");
  check_batch_size(scenario.size);
  recipe.running = scenario;
  recipe.running.fill.reset();
  recipe.running.patterns.clear();
  return std::make_shared<const Recipe>(std::move(recipe));
}

struct SmallWorld {
  SharedRecipe recipe;
  std::uint64_t seed = 0;
  std::int64_t generation = 0;
  std::shared_ptr<const Patch> cells = nullptr;  ///< Null until it has started.

  [[nodiscard]] int factions() const {
    return recipe->running.events.empty() ? recipe->running.rules.size() : recipe->running.rules_at(generation).size();
  }

  [[nodiscard]] int highest_state() const { return recipe->running.rules_at(generation).highest_state(); }

  [[nodiscard]] lab::Game game() const {
    lab::Game game{cells ? recipe->running : recipe->scenario, 0, cells, cells ? 0 : recipe->mature};
    Scenario& scenario = game.scenario;
    scenario.seed = seed;
    if (cells && !scenario.events.empty()) {
      scenario.rules = scenario.rules_at(generation);
      std::erase_if(scenario.events, [&](const Event& event) { return event.generation <= generation; });
    }
    scenario.generation = generation;
    return game;
  }

  /// A stepper's games must all have the same events to come.
  [[nodiscard]] bool can_join(const SmallWorld& other) const {
    return (recipe->running.events.empty() && other.recipe->running.events.empty()) ||
           (recipe == other.recipe && generation == other.generation);
  }
};

SmallWorld unstarted(SharedRecipe recipe, std::uint64_t seed) {
  const std::int64_t generation = recipe->scenario.generation;
  return {std::move(recipe), seed, generation};
}

class SmallWorlds {
 public:
  SmallWorlds(const std::vector<Arguments::Values>& recipes, const std::vector<std::size_t>& picks,
              const std::vector<std::uint64_t>& seeds, const EngineOptions& options, const py::object& progress)
      : choice_(options, workload_of_batches("")), pool_(threads_for(choice_.options())) {
    if (picks.empty() || picks.size() != seeds.size()) throw InputError("a batch needs at least one world");
    std::vector<SharedRecipe> made(recipes.size());
    std::ranges::transform(recipes, made.begin(), [](const auto& values) { return recipe_from(values, nullptr); });
    size_ = made.front()->scenario.size;
    first_factions_ = made.front()->scenario.rules.size();
    std::ranges::for_each(made, [&](const SharedRecipe& recipe) { check_fits(*recipe); });
    check_memory(2 * std::ssize(seeds) * (Planes::bytes(size_, made.front()->scenario.rules.highest_state()) + 200),
                 "the batch");

    const Workload first = workload_of(made.front()->scenario);
    choice_.turn_to(workload_of_batches(std::to_string(seeds.size()) + first.key + first.rules_key));
    make_workers();
    for (std::size_t world = 0; world < picks.size(); ++world)
      worlds_.push_back(unstarted(made.at(picks[world]), seeds[world]));
    worlds_ = advanced(std::move(worlds_), 0, progress);
  }

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] std::vector<SmallWorld>& worlds() {
    if (!spoilt_by_.empty()) throw RunError("this batch's cells cannot be trusted, because " + spoilt_by_);
    return worlds_;
  }

  /// Changes nothing unless every world gets there. While the engines may race, it goes in pieces of about a second.
  void advance(std::int64_t generations, const py::object& progress) {
    const std::string reason = choice_.fallback_reason();
    const auto cells = static_cast<double>(size_.area() * std::ssize(worlds_));
    std::vector<SmallWorld> moved = worlds();
    for (std::int64_t left = generations; left > 0;) {
      const double wanted = choice_.may_change() ? cells_in_piece_ / cells : static_cast<double>(left);
      const std::int64_t piece = std::llround(std::clamp(wanted, 1.0, static_cast<double>(left)));
      const auto start = Clock::now();
      moved = advanced_on_any_engine(moved, piece, progress);
      const Seconds time = Clock::now() - start;
      left -= piece;
      if (left > 0) cells_in_piece_ *= std::min(8.0, 1 / time.count());
      if (const auto next = choice_.after_work(static_cast<double>(piece), time, static_cast<double>(left)))
        go_on(*next);
    }
    worlds_ = std::move(moved);
    if (choice_.fallback_reason() != reason) warn_of_fallback(choice_.fallback_reason());
  }

  /// Starts these worlds again, each with its recipe edited. Changes nothing unless all start.
  void reset(const std::vector<std::size_t>& chosen, const std::vector<Arguments::Values>& edits,
             const std::optional<std::vector<std::uint64_t>>& seeds, const py::object& progress) {
    std::map<std::pair<const Recipe*, Arguments::Values>, SharedRecipe> made;
    std::vector<SmallWorld> fresh;
    for (std::size_t index = 0; index < chosen.size(); ++index) {
      const SmallWorld& old = worlds().at(chosen[index]);
      SharedRecipe& recipe = made[{old.recipe.get(), edits.at(index)}];
      if (!recipe) recipe = edits[index].empty() ? old.recipe : recipe_from(with_size(edits[index]), old.recipe.get());
      check_fits(*recipe);
      fresh.push_back(unstarted(recipe, seeds ? seeds->at(index) : old.seed));
    }
    fresh = advanced_on_any_engine(fresh, 0, progress);
    for (std::size_t index = 0; index < chosen.size(); ++index) worlds_[chosen[index]] = std::move(fresh[index]);
  }

 private:
  struct Cancelled {};

  static int threads_for(const EngineOptions& options) {
    if (traits_of(options.kind).takes_device) return 1;
    return options.threads != 0 ? options.threads : available_processors();
  }

  /// One worker feeds a GPU.
  void make_workers() {
    EngineOptions options = choice_.options();
    options.threads = 1;
    const auto on_progress = [this] { check_progress(); };
    workers_.clear();
    for (int thread = 0; thread < threads_for(choice_.options()); ++thread)
      workers_.push_back(std::make_unique<lab::Worker>(lab::Worker{{options, on_progress}, {options, on_progress}}));
  }

  void go_on(const EngineChoice& next) {
    if (std::exchange(choice_, next).options().kind != next.options().kind) make_workers();
  }

  std::vector<SmallWorld> advanced_on_any_engine(const std::vector<SmallWorld>& worlds, std::int64_t generations,
                                                 const py::object& progress) {
    try {
      std::vector<SmallWorld> moved = advanced(worlds, generations, progress);
      has_cells_from_gpu_ = has_cells_from_gpu_ || traits_of(choice_.options().kind).takes_device;
      return moved;
    } catch (const RunError& error) {
      if (has_cells_from_gpu_ && is_wrong_result(error)) spoilt_by_ = error.what();
      if (!choice_.may_fall_back() || !spoilt_by_.empty()) throw;
      go_on(choice_.after_failure(error));
    }
    return advanced(worlds, generations, progress);
  }

  [[nodiscard]] Arguments::Values with_size(Arguments::Values values) const {
    values["--size"] = {std::to_string(size_.width) + 'x' + std::to_string(size_.height)};
    return values;
  }

  void check_fits(const Recipe& recipe) const {
    if (recipe.scenario.size != size_ || recipe.scenario.rules.size() != first_factions_)
      throw InputError("every world of a batch has the same size and the same number of factions");
  }

  /// Only the caller's thread may talk to Python. If that throws, the others stop too.
  void check_progress() {
    if (is_cancelled_) throw Cancelled{};
    if (std::this_thread::get_id() != caller_ || ++checks_ % 16 != 0) return;
    if (Clock::now() - reported_ < Seconds(0.02)) return;
    report_progress(*progress_, done_, std::ssize(worlds_));
    reported_ = Clock::now();
  }

  /// How many worlds in a row have the same rules, which tells whether compiling them pays.
  static int alike_in(const std::vector<SmallWorld>& worlds) {
    const RuleSet& first = worlds.front().recipe->running.rules;
    const auto differs = [&](const SmallWorld& own) {
      return own.recipe != worlds.front().recipe && own.recipe->running.rules != first;
    };
    const auto alike = static_cast<int>(std::ranges::find_if(worlds, differs) - worlds.begin());
    return alike == std::ssize(worlds) ? round_up(alike, 8) : alike;  // whole vectors
  }

  void advance_some(std::span<SmallWorld> worlds, std::int64_t generations, int alike, lab::Worker& worker) {
    for (std::int64_t raised = 0; !worlds.empty();) {
      const auto game_at = [&](std::int64_t index) { return worlds[index].game(); };
      if (raised == 0)
        raised = worlds[0].cells ? std::ssize(worlds)
                                 : worker.nursery.raise({std::ssize(worlds), game_at}, worker.second_stepper);
      const auto end = std::find_if_not(worlds.begin(), worlds.begin() + raised,
                                        [&](const SmallWorld& own) { return own.can_join(worlds[0]); });
      const int loaded = worker.stepper.load({end - worlds.begin(),
                                              [&](std::int64_t index) { return worker.nursery.joined(game_at(index)); },
                                              generations, alike});
      worker.stepper.advance(generations);
      for (int index = 0; Patch & cells : worker.stepper.read_states()) {
        worlds[index].cells = std::make_shared<const Patch>(std::move(cells));
        worlds[index++].generation += generations;
      }
      worlds = worlds.subspan(loaded);
      raised -= loaded;
      done_ += loaded;
    }
  }

  /// Either all the worlds have started or none has.
  std::vector<SmallWorld> advanced(std::vector<SmallWorld> worlds, std::int64_t generations,
                                   const py::object& progress) {
    if (worlds.empty()) return worlds;
    caller_ = std::this_thread::get_id();
    progress_ = &progress;
    reported_ = Clock::now();
    done_ = 0;
    is_cancelled_ = false;
    const int alike = alike_in(worlds_.empty() ? worlds : worlds_);
    const std::int64_t count = std::ssize(worlds);
    const std::int64_t in_vector = std::clamp(512 / size_.width, 1, 8);
    const std::int64_t share =
        workers_.size() == 1 ? count : round_up(ceil_div(count, 8 * std::int64_t{pool_.threads()}), in_vector);
    pool_.run(0, ceil_div(count, share), [&](std::size_t item, int thread) {
      const std::int64_t first = static_cast<std::int64_t>(item) * share;
      try {
        advance_some(std::span(worlds).subspan(first, std::min(share, count - first)), generations, alike,
                     *workers_[thread % workers_.size()]);
      } catch (const Cancelled&) {
        // The thread that failed says why.
      } catch (...) {
        is_cancelled_ = true;
        throw;
      }
    });
    return worlds;
  }

  EngineChoice choice_;
  double cells_in_piece_ = 1e10;
  bool has_cells_from_gpu_ = false;
  std::string spoilt_by_;  ///< The error, if the GPU that made some of the cells has since given a wrong result.
  Size size_;
  int first_factions_ = 0;
  std::vector<SmallWorld> worlds_;
  std::vector<std::unique_ptr<lab::Worker>> workers_;  ///< For each thread.
  ThreadPool pool_;

  // Of the call that is under way.
  std::thread::id caller_;
  const py::object* progress_ = nullptr;
  Clock::time_point reported_;
  unsigned checks_ = 0;
  std::atomic<std::int64_t> done_ = 0;
  std::atomic<bool> is_cancelled_ = false;
};

using GuardedBatch = Guarded<SmallWorlds>;

struct BatchShape {
  py::ssize_t worlds;
  Size size;
};

BatchShape shape_of(GuardedBatch& batch) {
  return batch.use([](SmallWorlds& all) { return BatchShape{std::ssize(all.worlds()), all.size()}; });
}

States read_batch(GuardedBatch& batch) {
  const BatchShape shape = shape_of(batch);
  check_memory(shape.worlds * shape.size.area(), "the array");
  States states({shape.worlds, py::ssize_t{shape.size.height}, py::ssize_t{shape.size.width}});
  std::uint8_t* const first = states.mutable_data();
  batch.use([&](SmallWorlds& all) {
    for (py::ssize_t world = 0; world < shape.worlds; ++world)
      unpack_cells(*all.worlds()[world].cells, first + world * shape.size.area());
  });
  return states;
}

void write_batch(GuardedBatch& batch, const States& states) {
  const BatchShape shape = shape_of(batch);
  if (states.size() != shape.worlds * shape.size.area()) throw InputError("the array has not the batch's shape");
  const std::uint8_t* const first = states.data();
  batch.use([&](SmallWorlds& all) {
    std::vector<SmallWorld> worlds = all.worlds();
    for (std::int64_t index = 0; SmallWorld & world : worlds)
      world.cells = std::make_shared<const Patch>(
          pack_cells(first + index++ * shape.size.area(), shape.size, world.highest_state()));
    all.worlds() = std::move(worlds);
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
  std::vector<std::int64_t> counts;
  const py::ssize_t columns = batch.use([&](SmallWorlds& all) {
    const int most = std::ranges::max_element(all.worlds(), {}, &SmallWorld::factions)->factions();
    for (const SmallWorld& world : all.worlds()) {
      const int factions = world.factions();
      for (int faction = 1; faction <= most; ++faction)
        counts.push_back(faction <= factions ? population_of(*world.cells, faction) : 0);
    }
    return most;
  });
  return Counts({std::ssize(counts) / columns, columns}, counts.data());
}

/// The arguments that make the same batch at its start, with no need of any file.
auto recipes_of(SmallWorlds& all) {
  std::map<const Recipe*, std::size_t> numbers;
  std::vector<Arguments::Values> recipes;
  std::vector<std::size_t> picks;
  std::vector<std::uint64_t> seeds;
  for (const auto& [recipe, seed, generation, cells] : all.worlds()) {
    const auto [found, is_new] = numbers.emplace(recipe.get(), recipes.size());
    if (is_new)
      recipes.push_back({{"TEXT", {scenario_text(recipe->scenario)}}, {"--mature", {std::to_string(recipe->mature)}}});
    picks.push_back(found->second);
    seeds.push_back(seed);
  }
  return std::tuple(recipes, picks, seeds);
}

std::vector<std::int64_t> generations_of(SmallWorlds& all) {
  std::vector<std::int64_t> generations(all.worlds().size());
  std::ranges::transform(all.worlds(), generations.begin(), &SmallWorld::generation);
  return generations;
}

}  // namespace

void bind_batch(py::module_& module) {
  py::class_<GuardedBatch>(module, "Batch")
      .def(py::init([](const std::vector<Arguments::Values>& recipes, const std::vector<std::size_t>& picks,
                       const std::vector<std::uint64_t>& seeds, Arguments::Values values) {
        const EngineOptions options = usable(one_engine_from(arguments_from(std::move(values))));
        const py::object none = py::none();
        return std::make_unique<GuardedBatch>(
            without_gil([&] { return std::make_unique<SmallWorlds>(recipes, picks, seeds, options, none); }));
      }))
      .def("shape",
           [](GuardedBatch& batch) {
             const BatchShape shape = shape_of(batch);
             return std::tuple(shape.worlds, shape.size.height, shape.size.width);
           })
      .def("advance",
           [](GuardedBatch& batch, std::int64_t generations, const py::object& progress) {
             batch.use([&](SmallWorlds& all) { all.advance(generations, progress); });
           })
      .def("reset",
           [](GuardedBatch& batch, const std::vector<std::size_t>& chosen, const std::vector<Arguments::Values>& edits,
              const std::optional<std::vector<std::uint64_t>>& seeds) {
             const py::object none = py::none();
             batch.use([&](SmallWorlds& all) { all.reset(chosen, edits, seeds, none); });
           })
      .def("recipes", [](GuardedBatch& batch) { return batch.use(recipes_of); })
      .def("generations", [](GuardedBatch& batch) { return batch.use(generations_of); })
      .def("set_generations",
           [](GuardedBatch& batch, const std::vector<std::int64_t>& generations) {
             batch.use([&](SmallWorlds& all) {
               for (std::size_t index = 0; SmallWorld & world : all.worlds())
                 world.generation = generations.at(index++);
             });
           })
      .def("read", read_batch)
      .def("write", write_batch)
      .def("populations", count_batch);
}

}  // namespace warlife::python
