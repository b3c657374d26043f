#pragma once

// What the commands and the viewer need of saving, beyond warlife/files.hpp.

#include <string>
#include <vector>

#include "io/media/painter.hpp"
#include "warlife/files.hpp"

namespace warlife {

/// As save(), but a picture goes on from those that the painter has made of this world.
void save_with_past(const World& world, const std::filesystem::path& file, const SaveOptions& options,
                    const Painter& painter);

// What to know before a file is written.

/// The memory that save() or a Recording takes beyond the world's own. For an empty name, what World::digest() takes.
std::int64_t saving_bytes(const std::filesystem::path& file, Size size, const RuleSet& rules,
                          const SaveOptions& options);

/// Warnings about a file to be saved: Golly will run it differently, or it plays slower than was asked.
std::vector<std::string> saving_warnings(const World& world, const std::filesystem::path& file,
                                         const SaveOptions& options);

}  // namespace warlife
