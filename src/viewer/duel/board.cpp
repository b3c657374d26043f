#include "viewer/duel/board.hpp"

#include <algorithm>
#include <cmath>

namespace warlife::viewer {
namespace {

/// Midway between the stones, so that both stand out.
constexpr ImU32 board_colour = IM_COL32(0x66, 0x73, 0x8c, 0xff);
constexpr ImU32 line_colour = IM_COL32(0x55, 0x60, 0x78, 0xff);
constexpr std::array stone_colours = {IM_COL32(0xf6, 0xf4, 0xee, 0xff), IM_COL32(0x0c, 0x0d, 0x11, 0xff)};

/// Smaller cells get no lines or dots.
constexpr float fine_zoom = 10;

float fitting_zoom(Rect shown, ImVec2 size) {
  const float zoom = std::min(size.x / static_cast<float>(shown.width), size.y / static_cast<float>(shown.height));
  return zoom > 2 ? std::floor(zoom) : zoom;
}

}  // namespace

void draw_stone(ImDrawList& list, ImVec2 middle, float radius, duel::Side side, int alpha) {
  const ImU32 colour = with_alpha(stone_colours.at(side), alpha);
  if (radius < 4)
    return list.AddRectFilled(middle - ImVec2{1, 1} * std::max(radius, 1.0F),
                              middle + ImVec2{1, 1} * std::max(radius, 1.0F), colour);
  list.AddCircleFilled(middle, radius, colour);
}

Board::Board(ImDrawList& list, Rect shown, ImVec2 corner, ImVec2 size)
    : list_(list),
      shown_(shown),
      zoom_(fitting_zoom(shown, size)),
      corner_(corner + (size - vector_of(shown.size()) * zoom_) * 0.5F) {
  corner_ = {std::round(corner_.x), std::round(corner_.y)};
}

ImVec2 Board::at(Point cell, float part) const {
  return corner_ + (vector_of(Point{cell.x - shown_.x, cell.y - shown_.y}) + ImVec2{part, part}) * zoom_;
}

Point Board::cell_at(ImVec2 pixel) const {
  const auto along = [&](float offset) {
    return static_cast<int>(std::floor(std::clamp(offset / zoom_, -1e6F, 1e6F)));
  };
  return {shown_.x + along(pixel.x - corner_.x), shown_.y + along(pixel.y - corner_.y)};
}

void Board::draw_field(Rect field, Rect room) const {
  list_.AddRectFilled(at(room.corner()), at({room.right(), room.bottom()}), colours::panel);
  list_.AddRectFilled(at(field.corner()), at({field.right(), field.bottom()}), board_colour);
  for (int line = 1; line < std::max(field.width, field.height) && zoom_ >= fine_zoom; ++line) {
    if (line < field.width)
      list_.AddRectFilled(at({field.x + line, field.y}), at({field.x + line, field.bottom()}) + ImVec2{1, 0},
                          line_colour);
    if (line < field.height)
      list_.AddRectFilled(at({field.x, field.y + line}), at({field.right(), field.y + line}) + ImVec2{0, 1},
                          line_colour);
  }
}

void Board::draw_cells(const duel::Cells& cells) const {
  for (const duel::Cell& cell : cells.list()) draw_stone(list_, at(cell.at, 0.5F), 0.42F * zoom_, cell.side);
}

void Board::draw_cross(Point cell, ImU32 colour) const {
  const ImVec2 middle = at(cell, 0.5F);
  for (const float slope : {-1.0F, 1.0F})
    list_.AddLine(middle - ImVec2{1, slope} * (0.15F * zoom_), middle + ImVec2{1, slope} * (0.15F * zoom_), colour,
                  std::max(1.0F, zoom_ / 16));
}

void Board::draw_preview(const duel::Cells& cells, const duel::Cells& next) const {
  for (const duel::Cell& cell : next.list()) {
    if (cells.at(cell.at) != cell.side && shown_.contains({cell.at.x, cell.at.y, 1, 1}))
      draw_stone(list_, at(cell.at, 0.5F), 0.17F * zoom_, cell.side);
  }
  for (const duel::Cell& cell : cells.list()) {
    if (!next.at(cell.at)) draw_cross(cell.at, board_colour);
  }
}

void Board::draw_option(Point cell, duel::Side side, int alpha) const {
  const ImVec2 half = ImVec2{1, 1} * std::max(1.0F, std::round(zoom_ / 24));
  list_.AddRectFilled(at(cell, 0.5F) - half, at(cell, 0.5F) + half, with_alpha(stone_colours.at(side), alpha));
}

void Board::draw_options(const duel::Game& game, Point pointed) const {
  const duel::Side side = game.turn().value();
  const Rect field = game.field();
  for (int index = 0; index < field.size().area() && zoom_ >= fine_zoom; ++index) {
    const Point cell{field.x + index % field.width, field.y + index / field.width};
    if (game.objection(cell).empty()) draw_option(cell, side, game.cells().at(cell) ? 200 : 90);
  }
  if (!game.objection(pointed).empty()) return;
  if (game.cells().at(pointed)) return draw_cross(pointed, IM_COL32(0xe8, 0x5a, 0x44, 0xff));
  draw_stone(list_, at(pointed, 0.5F), 0.42F * zoom_, side, 130);
}

void Board::draw_ring(Point cell, ImU32 colour) const {
  list_.AddCircle(at(cell, 0.5F), std::max(3.0F, 0.46F * zoom_), colour, 0, std::max(1.5F, zoom_ / 14));
}

void draw_marks_key(bool with_preview, const std::string& when) {
  const duel::Cells stone({{{0, 0}, duel::white}});
  const auto row = [&](const std::string& meaning, const std::function<void(const Board&)>& draw) {
    const Board board(*ImGui::GetWindowDrawList(), {0, 0, 1, 1}, ImGui::GetCursorScreenPos(), {em(1.6), em(1.6)});
    board.draw_field({0, 0, 1, 1}, {0, 0, 1, 1});
    draw(board);
    ImGui::Dummy({em(1.6), em(1.6)});
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    label(meaning, colours::quiet);
  };
  if (with_preview) {
    row("will be there at " + when, [&](const Board& board) { board.draw_preview({}, stone); });
    row("will be gone by " + when, [&](const Board& board) {
      board.draw_cells(stone);
      board.draw_preview(stone, {});
    });
  }
  row("may be played", [&](const Board& board) { board.draw_option({0, 0}, duel::white, 200); });
  row("was played last", [&](const Board& board) {
    board.draw_cells(stone);
    board.draw_ring({0, 0}, colours::bright_accent);
  });
}

}  // namespace warlife::viewer
