#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "warlife/geometry.hpp"
#include "warlife/patch.hpp"

namespace warlife {

/// What a pattern does when it is alone on an unbounded plane.
struct Identity {
  enum class Kind {
    dies,
    still_life,
    oscillator,
    spaceship,
    gun,
    scatters,  ///< Its parts each repeat, and fly apart.
    grows,     ///< It gains the same number of cells in each period and is no gun, such as a puffer.
    unknown,   ///< It showed none of these in the generations that it was given.
  };

  Kind kind = Kind::unknown;

  /// When it dies, or starts to be of its kind. If that is unknown, how long it was watched.
  std::int64_t generation = 0;

  bool has_outgrown_limit = false;  ///< Whether it is unknown because it gained too many cells.

  int period = 0;               ///< 0 if it has none.
  Point displacement;           ///< A spaceship's, in one period.
  Size box;                     ///< Around all phases of an oscillator, the largest of a spaceship, or else as given.
  std::int64_t population = 0;  ///< In its smallest phase, or else as given.
  std::string apgcode;          ///< Only for a still life, an oscillator or a spaceship of one faction.
  std::shared_ptr<const Identity> emitted;  ///< A gun's spaceship.

  /// Such as "glider"; empty unless it is a common object.
  [[nodiscard]] std::string name() const;

  /// Such as "c/4 diagonal"; empty unless it is a spaceship.
  [[nodiscard]] std::string speed() const;

  /// Such as "Gun with period 30".
  [[nodiscard]] std::string headline() const;

  /// The other facts, each a name and a value.
  [[nodiscard]] std::vector<std::vector<std::string>> facts() const;
};

/// Such as "still life".
std::string_view to_string(Identity::Kind kind);

/// The extended Wechsler code of cells that are cropped to their box, in whichever of their eight orientations makes
/// the best one. An apgcode is a prefix and the best such code of any phase.
std::string wechsler_code(const Patch& cells);

/// The better code is the shorter, or else the first in ASCII order.
bool is_better_code(const std::string& first, const std::string& second);

}  // namespace warlife
