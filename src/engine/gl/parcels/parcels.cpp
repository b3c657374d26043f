#include "engine/gl/parcels/parcels.hpp"

#include "core/arithmetic.hpp"

namespace warlife::gl {
namespace {

/// `Lists` starts with two dispatches' arguments, each followed by a length.
constexpr int list_header_words = 8;

constexpr std::uint32_t unknown_signature = ~0U;

}  // namespace

void Parcels::begin_pass(const Kernel& kernel, const Strips& strips, Size world) {
  const Format format = kernel.fronts ? Format{strips.columns, strips.rows, kernel.shape.depth} : Format{};
  if (format == format_) return;
  if (kernel.fronts) {
    for (Buffer* signatures : {&source_, &target_}) {
      signatures->reserve(std::int64_t{2} * format.columns * ceil_div(world.height, format.rows));
      signatures->set(0, signatures->words(), unknown_signature);
    }
    empty_lists_ = Buffer::of(std::vector<std::uint32_t>{0, 1, 1, 0, 0, 1, 1, 0});
  }
  format_ = format;
}

void Parcels::step(const Kernel& kernel, const Strips& strips, World world, Settings settings) {
  const Fronts& fronts = *kernel.fronts;
  const FrontWork work =
      front_work(fronts.shape, kernel.shape.depth, settings.u_planes, strips.rows, settings.u_strips);
  scratch_.reserve_scratch(work.scratch_words, kernel.gpu->has_noise());
  lists_.reserve_scratch(list_header_words + std::int64_t{2} * settings.u_strips, kernel.gpu->has_noise());
  lists_.copy_from(empty_lists_, 0, 0, list_header_words);
  settings.u_lone_factions = static_cast<int>(fronts.lone_factions);
  settings.u_homeland_group = kernel.shape.group_size;
  settings.u_front_group = fronts.shape.group_size * fronts.shape.words / parcel_words;
  settings.u_most_front_groups = work.most_groups;
  fronts.sort.dispatch(settings.u_strips, {nullptr, nullptr, nullptr, &world.stamps, &lists_, &target_, &source_},
                       settings);
  barrier_before_indirect();
  const Program::Buffers buffers = {&world.source, &world.target, &world.tallies, &world.stamps,
                                    &lists_,       &target_,      &scratch_};
  // The fronts take longest, so a GPU can fill in beside them with homelands.
  fronts.program.dispatch_indirect(lists_, list_header_words / 2, buffers, settings);
  kernel.program.dispatch_indirect(lists_, 0, buffers, settings);
  barrier();
}

void Parcels::touch(Rect rect) {
  if (format_.margin == 0 || rect.empty()) return;
  const int left = rect.x / parcel_width;
  const int columns = ceil_div(rect.right(), parcel_width) - left;
  for (std::int64_t row = rect.y / format_.rows; row < ceil_div(rect.bottom(), format_.rows); ++row)
    source_.set(2 * (row * format_.columns + left), std::int64_t{2} * columns, unknown_signature);
}

}  // namespace warlife::gl
