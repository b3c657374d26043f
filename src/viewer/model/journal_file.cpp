// A journal file has a snapshot's container under a signature of its own, and no last chunk. It needs no other file.
//
// It begins with the world's start, which is written whole or not at all:
//
// - SCEN: the scenario's text, without patterns or events. NOTE: its description.
// - If the start is a snapshot: RULE, HIST and JUMP as there, BASE for the start's rules as an era, and CELL for each
// patch.
// - PLAN, one for each of the scenario's events.
//
// Then these are appended as the user works:
//
// - EDIT, one for each entry of the journal: its parent, whether it was scheduled, and its event.
// - HERE: JSON that says where the world is, how the undo steps have changed, and whether anything is unsaved.
//
// An event is its generation and a scenario's text, which has the rules before it and that one event. Patterns would be
// slow and large as text, so each is a TREE chunk before the SCEN, PLAN or EDIT that it belongs to: its mode, and then
// as in a snapshot. Version 1 has LAID chunks there, which are like CELL.
//
// Whatever follows the last sound HERE is ignored, so a write that is cut short loses only itself. A duel's file is one
// HERE, with the duel's record in it.

#include "viewer/model/journal_file.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <ranges>

#include "core/access.hpp"
#include "core/cells/bands.hpp"
#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/limits.hpp"
#include "core/os/files.hpp"
#include "core/text.hpp"
#include "io/chunks.hpp"
#include "io/output_file.hpp"
#include "io/scenario/scenario_reader.hpp"
#include "io/scenario/scenario_writer.hpp"
#include "io/snapshot.hpp"
#include "io/values.hpp"

namespace warlife::viewer {
namespace {

using Json = nlohmann::ordered_json;
using UndoSteps = std::vector<Timeline::UndoStep>;

constexpr std::array<std::string_view, 12> journal_tags = {"SCEN", "NOTE", "RULE", "HIST", "JUMP", "BASE",
                                                           "TREE", "CELL", "PLAN", "LAID", "EDIT", "HERE"};
constexpr ChunkFormat journal_format{"journal", "\x89WLJ\r\n\x1a\n", 2, journal_tags, true};

void require_sound(bool holds, std::string_view what) {
  if (!holds) throw InputError(fmt::format("damaged: {}", what));
}

/// Runs a reader of the file, and turns whatever it finds wrong into an InputError that names the file.
template <class Reader>
auto reading(const std::filesystem::path& file, Reader read) {
  return in_context(file.filename().string(), [&] {
    try {
      return read(std::make_shared<ChunkReader>(open_replaceable(file), journal_format));
    } catch (const Json::exception&) {
      throw InputError("damaged: a record cannot be understood");
    }
  });
}

/// Its corner, size, capacity and mode, and then the planes of each range of rows, compressed, after their length.
std::string placed_bytes(Point corner, const Patch& cells) {
  std::string bytes;
  for (const int number : {corner.x, corner.y, cells.size().width, cells.size().height, cells.capacity(),
                           static_cast<int>(Placement::Mode::replace)})
    bytes += number_bytes(number);
  if (cells.size().area() == 0) return bytes;
  for (int top = 0, height = 0; top < cells.size().height; top += height) {
    height = std::min(rows_at_a_time(cells.size().width), cells.size().height - top);
    const std::string packed = packed_cells(crop(cells, {0, top, cells.size().width, height}));
    bytes += number_bytes(height) + number_bytes(packed.size()) + packed;
  }
  return bytes;
}

Placement::Mode take_mode(std::string_view& bytes) {
  const std::uint64_t mode = take_number(bytes);
  require_sound(mode <= static_cast<std::uint64_t>(Placement::Mode::erase), "a pattern has no mode");
  return static_cast<Placement::Mode>(mode);
}

std::pair<Piece, Placement::Mode> read_placed(std::string_view bytes) {
  const auto take = [&] { return static_cast<int>(take_number(bytes)); };
  const Rect place{take(), take(), take(), take()};
  const int capacity = take();
  const Placement::Mode mode = take_mode(bytes);
  if (place.empty()) return {};
  check_memory(Planes::bytes(checked_size(place.width, place.height), capacity), "a pattern");
  Piece pattern{place.corner(), Patch(place.size(), capacity)};
  for (int top = 0; top < place.height;) {
    const Size rows{place.width, take()};
    require_sound(rows.height >= 1 && rows.height <= place.height - top, "a pattern has too many rows");
    const std::string_view packed = take_bytes(bytes, take_number(bytes));
    copy_cells(unpacked_cells(packed, rows, capacity), Rect::of(rows), pattern.cells, {0, top});
    top += rows.height;
  }
  return {std::move(pattern), mode};
}

Placement read_laid(const std::string& tag, std::string_view bytes) {
  if (tag == "LAID") {
    const auto [piece, mode] = read_placed(bytes);
    return {piece.cells, piece.corner, mode};
  }
  const Placement::Mode mode = take_mode(bytes);
  Placement pattern = unpacked_tree(bytes);
  pattern.mode = mode;
  return pattern;
}

void write_patterns(const std::vector<Placement>& patterns, const Scenario& start, ChunkWriter& chunks) {
  for (const Placement& pattern : patterns) {
    const Point corner = checked_place(pattern, start.size, start.edges).corner();
    chunks.write("TREE", number_bytes(static_cast<int>(pattern.mode)) + packed_tree(corner, pattern.cells));
  }
}

/// All but the patterns. A stroke, which has nothing else, needs no text.
std::string event_bytes(const Event& event, const std::function<RuleSet()>& rules_before) {
  if (!event.edits_rules() && !event.fill && event.faction.empty()) return number_bytes(event.generation);
  Scenario scenario;
  scenario.rules = rules_before();
  scenario.events.push_back(event);
  scenario.events[0].patterns.clear();
  return number_bytes(event.generation) + scenario_text(scenario);
}

Event read_stored_event(std::string_view bytes, std::vector<Placement> patterns) {
  Event event;
  const std::uint64_t generation = take_number(bytes);
  require_sound(generation <= max_generation, "an event is out of range");
  for (Event& stored : bytes.empty() ? std::vector<Event>() : parse_scenario(bytes, {"an event", std::nullopt}).events)
    event = std::move(stored);
  event.generation = static_cast<std::int64_t>(generation);
  event.patterns = std::move(patterns);
  event.origin.clear();
  return event;
}

void write_start(const Scenario& start, ChunkWriter& chunks) {
  Scenario setting;
  setting.size = start.size;
  setting.edges = start.edges;
  setting.centre = start.centre;
  setting.seed = start.seed;
  setting.generation = start.generation;
  setting.rules = start.rules;
  setting.fill = start.fill;
  write_patterns(start.patterns, start, chunks);
  chunks.write("SCEN", scenario_text(setting));
  chunks.write("NOTE", start.description);
  if (start.resumed) {
    write_history(start.resumed->history, setting, chunks);
    chunks.write("BASE", era_bytes({start.generation, start.rules}, setting));
    start.resumed->read_cells(
        [&](Point corner, const Patch& cells) { chunks.write("CELL", placed_bytes(corner, cells)); });
  }
  RuleSet rules = start.rules;
  for (const Event& event : start.events) {
    write_patterns(event.patterns, start, chunks);
    chunks.write("PLAN", event_bytes(event, [&] { return rules; }));
    event.apply(rules);
  }
}

/// The cells stay in the file until a world is made from them.
std::shared_ptr<const Resumption> read_resumption(const std::shared_ptr<ChunkReader>& reader, const Scenario& start) {
  const auto read_cells = [reader](const Resumption::Sink& sink) {
    for (const ChunkReader::Chunk& chunk : reader->chunks("CELL")) {
      const Piece part = read_placed(reader->read(chunk)).first;
      sink(part.corner, part.cells);
    }
  };
  return std::make_shared<Resumption>(Resumption{start.size, read_history(*reader, start.generation), read_cells});
}

void write_entry(const Work& work, int number, ChunkWriter& chunks) {
  const Journal::Entry& entry = work.journal.at(number);
  const auto rules_before = [&] {
    RuleSet rules = work.start->rules;
    for (const int earlier : work.journal.path(-1, entry.parent)) {
      if (const Event& event = work.journal.at(earlier).event; event.edits_rules()) event.apply(rules);
    }
    return rules;
  };
  write_patterns(entry.event.patterns, *work.start, chunks);
  chunks.write("EDIT", number_bytes(entry.parent + 1) + number_bytes(entry.scheduled ? 1 : 0) +
                           event_bytes(entry.event, rules_before));
}

void read_entry(std::string_view bytes, std::vector<Placement> patterns, Journal& journal) {
  const std::uint64_t after_parent = take_number(bytes);
  const bool scheduled = take_number(bytes) != 0;
  require_sound(after_parent <= static_cast<std::uint64_t>(journal.size()), "an edit has no parent");
  journal.add({read_stored_event(bytes, std::move(patterns)), static_cast<int>(after_parent) - 1, scheduled, {}});
}

Json moment_record(Moment moment) { return {{"generation", moment.generation}, {"entry", moment.entry}}; }

Moment read_moment(const Json& record, const Journal& journal) {
  const Moment moment{record.at("generation").get<std::int64_t>(), record.at("entry").get<int>()};
  require_sound(moment.generation >= 0 && moment.generation <= max_generation && moment.entry >= -1 &&
                    moment.entry < journal.size(),
                "a moment is out of range");
  return moment;
}

/// How many steps are as they were, and those that follow them.
Json steps_record(const UndoSteps& before, const UndoSteps& steps) {
  const auto first_new = std::ranges::mismatch(steps, before).in1;
  Json added = Json::array();
  for (const Timeline::UndoStep& step : std::span(first_new, steps.end()))
    added.push_back({{"name", step.name}, {"target", moment_record(step.target)}, {"has_edits", step.has_edits}});
  return {{"kept", first_new - steps.begin()}, {"added", added}};
}

void read_steps(const Json& record, const Journal& journal, UndoSteps& steps) {
  steps.resize(std::min(steps.size(), record.at("kept").get<std::size_t>()));
  for (const Json& step : record.at("added")) {
    steps.push_back({step.at("name").get<std::string>(), read_moment(step.at("target"), journal),
                     step.at("has_edits").get<bool>()});
  }
}

std::string here_text(const Work& work, const Timeline::Position& before) {
  Json here = {{"name", work.name}, {"unsaved", work.is_unsaved}};
  if (work.duel) {
    here["duel"] = duel::record_text(work.duel->record);
    for (const Player& player : work.duel->players) here["players"].push_back(player ? to_string(*player) : "person");
  } else {
    here["now"] = moment_record(work.position.now);
    here["furthest"] = moment_record(work.position.furthest);
    here["undo"] = steps_record(before.undo, work.position.undo);
    here["redo"] = steps_record(before.redo, work.position.redo);
    if (!work.position.jumped.empty()) here["jumped"] = work.position.jumped;
    if (const auto& at = work.presentation.at) here["at"] = {at->x, at->y};
    if (const auto& zoom = work.presentation.zoom) here["zoom"] = *zoom;
    if (const auto& speed = work.presentation.speed) here["speed"] = *speed;
    if (const auto& view = work.presentation.view) here["view"] = to_string(*view);
  }
  return here.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Player read_player(const Json& name) { return player_named(name.get<std::string>()); }

void read_here(const Json& here, Work& work) {
  work.name = here.at("name").get<std::string>();
  work.is_unsaved = here.at("unsaved").get<bool>();
  if (here.contains("duel")) {
    work.duel = {duel::parse_record(here.at("duel").get<std::string>(), "its duel"),
                 {read_player(here.at("players").at(0)), read_player(here.at("players").at(1))}};
    work.duel->is_unsaved = true;
    return;
  }
  work.position.now = read_moment(here.at("now"), work.journal);
  work.position.furthest = read_moment(here.at("furthest"), work.journal);
  read_steps(here.at("undo"), work.journal, work.position.undo);
  read_steps(here.at("redo"), work.journal, work.position.redo);
  work.position.jumped = here.value("jumped", std::vector<std::int64_t>());
  std::ranges::sort(work.position.jumped);
  if (here.contains("at")) work.presentation.at = {here.at("at").at(0).get<int>(), here.at("at").at(1).get<int>()};
  if (here.contains("zoom")) work.presentation.zoom = here.at("zoom").get<double>();
  if (here.contains("speed")) work.presentation.speed = here.at("speed").get<double>();
  if (here.contains("view")) work.presentation.view = parse_view(here.at("view").get<std::string>());
}

/// Nothing if its checksum is wrong, as after a loss of power.
std::optional<std::string> read_if_sound(ChunkReader& reader, const ChunkReader::Chunk& chunk) {
  try {
    return reader.read(chunk);
  } catch (const DamagedChunk&) {
    return std::nullopt;
  }
}

}  // namespace

JournalFile::Summary JournalFile::summary() const {
  return reading(file_, [](const std::shared_ptr<ChunkReader>& reader) -> Summary {
    for (std::vector<ChunkReader::Chunk> left = reader->chunks("HERE"); !left.empty(); left.pop_back()) {
      const std::optional<std::string> text = read_if_sound(*reader, left.back());
      if (!text) continue;
      const Json here = Json::parse(*text);
      const bool is_duel = here.contains("duel");
      const bool has_more = left.back().end() < reader->size();  // then edits may have followed a save
      return {here.at("name").get<std::string>(), here.at("unsaved").get<bool>() || has_more, is_duel,
              is_duel ? 0 : here.at("now").at("generation").get<std::int64_t>()};
    }
    throw InputError("damaged: it ends before its first edit");
  });
}

Work JournalFile::read() {
  return reading(file_, [this](const std::shared_ptr<ChunkReader>& reader) {
    Work work;
    std::optional<Scenario> start;
    std::vector<Placement> patterns;
    written_ = {};
    for (const ChunkReader::Chunk& chunk : reader->chunks()) {
      if (chunk.tag == "CELL" || chunk.tag == "RULE" || chunk.tag == "HIST" || chunk.tag == "JUMP") continue;
      const std::optional<std::string> bytes = read_if_sound(*reader, chunk);
      if (!bytes) break;
      const bool is_pattern = chunk.tag == "TREE" || chunk.tag == "LAID";
      require_sound(start || is_pattern || chunk.tag == "SCEN" || chunk.tag == "HERE", "it has no start");
      if (is_pattern) {
        patterns.push_back(read_laid(chunk.tag, *bytes));
      } else if (chunk.tag == "SCEN") {
        start = parse_scenario(*bytes, {"its start", std::nullopt});
        start->patterns = std::exchange(patterns, {});
      } else if (chunk.tag == "NOTE") {
        start->description = *bytes;
      } else if (chunk.tag == "BASE") {
        start->rules = read_era(*bytes).rules;
        start->resumed = read_resumption(reader, *start);
      } else if (chunk.tag == "PLAN") {
        start->events.push_back(read_stored_event(*bytes, std::exchange(patterns, {})));
      } else if (chunk.tag == "EDIT") {
        read_entry(*bytes, std::exchange(patterns, {}), work.journal);
      } else {
        read_here(Json::parse(*bytes), work);
        written_ = {0, work.journal.size(), {}, chunk.number + 1, chunk.end()};
      }
    }
    require_sound(written_.bytes != 0 && (start || work.duel), "it ends before its first edit");
    written_.position = work.position;
    was_cut_short_ = written_.bytes < reader->size();
    if (start) work.start = std::make_shared<Scenario>(std::move(*start));
    return work;
  });
}

void JournalFile::write(const Work& work, const std::atomic<bool>& abandoned) {
  try {
    write_chunks(work, abandoned);
  } catch (const RunError&) {
    if (!abandoned) throw;
  }
}

void JournalFile::write_chunks(const Work& work, const std::atomic<bool>& abandoned) {
  // The file may end in part of a chunk, or may even have been deleted.
  std::error_code error;
  if (holds(work.document) && file_size(file_, error) > written_.bytes && !error)
    resize_file(file_, written_.bytes, error);
  const bool appends = !work.duel && holds(work.document) && !error && file_size(file_, error) == written_.bytes;
  Written written = appends ? written_ : Written{work.document, 0, {}};

  std::optional<OutputFile> replacement;
  std::ofstream appended;
  appends ? appended.open(file_, std::ios::binary | std::ios::app) : void(replacement.emplace(file_));
  const auto check_appended = [&] {
    if (appends && !appended)
      throw RunError(fmt::format("{}: cannot be written: {}", file_.string(), std::generic_category().message(errno)));
  };
  const ChunkWriter::Sink sink = [&](std::string_view bytes) {
    if (abandoned) throw RunError("the journal is no longer wanted");
    appends ? void(appended.write(bytes.data(), std::ssize(bytes))) : replacement->write(bytes);
    check_appended();
    written.bytes += bytes.size();
  };
  check_appended();

  if (!appends) sink(journal_format.head(journal_format.latest_version));
  ChunkWriter chunks(sink, written.chunks);
  if (!appends && !work.duel) write_start(*work.start, chunks);
  for (; written.entries < work.journal.size(); ++written.entries) write_entry(work, written.entries, chunks);
  chunks.write("HERE", here_text(work, written.position));
  appends ? appended.close() : replacement->commit();
  check_appended();
  written.position = work.position;
  written.chunks = chunks.count();
  written_ = std::move(written);
}

void JournalFile::remove() {
  std::error_code ignored;
  std::filesystem::remove(file_, ignored);
  written_ = {};
}

}  // namespace warlife::viewer
