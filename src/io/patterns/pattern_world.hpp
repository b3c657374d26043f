#pragma once

// How a pattern becomes a world, or a part of one.

#include <functional>
#include <optional>

#include "io/patterns/pattern.hpp"
#include "warlife/files.hpp"

namespace warlife {

/// Where and how a scenario lays a pattern.
struct Pose {
  std::optional<Point> at;  ///< The top left of its box, once turned. Without it the box is centred.
  bool flip = false;        ///< Left for right, before turning.
  int quarter_turns = 0;    ///< Clockwise.
  int faction = 0;          ///< Of every living cell; 0 keeps the pattern's states.
  Placement::Mode mode = Placement::Mode::overlay;
  RuleSet rules = {};  ///< With a faction, these give a fading cell its state. Without them it is left out.
};

Placement place_pattern(Text text, const Pose& pose);

/// The scenario that warlife has put in a pattern's comments, if it has.
std::optional<Scenario> read_own_scenario(const std::string& file, std::string_view text);

/// What a user changes in the file that is opened. The edges of a pattern that names no grid depend on all of it.
struct Overrides {
  LoadOptions options = {};

  /// Edits what the file says. For a pattern it is called before the size and the edges are decided.
  std::function<void(Scenario&)> edit = [](Scenario&) {};

  Edges usual_edges = Edges::unbounded;  ///< Of a pattern, where neither it nor the user asks for any.
};

/// Follows an edit of a scenario's rules: each cell of its patterns keeps its faction and its stage. Where the factions
/// are new, walls go to walls and the others to the others, in order.
void restage_patterns(const Scenario& written, Scenario& edited);

/// The world of a pattern opened on its own.
Scenario open_pattern(Text text, const Overrides& overrides);

}  // namespace warlife
