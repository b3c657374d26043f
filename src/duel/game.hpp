#pragma once

#include "duel/score.hpp"

namespace warlife::duel {

inline constexpr int max_starting_side = 255;
inline constexpr int max_field_side = 1000;
inline constexpr int max_interval = 1000;
inline constexpr int max_cells = 1000;

/// Where a game whose field can grow for ever is stopped.
inline constexpr int generation_limit = 10'000;

/// What the players agree on.
struct Terms {
  int side = 9;
  bool autosize = true;
  std::optional<int> max_side = 17;
  int cells = 5;     ///< White's; Black has two fewer.
  int interval = 3;  ///< 0 makes the game static.

  [[nodiscard]] int cells_of(Side player) const { return player == white ? cells : cells - 2; }
  [[nodiscard]] bool is_unbounded() const { return autosize && !max_side; }

  /// Throws InputError.
  void validate() const;
  bool operator==(const Terms&) const = default;
};

/// What a player does with a turn: a free cell gets one of their own, and the other's is removed. Nothing is a pass.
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

  /// That the side on turn has yet to place at the start; 0 once the field has begun to step.
  [[nodiscard]] int cells_to_place() const;

  /// Why the side on turn may not do this; empty if it may.
  [[nodiscard]] std::string objection(const Play& play) const;

  /// Throws InputError with the objection.
  void play(const Play& play);

  /// When it is nobody's turn and the game is not over.
  void step();

  /// Passes or steps, as the case may be, once the cells are placed.
  void go_on() { turn_ ? play(std::nullopt) : step(); }

  void pick_phase(int phase) { outcome_.value().pick(phase); }

 private:
  struct Seen {
    Shape shape;
    Pair counts;
  };

  void arrive();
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

  /// Once the field has split for good: which of those it did so at, and the period.
  std::optional<std::pair<std::size_t, std::size_t>> parted_;
};

}  // namespace warlife::duel
