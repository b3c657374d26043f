#include "viewer/model/advice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/rules/factions.hpp"
#include "viewer/model/watch/war_in_words.hpp"

namespace warlife::viewer {
namespace {

/// What the tool in hand does; empty if it is Move, or has been used.
std::string tool_advice(const Controller& controller, const WindowWords& words) {
  const Tools& tools = controller.tools;
  const std::string& name = controller.rules().faction(controller.faction()).name;
  if (tools.lifted_from()) return "Click to lay the cells down. Esc leaves them where they were.";
  if (tools.clip()) return "Click to stamp the pattern. Esc puts it away.";
  if (controller.has_just_turned()) return "Esc puts the selection back as it was.";
  if (tools.selection()) return "Identify tells what the selection is, and Lift moves it. Esc drops it.";
  if (tools.tool() == Tool::select) return "Drag a rectangle on the map.";
  if (tools.tool() == Tool::erase) return "Drag on the map to empty it.";
  if (tools.tool() == Tool::wall) return "Drag on the map to build a wall. Erase takes it down.";
  if (tools.tool() == Tool::inspect) return std::string(words.inspecting);
  if (tools.tool() != Tool::place || controller.has_placed()) return "";
  return tools.founds_colonies ? fmt::format("Drag on the map to found a colony of {}.", name)
                               : fmt::format("Click or drag on the map to set cells of {}.", name);
}

/// A faction that hunts all the others.
std::optional<int> top_hunter(const RuleSet& rules) {
  for (int number = 1; number <= rules.size(); ++number) {
    int hunted = 0;
    for (int other = 1; other <= rules.size(); ++other)
      hunted += stance_of(rules, number, other) == Stance::hunts ? 1 : 0;
    if (hunted > 0 && hunted == rules.size() - 1) return number;
  }
  return std::nullopt;
}

std::string war_advice(const Controller& controller, const WindowWords& words) {
  const RuleSet rules = without_walls(controller.rules());
  if (const std::optional<int> hunter = top_hunter(rules))
    return fmt::format("Nothing hunts {}, so it may take all. Pause, give it a hunter, and {} starts the war anew.",
                       rules.faction(*hunter).name, words.new_war);
  if (!controller.has_placed() && !controller.has_unsaved_edits())
    return "Choose Place, and drag on the map to found a colony.";
  if (rules.size() < 3) return "Add a faction. Three or more can hunt each other in a ring.";
  if (std::ranges::count(WarInWords(rules, 1, 3).links, Stance::hunts, &WarInWords::Link::stance) == 0)
    return "Try Hunt in a ring, for fronts that never rest.";
  if (controller.has_unsaved_edits() && controller.report().recipe == Recipe::whole) return std::string(words.keeping);
  if (controller.has_unsaved_edits()) return std::string(words.diplomacy);
  return fmt::format("The Gallery has other wars. {}", words.looking);
}

}  // namespace

std::string advice_for(const Controller& controller, const WindowWords& words) {
  if (std::string advice = tool_advice(controller, words); !advice.empty()) return advice;
  const Report& report = controller.report();
  if (controller.is_following() && !report.followed.empty())
    return "Following " + report.followed + ". Panning ends it.";
  const bool may_revive = report.rules.has_chance() || report.next_event;
  FactionSet empty = 0;
  for (int number = 1; const std::uint64_t cells : report.populations) empty |= (cells == 0 ? 1U : 0U) << number++;
  empty &= fighters_of(report.rules);
  if (!may_revive && empty == fighters_of(report.rules))
    return fmt::format("The world is empty. Choose Place and drag on the map, or {}.", words.randomise);
  if (!may_revive && empty != 0) {
    const std::string& name = report.rules.faction(std::countr_zero(empty)).name;
    if (!report.has_random_cells) return name + " has no cells. Choose Place, and drag on the map.";
    return fmt::format("{} has died out. Set who hunts whom as you like; {} then starts a new war with every faction.",
                       name, words.new_war);
  }
  if (!controller.is_running()) return std::string(words.running);
  if (report.has_random_cells) return war_advice(controller, words);
  return std::string(words.patterns);
}

}  // namespace warlife::viewer
