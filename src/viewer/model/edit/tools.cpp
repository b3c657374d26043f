#include "viewer/model/edit/tools.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/cells/sparse.hpp"
#include "core/limits.hpp"
#include "core/random/fill.hpp"
#include "core/random/random.hpp"
#include "core/rules/states.hpp"
#include "core/text.hpp"
#include "viewer/model/edit/clip.hpp"
#include "warlife/error.hpp"
#include "world/explanation.hpp"

namespace warlife::viewer {
namespace {

/// A stroke is collected in chunks of this side, so that a long diagonal does not need a patch of its whole box.
constexpr int chunk_side = 128;

constexpr double colony_density = 0.4;

/// A colony is this many pixels wide unless the user says otherwise, and at least that many cells.
constexpr double colony_pixels = 72;
constexpr int least_colony = 24;

/// The same for a wall.
constexpr double wall_pixels = 8;

/// From this zoom on, a user is more likely to aim at single cells.
constexpr double pencil_zoom = 8;

/// Limits the chunks of one frame's stroke, because they are built on the window's thread.
constexpr double most_cells_at_once = 2e8;

/// The cells that the brush covers along a line: for each row, the first column and the one past the last. A round
/// brush on a straight line covers just one interval of each row.
std::map<int, std::pair<int, int>> covered_rows(Point from, Point to, int size) {
  std::vector<std::pair<int, int>> shape(size);
  const int top = -(size - 1) / 2;
  for (int row = 0; row < size; ++row) shape[row] = brush_row(size, top + row);

  const int first = std::min(from.y, to.y) + top;
  std::vector<std::pair<int, int>> rows(std::abs(to.y - from.y) + size, {INT32_MAX, INT32_MIN});
  const int steps = std::max({1, std::abs(to.x - from.x), std::abs(to.y - from.y)});
  // A wide brush is stamped only every few cells. Its edge still strays from the line by less than a cell.
  const int stride = std::max(1, static_cast<int>(std::sqrt(size) / 2));
  for (int step = 0; step < steps + stride; step += stride) {
    const auto along = [&](int start, int end) {
      return static_cast<int>(std::lround(std::lerp(start, end, std::min(1.0, 1.0 * step / steps))));
    };
    const Point at{along(from.x, to.x), along(from.y, to.y)};
    for (int row = 0; row < size; ++row) {
      auto& [left, right] = rows[at.y + top + row - first];
      left = std::min(left, at.x + shape[row].first);
      right = std::max(right, at.x + shape[row].second);
    }
  }
  std::map<int, std::pair<int, int>> covered;
  for (int row = 0; row < std::ssize(rows); ++row) covered.emplace_hint(covered.end(), first + row, rows[row]);
  return covered;
}

/// Empties cells at random. Which ones depends only on the seed and the place, so going over them again adds nothing.
void thin_out(Patch& chunk, std::uint64_t seed, Point corner) {
  const std::uint64_t chunk_seed = random_block(seed, living_stream, corner.x, corner.y, 0)[0];
  const FillPlan plan({1 - colony_density, Layout::mixed}, chunk_seed, chunk.size(), 1);
  Patch holes(chunk.size(), 1);
  for (int y = 0; y < chunk_side; ++y) fill_row(plan, y, holes, y);
  erase_under(holes, chunk);
}

}  // namespace

std::pair<int, int> brush_row(int size, int row) {
  const double middle = size % 2 == 0 ? 0.5 : 0;
  const double radius = size / 2.0 - (size == 3 ? 0 : 0.1);
  const double half = std::sqrt(std::max(0.25, radius * radius - (row - middle) * (row - middle)));
  return {static_cast<int>(std::ceil(middle - half)), static_cast<int>(std::floor(middle + half)) + 1};
}

std::vector<Placement> stroke(const std::vector<Point>& path, Brush brush, Size world, Edges edges) {
  double length = 0;
  for (std::size_t index = 1; index < path.size(); ++index)
    length += std::hypot(path[index].x - path[index - 1].x, path[index].y - path[index - 1].y);
  if (length * (brush.size + chunk_side) > most_cells_at_once)
    throw InputError("That stroke covers too many cells at once; zoom in, or go slower.");
  const int state = std::max(1, brush.faction);
  std::map<std::pair<int, int>, Patch> chunks;
  const auto mark = [&](Point, Rect run) {
    for (int x = run.x, end = 0; x < run.right(); x = end) {
      const Point corner{round_down(x, chunk_side), round_down(run.y, chunk_side)};
      end = std::min(run.right(), corner.x + chunk_side);
      Patch& chunk = chunks.try_emplace({corner.x, corner.y}, Size{chunk_side, chunk_side}, state).first->second;
      chunk.set_run(x - corner.x, run.y - corner.y, end - x, state);
    }
  };
  for (std::size_t index = path.size() > 1 ? 1 : 0; index < path.size(); ++index) {
    for (const auto& [y, columns] : covered_rows(path[index == 0 ? 0 : index - 1], path[index], brush.size))
      for_each_part({columns.first, y, columns.second - columns.first, 1}, world, edges, mark);
  }

  std::vector<Placement> pieces;
  for (auto& [place, chunk] : chunks) {
    const Point corner{place.first, place.second};
    const auto add = [&](const Patch& cells, Placement::Mode mode) {
      const Rect box = living_box(cells);
      if (!box.empty()) pieces.push_back({crop(cells, box), moved(box, corner).corner(), mode});
    };
    if (brush.faction == 0 || brush.colony_seed) add(chunk, Placement::Mode::erase);
    if (brush.faction == 0) continue;
    if (brush.colony_seed) thin_out(chunk, *brush.colony_seed, corner);
    add(chunk, Placement::Mode::overlay);
  }
  return pieces;
}

void lay(const SparsePatch& cells, Point corner, Placement::Mode mode, Size world, Edges edges, Event& event) {
  for_each_part(moved(Rect::of(cells.size()), corner), world, edges, [&](Point offset, Rect part) {
    event.patterns.push_back({crop(cells, {offset.x, offset.y, part.width, part.height}), part.corner(), mode});
  });
}

void lay_empty(Rect cells, Size world, Edges edges, Event& event) {
  lay(crop(SparsePatch(), Rect::of(cells.size())), cells.corner(), Placement::Mode::replace, world, edges, event);
}

Rect turned_place(Rect selection, Symmetry symmetry, Size world, Edges edges) {
  check_clip_size(selection.size());
  if (!symmetry.transpose) return selection;
  const int shift = (selection.width - selection.height) / 2;
  const Rect place{selection.x + shift, selection.y - shift, selection.height, selection.width};
  if (!range_of(world, edges).contains(edges == Edges::wrap ? Rect::of(place.size()) : place))
    throw InputError("Turned, the selection would not fit the world here. Lift it to turn it and move it.");
  if (edges != Edges::wrap) return place;
  return {wrap(place.x, world.width), wrap(place.y, world.height), place.width, place.height};
}

Event turning_event(const World& world, Rect selection, Symmetry symmetry) {
  const Rect place = turned_place(selection, symmetry, world.size(), world.edges());
  Event event;
  lay_empty(selection, world.size(), world.edges(), event);
  const Patch turned = transformed(read_around(world, selection), symmetry);
  lay(turned, place.corner(), Placement::Mode::overlay, world.size(), world.edges(), event);
  return event;
}

void spare_walls(const World& world, Event& event) {
  if (walls_of(world.rules()) == 0) return;
  const std::vector<int> states = only_states(world.rules(), walls_of(world.rules()));
  for (const Placement& pattern : std::vector(event.patterns)) {
    const Rect place = checked_place(pattern, world.size(), world.edges());
    const Patch walls = renumbered(world.read(place), states);
    if (walls.highest_state() != 0) event.patterns.push_back({walls, place.corner()});
  }
}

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

void Tools::suit_brush(bool is_war, double zoom) {
  if (has_chosen_brush || drag_cell_) return;
  if (tool_ == Tool::wall) {
    brush_size = static_cast<int>(std::clamp<double>(wall_pixels / zoom, 2, max_brush));
    return;
  }
  founds_colonies = is_war && zoom < pencil_zoom;
  brush_size =
      founds_colonies ? static_cast<int>(std::clamp<double>(colony_pixels / zoom, least_colony, max_brush)) : 1;
}

void Tools::set_founds_colonies(bool founds) {
  has_chosen_brush = true;
  founds_colonies = founds;
  brush_size = founds ? std::max(brush_size, least_colony) : 1;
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

std::optional<Edit> Tools::stamp(Point cell, int faction, const RuleSet& rules) {
  Event event;
  if (lifted_from_) lay_empty(*lifted_from_, size_, edges_, event);
  const std::vector<int> states = clip_->states_in(rules, faction);
  lay(changes_no_state(states) ? clip_->cells : renumbered(clip_->cells, states), clip_corner(cell), paste_mode, size_,
      edges_, event);
  if (!std::exchange(lifted_from_, std::nullopt)) return edit_of(std::move(event), "Paste");
  clip_.reset();
  return edit_of(std::move(event), "Move");
}

std::optional<Edit> Tools::paint(const std::vector<Point>& path, int faction) {
  const bool is_colony = founds_colonies && tool_ != Tool::wall;
  const Brush brush{brush_size, tool_ == Tool::erase ? 0 : faction, is_colony ? std::optional(strokes_) : std::nullopt};
  const char* undo_step = brush.faction == 0 ? "Erase" : tool_ == Tool::wall ? "Wall" : "Place";
  Event event;
  event.patterns = stroke(path, brush, size_, edges_);
  auto edit = edit_of(std::move(event), stroke_has_edit_ ? "" : undo_step);
  stroke_has_edit_ = stroke_has_edit_ || edit;
  if (edit && brush.faction != 0 && brush_size == 1 && figure == Figure::freehand && !is_colony)
    edit->pencil = {path.front(), faction};
  if (edit && brush.faction != 0) {
    edit->spares_walls = is_colony;
    edit->builds_wall = tool_ == Tool::wall;
  }
  return edit;
}

std::optional<Edit> Tools::press(Point cell, int faction, const RuleSet& rules) {
  if (clip_) return stamp(cell, faction, rules);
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
  if (!has_brush() || figure != Figure::freehand) return std::nullopt;
  std::vector<Point> whole = {*drag_cell_};
  whole.insert(whole.end(), path.begin(), path.end());
  whole.erase(std::unique(whole.begin(), whole.end()), whole.end());
  if (whole.size() == 1 && stroke_has_edit_) return std::nullopt;
  drag_cell_ = whole.back();
  return paint(whole, faction);
}

std::vector<Point> Tools::figure_path() const {
  if (!drag_cell_ || !has_brush() || figure == Figure::freehand) return {};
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
    if (edges_ != Edges::unbounded) check_clip_size(selection_->size());
    lay_empty(*selection_, size_, edges_, event);
  }
  return edit_of(std::move(event), std::move(undo_step));
}

bool Tools::selects_part() const { return selection_ && (selection_->size() != size_ || edges_ == Edges::unbounded); }

std::optional<Edit> Tools::randomised(const Fill& fill, std::uint64_t seed, const RuleSet& rules) const {
  const int factions = fighter_count(rules);
  if (!selection_ || factions == 0) return std::nullopt;
  Event event;
  check_clip_size(selection_->size());
  const FillPlan plan(fill, seed, selection_->size(), factions);
  Patch cells(selection_->size(), factions);
  for (int y = 0; y < selection_->height; ++y) fill_row(plan, y, cells, y);
  lay(renumbered(cells, states_of_fighters(rules)), selection_->corner(), Placement::Mode::replace, size_, edges_,
      event);
  return Edit{std::move(event), "Randomise the selection", std::nullopt, true};
}

void Tools::hold(Clip clip, const RuleSet& rules) {
  const Size size = clip.cells.size();
  if (edges_ != Edges::unbounded && !Rect::of(size_).contains(Rect::of(size)))
    throw InputError(fmt::format("the pattern is {} and the world only {}", to_string(size), to_string(size_)));
  if (clip.has_factions && clip.origin.size() == 0) {
    clip.has_factions = clip.cells.highest_state() <= rules.highest_state();
    if (clip.has_factions) clip.origin = rules;
  }
  clip_ = std::move(clip);
  lifted_from_.reset();
}

void Tools::lift(const Patch& cells, const RuleSet& rules) {
  hold({cells, true}, rules);
  lifted_from_ = std::exchange(selection_, std::nullopt);
}

Point Tools::clip_corner(Point cell) const {
  return {cell.x - clip_->cells.size().width / 2, cell.y - clip_->cells.size().height / 2};
}

void Tools::transform_clip(Symmetry symmetry) {
  const std::optional<Rect> from = lifted_from_;
  if (clip_) hold({transformed(clip_->cells, symmetry), clip_->has_factions, clip_->rule, {}, clip_->origin}, {});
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
