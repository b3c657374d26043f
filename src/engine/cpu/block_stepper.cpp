// Steps one block through all the generations of a pass.
//
// The block is copied into a BlockBuffer, in the palette of its kernel and with a halo as wide as the pass is deep.
// Each generation is computed from one buffer into the other, halo included, and the valid part of the halo shrinks by
// one cell:
//
//     generation 0     hhh|block|hhh
//     generation 1      hh|block|hh
//     generation 3        |block|
//
// So neighbouring blocks never wait for each other, at the price of computing the halo twice. The kernel counts as it
// steps; the counts of halo cells go to a place that nobody reads. Spontaneous births are added after each generation,
// cell by cell. At the end the block is stored, and each of its tiles is reported as empty or not, and where it has
// changed.
//
// The buffers are never cleared. Outside the valid part of the halo they hold anything, and nothing may depend on it.

#include "engine/cpu/block_stepper.hpp"

#include <algorithm>
#include <array>

#include "core/cells/rectangles.hpp"

namespace warlife::cpu {

namespace {

std::int64_t largest(const BlockFormats& formats, std::int64_t BlockFormat::*words) {
  return std::max(formats.single.*words, formats.mixed.*words);
}

}  // namespace

std::int64_t BlockStepper::bytes(const BlockFormats& formats) {
  return 8 * (2 * largest(formats, &BlockFormat::buffer_words) + 2 * largest(formats, &BlockFormat::plane_words));
}

BlockStepper::BlockStepper(const BlockFormats& formats)
    : memory_(2 * largest(formats, &BlockFormat::buffer_words)), births_(largest(formats, &BlockFormat::plane_words)) {}

void BlockStepper::begin_pass(int depth, int factions) {
  pass_counts_.once.assign(depth * factions, 0);
  pass_counts_.repeating.assign(depth * factions, 0);
}

void BlockStepper::make_room(int depth) {
  counts_.assign(depth * tiles_.height * (tiles_.width + 1) * factions_, 0);
  discarded_.resize(std::max<std::size_t>(discarded_.size(), (tiles_.width + 1) * factions_));
  const std::int64_t state = (kernel_->format.largest.width + 1) * kernel_->column_state_words;
  if (state > state_.size()) state_ = AlignedWords(state);
  const std::int64_t words = std::max(kernel_->whole->work_words(), kernel_->ragged->work_words());
  if (words <= work_.size()) return;
  work_ = AlignedWords(words);
  std::fill_n(work_.data() + ones_vector * kernel_->format.words, kernel_->format.words, ~std::uint64_t{0});
}

void BlockStepper::step(const Pass& pass, Rect tiles, PaletteKernel kernel) {
  kernel_ = kernel.kernel;
  palette_ = kernel.palette;
  living_ = palette_ & all_factions(pass.params.rules.size());
  factions_ = std::popcount(living_);
  tiles_ = tiles;
  block_ = pass.source.grid().cells(tiles);
  if (kernel_ == nullptr) {
    before_ = {};
    return store(pass);
  }
  spans_world_ = block_.width == pass.params.size.width;
  first_counted_ = std::clamp(pass.params.rows().first_counted - block_.y, 0, block_.height);
  end_counted_ = std::clamp(pass.params.rows().end_counted - block_.y, 0, block_.height);
  const BlockFormat& format = kernel_->format;
  const std::int64_t stride = std::int64_t{tiles.width + 1} * format.words;
  const auto buffer = [&](std::uint64_t* memory, int planes) {
    return BlockBuffer{memory + halo_rows * stride, stride, format.plane_words, planes};
  };
  before_ = buffer(memory_.data(), planes_of(palette_));
  after_ = buffer(memory_.data() + format.buffer_words, planes_of(palette_));
  make_room(pass.depth);

  if (pass.tuning.noise) fill_buffers_with_noise();
  before_.load(pass.source, palette_, pass.params.edges, block_, pass.depth);
  const bool has_hits = (pass.hits.factions() & palette_) != 0;
  const bool stays_empty = !pass.has_births_from_nothing && !has_hits;
  const bool skips_rows = stays_empty && pass.tuning.takes(Shortcut::empty_rows);
  living_top_ = -pass.depth;
  living_bottom_ = block_.height + pass.depth;
  has_side_halos_ = !spans_world_;
  if (has_side_halos_ && stays_empty && pass.tuning.takes(Shortcut::empty_sides))
    leave_out_empty_sides(cells_that_matter(pass, pass.depth), pass.depth);
  for (int generation = 0; generation < pass.depth; ++generation) {
    if (pass.params.edges == Edges::dead) before_.clear_outside(pass.params.size, block_, pass.depth - generation);
    if (skips_rows && generation % 2 == 0) leave_out_empty_rows(cells_that_matter(pass, pass.depth - generation));
    --living_top_;
    ++living_bottom_;
    step_generation(pass, generation);
    if (has_hits) add_spontaneous_births(pass, generation);
    std::swap(before_, after_);
  }
  if (const std::optional<Point> cell = pass.tuning.on_block ? pass.tuning.on_block(block_) : std::nullopt)
    before_.word(cell->x - block_.x, cell->y - block_.y) ^= std::uint64_t{1} << (cell->x & 63);
  store(pass);
}

void BlockStepper::fill_buffers_with_noise() {
  for (const BlockBuffer& buffer : {before_, after_}) {
    for (int plane = 0; plane < buffer.planes; ++plane)
      fill_with_noise({buffer.row(-halo_rows, plane), buffer.row(block_.height + halo_rows, plane)});
  }
  work_.fill_with_noise(fixed_vectors * kernel_->format.words);
}

/// The cells that can still affect the block, but for copies of its own from across the seam.
Rect BlockStepper::cells_that_matter(const Pass& pass, int generations_left) const {
  const Rect reach = grown(Rect::of(block_.size()), generations_left);
  if (pass.params.edges == Edges::dead)
    return intersection(reach, moved(Rect::of(pass.params.size), {-block_.x, -block_.y}));
  return spans_world_ ? Rect{0, reach.y, block_.width, reach.height} : reach;
}

/// Exact if empty space stays empty, and no cell lives within `depth` of either side: the cells just beyond the sides
/// are then empty until the last generation. They must be so in both buffers, since nothing will write them.
void BlockStepper::leave_out_empty_sides(Rect matters, int depth) {
  for (const int side : {0, block_.width}) {
    if (!before_.is_empty(intersection(matters, {side - depth, matters.y, 2 * depth, matters.height}))) return;
  }
  has_side_halos_ = false;
  after_.clear_rows(matters.y, matters.bottom());
}

/// Exact if empty space stays empty: life then spreads by at most a row a generation. Outside the living rows, the
/// cells that matter must be empty in both buffers, since only some of them will be written.
void BlockStepper::leave_out_empty_rows(Rect matters) {
  const auto is_row_empty = [&](int y) { return before_.is_empty({matters.x, y, matters.width, 1}); };
  const int top = living_top_ = std::max(living_top_, matters.y);
  const int bottom = living_bottom_ = std::max(top, std::min(living_bottom_, matters.bottom()));
  while (living_top_ < living_bottom_ && is_row_empty(living_top_)) ++living_top_;
  while (living_top_ < living_bottom_ && is_row_empty(living_bottom_ - 1)) --living_bottom_;
  after_.clear_rows(top, living_top_);
  after_.clear_rows(living_bottom_, bottom);
}

/// The populations of a tile that may go to sleep are reported with it. Those of the others are summed first.
void BlockStepper::store(const Pass& pass) {
  const auto add_tallies = [&](int column, int row, std::vector<std::uint64_t>& sums) {
    const std::uint32_t* own = counts(0, column, row);
    const std::ptrdiff_t generations_apart = tiles_.height * (tiles_.width + 1) * factions_;
    for (int tally = 0; tally < factions_; ++tally) {
      for (int generation = 0; generation < pass.depth; ++generation)
        sums[generation * factions_ + tally] += own[generation * generations_apart + tally];
    }
  };
  block_tallies_.assign(pass.depth * factions_, 0);
  const PlaneView cells = before_.view(palette_);
  pass.source.grid().for_each_tile(block_, [&](int column, int row, Rect part) {
    pass.target.write(column, row, cells.moved((part.x - block_.x) / 64, part.y - block_.y));
    Tiles::Outcome outcome{pass.target.factions(column, row) == 0,
                           pass.target.changes(pass.source, column, row, pass.depth), living_};
    if (outcome.changes == 0 && pass.tiles.keeps_populations() && factions_ > 0) {
      tile_tallies_.assign(block_tallies_.size(), 0);
      add_tallies(column - tiles_.x, row - tiles_.y, tile_tallies_);
      tallies_to_populations(tile_tallies_, factions_);
      outcome.populations = tile_tallies_;
    } else {
      add_tallies(column - tiles_.x, row - tiles_.y, block_tallies_);
    }
    pass.tiles.report(column, row, outcome, pass_counts_);
  });
  tallies_to_populations(block_tallies_, factions_);
  for_each_faction(living_, [&](int state, int faction) {
    for (int generation = 0; generation < pass.depth; ++generation) {
      pass_counts_.once[generation * pass.params.rules.size() + faction - 1] +=
          static_cast<std::int64_t>(block_tallies_[generation * factions_ + state - 1]);
    }
  });
}

/// Goes a row of tiles at a time, so that a column finds the cache lines that it shares with the one before.
void BlockStepper::step_generation(const Pass& pass, int generation) {
  const int halo = pass.depth - 1 - generation;
  const int unroll = kernel_->unroll;
  const int tile_height = kernel_->format.tile.height;
  if (pass.tuning.noise) state_.fill_with_noise();
  // The kernel needs two rows before its sums are right, and a row's left halo is stored at the end of the row above.
  const int lead = round_up(halo + (spans_world_ ? 2 : 3), unroll);
  const int reached_top = round_down(living_top_ - 1, unroll);
  const int reached_bottom = round_up(living_bottom_, unroll);
  int next_row = std::max(-lead, reached_top - round_up(2, unroll));
  const auto step = [&](int end, std::uint32_t* tallies) {
    const int top = next_row;
    const int rows = std::min(end, reached_bottom) - top;
    if (rows <= 0) return;
    if (spans_world_ && pass.params.edges == Edges::wrap) before_.wrap_sides(block_.width, top + 1, rows);
    step_rows(top, rows, halo > 0 && has_side_halos_, tallies);
    next_row += rows;
  };
  if (const int top = next_row; top > -lead) {
    // What these rows give is wrong, down to the left halo of the next row, which is stored at the end of the last.
    step(reached_top, discarded_.data());
    after_.clear_rows(top, reached_top + 1);
  }
  step(0, discarded_.data());
  for (int row = 0; row < tiles_.height; ++row) {
    const int top = row * tile_height;
    const int bottom = std::min(top + tile_height, block_.height);
    step(std::clamp(first_counted_, top, bottom), discarded_.data());
    step(std::clamp(end_counted_, top, bottom), counts(generation, 0, row));
    step(bottom, discarded_.data());
  }
  step(block_.height + round_up(halo, unroll), discarded_.data());
}

void BlockStepper::step_rows(int top, int rows, bool with_halos, std::uint32_t* tallies) {
  const Kernel& kernel = *kernel_;
  const BlockFormat& format = kernel.format;
  const auto run = [&](const ColumnKernel& code, int first, int end) {
    if (first >= end) return;
    code.run({before_.row(top + 1) + first * format.words, after_.row(top) + first * format.words, 8 * before_.stride,
              rows, end - first, tallies + first * factions_, state_.data() + first * kernel.column_state_words,
              work_.data()});
  };
  const auto run_ragged = [&](int first, int end, int cells) {
    for (int word = 0; word < format.words; ++word)
      work_.data()[mask_vector * format.words + word] = low_bits(cells - 64 * word);
    run(*kernel.ragged, first, end);
  };
  const int columns = tiles_.width + static_cast<int>(with_halos);
  const int spare_cells = block_.width % format.tile.width;
  const int whole = spare_cells == 0 ? columns : tiles_.width - 1;
  if ((block_.height | first_counted_ | end_counted_) % kernel.unroll == 0) {
    run(*kernel.whole, 0, whole);
  } else {
    run_ragged(0, whole, format.tile.width);
  }
  if (spare_cells != 0) run_ragged(whole, columns, spare_cells);
}

/// A faction that the palette lacks has no hit here, or the planner had added it.
void BlockStepper::add_spontaneous_births(const Pass& pass, int generation) {
  const WorldParams& params = pass.params;
  const int halo = pass.depth - 1 - generation;
  const int side_halo = spans_world_ ? 0 : halo;
  const Rect reach{-side_halo, -halo, block_.width + 2 * side_halo, block_.height + 2 * halo};
  for_each_faction(living_, [&](int state, int faction) {
    if (has_bit(pass.hits.factions(), faction))
      pass.hits.find(params, faction, generation, {block_.x, block_.y}, reach, births_.hits(state));
  });
  if (pass.tuning.noise) births_.fill_with_noise();
  const auto born =
      births_.add(before_, after_, reach, {0, first_counted_, block_.width, end_counted_ - first_counted_});
  for_each_faction(living_, [&](int state, int faction) {
    pass_counts_.once[generation * params.rules.size() + faction - 1] += born[state];
  });
}

}  // namespace warlife::cpu
