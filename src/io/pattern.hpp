#pragma once

// What the pattern formats have in common.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "io/input_file.hpp"
#include "warlife/scenario.hpp"

namespace warlife {

/// A place or a size in a file, which may be far beyond any world.
struct FarPoint {
  std::int64_t x = 0;
  std::int64_t y = 0;
};

/// What a pattern file says apart from its cells.
struct PatternHeader {
  std::string rule;        ///< As written, with any topology; empty if there is none.
  std::string rule_place;  ///< "file:line".
  std::int64_t generation = 0;
  std::optional<FarPoint> box;       ///< The size that the file claims.
  std::optional<FarPoint> position;  ///< Golly's coordinates for the file's own (0, 0).
};

struct Pattern : PatternHeader {
  Patch cells;      ///< The smallest rectangle around the living cells.
  FarPoint offset;  ///< Of that rectangle, from the file's own (0, 0).
};

/// How a file's states become factions.
enum class States {
  as_written,  ///< State k is faction k.
  by_rule,     ///< As written, but in LifeHistory the odd states are the living ones.
};

/// Reads any pattern format. Throws InputError.
Pattern parse_pattern(const Text& text, States states);

/// Takes `length` cells of one state, from (x, y) rightwards.
using RunSink = std::function<void(std::int64_t x, std::int64_t y, std::int64_t length, int state)>;

/// Makes a pattern from a format's cells. `scan` is called twice: to measure them before any memory is taken, and to
/// draw them.
Pattern draw_pattern(const Text& text, const PatternHeader& header, States states,
                     const std::function<void(const RunSink&)>& scan);

/// Places the pattern's box in the middle of a world. `origin` is for messages.
Placement centred(Pattern pattern, std::string origin);

/// The world of a pattern opened on its own. `rule` stands in for the pattern's.
Scenario scenario_for(Pattern pattern, const std::string& name, std::optional<Rule> rule);

}  // namespace warlife
