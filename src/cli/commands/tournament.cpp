#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <map>

#include "cli/studies.hpp"
#include "cli/terminal/console.hpp"
#include "io/values.hpp"

namespace warlife::cli {
namespace {

using Rows = std::vector<std::vector<std::string>>;

constexpr std::size_t widest_matrix = 10;
constexpr std::size_t most_cycles = 5;

void print_heading(const Json& setting, const Json& all) {
  std::string text = fmt::format("{} x {}", setting["width"].dump(), setting["height"].dump());
  for (const char* key : {"diplomacy", "layout"}) {
    if (!setting[key].is_null()) text += ", " + setting[key].get<std::string>();
  }
  if (!setting["fill"].is_null()) text += ", fill " + setting["fill"].dump();
  for (const std::string key : {"ties", "edges", "spontaneous", "weight", "mature"}) {
    if (!setting.contains(key)) continue;
    const std::string names = setting.value(key + "_of", "");
    text += fmt::format(", {} {}{}", key, names.empty() ? "" : names + '=',
                        setting[key].is_string() ? setting[key].get<std::string>() : setting[key].dump());
  }
  const std::string scored = all["scored_by"] == "cells" ? "over the last " + setting["score_last"].dump()
                                                         : "by " + all["scored_by"].get<std::string>();
  fmt::print("\n{}, {} generations, scored {}\n", text, setting["generations"].dump(), scored);
}

void print_answer(const Json& table, std::string_view indent = "") {
  for (const Json& sentence : table["answer"]) fmt::print("{}{}\n", indent, sentence.get<std::string>());
}

void print_moving(const Json& table) {
  if (table["moving"] > 0)
    fmt::print("  Still moving at their end: {} games. --play-on N plays them on, to N generations at most.\n",
               table["moving"].dump());
}

void print_disagreements(const Json& table) {
  for (std::size_t printed = 0; const Json& pair : table["pairs"]) {
    if (pair["disagree"] != true || ++printed > most_cycles) continue;
    fmt::print("  Cells and ground disagree: {} scores {} against {} by cells, but {} by ground.\n",
               pair["names"][0].get<std::string>(), figure(pair["score_by_cells"], 2),
               pair["names"][1].get<std::string>(), figure(pair["score_by_ground"], 2));
  }
  if (table["disagreements"] > most_cycles)
    fmt::print("  and so on, for {} pairs in all\n", table["disagreements"].dump());
}

std::string rating_text(const Json& row) {
  if (row["bound"].is_null()) return figure(row["rating"], 0);
  return row["bound"] == "lower" ? ">= " + figure(row["low"], 0) : "<= " + figure(row["high"], 0);
}

std::string won_drawn_lost(const Json& counts, bool reversed = false) {
  return fmt::format("{}-{}-{}", counts[reversed ? "losses" : "wins"].dump(), counts["draws"].dump(),
                     counts[reversed ? "wins" : "losses"].dump());
}

void print_matrix(const Json& table) {
  std::map<int, std::size_t> positions;
  Rows rows = {{"", "Won-drawn-lost against"}};
  for (const Json& rating : table["ratings"]) {
    positions[rating["entrant"]] = rows.size();
    rows[0].push_back(std::to_string(rows.size()));
    rows.push_back({std::to_string(rows.size()), rating["name"]});
    rows.back().resize(2 + table["ratings"].size(), ".");
  }
  for (const Json& pair : table["pairs"]) {
    for (const int side : {0, 1})
      rows[positions[pair["entrants"][side]]][1 + positions[pair["entrants"][1 - side]]] =
          won_drawn_lost(pair, side == 1);
  }
  fmt::print("\n");
  print_table(rows, 2);
}

void print_ratings(const Json& table, bool is_conquest) {
  Rows rows = {{"", "Rule", "Rating", "95% interval", "Chance best", "Score", "Won-drawn-lost", "Density alone",
                "By cells", "By ground"}};
  for (const Json& row : table["ratings"]) {
    rows.push_back({std::to_string(rows.size()), row["name"], rating_text(row),
                    row["bound"].is_null() ? figure(row["low"], 0) + " to " + figure(row["high"], 0) : "open-ended",
                    lab::chance_text(row["best_chance"]), figure(row["score"], 3), won_drawn_lost(row),
                    figure(row["density_alone"], 3), figure(row["score_by_cells"], 3),
                    figure(row["score_by_ground"], 3)});
  }
  for (auto& row : rows) row.resize(row.size() - (is_conquest ? 2 : 0));
  print_table(rows, 2);
  print_moving(table);
  if (!is_conquest) print_disagreements(table);
  if (table["ratings"].size() > 2 && table["ratings"].size() <= widest_matrix) print_matrix(table);
  const std::size_t cycles = table["cycle_count"];
  if (cycles > 0) fmt::print("\n");
  for (std::size_t index = 0; index < std::min(cycles, most_cycles); ++index) {
    const Json& cycle = table["cycles"][index];
    const std::vector<std::string> rules = cycle["names"];
    fmt::print("  Cycle: {} beats {}{}\n", fmt::join(rules, " beats "), rules[0],
               cycle["firm"] ? "" : " (could be chance)");
  }
  if (cycles > most_cycles) fmt::print("  and {} more cycles\n", cycles - most_cycles);
}

void print_round_robin(const lab::Findings& findings) {
  const Json all = findings.json();
  const bool is_conquest = all["scored_by"] == "conquest";
  const bool is_sweep = all["settings"].size() > 1;
  print_answer(all);
  for (const Json& setting : all["settings"]) {
    print_heading(setting, all);
    if (is_sweep) print_answer(setting, "  ");
    print_ratings(setting, is_conquest);
  }
  if (is_sweep && all["settings_disagree"] == false) {
    fmt::print("\nAll {} settings together\n", all["settings"].size());
    print_ratings(all, is_conquest);
  }
  fmt::print("\n{}The score is 1 for a win and a half for a draw. A lead of 400 in rating is odds of 10 to 1.\n",
             is_conquest ? "Each rule matures alone, and then they meet. A game is won by taking ground, and drawn if "
                           "the front stands.\n"
                         : "");
}

void print_repeated_war(const lab::Findings& findings) {
  const Json all = findings.json();
  const bool is_sweep = all["settings"].size() > 1;
  print_answer(all);
  for (const Json& setting : all["settings"]) {
    print_heading(setting, all);
    if (is_sweep) print_answer(setting, "  ");
    Rows rows = {{all["scenario"].is_null() ? "Rule" : "Faction", "Rule", "Share", "95% interval", "Chance to win",
                  "95% interval", "Wiped out", "Of cells", "Of ground"}};
    for (const Json& row : setting["factions"]) {
      const auto interval = [&](const std::string& key) {
        return setting["exact"] ? "exact" : figure(row[key + "_low"], 3) + " to " + figure(row[key + "_high"], 3);
      };
      rows.push_back({row["name"], row["rule"], figure(row["share"], 3), interval("share"),
                      figure(row["win_chance"], 3), interval("win_chance"), row["wiped_out"].dump(),
                      figure(row["share_of_cells"], 3), figure(row["share_of_ground"], 3)});
    }
    const bool is_melee = all["scenario"].is_null();
    for (auto& row : rows) row.erase(row.begin() + 1, row.begin() + (is_melee ? 2 : 1));
    print_table(rows, is_melee ? 1 : 2);
    fmt::print("  Games: {}, scored: {}; all sides froze in {}, and died in {}.\n", all["trials"].dump(),
               setting["scored"].dump(), setting["frozen"].dump(), setting["extinct"].dump());
    print_moving(setting);
    if (setting["disagree"] == true) fmt::print("  Cells and ground disagree on who leads.\n");
  }
}

ExitStatus tournament(const Arguments& arguments, cluster::Cluster& cluster) {
  const StudyPlan plan = plan_for_checkpoint(tournament_plan, arguments,
                                             {{{"--score", "cells"}},
                                              {{"--layout", "territories"}},
                                              {{"--layout", "stripes"}, {"--mature", "1000"}},
                                              {{"--layout", "fair"}, {"--mature", "1000"}}});
  const bool is_round_robin = dynamic_cast<const lab::RoundRobin*>(plan.study.get()) != nullptr;
  return run_and_report(plan, is_round_robin ? print_round_robin : print_repeated_war, arguments, cluster);
}

}  // namespace

Command tournament_command(cluster::Cluster& cluster) {
  return {
      "tournament",
      "Play rules against each other and rate them, or repeat a war over many seeds",
      {{"Games",
        {{"RULE", "RULE", "Rules, files of them, or ranges such as B3/S23..B38/S238;\nor one scenario", true},
         {"--melee", "", "Put all the rules in one world, instead of two at a time"},
         {"--trials", "N", "Seeds; a pair plays each twice, with sides swapped (16)"},
         {"--seed", "S", "The first of them (1)"}}},
       {"Settings; several values, such as enemy,neutral, make a sweep",
        {{"--diplomacy", "D", "enemy, neutral or ally (enemy)", true, {"enemy", "neutral", "ally"}},
         {"--layout",
          "L",
          "fair, territories, stripes, droplet or mixed (stripes;\nfair in a melee; territories by cells or ground)",
          true,
          {layout_words.begin(), layout_words.end()}},
         {"--fill", "P", "Each cell's chance to start alive (0.4)", true},
         {"--size", "WxH", "Of each world (256x256)", true},
         {"--generations", "N", "Of each game (1000)", true},
         {"--mature", "N", "Each rule first runs alone for so long (1000; 0 by cells or ground)", true},
         {"--ties", "T", "none or majority (none)", true, {"none", "majority"}},
         {"--edges", "E", "wrap or dead (wrap)", true, {"wrap", "dead"}},
         {"--spontaneous", "[NAME=]X", "A chance of 1 in X for a birth, such as 0,1e4,1e6 (0)", true},
         {"--weight", "[A,B=]W",
          "What A counts a cell of B as, such as Red,Blue=-2,-1,0;\nwith no names, for every two", true}}},
       {"Scoring",
        {{"--score",
          "S",
          "conquest, or the share of cells or ground (conquest; cells for a scenario)",
          false,
          {"conquest", "cells", "ground"}},
         {"--play-on", "N", "Play games that are still moving on, to N generations at most"},
         {"--score-last", "N", "Score by cells, over the last N generations (a tenth)"},
         {"--margin", "P", "Score by a share; one this near to a half is a draw (0.05)"},
         {"--omit-frozen", "", "Score by a share, but not games that froze without a conquest"}}},
       study_options()},
      "A scenario keeps its own settings unless they are given.\n\nExamples:\n"
      "  warlife tournament Life HighLife Maze\n"
      "  warlife tournament B3/S23 B36/S23 B34/S23 --diplomacy enemy,neutral --output report.html\n"
      "  warlife tournament B34/S23..B3478/S238 --melee --size 512x512\n"
      "  warlife tournament intrigue --size 512x512 --trials 100",
      [&](const Arguments& arguments) { return tournament(arguments, cluster); }};
}

}  // namespace warlife::cli
