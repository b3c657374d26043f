#pragma once

#include "viewer/model/match.hpp"
#include "viewer/widgets.hpp"

namespace warlife::viewer {

void draw_stone(ImDrawList& list, ImVec2 middle, float radius, duel::Side side, int alpha = 255);

/// A square of the duel's plane, drawn as large as fits an area of the screen.
class Board {
 public:
  Board(ImDrawList& list, Rect shown, ImVec2 corner, ImVec2 size);

  [[nodiscard]] Point cell_at(ImVec2 pixel) const;

  /// Draws the field with its grid, on a backdrop that shows the `room` into which it may grow.
  void draw_field(Rect field, Rect room) const;
  void name_first_cell() const { name_area("first cell", at({0, 0}), {zoom_, zoom_}); }
  void draw_cells(const duel::Cells& cells) const;

  /// Small stones where cells will be, and a cross on those that will be gone.
  void draw_preview(const duel::Cells& cells, const duel::Cells& next) const;

  /// Draws a dot on each cell that the side on turn may play, and previews the play on the `pointed` cell.
  void draw_options(const duel::Game& game, Point pointed) const;
  void draw_option(Point cell, duel::Side side, int alpha) const;
  void draw_ring(Point cell, ImU32 colour) const;

 private:
  /// The pixel at `part` of the way across a cell: 0 for its corner, and 0.5 for its middle.
  [[nodiscard]] ImVec2 at(Point cell, float part = 0) const;

  void draw_cross(Point cell, ImU32 colour) const;

  ImDrawList& list_;
  Rect shown_;
  float zoom_;
  ImVec2 corner_;
};

/// Explains the marks on the board, in the current window. The preview is of `when`.
void draw_marks_key(bool with_preview, const std::string& when);

}  // namespace warlife::viewer
