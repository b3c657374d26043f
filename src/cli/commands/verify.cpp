#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/terminal/console.hpp"
#include "cli/terminal/terminal.hpp"
#include "core/text.hpp"
#include "io/values.hpp"
#include "options/world_options.hpp"
#include "warlife/files.hpp"
#include "world/verification.hpp"
#include "world/world_access.hpp"

namespace warlife::cli {
namespace {

/// How one engine compared with the reference.
struct EngineResult {
  EngineKind engine;
  std::string device;
  std::string unavailable;  ///< Why the engine cannot run here; empty if it can.
  int worlds = 0;
  int gpu_kernels = 0;
  std::string failure;
  std::optional<Difference> difference;
};

/// The worlds to try: the given scenario, or else `worlds` random ones.
struct Plan {
  std::optional<Scenario> given;
  std::uint64_t seed = 1;
  int worlds = 1;
  std::int64_t generations = 0;
};

Plan plan_from(const Arguments& arguments) {
  Plan plan;
  plan.generations = arguments.get("--generations", parse_generation).value_or(40);
  if (arguments.has("FILE")) {
    if (arguments.has("--trials")) throw InputError("--trials counts random worlds, so it cannot go with a FILE");
    plan.given = scenario_from(file_argument(arguments), arguments);
    return plan;
  }
  for (const Option& option : override_options().options) {
    if (option.name != "--seed" && arguments.has(option.name))
      throw InputError(option.name + " needs a FILE to override, such as war");
  }
  plan.seed = arguments.get("--seed", parse_seed).value_or(1);
  plan.worlds = static_cast<int>(
      arguments.get("--trials", [](auto text) { return parse_whole(text, 1, 1'000'000); }).value_or(18));
  return plan;
}

/// Small awkward worlds, which try the gates and the edges, and larger patchy ones, which try what is left out.
Scenario random_world(std::uint64_t seed, int number, EngineKind engine) {
  Scenario scenario =
      number % 3 == 1 ? patchy_scenario(seed, number) : awkward_scenario(seed, number - (number + 1) / 3);
  return traits_of(engine).needs_plane ? on_the_plane(std::move(scenario)) : scenario;
}

/// The kernels to try on world `number`: the engine's own choice, and on `gl` the shapes that GPUs use too. A given
/// scenario gets every shape, and random worlds get one each, in turn. `cpu` also cuts the world into small blocks, as
/// it would a larger one.
std::vector<Tuning> tunings_for(const Plan& plan, int number, const Scenario& scenario, EngineKind engine) {
  Tuning own;
  own.time_shapes = false;
  if (number % 3 == 2) own.effort = Effort::quick;
  if (traits_of(engine).needs_plane) return {own};
  if (traits_of(engine).shape_tunings == nullptr) {
    Tuning cut = own;
    cut.block_tiles = {1 + number % 2, 2};
    cut.palettes = true;
    return {own, cut};
  }
  std::vector<Tuning> tunings = traits_of(engine).shape_tunings(first_params(scenario));
  if (!plan.given) {
    tunings = {tunings[number % tunings.size()]};
    if (number % 6 == 3) tunings.front().cellwise = true;  // which would otherwise need many factions
  }
  tunings.push_back(own);
  return tunings;
}

void try_engine(const Plan& plan, const EngineOptions& options, EngineResult& result) {
  Progress progress(plan.worlds * plan.generations, "generations");
  for (int number = 0; number < plan.worlds && result.failure.empty(); ++number) {
    const Scenario drawn = plan.given ? Scenario{} : random_world(plan.seed, number, options.kind);
    const Scenario& scenario = plan.given ? *plan.given : drawn;
    try {
      const std::vector<Tuning> tunings = tunings_for(plan, number, scenario, options.kind);
      if (traits_of(options.kind).shape_tunings != nullptr) result.gpu_kernels += static_cast<int>(tunings.size()) - 1;
      result.difference = verify_each(scenario, options, plan.generations, tunings, [&](std::int64_t generations) {
        progress.update(number * plan.generations + generations);
        return !was_interrupted();
      });
      if (result.difference) result.failure = to_string(*result.difference);
    } catch (const RunError& error) {
      result.failure = error.what();
    }
    if (!result.failure.empty() && !plan.given) {
      result.failure += fmt::format(" (random world {} of --seed {}: {}, {} factions)", number + 1, plan.seed,
                                    to_string(scenario.size), scenario.rules.size());
    }
    if (was_interrupted()) return;
    ++result.worlds;
  }
}

Json to_json(const EngineResult& result) {
  Json entry = {{"engine", to_string(result.engine)}, {"available", result.unavailable.empty()}};
  if (!result.unavailable.empty()) {
    entry["problem"] = result.unavailable;
    return entry;
  }
  entry.update({{"device", result.device}, {"worlds", result.worlds}, {"agrees", result.failure.empty()}});
  if (result.gpu_kernels != 0) entry["gpu_kernels"] = result.gpu_kernels;
  if (!result.failure.empty()) entry["problem"] = result.failure;
  if (result.difference) entry["generation"] = result.difference->generation;
  if (result.difference && result.difference->cell)
    entry["cell"] = {result.difference->cell->x, result.difference->cell->y};
  return entry;
}

void print_engine_result(const EngineResult& result, std::int64_t generations) {
  const std::string_view engine = to_string(result.engine);
  if (!result.unavailable.empty()) {
    fmt::print("{} was not tried: {}\n", engine, result.unavailable);
  } else if (!result.failure.empty()) {
    fmt::print("{} on {} DIFFERS from the reference: {}\n", engine, result.device, result.failure);
  } else {
    fmt::print("{} on {} equals the reference, cell for cell, in {} world{} of {} generations{}\n", engine,
               result.device, result.worlds, result.worlds == 1 ? "" : "s", with_commas(generations),
               result.gpu_kernels == 0 ? "" : ", in its own kernel shape and those for GPUs");
  }
}

ExitStatus run_verify(const Arguments& arguments) {
  const Plan plan = plan_from(arguments);
  EngineOptions options = one_engine_from(arguments);
  const EngineKind named = options.kind;
  if (named == EngineKind::reference) throw InputError("--engine: the reference is what the others are held against");
  catch_interrupts();

  Json engines = Json::array();
  bool tried = false;
  bool agree = true;
  for (const EngineTraits& traits : all_engines()) {
    const EngineKind kind = traits.kind;
    if (kind == EngineKind::reference || (named != EngineKind::automatic && kind != named)) continue;
    if (plan.given) check_engine_suits(named, plan.given->edges);
    if (plan.given && plan.given->edges != Edges::unbounded && traits.needs_plane) continue;
    options.kind = kind;
    EngineResult result{kind, {}, {}, 0, 0, {}, {}};
    try {
      result.device = device_of(options);
      tried = true;
      try_engine(plan, options, result);
    } catch (const RunError& error) {
      if (kind == named || (traits.takes_device && !options.device.empty())) throw;
      result.unavailable = error.what();
    }
    if (was_interrupted() && result.failure.empty()) return interrupted;
    agree = agree && result.failure.empty();
    engines.push_back(to_json(result));
    if (!arguments.has("--json")) print_engine_result(result, plan.generations);
  }
  tell_of_driver_messages();
  if (arguments.has("--json"))
    print_json({{"ok", tried && agree}, {"generations", plan.generations}, {"engines", engines}});
  return tried && agree ? done : failed;
}

}  // namespace

Command verify_command() {
  return {"verify",
          "Hold every available engine against the reference",
          {{"Running",
            {{"FILE", "FILE", "The world to try; without one, random ones of awkward sizes, or partly empty", false,
              builtin_scenarios()},
             {"--generations", "N", "Generations for each world (40)"},
             {"--trials", "N", "How many random worlds (18); --seed chooses others"},
             {"--engine", "E", "Try only this engine", false, engine_option().words},
             device_option(),
             threads_option()}},
           override_options(),
           {"Results", {json_option}}},
          "A difference is named by its first generation and cell, and the exit status is then 1.\n\n"
          "Examples:\n  warlife verify\n  warlife verify war --size 1000x700 --generations 100",
          run_verify};
}

}  // namespace warlife::cli
