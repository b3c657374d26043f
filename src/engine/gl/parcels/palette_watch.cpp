#include "engine/gl/parcels/palette_watch.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/gl/kernel/plan.hpp"
#include "engine/gl/kernel/strips.hpp"

namespace warlife::gl {
namespace {

/// In a smaller world, the further dispatches and their barriers cost more than small palettes save.
constexpr std::int64_t least_cells_on_gpu = 1 << 26;
constexpr std::int64_t least_cells_in_software = 1 << 22;

/// Of the dense kernel's work, what the sorted one would have. They differ since a change of kernel may need a compile.
constexpr double share_to_start = 0.65;
constexpr double share_to_stop = 0.85;

/// Roughly, in units of the work for one faction.
double work_for(int factions) { return factions == 1 ? 1 : 1.7 * factions; }

/// How much longer all factions take in a sorted kernel, for laps and notes. The more programs come before theirs,
/// the less that one is tuned.
double cost_of_sorting(const SmallPalettes& palettes) { return palettes.families.size() == 1 ? 1.33 : 2; }

/// A window is a row of samples, each about as large as a parcel with its margins.
constexpr int windows = 16;
constexpr int samples_in_window = 4;
constexpr int sample_side = parcel_width + 2 * halo_rows;

constexpr double most_share_of_time = 0.002;

/// The factions that live in a pixel.
FactionSet factions_in(std::span<const std::uint32_t> counts) {
  FactionSet present = 0;
  for (std::size_t index = 0; index < counts.size(); ++index) present |= counts[index] != 0 ? 2U << index : 0;
  return present;
}

}  // namespace

PaletteWatch::PaletteWatch(const WorldParams& params, const SlabLayout& layout, const Tuning& tuning) {
  const std::int64_t least_cells = tuning.shape == GlShape::gpu ? least_cells_on_gpu : least_cells_in_software;
  const bool may_repay = tuning.palettes.value_or(params.size.area() >= least_cells);
  if (!may_repay || layout.slab_rows < halo_rows || !can_sort(params.rules)) return;
  wants_sorting_ = tuning.palettes.has_value();
  if (!tuning.palettes) palettes_.emplace(params.rules);
}

void PaletteWatch::look(const Engine& world) {
  if (!palettes_ || Clock::now() < next_look_) return;
  finish();  // the wait for earlier passes is no cost of looking
  const auto start = Clock::now();
  const Size size = world.params().size;
  const Size window{std::min(samples_in_window * sample_side, size.width), std::min(sample_side, size.height)};
  const double work_for_all = work_for(world.params().rules.size());
  double sorted_work = 0;
  double dense_work = 0;
  for (int index = 0; index < windows; ++index) {
    // Steps by these irrational shares of the sides spread the windows evenly.
    places_seen_ = (places_seen_ + 1) % 1'000'000;
    const auto along = [&](double step, int room) {
      return static_cast<int>(std::fmod(places_seen_ * step, 1) * room);
    };
    const Summary samples =
        world.summarise({along(0.7548777, size.width - window.width), along(0.5698403, size.height - window.height),
                         window.width, window.height},
                        sample_side);
    for (int x = 0; x < samples.size().width; ++x) {
      const FactionSet palette = palettes_->closed(factions_in(samples.counts(x, 0)));
      if (palette == 0) continue;
      const bool is_small = palettes_->family_of(palette) < std::ssize(palettes_->families);
      sorted_work += is_small ? work_for(std::popcount(palette)) : cost_of_sorting(*palettes_) * work_for_all;
      dense_work += work_for_all;
    }
  }
  if (sorted_work < share_to_start * dense_work) wants_sorting_ = true;
  if (sorted_work > share_to_stop * dense_work) wants_sorting_ = false;
  next_look_ = start + std::chrono::duration_cast<Clock::duration>((Clock::now() - start) / most_share_of_time);
}

}  // namespace warlife::gl
