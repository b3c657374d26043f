#pragma once

#include <filesystem>
#include <istream>
#include <memory>

#include "io/chunks.hpp"
#include "warlife/scenario.hpp"

namespace warlife {

inline constexpr std::string_view snapshot_signature = "\x89WOL\r\n\x1a\n";

bool is_snapshot(const std::filesystem::path& file);

/// Reads all but the cells, which the scenario reads from the still open stream when a world is made from it.
Scenario load_snapshot(const std::string& name, std::unique_ptr<std::istream> stream);

// The parts of a snapshot that the viewer's journal has too. A `setting` has no patterns or events.

std::string era_bytes(const History::Era& era, Scenario setting);
History::Era read_era(std::string_view bytes);

void write_history(const History& history, const Scenario& setting, ChunkWriter& chunks);
History read_history(ChunkReader& reader, std::int64_t last_generation);

/// For one range of rows.
std::string packed_cells(const Patch& cells);
Patch unpacked_cells(std::string_view packed, Size size, int highest_state);

/// A sparse patch and its corner.
std::string packed_tree(Point corner, const SparsePatch& cells);
Placement unpacked_tree(std::string_view packed);

}  // namespace warlife
