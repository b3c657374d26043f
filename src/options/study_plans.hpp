#pragma once

// The options that say which study to run.

#include "lab/findings.hpp"
#include "options/arguments.hpp"
#include "world/engines.hpp"

namespace warlife {

struct StudyPlan {
  std::shared_ptr<const lab::StagedStudy> study;
  std::string unit;  ///< What its runs are called.
  bool wants_gpu;    ///< Whether `--engine auto` may choose a GPU.
  std::function<std::unique_ptr<lab::Findings>(const lab::RunResults&)> make_findings;
  int scenarios = 0;  ///< How many `--output FILE.toml` it can write.

  /// Whether a result from a checkpoint has all that the findings need. If not, its run is done again.
  std::function<bool(std::int64_t run, const lab::RunResult&)> is_enough = nullptr;
};

StudyPlan tournament_plan(const Arguments& arguments);
StudyPlan survey_plan(const Arguments& arguments);
StudyPlan invasion_plan(const Arguments& arguments);
StudyPlan search_plan(const Arguments& arguments);

EngineChoice engine_for(const StudyPlan& plan, EngineOptions options);

/// The rules of these options, which may be ranges and files.
std::vector<Rule> rules_from(const Arguments& arguments, const std::vector<std::string>& options = {"RULE"});

lab::Seeds seeds_from(const Arguments& arguments, lab::Seeds usual);
std::int64_t parse_run_length(std::string_view text);

}  // namespace warlife
