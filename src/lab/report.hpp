#pragma once

#include <filesystem>

#include "lab/findings.hpp"

namespace warlife::lab {

/// Throws InputError now for what would stop save_findings() later.
void check_findings_file(const std::filesystem::path& file);

/// By extension: `.csv`, `.json`, or `.html` for a page that needs no other file.
void save_findings(const Findings& findings, const std::filesystem::path& file);

/// CSV.
void save_runs(const Findings& findings, const std::filesystem::path& file);

}  // namespace warlife::lab
