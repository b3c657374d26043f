#pragma once

// From what the pointer does to events: brush strokes, stamps and selections.

#include <optional>
#include <string>
#include <vector>

#include "core/cells/planes.hpp"
#include "viewer/model/edit/clip.hpp"
#include "warlife/event.hpp"
#include "warlife/world.hpp"

namespace warlife::viewer {

inline constexpr int max_brush = 1024;

/// A round brush.
struct Brush {
  int size = 1;     ///< Cells across.
  int faction = 1;  ///< 0 erases.

  /// If it is set, the brush founds a colony: it empties its cells, and gives a random two in five of them to the
  /// faction; the same ones for the same seed. Under most rules a solid stroke dies at once, and a colony lives.
  std::optional<std::uint64_t> colony_seed = {};
};

/// The first column that the brush covers in a row, and the one past the last. All count from the brush's own cell.
std::pair<int, int> brush_row(int size, int row);

/// The cells that the brush covers along a path of unwrapped cells, without gaps, as small placements inside the world.
/// Throws InputError if the stroke spans hundreds of millions of cells.
std::vector<Placement> stroke(const std::vector<Point>& path, Brush brush, Size world, Edges edges);

/// Adds patterns that put the cells at an unwrapped corner: split at a torus's seams, or cut off at dead edges.
void lay(const SparsePatch& cells, Point corner, Placement::Mode mode, Size world, Edges edges, Event& event);
void lay_empty(Rect cells, Size world, Edges edges, Event& event);

/// Where a selection lies after it is turned or flipped about its middle. Turning it back gives the first place again.
/// Throws InputError if it would not fit the world.
Rect turned_place(Rect selection, Symmetry symmetry, Size world, Edges edges);

/// The event that empties the selection, and lays its cells in that place.
Event turning_event(const World& world, Rect selection, Symmetry symmetry);

/// Adds patterns that lay again whatever walls the event's own would cover.
void spare_walls(const World& world, Event& event);

enum class Tool { move, place, erase, wall, select, inspect };

/// The path that the brush takes in a drag.
enum class Figure { freehand, line, box };

/// An event for the Runner to apply.
struct Edit {
  /// A freehand stroke one cell wide. If it starts on a cell of its own faction, the Runner makes it erase.
  struct Pencil {
    Point cell;
    int faction = 1;
  };

  Event event;
  std::string undo_step;  ///< The name of the undo step that it starts; empty to continue the last one.
  std::optional<Pencil> pencil = {};
  bool spares_walls = false;  ///< Whether the Runner lays again the walls that its patterns cover.
  bool builds_wall = false;   ///< Whether it needs a wall among the factions.
};

/// What the pointer does to the world. Cells are unwrapped, as the camera gives them.
class Tools {
 public:
  /// Also drops the clip, the selection and the pin, which belonged to the old world.
  void set_world(Size size, Edges edges);
  void set_extent(Rect extent);

  [[nodiscard]] Tool tool() const { return tool_; }
  void choose(Tool tool);
  [[nodiscard]] bool has_brush() const { return tool_ == Tool::place || tool_ == Tool::erase || tool_ == Tool::wall; }

  Figure figure = Figure::freehand;
  int brush_size = 1;
  bool founds_colonies = false;
  bool has_chosen_brush = false;  ///< Whether the user has set one of those two, which suit_brush() then leaves.
  Placement::Mode paste_mode = Placement::Mode::overlay;

  /// In a war that is seen from afar, the brush founds colonies that are easy to see. Otherwise it sets single cells.
  void suit_brush(bool is_war, double zoom);

  /// As the user chooses it. A colony needs some width to live.
  void set_founds_colonies(bool founds);

  /// Each returns the edit that it makes, if any. `faction` is the chosen one's number, or 0 to erase with Place.
  /// The rules are needed only to stamp fading cells.
  std::optional<Edit> press(Point cell, int faction, const RuleSet& rules = {});
  std::optional<Edit> drag(const std::vector<Point>& path, int faction);
  std::optional<Edit> release(int faction);

  [[nodiscard]] bool is_dragging() const { return drag_cell_.has_value(); }

  /// The corners of the line or the box that is being dragged, which release() will draw; empty if there is none.
  [[nodiscard]] std::vector<Point> figure_path() const;

  /// The selection's corner is inside the world, and the rest may be past a seam.
  [[nodiscard]] const std::optional<Rect>& selection() const { return selection_; }
  void select(Rect cells) { selection_ = cells; }
  void deselect() { selection_.reset(); }
  void select_all() { selection_ = extent_; }

  /// The edit that empties the selection. Throws InputError if that is too large, unless it is the whole world.
  [[nodiscard]] std::optional<Edit> emptied_selection(std::string undo_step) const;

  /// Whether there is a selection, and it is less than the whole world.
  [[nodiscard]] bool selects_part() const;

  /// The edit that fills the selection at random. Throws InputError if that is too large.
  [[nodiscard]] std::optional<Edit> randomised(const Fill& fill, std::uint64_t seed, const RuleSet& rules) const;

  /// Puts a clip on the pointer. Until it is dropped, each press stamps it, centred on the cell. Throws InputError if
  /// the clip is larger than the world.
  void hold(Clip clip, const RuleSet& rules);

  /// Holds the selection's cells, to be moved. They stay in the world until a press lays them down elsewhere.
  void lift(const Patch& cells, const RuleSet& rules);
  [[nodiscard]] const std::optional<Rect>& lifted_from() const { return lifted_from_; }

  [[nodiscard]] const std::optional<Clip>& clip() const { return clip_; }
  [[nodiscard]] Point clip_corner(Point cell) const;
  void transform_clip(Symmetry symmetry);
  void forget_clip_factions();

  /// The cell that the inspector stays on.
  [[nodiscard]] const std::optional<Point>& pinned() const { return pinned_; }

  void toggle_pin(Point cell);

  /// Drops the figure, or else the clip, or else the selection, or else the pin. Returns whether there was any.
  bool escape();

 private:
  [[nodiscard]] Point inside(Point cell) const;
  void select_to(Point cell);
  std::optional<Edit> stamp(Point cell, int faction, const RuleSet& rules);
  std::optional<Edit> paint(const std::vector<Point>& path, int faction);

  Size size_{1, 1};
  Edges edges_ = Edges::wrap;
  Rect extent_;
  Tool tool_ = Tool::move;
  std::optional<Point>
      drag_cell_;  ///< While the button is down: where a selection or a figure began, or a stroke has got to.
  bool stroke_has_edit_ = false;  ///< Whether this stroke has made an edit, and so has its undo step.
  Point figure_end_;
  std::uint64_t strokes_ = 0;  ///< Gives each colony its own seed.
  std::optional<Rect> selection_;
  std::optional<Clip> clip_;
  std::optional<Rect> lifted_from_;
  std::optional<Point> pinned_;
};

}  // namespace warlife::viewer
