#pragma once

#include <filesystem>

#include "warlife/scenario.hpp"

namespace warlife {

bool is_snapshot(const std::filesystem::path& file);

/// Reads all but the cells, which the scenario reads from the still open file when a world is made from it.
Scenario load_snapshot(const std::filesystem::path& file);

}  // namespace warlife
