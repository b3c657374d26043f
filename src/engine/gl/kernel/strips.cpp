#include "engine/gl/kernel/strips.hpp"

#include <algorithm>
#include <cmath>

#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"
#include "core/os/machine.hpp"

namespace warlife::gl {
namespace {

/// llvmpipe silently ends an invocation's loops after 65,535 iterations in all, and each hit is an iteration.
constexpr double most_hits_per_strip = 4000;

/// Keeps a dispatch's lists of hits well within the 16 MiB that GL promises a buffer.
constexpr double most_hits_per_dispatch = 500'000;
constexpr int most_lists_per_dispatch = 1 << 22;

/// The rows of all the parcels in a dispatch. Smaller lists leave too many lanes of their last groups idle.
constexpr int rows_per_software_thread = 1 << 18;

/// The parcels that a group which walks in laps may take, one after another, well within llvmpipe's limit on loops.
int most_parcels_of_group(const KernelPlan& plan, int rows) {
  const int depth = plan.shape().depth;
  int most = 1 << 12;
  for (const ProgramPlan& program : plan.programs) {
    if (!plan.walks_in_laps(program)) continue;
    const KernelShape& shape = program.shape;
    const int in_row = shape.cellwise ? 1 + 5 * (shape.words + 1) * shape.depth : 1;
    const int iterations = (ceil_div(depth, shape.depth) * in_row + 3 + max_planes) * (rows + 2 * depth);
    most = std::min(most, std::clamp(40'000 / iterations, 1, 32) * shape.group_size * shape.words / parcel_words);
  }
  return most;
}

/// As many as keep a device busy, so that their scratch memory stays small.
int enough_lap_groups(const KernelShape& shape) {
  return shape.kind == GlShape::gpu ? ceil_div(enough_strips_on_gpu, shape.group_size) : available_processors();
}

}  // namespace

int Strips::in_slab(const SlabLayout& layout, int slab) const { return per_row * ceil_div(layout.rows(slab), height); }

Settings Strips::settings(const SlabLayout& layout, int slab, int first, int count) const {
  Settings settings = layout.settings(slab);
  settings.u_depth = depth;
  settings.u_first_strip = first;
  settings.u_strips = count;
  settings.u_strip_columns = per_row;
  settings.u_strip_rows = height;
  settings.u_word_bits = 32;
  return settings;
}

int operations_per_word(const KernelShape& shape, const Circuit& circuit) {
  constexpr int operations_per_cell = 130;
  return shape.cellwise ? 32 * operations_per_cell : circuit.gate_count() + 20;
}

double hits_per_strip(const KernelShape& shape, int rows, double hits_per_cell) {
  const int halos = 2 * (shape.depth - 1);
  return hits_per_cell * shape.depth * (32 * shape.words + halos) * (rows + halos);
}

bool suits_rolls(const KernelShape& shape, Size world, double hits_per_cell) {
  return hits_per_cell == 0 || (std::min(world.width, world.height) >= shape.depth &&
                                hits_per_strip(shape, shape.depth, hits_per_cell) <= most_hits_per_strip);
}

Strips cut_strips(const KernelShape& shape, int word_operations, const SlabLayout& layout, double hits_per_cell,
                  double dispatch_operations, const Tuning& tuning) {
  const bool gpu = shape.kind == GlShape::gpu;
  const int enough = gpu ? enough_strips_on_gpu : 2 * shape.group_size * available_processors();
  const int grain = shape.group_in_one_row ? shape.group_size : 1;
  Strips strips;
  strips.depth = shape.depth;
  strips.per_row = round_up(ceil_div(layout.size.width, 32 * shape.words), grain);

  // Tall strips waste the least on their halos, but there must be enough of them.
  const auto count = [&](int rows) { return std::int64_t{strips.per_row} * ceil_div(layout.rows(0), rows); };
  strips.height = gpu ? 64 : tile_side;
  while (strips.height > 4 * shape.depth && count(strips.height) < enough) strips.height /= 2;

  // Software devices have no timer; a dispatch takes them some 10 ms. On a GPU, heavy circuits get short strips.
  const double operations = gpu ? dispatch_operations : 1e8 * available_processors();
  const double per_iteration = (shape.words + 1.0) * (word_operations * shape.depth + (gpu ? 0 : 400 * layout.planes));
  while (gpu && strips.height > 4 * shape.depth && per_iteration * strips.height * enough > 4 * operations)
    strips.height /= 2;
  strips.height = std::min(tuning.strip_rows != 0 ? tuning.strip_rows : strips.height, layout.slab_rows);
  while (strips.height > 1 && hits_per_strip(shape, strips.height, hits_per_cell) > most_hits_per_strip)
    strips.height /= 2;

  const int iterations = strips.height + 2 * shape.depth;
  strips.operations = per_iteration * iterations;
  double most = std::clamp(operations / strips.operations, 0.5 * enough, 1.0 * max_groups * shape.group_size);
  if (hits_per_cell > 0) {
    const double by_hits = most_hits_per_dispatch / hits_per_strip(shape, strips.height, hits_per_cell);
    most = std::min({most, by_hits, static_cast<double>(most_lists_per_dispatch) / iterations});
  }
  const int together = gpu ? shape.group_size : enough / 2;  // so that all threads finish together
  int whole = static_cast<int>(most);
  if (whole >= together) whole = whole / together * together;
  // Even shares, so that a slab does not end with a dispatch too small to fill the device.
  const int in_slab = strips.in_slab(layout, 0);
  whole = std::min(whole, round_up(ceil_div(in_slab, ceil_div(in_slab, whole)), together));
  strips.per_dispatch = round_up(tuning.strips_per_dispatch != 0 ? tuning.strips_per_dispatch : whole, grain);
  return strips;
}

Strips cut_parcels(const KernelPlan& plan, int depth, const SlabLayout& layout, double dispatch_operations,
                   const Tuning& tuning) {
  const ProgramPlan& largest = plan.programs.back();
  const bool gpu = largest.shape.kind == GlShape::gpu;
  Strips parcels;
  parcels.depth = depth;
  parcels.per_row = ceil_div(layout.size.width, parcel_width);
  // Many factions have many fronts, and lower parcels follow those more closely.
  parcels.height = gpu ? 32 : (plan.programs.size() > 3 ? 64 : 128);
  if (tuning.strip_rows != 0) parcels.height = std::max(tuning.strip_rows, halo_rows);
  parcels.height = std::min(parcels.height, layout.slab_rows);
  const int ring_words = parcel_words + parcel_words / largest.shape.words;
  parcels.operations = 1.0 * ring_words * largest.word_operations * depth * (parcels.height + 2 * depth);

  double most = 1.0 * rows_per_software_thread / parcels.height * available_processors();
  if (gpu) {
    const int without_more_scratch = enough_lap_groups(largest.shape) * most_parcels_of_group(plan, parcels.height);
    const int in_most_groups = max_groups * largest.shape.group_size / parcel_words;
    most = std::min<double>(std::max(dispatch_operations / parcels.operations, 0.5 * enough_strips_on_gpu),
                            std::min(without_more_scratch, in_most_groups));
  }
  const int in_slab = parcels.in_slab(layout, 0);
  const int even_share = ceil_div(in_slab, ceil_div(in_slab, static_cast<int>(most)));
  parcels.per_dispatch = tuning.strips_per_dispatch != 0 ? tuning.strips_per_dispatch : even_share;
  return parcels;
}

int most_lap_groups(const KernelPlan& plan, int rows, int parcels) {
  const int groups = std::max(enough_lap_groups(plan.shape()), ceil_div(parcels, most_parcels_of_group(plan, rows)));
  return std::min(groups, ceil_div(parcels * parcel_words, plan.shape().group_size));
}

std::int64_t scratch_words_of_group(const KernelPlan& plan, const ProgramPlan& program, int rows) {
  const KernelShape& shape = program.shape;
  const int row_words = round_up(planes_for(program.factions) * (shape.words + 1), 4);
  return std::int64_t{shape.group_size} * row_words * (rows + 2 * plan.shape().depth + shape.depth);
}

}  // namespace warlife::gl
