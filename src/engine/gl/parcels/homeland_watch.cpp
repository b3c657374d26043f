#include "engine/gl/parcels/homeland_watch.hpp"

#include <algorithm>
#include <cmath>

#include "engine/gl/kernel/kernel.hpp"
#include "engine/gl/kernel/strips.hpp"

namespace warlife::gl {
namespace {

/// In a smaller world, the further dispatches and their barriers cost more than homelands save.
constexpr std::int64_t least_cells_on_gpu = 1 << 26;
constexpr std::int64_t least_cells_in_software = 1 << 22;

/// A front costs about a third more when it is sorted, and a change of kernel may need a compile.
constexpr double share_to_start = 0.65;
constexpr double share_to_stop = 0.4;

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

bool can_sort(const RuleSet& rules) {
  const bool empty_stays_empty = !rules.has_chance() && closed_palette(rules, 0) == 0;
  return rules.size() > 1 && empty_stays_empty && homeland_factions(rules) != 0;
}

HomelandWatch::HomelandWatch(const WorldParams& params, const SlabLayout& layout, const Tuning& tuning) {
  if (!can_sort(params.rules) || layout.slab_rows < halo_rows) return;
  wants_sorting_ = tuning.palettes.value_or(false);
  const std::int64_t least_cells = tuning.shape == GlShape::gpu ? least_cells_on_gpu : least_cells_in_software;
  if (!tuning.palettes && params.size.area() >= least_cells) lone_factions_ = homeland_factions(params.rules);
}

void HomelandWatch::look(const Engine& world) {
  if (lone_factions_ == 0 || Clock::now() < next_look_) return;
  finish();  // the wait for earlier passes is no cost of looking
  const auto start = Clock::now();
  const Size size = world.params().size;
  const Size window{std::min(samples_in_window * sample_side, size.width), std::min(sample_side, size.height)};
  int homelands = 0;
  int living = 0;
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
      const FactionSet present = factions_in(samples.counts(x, 0));
      living += static_cast<int>(present != 0);
      homelands += static_cast<int>(std::has_single_bit(present) && (present & lone_factions_) != 0);
    }
  }
  if (homelands > share_to_start * living) wants_sorting_ = true;
  if (homelands < share_to_stop * living) wants_sorting_ = false;
  next_look_ = start + std::chrono::duration_cast<Clock::duration>((Clock::now() - start) / most_share_of_time);
}

}  // namespace warlife::gl
