#include "viewer/model/edit/tools.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/cells/rectangles.hpp"
#include "core/random/fill_row.hpp"
#include "core/text.hpp"
#include "warlife/error.hpp"

namespace warlife::viewer {
namespace {

/// Nothing if the event changes no cell.
std::optional<Edit> edit_of(Event event, std::string undo_step) {
  if (event.patterns.empty() && !event.fill) return std::nullopt;
  return Edit{std::move(event), std::move(undo_step)};
}

}  // namespace

void Tools::set_world(Size size, Edges edges) {
  size_ = size;
  edges_ = edges;
  extent_ = Rect::of(size);
  drag_cell_.reset();
  while (escape()) {
  }
}

void Tools::set_extent(Rect extent) {
  if (selection_ == extent_) selection_ = extent;  // all stays all
  extent_ = extent;
}

void Tools::choose(Tool tool) {
  tool_ = tool;
  drag_cell_.reset();
  clip_.reset();
  lifted_from_.reset();
}

Point Tools::inside(Point cell) const {
  return edges_ == Edges::wrap ? Point{wrap(cell.x, size_.width), wrap(cell.y, size_.height)} : cell;
}

std::optional<Edit> Tools::stamp(Point cell, int faction) {
  Event event;
  if (lifted_from_) lay_empty(*lifted_from_, size_, edges_, event);
  const Patch cells = clip_->has_factions ? clip_->cells : recoloured(clip_->cells, faction);
  lay(cells, clip_corner(cell), paste_mode, size_, edges_, event);
  if (!std::exchange(lifted_from_, std::nullopt)) return edit_of(std::move(event), "Paste");
  clip_.reset();
  return edit_of(std::move(event), "Move");
}

std::optional<Edit> Tools::paint(const std::vector<Point>& path, int faction) {
  const Brush brush{brush_size, tool_ == Tool::place ? faction : 0, sprays ? std::optional(strokes_) : std::nullopt};
  const char* undo_step = brush.faction != 0 ? "Place" : "Erase";
  Event event;
  event.patterns = stroke(path, brush, size_, edges_);
  auto edit = edit_of(std::move(event), stroke_has_edit_ ? "" : undo_step);
  stroke_has_edit_ = stroke_has_edit_ || edit;
  if (edit && brush.faction != 0 && brush_size == 1 && figure == Figure::freehand && !sprays)
    edit->pencil = {path.front(), faction};
  return edit;
}

std::optional<Edit> Tools::press(Point cell, int faction) {
  if (clip_) return stamp(cell, faction);
  drag_cell_ = figure_end_ = cell;
  stroke_has_edit_ = false;
  ++strokes_;
  if (tool_ == Tool::select) selection_.reset();
  if (tool_ == Tool::inspect) toggle_pin(cell);
  return drag({}, faction);
}

std::optional<Edit> Tools::drag(const std::vector<Point>& path, int faction) {
  if (!drag_cell_) return std::nullopt;
  if (tool_ == Tool::select && !path.empty()) select_to(path.back());
  if (!path.empty()) figure_end_ = path.back();
  if ((tool_ != Tool::place && tool_ != Tool::erase) || figure != Figure::freehand) return std::nullopt;
  std::vector<Point> whole = {*drag_cell_};
  whole.insert(whole.end(), path.begin(), path.end());
  whole.erase(std::unique(whole.begin(), whole.end()), whole.end());
  if (whole.size() == 1 && stroke_has_edit_) return std::nullopt;
  drag_cell_ = whole.back();
  return paint(whole, faction);
}

std::vector<Point> Tools::figure_path() const {
  if (!drag_cell_ || (tool_ != Tool::place && tool_ != Tool::erase) || figure == Figure::freehand) return {};
  const Point start = *drag_cell_;
  if (figure == Figure::line) return {start, figure_end_};
  return {start, {figure_end_.x, start.y}, figure_end_, {start.x, figure_end_.y}, start};
}

std::optional<Edit> Tools::release(int faction) {
  const std::vector<Point> path = figure_path();
  drag_cell_.reset();
  return path.empty() ? std::nullopt : paint(path, faction);
}

void Tools::select_to(Point cell) {
  if (cell == drag_cell_ && !selection_) return;
  if (edges_ == Edges::wrap) {
    cell = {std::clamp(cell.x, drag_cell_->x - size_.width + 1, drag_cell_->x + size_.width - 1),
            std::clamp(cell.y, drag_cell_->y - size_.height + 1, drag_cell_->y + size_.height - 1)};
  }
  Rect rect = hull({drag_cell_->x, drag_cell_->y, 1, 1}, {cell.x, cell.y, 1, 1});
  if (edges_ != Edges::wrap) rect = intersection(rect, range_of(size_, edges_));
  const Point corner = inside(rect.corner());
  selection_ = rect.empty() ? std::nullopt : std::optional(Rect{corner.x, corner.y, rect.width, rect.height});
}

std::optional<Edit> Tools::emptied_selection(std::string undo_step) const {
  if (!selection_) return std::nullopt;
  Event event;
  if (edges_ == Edges::wrap ? selection_->size() == size_ : selection_ == extent_) {
    event.fill = {0, Layout::mixed};
  } else {
    check_clip_size(selection_->size());
    lay_empty(*selection_, size_, edges_, event);
  }
  return edit_of(std::move(event), std::move(undo_step));
}

std::optional<Edit> Tools::randomised(const Fill& fill, std::uint64_t seed, int factions) const {
  Event event;
  if (!selection_ || (selection_->size() == size_ && edges_ != Edges::unbounded)) {
    event.fill = fill;
    event.seed = seed;
    return edit_of(std::move(event), "Randomise");
  }
  check_clip_size(selection_->size());
  const FillPlan plan(fill, seed, selection_->size(), factions);
  Patch cells(selection_->size(), factions);
  for (int y = 0; y < selection_->height; ++y) fill_row(plan, y, cells, y);
  lay(cells, selection_->corner(), Placement::Mode::replace, size_, edges_, event);
  return edit_of(std::move(event), "Randomise the selection");
}

void Tools::hold(Clip clip, int factions) {
  const Size size = clip.cells.size();
  if (edges_ != Edges::unbounded && !Rect::of(size_).contains(Rect::of(size)))
    throw InputError(fmt::format("the pattern is {} and the world only {}", to_string(size), to_string(size_)));
  clip.has_factions = clip.has_factions && clip.cells.highest_state() <= factions;
  clip_ = std::move(clip);
  lifted_from_.reset();
}

void Tools::lift(Patch cells) {
  hold({std::move(cells), true}, max_factions);
  lifted_from_ = std::exchange(selection_, std::nullopt);
}

Point Tools::clip_corner(Point cell) const {
  return {cell.x - clip_->cells.size().width / 2, cell.y - clip_->cells.size().height / 2};
}

void Tools::transform_clip(Symmetry symmetry) {
  const std::optional<Rect> from = lifted_from_;
  if (clip_) hold({transformed(clip_->cells, symmetry), clip_->has_factions, clip_->rule}, max_factions);
  lifted_from_ = from;
}

void Tools::forget_clip_factions() {
  if (clip_) clip_->has_factions = false;
}

void Tools::toggle_pin(Point cell) {
  const bool outside = edges_ != Edges::wrap && !range_of(size_, edges_).contains({cell.x, cell.y, 1, 1});
  pinned_ = outside || pinned_ == inside(cell) ? std::nullopt : std::optional(inside(cell));
}

bool Tools::escape() {
  if (!figure_path().empty()) return std::exchange(drag_cell_, std::nullopt).has_value();
  lifted_from_.reset();
  return std::exchange(clip_, std::nullopt) || std::exchange(selection_, std::nullopt) ||
         std::exchange(pinned_, std::nullopt);
}

}  // namespace warlife::viewer
