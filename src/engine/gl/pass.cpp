#include "engine/gl/pass.hpp"

#include <algorithm>

namespace warlife::gl {
namespace {

/// In a smaller world a timer finds only what starting a dispatch takes. The worlds of a kernel's check must be among
/// those, since a timed dispatch takes none of the shortcuts that they are there to try.
constexpr std::int64_t least_timed_cells = 1 << 18;

}  // namespace

Pass::Pass(DeviceWorld& world, const WorldParams& params, Gpu& gpu, const Kernel& kernel, KernelRecord& record,
           const Tuning& tuning, std::int64_t most_generations)
    : world_(world),
      params_(params),
      gpu_(gpu),
      kernel_(kernel),
      record_(record),
      tuning_(tuning),
      shape_(kernel.plan.shape()) {
  shape_.depth = static_cast<int>(std::min<std::int64_t>(shape_.depth, most_generations));
  const SlabLayout& layout = world.slabs.layout();
  const double operations = record.speed->operations_per_dispatch();
  strips_ = kernel.sorting ? cut_parcels(kernel.plan, shape_.depth, layout, operations, tuning)
                           : cut_strips(shape_, kernel.plan.programs.front().word_operations, layout,
                                        hits_per_cell(params.rules), operations, tuning);
  world.slabs.refresh_halos(gpu, shape_.depth, shape_.ragged);
  world.parcels.begin_pass(kernel, strips_, world.slabs);
}

int Pass::rows_queued() const {
  return std::min(params_.size.height,
                  world_.slabs.layout().top(slab_) + first_strip_ / strips_.per_row * strips_.height);
}

void Pass::queue_dispatch() {
  const int in_slab = strips_.in_slab(world_.slabs.layout(), slab_);
  const int count = std::min(strips_.per_dispatch, in_slab - first_strip_);
  const double operations = count * strips_.operations;
  if (shape_.kind == GlShape::gpu && params_.size.area() >= least_timed_cells) {
    record_.speed->dispatch(operations, [&](bool is_timed) { queue_strips(count, is_timed); });
  } else {
    queue_strips(count, false);
  }
  world_.pacer.queued(record_.speed->time_for(operations));
  first_strip_ += count;
  if (first_strip_ < in_slab) return;
  first_strip_ = 0;
  ++slab_;
}

/// A dispatch that the Speedometer times takes no shortcut, so that the next ones are sized for a busy world.
void Pass::queue_strips(int count, bool is_timed) {
  const SlabLayout& layout = world_.slabs.layout();
  Settings settings = strips_.settings(layout, slab_, first_strip_, count);
  world_.occupancy.describe(settings);
  settings.u_halo_rows = world_.slabs.halo_in_use();
  settings.u_counts_start = world_.counts.generations() * params_.rules.size();
  settings.u_first_counted = params_.rows().first_counted - layout.top(slab_);
  settings.u_end_counted = params_.rows().end_counted - layout.top(slab_);
  settings.u_all_awake =
      static_cast<int>(is_timed || kernel_.plan.births_from_empty || !tuning_.takes(Shortcut::empty_tiles));
  settings.u_all_factions = static_cast<int>(is_timed);
  settings.u_whole_parcels = static_cast<int>(!tuning_.takes(Shortcut::palette_sides));
  const Parcels::World buffers{world_.slabs.source(slab_), world_.slabs.target(slab_), world_.counts.buffer(),
                               world_.occupancy.stamps()};
  if (kernel_.sorting) return world_.parcels.step(kernel_, strips_, buffers, settings);

  RollLists& rolls = world_.roll_lists;
  rolls.roll(gpu_, params_, layout, shape_, strips_, world_.occupancy, slab_, first_strip_, count);
  kernel_.programs.front().dispatch(
      count, {&buffers.source, &buffers.target, &buffers.populations, &buffers.stamps, rolls.heads(), rolls.links()},
      settings);
  if (params_.rules.has_chance()) barrier();  // before the lists are filled again
}

void Pass::end() {
  world_.slabs.swap();
  world_.occupancy.end_pass();
  world_.parcels.end_pass();
  world_.counts.end_pass(shape_.depth);
}

}  // namespace warlife::gl
