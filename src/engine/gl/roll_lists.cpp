// Spontaneous births on the device.
//
// Hits are rare, so the step kernel does not roll for each cell. Before each dispatch, shaders/rolls.comp finds the
// hits of the coming generations, and links each into the list of every strip and iteration that it can affect.
// `heads_` has the first link of each list; a link in `links_` is the number of the next one, and the hit. In each
// iteration a strip then reads one head, which is nearly always empty.
//
// The heads are never cleared as a whole. That is exact because every list is read, and emptied, by its strip: a hit
// wakes the strip's tile, and a kernel with rolls has no strips outside the world.

#include "engine/gl/roll_lists.hpp"

#include "core/cells/rectangles.hpp"

namespace warlife::gl {

RollLists::RollLists(const RuleSet& rules) : rolls_(rolls_of(rules)) {
  for (const SpontaneousRolls& chance : rolls_) tables_.push_back(Buffer::of(chance.misses()));
}

void RollLists::roll(Gpu& gpu, const WorldParams& params, const SlabLayout& layout, const KernelShape& shape,
                     const Strips& strips, const Occupancy& occupancy, int slab, int first, int count) {
  if (rolls_.empty()) return;
  // Room for twice the expected links, and for 128 hits more that each go to the most strips that one can.
  const int reach = shape.depth - 1;
  const int most_links_per_hit = 9 * 2 * (2 + 2 * reach / strips.height);
  const double expected = count * hits_per_strip(shape, strips.height, hits_per_cell(params.rules));
  const int capacity = static_cast<int>(2 * expected) + 128 * most_links_per_hit;
  heads_.reserve(std::int64_t{count} * (strips.height + 2 * shape.depth));
  links_.reserve_scratch(std::int64_t{2} * capacity, gpu.has_noise());
  status_.set(0, 1, 0);

  // The cells that can affect these strips. Only a run within one row that stays clear of the seam is narrowed.
  const int last = first + count - 1;
  const int top = layout.top(slab) + first / strips.per_row * strips.height;
  const int bottom = layout.top(slab) + std::min((last / strips.per_row + 1) * strips.height, layout.rows(slab));
  int left = first % strips.per_row * 32 * shape.words - reach;
  int right = (last % strips.per_row + 1) * 32 * shape.words + reach;
  if (first / strips.per_row != last / strips.per_row || left < 0 || right > params.size.width) {
    left = 0;
    right = params.size.width;
  }

  Settings settings = strips.settings(layout, slab, first, count);
  occupancy.describe(settings);
  settings.set_seed(params.seed);
  settings.u_generation_low = static_cast<int>(params.generation + 1);
  settings.u_generation_high = static_cast<int>((params.generation + 1) >> 32);
  settings.u_strip_words = shape.words;
  settings.u_wraps = static_cast<int>(params.edges == Edges::wrap);
  settings.u_capacity = capacity;
  settings.u_left = left;
  settings.u_right = right;
  params.for_each_piece_of_rows(top - reach, bottom + reach, [&](int y, int world_y, int rows) {
    settings.u_top = world_y;
    settings.u_bottom = world_y + rows;
    settings.u_shift = y - world_y - layout.top(slab);
    for (std::size_t index = 0; index < rolls_.size(); ++index) {
      const int bits = rolls_[index].side_bits();
      const auto squares = [=](int start, int end) { return std::int64_t{((end - 1) >> bits) - (start >> bits) + 1}; };
      settings.u_faction = rolls_[index].faction();
      settings.u_side_bits = bits;
      gpu.rolls().run(squares(left, right) * squares(world_y, world_y + rows) * shape.depth,
                      {&heads_, &links_, &status_, &occupancy.stamps(), &tables_[index]}, settings);
    }
  });
}

}  // namespace warlife::gl
