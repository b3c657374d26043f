#include "engine/gl/parcels/parcels.hpp"

#include "core/arithmetic.hpp"

namespace warlife::gl {
namespace {

// shaders/parcels.glsl describes the lists.
constexpr std::int64_t head_words = 4;
constexpr std::int64_t entry_words = 2;

constexpr std::uint32_t any_faction = ~0U;

}  // namespace

void Parcels::begin_pass(const Kernel& kernel, const Strips& strips, const Slabs& slabs) {
  if (!kernel.sorting) {
    format_ = {};
    return;
  }
  const SlabLayout& layout = slabs.layout();
  if (const Format format{strips.per_row, strips.height, kernel.plan.shape().depth}; format != format_)
    reformat(format, layout.size);
  for (int slab = 0; slab < layout.slabs() && lacks_notes_; ++slab) {
    const int parcels = strips.in_slab(layout, slab);
    kernel.sorting->note.run(parcels, {&slabs.source(slab), &source_notes_}, strips.settings(layout, slab, 0, parcels));
  }
  lacks_notes_ = false;
}

void Parcels::reformat(Format format, Size world) {
  for (Buffer* notes : {&source_notes_, &target_notes_}) {
    notes->reserve(std::int64_t{note_zones} * format.columns * ceil_div(world.height, format.rows));
    notes->set(0, notes->words(), any_faction);
  }
  std::vector<std::uint32_t> heads;
  for (std::size_t list = 0; list < scratch_.size(); ++list) heads.insert(heads.end(), {0, 1, 1, 0});
  empty_heads_ = Buffer::of(heads);
  format_ = format;
  lacks_notes_ = true;
}

void Parcels::step(const Kernel& kernel, const Strips& strips, World world, Settings settings) {
  const KernelPlan& plan = kernel.plan;
  const auto lists = static_cast<int>(plan.programs.size());
  settings.u_most_lap_groups = most_lap_groups(plan, strips.height, settings.u_strips);
  for (int list = 0; list < lists; ++list) {
    if (!plan.walks_in_laps(plan.programs[list])) continue;
    settings.u_lists_in_laps |= 1 << list;
    scratch_.at(list).reserve_scratch(
        settings.u_most_lap_groups * scratch_words_of_group(plan, plan.programs[list], strips.height),
        kernel.gpu->has_noise());
  }
  lists_.reserve_scratch(lists * (head_words + entry_words * settings.u_strips), kernel.gpu->has_noise());
  lists_.copy_from(empty_heads_, 0, 0, lists * head_words);
  kernel.sorting.value().sort.dispatch(
      settings.u_strips, {nullptr, nullptr, nullptr, &world.stamps, &lists_, &target_notes_, &source_notes_}, settings);
  barrier_before_indirect();
  // The larger palettes take longest, so a GPU can fill in beside them with the smaller.
  for (int list = lists - 1; list >= 0; --list) {
    const Buffer* scratch = has_bit(settings.u_lists_in_laps, list) ? &scratch_.at(list) : nullptr;
    kernel.programs[list].dispatch_indirect(
        lists_, list * head_words,
        {&world.source, &world.target, &world.populations, &world.stamps, &lists_, &target_notes_, scratch}, settings);
  }
  barrier();
}

void Parcels::touch(Rect rect) {
  if (format_.margin == 0 || rect.empty()) return;
  lacks_notes_ = true;
  const Point first{rect.x / parcel_width, rect.y / format_.rows};
  const Size parcels{ceil_div(rect.right(), parcel_width) - first.x, ceil_div(rect.bottom(), format_.rows) - first.y};
  source_notes_.set({note_zones * first.x, first.y, note_zones * parcels.width, parcels.height},
                    note_zones * format_.columns, any_faction);
}

}  // namespace warlife::gl
