#include "cli/studies.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

#include "cli/outputs.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/terminal.hpp"
#include "cluster/cluster.hpp"
#include "core/text.hpp"
#include "io/output_file.hpp"
#include "lab/checkpoint.hpp"
#include "lab/findings.hpp"
#include "lab/runner.hpp"
#include "options/world_options.hpp"
#include "world/engines.hpp"

namespace warlife::cli {
namespace {

void check_files(const StudyPlan& plan, const Arguments& arguments) {
  for (int scenarios = 0; const std::string& file : arguments.all("--output")) {
    plan.is_scenario_output(file) ? OutputFile::check(file) : lab::check_findings_file(file);
    if (plan.is_scenario_output(file) && ++scenarios > plan.scenarios)
      throw InputError(fmt::format("--output: there are only {} finalists", plan.scenarios));
  }
  for (const std::string& file : arguments.all("--runs")) OutputFile::check(file);
  for (const std::string& file : arguments.all("--checkpoint")) {
    if (lower_case(file).ends_with(".wol"))
      throw InputError("--checkpoint: that of a study is no snapshot, so its name cannot end in .wol");
  }
  check_distinct(arguments, "--output", {"RULE", "--against", "--checkpoint"});
  check_distinct(arguments, "--runs", {"RULE", "--against", "--checkpoint", "--output"});
}

/// A checkpoint named by `--checkpoint` must open. If the default one cannot, the study goes ahead without any.
std::optional<lab::Checkpoint> open_checkpoint(const Arguments& arguments, const lab::StagedStudy& study,
                                               lab::RunResults& results) {
  if (arguments.has("--checkpoint")) return lab::Checkpoint(arguments.all("--checkpoint").back(), study, results);
  try {
    return lab::Checkpoint(lab::Checkpoint::usual_file(study), study, results);
  } catch (const InputError& error) {
    tell(fmt::format("Warning: {}; so this study cannot be resumed, unless it is given a --checkpoint", error.what()));
    return std::nullopt;
  }
}

/// What this invocation did, not counting the runs that came from a checkpoint.
struct WorkDone {
  bool complete = false;
  EngineKind engine = EngineKind::automatic;
  std::string device;
  double seconds = 0;
  double cells = 0;
};

WorkDone run_remaining(const StudyPlan& plan, const EngineChoice& first_choice, lab::RunResults& results,
                       std::optional<lab::Checkpoint>& checkpoint, cluster::Cluster& cluster) {
  WorkDone work_done;
  std::optional<Progress> progress;
  std::int64_t done_before = 0;
  std::optional<Clock::time_point> start;
  lab::StudyHooks hooks;
  hooks.on_start = [&](const EngineChoice& choice, std::int64_t runs_done) {
    progress.reset();
    tell_of_fallback(choice.fallback_reason());
    work_done.engine = choice.options().kind;
    work_done.device = cluster.device_of(choice.options());
    if (checkpoint && traits_of(work_done.engine).takes_device && !attempt([&] { checkpoint->mark_gpu(); }))
      checkpoint.reset();
    tell(fmt::format("{} {} on the {} engine: {}", with_commas(results.size()), plan.unit, to_string(work_done.engine),
                     work_done.device));
    if (!start && checkpoint && runs_done > 0) {
      tell(fmt::format("Going on from {}: {} of {} {} are done", checkpoint->file().string(), with_commas(runs_done),
                       with_commas(results.size()), plan.unit));
    }
    catch_interrupts();
    if (!start) start = Clock::now();
    done_before = runs_done;
    progress.emplace(std::ssize(results) - runs_done, plan.unit);
  };
  hooks.on_finished = [&](const lab::Finished& finished) {
    if (checkpoint && !attempt([&] { checkpoint->append(finished); })) checkpoint.reset();
    for (std::int64_t run = 0; run < std::ssize(finished.results); ++run)
      work_done.cells += plan.study->cells(finished.first + run);
  };
  hooks.on_dropped = [&] {
    if (checkpoint) checkpoint->drop_since_gpu(results);
    progress.reset();
    tell(fmt::format("Note: the GPU has given a wrong result, so the {} since its first use are dropped", plan.unit));
  };
  hooks.on_progress = [&](std::int64_t runs_done) {
    if (progress) progress->update(runs_done - done_before);
    return !was_interrupted();
  };
  hooks.make_team = std::bind_front(&cluster::Cluster::make_team, &cluster);
  work_done.complete = lab::run_study(*plan.study, first_choice, results, hooks);
  work_done.seconds = Seconds(Clock::now() - start.value()).count();
  return work_done;
}

}  // namespace

OptionGroup study_options() {
  return {"Results and engines",
          {{"--output", "FILE", "Repeatable, by extension: .html (a report), .csv or .json", true},
           {"--runs", "FILE", "Write every single run as CSV, with the command that shows it", true},
           {"--checkpoint", "FILE", "Keep finished runs here, even afterwards (in the cache, until done)"},
           json_option,
           engine_option(),
           device_option(),
           threads_option()}};
}

StudyPlan plan_for_checkpoint(const std::function<StudyPlan(const Arguments&)>& plan_from, const Arguments& arguments,
                              const std::vector<OptionValues>& defaults) {
  StudyPlan plan = plan_from(arguments);
  const std::filesystem::path file = arguments.has("--checkpoint") ? arguments.all("--checkpoint").back() : "";
  std::error_code ignored;
  if (!is_regular_file(file, ignored) || lab::Checkpoint::is_of(file, *plan.study)) return plan;
  for (const OptionValues& values : defaults) {
    Arguments fuller = arguments.without_notes();
    std::string added;
    for (const auto& [option, value] : values) {
      if (arguments.has(option)) continue;
      fuller = fuller.with(option, value);
      added += fmt::format(" {} {}", option, value);
    }
    try {
      StudyPlan other = plan_from(fuller);
      if (!lab::Checkpoint::is_of(file, *other.study)) continue;
      tell(fmt::format("Note: {} is of this study with{}, which it keeps", file.string(), added));
      return other;
    } catch (const InputError&) {
      // They do not suit this study.
    }
  }
  return plan;
}

ExitStatus run_and_report(const StudyPlan& plan, const std::function<void(const lab::Findings&)>& print,
                          const Arguments& arguments, cluster::Cluster& cluster) {
  check_files(plan, arguments);
  const bool may_print = !takes_standard_output(arguments, "--runs");
  const EngineChoice choice = plan.engine(one_engine_from(arguments));
  lab::RunResults results(plan.study->runs());
  std::optional<lab::Checkpoint> checkpoint = open_checkpoint(arguments, *plan.study, results);
  for (lab::RunResult& result : results) {
    if (result.is_done() && !plan.is_enough(result)) result = {};
  }
  const WorkDone work_done = run_remaining(plan, choice, results, checkpoint, cluster);
  if (!work_done.complete) {
    tell(checkpoint ? "Interrupted; the same command goes on from here" : "Interrupted");
    return interrupted;
  }
  const double rate = work_done.cells == 0 ? 0 : work_done.cells / work_done.seconds;
  if (rate > 0) tell(fmt::format("Done in {}, at {}cells/s", duration_text(work_done.seconds), with_prefix(rate)));

  const std::unique_ptr<lab::Findings> findings = plan.make_findings(results);
  bool written = true;
  for (std::size_t rank = 0; const std::string& file : arguments.all("--output")) {
    written &= attempt_to_write(file, [&] { plan.save(*findings, file, rank); });
    if (plan.is_scenario_output(file)) ++rank;
  }
  for (const std::string& file : arguments.all("--runs"))
    written &= attempt_to_write(
        file, [&] { lab::save_rows([&](const lab::RowSink& sink) { findings->list_runs(sink); }, file); });
  if (arguments.has("--json")) {
    Json result = {{"engine", to_string(work_done.engine)},
                   {"device", work_done.device},
                   {"seconds", work_done.seconds},
                   {"cells_per_second", rate}};
    for (Json found = findings->json(); const auto& item : found.items()) result[item.key()] = std::move(item.value());
    print_json(result);
  } else if (may_print) {
    print(*findings);
  }
  flush_results();
  if (written && checkpoint && !arguments.has("--checkpoint")) checkpoint->discard();
  return written ? done : failed;
}

std::string figure(const lab::Json& value, int decimals) {
  // Whole numbers are rounded as the report rounds them.
  return value.is_null()
             ? "-"
             : fmt::format("{:.{}f}", decimals == 0 ? std::floor(value.get<double>() + 0.5) : value.get<double>(),
                           decimals);
}

}  // namespace warlife::cli
