#include "engine/cpu/block_stepper.hpp"

#include <algorithm>

#include "core/strips.hpp"

namespace warlife::cpu {

std::int64_t BlockStepper::bytes(const BlockFormat& format) {
  return 8 * (2 * format.sheet_words + format.plane_words);
}

BlockStepper::BlockStepper(const BlockFormat& format)
    : format_(format), memory_(bytes(format) / 8), discarded_((format.largest.width + 1) * max_factions) {
  claimed_words_.reserve(format.plane_words);
}

void BlockStepper::fit(const Kernel& kernel, int depth) {
  counts_.resize(std::max<std::size_t>(counts_.size(),
                                       (format_.largest.area() + format_.largest.height) * depth * kernel.factions));
  const std::int64_t state = (format_.largest.width + 1) * kernel.column_state_words;
  if (state > state_.size()) state_ = AlignedWords(state);
  const std::int64_t words = std::max(kernel.whole->work_words(), kernel.ragged->work_words());
  if (words <= work_.size()) return;
  work_ = AlignedWords(words);
  std::fill_n(work_.data() + ones_vector * format_.words, format_.words, ~std::uint64_t{0});
}

void BlockStepper::step(const Pass& pass, Rect tiles) {
  tiles_ = tiles;
  block_ = pass.tiles.cells(tiles);
  const std::int64_t stride = std::int64_t{tiles.width + 1} * format_.words;
  const auto sheet = [&](int number, int planes) {
    return Sheet{memory_.data() + number * format_.sheet_words + margin_rows * stride, stride, format_.plane_words,
                 planes};
  };
  before_ = sheet(0, format_.planes);
  after_ = sheet(1, format_.planes);
  claimed_ = sheet(2, 1);

  factions_ = pass.kernel.factions;
  std::fill(counts_.data(), counts(pass.depth, 0, 0), 0);

  before_.load(pass.source, pass.state.edges, block_, pass.depth);
  for (int generation = 0; generation < pass.depth; ++generation) {
    if (pass.state.edges == Edges::dead) before_.seal(pass.state.size, block_, pass.depth - generation);
    step_generation(pass, generation);
    roll(pass, generation);
    std::swap(before_, after_);
  }
  before_.store(pass.target, block_);

  for (int row = tiles.y; row < tiles.bottom(); ++row) {
    for (int column = tiles.x; column < tiles.right(); ++column) {
      const std::span<std::uint32_t> tallies = pass.tiles.tallies(column, row);
      const std::uint32_t* own = counts(0, column - tiles.x, row - tiles.y);
      const std::ptrdiff_t generation_apart = counts(1, 0, 0) - counts(0, 0, 0);
      for (int tally = 0; tally < factions_; ++tally) {
        for (int generation = 0; generation < pass.depth; ++generation)
          tallies[generation * factions_ + tally] = own[generation * generation_apart + tally];
      }
      const bool empty = std::ranges::max(tallies.last(factions_)) == 0;
      pass.tiles.report(column, row, empty, before_.equals(pass.source, block_, pass.tiles.cells({column, row, 1, 1})));
    }
  }
}

/// Goes a row of tiles at a time, so that a column finds the cache lines that it shares with the one before.
void BlockStepper::step_generation(const Pass& pass, int generation) {
  const int margin = pass.depth - 1 - generation;
  // Two rows start the kernel, and the left margin lies a row earlier than its cells.
  const int lead = round_up(margin + 3, pass.kernel.unroll);
  step_rows(pass.kernel, -lead, lead, margin > 0, discarded_.data());
  for (int row = 0; row < tiles_.height; ++row) {
    step_rows(pass.kernel, row * tile_rows, std::min(tile_rows, block_.height - row * tile_rows), margin > 0,
              counts(generation, 0, row));
  }
  if (margin > 0) step_rows(pass.kernel, block_.height, round_up(margin, pass.kernel.unroll), true, discarded_.data());
}

void BlockStepper::step_rows(const Kernel& kernel, int top, int rows, bool with_margins, std::uint32_t* tallies) {
  const auto run = [&](const ColumnKernel& code, int first, int end) {
    if (first >= end) return;
    code.run({before_.row(top + 1) + first * format_.words, after_.row(top) + first * format_.words, 8 * before_.stride,
              rows, end - first, tallies + first * factions_, state_.data() + first * kernel.column_state_words,
              work_.data()});
  };
  const auto run_ragged = [&](int first, int end, int cells) {
    for (int word = 0; word < format_.words; ++word)
      work_.data()[mask_vector * format_.words + word] = low_bits(cells - 64 * word);
    run(*kernel.ragged, first, end);
  };
  const int columns = tiles_.width + static_cast<int>(with_margins);
  const int spare_cells = block_.width % format_.tile_width();
  const int whole = spare_cells == 0 ? columns : tiles_.width - 1;
  if (block_.height % kernel.unroll == 0) {
    run(*kernel.whole, 0, whole);
  } else {
    run_ragged(0, whole, format_.tile_width());
  }
  if (spare_cells != 0) run_ragged(whole, columns, spare_cells);
}

void BlockStepper::roll(const Pass& pass, int generation) {
  const WorldState& state = pass.state;
  const int margin = pass.depth - 1 - generation;
  const auto across = [&](const auto& visit) {
    const int left = block_.x - margin;
    const int right = block_.right() + margin;
    // If the block and its margins go all the way round, each hit is drawn once and laid down wherever it shows.
    if (state.edges == Edges::wrap && right - left >= state.size.width) return visit(left, 0, state.size.width);
    for_each_piece(left, right, state.size.width, state.edges, visit);
  };
  for (const Chance& chance : pass.chances) {
    for_each_piece(block_.y - margin, block_.bottom() + margin, state.size.height, state.edges,
                   [&](int top, int world_top, int rows) {
                     across([&](int /*left*/, int world_left, int columns) {
                       chance.for_each_hit(state.seed, state.generation + generation + 1,
                                           {world_left, world_top, columns, rows}, [&](int x, int y) {
                                             const int period =
                                                 state.edges == Edges::wrap ? state.size.width : max_side + max_depth;
                                             for (x = wrap(x - block_.x + margin, period) - margin;
                                                  x < block_.width + margin; x += period) {
                                               claim(generation, x, y - world_top + top - block_.y, chance.faction());
                                             }
                                           });
                     });
                   });
  }
  for (std::uint64_t* word : claimed_words_) *word = 0;
  claimed_words_.clear();
}

/// The first roll on a free cell is a birth, and the second takes it back.
void BlockStepper::claim(int generation, int x, int y, int faction) {
  const bool contested = claimed_.get(x, y) != 0;
  const int state = contested ? after_.get(x, y) : faction;
  if (!contested) {
    if (before_.get(x, y) != 0 || after_.get(x, y) != 0) return;
    if (claimed_.word(x, y) == 0) claimed_words_.push_back(&claimed_.word(x, y));
    claimed_.flip(x, y, 1);
  }
  after_.flip(x, y, state);
  if (!Rect::of(block_.size()).contains({x, y, 1, 1})) return;
  std::uint32_t* tallies = counts(generation, x / format_.tile_width(), y / tile_rows);
  for (int bits = state; bits != 0; bits = (bits - 1) & state) tallies[bits - 1] += contested ? -1 : 1;
}

}  // namespace warlife::cpu
