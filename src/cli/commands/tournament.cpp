#include "cli/commands/tournament_tables.hpp"
#include "cli/studies.hpp"
#include "io/values.hpp"

namespace warlife::cli {
namespace {

ExitStatus tournament(const Arguments& arguments, cluster::Cluster& cluster) {
  const StudyPlan plan = tournament_plan(arguments);
  const bool is_round_robin = dynamic_cast<const lab::RoundRobin*>(plan.study.get()) != nullptr;
  return run_and_report(plan, is_round_robin ? print_round_robin : print_repeated_war, arguments, cluster);
}

}  // namespace

Command tournament_command(cluster::Cluster& cluster) {
  return {"tournament",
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
              "fair, territories, stripes, droplet or mixed (territories)",
              true,
              {layout_words.begin(), layout_words.end()}},
             {"--fill", "P", "Each cell's chance to start alive (0.4)", true},
             {"--size", "WxH", "Of each world (256x256)", true},
             {"--generations", "N", "Of each game (1000)", true},
             {"--ties", "T", "none or majority (none)", true, {"none", "majority"}},
             {"--edges", "E", "wrap or dead (wrap)", true, {"wrap", "dead"}},
             {"--spontaneous", "[NAME=]X", "A chance of 1 in X for a birth, such as 0,1e4,1e6 (0)", true},
             {"--weight", "[A,B=]W",
              "What A counts a cell of B as, such as Red,Blue=-2,-1,0;\nwith no names, for every two", true}}},
           {"Scoring",
            {{"--score", "S", "Whose share counts: cells or ground (cells)", false, {"cells", "ground"}},
             {"--play-on", "N", "Play games that are still moving on, to N generations at most"},
             {"--score-last", "N", "Share is taken over the last N generations (a tenth)"},
             {"--margin", "P", "A share this near to a half is a draw (0.05)"},
             {"--omit-frozen", "", "Do not score games in which all sides froze"}}},
           study_options()},
          "A scenario keeps its own settings unless they are given.\n\nExamples:\n"
          "  warlife tournament B3/S23 B36/S23 B34/S23 --diplomacy enemy,neutral --output report.html\n"
          "  warlife tournament B34/S23..B3478/S238 --melee --size 512x512\n"
          "  warlife tournament intrigue --size 512x512 --trials 100",
          [&](const Arguments& arguments) { return tournament(arguments, cluster); }};
}

}  // namespace warlife::cli
