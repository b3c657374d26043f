#include "viewer/model/sim/document.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/cells/sparse.hpp"
#include "core/limits.hpp"
#include "core/os/files.hpp"
#include "core/rules/states.hpp"
#include "core/text.hpp"
#include "engine/engine.hpp"
#include "io/input_file.hpp"
#include "io/link.hpp"
#include "io/output_file.hpp"
#include "io/player.hpp"
#include "io/save.hpp"
#include "io/scenario/scenario_reader.hpp"
#include "io/scenario/scenario_writer.hpp"
#include "io/writers/writers.hpp"
#include "warlife/error.hpp"
#include "warlife/files.hpp"
#include "world/world_access.hpp"

namespace warlife::viewer {
namespace {

/// The most living cells that a scenario holds inline. They make at most a few megabytes of RLE.
constexpr std::int64_t most_cells_in_text = 500'000;

void write_text(const std::filesystem::path& file, const World& world, const std::string& text) {
  if (text.size() > max_scenario_bytes - 100)
    throw InputError(file.string() + ": too large: a scenario is at most 16 MiB; save a snapshot instead");
  OutputFile output(file);
  output.write(fmt::format("# Written by {}\n{}", provenance(world), text));
  output.commit();
}

}  // namespace

Opening opening_of(const std::string& file, Scenario scenario) {
  const std::filesystem::path path(file);

  std::error_code ignored;
  if (is_link(file)) return {linked_name, std::move(scenario), {}};
  if (file == "-") return {"standard input", std::move(scenario), {}};  // no command can open it again
  return {path.filename().string(),
          std::move(scenario),
          {is_regular_file(path, ignored) ? full_path(path).string() : file}};
}

Document::Document(Opening opening, const EngineOptions& options, std::int64_t undo_budget)
    : name_(std::move(opening.name)),
      keeps_camera_(opening.keeps_camera),
      source_{std::move(opening.words), -1, opening.scenario.generation},
      timeline_(std::move(opening.scenario), options, undo_budget) {
  if (timeline_.start().resumed && source_.words.size() == 1 && lower_case(source_.words[0]).ends_with(".wol"))
    home_ = {Saving::world, source_.words[0]};
}

std::optional<Document::Home> Document::home() const {
  return home_ && home_->what == Saving::recipe && timeline_.recipe_kind() != Recipe::whole ? std::nullopt : home_;
}

void Document::save(Saving what, const std::filesystem::path& file, const SaveOptions& options,
                    const Painter& painter) {
  const World& world = timeline_.world();
  const std::string extension = lower_case(file.extension().string());
  WorldAccess::audit(world);

  switch (what) {
    case Saving::scenario: save_scenario(file, options.presentation); break;
    case Saving::recipe:
      if (timeline_.recipe_kind() == Recipe::none)
        throw InputError("This world did not begin as a random fill alone, so it has no recipe.");
      write_text(file, world, scenario_text(timeline_.recipe()) + presentation_text(options.presentation));
      break;
    case Saving::replay: write_text(file, world, replay_text() + presentation_text(options.presentation)); break;
    case Saving::page: return save_page(world, timeline_.replay(), options.presentation, file);
    case Saving::history: return save_history(world.history(), file);
    case Saving::world: save_with_past(world, file, options, painter); break;
  }
  const std::string saved = full_path(file).string();
  // The file is overwritten, so a command that names it no longer gives the world that was opened.
  if (!source_.words.empty() && source_.words[0] == saved) source_ = {};
  // A scenario, a replay or a snapshot holds the whole state. A pattern of the whole world holds only the cells, and a
  // recipe only the start: they count as saving the edits, but command() cannot start from them. Other formats count as
  // neither.
  const bool has_all = what == Saving::world ? extension == ".wol" : what != Saving::recipe;
  const bool is_pattern = !options.region && (extension == ".rle" || extension == ".mc" || extension == ".cells");
  const bool is_recipe = what == Saving::recipe && timeline_.recipe_kind() == Recipe::whole;
  if (!has_all && !is_pattern && !is_recipe) return forget(file);
  saved_edit_ = furthest_edit();
  name_ = file.filename().string();
  if (has_all || is_recipe || !home_) home_ = {what, saved};
  if (has_all) source_ = {{saved}, last_edit(), world.generation()};
}

void Document::forget(const std::filesystem::path& file) {
  const std::string lost = full_path(file).string();
  const bool is_source = !source_.words.empty() && source_.words[0] == lost;
  if (is_source || (home_ && home_->file == lost)) mark_unsaved();
  if (is_source) source_ = {};
}

void Document::save_scenario(const std::filesystem::path& file, const Presentation& presentation) const {
  const World& world = timeline_.world();
  const Scenario& start = timeline_.start();
  Scenario scenario = setting_of(world);
  scenario.events.assign(world.events().begin(), world.events().end());

  // If the cells are still exactly as a fill made them, the fill is saved in place of the cells.
  bool is_fresh = start.fill && start.patterns.empty() && world.generation() == start.generation;
  Event refill;
  refill.generation = world.generation();
  for (const int entry : timeline_.journal().path(-1, timeline_.now().entry)) {
    const Event& event = timeline_.journal().at(entry).event;
    if (event.fill) {
      refill.fill = event.fill;
      refill.seed = event.seed;
    }
    is_fresh =
        (event.fill ? event.generation == world.generation() : is_fresh && event.change == Event::Change::edit) &&
        event.patterns.empty();
  }
  is_fresh = is_fresh && walls_of(world.rules()) == 0;  // a fill leaves those as they were
  const Rect extent = world.extent();
  std::filesystem::path cells;
  if (is_fresh && refill.seed.value_or(world.seed()) == world.seed()) {
    scenario.fill = refill.fill ? refill.fill : start.fill;
  } else if (is_fresh) {
    scenario.events.insert(scenario.events.begin(), refill);
  } else if (WorldAccess::engine(world).keeps_tree()) {
    scenario.patterns = {living_cells_of(WorldAccess::engine(world))};
  } else if (living_cells(world.history()) <= most_cells_in_text) {
    for_each_occupied_part(WorldAccess::engine(world), extent,
                           [&](Rect part) { add_living(world.read(part), part.corner(), scenario.patterns); });
  } else if (extent.size().area() > max_text_bytes) {
    throw InputError(file.string() +
                     ": too large: these cells do not fit a pattern; save a snapshot or a replay instead");
  } else {
    // The pattern file is named after the digest, so that it never replaces another scenario's cells.
    OutputFile::check(file);
    cells = file;
    cells.replace_extension(world.digest().substr(0, 8) + ".rle");
    warlife::save(world, cells);
  }
  write_text(file, world,
             scenario_text(scenario, cells.filename().string(), extent.corner()) + presentation_text(presentation));
}

std::string Document::replay_text() const {
  return scenario_text(with_cells_inline(timeline_.replay(), 16 * most_cells_in_text));
}

Opening Document::resized(Size size, Edges edges) const {
  const World& world = timeline_.world();
  Scenario scenario = setting_of(world);
  scenario.size = size;
  scenario.edges = edges;
  const Point shift{size.width / 2 - world.size().width / 2, size.height / 2 - world.size().height / 2};
  const Rect range = range_of(size, edges);
  const Rect kept_cells = intersection(world.extent(), moved(range, {-shift.x, -shift.y}));
  if (WorldAccess::engine(world).keeps_tree()) {
    scenario.patterns = {{WorldAccess::engine(world).read_sparse(kept_cells), moved(kept_cells, shift).corner()}};
  } else {
    for_each_occupied_part(WorldAccess::engine(world), kept_cells, [&](Rect part) {
      add_living(world.read(part), moved(part, shift).corner(), scenario.patterns);
    });
  }
  for (Event event : world.events()) {
    for (Placement& pattern : event.patterns) {
      const Rect old = checked_place(pattern, world.size(), world.edges());
      const Rect kept = intersection(range, moved(old, shift));
      pattern.cells =
          kept.empty()
              ? SparsePatch()
              : crop(pattern.cells, {kept.x - shift.x - old.x, kept.y - shift.y - old.y, kept.width, kept.height});
      pattern.corner = kept.corner();
      pattern.from_centre = false;
    }
    scenario.events.push_back(std::move(event));
  }
  return {name_, std::move(scenario), {}};
}

Opening Document::randomised(const Fill& fill, std::uint64_t seed, Size size, Edges edges) const {
  const World& world = timeline_.world();
  Scenario scenario = setting_of(world);
  scenario.generation = 0;
  scenario.seed = seed;
  scenario.fill = fill;
  scenario.size = size;
  scenario.edges = edges;
  if (walls_of(world.rules()) != 0) {
    const Placement walls = walls_in(WorldAccess::engine(world));
    const Point corner{walls.corner.x + size.width / 2 - world.size().width / 2,
                       walls.corner.y + size.height / 2 - world.size().height / 2};
    const Rect kept = intersection(moved(living_box(walls.cells), corner), range_of(size, edges));
    if (!kept.empty()) scenario.patterns = {{crop(walls.cells, moved(kept, {-corner.x, -corner.y})), kept.corner()}};
  }
  scenario.events.assign(world.events().begin(), world.events().end());
  if (timeline_.start().fill && world.rules() == timeline_.start().rules)
    scenario.description = timeline_.start().description;
  return {name_, std::move(scenario), {}, true};
}

Document::Command Document::command(Point at, double zoom, const std::filesystem::path& folder) {
  const World& world = timeline_.world();
  if (source_.words.empty() || source_.edit != last_edit() || world.generation() < source_.generation) {
    const std::string text = replay_text();
    const std::filesystem::path file = folder / fmt::format("moment-{:08x}.toml", XXH32(text.data(), text.size(), 0));
    std::error_code ignored;
    create_directories(folder, ignored);
    write_text(file, world, text);
    source_ = {{file.string()}, last_edit(), world.generation()};
  }
  Command command{"warlife view", is_full_path(source_.words[0]) ? source_.words[0] : ""};
  for (const std::string& word : source_.words) command.text += ' ' + shell_word(word);
  command.text += fmt::format(" --until {} --at {},{} --zoom {:.4g}", world.generation(), at.x, at.y, zoom);
  return command;
}

}  // namespace warlife::viewer
