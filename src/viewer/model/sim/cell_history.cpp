// Engines keep no record of when a cell changed, so the answer is worked out on demand, for one cell.
//
// A sample is a copy of the cells at a recent moment. A cell's state n generations later depends only on the cells
// within n of it: the base of its light cone. last_change() steps that base n times with the reference's rules, one
// cell narrower on each side every time, and notes when the middle cell last changed.
//
// origin() searches backwards from now. It looks at the journal's events in the current generation, then at the
// generations since the sample before, and repeats from that sample's moment until it finds a change or runs out of
// samples.

#include "viewer/model/sim/cell_history.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/limits.hpp"
#include "core/random/spontaneous_rolls.hpp"
#include "core/text.hpp"
#include "engine/reference/reference_rules.hpp"
#include "world/lens.hpp"

namespace warlife::viewer {
namespace {

constexpr int sample_side = 4096;
constexpr std::size_t most_samples = 4;

/// What an event did to a cell, as the start of a sentence; empty if it left the cell alone. `alive` is the cell's
/// state now.
std::string_view effect_on_cell(const Journal::Entry& entry, const World& world, Point cell, bool alive) {
  for (const Placement& pattern : entry.event.patterns) {
    const Rect place = checked_place(pattern, world.size(), world.edges());
    if (!place.contains({cell.x, cell.y, 1, 1})) continue;
    if (pattern.mode != Placement::Mode::replace && pattern.cells.get(cell.x - place.x, cell.y - place.y) == 0)
      continue;
    if (!alive) return "Erased";
    return entry.scheduled ? "Placed by the scenario" : "Painted";
  }
  if (!entry.event.fill) return {};
  if (entry.event.fill->density == 0) return "Cleared";
  return alive ? "Set by the random fill" : "Left empty by the random fill";
}

/// The spontaneous hits on each cell of a rectangle, row by row, in the step that makes `generation`.
std::vector<reference::Rolls> rolls_in(Rect area, const std::vector<SpontaneousRolls>& by_faction, const World& world,
                                       std::int64_t generation) {
  std::vector<reference::Rolls> rolls(area.size().area());
  for_each_hit_in(area, by_faction, world, generation,
                  [&](Point cell, int faction) { rolls[cell.y * area.width + cell.x].add(faction); });
  return rolls;
}

}  // namespace

void CellHistory::ensure_sample(const World& world, Moment now, std::int64_t generations, Point focus) {
  const Size size = world.size();
  Rect rect = Rect::of(size);
  if (world.edges() == Edges::unbounded) {
    constexpr int side = sample_side / 2;
    rect = {round_down(focus.x - side / 2, 512), round_down(focus.y - side / 2, 512), side + 512, side + 512};
    rect = intersection(rect, range_of(size, Edges::unbounded));
  } else if (size.area() > std::int64_t{sample_side} * sample_side) {
    // The corner snaps to a grid, so that a small move of the focus does not need a new sample.
    rect = {0, 0, std::min(size.width, sample_side), std::min(size.height, sample_side)};
    rect.x = std::clamp(focus.x - rect.width / 2, 0, size.width - rect.width) / 512 * 512;
    rect.y = std::clamp(focus.y - rect.height / 2, 0, size.height - rect.height) / 512 * 512;
    rect = intersection({rect.x, rect.y, rect.width + 512, rect.height + 512}, Rect::of(size));
  }
  const Sample* serving = sample_for({now.generation + generations, now.entry});
  if (serving != nullptr && serving->rect == rect) return;
  if (serving != nullptr) samples_.clear();
  if (samples_.size() == most_samples) samples_.pop_front();
  samples_.push_back({now, world.rules(), rect, world.read(rect)});
}

const CellHistory::Sample* CellHistory::sample_for(Moment moment) const {
  const Sample* oldest = nullptr;
  for (const Sample& sample : samples_) {
    const std::int64_t age = moment.generation - sample.moment.generation;
    if (sample.moment.entry != moment.entry || age <= 0 || age > reach) continue;
    if (oldest == nullptr || sample.moment.generation < oldest->moment.generation) oldest = &sample;
  }
  return oldest;
}

bool CellHistory::covers(Moment now) const { return sample_for(now) != nullptr; }

std::optional<Patch> CellHistory::cone_base(const Sample& sample, const World& world, Point cell, int radius) {
  Patch base({2 * radius + 1, 2 * radius + 1}, sample.rules.highest_state());
  bool known = true;
  for_each_part({cell.x - radius, cell.y - radius, 2 * radius + 1, 2 * radius + 1}, world.size(), world.edges(),
                [&](Point offset, Rect part) {
                  known = known && sample.rect.contains(part);
                  if (known)
                    copy_cells(sample.cells, {part.x - sample.rect.x, part.y - sample.rect.y, part.width, part.height},
                               base, offset);
                });
  return known ? std::optional(std::move(base)) : std::nullopt;
}

std::optional<CellHistory::Change> CellHistory::last_change(const Sample& sample, const World& world, Point cell,
                                                            Patch base) {
  const std::vector<SpontaneousRolls> by_faction = rolls_of(sample.rules);
  std::optional<Change> change;
  std::int64_t generation = sample.moment.generation;
  for (int radius = base.size().width / 2 - 1; radius >= 0; --radius) {
    const Rect area{cell.x - radius, cell.y - radius, 2 * radius + 1, 2 * radius + 1};
    const std::vector<reference::Rolls> rolls = rolls_in(area, by_faction, world, ++generation);
    const Rect inside = world.edges() == Edges::dead ? intersection(area, Rect::of(world.size())) : area;
    Patch next(area.size(), sample.rules.highest_state());
    for (int y = inside.y - area.y; y < inside.bottom() - area.y; ++y) {
      for (int x = inside.x - area.x; x < inside.right() - area.x; ++x) {
        const auto at = [&](int right, int down) { return base.get(x + right, y + down); };
        const int normal = reference::normal_step(
            sample.rules, at(1, 1), {at(0, 0), at(1, 0), at(2, 0), at(0, 1), at(2, 1), at(0, 2), at(1, 2), at(2, 2)});
        const int state = reference::with_rolls(at(1, 1), normal, rolls[y * area.width + x]);
        next.set(x, y, state);
        if (x == radius && y == radius && state != at(1, 1)) change = {generation, at(1, 1), state != normal};
      }
    }
    base = std::move(next);
  }
  return change;
}

std::string CellHistory::origin(const World& world, Moment now, const Journal& journal, Point cell) const {
  const auto [faction, stage] = world.rules().kind_of(world.read({cell.x, cell.y, 1, 1}).get(0, 0));
  if (stage > 0) return "It has died, and is fading.";
  const bool alive = faction != 0;
  const char* const being = !alive ? "Empty" : world.rules().faction(faction).rule.is_wall ? "There" : "Alive";
  const auto when = [](std::string_view what, std::int64_t generation) {
    return fmt::format("{} at generation {}.", what, with_commas(generation));
  };
  for (Moment moment = now;;) {
    for (; moment.entry >= 0 && journal.at(moment.entry).event.generation == moment.generation;
         moment.entry = journal.at(moment.entry).parent) {
      const Journal::Entry& entry = journal.at(moment.entry);
      if (const std::string_view what = effect_on_cell(entry, world, cell, alive); !what.empty())
        return when(what, moment.generation);
      if (!alive && entry.event.change == Event::Change::remove)
        return when("Empty since a faction was removed", moment.generation);
    }
    if (moment.generation == world.history().first_generation())
      return alive ? "There from the start." : "Empty from the start.";
    const Sample* sample = sample_for(moment);
    auto base = sample == nullptr
                    ? std::nullopt
                    : cone_base(*sample, world, cell, static_cast<int>(moment.generation - sample->moment.generation));
    if (!base && moment.generation == now.generation) return std::string(unknown);
    if (!base) return fmt::format("{} since generation {} or before.", being, with_commas(moment.generation));
    if (const auto change = last_change(*sample, world, cell, std::move(*base))) {
      if (!alive) {
        const CellKind was = sample->rules.kind_of(change->before);
        return when(sample->rules.faction(was.faction).name + (was.stage == 0 ? " died here" : " faded away here"),
                    change->generation);
      }
      return when(change->spontaneous ? "Born spontaneously" : "Born", change->generation);
    }
    moment = sample->moment;
  }
}

}  // namespace warlife::viewer
