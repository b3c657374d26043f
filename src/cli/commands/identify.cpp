#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/terminal/console.hpp"
#include "engine/engine.hpp"
#include "io/values.hpp"
#include "options/world_options.hpp"
#include "world/identify/identifier.hpp"
#include "world/world_access.hpp"

namespace warlife::cli {
namespace {

Json identity_json(const Identity& identity) {
  const auto unless_empty = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  return {{"kind", to_string(identity.kind)},
          {"generation", identity.generation},
          {"period", identity.period == 0 ? Json() : Json(identity.period)},
          {"displacement", {identity.displacement.x, identity.displacement.y}},
          {"speed", unless_empty(identity.speed())},
          {"box", {identity.box.width, identity.box.height}},
          {"population", identity.population},
          {"apgcode", unless_empty(identity.apgcode)},
          {"emits", identity.emitted ? identity_json(*identity.emitted) : Json()},
          {"explanation", identity.headline()}};
}

ExitStatus identify(const Arguments& arguments) {
  const std::optional<std::string> file = file_argument(arguments);
  if (!file) throw InputError("name a pattern: a file, an apgcode, or - for standard input");
  Identifier::Limits limits;
  if (const auto most = arguments.get("--generations", [](auto text) { return parse_whole(text, 16, 10'000'000); }))
    limits.generations = static_cast<std::int64_t>(*most);
  const World world(scenario_from(file, arguments), {EngineKind::cpu, "", 0});
  const Rect box = living_box(WorldAccess::engine(world));
  check_identifiable(box.size());
  if (world.edges() != Edges::unbounded)
    tell("Note: the cells are run on an unbounded plane, without the world's edges");
  if (world.rules().has_chance() || !world.events().empty()) tell("Note: spontaneous births and events are left out");
  const Identity identity = Identifier(world.rules()).identify(box.empty() ? Patch() : world.read(box), limits);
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
