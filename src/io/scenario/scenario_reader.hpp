#pragma once

#include <filesystem>
#include <string_view>

#include "warlife/scenario.hpp"

namespace warlife {

inline constexpr std::size_t max_scenario_bytes = 16 << 20;

/// Where a scenario's text came from.
struct ScenarioSource {
  std::string name;  ///< For messages.

  /// Patterns are relative to this. Without one, the scenario may not name any file.
  std::optional<std::filesystem::path> folder;
};

/// Whether a text starts as TOML does, with a table or a key, and has one of a scenario's top-level keys.
bool is_scenario(std::string_view text);

/// The files that a scenario's patterns name, for a caller that has to fetch them first.
std::vector<std::string> files_named_in(std::string_view text, const std::string& name);

/// Whether patterns fit is left to Scenario::validate(), since the size may yet be overridden.
Scenario parse_scenario(std::string_view text, const ScenarioSource& source);

}  // namespace warlife
