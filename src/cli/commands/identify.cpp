#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/terminal/console.hpp"
#include "options/identifying.hpp"
#include "options/world_options.hpp"

namespace warlife::cli {
namespace {

ExitStatus identify(const Arguments& arguments) {
  const std::optional<std::string> file = file_argument(arguments);
  if (!file) throw InputError("name a pattern: a file, an apgcode, or - for standard input");
  const Identifier::Limits limits = identifier_limits_from(arguments);
  const Scenario scenario = scenario_from(file, arguments);
  const World world(scenario, {scenario.edges == Edges::unbounded ? EngineKind::hash : EngineKind::cpu, "", 0});
  const Identity identity = identify_world(world, limits, arguments);
  if (arguments.has("--json")) {
    print_json(identity_json(identity));
  } else {
    fmt::print("{}\n", identity.headline());
    print_table(identity.facts(), 2);
  }
  return done;
}

}  // namespace

Command identify_command() {
  return {"identify",
          "Tell what a pattern is: a still life, an oscillator, a spaceship or a gun",
          {{"Identifying",
            {{"FILE", "FILE", "A pattern, a scenario, a snapshot or an apgcode; - is standard input"},
             {"--generations", "N", "Watch for up to N generations; a period must fit four times (65536)"},
             json_option}},
           override_options()},
          "Examples:\n  warlife identify gun.rle\n  warlife identify xq4_153 --rule HighLife --json",
          identify};
}

}  // namespace warlife::cli
