#pragma once

// The options that say which study to run.

#include "lab/findings.hpp"
#include "options/arguments.hpp"
#include "world/engine_choice.hpp"

namespace warlife {

struct StudyPlan {
  std::shared_ptr<const lab::StagedStudy> study;
  std::string unit;  ///< What its runs are called.
  std::function<std::unique_ptr<lab::Findings>(const lab::RunResults&)> make_findings;
  int scenarios = 0;  ///< How many `--output FILE.toml` it can write.

  /// Whether a run from a checkpoint has all that the findings need.
  std::function<bool(const lab::RunResult&)> is_enough = [](const lab::RunResult&) { return true; };

  [[nodiscard]] EngineChoice engine(const EngineOptions& options) const;
  [[nodiscard]] bool is_scenario_output(const std::filesystem::path& file) const;

  /// Writes the findings, by the file's extension. A scenario is that of the finalist at `rank`, counted from 0.
  void save(const lab::Findings& findings, const std::filesystem::path& file, std::size_t rank) const;
};

StudyPlan tournament_plan(const Arguments& arguments);
StudyPlan survey_plan(const Arguments& arguments);
StudyPlan invasion_plan(const Arguments& arguments);
StudyPlan search_plan(const Arguments& arguments);

/// Scores a search's candidate, given its rules and its row of the findings.
using OwnScore = std::function<double(const RuleSet& rules, const lab::Json& row)>;
StudyPlan search_plan_scored_by(const Arguments& arguments, const OwnScore& score);

/// The rules of these options, which may be ranges and files.
std::vector<Rule> rules_from(const Arguments& arguments, lab::RuleNames* names = nullptr,
                             const std::vector<std::string>& options = {"RULE"});

lab::Seeds seeds_from(const Arguments& arguments, lab::Seeds usual);
std::int64_t parse_run_length(std::string_view text);

}  // namespace warlife
