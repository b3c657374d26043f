#include "io/patterns/pattern_world.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/cells/sparse.hpp"
#include "core/limits.hpp"
#include "core/rules/factions.hpp"
#include "core/rules/rule.hpp"
#include "core/text.hpp"
#include "io/patterns/pattern_readers.hpp"
#include "io/scenario/scenario_reader.hpp"
#include "io/values.hpp"
#include "io/writers/writers.hpp"

namespace warlife {
namespace {

/// Clamps coordinates to the range of a Point. Anything that is clamped is outside every world anyway.
Point clamped_point(std::int64_t x, std::int64_t y) {
  const auto near = [](std::int64_t value) {
    return static_cast<int>(std::clamp<std::int64_t>(value, -(1 << 30), 1 << 30));
  };
  return {near(x), near(y)};
}

/// The header's box, grown to hold the cells if it is too small. Without one it is the cells' own.
FarPoint box_of(Pattern& pattern) {
  if (!pattern.header.box) pattern.offset = {};
  const FarPoint claimed = pattern.header.box.value_or(FarPoint{});
  return {std::max(claimed.x, pattern.offset.x + pattern.cells.size().width),
          std::max(claimed.y, pattern.offset.y + pattern.cells.size().height)};
}

/// Swaps rows and columns if asked, then mirrors.
void transform(Pattern& pattern, FarPoint& box, bool transpose, bool mirror_x, bool mirror_y) {
  Size size = pattern.cells.size();
  if (transpose) {
    std::swap(size.width, size.height);
    std::swap(box.x, box.y);
    std::swap(pattern.offset.x, pattern.offset.y);
  }
  pattern.cells = transformed(pattern.cells, {transpose, mirror_x, mirror_y});
  if (mirror_x) pattern.offset.x = box.x - pattern.offset.x - size.width;
  if (mirror_y) pattern.offset.y = box.y - pattern.offset.y - size.height;
}

/// Reads what follows the colon in Golly's rules, such as `T40,30`, into the scenario's size and edges. Returns false
/// for an unbounded grid. For a grid that warlife lacks, it throws InputError if `strict`, and otherwise returns false.
bool read_topology(std::string_view typed, bool strict, Scenario& scenario) {
  const std::string text = lower_case(trim(typed));
  std::vector<std::string_view> sides =
      split(std::string_view(text).substr(std::min<std::size_t>(1, text.size())), ',');
  if (sides.size() == 2 && sides.back().empty()) sides.pop_back();
  bool is_shifted = false;
  for (std::string_view& side : sides) {
    const std::size_t sign = side.find_first_of("+-");
    if (sign == std::string_view::npos) continue;
    const std::optional<FarPoint> pair = read_pair(fmt::format("0{} 0{}", side.substr(0, sign), side.substr(sign + 1)));
    is_shifted = is_shifted || !pair || pair->x == 0 || pair->y % pair->x != 0;
    side = side.substr(0, sign);
  }
  const auto is_endless = [](std::string_view side) { return is_made_of(side, "0"); };
  std::string_view kind;
  if (text.size() <= 1 && is_made_of(text, "tpkcs")) return false;
  if (text.starts_with('k')) {
    kind = "a Klein bottle";
  } else if (text.starts_with('c')) {
    kind = "a cross-surface";
  } else if (text.starts_with('s')) {
    kind = "a sphere";
  } else if ((!text.starts_with('t') && !text.starts_with('p')) || sides.size() > 2) {
    kind = "an unknown topology";
  } else if (is_shifted) {
    kind = "a shifted torus";
  } else if (std::ranges::all_of(sides, is_endless)) {
    return false;  // Golly's way to say unbounded
  } else if (std::ranges::any_of(sides, is_endless)) {
    kind = "an infinite strip or tube";
  }
  if (!kind.empty() && !strict) return false;
  if (!kind.empty())
    throw InputError(
        fmt::format("the grid {} is {}; warlife has the torus and the bounded plane; --rule loads the cells anyway",
                    in_quotes(typed), kind));
  scenario.size = parse_size(fmt::format("{}x{}", sides.front(), sides.back()));
  scenario.edges = text[0] == 't' ? Edges::wrap : Edges::dead;
  return true;
}

/// The frame for a pattern that names no grid. On a torus of that size, no spaceship wraps within 1000 generations.
Size frame_for(Size pattern) {
  const auto with_margin = [](int side) {
    return std::min(round_up(side + 2 * std::max(512, side / 16), 256), max_side);
  };
  return {with_margin(pattern.width), with_margin(pattern.height)};
}

/// The edges for a pattern that names no grid. `noted` is the world that warlife saved it from, if any.
Edges choose_edges(const Scenario& scenario, const std::optional<Scenario>& noted, const Overrides& overrides) {
  if (overrides.options.edges) return *overrides.options.edges;
  if (noted && noted->edges != Edges::unbounded) return noted->edges;
  return overrides.options.size || scenario.fill || needs_edges(scenario.rules) ? Edges::wrap : overrides.usual_edges;
}

/// Where the file puts the corner of its cells on a board of this size: if it draws that board, or lists cells on it.
std::optional<Point> place_on_board(Pattern& pattern, Size board) {
  const auto is_board = [&](FarPoint size) { return size.x == board.width && size.y == board.height; };
  const auto from = [&](FarPoint low) { return clamped_point(pattern.offset.x - low.x, pattern.offset.y - low.y); };
  const PatternHeader& header = pattern.header;
  if (header.board && is_board(header.board->size())) return from(header.board->low);
  if (header.box && is_board(box_of(pattern))) return from({});
  const Size size = pattern.cells.size();
  const Point at = from({});
  return header.is_list && Rect::of(board).contains({at.x, at.y, size.width, size.height}) ? std::optional(at)
                                                                                           : std::nullopt;
}

/// Chooses the size for a pattern that names no grid, once the scenario has its edges. Returns the corner of the cells,
/// counted from the world's middle.
FarPoint choose_frame(Pattern& pattern, const std::string& file, const std::optional<Scenario>& noted,
                      const LoadOptions& options, Scenario& scenario) {
  const Size size = pattern.cells.size();
  std::optional<FarPoint> in_file;  // Golly's coordinates for the corner
  if (const auto position = pattern.header.position; position && position->x != farthest && size.area() != 0)
    in_file = {position->x + pattern.offset.x, position->y + pattern.offset.y};

  std::optional<Size> board = options.size;
  const std::optional<Bounds> drawn = pattern.header.board;
  if (!board && drawn && options.edges.value_or(Edges::unbounded) != Edges::unbounded)
    board = checked_size(drawn->size().x, drawn->size().y);
  scenario.size = board.value_or(frame_for(size));
  FarPoint corner{-(size.width / 2), -(size.height / 2)};
  if (board) {
    if (const std::optional<Point> at = place_on_board(pattern, *board)) {
      corner = {at->x - board->width / 2, at->y - board->height / 2};
    } else if (pattern.header.is_list) {
      pattern.header.notes.push_back(fmt::format(
          "{}: some coordinates, counted from 0, lie off the board of {}, so the cells are put in its middle", file,
          to_string(*board)));
    }
  } else if (noted && noted->edges == Edges::unbounded && (in_file || size.area() == 0)) {
    // The cells get their old frame back, unless they have left it and are now to have edges.
    const FarPoint place = in_file.value_or(noted->centre);
    const FarPoint from_middle{place.x - noted->centre.x, place.y - noted->centre.y};
    const Point at = clamped_point(from_middle.x + noted->size.width / 2, from_middle.y + noted->size.height / 2);
    if (range_of(noted->size, scenario.edges).contains({at.x, at.y, size.width, size.height})) {
      scenario.size = noted->size;
      corner = from_middle;
      in_file = place;
    }
  }
  if (in_file) scenario.centre = {in_file->x - corner.x, in_file->y - corner.y};
  return corner;
}

/// Adds the factions that the header's rule stands for, with `stand_in` in place of a one-faction rule if it is given.
/// Returns a map only if the file's states are not simply the factions' numbers.
StateMap read_rule(const PatternHeader& header, std::optional<Rule> stand_in, RuleSet& rules) {
  const std::string_view name = unmarked_rule_name(header);
  if (lower_case(name) == "immigration") {
    rules.add("Red");
    rules.add("Blue");
    rules.set_relation(1, 2, Relation::ally);
    rules.set_ties(Ties::majority);
    return {};
  }
  const bool marked = has_marked_states(header);
  if (!stand_in && name.empty()) stand_in = Rule{};
  try {
    rules.add("Life", stand_in ? *stand_in : parse_rule(name));
  } catch (const UnknownRule&) {
    throw InputError(
        fmt::format("unknown rule {}: warlife does not run Golly's rule tables; --rule loads the cells anyway",
                    in_quotes(header.rule_name())));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}; --rule loads the cells anyway", error.what()));
  }
  if (marked) return [](int state) { return state % 2; };
  if (stand_in && is_fading_rule(name)) return [=](int state) { return state < stand_in->states ? state : 0; };
  return {};
}

/// The factions of a pattern that names no rule: one for each state, unless `rule` alone has them all.
RuleSet enemies_for(const Pattern& pattern, Rule rule) {
  const int states = pattern.cells.highest_state();
  if (states >= rule.states) return numbered_factions(std::vector<Rule>(states), Relation::enemy);
  RuleSet rules;
  rules.add("Life", rule);
  return rules;
}

/// Gives every cell to the pose's faction, at the stage that it has under the file's rules. Sets `loses_stages` if
/// the faction lacks one.
StateMap states_in_pose(const PatternHeader& header, const std::string& file, const Pose& pose, bool& loses_stages) {
  if (has_marked_states(header)) return [&](int state) { return state % 2 == 0 ? 0 : pose.faction; };
  const std::optional<Scenario> noted = read_own_scenario(file, header.own_scenario());
  return [&, noted, fades = is_fading_rule(header.rule_name())](int state) {
    int stage = fades ? state - 1 : 0;
    if (noted && state <= noted->rules.highest_state()) stage = noted->rules.kind_of(state).stage;
    if (stage == 0 || pose.mode == Placement::Mode::erase) return pose.faction;
    const int own = pose.rules.size() == 0 ? 0 : pose.rules.state_of({pose.faction, stage});
    loses_stages = loses_stages || own == 0;
    return own;
  };
}

/// The faction of `after` that takes the place of one of `before`; 0 if none does.
int heir_of(int number, const RuleSet& before, const RuleSet& after) {
  if (number <= after.size() && after.faction(number).name == before.faction(number).name) return number;
  const auto alike = before.faction(number).rule.is_wall ? walls_of : fighters_of;
  FactionSet heirs = alike(after);
  for (int earlier = std::popcount(alike(before) & all_factions(number - 1)); earlier > 0; --earlier)
    heirs &= heirs - 1;
  return heirs == 0 ? 0 : std::countr_zero(heirs);
}

/// A state that `before` lacks was written for the new rules, and such a pattern is left alone.
void restage(SparsePatch& cells, const RuleSet& before, const RuleSet& after) {
  if (cells.highest_state() > before.highest_state()) return;
  const std::vector<int> states = states_following(before, after, [&](int number) {
    const int heir = heir_of(number, before, after);
    if (heir == 0 && renumbered(cells, only_states(before, states_of(before, 1U << number))).highest_state() != 0)
      throw InputError(
          fmt::format("a pattern has cells of {}, which now has no faction", in_quotes(before.faction(number).name)));
    return heir;
  });
  if (!changes_no_state(states)) cells = renumbered(cells, states);
}

}  // namespace

std::optional<Scenario> read_own_scenario(const std::string& file, std::string_view text) {
  if (text.empty()) return std::nullopt;
  return parse_scenario(text, {file + ", in warlife's comments", std::nullopt});
}

Placement place_pattern(Text text, const Pose& pose) {
  const std::string name = text.name;
  text.is_map = has_bit(walls_of(pose.rules), pose.faction);
  bool loses_stages = false;
  Pattern pattern = parse_pattern(std::move(text), [&](const PatternHeader& header) -> StateMap {
    return pose.faction == 0 ? states_as_written(header) : states_in_pose(header, name, pose, loses_stages);
  });
  if (loses_stages)
    pattern.header.notes.push_back(name +
                                   ": some fading cells are left out: the scenario gives their faction fewer stages");
  // An empty box that replaces is how a replay clears a rectangle.
  const bool clears = pose.mode == Placement::Mode::replace && pattern.cells.size().area() == 0;
  std::vector<std::string> notes = clears ? std::vector<std::string>{} : pattern.header.notes;
  FarPoint box = box_of(pattern);
  const int turns = pose.quarter_turns;
  if (turns != 0 || pose.flip) {
    const bool sideways = turns % 2 == 1;
    // Each of the eight turns and flips is an optional transposition followed by mirrorings.
    transform(pattern, box, sideways, (turns == 1 || turns == 2) != (pose.flip && !sideways),
              (turns >= 2) != (pose.flip && sideways));
  }
  if (pose.mode == Placement::Mode::replace && box.x > 0 && box.y > 0) {
    const Size size = checked_sparse_size(box);
    pattern = {{}, crop(pattern.cells, moved(Rect::of(size), clamped_point(-pattern.offset.x, -pattern.offset.y))), {}};
  }
  const FarPoint corner = pose.at ? FarPoint{pose.at->x, pose.at->y} : FarPoint{-(box.x / 2), -(box.y / 2)};
  return {std::move(pattern.cells),
          clamped_point(corner.x + pattern.offset.x, corner.y + pattern.offset.y),
          pose.mode,
          !pose.at,
          name,
          std::move(notes)};
}

void restage_patterns(const Scenario& written, Scenario& edited) {
  for (std::size_t index = 0; index < std::min(written.patterns.size(), edited.patterns.size()); ++index)
    restage(edited.patterns[index].cells, written.rules, edited.rules);
  if (edited.rules == written.rules) return;
  RuleSet before = written.rules;
  RuleSet after = edited.rules;
  for (Event& event : edited.events) {
    in_context(event.origin, [&] {
      event.apply(before);
      event.apply(after);
    });
    for (Placement& pattern : event.patterns) restage(pattern.cells, before, after);
  }
}

Scenario open_pattern(Text text, const Overrides& overrides) {
  const LoadOptions& options = overrides.options;
  const std::string name = text.name;
  const std::optional<Rule> rule = options.pattern_rule;
  Scenario scenario;
  bool bounded = false;
  std::optional<Scenario> noted;
  Pattern pattern = parse_pattern(std::move(text), [&](const PatternHeader& header) -> StateMap {
    if (header.rule.empty() && (header.states_are_factions || !rule)) return states_as_written(header);
    const std::size_t colon = header.rule.find(':');
    noted = read_own_scenario(name, header.own_scenario());
    if (noted) {
      scenario.rules = noted->rules;
      scenario.seed = noted->seed;
    }
    StateMap special;
    in_context(header.rule_place, [&] {
      if (!noted) special = read_rule(header, rule, scenario.rules);
      bounded = colon != std::string::npos && read_topology(header.rule.substr(colon + 1), !rule, scenario);
    });
    if (special) return special;
    return [&, factions = scenario.rules.size()](int state) {
      if (state <= scenario.rules.highest_state()) return state;
      if (has_fading(scenario.rules)) check_state(state, scenario.rules);
      if (rule && factions == 1) return 1;
      throw InputError(
          fmt::format("state {} has no faction: the file's rule has {}", state,
                      factions == 1 ? "one; --rule makes every living cell that one" : std::to_string(factions)));
    };
  });
  const bool is_guessed = scenario.rules.size() == 0;
  if (is_guessed) scenario.rules = enemies_for(pattern, rule.value_or(Rule{}));
  const RuleSet written = scenario.rules;
  if (rule) set_every_rule(scenario.rules, *rule);
  scenario.generation = pattern.header.generation;
  scenario.description = pattern.header.description();
  const Rule first = scenario.rules.faction(1).rule;
  if (!rule && pattern.header.own_comments.empty() && has_bit(first.birth, 0))
    pattern.header.notes.push_back(fmt::format("{}: {}", name, golly_b0_caveat(scenario.rules, false)));

  overrides.edit(scenario);
  if (!is_guessed) restage(pattern.cells, written, scenario.rules);
  if (is_guessed && written.size() > 1 && scenario.rules.size() == written.size())
    pattern.header.notes.push_back(
        fmt::format("{} names no rule, so its states 1 to {} are as many enemies", name, written.size()));
  scenario.size = options.size.value_or(scenario.size);
  scenario.edges = bounded ? options.edges.value_or(scenario.edges) : choose_edges(scenario, noted, overrides);
  FarPoint corner;
  if (!bounded) {
    corner = choose_frame(pattern, name, noted, options, scenario);
  } else if (const auto position = pattern.header.position) {
    corner = {position->x + pattern.offset.x, position->y + pattern.offset.y};
  } else {
    const FarPoint box = box_of(pattern);
    corner = {pattern.offset.x - box.x / 2, pattern.offset.y - box.y / 2};
  }
  scenario.patterns.push_back({std::move(pattern.cells), clamped_point(corner.x, corner.y), Placement::Mode::overlay,
                               true, name, std::move(pattern.header.notes)});
  return scenario;
}

}  // namespace warlife
