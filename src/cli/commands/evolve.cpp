#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/studies.hpp"
#include "cli/terminal/console.hpp"

namespace warlife::cli {
namespace {

/// Below this, the best war is hardly worth opening.
constexpr double least_lively_score = 0.05;

void print_finalists(const lab::Findings& findings) {
  const Json all = findings.json();
  const bool has_kinds = all.contains("kind");
  std::vector<std::string> keys = {"rank", "rule", "kind", "hunts", "score"};
  if (!has_kinds) {
    keys.clear();
    for (const auto& item : all["finalists"][0].items()) keys.push_back(item.key());
    std::erase(keys, "view");
  }
  std::vector<std::vector<std::string>> rows = {keys};
  for (const Json& finalist : all["finalists"]) {
    rows.emplace_back();
    for (const std::string& key : keys) {
      const Json& value = finalist[key];
      rows.back().push_back(value.is_string() ? value.get<std::string>()
                                              : figure(value, value.is_number_float() ? 3 : 0));
    }
  }
  print_table(rows, has_kinds ? 4 : 2);
  if (has_kinds)
    fmt::print("\nKinds of war found: {}; --output report.html maps them. A > B means that A hunts B.",
               all["kinds"].size());
  fmt::print("\nTo watch the first: {}\n", all["view"].get<std::string>());
  if (all["score"] <= (all["goal"] == "lively" ? least_lively_score : 0))
    tell("Note: the search found nothing good; try wider limits, more --rounds or another --seed");
}

}  // namespace

Command evolve_command(cluster::Cluster& cluster) {
  return {"evolve",
          "Search for a lively war, or for a rule that takes ground from others",
          {{"The search",
            {{"--goal", "G", "lively or strong (lively)", false, {"lively", "strong"}},
             {"--against", "RULE", "A strong rule's opponents: rules, ranges or files", true},
             {"RULE", "RULE", "More opponents", true},
             {"--keep",
              "K",
              "The best war of each kind, or the best of all: kinds or best (kinds)",
              false,
              {"kinds", "best"}},
             {"--rounds", "N", "How long to search (30)"},
             {"--population", "N", "Candidates in a round (128)"},
             {"--seed", "S", "Decides the whole search (1)"}}},
           {"Limits",
            {{"--factions", "N", "In a lively war, from 2 to 8 (3)"},
             {"--within", "R..R", "The rules to try (B/S..B345678/S012345678)"},
             {"--one-rule", "", "All factions have the same rule"},
             {"--diplomacy",
              "D",
              "The relations to try, such as enemy,neutral (all; enemy for strong)",
              true,
              {"enemy", "neutral", "ally"}},
             {"--weights", "W..W", "The one-way weights to try, or none (-2..2)"}}},
           study_options()},
          "--output also takes .toml: the first such file gets the best scenario, the second the next, and so on.\n\n"
          "Examples:\n  warlife evolve --goal lively --factions 4 --output best.toml --output report.html\n"
          "  warlife evolve --goal strong --against B34/S23 B34/S234 --within B3/S..B345/S2345",
          [&](const Arguments& arguments) {
            return run_and_report(plan_for_checkpoint(search_plan, arguments, {{{"--keep", "best"}}}), print_finalists,
                                  arguments, cluster);
          }};
}

}  // namespace warlife::cli
