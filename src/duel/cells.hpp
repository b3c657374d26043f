#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "warlife/geometry.hpp"

namespace warlife::duel {

enum Side { white, black };

constexpr Side other(Side side) { return side == white ? black : white; }
constexpr std::string_view to_string(Side side) { return side == white ? "White" : "Black"; }

/// A number for each side.
using Pair = std::array<int, 2>;

struct Cell {
  Point at;
  Side side = white;

  bool operator==(const Cell&) const = default;
};

/// A 128-bit hash of a coloured pattern, which does not depend on its position.
using Shape = std::array<std::uint64_t, 2>;

/// The living cells of a game of Immigration, on a plane without bounds.
///
/// They are kept relative to their box, in strips of 62 columns: a word of each colour for each row that has any. A
/// usual game is a single strip, which steps in a few operations a row; a glider that flies off costs only its rows.
class Cells {
 public:
  Cells() = default;
  explicit Cells(const std::vector<Cell>& cells);

  [[nodiscard]] std::vector<Cell> list() const;
  [[nodiscard]] std::optional<Side> at(Point cell) const;
  [[nodiscard]] Rect box() const { return box_; }
  [[nodiscard]] Pair counts() const { return counts_; }
  [[nodiscard]] Shape shape() const;

  /// A copy in which that cell belongs to `side`, or is empty if there is no side.
  [[nodiscard]] Cells with(Point cell, std::optional<Side> side) const;

  /// The next generation. Nothing is born outside the field.
  [[nodiscard]] Cells next(Rect field) const;

 private:
  struct Row {
    int strip = 0;
    int y = 0;
    std::array<std::uint64_t, 2> bits{};
  };

  static std::vector<Row> step_strip(const std::vector<Row>& rows, int shift, std::uint64_t columns, int top,
                                     int bottom);
  static Cells of_strip(std::vector<Row> rows, Point origin);

  Rect box_;
  Pair counts_{};
  std::vector<Row> rows_;  ///< By strip, and then from the top down.
};

/// Tests whether cells on an unbounded field have separated for good: into parts that each repeat, can never meet
/// again, and do not all move at the same velocity. If so, returns the least common multiple of their periods. It may
/// miss a separation, but never reports a false one.
std::optional<int> separated_period(const Cells& cells);

}  // namespace warlife::duel
