#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <utility>

#include "cli/studies.hpp"
#include "cli/terminal/console.hpp"

namespace warlife::cli {
namespace {

constexpr std::size_t widest_speed_matrix = 12;

void print_invasions(const lab::Findings& findings) {
  const Json all = findings.json();
  const std::size_t count = all["rules"].size();
  std::vector<std::vector<std::string>> rows;
  if (count > 2 && count <= widest_speed_matrix) {
    rows.push_back({"", "Speed into"});
    for (std::size_t own = 0; own < count; ++own) {
      rows[0].push_back(std::to_string(own + 1));
      rows.push_back({std::to_string(own + 1), all["names"][own]});
      for (const Json& speed : all["speeds"][own]) rows.back().push_back(figure(speed, 3));
    }
    print_table(std::exchange(rows, {}), 2);
    fmt::print("\n");
  }
  const auto name_of = [&](const Json& rule) {
    return all["names"][std::find(all["rules"].begin(), all["rules"].end(), rule) - all["rules"].begin()];
  };
  rows.push_back({"Invader", "Host", "Speed", "95% interval", "Least droplet"});
  for (const Json& pair : all["pairs"]) {
    if (count > 2 && pair["speed"] <= 0 && pair["droplet"].is_null()) continue;
    rows.push_back({name_of(pair["invader"]), name_of(pair["host"]), figure(pair["speed"], 3),
                    figure(pair["low"], 3) + " to " + figure(pair["high"], 3), figure(pair["droplet"], 0)});
  }
  print_table(rows, 2);
  fmt::print(
      "\nA speed is the cells a generation by which a straight front advances. A droplet is the radius of the least\n"
      "disc of the invader that grows inside the host; a dash means that none up to {} did.\n",
      lab::droplet_radii.back());
}

}  // namespace

Command invade_command(cluster::Cluster& cluster) {
  return {"invade",
          "Measure how fast one rule takes ground from another, and from how small a start",
          {{"Invasions",
            {{"RULE", "RULE", "The invader and the host; or more rules, files or ranges, for every pair", true},
             {"--diplomacy", "D", "enemy, neutral or ally (enemy)", false, {"enemy", "neutral", "ally"}},
             {"--fill", "P", "Each cell's chance to start alive (0.4)"},
             {"--size", "WxH", "Of the world with the fronts, which run from top to bottom (1024x128)"},
             {"--generations", "N", "Of each run, at most (1000)"},
             {"--trials", "N", "Seeds (16); the droplets take the first 8"},
             {"--seed", "S", "The first of them (1)"}}},
           study_options()},
          "Examples:\n  warlife invade B34/S234 B34/S23\n  warlife invade B34/S23..B345/S2345 --output invasions.html",
          [&](const Arguments& arguments) {
            return run_and_report(invasion_plan(arguments), print_invasions, arguments, cluster);
          }};
}

}  // namespace warlife::cli
