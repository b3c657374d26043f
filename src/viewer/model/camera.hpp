#pragma once

#include <cmath>
#include <optional>

#include "warlife/geometry.hpp"

namespace warlife::viewer {

/// A position in cells or in pixels, with fractions.
struct Place {
  double x = 0;
  double y = 0;

  Place operator+(Place other) const { return {x + other.x, y + other.y}; }
  Place operator-(Place other) const { return {x - other.x, y - other.y}; }
  Place operator*(double factor) const { return {x * factor, y * factor}; }
  Place operator/(double divisor) const { return {x / divisor, y / divisor}; }
  [[nodiscard]] double length() const { return std::hypot(x, y); }
  bool operator==(const Place&) const = default;
};

inline constexpr double max_zoom = 256;

/// Maps cells to pixels. Pixels are the display's physical ones, whatever its scale.
///
/// Cells are "unwrapped": past a torus's seam their coordinates go on, below 0 or beyond the size. No cell is shown
/// twice. At rest, a zoom above 1 is a whole number, and cells start on whole pixels.
class Camera {
 public:
  void set_world(Size size, Edges edges);

  /// What zooming out must be able to show, once an unbounded world has left its frame.
  void set_extent(Size extent) { extent_ = extent; }

  /// The pixels that the panels leave to the map.
  void set_viewport(Rect pixels);
  [[nodiscard]] Rect viewport() const { return viewport_; }

  /// Pixels to a cell.
  [[nodiscard]] double zoom() const { return zoom_; }

  [[nodiscard]] Place to_screen(Place cell) const { return origin() + cell * zoom_; }
  [[nodiscard]] Place to_world(Place pixel) const { return (pixel - origin()) / zoom_; }

  /// The cell that is drawn in a pixel, or would be if the world went on.
  [[nodiscard]] Point cell_at(Place pixel) const;

  /// The cells that are at least partly in the viewport.
  [[nodiscard]] Rect visible() const;

  /// The same cell inside the world; nothing beyond a dead edge or out of range.
  [[nodiscard]] std::optional<Point> wrapped(Point cell) const;

  /// The copy of a cell that is nearest the middle of the screen.
  [[nodiscard]] Point unwrapped(Point cell) const;

  /// The cell in the middle of the screen, wrapped into the world.
  [[nodiscard]] Point centre() const;

  void pan(Place pixels);
  void go_to(Place cell);
  void set_zoom(double zoom);

  /// Shows all of these cells, as large as they fit up to `most_zoom`. Until the camera is moved, they stay so when
  /// the viewport changes.
  void fit(Rect cells, double most_zoom = max_zoom);

  /// The same, but they cover the viewport.
  void cover(Rect cells);

  /// Glides to the nearest copy of a place, or jumps if that is far off the screen.
  void glide_to(Place cell);

  /// Starts a smooth zoom, during which the cell under `pixel` stays in place. A factor as large as a wheel's notch
  /// always changes the zoom, up to its limits.
  void zoom_by(double factor, Place pixel);
  void zoom_by(double factor) { zoom_by(factor, middle()); }

  /// Zooms at once and by any amount, as under two fingers. zoom_by(1) then brings it to rest.
  void pinch(double factor, Place pixel);

  /// Whether it has not been moved since fit() or cover().
  [[nodiscard]] bool is_fitted() const { return fitting_.has_value(); }

  [[nodiscard]] bool is_moving() const { return zoom_ != goal_ || destination_; }
  void animate(double seconds);

 private:
  struct Fitting {
    Rect cells;
    double most_zoom = max_zoom;
    bool covers = false;
  };

  void apply(Fitting fitting);
  void move_centre(Place cell);
  [[nodiscard]] Place middle() const;
  [[nodiscard]] Place origin() const;
  [[nodiscard]] double fitting_zoom(Size cells) const;
  [[nodiscard]] double clamped_zoom(double zoom) const;

  Size size_{1, 1};
  Size extent_{1, 1};
  Edges edges_ = Edges::wrap;
  Rect viewport_{0, 0, 1, 1};
  std::optional<Fitting> fitting_;
  Place centre_;
  std::optional<Place> destination_;
  double zoom_ = 1;
  double goal_ = 1;
  double unrounded_goal_ = 1;  ///< Kept so that small steps of the wheel add up.
  Place pivot_;                ///< The pixel that a smooth zoom holds still.
};

}  // namespace warlife::viewer
