// `warlife bench`. A trial fills the world and steps it as a run would, with every population recorded. The best trial
// gives the rate. Beside it stands a ceiling: the rate at which the engine's memory can copy the world.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "circuit/logic/ternary.hpp"
#include "cli/outputs.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/terminal.hpp"
#include "core/access.hpp"
#include "core/cells/planes.hpp"
#include "core/text.hpp"
#include "io/load.hpp"
#include "io/output_file.hpp"
#include "io/patterns/pattern.hpp"
#include "io/values.hpp"
#include "lab/findings.hpp"
#include "options/world_options.hpp"
#include "warlife/files.hpp"
#include "warlife/scenario.hpp"
#include "world/engine_choice.hpp"
#include "world/engines.hpp"
#include "world/world_access.hpp"

namespace warlife::cli {
namespace {

struct Case {
  std::string name;
  Scenario scenario;
};

/// One row of the table: what to time.
struct Benchmark {
  const Case* bench_case = nullptr;
  EngineOptions engine;  ///< The kind is not `automatic`.
  Tuning tuning;
  std::int64_t generations = 0;  ///< In each trial; 0 takes as many as last about half a second.
  int trials = 3;
};

struct Timing {
  const Case* bench_case = nullptr;
  EngineKind engine = EngineKind::automatic;
  std::string device;
  std::string shape;  ///< Of the kernel, where the engine has several.
  std::int64_t generations = 0;
  double seconds = 0;  ///< Of the best trial, with every population counted and recorded.
  double cells_per_second = 0;
  int gates = 0;                  ///< Two-input gates for one word of cells.
  int ternary_gates = 0;          ///< The same circuit in three-input gates.
  std::int64_t memory_bytes = 0;  ///< Two copies of the planes.
  double fill_seconds = 0;
  double compile_seconds = 0;
  double picture_seconds = 0;        ///< To bring the whole world to the host as the shades of a window 1280 x 800.
  double copy_bytes_per_second = 0;  ///< In the engine's memory, beyond any cache.
  double copy_ceiling = 0;           ///< Cells a second, if a generation cost only one copy of the planes.
};

constexpr std::int64_t copied_bytes = 128 << 20;

double timed(const std::function<void()>& action) {
  const auto start = Clock::now();
  action();
  return Seconds(Clock::now() - start).count();
}

double copy_rate(const EngineOptions& options) {
  const std::function<void()> copy = traits_of(options.kind).make_copier(options, copied_bytes);
  return copied_bytes / std::min({timed(copy), timed(copy), timed(copy), timed(copy)});
}

/// The time to shade the whole world for a window. It is the better of two tries, since the first may allocate memory.
double picture_time(const Engine& engine) {
  const Size size = engine.params().size;
  const auto scale =
      static_cast<int>(std::bit_ceil<unsigned>(std::max(ceil_div(size.width, 1280), ceil_div(size.height, 800))));
  const auto draw = [&] { static_cast<void>(engine.shade(Rect::of(size), scale, 64)); };
  return std::min(timed(draw), timed(draw));
}

int ternary_gates(const Network& network) {
  return static_cast<int>(
      std::ranges::count_if(map_to_ternary(network), [](const auto& gate) { return gate.has_value(); }));
}

/// Returns nothing if `keep_going`, which is asked between slices, stopped it. `copy_rates` are those timed so far.
std::optional<Timing> run_benchmark(const Benchmark& benchmark, std::map<EngineKind, double>& copy_rates,
                                    const std::function<bool()>& keep_going) {
  const Scenario& scenario = benchmark.bench_case->scenario;
  Timing result;
  result.bench_case = benchmark.bench_case;
  result.engine = benchmark.engine.kind;

  const Circuit circuit = compile_circuit(scenario.rules, Effort::thorough);
  result.gates = circuit.gate_count();
  result.ternary_gates = ternary_gates(circuit.row) + ternary_gates(circuit.cell);
  result.memory_bytes = 2 * Planes::bytes(scenario.size, scenario.rules.highest_state());
  if (!copy_rates.contains(benchmark.engine.kind)) copy_rates[benchmark.engine.kind] = copy_rate(benchmark.engine);
  result.copy_bytes_per_second = copy_rates[benchmark.engine.kind];
  result.copy_ceiling = result.copy_bytes_per_second * 8 / circuit.planes;

  const auto engine = make_engine(first_params(scenario), benchmark.engine, benchmark.tuning);
  result.device = engine->device();
  populate(*engine, scenario);  // the kernels may depend on the cells
  result.compile_seconds = timed([&] { engine->prepare(max_generation); });
  result.shape = engine->kernel_shape();
  bool go_on = true;
  const auto trial = [&](std::int64_t generations) {
    if (!scenario.fill || !scenario.patterns.empty()) engine->clear();
    const double filling = timed([&] { populate(*engine, scenario); });
    if (result.fill_seconds == 0 || filling < result.fill_seconds) result.fill_seconds = filling;
    History history = Access::new_history(0, scenario.rules);
    return timed([&] {
      engine->advance(generations, [&](std::span<const std::uint64_t> populations) {
        Access::append(history, populations);
        return go_on = go_on && keep_going();
      });
    });
  };

  result.generations = benchmark.generations;
  if (result.generations == 0) {
    const EngineTraits& traits = traits_of(benchmark.engine.kind);
    const std::int64_t least = traits.least_trial_generations;
    result.generations =
        std::clamp(static_cast<std::int64_t>(0.5 / trial(least)) * least, least, traits.most_trial_generations);
  }
  for (int number = 0; number < benchmark.trials && go_on; ++number) {
    const double seconds = trial(result.generations);
    if (number == 0 || seconds < result.seconds) result.seconds = seconds;
  }
  if (!go_on) return std::nullopt;
  result.picture_seconds = picture_time(*engine);
  result.cells_per_second =
      static_cast<double>(scenario.size.area()) * static_cast<double>(result.generations) / result.seconds;
  return result;
}

/// The case for one argument: a file or a built-in scenario, or else a rule, which stands for a soup of that rule.
Case case_from(const std::string& text, const Arguments& arguments) {
  std::error_code ignored;
  const bool is_rule = !std::filesystem::exists(text, ignored) && text.find('.') == std::string::npos &&
                       !is_builtin_scenario(text) && text != "-" && !is_apgcode(text);
  if (!is_rule) return {text, scenario_from(text, arguments, Edges::wrap)};  // a rate needs a fixed number of cells
  Scenario scenario = builtin_scenario("life");
  try {
    scenario.rules.faction(1).rule = parse_rule(text);
  } catch (const InputError&) {
    if (std::ranges::none_of(text, is_digit)) builtin_scenario(text);  // throws, with the built-in names
    throw;
  }
  scenario = overridden(std::move(scenario), arguments, false);
  if (scenario.rules.faction(1).rule != parse_rule(text))
    throw InputError(
        fmt::format("{} is a rule, and an option overrides it; give the rules themselves", in_quotes(text)));
  return {text, scenario};
}

std::vector<Case> cases_from(const Arguments& arguments) {
  const std::vector<std::string> defaults = {"life", "war", "intrigue"};
  std::vector<Case> cases;
  for (const std::string& text : arguments.has("FILE") ? arguments.all("FILE") : defaults) {
    if (!arguments.has("--size")) cases.push_back(case_from(text, arguments));
    for (const std::string& size : arguments.listed("--size"))
      cases.push_back(case_from(text, arguments.with("--size", size)));
  }
  return cases;
}

/// The engines named by `--engine`, or else all that work on this machine, apart from the reference.
std::vector<EngineKind> engines_from(const Arguments& arguments, EngineOptions options) {
  std::vector<EngineKind> kinds;
  for (const std::string& name : arguments.listed("--engine")) {
    const EngineKind kind = in_context("--engine", [&] { return parse_engine(name); });
    if (kind != EngineKind::automatic && traits_of(kind).needs_plane)
      throw InputError(fmt::format("--engine: {} has no rate in cells a second; time it with `warlife run`", name));
    kinds.push_back(kind == EngineKind::automatic ? EngineChoice(options, any_vast_world()).options().kind : kind);
  }
  if (!kinds.empty()) return kinds;
  for (const EngineTraits& engine : all_engines()) {
    if (engine.kind == EngineKind::reference || engine.needs_plane) continue;
    options.kind = engine.kind;
    try {
      device_of(options);
      kinds.insert(kinds.begin(), engine.kind);
    } catch (const RunError& error) {
      if (!options.device.empty()) throw;
      tell(fmt::format("Note: {} is left out: {}", to_string(engine.kind), error.what()));
    }
  }
  return kinds;
}

/// Copies of `common` for each case, engine and shape.
std::vector<Benchmark> benchmarks_for(const std::vector<Case>& cases, const std::vector<EngineKind>& engines,
                                      bool each_shape, Benchmark common) {
  std::vector<Benchmark> benchmarks;
  for (const Case& bench_case : cases) {
    common.bench_case = &bench_case;
    for (const EngineKind engine : engines) {
      common.engine.kind = engine;
      const auto shape_tunings = each_shape ? traits_of(engine).shape_tunings : nullptr;
      for (const Tuning& tuning :
           shape_tunings != nullptr ? shape_tunings(first_params(bench_case.scenario)) : std::vector{Tuning{}})
        benchmarks.emplace_back(common).tuning = tuning;
    }
  }
  return benchmarks;
}

Json to_json(const Timing& measured) {
  const Scenario& scenario = measured.bench_case->scenario;
  return {{"name", measured.bench_case->name},
          {"engine", to_string(measured.engine)},
          {"device", measured.device},
          {"width", scenario.size.width},
          {"height", scenario.size.height},
          {"faction_count", scenario.rules.size()},
          {"generations", measured.generations},
          {"seconds", measured.seconds},
          {"cells_per_second", measured.cells_per_second},
          {"gates", measured.gates},
          {"ternary_gates", measured.ternary_gates},
          {"memory_bytes", measured.memory_bytes},
          {"fill_seconds", measured.fill_seconds},
          {"compile_seconds", measured.compile_seconds},
          {"copy_bytes_per_second", measured.copy_bytes_per_second},
          {"copy_ceiling", measured.copy_ceiling},
          {"shape", measured.shape},
          {"picture_seconds", measured.picture_seconds}};
}

void save_results(const Json& list, const std::string& file) {
  if (lower_case(file).ends_with(".json")) return lab::save_json({{"results", list}}, file);
  lab::save_rows([&](const lab::RowSink& sink) { std::for_each(list.begin(), list.end(), std::cref(sink)); }, file);
}

void print_results(const std::vector<Timing>& results) {
  std::vector<std::vector<std::string>> rows = {
      {"Rule set", "Engine", "Size", "Gates", "Memory", "Cells/s", "Ceiling", "Picture"}};
  std::vector<std::string> devices;
  for (const Timing& measured : results) {
    const std::string engine(to_string(measured.engine));
    const std::string shape = measured.shape.empty() ? "" : " " + measured.shape;
    rows.push_back({measured.bench_case->name, engine + shape, to_string(measured.bench_case->scenario.size),
                    std::to_string(measured.gates), bytes_text(measured.memory_bytes),
                    with_prefix(measured.cells_per_second), with_prefix(measured.copy_ceiling),
                    fmt::format("{:.1f} ms", 1000 * measured.picture_seconds)});
    const std::string device =
        fmt::format("{}: {}; copies {}B/s", engine, measured.device, with_prefix(measured.copy_bytes_per_second));
    if (std::ranges::count(devices, device) == 0) devices.push_back(device);
  }
  print_table(rows, 2);
  fmt::print(
      "\n{}\nGates are for one word of cells. The ceiling is the rate of copying the world once a generation;\n"
      "an engine passes it by making several generations for each copy. A picture is of the whole world, for a "
      "window.\n",
      fmt::join(devices, "\n"));
}

ExitStatus run_bench(const Arguments& arguments) {
  for (const std::string& file : arguments.all("--output")) {
    in_context(file, [&] {
      return parse_word(std::filesystem::path(file).extension().string(), {".csv", ".json"}, "extension");
    });
    OutputFile::check(file);
  }
  Benchmark common;
  common.generations =
      arguments.get("--generations", [](auto text) { return parse_whole(text, 1, max_generation); }).value_or(0);
  common.trials = static_cast<int>(
      arguments.get("--trials", [](auto text) { return parse_whole(text, 1, 1000); }).value_or(common.trials));
  common.engine = engine_options_from(arguments);
  const std::vector<Case> cases = cases_from(arguments);
  const std::vector<EngineKind> engines = engines_from(arguments, common.engine);
  catch_interrupts();

  const std::vector<Benchmark> benchmarks = benchmarks_for(cases, engines, arguments.has("--shapes"), common);
  Progress progress(std::ssize(benchmarks), "measurements");
  std::vector<Timing> results;
  std::map<EngineKind, double> copy_rates;
  const auto keep_going = [&] {
    progress.update(std::ssize(results));
    return !was_interrupted();
  };
  for (const Benchmark& benchmark : benchmarks) {
    if (was_interrupted()) break;
    if (const auto timing = run_benchmark(benchmark, copy_rates, keep_going)) results.push_back(*timing);
  }
  progress.clear();
  tell_of_driver_messages();
  if (results.empty()) return interrupted;

  Json list = Json::array();
  for (const Timing& result : results) list.push_back(to_json(result));
  bool written = true;
  for (const std::string& file : arguments.all("--output")) written &= attempt([&] { save_results(list, file); });
  if (arguments.has("--json")) {
    print_json({{"results", list}});
  } else {
    print_results(results);
  }
  if (!written) return failed;
  return was_interrupted() ? interrupted : done;
}

}  // namespace

Command bench_command() {
  OptionGroup overrides = override_options();
  Option& size = *std::ranges::find(overrides.options, "--size", &Option::name);
  size.help += "; repeatable";
  size.repeatable = true;
  return {"bench",
          "Measure the throughput of rule sets, by engine and size",
          {{"Measuring",
            {{"FILE", "FILE", "Scenarios, patterns, built-in names or rules (life war intrigue)", true,
              builtin_scenarios()},
             {"--engine", "E", "An engine's name; repeatable (all but the reference)", true, engine_option().words},
             {"--generations", "N", "Generations in each trial (as many as take about half a second)"},
             {"--trials", "N", "Report the best of N trials from the same start (3)"},
             {"--shapes", "", "On gl, time each kernel shape for GPUs, not only the one that it would choose"},
             device_option(),
             threads_option()}},
           overrides,
           {"Results", {{"--output", "FILE", "Write the table as .csv or .json", true}, json_option}}},
          "Examples:\n  warlife bench\n  warlife bench war B36/S23 --size 1024 --size 16384 --engine cpu --output "
          "rates.csv",
          run_bench};
}

}  // namespace warlife::cli
