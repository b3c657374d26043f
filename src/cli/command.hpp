#pragma once

// Commands describe their options as plain values, and only main.cpp knows the parser.

#include <functional>
#include <string>
#include <vector>

#include "options/arguments.hpp"

namespace warlife::cluster {
class Cluster;
}

namespace warlife::cli {

enum ExitStatus { done = 0, failed = 1, bad_input = 2, interrupted = 130 };

struct Command {
  std::string name;
  std::string summary;
  std::vector<OptionGroup> groups;
  std::string footer;
  std::function<ExitStatus(const Arguments&)> run;
};

std::vector<Command> all_commands(cluster::Cluster& cluster);

Command view_command();
Command run_command(cluster::Cluster& cluster);
Command verify_command();
Command bench_command();
Command devices_command();
Command tournament_command(cluster::Cluster& cluster);
Command survey_command(cluster::Cluster& cluster);
Command invade_command(cluster::Cluster& cluster);
Command evolve_command(cluster::Cluster& cluster);
Command identify_command();
Command duel_command();

/// What --help prints. CLI11's own layout differs between its versions, and the newer ones reflow the examples.
std::string help_of(const Command& command);
std::string help_of(const std::vector<Command>& commands);

}  // namespace warlife::cli
