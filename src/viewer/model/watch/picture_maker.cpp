// There are four pictures: the map, the inspected cell, the chart, and the overview of the whole world. Each has a
// Slot, which records the view and the version of the world that the picture last showed, and how long it took to make.
//
// A picture is made again when its view or the world has changed. It is made on the simulation's thread, at the cost of
// stepping, so while the world runs each picture must then wait a multiple of its own cost. The map waits twice its
// cost, and so takes at most a third of the time; in the costlier views a seventh, unless the world has time to
// spare; in a fast-forward far less. The wait is shorter when the view has changed, since the user is then waiting for
// the result.
//
// A huge world that runs is drawn from a Sketch, which bounds that cost. A view that has a past takes a fifth picture
// now and then, of the whole world, so that it knows what has happened out of view.

#include "viewer/model/watch/picture_maker.hpp"

#include <algorithm>

#include "core/cells/rectangles.hpp"
#include "world/world_access.hpp"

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

namespace {

// In texels.
constexpr double overview_side = 256;
constexpr double memory_side = 1024;

constexpr std::int64_t most_cells_to_remember_paused = 1 << 28;

/// For each picture. With the painting, it leaves room for over 20 of them a second.
constexpr Seconds sketching_time{0.005};

}  // namespace

template <class Subject, class Make>
void PictureMaker::refresh(Slot<Subject>& slot, const Subject& view, Version version, double wait_factor,
                           double new_view_wait_factor, Make make) {
  if (slot.view == view && slot.version == version) return;
  const auto start = Clock::now();
  const auto due = slot.end + std::chrono::duration_cast<Clock::duration>(
                                  slot.cost * (slot.view == view ? wait_factor : new_view_wait_factor));
  if (start < due) {
    next_due_ = std::min(due, next_due_.value_or(due));
    return;
  }
  make();
  slot = {view, version, Clock::now(), Clock::now() - start};
}

void PictureMaker::make_map(Runner& runner, Request::MapView view, Version version, bool is_preview, Report& report) {
  report.followed_place = runner.locate_followed();
  // What is followed may have outrun the camera, which will jump there when this map arrives.
  if (const std::optional<Place> place = report.followed_place) {
    const Rect area = view.area;
    Place ahead = *place - Place{area.x + area.width / 2.0, area.y + area.height / 2.0};
    if (report.edges == Edges::wrap)
      ahead = {std::remainder(ahead.x, report.size.width), std::remainder(ahead.y, report.size.height)};
    if (ahead.length() > std::min(area.width, area.height) / 2.0)
      view.area = grown(moved(area, {static_cast<int>(ahead.x), static_cast<int>(ahead.y)}), area.width / 4);
  }
  const World& world = runner.world();
  Painter& painter = runner.painter();
  painter.view = view.view;
  painter.theme = view.theme;
  if (version.entry != map_.version.entry || version.revision != map_.version.revision) lens_ = {};
  const std::optional<Sketch::Renewal> last_renewal = std::exchange(map_renewal_, std::nullopt);
  Aids aids{.whole = &whole_painter_, .marks_fighting = true};
  if (version.generation > world.generation()) {
    lens_.aim(world, view.area, version.generation);
    aids.lens = &lens_;
    report.map = std::make_shared<const Map>(draw_map(world, view.area, 1, painter, aids));
  } else if (is_preview) {
    aids.sketch = &sketch_;
    map_renewal_ = sketch_.renew(WorldAccess::engine(world), pieces_of(world, view.area, view.scale), view.scale,
                                 sketching_time, needs_past(view.view));
    if (view != map_.view || !last_renewal || last_renewal->version != map_renewal_->version)
      report.map = std::make_shared<const Map>(draw_map(world, view.area, view.scale, painter, aids));
  } else {
    report.map = std::make_shared<const Map>(draw_map_to_show(world, view.area, view.scale, painter, aids));
  }
  runner.driver().show(version.generation);
  report.generation = version.generation;
}

Map PictureMaker::draw_whole(const World& world, double side, Painter& painter, bool is_preview) {
  const Rect extent = world.extent();
  const int scale = scale_for(side / std::max(extent.width, extent.height), world.edges());
  if (!is_preview || scale == 1) return draw_map(world, extent, scale, painter);
  sketch_.renew(WorldAccess::engine(world), {&extent, 1}, scale, sketching_time, needs_past(painter.view));
  return draw_map(world, extent, scale, painter, {.sketch = &sketch_});
}

/// Generations a second, averaged over the last second, or over the last few steps of a slow world.
double PictureMaker::rate(const Runner& runner) {
  const auto now = Clock::now();
  const std::int64_t generation = runner.world().generation();
  if (!runner.driver().is_moving() || (!progress_.empty() && generation < progress_.back().second)) progress_.clear();
  if (!runner.driver().is_moving()) return 0;
  if (progress_.empty() || generation != progress_.back().second) progress_.emplace_back(now, generation);
  while (progress_.size() > 3 && now - progress_[1].first > Seconds(1)) progress_.pop_front();
  if (progress_.size() < 2) return 0;
  return static_cast<double>(generation - progress_.front().second) /
         Seconds(progress_.back().first - progress_.front().first).count();
}

void PictureMaker::update(Runner& runner, const Request& request, Report& report) {
  next_due_.reset();
  runner.describe(report);
  if (runner.document() == nullptr || runner.is_seeking()) return;
  Timeline& timeline = runner.timeline();
  const World& world = timeline.world();
  if (world_number_ != runner.world_number()) {
    *this = {};
    world_number_ = runner.world_number();
    populations_.emplace(world.history().first_generation());
    report.map = report.overview = nullptr;
    report.inspection = nullptr;
    report.chart = nullptr;
  }
  // Reading the history costs little beside making it, so it is never put off.
  populations_->catch_up(timeline);
  if (!populations_->is_complete()) next_due_ = Clock::now();
  report.milestones = populations_->milestones().size();
  if (report.milestones > 0) report.last_milestone = populations_->milestones().back();
  report.generations_per_second = rate(runner);
  if (request.world_number != world_number_ || (runner.driver().flickers() && world.generation() % 2 != 0)) return;

  // `busy` scales the waits, so that they vanish while the world is paused.
  const Version version{world.generation(), timeline.now().entry, runner.revision()};
  const bool is_preview = runner.driver().shows_previews();
  if (!is_preview) sketch_ = {};
  if (const Version old = std::exchange(sketched_, version);
      old.entry != version.entry || old.revision != version.revision)
    sketch_.outdate();
  Version previewed = version;
  if (is_preview) previewed.rows_ahead = WorldAccess::engine(world).rows_ahead();
  const double busy = runner.driver().is_moving() ? 1 : 0;
  const double hurried = runner.driver().is_fast_forwarding() ? 10 : 1;
  const bool is_map_preview = is_preview && request.map.scale > 1;
  const double map_wait = request.map.view == View::factions || runner.driver().has_time_to_spare() ? 2 : 6;
  Version shown = version;
  shown.generation = runner.driver().generation_to_show(Seconds(request.frame_seconds));
  refresh(map_, request.map, is_map_preview ? previewed : shown, map_wait * hurried * busy, busy,
          [&] { make_map(runner, request.map, shown, is_map_preview, report); });
  if (map_renewal_ && !map_renewal_->is_complete) {
    map_.version.generation = -1;
    next_due_ = next_due_.value_or(Clock::now());
  }
  shown.generation = runner.driver().shown();
  shown.is_ahead = shown.generation > world.generation();
  refresh(inspection_, request.inspected, shown, 10 * busy, busy, [&] {
    const auto& cell = request.inspected;
    const Lens* const lens = cell && shown.generation > world.generation() && lens_.shows(*cell) ? &lens_ : nullptr;
    report.inspection = !cell ? nullptr
                              : std::make_shared<const Inspection>(Inspection{
                                    *cell, lens != nullptr ? shown.generation : world.generation(), world.rules(),
                                    explain(world, *cell, lens),
                                    lens != nullptr ? std::string(CellHistory::unknown) : timeline.origin(*cell)});
  });
  refresh(chart_, request.chart, version, 20 * busy, busy,
          [&] { report.chart = populations_->chart(timeline, request.chart); });
  if (report.chart && !report.chart->is_complete) chart_.version = {};
  // The overview waits even while the world is paused, so that it does not hold up the next stroke on a huge world.
  refresh(overview_, request.map.theme, previewed, 5 + 35 * busy, 0, [&] {
    report.extent = world.extent();
    Painter painter;
    painter.theme = request.map.theme;
    report.overview = std::make_shared<const Map>(draw_whole(world, overview_side, painter, is_preview));
  });
  if (!needs_past(request.map.view)) {
    whole_painter_ = {};
    memory_ = {};
    return;
  }
  // An exact picture of a huge world would hold up the next stroke.
  if (busy == 0 && world.edges() != Edges::unbounded && world.size().area() > most_cells_to_remember_paused) return;
  refresh(memory_, request.map.view, previewed, 5 + 10 * hurried * busy, 0, [&] {
    whole_painter_.view = request.map.view;
    draw_whole(world, memory_side, whole_painter_, is_preview);
  });
}

}  // namespace warlife::viewer
