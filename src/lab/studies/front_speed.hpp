#pragma once

#include "lab/studies/arena.hpp"

namespace warlife::lab {

/// A world narrower than this has too few squares to measure a front in.
inline constexpr int least_front_width = 128;

/// Two factions in a setting, the first on the left if its layout is `stripes`.
Game duel_of(Rule first, Rule second, const Setting& setting, std::uint64_t seed);

/// Plays the stepper's games, which are stripes of two factions. Returns for each the cells a generation by which the
/// first faction's side of the two fronts advances.
std::vector<double> measure_fronts(GameStepper& stepper, std::int64_t generations);

}  // namespace warlife::lab
