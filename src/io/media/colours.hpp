#pragma once

// The colours of pictures: the themes, and each view's palette.

#include <vector>

#include "warlife/presentation.hpp"
#include "warlife/rules.hpp"

namespace warlife {

Colour blend(Colour from, Colour to, double share);

/// The colour of empty cells.
Colour background_of(Theme theme);

/// The colour that stands out most from the background.
Colour ink_of(Theme theme);

/// What a theme makes of a faction's own colour.
Colour themed(Theme theme, FactionId id, Colour own);
std::vector<Colour> themed(Theme theme, const RuleSet& rules);

/// By state: the background, the factions' colours, and those of their fading stages, which grow dimmer.
std::vector<Colour> colours_of_states(Theme theme, const RuleSet& rules);

/// A palette is the background, and then this many shades of each faction's colour, from the faintest. In the view of
/// the factions the fading stages follow, and in any other the ink. That makes at most 256 colours.
int shades_for(int factions, int stages, View view = View::factions);
int shades_for(const RuleSet& rules, View view = View::factions);

/// `states` is as from colours_of_states().
std::vector<Colour> palette_for(const std::vector<Colour>& states, int factions, View view = View::factions,
                                Theme theme = Theme::night);

}  // namespace warlife
