#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>
#include <utility>

#include "cli/outputs.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/terminal.hpp"
#include "cluster/cluster.hpp"
#include "core/cells/rectangles.hpp"
#include "core/os/files.hpp"
#include "core/rules/states.hpp"
#include "core/text.hpp"
#include "io/link.hpp"
#include "io/run_result.hpp"
#include "io/values.hpp"
#include "options/world_options.hpp"
#include "viewer/viewer.hpp"
#include "warlife/files.hpp"
#include "world/watcher.hpp"
#include "world/world_access.hpp"

namespace warlife::cli {
namespace {

/// From so many generations on, a user may be waiting for a jump.
constexpr std::int64_t long_run = 1'000'000;

const std::vector<std::string_view> ending_names = {"one-left", "settled", "ground"};

std::vector<Ending> endings_from(const Arguments& arguments, const Scenario& scenario) {
  std::vector<Ending> endings;
  const RuleSet rules = scenario.rules_at(max_generation);
  for (const std::string& word : arguments.listed("--stop-when")) {
    in_context("--stop-when", [&] {
      const auto ending = static_cast<Ending>(parse_word(word, ending_names, "ending"));
      if (ending != Ending::settled && fighter_count(scenario.rules) <= 1 && fighter_count(rules) <= 1)
        throw InputError("there is only one faction to begin with");
      if (ending == Ending::settled && rules.has_chance())
        throw InputError("a world with spontaneous births never settles");
      endings.push_back(ending);
    });
  }
  return endings;
}

/// Prints the rule set's warnings, at the start and after each event, and notes a world that is empty by mistake.
void warn_about(const Scenario& scenario) {
  std::set<std::string> given;
  RuleSet rules = scenario.rules;
  const auto warn = [&](std::string_view when) {
    for (const std::string& warning : rules.warnings()) {
      if (given.insert(warning).second)
        tell(fmt::format("Warning{}: {} (ties = \"majority\", or --ties majority)", when, warning));
    }
  };
  warn("");
  for (const Event& event : scenario.events) {
    event.apply(rules);
    warn(fmt::format(" from generation {}", event.generation));
  }
  const bool has_cells =
      (scenario.fill && scenario.fill->density > 0) || scenario.resumed || !scenario.patterns.empty();
  const bool is_empty_on_purpose = scenario.fill && scenario.rules.has_chance();
  if (!has_cells && !is_empty_on_purpose && scenario.events.empty())
    tell("Note: [start] has no fill and no pattern, so the world is empty; try --fill 0.5");
}

struct Outcome {
  std::int64_t generations = 0;
  Seconds stepping{};
  std::optional<Ending> ending;
  bool interrupted = false;
  std::string outgrown;  ///< Why the world could not go on, if it outgrew the memory or its range.
};

/// Advances the world, pausing wherever an output or the watcher needs to see it. The kernel is prepared anew after
/// each event that edits the rules.
Outcome advance(World& world, std::int64_t generations, bool jumps, Outputs& outputs, Watcher& watcher) {
  const std::int64_t first = world.generation();
  const std::int64_t last = first + generations;
  Outcome outcome;
  std::optional<Progress> progress;
  auto note_engine = [&world, engine = world.engine(), reason = world.fallback_reason()]() mutable {
    // Hashing may be tried again and again, so only other moves are told.
    const bool has_moved =
        world.engine() != EngineKind::hash && std::exchange(engine, world.engine()) != world.engine();
    if (std::exchange(reason, world.fallback_reason()) != world.fallback_reason()) return tell_of_fallback(reason);
    if (has_moved) tell(fmt::format("Going on with the {} engine: {}", to_string(engine), world.device()));
  };
  for (std::int64_t prepared = first; world.generation() < last && !outcome.ending && !was_interrupted();) {
    const std::int64_t from = world.generation();
    if (from == prepared) {
      const auto edit = std::ranges::find_if(world.events(), &Event::edits_rules);
      prepared = edit == world.events().end() ? last : std::min(last, edit->generation);
      world.prepare(prepared - from);
      note_engine();
    }
    if (!progress)
      progress.emplace(generations, "generations",
                       world.edges() == Edges::unbounded ? 0 : static_cast<double>(world.size().area()));
    std::int64_t seen = from;
    const auto start = Clock::now();
    const auto keep_going = [&] {
      note_engine();
      progress->update(world.generation() - first);
      // Pausing drops unfinished work, so a checkpoint waits for the end of a pass.
      const bool has_moved = std::exchange(seen, world.generation()) != world.generation();
      return !was_interrupted() && !(has_moved && outputs.is_overdue());
    };
    try {
      const std::int64_t count = std::min({prepared, outputs.next_due(from), watcher.next_due(from)}) - from;
      jumps ? world.jump(count, keep_going) : world.advance(count, keep_going);
    } catch (const InputError& error) {
      outcome.outgrown = error.what();  // unlike a failed device, that leaves the world whole
    }
    outcome.stepping += Clock::now() - start;
    note_engine();
    if (world.generation() == from || !outcome.outgrown.empty()) break;
    outcome.ending = watcher.look(world);
    if (world.generation() < last) outputs.visit(world);
  }
  outcome.generations = world.generation() - first;
  outcome.interrupted = outcome.generations < generations && !outcome.ending && outcome.outgrown.empty();
  return outcome;
}

std::string_view why_stopped(const Outcome& outcome) {
  if (outcome.ending) return ending_names[static_cast<int>(*outcome.ending)];
  if (!outcome.outgrown.empty()) return "outgrown";
  return outcome.interrupted ? "interrupted" : "done";
}

void print_result(const World& world, const Outcome& outcome, const std::string& link, bool as_json,
                  std::FILE* stream) {
  const std::int64_t generations = outcome.generations;
  if (as_json) {
    Json result = run_result(world, generations, outcome.stepping, why_stopped(outcome));
    if (!link.empty()) result["link"] = link;
    return print_json(result);
  }
  const double seconds = outcome.stepping.count();
  const double rate = cells_per_second(world, generations, outcome.stepping);
  const History::Row populations = world.history().latest();
  const Rect extent = world.extent();
  const std::string speed = world.engine() == EngineKind::hash
                                ? fmt::format(", after {} with the hash engine", duration_text(seconds))
                                : fmt::format(", after {} at {}cells/s", duration_text(seconds), with_prefix(rate));
  const std::optional<std::string> digest = affordable_digest(world);
  write_now(stream, fmt::format("Generation {}{}; {}\n", with_commas(world.generation()), generations > 0 ? speed : "",
                                digest ? "digest " + *digest : "too widely spread for a digest"));
  if (extent != Rect::of(world.size()))
    fmt::print(stream, "The world has grown to {}, from ({}, {})\n", to_string(extent.size()), extent.x, extent.y);
  std::vector<std::vector<std::string>> rows;
  for (const Faction& faction : world.rules().factions()) {
    rows.push_back({faction.name, to_string(faction.rule), with_commas(populations[rows.size()])});
  }
  print_table(rows, 2, stream);
  if (!link.empty()) fmt::print(stream, "{}\n", link);
}

/// A link's war opens at its generation, so the way there comes on top.
std::int64_t generations_to_run(const Arguments& arguments, const Scenario& scenario) {
  const std::int64_t first = arguments.has("--until") ? scenario.generation : opening_generation(scenario);
  return first - scenario.generation +
         generations_from(arguments, first).value_or(std::min<std::int64_t>(1000, max_generation - first));
}

std::string address_of(Link link, std::int64_t generation) {
  link.presentation.generation = generation;
  link.presentation.runs = true;
  viewer::Settings settings;
  attempt([&] { settings = viewer::load_settings(user_folder(UserFolder::config) / viewer::settings_file_name); });
  if (const auto remark = settings.remark_on_links()) tell("Note: " + *remark);
  return settings.link_to(link);
}

ExitStatus run(const Arguments& arguments, cluster::Cluster& cluster) {
  const EngineOptions options = one_engine_from(arguments);
  std::FILE* const results = has_table_on_standard_output(arguments) ? stderr : stdout;
  Scenario scenario = scenario_from(file_argument(arguments), arguments);
  if (!cluster.is_alone() && !cluster.splits(scenario))
    tell("Note: an unbounded world runs on the first rank alone; with --edges wrap or dead, the ranks share it");
  const std::int64_t generations = generations_to_run(arguments, scenario);
  std::optional<Link> link;
  if (arguments.has("--link")) link = {in_context("--link", [&] { return packed_for_link(scenario); })};
  Outputs outputs(arguments, scenario, generations);
  Watcher watcher(endings_from(arguments, scenario));
  warn_about(scenario);

  World world = cluster.make_world(std::exchange(scenario, {}), options);
  catch_interrupts();
  const std::string keeper = arguments.has("--stop-when") ? "--stop-when" : outputs.file_with_history();
  const bool jumps = options.kind == EngineKind::hash || keeper.empty();
  if (!jumps && options.kind == EngineKind::automatic && world.edges() == Edges::unbounded && generations >= long_run)
    tell(fmt::format("Note: {} takes every generation, so this run does not jump; --engine hash would", keeper));
  WorldAccess::expect(world, generations);
  if (jumps) world.jump(0);  // so that `auto` has chosen before anything is compiled
  tell_of_fallback(world.fallback_reason());
  tell(fmt::format("{} cells {}, {} faction{}, on the {} engine: {}", to_string(world.size()),
                   edges_phrase(world.edges()), world.rules().size(), world.rules().size() == 1 ? "" : "s",
                   to_string(world.engine()), world.device()));
  outputs.start(world);
  const Outcome outcome = advance(world, generations, jumps, outputs, watcher);
  if (outcome.interrupted) tell(fmt::format("Interrupted at generation {}", with_commas(world.generation())));
  constexpr std::array reasons = {"at most one faction is left", "the world has settled",
                                  "at most one faction holds ground to speak of"};
  if (outcome.ending) tell(fmt::format("Stopped: {}", reasons.at(static_cast<int>(*outcome.ending))));
  const bool written = outputs.finish(world);
  print_result(world, outcome, link ? address_of(*link, world.generation()) : "", arguments.has("--json"), results);
  if (!outcome.outgrown.empty())
    throw InputError(fmt::format("stopped at generation {}: {}", with_commas(world.generation()), outcome.outgrown));
  if (!written) return failed;
  return outcome.interrupted ? interrupted : done;
}

}  // namespace

Command run_command(cluster::Cluster& cluster) {
  return {"run",
          "Advance a world without a window",
          {{"Running",
            {file_option(),
             {"--generations", "N", "Advance N generations (1000); 0 only loads and saves"},
             {"--until", "G", "Advance up to generation G"},
             {"--stop-when",
              "E",
              "Stop early: one-left, settled, or ground (one faction has 99% of it); repeatable",
              true,
              {ending_names.begin(), ending_names.end()}},
             engine_option(),
             device_option(),
             threads_option()}},
           override_options(),
           measure_options(),
           picture_options(),
           output_options()},
          builtin_help() +
              "\nExamples:\n"
              "  warlife run --output war.png\n"
              "  warlife run intrigue --size 8192x8192 --generations 5000 --history populations.csv\n"
              "  warlife run betrayal --generations 3000 --output war.gif --output chart.svg\n"
              "  warlife run --generations 1e9 --stop-when one-left --checkpoint night.wol\n"
              "  warlife run gun.rle --generations 1e9 --output gun.mc --output gun.png\n"
              "  warlife run --rule Red=HighLife --ally Red,Blue --json",
          [&](const Arguments& arguments) { return run(arguments, cluster); }};
}

}  // namespace warlife::cli
