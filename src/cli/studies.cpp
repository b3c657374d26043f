#include "cli/studies.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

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

bool is_scenario_output(const StudyPlan& plan, const std::string& file) {
  return plan.scenarios > 0 && lower_case(file).ends_with(".toml");
}

void check_files(const StudyPlan& plan, const Arguments& arguments) {
  for (int scenarios = 0; const std::string& file : arguments.all("--output")) {
    is_scenario_output(plan, file) ? OutputFile::check(file) : lab::check_findings_file(file);
    if (is_scenario_output(plan, file) && ++scenarios > plan.scenarios)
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
  std::string device;
  double seconds = 0;
  double cells = 0;
};

WorkDone run_remaining(const StudyPlan& plan, const EngineOptions& options, lab::RunResults& results,
                       std::optional<lab::Checkpoint>& checkpoint, cluster::Cluster& cluster) {
  WorkDone work_done;
  work_done.device = cluster.device_of(options);
  tell(fmt::format("{} {} on the {} engine: {}", with_commas(results.size()), plan.unit, to_string(options.kind),
                   work_done.device));
  const auto left = std::ranges::count_if(results, [](const lab::RunResult& result) { return result.values.empty(); });
  if (checkpoint && left < std::ssize(results)) {
    tell(fmt::format("Going on from {}: {} of {} {} are done", checkpoint->file().string(),
                     with_commas(results.size() - left), with_commas(results.size()), plan.unit));
  }
  catch_interrupts();
  const auto start = Clock::now();
  Progress progress(left, plan.unit);
  std::int64_t completed = 0;
  const auto make_team = [&](const lab::Study& stage) { return cluster.make_team(stage, options); };
  work_done.complete = lab::run_study(*plan.study, make_team, options.kind, results,
                                      [&](const std::vector<lab::Finished>& finished_chunks) {
                                        for (const lab::Finished& finished : finished_chunks) {
                                          if (checkpoint && !attempt([&] { checkpoint->append(finished); }))
                                            checkpoint.reset();
                                          for (std::int64_t run = 0; run < std::ssize(finished.results); ++run)
                                            work_done.cells += plan.study->cells(finished.first + run);
                                          completed += std::ssize(finished.results);
                                        }
                                        progress.update(completed);
                                        return !was_interrupted();
                                      });
  work_done.seconds = Seconds(Clock::now() - start).count();
  return work_done;
}

/// Runs that are done stay done, so another engine can take over from one that fails.
WorkDone run_or_fall_back(const StudyPlan& plan, EngineChoice& choice, lab::RunResults& results,
                          std::optional<lab::Checkpoint>& checkpoint, cluster::Cluster& cluster) {
  try {
    tell_of_fallback(choice.fallback_reason);
    return run_remaining(plan, choice.options, results, checkpoint, cluster);
  } catch (const std::runtime_error& error) {
    if (!choice.may_fall_back) throw;
    choice = choice.after_failure(error);
  }
  return run_or_fall_back(plan, choice, results, checkpoint, cluster);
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

ExitStatus run_and_report(const StudyPlan& plan, const std::function<void(const lab::Findings&)>& print,
                          const Arguments& arguments, cluster::Cluster& cluster) {
  check_files(plan, arguments);
  const bool may_print = !takes_standard_output(arguments, "--runs");
  EngineChoice choice = engine_for(plan, one_engine_from(arguments));
  lab::RunResults results(plan.study->runs());
  std::optional<lab::Checkpoint> checkpoint = open_checkpoint(arguments, *plan.study, results);
  for (std::int64_t run = 0; run < std::ssize(results) && plan.is_enough; ++run) {
    if (!plan.is_enough(run, results[run])) results[run] = {};
  }
  const WorkDone work_done = run_or_fall_back(plan, choice, results, checkpoint, cluster);
  if (!work_done.complete) {
    tell(checkpoint ? "Interrupted; the same command goes on from here" : "Interrupted");
    return interrupted;
  }
  const double rate = work_done.cells == 0 ? 0 : work_done.cells / work_done.seconds;
  if (rate > 0) tell(fmt::format("Done in {}, at {}cells/s", duration_text(work_done.seconds), with_prefix(rate)));

  const std::unique_ptr<lab::Findings> findings = plan.make_findings(results);
  bool written = true;
  for (std::size_t rank = 0; const std::string& file : arguments.all("--output")) {
    written &= attempt_to_write(file, [&] {
      if (!is_scenario_output(plan, file)) return save_findings(*findings, file);
      OutputFile output(file);
      output.write(findings->scenario_text(rank++));
      output.commit();
    });
  }
  for (const std::string& file : arguments.all("--runs"))
    written &= attempt_to_write(
        file, [&] { lab::save_rows([&](const lab::RowSink& sink) { findings->list_runs(sink); }, file); });
  if (arguments.has("--json")) {
    Json result = {{"engine", to_string(choice.options.kind)},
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
