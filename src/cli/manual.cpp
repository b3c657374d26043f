// A program for the build: writes the man page and the shell completions from the commands' own descriptions.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "cli/command.hpp"
#include "cli/terminal/console.hpp"
#include "cluster/cluster.hpp"
#include "core/os/files.hpp"
#include "core/text.hpp"
#include "io/output_file.hpp"
#include "warlife/version.hpp"

namespace warlife::cli {
namespace {

using Commands = std::vector<Command>;

std::string replaced(std::string_view text, const std::map<char, std::string_view>& replacements) {
  std::string result;
  for (const char letter : text)
    result += replacements.contains(letter) ? replacements.at(letter) : std::string_view(&letter, 1);
  return result;
}

std::vector<Option> options_of(const Command& command, bool named) {
  std::vector<Option> options;
  for (const OptionGroup& group : command.groups)
    std::ranges::copy_if(group.options, std::back_inserter(options),
                         [&](const Option& option) { return option.name.starts_with('-') == named; });
  return options;
}

std::string words_for(const Option& option) { return fmt::to_string(fmt::join(option.words, " ")); }

bool takes_file(const Option& option) { return option.value == "FILE"; }

std::string man_page(const Commands& commands) {
  const auto roff = [](std::string_view text) {
    return "\\&" + replaced(text, {{'\\', "\\e"}, {'-', "\\-"}, {'\n', "\n\\&"}, {'`', "\\(oq"}});
  };
  std::string page = fmt::format(
      ".TH WARLIFE 6 \"\" \"warlife {}\"\n.SH NAME\nwarlife \\- Life with factions\n"
      ".SH SYNOPSIS\n.B warlife\n.RI [ COMMAND \"] [\" ARGUMENT \"...] [\" OPTION ...]\n"
      ".SH DESCRIPTION\nEach faction has its own birth and survival rule, and sees its neighbours as allies, neutrals "
      "or "
      "enemies.\nWith no command, warlife opens the viewer.\nDefaults are in brackets.\n.SH COMMANDS\n",
      version);
  for (const Command& command : commands) {
    page += fmt::format(".SS warlife {}\n{}.\n", command.name, roff(command.summary));
    for (const OptionGroup& group : command.groups) {
      for (const Option& option : group.options) {
        const std::string name = option.name.starts_with('-') ? "\\fB" + roff(option.name) + " " : "";
        page += fmt::format(".TP\n{}\\fI{}\\fR\n{}.\n", name, roff(option.value), roff(option.help));
      }
    }
    if (!command.footer.empty()) page += fmt::format(".PP\n.nf\n{}\n.fi\n", roff(command.footer));
  }
  return page +
         ".SH EXIT STATUS\n.TP\n0\nDone.\n.TP\n1\nFailed while running.\n.TP\n2\nBad input.\n.TP\n130\nInterrupted.\n"
         ".SH FILES\n.TP\n.I ~/.config/warlife\nThe viewer's settings.\n.TP\n.I ~/.cache/warlife\nUnfinished studies.\n"
         ".SH SEE ALSO\nThe manual in\n.IR share/doc/warlife .\n";
}

std::string bash_completion(const Commands& commands) {
  std::string names;
  std::string values;
  std::string options;
  for (const Command& command : commands) {
    names += command.name + ' ';
    std::string flags;
    for (const Option& option : options_of(command, true)) {
      flags += option.name + ' ';
      if (!option.value.empty() && !takes_file(option))
        values += fmt::format("    '{} {}') words='{}'; compopt +o default 2>/dev/null ;;\n", command.name, option.name,
                              words_for(option));
      if (takes_file(option)) values += fmt::format("    '{} {}') ;;\n", command.name, option.name);
    }
    const std::vector<Option> arguments = options_of(command, false);
    options += fmt::format("    '{} '*) if [[ $2 == -* ]]; then words='{}--help'; else words='{}'; fi ;;\n",
                           command.name, flags, arguments.empty() ? "" : words_for(arguments.front()));
  }
  return fmt::format(
      "_warlife() {{\n  local words=\n  case \"${{COMP_WORDS[1]}} $3\" in\n{}{}  esac\n"
      "  if ((COMP_CWORD == 1)); then words='{}--help --version'; fi\n"
      "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}}\ncomplete -o default -F _warlife warlife\n",
      values, options, names);
}

std::string zsh_completion(const Commands& commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += ' ' + shell_word(command.name + ':' + command.summary);
    cases += fmt::format("  {}) _arguments", command.name);
    for (const Option& option : options_of(command, true)) {
      const std::string action = takes_file(option)          ? "_files"
                                 : words_for(option).empty() ? " "
                                                             : "(" + words_for(option) + ")";
      const std::string help = replaced(option.help, {{'[', "\\["}, {']', "\\]"}, {'\n', " "}});
      cases += ' ' + shell_word(fmt::format("{}{}[{}]{}", option.repeatable ? "*" : "", option.name, help,
                                            option.value.empty() ? "" : ":value:" + action));
    }
    const std::vector<Option> arguments = options_of(command, false);
    if (!arguments.empty()) cases += fmt::format(" '*:argument:{{compadd {}; _files}}'", words_for(arguments.front()));
    cases += " ;;\n";
  }
  return fmt::format(
      "#compdef warlife\nif ((CURRENT == 2)); then\n  local -a names=({})\n  _describe command names\n  _files\n  "
      "return\nfi\n"
      "shift words\n((CURRENT--))\ncase $words[1] in\n{}esac\n",
      names, cases);
}

std::string fish_completion(const Commands& commands) {
  std::string text;
  for (const Command& command : commands) {
    text += fmt::format("complete -c warlife -n __fish_use_subcommand -a {} -d {}\n", command.name,
                        shell_word(command.summary));
    const std::string start = fmt::format("complete -c warlife -n '__fish_seen_subcommand_from {}'", command.name);
    for (const Option& option : options_of(command, true)) {
      const std::string value = option.value.empty() ? ""
                                : takes_file(option) ? " -r"
                                                     : " -x -a " + shell_word(words_for(option));
      text += fmt::format("{} -l {}{} -d {}\n", start, option.name.substr(2), value,
                          shell_word(replaced(option.help, {{'\n', " "}})));
    }
    for (const Option& argument : options_of(command, false))
      text += fmt::format("{} -a {}\n", start, shell_word(words_for(argument)));
  }
  return text;
}

void write_all(const std::filesystem::path& folder) {
  cluster::Cluster alone;
  const Commands commands = all_commands(alone);
  for (const auto& [name, text] : {std::pair{"warlife.6", man_page(commands)},
                                   {"warlife.bash", bash_completion(commands)},
                                   {"_warlife", zsh_completion(commands)},
                                   {"warlife.fish", fish_completion(commands)}}) {
    OutputFile output(folder / name);
    output.write(text);
    output.commit();
  }
}

}  // namespace
}  // namespace warlife::cli

int main(int count, char** words) try {
  warlife::cli::write_all(count > 1 ? words[1] : ".");
} catch (const std::exception& error) {
  warlife::cli::report_error(error.what());
  return 1;
}
