// A snapshot's chunks, in the order in which they are written:
//
// - SCEN: the world's settings, rules and pending events, as a scenario's text.
// - RULE, one for each era of the history: its first generation, its faction ids, and its rules as a scenario's text.
// - HIST, one or more: the populations, packed as HistoryStore keeps them.
// - JUMP, if the history leaves generations out: where each jump landed, and how many it had left out by then.
// - CELL, one for each range of rows from the top down: the number of rows, and their planes, compressed.
// - PART, in place of CELL in an unbounded world: a rectangle that has living cells, and its planes, compressed.
// - TREE, in place of those if the engine keeps a tree: the living cells, as one sparse patch.
//
// Only an unbounded world needs version 3. Any other is written as version 1, which older programs can open.

#include "io/snapshot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>

#include "core/access.hpp"
#include "core/bytes.hpp"
#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/cells/sparse.hpp"
#include "core/history_store.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "engine/engine.hpp"
#include "io/chunks.hpp"
#include "io/output_file.hpp"
#include "io/scenario/scenario_reader.hpp"
#include "io/scenario/scenario_writer.hpp"
#include "io/writers/writers.hpp"
#include "world/world_access.hpp"

namespace warlife {
namespace {

constexpr std::array<std::string_view, 8> snapshot_tags = {"SCEN", "RULE", "HIST", "JUMP",
                                                           "CELL", "PART", "TREE", "DONE"};
constexpr ChunkFormat snapshot_format{"snapshot", snapshot_signature, 3, snapshot_tags};

/// No chunk of cells unpacks to more: one row of the widest world has 10 MiB.
constexpr std::int64_t most_cell_bytes = 1 << 24;

void require(bool holds, std::string_view what) {
  if (!holds) throw InputError(fmt::format("damaged: {}", what));
}

}  // namespace

std::string era_bytes(const History::Era& era, Scenario setting) {
  std::string bytes =
      number_bytes(era.first_generation) + number_bytes(Access::next_id(era.rules)) + number_bytes(era.rules.size());
  for (int number = 1; number <= era.rules.size(); ++number)
    bytes += number_bytes(static_cast<std::uint32_t>(era.rules.id(number)));
  setting.rules = era.rules;
  return bytes + scenario_text(setting);
}

History::Era read_era(std::string_view bytes) {
  const std::uint64_t first = take_number(bytes);
  const std::uint64_t next_id = take_number(bytes);
  const std::uint64_t count = take_number(bytes);
  require(first <= max_generation && count <= max_factions && next_id < UINT32_MAX, "an era is out of range");
  std::vector<FactionId> ids;
  for (std::uint64_t index = 0; index < count; ++index) {
    const std::uint64_t id = take_number(bytes);
    require(id < next_id && (ids.empty() || id > static_cast<std::uint32_t>(ids.back())),
            "faction ids are out of order");
    ids.push_back(static_cast<FactionId>(id));
  }
  RuleSet rules = parse_scenario(bytes, {"an era", std::nullopt}).rules;
  require(ids.size() == rules.factions().size(), "an era has the wrong number of factions");
  Access::set_ids(rules, std::move(ids));
  Access::retire_ids(rules, static_cast<std::uint32_t>(next_id));
  return {static_cast<std::int64_t>(first), std::move(rules)};
}

void write_history(const History& history, const Scenario& setting, ChunkWriter& chunks) {
  for (const History::Era& era : history.eras()) chunks.write("RULE", era_bytes(era, setting));
  Access::store(history).for_each_packed([&](std::string_view packed) { chunks.write("HIST", packed); });
  std::string landings;
  append_array<HistoryStore::Landing>(landings, Access::store(history).landings);
  if (!landings.empty()) chunks.write("JUMP", landings);
}

History read_history(ChunkReader& reader, std::int64_t last_generation) {
  std::vector<History::Era> eras;
  for (const auto& chunk : reader.chunks("RULE")) eras.push_back(read_era(reader.read(chunk)));
  require(!eras.empty(), "it has no rules");
  HistoryStore store;
  for (const auto& chunk : reader.chunks("JUMP")) {
    const std::string content = reader.read(chunk);
    for (std::string_view rest = content; !rest.empty();) {
      const auto before =
          store.landings.empty() ? HistoryStore::Landing{eras.front().first_generation} : store.landings.back();
      const auto landing = take_value<HistoryStore::Landing>(rest);
      require(landing.generation > before.generation && landing.generation <= last_generation &&
                  landing.left_out > before.left_out &&
                  landing.left_out - before.left_out < landing.generation - before.generation,
              "its jumps are out of order");
      store.landings.push_back(landing);
    }
  }

  std::uint64_t values = 0;
  for (std::size_t index = 0; index < eras.size(); ++index) {
    const std::int64_t end = index + 1 < eras.size() ? eras[index + 1].first_generation : last_generation + 1;
    const std::int64_t first = eras[index].first_generation;
    const std::int64_t left_out = store.left_out_before(first);
    require(end > first && store.left_out_before(first + 1) == left_out, "its eras are out of order");
    values +=
        static_cast<std::uint64_t>(end - first - (store.left_out_before(end) - left_out)) * eras[index].rules.size();
  }

  const auto chunks = reader.chunks("HIST");
  for (const auto& chunk : chunks) store.restore(reader.read(chunk), &chunk == &chunks.back());
  require(store.size() == values && store.open_values() >= eras.back().rules.factions().size(),
          "its history has the wrong length");
  return Access::history(std::move(eras), std::move(store), last_generation);
}

std::string packed_cells(const Patch& cells) {
  return compress({reinterpret_cast<const char*>(Planes::row(cells, 0, 0)),
                   static_cast<std::size_t>(Planes::bytes(cells.size(), cells.capacity()))});
}

Patch unpacked_cells(std::string_view packed, Size size, int highest_state) {
  const std::int64_t bytes = Planes::bytes(size, highest_state);
  require(bytes <= most_cell_bytes, "a chunk has too many cells");
  const std::string planes = decompress(packed, bytes);
  require(std::ssize(planes) == bytes, "a chunk has too few cells");
  Patch raw(size, highest_state);
  std::memcpy(Planes::row(raw, 0, 0), planes.data(), bytes);
  Patch cells = crop(raw, Rect::of(size));  // drops any bits past the width
  require(cells.highest_state() <= highest_state, "a cell has no faction");
  return cells;
}

std::string packed_tree(Point corner, const SparsePatch& cells) {
  const std::string bytes = tree_bytes(cells);
  return number_bytes(corner.x) + number_bytes(corner.y) + number_bytes(bytes.size()) + compress(bytes);
}

Placement unpacked_tree(std::string_view packed) {
  const auto take = [&](std::int64_t least, std::int64_t most) {
    const auto number = static_cast<std::int64_t>(take_number(packed));
    require(number >= least && number <= most, "a tree is out of range");
    return number;
  };
  const Point corner{static_cast<int>(take(-max_range, max_range)), static_cast<int>(take(-max_range, max_range))};
  const std::int64_t bytes = take(0, std::int64_t{1} << 40);
  check_memory(3 * bytes, "the tree of cells");
  return {read_tree(decompress(packed, bytes)), corner};
}

namespace {

/// A part's corner counts from that of the range, so that no number is negative. In version 2 that had max_side a side.
void read_parts(ChunkReader& reader, Size frame, int highest_state, const Resumption::Sink& sink) {
  require(reader.chunks("CELL").empty(), "an unbounded world has rows");
  const Rect range = grown(range_of(frame, Edges::unbounded), reader.version() == 2 ? (max_side - max_range) / 2 : 0);
  for (const auto& chunk : reader.chunks("PART")) {
    const std::string content = reader.read(chunk);
    std::string_view rest = content;
    const auto take = [&] { return static_cast<int>(std::min<std::uint64_t>(take_number(rest), max_range)); };
    const Rect part = moved({take(), take(), take(), take()}, range.corner());
    require(!part.empty() && range.contains(part), "a part is out of range");
    sink(part.corner(), unpacked_cells(rest, part.size(), highest_state));
  }
}

void write_parts(const World& world, ChunkWriter& chunks) {
  if (WorldAccess::engine(world).keeps_tree()) {
    const Placement living = living_cells_of(WorldAccess::engine(world));
    return chunks.write("TREE", packed_tree(living.corner, living.cells));
  }
  const Rect range = range_of(world.size(), Edges::unbounded);
  for_each_occupied_part(WorldAccess::engine(world), range, [&](Rect part) {
    const Patch cells = world.read(part);
    const Rect box = living_box(cells);
    if (box.empty()) return;
    chunks.write("PART", number_bytes(part.x + box.x - range.x) + number_bytes(part.y + box.y - range.y) +
                             number_bytes(box.width) + number_bytes(box.height) + packed_cells(crop(cells, box)));
  });
}

void read_rows(ChunkReader& reader, Size size, int highest_state, const Resumption::Sink& sink) {
  require(reader.chunks("PART").empty(), "a bounded world has parts");
  int top = 0;
  for (const auto& chunk : reader.chunks("CELL")) {
    const std::string content = reader.read(chunk);
    std::string_view rest = content;
    const std::uint64_t rows = take_number(rest);
    require(rows >= 1 && rows <= static_cast<std::uint64_t>(size.height - top), "it has too many rows");
    sink({0, top}, unpacked_cells(rest, {size.width, static_cast<int>(rows)}, highest_state));
    top += static_cast<int>(rows);
  }
  require(top == size.height, "it has too few rows");
}

}  // namespace

bool is_snapshot(const std::filesystem::path& file) {
  std::error_code ignored;
  if (file == "-" || !is_regular_file(file, ignored)) return false;
  std::string start(4, 0);
  std::ifstream stream(file, std::ios::binary);
  start.resize(stream.read(start.data(), 4).gcount());
  return !start.empty() && snapshot_signature.starts_with(start);
}

Scenario load_snapshot(const std::string& name, std::unique_ptr<std::istream> stream) {
  return in_context(name, [&] {
    const auto reader = std::make_shared<ChunkReader>(std::move(stream), snapshot_format);
    const auto heads = reader->chunks("SCEN");
    require(heads.size() == 1, "it has no scenario");
    Scenario scenario = parse_scenario(reader->read(heads[0]), {"its scenario", std::nullopt});
    History history = read_history(*reader, scenario.generation);
    require(std::ranges::equal(history.eras().back().rules.factions(), scenario.rules.factions()),
            "its history has other factions");
    scenario.rules = history.eras().back().rules;
    const auto read_cells = scenario.edges == Edges::unbounded ? read_parts : read_rows;
    scenario.resumed = std::make_shared<Resumption>(
        Resumption{scenario.size, std::move(history),
                   [reader, read_cells, name, size = scenario.size,
                    highest_state = scenario.rules.highest_state()](const Resumption::Sink& sink) {
                     in_context(name, [&] { read_cells(*reader, size, highest_state, sink); });
                   }});
    for (const auto& chunk : reader->chunks("TREE")) scenario.patterns.push_back(unpacked_tree(reader->read(chunk)));
    for (Placement& tree : scenario.patterns) tree.origin = name;
    return scenario;
  });
}

void write_snapshot(const Export& what, OutputFile& output) {
  const World& world = what.world;
  if (world.history().last_generation() != world.generation())
    throw InputError("a snapshot cannot be taken from inside advance()");
  const bool is_unbounded = world.edges() == Edges::unbounded;
  output.write(snapshot_format.head(is_unbounded ? 3 : 1));
  ChunkWriter chunks([&](std::string_view bytes) { output.write(bytes); }, 0);
  chunks.write("SCEN",
               fmt::format("# Written by {}\n{}{}", provenance(world),
                           scenario_text(world, world.rules(), world.events()), presentation_text(what.presentation)));
  write_history(world.history(), setting_of(world), chunks);
  if (is_unbounded) {
    write_parts(world, chunks);
  } else {
    for_each_row_range(Rect::of(world.size()), [&](Rect row_range) {
      chunks.write("CELL", number_bytes(row_range.height) + packed_cells(world.read(row_range)));
    });
  }
  chunks.write("DONE", "");
}

}  // namespace warlife
