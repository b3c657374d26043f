#include "options/identifying.hpp"

#include "io/values.hpp"

namespace warlife {

Identifier::Limits identifier_limits_from(const Arguments& arguments) {
  Identifier::Limits limits;
  if (const auto most = arguments.get("--generations", [](auto text) { return parse_whole(text, 16, 10'000'000); }))
    limits.generations = static_cast<std::int64_t>(*most);
  return limits;
}

Identity identify_world(const World& world, Identifier::Limits limits, const Arguments& arguments,
                        const Identifier::Progress& progress) {
  const SparsePatch cells = cells_to_identify(world);
  if (world.edges() != Edges::unbounded)
    arguments.tell("Note: the cells are run on an unbounded plane, without the world's edges");
  if (world.rules().has_chance() || !world.events().empty())
    arguments.tell("Note: spontaneous births and events are left out");
  return Identifier(world.rules()).identify(cells, limits, progress);
}

lab::Json identity_json(const Identity& identity) {
  using lab::Json;
  const auto unless_empty = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  return {{"kind", to_string(identity.kind)},
          {"generation", identity.generation},
          {"period", identity.period == 0 ? Json() : Json(identity.period)},
          {"displacement", {identity.displacement.x, identity.displacement.y}},
          {"speed", unless_empty(identity.speed())},
          {"box", {identity.box.width, identity.box.height}},
          {"population", identity.population},
          {"apgcode", unless_empty(identity.apgcode)},
          {"name", unless_empty(identity.name())},
          {"emits", identity.emitted ? identity_json(*identity.emitted) : Json()},
          {"explanation", identity.headline()}};
}

}  // namespace warlife
