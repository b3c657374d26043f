#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/terminal.hpp"
#include "cluster/cluster.hpp"
#include "core/text.hpp"
#include "io/link.hpp"
#include "io/load.hpp"
#include "io/patterns/pattern.hpp"
#include "warlife/version.hpp"

namespace warlife::cli {
namespace {

void declare(CLI::App& app, const Command& command) {
  CLI::App* parser = app.add_subcommand(command.name);
  for (const OptionGroup& group : command.groups) {
    for (const Option& option : group.options) {
      CLI::Option* declared = option.value.empty() ? parser->add_flag(option.name) : parser->add_option(option.name);
      if (option.value.empty()) continue;
      const bool named = option.name.starts_with('-');
      if (named)
        declared->multi_option_policy(option.repeatable ? CLI::MultiOptionPolicy::TakeAll
                                                        : CLI::MultiOptionPolicy::TakeLast);
      if (!named && option.repeatable) declared->expected(0, -1)->allow_extra_args();
    }
  }
}

Arguments arguments_of(const CLI::App& parser, const Command& command) {
  std::map<std::string, std::vector<std::string>> values;
  std::vector<std::string_view> names;
  for (const OptionGroup& group : command.groups) {
    for (const Option& option : group.options) {
      values[option.name] = parser.get_option(option.name)->results();
      if (option.name.starts_with('-')) names.emplace_back(option.name);
    }
  }
  for (const std::string& extra : parser.remaining()) {
    if (extra == "--") continue;
    if (!extra.starts_with('-')) throw InputError(fmt::format("{} is one argument too many", in_quotes(extra)));
    const std::string name = extra.substr(0, extra.find('='));
    const auto longer = std::ranges::find_if(
        names, [&](std::string_view known) { return known.starts_with(name) || known.substr(1).starts_with(name); });
    if (name.size() > 1 && longer != names.end())
      throw InputError(fmt::format("unknown option {}; did you mean {}?", in_quotes(name), in_quotes(*longer)));
    throw InputError(fmt::format("unknown option {}; {}", in_quotes(name), suggestion(name, names)));
  }
  return {std::move(values), tell};
}

/// Whether a command line that starts with this word means `view`. A word that names nothing to view is more likely a
/// mistyped command.
bool implies_view(const std::string& first, const std::vector<Command>& commands) {
  if (first.starts_with('-')) return first != "-h" && first != "--help" && first != "--version";
  if (std::ranges::count(commands, first, &Command::name) != 0) return false;
  std::error_code ignored;
  return first.find_first_of("./") != std::string::npos || std::filesystem::exists(first, ignored) ||
         is_builtin_scenario(first) || is_apgcode(first) || is_link(first);
}

ExitStatus dispatch(std::vector<std::string> words, cluster::Cluster& cluster) {
  const std::vector<Command> commands = all_commands(cluster);
  if (!words.empty() && (words[0] == "help" || words[0] == "/?")) {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  if (words.empty() || implies_view(words[0], commands)) words.insert(words.begin(), "view");
  if (words[0] == "view") close_own_console();
  CLI::App app;
  app.allow_extras()->require_subcommand(0, 1);
  app.allow_windows_style_options(false);  // a path may start with a slash there too
  app.set_version_flag("--version", std::string(version));
  for (const Command& command : commands) declare(app, command);
  try {
    std::ranges::reverse(words);  // as CLI11 wants them
    app.parse(words);
  } catch (const CLI::CallForVersion&) {
    fmt::print("warlife {}\n", version);
    return done;
  } catch (const CLI::CallForHelp&) {
    const auto asked =
        std::ranges::find_if(commands, [&](const Command& command) { return app.got_subcommand(command.name); });
    fmt::print("{}", asked == commands.end() ? help_of(commands) : help_of(*asked));
    return done;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see --help", error.what()));
  }

  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    names.emplace_back(command.name);
    if (app.got_subcommand(command.name) && app.remaining().empty()) {
      return command.run(arguments_of(*app.get_subcommand(command.name), command));
    }
  }
  if (!app.remaining().empty()) {
    const std::string word = app.remaining().front();
    throw InputError(fmt::format("unknown command {}; {}", in_quotes(word), suggestion(word, names)));
  }
  fmt::print("{}", help_of(commands));
  return done;
}

}  // namespace
}  // namespace warlife::cli

int main(int count, char** words) {
  using namespace warlife::cli;
  prepare_streams();
  // The cluster outlives the printing of an error, since the end of an MPI job could cut the message off.
  std::optional<warlife::cluster::Cluster> cluster;
  try {
    if (!cluster.emplace().leads()) {
      catch_interrupts();  // the first rank decides when to stop
      cluster->serve();
      return done;
    }
    const ExitStatus status = dispatch({words + 1, words + count}, *cluster);
    flush_results();
    return status;
  } catch (const warlife::InputError& error) {
    report_error(error.what());
    return bad_input;
  } catch (const std::bad_alloc&) {
    report_error("out of memory");
    return failed;
  } catch (const std::exception& error) {
    report_error(error.what());
    return failed;
  }
}
