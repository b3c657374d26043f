#include "viewer/model/watch/charter.hpp"

#include <algorithm>

namespace warlife::viewer {
namespace {

/// A chart has at most this many past milestones, the newest; and as many coming events.
constexpr std::size_t most_milestones = 200;

/// The chart reaches ahead to an event unless the past would then be a sliver of it.
std::int64_t reach_ahead(const History& history) {
  return history.last_generation() +
         std::max<std::int64_t>(3000, 4 * (history.last_generation() - history.first_generation()));
}

}  // namespace

void PopulationChart::catch_up(Timeline& timeline) {
  const History& history = timeline.world().history();
  const std::int64_t rewritten = timeline.take_rewritten();
  series_.forget_from(rewritten);
  milestone_finder_.forget_from(rewritten);
  is_complete_ = series_.catch_up(history);
  milestone_finder_.catch_up(history, series_.last_generation());
}

std::shared_ptr<const Chart> PopulationChart::chart(const Timeline& timeline, const Request::ChartView& view) {
  if (view.columns == 0) return nullptr;
  const World& world = timeline.world();
  const History& history = world.history();
  const std::int64_t now = history.last_generation();
  const bool has_gone_back = timeline.furthest_generation() > now && furthest_;

  std::vector<Milestone> marks(
      milestones().end() - static_cast<std::ptrdiff_t>(std::min(most_milestones, milestones().size())),
      milestones().end());
  GenerationRange whole{history.first_generation(), std::max(now, timeline.furthest_generation())};
  for (Milestone& coming :
       coming_milestones(world.rules(), world.events().first(std::min(most_milestones, world.events().size())))) {
    if (coming.generation <= reach_ahead(history))
      whole.last = std::max(whole.last, coming.generation + (coming.generation - whole.first) / 4);
    marks.push_back(std::move(coming));
  }
  if (has_gone_back) {
    std::ranges::copy_if(furthest_->milestones, std::back_inserter(marks),
                         [&](const Milestone& mark) { return mark.generation > now && !mark.is_event; });
  }
  std::ranges::stable_sort(marks, {}, &Milestone::generation);

  GenerationRange range = view.range.value_or(whole);
  range.last = std::clamp(range.last, whole.first, whole.last);
  range.first = std::clamp(range.first, whole.first, range.last);
  const GenerationRange past{std::min(range.first, now), std::min(range.last, now)};
  const auto columns =
      static_cast<int>(static_cast<double>(view.columns) * static_cast<double>(past.last - past.first + 1) /
                       static_cast<double>(range.last - range.first + 1));
  auto made = std::make_shared<const Chart>(
      Chart{range, whole, now, series_.series(history, past.first, past.last, std::max(1, columns)), history.members(),
            std::move(marks), has_gone_back ? furthest_ : nullptr, is_complete_});
  if (!has_gone_back) furthest_ = made;
  return made;
}

}  // namespace warlife::viewer
