// A World. All that goes to Python is a copy, since the world's references last only until its next step.

#include "warlife/world.hpp"

#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/limits.hpp"
#include "core/rules/factions.hpp"
#include "core/text.hpp"
#include "io/player.hpp"
#include "io/snapshot.hpp"
#include "io/values.hpp"
#include "native/calls.hpp"
#include "options/identifying.hpp"
#include "options/world_options.hpp"
#include "warlife/files.hpp"
#include "world/ground.hpp"
#include "world/world_access.hpp"

namespace warlife::python {
namespace {

struct MeasuredWorld {
  World world;
  Measurer measurer{true};
};

using GuardedWorld = Guarded<MeasuredWorld>;
using Sides = std::array<int, 4>;  ///< x, y, width and height

Rect rect_of(const Sides& sides) { return {sides[0], sides[1], sides[2], sides[3]}; }

/// A function of a World and other arguments, as a method.
template <class Result, class Subject, class... Parameters>
auto method(Result (*function)(Subject&, Parameters...)) {
  return [function](GuardedWorld& guarded, Parameters... arguments) {
    return guarded.use([&](MeasuredWorld& measured) { return function(measured.world, arguments...); });
  };
}

// Making a world

std::unique_ptr<GuardedWorld> new_world(const Arguments& arguments, const std::function<Scenario()>& scenario) {
  const EngineOptions options = usable(one_engine_from(arguments));
  return std::make_unique<GuardedWorld>(without_gil([&] {
    const Scenario start = scenario();
    const std::int64_t way = opening_generation(start) - start.generation;
    auto measured = std::make_unique<MeasuredWorld>(MeasuredWorld{World(start, options)});
    measured->world.advance(way);
    warn_of_fallback(measured->world.fallback_reason());
    return measured;
  }));
}

std::unique_ptr<GuardedWorld> from_file(const std::optional<std::filesystem::path>& file, Arguments::Values values) {
  const Arguments arguments = arguments_from(std::move(values));
  return new_world(arguments,
                   [&] { return scenario_from(file ? std::optional(file->string()) : std::nullopt, arguments); });
}

/// The element's `src` and the script that defines it; nothing without a player.
std::optional<std::pair<std::string, std::string>> player_html(const World& world) {
  if (!find_player()) return std::nullopt;
  return std::pair(snapshot_address(world, {}), player_script());
}

Size size_of(const States& states) {
  if (states.ndim() != 2) throw InputError("cells are an array of rows by columns");
  return states.size() == 0 ? Size{} : checked_size(states.shape(1), states.shape(0));
}

std::unique_ptr<GuardedWorld> from_array(const States& states, int factions, Arguments::Values values) {
  const Arguments arguments = arguments_from(std::move(values));
  const Size size = size_of(states);
  const std::uint8_t* const first = states.data();
  return new_world(arguments, [&] {
    Scenario scenario;
    scenario.size = size;
    // As in a file, states that one fading rule has are its stages.
    const bool is_one = factions < common_rule(arguments).value_or(Rule{}).states;
    scenario.rules = numbered_factions(std::vector<Rule>(is_one ? 1 : factions), Relation::enemy);
    scenario.patterns.push_back({pack_cells(first, size, factions),
                                 {-(size.width / 2), -(size.height / 2)},
                                 Placement::Mode::overlay,
                                 true,
                                 "the array"});
    return overridden(std::move(scenario), arguments, false);
  });
}

std::unique_ptr<GuardedWorld> from_snapshot(const std::string& bytes, Arguments::Values values) {
  return new_world(arguments_from(std::move(values)),
                   [&] { return load_snapshot("the pickle", std::make_unique<std::istringstream>(bytes)); });
}

// Cells and counts

States read_states(GuardedWorld& guarded, const Sides& sides) {
  const Rect rect = rect_of(sides);
  guarded.use([&](MeasuredWorld& measured) { check_inside(rect, measured.world.size(), measured.world.edges()); });
  if (rect.size().area() > 1 << 26) check_memory(rect.size().area(), "the array");
  States states({rect.height, rect.width});
  std::uint8_t* const first = states.mutable_data();
  if (rect.empty()) return states;
  guarded.use([&](MeasuredWorld& measured) {
    for_each_row_range(rect, [&](Rect rows) {
      unpack_cells(measured.world.read(rows), first + std::int64_t{rows.y - rect.y} * rect.width);
    });
  });
  return states;
}

void write_states(GuardedWorld& guarded, const States& states, int x, int y) {
  const Size size = size_of(states);
  if (size.area() == 0) return;
  const std::uint8_t* const first = states.data();
  guarded.use([&](MeasuredWorld& measured) {
    measured.world.write({x, y}, pack_cells(first, size, measured.world.rules().highest_state()));
  });
}

/// A faction's place among all that ever took part.
std::size_t column_of(FactionId id, const std::vector<History::Member>& members) {
  return std::ranges::find(members, id, &History::Member::id) - members.begin();
}

Counts history_of(GuardedWorld& guarded) {
  std::vector<std::int64_t> counts;
  const py::ssize_t columns = guarded.use([&](MeasuredWorld& measured) {
    const History& history = measured.world.history();
    const std::vector<History::Member> members = history.members();
    const std::int64_t size = history.count(0, max_generation) * std::ssize(members);
    if (size > 1 << 22) check_memory(16 * size, "the history");
    counts.resize(size);
    history.visit(history.first_generation(), history.last_generation(),
                  [&, rows = std::int64_t{0}](std::int64_t, const History::Era& era, History::Row populations) mutable {
                    const std::int64_t row = rows++ * std::ssize(members);
                    for (int number = 1; number <= era.rules.size(); ++number)
                      counts[row + column_of(era.rules.id(number), members)] =
                          static_cast<std::int64_t>(populations[number - 1]);
                  });
    return std::ssize(members);
  });
  return Counts({std::ssize(counts) / columns, columns}, counts.data());
}

Counts recorded_generations(GuardedWorld& guarded) {
  std::vector<std::int64_t> generations;
  guarded.use([&](MeasuredWorld& measured) {
    const History& history = measured.world.history();
    check_memory(16 * history.count(0, max_generation), "the history");
    history.visit(0, max_generation, [&](std::int64_t generation, const History::Era&, History::Row) {
      generations.push_back(generation);
    });
  });
  return Counts(std::ssize(generations), generations.data());
}

std::vector<std::string> member_names(const World& world) {
  std::vector<std::string> names;
  for (const History::Member& member : world.history().members()) names.push_back(member.faction.name);
  return names;
}

/// The front and the squares taken; by the history's columns, the ground and the number of territories; and each
/// conquest as the winner's column, the loser's and the squares.
auto measure_war(MeasuredWorld& measured) {
  const Measures measures = measured.measurer.measure(measured.world);
  const std::vector<History::Member> members = measured.world.history().members();
  std::vector<std::int64_t> ground(members.size());
  std::vector<std::int64_t> territories(members.size());
  for (int number = 1; number <= measured.world.rules().size(); ++number) {
    const std::size_t column = column_of(measured.world.rules().id(number), members);
    ground.at(column) = measures.ground[number - 1];
    territories.at(column) = std::ssize(measures.territories[number - 1]);
  }
  std::vector<std::tuple<std::size_t, std::size_t, std::int64_t>> conquests;
  for (const auto& [pair, squares] : measures.conquests) {
    // A faction that was removed in the generation in which it was added has no column.
    if (const std::size_t loser = column_of(pair.second, members); loser < members.size())
      conquests.emplace_back(column_of(pair.first, members), loser, squares);
  }
  return std::tuple(measures.front, measures.taken, ground, territories, conquests);
}

// Rules

auto describe_factions(const World& world) {
  std::vector<std::tuple<std::string, std::string, std::string, std::uint64_t>> factions;
  for (const Faction& faction : world.rules().factions())
    factions.emplace_back(faction.name, to_string(faction.rule), to_string(faction.colour), faction.spontaneous);
  return factions;
}

std::vector<std::vector<double>> weights_of(const World& world) {
  std::vector<std::vector<double>> weights(world.rules().size());
  for (int from = 1; from <= world.rules().size(); ++from) {
    for (int to = 1; to <= world.rules().size(); ++to) weights[from - 1].push_back(world.rules().weight(from, to));
  }
  return weights;
}

using Text = std::optional<std::string>;

void edit_rules(World& world, const Event& edit) {
  RuleSet rules = world.rules();
  edit.apply(rules);
  world.set_rules(rules);
}

std::string faction_name(const World& world, int number) { return world.rules().faction(number).name; }

/// Without a number, adds the faction.
void edit_faction(World& world, std::optional<int> number, const Text& name, const Text& rule, const Text& colour,
                  const Text& spontaneous) {
  Event edit;
  edit.change = number ? Event::Change::edit : Event::Change::add;
  edit.faction = number ? faction_name(world, *number) : name.value_or("");
  if (number) edit.name = name;
  if (rule) edit.rule = parse_rule(*rule);
  if (colour) edit.colour = parse_colour(*colour);
  if (spontaneous) edit.spontaneous = parse_odds(*spontaneous);
  edit_rules(world, edit);
}

void remove_faction(World& world, int number) {
  Event edit;
  edit.change = Event::Change::remove;
  edit.faction = faction_name(world, number);
  edit_rules(world, edit);
}

void set_relations(World& world, const std::vector<std::pair<int, int>>& pairs, const std::string& relation) {
  const Relation parsed = parse_relation(relation);
  Event edit;
  for (const auto& [first, second] : pairs)
    edit.treaties.push_back({faction_name(world, first), faction_name(world, second), parsed});
  edit_rules(world, edit);
}

void set_one_way_weight(World& world, int from, int to, std::optional<double> weight) {
  Event edit;
  edit.weights.push_back({faction_name(world, from), faction_name(world, to), weight});
  edit_rules(world, edit);
}

// Running and saving

template <void (World::*step)(std::int64_t, const std::function<bool()>&)>
void step_world(World& world, std::int64_t generations, const py::object& progress) {
  const std::int64_t first = world.generation();
  const std::string reason = world.fallback_reason();
  (world.*step)(generations, [&] {
    if (const std::int64_t done = world.generation() - first; done < generations)
      report_progress(progress, done, generations);
    return true;
  });
  if (world.fallback_reason() != reason) warn_of_fallback(world.fallback_reason());
}

std::string identify_cells(GuardedWorld& guarded, Arguments::Values values, const py::object& progress) {
  const Arguments arguments = arguments_from(std::move(values));
  const Identifier::Limits limits = identifier_limits_from(arguments);
  const auto report = [&](double done) {
    report_progress(progress, std::llround(done * static_cast<double>(limits.generations)), limits.generations);
    return true;
  };
  return guarded.use([&](MeasuredWorld& measured) {
    return identity_json(identify_world(measured.world, limits, arguments, report)).dump();
  });
}

SaveOptions save_options(const std::optional<Sides>& region, double zoom, const std::string& view,
                         const std::string& theme, int frames_per_second) {
  SaveOptions options;
  if (region) options.region = rect_of(*region);
  options.zoom = zoom;
  options.view = parse_view(view);
  options.theme = parse_theme(theme);
  options.frames_per_second = frames_per_second;
  return options;
}

void save_world(const World& world, const std::filesystem::path& file, const SaveOptions& options) {
  WorldAccess::audit(world);
  lower_case(file.extension().string()) == ".csv" ? save_history(world.history(), file) : save(world, file, options);
}

void record_world(World& world, const std::filesystem::path& file, std::int64_t generations, std::int64_t every,
                  const SaveOptions& options, const py::object& progress) {
  if (every < 1 || generations < 0) throw InputError("generations must be 0 or more, and every 1 or more");
  Recording recording(world, file, options);
  for (std::int64_t done = 0; done < generations; done += every) {
    world.advance(std::min(every, generations - done), [&] {
      report_progress(progress, done, generations);
      return true;
    });
    recording.add_frame(world);
  }
  WorldAccess::audit(world);
  recording.finish();
}

}  // namespace

void bind_world(py::module_& module) {
  py::class_<SaveOptions>(module, "SaveOptions").def(py::init(&save_options));
  py::class_<GuardedWorld>(module, "World")
      .def_static("from_file", from_file)
      .def_static("from_array", from_array)
      .def_static("from_snapshot", from_snapshot)
      .def("copy",
           [](GuardedWorld& guarded) {
             return std::make_unique<GuardedWorld>(guarded.use([](MeasuredWorld& measured) {
               return std::make_unique<MeasuredWorld>(MeasuredWorld{measured.world.copy()});
             }));
           })
      .def("identify", identify_cells)
      .def("generation", method(+[](const World& world) { return world.generation(); }))
      .def("first_generation", method(+[](const World& world) { return world.history().first_generation(); }))
      .def("digest", method(+[](const World& world) { return affordable_digest(world); }))
      .def("seed", method(+[](const World& world) { return world.seed(); }))
      .def("edges", method(+[](const World& world) { return to_string(world.edges()); }))
      .def("engine", method(+[](const World& world) { return to_string(world.engine()); }))
      .def("device", method(+[](const World& world) { return world.device(); }))
      .def("size", method(+[](const World& world) { return std::pair(world.size().width, world.size().height); }))
      .def("extent", method(+[](const World& world) {
             const Rect rect = world.extent();
             return std::tuple(rect.x, rect.y, rect.width, rect.height);
           }))
      .def("populations", method(+[](const World& world) {
             const History::Row row = world.history().latest();
             return std::vector(row.begin(), row.end());
           }))
      .def("read", read_states)
      .def("write", write_states)
      .def("fill", method(+[](World& world, double density, const std::string& layout, std::uint64_t seed) {
             world.fill({density, parse_layout(layout)}, seed);
           }))
      .def("history", history_of)
      .def("history_generations", recorded_generations)
      .def("members", method(member_names))
      .def("measure", [](GuardedWorld& guarded) { return guarded.use(measure_war); })
      .def("factions", method(describe_factions))
      .def("find",
           method(+[](const World& world, const std::string& name) { return parse_faction(name, world.rules()); }))
      .def("relation", method(+[](const World& world, int first, int second) {
             return to_string(world.rules().relation(first, second));
           }))
      .def("weights", method(weights_of))
      .def("edit_faction", method(edit_faction))
      .def("remove_faction", method(remove_faction))
      .def("set_relations", method(set_relations))
      .def("set_weight", method(set_one_way_weight))
      .def("advance", method(step_world<&World::advance>))
      .def("jump", method(step_world<&World::jump>))
      .def("save", method(save_world))
      .def("record", method(record_world))
      .def("player_html", method(player_html));
}

}  // namespace warlife::python
