#pragma once

// The options that say which world to make, and on which engine.

#include <optional>

#include "options/arguments.hpp"
#include "warlife/engines.hpp"
#include "warlife/scenario.hpp"

namespace warlife {

OptionGroup override_options();
Option file_option();
Option engine_option();
Option device_option();
Option threads_option();

/// Opens the file, or the default scenario, and applies the overrides. The result has been validated. A pattern has
/// the `usual_edges` if neither it nor an option asks for any.
Scenario scenario_from(const std::optional<std::string>& file, const Arguments& arguments,
                       Edges usual_edges = Edges::unbounded);

/// Applies the options of override_options() to the scenario, and validates it.
Scenario overridden(Scenario scenario, const Arguments& arguments, bool may_add_factions);

InputError layout_without_fill();

/// The last `--rule` that names no faction.
std::optional<Rule> common_rule(const Arguments& arguments);

/// The `FILE` argument, if there is one.
std::optional<std::string> file_argument(const Arguments& arguments);

/// A link's generation, or else the scenario's first. Throws InputError if that is far.
std::int64_t opening_generation(const Scenario& scenario);

/// How many to advance, by `--generations` or `--until`.
std::optional<std::int64_t> generations_from(const Arguments& arguments, std::int64_t first);

/// The value of `--mature`.
std::int64_t parse_maturity(std::string_view text);

EngineKind parse_engine(std::string_view text);

/// Reads `--device` and `--threads`, but not `--engine`, since commands differ in how many engines they take.
EngineOptions engine_options_from(const Arguments& arguments);

/// The same with the kind, for a command that takes one `--engine`. Notes an option that this engine has no use for.
EngineOptions one_engine_from(const Arguments& arguments);

/// For a command's help: the built-in scenarios and what they show.
std::string builtin_help();

}  // namespace warlife
