#pragma once

// Opening a file for a command, and the tests by which the kinds of input are told apart.

#include <filesystem>
#include <string_view>

#include "io/input_file.hpp"
#include "io/patterns/pattern_world.hpp"

namespace warlife {

/// As load_scenario(), with the user's changes.
Scenario load_with(const std::filesystem::path& file, const Overrides& overrides);

/// The same for what has been read from a file. Without a file, as from the clipboard, a scenario can name no others.
Scenario load_text(Text text, const std::filesystem::path& file = {}, const Overrides& overrides = {});

bool is_builtin_scenario(std::string_view name);

/// Whether a file that is no snapshot is a scenario, and not a pattern.
bool is_scenario_file(const std::filesystem::path& file, const Text& text);

}  // namespace warlife
