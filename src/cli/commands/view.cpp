#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "cli/outputs.hpp"
#include "cli/terminal/terminal.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "io/link.hpp"
#include "io/values.hpp"
#include "options/world_options.hpp"
#include "viewer/viewer.hpp"

namespace warlife::cli {
namespace {

/// What is shown when nothing is said about the world, or about a place or a generation in it.
constexpr const char* opening_war = "spirals";

bool says_nothing_of_world(const Arguments& arguments) {
  const auto is_given = [&](const std::string& name) { return arguments.has(name); };
  return std::ranges::none_of(std::array{"FILE", "--until", "--generations", "--at", "--zoom"}, is_given) &&
         std::ranges::none_of(override_options().options, is_given, &Option::name);
}

/// From this side on, the fronts of the default war are too slow to be seen in a picture of the whole world.
constexpr int least_large_side = 16'384;
constexpr const char* large_war = "storms";

/// Whether nothing is said about the factions or their start, in a world that large.
bool asks_for_any_large_war(const Arguments& arguments) {
  const auto says_more = [&](const std::string& name) {
    return name != "--size" && name != "--seed" && arguments.has(name);
  };
  const Size size = arguments.get("--size", parse_size).value_or(Size{});
  return std::max(size.width, size.height) >= least_large_side && !arguments.has("FILE") &&
         std::ranges::none_of(override_options().options, says_more, &Option::name);
}

std::optional<viewer::MatchStart> linked_duel(const Arguments& arguments) {
  const std::string file = file_argument(arguments).value_or("");
  if (!is_link(file) || !parse_link(file).is_duel()) return std::nullopt;
  return viewer::match_of(parse_link(file));
}

viewer::Opening opening_from(const Arguments& arguments) {
  const bool is_large = asks_for_any_large_war(arguments);
  std::optional<std::string> file = is_large ? large_war : file_argument(arguments);
  if (says_nothing_of_world(arguments) || linked_duel(arguments)) file = opening_war;
  viewer::Opening opening =
      viewer::opening_of(file.value_or(builtin_scenarios().front()), scenario_from(file, arguments));
  if (is_large) opening.scenario.presentation = {.speed = 0};   // all of it, at full speed
  if (!file && arguments.has("--rule")) opening.words.clear();  // only without a FILE can a rule add a faction
  if (opening.words.empty()) return opening;
  for (const Option& option : override_options().options) {
    for (const std::string& value : arguments.all(option.name))
      opening.words.insert(opening.words.end(), {option.name, value});
  }
  return opening;
}

void override_presentation(const Arguments& arguments, Scenario& scenario) {
  Presentation& presentation = scenario.presentation;
  if (const auto at = arguments.get("--at", parse_point)) {
    in_context("--at", [&] { check_inside({at->x, at->y, 1, 1}, scenario.size, scenario.edges); });
    presentation.at = at;
  }
  if (const auto zoom = arguments.get("--zoom", parse_zoom)) presentation.zoom = zoom;
  if (const auto speed = arguments.get("--speed", parse_speed)) presentation.speed = speed;
  if (const auto shown = arguments.get("--view", parse_view)) presentation.view = shown;
}

ExitStatus view(const Arguments& arguments) {
  viewer::Opening opening = opening_from(arguments);
  override_presentation(arguments, opening.scenario);
  viewer::ViewerOptions options{one_engine_from(arguments), std::nullopt, arguments.get("--window", parse_size)};
  const std::int64_t first =
      arguments.has("--generations") ? opening_generation(opening.scenario) : opening.scenario.generation;
  if (const auto generations = generations_from(arguments, first)) options.until = first + *generations;
  options.duel = linked_duel(arguments);
  if (options.duel) options.until = 0;
  options.theme = arguments.get("--theme", parse_theme);
  if (options.window && std::max(options.window->width, options.window->height) > 8192)
    throw InputError("--window: a side is at most 8192 pixels");
  catch_interrupts();
  options.was_interrupted = was_interrupted;
  const viewer::Statistics measured = viewer::view(std::move(opening), options);
  const ExitStatus status = was_interrupted() ? interrupted : done;
  if (!arguments.has("--stats")) return status;
  const double seconds = std::max(1e-9, measured.running_seconds);
  fmt::print(
      "Ran for {:.1f} s at {}cells/s, with {:.1f} frames and {:.1f} new pictures a second; input waited {:.0f} ms at "
      "most\n",
      seconds, with_prefix(measured.cells / seconds), static_cast<double>(measured.frames) / seconds,
      static_cast<double>(measured.pictures) / seconds, 1000 * measured.slowest_answer);
  return status;
}

}  // namespace

Command view_command() {
  return {"view",
          "Watch and command a world in a window; this is what warlife does with no command",
          {{"Viewing",
            {file_option(),
             {"--until", "G", "Fast-forward to generation G, and pause"},
             {"--generations", "N", "Fast-forward N generations, and pause"},
             {"--at", "X,Y", "The cell in the middle of the view"},
             {"--zoom", "Z", "Pixels to a cell, such as 8 or 1/16"},
             {"--speed", "N", "Generations a second, or full (as the scenario says)"},
             view_option(),
             theme_option(),
             {"--window", "WxH", "The window's size (as it last was)"},
             {"--stats", "", "On closing, print the rates of cells and frames"},
             engine_option(),
             device_option(),
             threads_option()}},
           override_options()},
          builtin_help() +
              "\nExamples:\n  warlife\n  warlife gun.rle\n  warlife view --size 65536x65536\n  warlife view intrigue "
              "--until 500 --at 1000,1000 --zoom 8",
          view};
}

}  // namespace warlife::cli
