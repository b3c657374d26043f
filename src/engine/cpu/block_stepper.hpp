#pragma once

#include <vector>

#include "engine/cpu/block_buffer.hpp"
#include "engine/cpu/chance/spontaneous_births.hpp"
#include "engine/cpu/palette_kernels.hpp"
#include "engine/cpu/store/tile_store.hpp"
#include "engine/cpu/tiles.hpp"
#include "engine/engine.hpp"

namespace warlife::cpu {

/// What all the blocks of a pass share.
struct Pass {
  const WorldParams& params;
  const Tuning& tuning;
  const PassHits& hits;
  int depth;
  bool has_births_from_nothing;  ///< Some rule has B0.
  const TileStore& source;
  TileStore& target;
  Tiles& tiles;
};

/// Takes a block through all the generations of a pass while it stays in the cache. Each thread has one.
class BlockStepper {
 public:
  /// It can step blocks of either format.
  explicit BlockStepper(const BlockFormats& formats);

  static std::int64_t bytes(const BlockFormats& formats);

  void begin_pass(int depth, int factions);

  /// `tiles` is a rectangle of tiles. With no kernel, nothing can live in it. Throws InputError if memory runs out.
  void step(const Pass& pass, Rect tiles, PaletteKernel kernel);

  /// Of all the blocks that it has stepped in this pass.
  [[nodiscard]] const PassCounts& pass_counts() const { return pass_counts_; }

 private:
  void make_room(int depth);
  void fill_buffers_with_noise();
  [[nodiscard]] Rect cells_that_matter(const Pass& pass, int generations_left) const;
  void leave_out_empty_sides(Rect matters, int depth);
  void leave_out_empty_rows(Rect matters);
  void step_generation(const Pass& pass, int generation);
  void step_rows(int top, int rows, bool with_halos, std::uint32_t* tallies);
  void add_spontaneous_births(const Pass& pass, int generation);
  void store(const Pass& pass);

  /// The tallies of one of the block's tiles. Each row of them ends with those of the halos' column.
  std::uint32_t* counts(int generation, int column, int row) {
    return counts_.data() + ((generation * tiles_.height + row) * (tiles_.width + 1) + column) * factions_;
  }

  AlignedWords memory_;
  SpontaneousBirths births_;
  AlignedWords work_;
  AlignedWords state_;
  std::vector<std::uint32_t> counts_;
  std::vector<std::uint32_t> discarded_;  ///< The tallies of the rows above and below.
  std::vector<std::uint64_t> block_tallies_;
  std::vector<std::uint64_t> tile_tallies_;
  PassCounts pass_counts_;

  // These describe the block that is being stepped.
  const Kernel* kernel_ = nullptr;
  FactionSet palette_ = 0;
  FactionSet living_ = 0;  ///< The palette without its fading stages, which is what is counted.
  int factions_ = 0;       ///< In the palette.
  Rect tiles_;
  Rect block_;
  int first_counted_ = 0;  ///< The rows of it whose cells are counted.
  int end_counted_ = 0;
  bool spans_world_ = false;     ///< From side to side. It then needs no halos there, only the cells across the seam.
  bool has_side_halos_ = false;  ///< Nor does it step them if no life can reach its sides.
  int living_top_ = 0;           ///< The rows, halo included, that can have life in either buffer.
  int living_bottom_ = 0;
  BlockBuffer before_;
  BlockBuffer after_;
};

}  // namespace warlife::cpu
