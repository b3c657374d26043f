#include "viewer/model/camera.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/arithmetic.hpp"
#include "core/cells/rectangles.hpp"

namespace warlife::viewer {
namespace {

constexpr double least_notch = 1.4;

int floored(double value) { return static_cast<int>(std::floor(std::clamp(value, -1e9, 1e9))); }

}  // namespace

void Camera::set_world(Size size, Edges edges) {
  size_ = extent_ = size;
  edges_ = edges;
  go_to(centre_);
}

void Camera::set_viewport(Rect pixels) {
  const Rect viewport{pixels.x, pixels.y, std::max(1, pixels.width), std::max(1, pixels.height)};
  if (std::exchange(viewport_, viewport) != viewport && fitting_) apply(*fitting_);
}

Place Camera::middle() const { return {viewport_.x + viewport_.width / 2.0, viewport_.y + viewport_.height / 2.0}; }

Place Camera::origin() const {
  const Place exact = middle() - centre_ * zoom_;
  return {std::round(exact.x), std::round(exact.y)};
}

Point Camera::cell_at(Place pixel) const {
  const Place cell = to_world({std::floor(pixel.x) + 0.5, std::floor(pixel.y) + 0.5});
  return {floored(cell.x), floored(cell.y)};
}

Rect Camera::visible() const {
  const Place first = to_world({1.0 * viewport_.x, 1.0 * viewport_.y});
  const Place end = to_world({1.0 * viewport_.right(), 1.0 * viewport_.bottom()});
  const Rect screen{floored(first.x), floored(first.y), -floored(-end.x) - floored(first.x),
                    -floored(-end.y) - floored(first.y)};
  if (edges_ != Edges::wrap) return intersection(screen, range_of(size_, edges_));
  return intersection(screen, {floored(centre_.x - (size_.width - 1) / 2.0),
                               floored(centre_.y - (size_.height - 1) / 2.0), size_.width, size_.height});
}

std::optional<Point> Camera::wrapped(Point cell) const {
  if (edges_ == Edges::wrap) return Point{wrap(cell.x, size_.width), wrap(cell.y, size_.height)};
  return range_of(size_, edges_).contains({cell.x, cell.y, 1, 1}) ? std::optional(cell) : std::nullopt;
}

Point Camera::unwrapped(Point cell) const {
  if (edges_ != Edges::wrap) return cell;
  const auto nearest = [](int value, double middle, int side) {
    const int first = floored(middle - (side - 1) / 2.0);
    return first + wrap(value - first, side);
  };
  return {nearest(cell.x, centre_.x, size_.width), nearest(cell.y, centre_.y, size_.height)};
}

Point Camera::centre() const {
  const Point cell{floored(centre_.x), floored(centre_.y)};
  const Rect range = range_of(size_, edges_);
  return wrapped(cell).value_or(Point{std::min(cell.x, range.right() - 1), std::min(cell.y, range.bottom() - 1)});
}

void Camera::pan(Place pixels) { go_to(centre_ - pixels / zoom_); }

void Camera::go_to(Place cell) {
  fitting_.reset();
  destination_.reset();
  move_centre(cell);
}

void Camera::glide_to(Place cell) {
  Place way = cell - centre_;
  if (edges_ == Edges::wrap) way = {std::remainder(way.x, size_.width), std::remainder(way.y, size_.height)};
  const Place destination = centre_ + way;
  go_to(way.length() * zoom_ > std::min(viewport_.width, viewport_.height) / 2.0 ? destination : centre_);
  if ((destination - centre_).length() * zoom_ >= 0.5) destination_ = destination;
}

void Camera::move_centre(Place cell) {
  // On a torus the centre is not wrapped, so that a drag across the seam stays a straight line. It is brought back only
  // before it could overflow an int.
  const auto kept = [&](double value, int side) {
    const double first = first_in_range(side, edges_);
    if (edges_ != Edges::wrap) return std::clamp(value, first, first + range_length(side, edges_));
    return std::abs(value) < 8.0 * max_side ? value : std::fmod(value, side);
  };
  centre_ = {kept(cell.x, size_.width), kept(cell.y, size_.height)};
}

double Camera::fitting_zoom(Size cells) const {
  return std::min(1.0 * viewport_.width / cells.width, 1.0 * viewport_.height / cells.height);
}

double Camera::clamped_zoom(double zoom) const {
  const double room = edges_ == Edges::unbounded ? 16 : 2;
  const int widest = edges_ == Edges::unbounded ? max_range : max_side;
  const double least = std::max(fitting_zoom(extent_) / room, 0.5 * fitting_zoom({widest, widest}));
  return std::clamp(zoom, std::min(1.0, least), max_zoom);
}

void Camera::set_zoom(double zoom) {
  fitting_.reset();
  unrounded_goal_ = clamped_zoom(zoom);
  zoom_ = goal_ = unrounded_goal_ > 1 ? std::round(unrounded_goal_) : unrounded_goal_;
}

void Camera::fit(Rect cells, double most_zoom) { apply({cells, most_zoom}); }
void Camera::cover(Rect cells) { apply({cells, max_zoom, true}); }

void Camera::apply(Fitting fitting) {
  const Rect cells = fitting.cells;
  if (fitting.covers) {
    const double zoom = std::max(1.0 * viewport_.width / cells.width, 1.0 * viewport_.height / cells.height);
    set_zoom(zoom > 0.5 ? std::ceil(zoom) : zoom);  // just below one pixel a cell, the picture would be blurred
  } else {
    const double zoom = std::min(fitting.most_zoom, 0.98 * fitting_zoom(cells.size()));
    set_zoom(zoom > 1 ? std::floor(zoom) : zoom);
  }
  go_to({cells.x + cells.width / 2.0, cells.y + cells.height / 2.0});
  fitting_ = fitting;
}

void Camera::zoom_by(double factor, Place pixel) {
  // Small steps add up. A notch starts from what is shown, and takes one pixel a cell to two.
  const bool is_notch = std::max(factor, 1 / factor) >= least_notch;
  const double wanted = (is_notch ? goal_ : unrounded_goal_) * factor;
  unrounded_goal_ = clamped_zoom(is_notch && factor > 1 && goal_ == 1 ? std::max(2.0, wanted) : wanted);
  goal_ = unrounded_goal_ > 1 ? std::round(unrounded_goal_) : unrounded_goal_;
  pivot_ = pixel;
  fitting_.reset();
}

void Camera::pinch(double factor, Place pixel) {
  const Place offset = pixel - middle();
  const Place held = centre_ + offset / zoom_;
  zoom_ = goal_ = unrounded_goal_ = clamped_zoom(zoom_ * factor);
  go_to(held - offset / zoom_);
}

void Camera::animate(double seconds) {
  if (destination_) {
    // The centre approaches its destination exponentially, with a time constant of 120 ms.
    const Place left = (*destination_ - centre_) * std::exp(-seconds / 0.12);
    const Place next = *destination_ - left;
    move_centre(next);
    if (left.length() * zoom_ < 0.5 || centre_ != next) destination_.reset();
  }
  if (zoom_ == goal_) return;
  const Place offset = pivot_ - middle();
  const Place held = centre_ + offset / zoom_;
  // The zoom approaches its goal exponentially, with a time constant of 45 ms.
  const double left = std::log(goal_ / zoom_) * std::exp(-seconds / 0.045);
  zoom_ = std::abs(left) < 0.01 ? goal_ : goal_ / std::exp(left);
  move_centre(held - offset / zoom_);
}

}  // namespace warlife::viewer
