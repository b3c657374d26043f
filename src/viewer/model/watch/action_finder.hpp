#pragma once

#include <deque>
#include <optional>

#include "viewer/model/camera.hpp"
#include "warlife/world.hpp"

namespace warlife::viewer {

/// Finds places worth looking at, another one each time.
class ActionFinder {
 public:
  struct Find {
    Place place;
    bool is_front = false;
  };

  /// The busiest front that has not been visited of late. In a world without fronts, the busiest place; and nothing if
  /// no cell changes.
  std::optional<Find> next(const World& world);

 private:
  std::deque<Point> visited_;
};

/// A point of the front that is nearest to a place, within `reach` cells each way.
std::optional<Place> front_near(const World& world, Place place, int reach);

/// Keeps track of a front or a spaceship, for the camera.
class Follower {
 public:
  /// Follows the selected spaceship; or else one at the pointed cell; or else the front nearest to the middle of the
  /// view. Throws InputError if there is none.
  Follower(const World& world, std::optional<Rect> selection, Point pointed, Rect view);

  /// Such as "a spaceship, c/4 diagonal".
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Where it is now, inside the world's range; nothing once it is gone.
  std::optional<Place> locate(const World& world);

 private:
  bool try_spaceship(const World& world, const Placement& object);

  std::string name_;
  Place place_;

  // A spaceship's place is worked out from where it was, so that it can be followed at any speed.
  std::optional<Place> velocity_;
  std::int64_t generation_ = 0;
  int radius_ = 0;
};

}  // namespace warlife::viewer
