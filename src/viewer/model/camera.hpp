#pragma once

#include <optional>

#include "warlife/geometry.hpp"

namespace warlife::viewer {

/// A place in cells or in pixels, between whole numbers too.
struct Place {
  double x = 0;
  double y = 0;

  Place operator+(Place other) const { return {x + other.x, y + other.y}; }
  Place operator-(Place other) const { return {x - other.x, y - other.y}; }
  Place operator*(double factor) const { return {x * factor, y * factor}; }
  Place operator/(double divisor) const { return {x / divisor, y / divisor}; }
  bool operator==(const Place&) const = default;
};

inline constexpr double max_zoom = 256;

/// Which cells are where on the screen. Pixels are the display's own, whatever its scale.
///
/// Cells are unwrapped: past a torus's seam their numbers go on, below 0 or beyond the size. One whole turn of the
/// torus is shown at most. At rest, from one pixel a cell up, the zoom is whole and cells start on whole pixels.
class Camera {
 public:
  void set_world(Size size, Edges edges);
  void set_viewport(Rect pixels);

  [[nodiscard]] Rect viewport() const { return viewport_; }

  /// Pixels to a cell.
  [[nodiscard]] double zoom() const { return zoom_; }

  [[nodiscard]] Place to_screen(Place cell) const { return origin() + cell * zoom_; }
  [[nodiscard]] Place to_world(Place pixel) const { return (pixel - origin()) / zoom_; }

  /// The cell that is drawn in a pixel, or would be if the world went on.
  [[nodiscard]] Point cell_at(Place pixel) const;

  /// The cells on the screen, in part or whole.
  [[nodiscard]] Rect visible() const;

  /// The same cell inside the world; nothing beyond a dead edge.
  [[nodiscard]] std::optional<Point> wrapped(Point cell) const;

  /// The copy of a cell that is nearest the middle of the screen.
  [[nodiscard]] Point unwrapped(Point cell) const;

  /// Inside the world.
  [[nodiscard]] Point centre() const;

  void pan(Place pixels);
  void go_to(Place cell);
  void set_zoom(double zoom);

  /// Shows all of these cells, as large as they fit up to `most_zoom`.
  void fit(Rect cells, double most_zoom = max_zoom);

  /// Starts a smooth zoom that keeps what is under a pixel there.
  void zoom_by(double factor, Place pixel);
  void zoom_by(double factor) { zoom_by(factor, middle()); }

  [[nodiscard]] bool is_moving() const { return zoom_ != goal_; }
  void animate(double seconds);

 private:
  [[nodiscard]] Place middle() const;
  [[nodiscard]] Place origin() const;
  [[nodiscard]] double fitting_zoom(Size cells) const;
  [[nodiscard]] double allowed(double zoom) const;

  Size size_{1, 1};
  Edges edges_ = Edges::wrap;
  Rect viewport_{0, 0, 1, 1};
  Place centre_;
  double zoom_ = 1;
  double goal_ = 1;
  double wish_ = 1;  ///< The goal before it was made whole, so that small steps add up.
  Place pivot_;
};

}  // namespace warlife::viewer
