#include "lab/studies/survey.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <map>

#include "cli/studies.hpp"
#include "cli/terminal/console.hpp"
#include "core/text.hpp"

namespace warlife::cli {
namespace {

constexpr std::size_t most_printed = 64;

void print_rules(const lab::Findings& findings) {
  std::vector<std::vector<std::string>> rows = {
      {"Rule", "Class (heuristic)", "Density", "Activity", "Entropy", "Damage", "Settled", "After", "Period"}};
  findings.list_results([&](const Json& row) {
    const int settled = row["settled"];
    rows.push_back({row["rule"], row["heuristic_class"], figure(row["density"], 4), figure(row["activity"], 4),
                    figure(row["entropy"], 3), figure(row["damage"], 4),
                    fmt::format("{} of {}", settled, settled + row["unsettled"].get<int>()),
                    figure(row["settle_time"], 0), figure(row["period"], 0)});
  });
  print_table(rows, 2);
}

void print_classes(const lab::Findings& findings) {
  std::map<std::string, std::uint64_t> counts;
  findings.list_results([&](const Json& row) { ++counts[row["heuristic_class"]]; });
  std::vector<std::vector<std::string>> rows = {{"Class (heuristic)", "Rules"}};
  for (const std::string_view name : lab::behaviour_names)
    rows.push_back({std::string(name), with_commas(counts[std::string(name)])});
  print_table(rows, 1);
}

ExitStatus survey(const Arguments& arguments, cluster::Cluster& cluster) {
  const StudyPlan plan = survey_plan(arguments);
  const bool is_long = dynamic_cast<const lab::Survey&>(*plan.study).rules().size() > most_printed;
  if (is_long && !arguments.has("--output") && !arguments.has("--json") && !arguments.has("--runs"))
    tell("Note: only the classes of so many rules are printed; --output FILE.html or FILE.csv keeps each rule");
  return run_and_report(plan, is_long ? print_classes : print_rules, arguments, cluster);
}

}  // namespace

Command survey_command(cluster::Cluster& cluster) {
  return {"survey",
          "Measure how rules behave alone",
          {{"Soups",
            {{"RULE", "RULE", "Rules, files of them, or ranges such as B3/S23..B38/S238", true},
             {"--all", "", "All 262,144 Life-like rules"},
             {"--size", "WxH", "Of each torus (64x64)"},
             {"--fill", "P", "Each cell's chance to start alive (0.5)"},
             {"--generations", "N", "Of each run (1000)"},
             {"--trials", "N", "Seeds for each rule (4)"},
             {"--seed", "S", "The first of them (1)"}}},
           study_options()},
          "Density is the share of cells alive at the end, and activity the share that changed in the last step.\n"
          "Entropy is of 2 x 2 blocks. Damage is the share that end otherwise if one cell starts flipped.\n"
          "A soup has settled once it repeats exactly; the time and period are of such soups alone.\n\n"
          "Examples:\n"
          "  warlife survey Life HighLife B34/S23 --size 128x128 --generations 10000\n"
          "  warlife survey B3/S23..B3678/S235678 --output near-life.html\n"
          "  warlife survey --all --generations 256 --trials 1 --output all.html --output all.csv",
          [&](const Arguments& arguments) { return survey(arguments, cluster); }};
}

}  // namespace warlife::cli
