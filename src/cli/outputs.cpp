#include "cli/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "cli/terminal/console.hpp"
#include "cli/terminal/terminal.hpp"
#include "core/arithmetic.hpp"
#include "core/limits.hpp"
#include "core/os/files.hpp"
#include "core/text.hpp"
#include "io/media/painter.hpp"
#include "io/output_file.hpp"
#include "io/player.hpp"
#include "io/save.hpp"
#include "io/values.hpp"
#include "world/world_access.hpp"

namespace warlife::cli {
namespace {

/// In the order of MeasureFiles::Content.
constexpr std::array measure_file_options = {"--measures", "--conquests", "--territories"};

bool has_extension(const std::filesystem::path& file, std::string_view extension) {
  return lower_case(file.extension().string()) == extension;
}

bool has_any_extension(const std::string& file, std::initializer_list<std::string_view> extensions) {
  return std::ranges::any_of(extensions, [&](std::string_view extension) { return has_extension(file, extension); });
}

void check_history_file(const std::string& file) {
  if (has_any_extension(file, {".wol", ".toml", ".rle", ".mc", ".png", ".svg", ".json", ".html"}))
    throw InputError(fmt::format("--history writes CSV, which {} would not hold; --output takes other formats", file));
  OutputFile::check(file);
}

void note_unused_options(const Arguments& arguments, const std::vector<std::string>& files) {
  const auto has_output = [&](std::initializer_list<std::string_view> extensions) {
    return std::ranges::any_of(
        files, [&](const std::string& file) { return is_animation(file) || has_any_extension(file, extensions); });
  };
  const auto note = [&](const char* option, bool is_used, const char* users) {
    if (arguments.has(option) && !is_used)
      tell(fmt::format("Note: {} is for {}, and does nothing here", option, users));
  };
  note("--region", has_output({".png", ".rle", ".mc", ".cells", ".npy"}), "patterns and pictures");
  note("--zoom", has_output({".png"}), "pictures");
  for (const char* option : {"--view", "--theme", "--no-legend"}) note(option, has_output({".png"}), "pictures");
  note("--frame-every", has_output({}) || arguments.has("--view"), "animations");
  note("--fps", has_output({}), "animations");
}

/// Such as `out.npy.wol`, or `out.npy.2.wol` if that exists.
std::string unused_snapshot_name(const std::string& beside) {
  std::string name = beside + ".wol";
  std::error_code ignored;
  for (int number = 2; std::filesystem::exists(name, ignored); ++number)
    name = fmt::format("{}.{}.wol", beside, number);
  return name;
}

/// mpirun follows SIGTERM with SIGKILL after a second, which is too soon to save a large world. So the signal itself
/// says what would be left.
void say_at_termination(std::string_view what_stands) {
  set_termination_notice(fmt::format(
      "Told to stop. A file that is not reported as written below stays as it was. If the run is killed first, {}\n",
      what_stands));
}

void note_standing_snapshot(const std::string& file, std::int64_t generation) {
  say_at_termination(fmt::format("{} stands at generation {}", file, with_commas(generation)));
}

std::int64_t parse_count(std::string_view text) {
  return static_cast<std::int64_t>(parse_whole(text, 1, max_generation));
}

}  // namespace

void check_distinct(const Arguments& arguments, const std::string& option, const std::vector<std::string>& others) {
  for (const std::string& file : arguments.all(option)) {
    for (const std::string& other : others) {
      if (file == "-" || !arguments.has(other) ||
          std::ranges::count(arguments.all(other), canonical_name(file), canonical_name) == 0)
        continue;
      throw InputError(fmt::format("{}: {} is given as {} too, and would be replaced", option, file, other));
    }
  }
}

bool takes_standard_output(const Arguments& arguments, const std::string& option) {
  const bool takes = std::ranges::count(arguments.all(option), "-") != 0;
  if (takes && arguments.has("--json")) throw InputError(option + " - and --json cannot both have standard output");
  return takes;
}

bool attempt(const std::function<void()>& write) {
  try {
    write();
    return true;
  } catch (const std::bad_alloc&) {
    report_error("there is not enough memory to write a file");
    return false;
  } catch (const std::exception& error) {
    report_error(error.what());
    return false;
  }
}

bool attempt_to_write(const std::string& file, const std::function<void()>& write) {
  const bool written = attempt(write);
  if (written && file != "-") tell("Wrote " + file);
  return written;
}

OptionGroup output_options() {
  return {"Results",
          {{"--output", "FILE",
            "Repeatable, by extension: .rle .mc .cells .npy (cells), .wol (snapshot),\n"
            ".rule (for Golly), .png (picture), .gif .mp4 .webm .mkv (animation),\n"
            ".svg (population chart), .csv (as --history), .html (plays in a browser)",
            true},
           {"--link", "", "Print a link that opens the war at its last generation"},
           {"--history", "FILE", "Write every generation's populations as CSV; - is standard output", true},
           {"--checkpoint", "FILE", "Keep a .wol snapshot up to date; `warlife run FILE` goes on from it"},
           {"--checkpoint-every", "T", "A time such as 30s, 10m or 2h, or a number of generations (10m)"},
           json_option}};
}

OptionGroup measure_options() {
  return {"Measures of war, as CSV; or all three as charts, if the name ends in .svg",
          {{"--measures", "FILE", "The front, the squares taken, and each faction's ground", true},
           {"--conquests", "FILE", "Who took how many squares from whom", true},
           {"--territories", "FILE", "The number and sizes of each faction's territories", true},
           {"--measure-every", "N", "Generations between measures (100)"}}};
}

bool has_table_on_standard_output(const Arguments& arguments) {
  const auto takes = [&](const char* option) { return takes_standard_output(arguments, option); };
  const auto tables = std::ranges::count_if(measure_file_options, takes) + (takes("--history") ? 1 : 0);
  if (tables > 1) throw InputError("only one table can have standard output");
  return tables == 1;
}

Option view_option() {
  return {"--view",
          "V",
          "What to show: factions, age, trails, fronts or conquest (factions)",
          false,
          {view_words.begin(), view_words.end()}};
}

Option theme_option() {
  return {"--theme",
          "T",
          "The colours: night, paper, neon or colour-blind (night)",
          false,
          {theme_words.begin(), theme_words.end()}};
}

OptionGroup picture_options() {
  return {"Regions and pictures",
          {{"--region", "X,Y,WxH", "Only these cells in patterns and pictures, such as 100,200,640x480"},
           {"--zoom", "Z", "Pixels to a cell, such as 8 or 1/16 (to suit a screen)"},
           view_option(),
           theme_option(),
           {"--no-legend", "", "Leave out a view's legend"},
           {"--frame-every", "N", "Generations between an animation's frames (for 200 frames at most)"},
           {"--fps", "N", "An animation's frames a second (25)"}}};
}

Outputs::Outputs(const Arguments& arguments, const Scenario& scenario, std::int64_t generations)
    : files_(arguments.all("--output")),
      histories_(arguments.all("--history")),
      first_(scenario.generation),
      frame_every_(
          arguments.get("--frame-every", parse_count).value_or(std::max<std::int64_t>(1, ceil_div(generations, 200)))),
      last_frame_(first_),
      measure_every_(arguments.get("--measure-every", parse_count).value_or(100)) {
  options_.region = arguments.get("--region", parse_region);
  options_.zoom = arguments.get("--zoom", parse_zoom).value_or(0);
  options_.view = arguments.get("--view", parse_view).value_or(View::factions);
  options_.theme = arguments.get("--theme", parse_theme).value_or(Theme::night);
  options_.legend = !arguments.has("--no-legend");
  options_.frames_per_second = static_cast<int>(
      arguments.get("--fps", [](auto text) { return parse_whole(text, 1, 60); }).value_or(options_.frames_per_second));
  const auto is_table = [](const std::string& file) { return has_extension(file, ".csv"); };
  std::ranges::copy_if(files_, std::back_inserter(histories_), is_table);
  std::erase_if(files_, is_table);
  const auto is_page = [](const std::string& file) { return has_extension(file, ".html"); };
  std::ranges::copy_if(files_, std::back_inserter(pages_), is_page);
  std::erase_if(files_, is_page);
  for (const std::string& file : pages_) check_page(file, scenario.size, scenario.edges);
  if (!pages_.empty()) start_ = scenario;
  const RuleSet last_rules = scenario.rules_at(first_ + generations);
  for (const std::string& file : files_) {
    check_save(file, scenario.size, last_rules, options_, scenario.edges);
    if (has_extension(file, ".rule")) options_.golly_rule = std::filesystem::path(file).stem().string();
  }
  for (const std::string& file : histories_) check_history_file(file);
  note_unused_options(arguments, files_);
  // A snapshot or a pattern may replace the file that it came from.
  check_distinct(arguments, "--history", {"FILE", "--output", "--checkpoint"});

  std::error_code ignored;
  for (const std::string& file : histories_) {
    if (arguments.has("FILE") && std::filesystem::equivalent(file, arguments.all("FILE").front(), ignored))
      throw InputError(fmt::format("--output: {} is given as FILE too, and the history would replace it", file));
  }
  for (const std::string& file : files_) {
    if (has_extension(file, ".wol")) const FileLock trial(file);  // it may be another run's checkpoint
  }
  open_measures(arguments, scenario, generations);
  if (arguments.has("--checkpoint")) checkpointer_.emplace(arguments, scenario);
  if (arguments.has("--checkpoint-every") && !checkpointer_)
    throw InputError("--checkpoint-every needs --checkpoint FILE");

  std::int64_t bytes = saving_bytes(checkpointer_ ? checkpointer_->file() : "", scenario.size, last_rules, options_);
  for (const std::string& file : files_)
    bytes = std::max(bytes, saving_bytes(file, scenario.size, last_rules, options_));
  check_memory(bytes, "the work of saving");
  reserve_.resize(bytes);

  if (scenario.resumed) {
    note_standing_snapshot(arguments.all("FILE").front(), first_);
  } else {
    say_at_termination(checkpointer_ ? "it is lost: it has made no checkpoint yet"
                                     : "it is lost: it has no --checkpoint");
  }
}

void Outputs::open_measures(const Arguments& arguments, const Scenario& scenario, std::int64_t generations) {
  std::vector<MeasureFiles::File> files;
  std::vector<std::string> others = {"FILE", "--output", "--history", "--checkpoint"};
  for (int content = 0; const char* option : measure_file_options) {
    check_distinct(arguments, option, others);
    others.emplace_back(option);
    for (const std::string& file : arguments.all(option)) {
      if (has_any_extension(file, {".wol", ".toml", ".rle", ".mc", ".png", ".json", ".html"}))
        throw InputError(fmt::format("{} writes CSV or SVG, which {} would not hold", option, file));
      files.push_back({file, static_cast<MeasureFiles::Content>(content)});
      if (file != "-") measure_names_ += (measure_names_.empty() ? "" : ", ") + file;
    }
    ++content;
  }
  if (!files.empty()) measures_.emplace(files, scenario, first_ + generations);
  if (files.empty() && arguments.has("--measure-every"))
    tell("Note: --measure-every is for --measures, and does nothing here");
}

/// If the world has become too large to measure, the rows so far are still written.
void Outputs::measure(const World& world) {
  if (!measures_ || has_last_measure_ || (world.generation() - first_) % measure_every_ != 0) return;
  all_written_ &= attempt([&] {
    try {
      measures_->add(world);
    } catch (const InputError& error) {
      has_last_measure_ = true;
      if (world.generation() == first_) measures_.reset();
      throw InputError(
          fmt::format("the measures end before generation {}: {}", with_commas(world.generation()), error.what()));
    } catch (...) {
      measures_.reset();
      throw;
    }
  });
}

bool Outputs::is_recorded(const std::string& file) const {
  return is_animation(file) || (has_extension(file, ".png") && needs_past(options_.view));
}

void Outputs::start(const World& world) {
  with_reserve([&] {
    warn(world);
    for (const std::string& file : files_) {
      if (is_recorded(file)) animations_.push_back({file, Recording(world, file, options_)});
    }
  });
  measure(world);
  if (checkpointer_) checkpointer_->start();
}

void Outputs::with_reserve(const std::function<void()>& action) {
  const std::size_t bytes = std::exchange(reserve_, {}).capacity();
  action();
  try {
    reserve_.reserve(bytes);
  } catch (const std::bad_alloc&) {
    // The allocator still holds the freed memory, in smaller pieces, and the next save can use those.
  }
}

void Outputs::warn(const World& world) {
  for (const std::string& file : files_) {
    for (const std::string& warning : saving_warnings(world, file, options_)) {
      if (warnings_.insert(warning).second) tell("Warning: " + warning);
    }
  }
}

std::int64_t Outputs::next_due(std::int64_t generation) const {
  return std::min(
      {animations_.empty() ? max_generation : last_frame_ + frame_every_,
       measures_ && !has_last_measure_ ? first_ + round_up(generation + 1 - first_, measure_every_) : max_generation,
       checkpointer_ ? checkpointer_->next_due(generation) : max_generation});
}

std::string Outputs::file_with_history() const {
  if (!histories_.empty()) return histories_.front() == "-" ? "--history" : histories_.front();
  if (!pages_.empty()) return pages_.front();
  if (checkpointer_) return checkpointer_->file();
  const auto found = std::ranges::find_if(files_, [](const std::string& file) {
    return has_any_extension(file, {".wol", ".svg"});
  });
  return found == files_.end() ? "" : *found;
}

bool Outputs::is_overdue() const { return checkpointer_ && checkpointer_->is_overdue(); }

void Outputs::visit(const World& world) {
  measure(world);
  const bool has_frame = !animations_.empty() && world.generation() == last_frame_ + frame_every_;
  const bool has_checkpoint = checkpointer_ && checkpointer_->is_due(world.generation());
  if (!has_frame && !has_checkpoint) return;
  if (has_checkpoint) WorldAccess::audit(world);  // unlike a failure to write, this ends the run
  with_reserve([&] {
    if (has_frame) add_frames(world);
    if (!has_checkpoint || !checkpointer_->save(world)) return;
    note_standing_snapshot(checkpointer_->file(), world.generation());
    if (was_interrupted()) tell("Wrote " + checkpointer_->file());  // the notice may have named the one before
  });
}

void Outputs::add_frames(const World& world) {
  last_frame_ = world.generation();
  if (animations_.remove_if(
          [&](AnimationFile& animation) { return !attempt([&] { animation.recording.add_frame(world); }); }) != 0)
    all_written_ = false;
}

bool Outputs::finish(const World& world) {
  const auto write = [&](const std::string& file, const std::function<void()>& action) {
    all_written_ &= attempt_to_write(file, action);
  };
  reserve_ = std::vector<char>();
  WorldAccess::audit(world);
  std::string refused;  // a file that cannot hold the world as it has become
  const auto write_world = [&](const std::string& file, const SaveOptions& options) {
    write(file, [&] {
      try {
        save(world, file, options);
      } catch (const InputError&) {
        refused = file;
        throw;
      }
      if (has_extension(file, ".wol")) note_standing_snapshot(file, world.generation());
    });
  };
  if (checkpointer_) write_world(checkpointer_->file(), {});
  attempt([&] { warn(world); });
  // These cost only a tree's distinct squares, so they need not wait for one that goes through all of its cells.
  std::stable_partition(files_.begin(), files_.end(), [](const std::string& file) {
    return has_any_extension(file, {".wol", ".mc"});
  });
  for (const std::string& file : files_) {
    if (!is_recorded(file)) write_world(file, options_);
  }
  const auto is_snapshot = [](const std::string& file) { return has_extension(file, ".wol"); };
  if (!refused.empty() && !checkpointer_ && std::ranges::none_of(files_, is_snapshot)) {
    const std::string spare = unused_snapshot_name(refused);
    write(spare + " in its place, so that the result is not lost", [&] { save(world, spare); });
  }
  start_.presentation.runs = true;
  for (const std::string& file : pages_) write(file, [&] { save_page(world, start_, start_.presentation, file); });
  for (const std::string& file : histories_) write(file, [&] { save_history(world.history(), file); });
  measure(world);
  if (measures_) write(measure_names_.empty() ? "-" : measure_names_, [&] { measures_->finish(world); });
  if (world.generation() != last_frame_) add_frames(world);
  for (AnimationFile& animation : animations_) write(animation.file, [&] { animation.recording.finish(); });
  set_termination_notice({});
  return all_written_;
}

}  // namespace warlife::cli
