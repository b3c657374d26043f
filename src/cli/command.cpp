#include "cli/command.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace warlife::cli {
namespace {

std::string help_row(std::string_view name, std::string_view text) {
  std::string row;
  for (const std::string_view line : split(text, '\n'))
    row += fmt::format("  {:<23} {}\n", row.empty() ? name : "", line);
  return row;
}

}  // namespace

std::vector<Command> all_commands(cluster::Cluster& cluster) {
  return {view_command(),
          run_command(cluster),
          verify_command(),
          bench_command(),
          tournament_command(cluster),
          survey_command(cluster),
          invade_command(cluster),
          evolve_command(cluster),
          identify_command(),
          duel_command(),
          devices_command()};
}

std::string help_of(const Command& command) {
  std::string usage;
  std::string arguments;
  std::string options;
  for (const OptionGroup& group : command.groups) {
    options += fmt::format("\n{}:\n", group.heading);
    for (const Option& option : group.options) {
      if (option.name.starts_with('-')) {
        options += help_row(fmt::format("{} {}", option.name, option.value), option.help);
      } else {
        usage += fmt::format(" [{}{}]", option.name, option.repeatable ? "..." : "");
        arguments += help_row(option.name, option.help);
      }
    }
  }
  return fmt::format("{}\nUsage: warlife {}{} [OPTION...]\n{}{}{}", command.summary, command.name, usage,
                     arguments.empty() ? "" : '\n' + arguments, options,
                     command.footer.empty() ? "" : fmt::format("\n{}\n", command.footer));
}

std::string help_of(const std::vector<Command>& commands) {
  std::string rows;
  for (const Command& command : commands) rows += help_row(command.name, command.summary);
  return fmt::format(
      "Life with factions, exact and fast.\nUsage: warlife [COMMAND] [ARGUMENT...] [OPTION...]\n\nCommands:\n{}\n"
      "With no command, warlife [FILE] opens the viewer.\n"
      "`warlife COMMAND --help` shows a command's options, and `warlife --version` the version.\n",
      rows);
}

}  // namespace warlife::cli
