#pragma once

#include <string>

#include "warlife/world.hpp"

namespace warlife::viewer {

/// The most cells in the box of what is lifted or turned, and in the plots of what is copied.
inline constexpr std::int64_t max_clip_cells = std::int64_t{8192} * 8192;

/// A pattern to stamp, from the clipboard or from the pattern library.
struct Clip {
  SparsePatch cells;
  bool has_factions = false;            ///< Whether its states are factions; if not, it takes the chosen faction.
  std::optional<Rule> rule = {};        ///< The rule that the text names.
  std::vector<std::string> notes = {};  ///< What its reader has left out, or had to guess.

  RuleSet origin = {};  ///< The rules that number its states, if they are known.

  /// What each of its states becomes in a world where this faction is chosen. A fading cell keeps its stage.
  [[nodiscard]] std::vector<int> states_in(const RuleSet& rules, int faction) const;
};

/// Throws InputError past max_clip_cells.
void check_clip_size(Size size);

/// Reads any pattern format. Throws InputError.
Clip parse_clip(std::string text);

/// RLE of the living cells' box within a rectangle of unwrapped cells. Throws InputError if no cell lives there.
std::string clip_text(const World& world, Rect rect);

}  // namespace warlife::viewer
