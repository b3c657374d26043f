#include "world/identify/objects.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <unordered_map>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/rules/states.hpp"
#include "engine/engine.hpp"
#include "world/explanation.hpp"
#include "world/world_access.hpp"

namespace warlife {
namespace {

struct LivingCell {
  Point at;
  int state;
};

/// Empties the object that has this living cell, and returns its cells.
std::vector<LivingCell> take_object(Patch& cells, Point first) {
  std::vector<LivingCell> object;
  const auto take = [&](int x, int y) {
    const int state = cells.get(x, y);
    if (state == 0) return;
    object.push_back({{x, y}, state});
    cells.set(x, y, 0);
  };
  take(first.x, first.y);
  for (std::size_t next = 0; next < object.size();) {
    const Point at = object[next++].at;
    const Rect near = intersection(Rect::of(cells.size()), grown({at.x, at.y, 1, 1}, object_reach));
    for (int y = near.y; y < near.bottom(); ++y) {
      for (int x = near.x; x < near.right(); ++x) take(x, y);
    }
  }
  return object;
}

}  // namespace

std::vector<Placement> objects_of(Patch cells) {
  std::vector<Placement> objects;
  for (int y = 0; y < cells.size().height; ++y) {
    std::vector<int> starts;
    for_each_run(cells, y, [&](int x, int, int) { starts.push_back(x); });
    for (const int x : starts) {
      const std::vector<LivingCell> object = take_object(cells, {x, y});
      Rect box;
      for (const LivingCell& cell : object) box = hull(box, {cell.at.x, cell.at.y, 1, 1});
      if (box.empty()) continue;
      Patch own(box.size(), cells.capacity());
      for (const LivingCell& cell : object) own.set(cell.at.x - box.x, cell.at.y - box.y, cell.state);
      objects.push_back({own, box.corner()});
    }
  }
  return objects;
}

WholeObjects whole_objects(const World& world, Rect rect) {
  Patch around = read_around(world, grown(rect, object_reach));
  const Rect inside{object_reach, object_reach, rect.width, rect.height};
  int left_out = 0;
  for (int y = 0; y < around.size().height; ++y) {
    const bool passes_inside = y >= inside.y && y < inside.bottom();
    for (int x = 0; x < around.size().width; ++x) {
      if (passes_inside && x == inside.x) x = inside.right();
      const auto is_inside = [&](const LivingCell& cell) { return inside.contains({cell.at.x, cell.at.y, 1, 1}); };
      left_out += std::ranges::any_of(take_object(around, {x, y}), is_inside) ? 1 : 0;
    }
  }
  return {crop(around, inside), left_out};
}

// A world is watched for some generations, as lists of cells, so that the space between its objects costs nothing.
// The places where any cell lived in that time fall into trails that are out of each other's reach. The cells of one
// trail have thus behaved as if they were alone, and if they have come back in any place, they are an object that
// repeats. Each object then moves along a straight line, so whether two can ever meet is a matter of arithmetic.

namespace {

/// Limits the living cells of all the phases that are kept.
constexpr std::uint64_t most_ash_cells = 1 << 23;

constexpr int no_trail = -1;

/// The number of the trail that each place is on.
using TrailNumbers = std::unordered_map<std::int64_t, int>;

std::int64_t trail_key(int x, int y) { return std::int64_t{y} * 4 * max_range + x; }

/// Gives the number to a place, and to every place that can be reached from it.
void mark_trail(TrailNumbers& trails, Point first, int number) {
  trails.at(trail_key(first.x, first.y)) = number;
  for (std::vector<Point> open = {first}; !open.empty();) {
    const Rect near = grown({open.back().x, open.back().y, 1, 1}, object_reach);
    open.pop_back();
    for (int y = near.y; y < near.bottom(); ++y) {
      for (int x = near.x; x < near.right(); ++x) {
        const auto found = trails.find(trail_key(x, y));
        if (found == trails.end() || found->second != no_trail) continue;
        found->second = number;
        open.push_back({x, y});
      }
    }
  }
}

/// A stretch of time, in generations.
struct Encounter {
  double first;
  double last = std::numeric_limits<double>::infinity();

  /// Keeps only the time in which something that moves from 0 at this speed is between two places.
  void narrow(double speed, double low, double high) {
    if (speed != 0) {
      first = std::max(first, std::min(low / speed, high / speed));
      last = std::min(last, std::max(low / speed, high / speed));
    } else if (low > 0 || high < 0) {
      last = -1;
    }
  }
};

}  // namespace

Ash::Cells Ash::cells_of(const World& world) {
  Cells cells;
  for_each_occupied_part(WorldAccess::engine(world), range_of(world.size(), world.edges()), [&](Rect part) {
    const Patch patch = world.read(part);
    for (int y = 0; y < part.height; ++y) {
      for_each_run(patch, y, [&](int start, int length, int state) {
        for (int x = start; x < start + length; ++x) cells.push_back({part.y + y, part.x + x, state});
      });
    }
  });
  std::ranges::sort(cells);
  return cells;
}

/// For each trail, its own cells in each phase.
std::vector<std::vector<Ash::Cells>> Ash::split_by_trail(const std::vector<Cells>& phases) {
  TrailNumbers numbers;
  for (const Cells& cells : phases) {
    for (const Cell& cell : cells) numbers.try_emplace(trail_key(cell.x, cell.y), no_trail);
  }
  std::vector<std::vector<Cells>> trails;
  for (std::size_t phase = 0; phase < phases.size(); ++phase) {
    for (const Cell& cell : phases[phase]) {
      const int& number = numbers.at(trail_key(cell.x, cell.y));
      if (number == no_trail) {
        mark_trail(numbers, {cell.x, cell.y}, static_cast<int>(trails.size()));
        trails.emplace_back(phases.size());
      }
      trails[number][phase].push_back(cell);
    }
  }
  return trails;
}

std::optional<Ash::Object> Ash::as_object(std::vector<Cells> phases) {
  const Cells& first = phases.front();
  for (std::size_t period = 1; period < phases.size() && !first.empty() && !phases[period].empty(); ++period) {
    const Point shift{phases[period][0].x - first[0].x, phases[period][0].y - first[0].y};
    const auto shifted = [&](const Cell& cell) { return Cell{cell.y + shift.y, cell.x + shift.x, cell.state}; };
    if (!std::ranges::equal(first, phases[period], {}, shifted)) continue;
    phases.resize(period);
    Rect box;
    for (const Cells& cells : phases) {
      for (const Cell& cell : cells) box = hull(box, {cell.x, cell.y, 1, 1});
    }
    return Object{std::move(phases), shift, hull(box, moved(box, {-shift.x, -shift.y}))};
  }
  return std::nullopt;
}

std::optional<Ash> Ash::find(World& world, int most_generations) {
  const History::Row populations = world.history().latest();
  const std::uint64_t population = std::reduce(populations.begin(), populations.end());
  Ash ash;
  ash.first_generation_ = world.generation();
  std::vector<Cells> phases;
  // A short watch is tried first, since long trails are more likely to cross.
  for (ash.watched_ = 4; ash.watched_ <= most_generations; ash.watched_ *= 2) {
    if (population * ash.watched_ > most_ash_cells) break;
    while (std::ssize(phases) <= ash.watched_) {
      if (!phases.empty()) world.advance(1);
      phases.push_back(cells_of(world));
    }
    std::vector<std::vector<Cells>> trails = split_by_trail(phases);
    ash.objects_.clear();
    for (std::vector<Cells>& trail : trails) {
      if (std::optional<Object> object = as_object(std::move(trail))) ash.objects_.push_back(std::move(*object));
    }
    if (ash.objects_.size() == trails.size()) return ash;
  }
  return std::nullopt;
}

bool Ash::Object::keeps_pace_with(const Object& other) const {
  return displacement.x * other.period() == other.displacement.x * period() &&
         displacement.y * other.period() == other.displacement.y * period();
}

bool Ash::may_collide(const Object& one, const Object& other) const {
  // These two have been seen in all the phases that they will ever be in together.
  if (one.keeps_pace_with(other) && std::lcm(one.period(), other.period()) <= watched_) return false;
  const auto gain = [&](int Point::*axis) {
    return 1.0 * (one.displacement.*axis) / one.period() - 1.0 * (other.displacement.*axis) / other.period();
  };
  const Rect target = grown(other.reach, object_reach);
  Encounter encounter{static_cast<double>(watched_)};
  encounter.narrow(gain(&Point::x), target.x - one.reach.right(), target.right() - one.reach.x);
  encounter.narrow(gain(&Point::y), target.y - one.reach.bottom(), target.bottom() - one.reach.y);
  return encounter.first <= encounter.last;
}

bool Ash::may_collide() const {
  for (const Object& ship : objects_) {
    if (ship.displacement == Point{}) continue;
    const auto is_in_the_way = [&](const Object& other) { return may_collide(ship, other); };
    if (std::ranges::any_of(objects_, is_in_the_way)) return true;
  }
  return false;
}

bool Ash::scatters() const {
  return std::ranges::any_of(objects_, [&](const Object& object) { return !object.keeps_pace_with(objects_.front()); });
}

std::optional<int> Ash::common_period(std::int64_t most) const {
  std::int64_t period = 1;
  for (const Object& object : objects_) {
    period = std::lcm(period, object.period());
    if (period > most) return std::nullopt;
  }
  return static_cast<int>(period);
}

/// Where the objects would be if they had always been there.
Ash::Cells Ash::cells_at(std::int64_t generation) const {
  const auto since = static_cast<int>(generation - first_generation_);
  Cells cells;
  for (const Object& object : objects_) {
    const int periods = round_down(since, object.period()) / object.period();
    for (const Cell& cell : object.phases[wrap(since, object.period())])
      cells.push_back({cell.y + periods * object.displacement.y, cell.x + periods * object.displacement.x, cell.state});
  }
  std::ranges::sort(cells);
  return cells;
}

std::int64_t Ash::settle(World& world, std::span<const std::int64_t> populations) const {
  // The populations show how far back the ash can go at most, so only a few generations have their cells compared.
  std::map<int, std::vector<std::int64_t>> cycles;  // by period, the cells of all such objects in each phase
  const FactionSet fighters = fighters_of(world.rules());
  for (const Object& object : objects_) {
    std::vector<std::int64_t>& cycle = cycles[object.period()];
    cycle.resize(object.period());
    const auto is_alive = [&](const Cell& cell) { return has_bit(fighters, cell.state); };
    for (int phase = 0; phase < object.period(); ++phase)
      cycle[phase] += std::ranges::count_if(object.phases[phase], is_alive);
  }
  const auto population_at = [&](std::int64_t generation) {
    std::int64_t population = 0;
    for (const auto& [period, cycle] : cycles)
      population += cycle[wrap(static_cast<int>(generation - first_generation_), period)];
    return population;
  };
  std::int64_t earliest = first_generation_;
  while (earliest > 0 && populations[earliest - 1] == population_at(earliest - 1)) --earliest;
  world.advance(earliest);
  while (world.generation() < first_generation_ && cells_of(world) != cells_at(world.generation())) world.advance(1);
  return world.generation();
}

}  // namespace warlife
