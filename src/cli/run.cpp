#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "cli/console.hpp"
#include "cli/progress.hpp"
#include "cli/terminal.hpp"
#include "cli/world_options.hpp"
#include "core/text.hpp"
#include "io/output_file.hpp"
#include "io/values.hpp"
#include "warlife/files.hpp"

namespace warlife::cli {
namespace {

std::int64_t generations_from(const Arguments& arguments, std::int64_t first) {
  const auto until = arguments.get("--until", parse_generation);
  if (!until) return arguments.get("--generations", parse_generation).value_or(1000);
  if (arguments.has("--generations")) throw InputError("give --generations or --until, not both");
  if (*until < first) throw InputError(fmt::format("--until: the world is at generation {} already", first));
  return *until - first;
}

/// One output that fails does not cost the others.
bool write_outputs(const World& world, const Arguments& arguments) {
  bool all_written = true;
  const auto attempt = [&](const std::string& file, const std::function<void()>& write) {
    try {
      write();
      tell("Wrote " + file);
    } catch (const std::runtime_error& error) {
      report_error(error.what());
      all_written = false;
    }
  };
  for (const std::string& file : arguments.all("--output")) attempt(file, [&] { save(world, file); });
  for (const std::string& file : arguments.all("--history"))
    attempt(file, [&] { save_history(world.history(), file); });
  return all_written;
}

void print_result(const World& world, std::int64_t generations, double seconds, bool as_json) {
  const double rate =
      generations == 0 ? 0 : static_cast<double>(world.size().area()) * static_cast<double>(generations) / seconds;
  const History::Row populations = world.history().latest();
  if (as_json) {
    Json factions = Json::array();
    for (const Faction& faction : world.rules().factions()) {
      factions.push_back(
          {{"name", faction.name}, {"rule", to_string(faction.rule)}, {"population", populations[factions.size()]}});
    }
    return print_json({{"engine", to_string(world.engine())},
                       {"device", world.device()},
                       {"width", world.size().width},
                       {"height", world.size().height},
                       {"seed", world.seed()},
                       {"generation", world.generation()},
                       {"digest", world.digest()},
                       {"seconds", seconds},
                       {"cells_per_second", rate},
                       {"factions", factions}});
  }
  fmt::print("Generation {}", with_commas(world.generation()));
  if (generations > 0) fmt::print(", after {} at {}cells/s", duration_text(seconds), with_prefix(rate));
  fmt::print("; digest {}\n", world.digest());
  std::vector<std::vector<std::string>> rows;
  for (const Faction& faction : world.rules().factions()) {
    rows.push_back({faction.name, to_string(faction.rule), with_commas(populations[rows.size()])});
  }
  print_table(rows, 2);
}

ExitStatus run(const Arguments& arguments) {
  EngineOptions options = engine_options_from(arguments);
  options.kind = arguments.get("--engine", parse_engine).value_or(EngineKind::automatic);
  for (const std::string& file : arguments.all("--output")) check_save(file);
  for (const std::string& file : arguments.all("--history")) OutputFile::check(file);
  Scenario scenario = scenario_from(file_argument(arguments), arguments);
  const std::int64_t generations = generations_from(arguments, scenario.generation);
  for (const std::string& warning : scenario.rules.warnings()) tell("Warning: " + warning);
  if (!scenario.fill && scenario.patterns.empty())
    tell("Note: the scenario has no [start], so the world is empty; try --fill 0.5");

  World world(std::exchange(scenario, {}), options);
  tell(fmt::format("{} cells, {} faction{}, on the {} engine: {}", to_string(world.size()), world.rules().size(),
                   world.rules().size() == 1 ? "" : "s", to_string(world.engine()), world.device()));
  catch_interrupts();
  world.prepare(generations);

  const std::int64_t first = world.generation();
  Progress progress(generations, "generations", static_cast<double>(world.size().area()));
  const auto start = Clock::now();
  world.advance(generations, [&] {
    progress.update(world.generation() - first);
    return !was_interrupted();
  });
  const double seconds = Seconds(Clock::now() - start).count();
  progress.clear();

  const bool cut_short = world.generation() < first + generations;
  if (cut_short) tell(fmt::format("Interrupted at generation {}", with_commas(world.generation())));
  const bool written = write_outputs(world, arguments);
  print_result(world, world.generation() - first, seconds, arguments.has("--json"));
  if (!written) return failed;
  return cut_short ? interrupted : done;
}

}  // namespace

Command run_command() {
  return {"run",
          "Advance a world without a window",
          {{"Running",
            {{"FILE", "FILE", "A scenario, a pattern, or a built-in scenario's name (war)"},
             {"--generations", "N", "Advance N generations (1000); 0 only loads and saves"},
             {"--until", "G", "Advance up to generation G"},
             {"--engine", "E", "auto, gl, cpu or reference; a named one never falls back"},
             device_option(),
             threads_option()}},
           override_options(),
           {"Results",
            {{"--output", "FILE", "Write the last generation as .rle or .png; repeatable", true},
             {"--history", "FILE", "Write every generation's populations as CSV", true},
             json_option}}},
          builtin_help() +
              "\nExamples:\n"
              "  warlife run --output war.png\n"
              "  warlife run intrigue --size 8192x8192 --generations 5000 --history populations.csv\n"
              "  warlife run --rule Red=HighLife --ally Red,Blue --json",
          run};
}

}  // namespace warlife::cli
