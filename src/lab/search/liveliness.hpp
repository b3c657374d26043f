#pragma once

#include "lab/studies/arena.hpp"

namespace warlife::lab {

/// How good a war is to watch. Each part is from 0 to 1, and 0 if the war has the fault that it guards against.
struct Liveliness {
  double contest = 1;  ///< The weakest faction keeps a fair share.
  double order = 0;    ///< Factions form regions or waves, rather than noise.
  double motion = 0;   ///< Those regions move over tens of generations.
  double calm = 1;     ///< They neither flash from one generation to the next, nor are a flood or a desert.

  [[nodiscard]] double score() const { return contest * order * motion * calm; }
};

/// Plays the stepper's games, and judges the later half of each.
std::vector<Liveliness> measure_liveliness(GameStepper& stepper, std::int64_t generations);

}  // namespace warlife::lab
