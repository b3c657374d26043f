#pragma once

// What the commands of the lab do alike.

#include "cli/command.hpp"
#include "options/study_plans.hpp"

namespace warlife::cli {

OptionGroup study_options();

using OptionValues = std::vector<std::pair<std::string, std::string>>;

/// The plan for the arguments; or, if the `--checkpoint` is of that study with one of these sets of defaults, for that.
StudyPlan plan_for_checkpoint(const std::function<StudyPlan(const Arguments&)>& plan_from, const Arguments& arguments,
                              const std::vector<OptionValues>& defaults);

/// Does what is left of the study, with progress and a checkpoint, and writes and prints its findings.
ExitStatus run_and_report(const StudyPlan& plan, const std::function<void(const lab::Findings&)>& print,
                          const Arguments& arguments, cluster::Cluster& cluster);

/// Formats a number from the findings with so many decimals, or a dash for null.
std::string figure(const lab::Json& value, int decimals);

}  // namespace warlife::cli
