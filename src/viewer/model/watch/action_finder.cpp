#include "viewer/model/watch/action_finder.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/cells/sparse.hpp"
#include "core/rules/factions.hpp"
#include "core/rules/states.hpp"
#include "world/explanation.hpp"
#include "world/ground.hpp"
#include "world/identify/identifier.hpp"
#include "world/identify/objects.hpp"
#include "world/world_access.hpp"

namespace warlife::viewer {
namespace {

/// The whole world is searched in a picture of about this many pixels a side.
constexpr int search_side = 96;
constexpr std::size_t remembered_visits = 12;
constexpr int most_searched_scale = 4096;
constexpr int heat_levels = 255;

/// A spaceship is looked for this near the pointer, and may be this large.
constexpr int pointing_reach = 12;
constexpr int pointed_ship_reach = 64;

constexpr int following_reach = 256;

Point cell_of(Place place) { return {static_cast<int>(std::floor(place.x)), static_cast<int>(std::floor(place.y))}; }

Rect square_around(Point cell, int reach) { return grown({cell.x, cell.y, 1, 1}, reach); }

/// A bit for each faction that leads in a pixel or in one beside it.
std::uint32_t leaders_around(const std::vector<Shade>& shades, Size size, Point pixel) {
  const Rect near = intersection(Rect::of(size), square_around(pixel, 1));
  std::uint32_t leaders = 0;
  for (int y = near.y; y < near.bottom(); ++y) {
    for (int x = near.x; x < near.right(); ++x) leaders |= 1U << shades[y * size.width + x].leader;
  }
  return leaders & ~1U;
}

/// The middles of the front's sides within `reach` of a place, unwrapped.
std::vector<Place> front_points(const World& world, Place place, int reach) {
  std::vector<Place> points;
  const Rect area = square_around(cell_of(place), reach);
  for_each_part(area, world.size(), world.edges(), [&](Point offset, Rect part) {
    const Ground ground = ground_of(world, part);
    const Place corner{1.0 * area.x + offset.x + ground.cells.x - part.x,
                       1.0 * area.y + offset.y + ground.cells.y - part.y};
    for (int y = 0; y < ground.size.height; ++y) {
      for (int x = 0; x < ground.size.width; ++x) {
        if (ground.has_front({x, y}, {1, 0})) points.push_back(corner + Place{x + 1.0, y + 0.5} * ground_side);
        if (ground.has_front({x, y}, {0, 1})) points.push_back(corner + Place{x + 0.5, y + 1.0} * ground_side);
      }
    }
  });
  return points;
}

Place inside(const World& world, Place place) {
  if (world.edges() != Edges::wrap) return place;
  const auto wrapped = [](double value, int side) { return value - side * std::floor(value / side); };
  return {wrapped(place.x, world.size().width), wrapped(place.y, world.size().height)};
}

}  // namespace

std::optional<Place> front_near(const World& world, Place place, int reach) {
  const std::vector<Place> points = front_points(world, place, reach);
  if (points.empty()) return std::nullopt;
  // A front is ragged, so the points around the nearest one are averaged.
  const Place nearest = std::ranges::min(points, {}, [&](Place point) { return (point - place).length(); });
  Place sum;
  double weights = 0;
  for (const Place point : points) {
    const double weight = std::exp(-std::pow((point - nearest).length() / (3 * ground_side), 2));
    sum = sum + point * weight;
    weights += weight;
  }
  return sum / weights;
}

std::optional<ActionFinder::Find> ActionFinder::next(const World& world) {
  const Rect extent = world.extent();
  const int longest = std::max(extent.width, extent.height);
  const int scale = std::clamp(static_cast<int>(std::bit_ceil(static_cast<unsigned>(longest / search_side))),
                               ground_side, most_scale(world.edges()));
  const Size size{ceil_div(extent.width, scale), ceil_div(extent.height, scale)};
  const std::vector<Shade> shades = shades_of(WorldAccess::engine(world), extent, scale, heat_levels);

  // Places are ranked by how long ago they were visited, then by how many factions meet there, and then by their heat.
  using Rank = std::tuple<bool, std::size_t, int, int>;
  std::optional<std::pair<Rank, Point>> best;
  for (int index = 0; index < size.area(); ++index) {
    if (shades[index].is_active == 0) continue;
    const Point pixel{index % size.width, index / size.width};
    const Point cell{std::min(extent.x + pixel.x * scale + scale / 2, extent.right() - 1),
                     std::min(extent.y + pixel.y * scale + scale / 2, extent.bottom() - 1)};
    const auto is_near = [&](Point old) { return square_around(old, longest / 12).contains({cell.x, cell.y, 1, 1}); };
    const auto visits_ago = static_cast<std::size_t>(std::ranges::find_if(visited_, is_near) - visited_.begin());
    const int factions = std::popcount(leaders_around(shades, size, pixel) & fighters_of(world.rules()));
    const Rank rank{factions > 1, visits_ago, factions, shades[index].heat};
    if (!best || rank > best->first) best = {rank, cell};
  }
  if (!best) return std::nullopt;
  visited_.push_front(best->second);
  visited_.resize(std::min(visited_.size(), remembered_visits));

  const Place rough{best->second.x + 0.5, best->second.y + 0.5};
  if (const auto front =
          std::get<0>(best->first) ? front_near(world, rough, 2 * std::min(scale, most_searched_scale)) : std::nullopt)
    return Find{inside(world, *front), true};
  // The action may be a lone glider in a corner of that pixel.
  const Rect pixel = intersection(extent, square_around(best->second, scale));
  const int finer = std::clamp(scale / 64, ground_side, max_scale);
  const Summary summary = world.summarise(pixel, finer);
  Point busiest;
  for (int y = 0; y < summary.size().height; ++y) {
    for (int x = 0; x < summary.size().width; ++x) {
      if (summary.activity(x, y) > summary.activity(busiest.x, busiest.y)) busiest = {x, y};
    }
  }
  return Find{Place{1.0 * pixel.x, 1.0 * pixel.y} + Place{busiest.x + 0.5, busiest.y + 0.5} * finer};
}

bool Follower::try_spaceship(const World& world, const Placement& object) {
  const Rect box = living_box(object.cells);
  if (box.empty() || has_b0(world.rules())) return false;
  const Identity identity = Identifier(world.rules()).identify(object.cells, {1024, 1000});
  if (identity.kind != Identity::Kind::spaceship) return false;
  name_ = "a spaceship, " + identity.speed();
  place_ = {object.corner.x + box.x + box.width / 2.0, object.corner.y + box.y + box.height / 2.0};
  velocity_ = Place{1.0 * identity.displacement.x, 1.0 * identity.displacement.y} / identity.period;
  generation_ = world.generation();
  radius_ = std::max(identity.box.width, identity.box.height) / 2 + 2;
  return true;
}

Follower::Follower(const World& world, std::optional<Rect> selection, Point pointed, Rect view) {
  if (selection) {
    check_identifiable(selection->size());
    if (try_spaceship(world, {whole_objects(world, *selection).cells, selection->corner()})) return;
    throw InputError("The selection is no spaceship. Ctrl+I tells what it is, and Esc drops it.");
  }
  const Rect near = square_around(pointed, pointed_ship_reach);
  std::vector<Placement> objects = objects_of(whole_objects(world, near).cells);
  for (Placement& object : objects) object.corner = {object.corner.x + near.x, object.corner.y + near.y};
  const auto distance = [&](const Placement& object) {
    return -clearance({pointed.x, pointed.y, 1, 1}, moved(Rect::of(object.cells.size()), object.corner));
  };
  const auto nearest = std::ranges::min_element(objects, {}, distance);
  if (nearest != objects.end() && distance(*nearest) <= pointing_reach && try_spaceship(world, *nearest)) return;

  const int reach = std::clamp(std::max(view.width, view.height) / 2, following_reach, 2048);
  const auto front = front_near(world, {view.x + view.width / 2.0, view.y + view.height / 2.0}, reach);
  if (!front)
    throw InputError(
        "There is nothing to follow here. Point at a spaceship or select one, or press N to find a front.");
  name_ = "a front";
  place_ = *front;
}

std::optional<Place> Follower::locate(const World& world) {
  if (!velocity_) {
    const std::optional<Place> front = front_near(world, place_, following_reach);
    // Moving only part of the way, and not for a small change, keeps the camera calm.
    if (front && (*front - place_).length() > 1.5 * ground_side)
      place_ = inside(world, place_ + (*front - place_) * 0.25);
    return front ? std::optional(place_) : std::nullopt;
  }
  const Place place = inside(world, place_ + *velocity_ * static_cast<double>(world.generation() - generation_));
  if (std::max(std::abs(place.x), std::abs(place.y)) > max_range) return std::nullopt;
  const bool is_there = !living_box(read_around(world, square_around(cell_of(place), radius_))).empty();
  return is_there ? std::optional(place) : std::nullopt;
}

}  // namespace warlife::viewer
