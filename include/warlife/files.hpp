#pragma once

// Reading and writing files; docs/formats.md describes each format. Bad input throws InputError, whose message names
// the file, the line and the cause. A failed write throws RunError and leaves the old file as it was.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "warlife/scenario.hpp"
#include "warlife/world.hpp"

namespace warlife {

/// The names of the built-in scenarios, the default first.
std::vector<std::string> builtin_scenarios();
Scenario builtin_scenario(std::string_view name);

struct LoadOptions {
  /// Stands in for a pattern's own rule, which is then not read, so that a file with a foreign rule gives its cells.
  std::optional<Rule> pattern_rule;
};

/// Opens a scenario or a pattern, told apart by content, or a built-in scenario if no file has that name.
Scenario load_scenario(const std::filesystem::path& file, const LoadOptions& options = {});

/// Writes the world in the format that the extension names.
void save(const World& world, const std::filesystem::path& file);

/// Throws InputError now for what would stop save() later: an unknown extension or a place that cannot be written.
void check_save(const std::filesystem::path& file);

/// Writes CSV: a row for each generation, and a column for each faction that ever took part.
void save_history(const History& history, const std::filesystem::path& file);

}  // namespace warlife
