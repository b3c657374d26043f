#pragma once

#include <string>

#include "duel/cells.hpp"

namespace warlife::duel {

enum class End { extinction, stable, cycle, size, limit };

std::string_view to_string(End end);

/// Each side's points for these final cell counts, by the table in docs/duel.md.
Pair points_for(Pair cells);

/// How a game ended.
struct Outcome {
  End end = End::extinction;
  int generation = 0;
  Pair cells{};  ///< Of the scored phase, or else of the last field.
  Pair points{};

  std::vector<Pair> phases;    ///< Of a cycle: the counts in each, up to the generation before this one.
  std::optional<Side> picker;  ///< The side with fewer cells on average, if any. It picks the scored phase.
  int phase = 0;               ///< The picked phase, as an index into `phases`.

  bool is_separated = false;  ///< Whether only the parts of the field repeat, as they fly apart.

  /// In a cycle, the picker takes its best phase, the earliest of equals.
  static Outcome of(End end, int generation, Pair last, std::vector<Pair> phases = {});

  /// Throws InputError unless there is a picker and such a phase.
  void pick(int chosen);

  [[nodiscard]] int margin(Side side) const { return points[side] - points[other(side)]; }

  /// Of a cycle: such as "the field repeats every 2 generations".
  [[nodiscard]] std::string repetition() const;

  /// Why the game ended, and why it is scored so.
  [[nodiscard]] std::string sentence() const;
};

inline constexpr int max_starting_side = 255;
inline constexpr int max_field_side = 1000;
inline constexpr int max_interval = 1000;
inline constexpr int max_cells = 1000;

/// The generation at which a game on a field with no maximum side is stopped.
inline constexpr int generation_limit = 10'000;

/// What the players agree on.
struct Terms {
  int side = 9;
  bool autosize = true;
  std::optional<int> max_side = 17;
  int cells = 5;     ///< White's; Black has two fewer.
  int interval = 3;  ///< The generations between moves. 0 makes the game static: it has no moves.

  [[nodiscard]] int cells_of(Side player) const { return player == white ? cells : cells - 2; }
  [[nodiscard]] bool is_unbounded() const { return autosize && !max_side; }

  /// Throws InputError.
  void validate() const;
  bool operator==(const Terms&) const = default;
};

/// What a player does with a turn. A play on an empty cell puts the player's colour there, and a play on an opponent's
/// cell removes it. A play without a point is a pass.
using Play = std::optional<Point>;

/// A game by the rules of docs/duel.md. At any time it is someone's turn, or the field is to step, or it is over.
class Game {
 public:
  explicit Game(const Terms& terms);

  [[nodiscard]] const Terms& terms() const { return terms_; }
  [[nodiscard]] const Cells& cells() const { return cells_; }
  [[nodiscard]] Rect field() const { return field_; }
  [[nodiscard]] int generation() const { return generation_; }
  [[nodiscard]] std::optional<Side> turn() const { return turn_; }
  [[nodiscard]] const std::optional<Outcome>& outcome() const { return outcome_; }

  /// How many starting cells the side on turn has yet to place; 0 once the field has begun to step.
  [[nodiscard]] int cells_to_place() const;

  /// Why the side on turn may not do this; empty if it may.
  [[nodiscard]] std::string objection(const Play& play) const;

  /// Throws InputError with the objection.
  void play(const Play& play);

  /// Makes the next generation. It must be nobody's turn, and the game must not be over.
  void step();

  /// Passes if it is someone's turn, and otherwise steps. All starting cells must have been placed.
  void go_on() { turn_ ? play(std::nullopt) : step(); }

  void pick_phase(int phase) { outcome_.value().pick(phase); }

 private:
  struct Seen {
    Shape shape;
    Pair counts;
  };

  /// When the cells were found to have separated for good. The game ends one common period later.
  struct Separation {
    std::size_t start;  ///< An index into seen_.
    std::size_t period;
  };

  void begin_generation();
  bool ends_in_extinction();
  void end_in_cycle(std::size_t first);
  void grow();

  Terms terms_;
  Cells cells_;
  Rect field_;
  int generation_ = 0;
  std::optional<Side> turn_ = white;
  std::optional<Outcome> outcome_;
  std::vector<Seen> seen_;  ///< Each generation since the last move.
  std::optional<Separation> separation_;
};

}  // namespace warlife::duel
