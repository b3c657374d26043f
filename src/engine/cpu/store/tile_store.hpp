#pragma once

#include <hwy/aligned_allocator.h>

#include <cstdint>
#include <mutex>
#include <vector>

#include "engine/cpu/store/plane_view.hpp"
#include "engine/cpu/store/tile_grid.hpp"
#include "warlife/geometry.hpp"

namespace warlife::cpu {

/// The memory for the planes of tiles, which are all of one size. It grows as they are taken, and does not shrink.
/// Threads may use it at once.
class PlanePool {
 public:
  /// No more than `most_planes` will be out at once. The world's size is for messages.
  PlanePool(int plane_words, std::int64_t most_planes, Size world, bool noise)
      : plane_words_(plane_words), most_planes_(most_planes), world_(world), noise_(noise) {}

  /// A plane with any contents. These two throw InputError if the machine has no more memory.
  std::uint64_t* take();

  /// Makes sure that this many can be taken.
  void reserve(std::int64_t planes);

  void give_back(std::uint64_t* plane);

  [[nodiscard]] std::int64_t bytes() const { return 8 * planes_ * plane_words_; }

 private:
  void grow();

  int plane_words_;
  std::int64_t most_planes_;
  Size world_;
  bool noise_;
  std::mutex mutex_;
  std::int64_t planes_ = 0;
  std::vector<hwy::AlignedFreeUniquePtr<std::uint64_t[]>> chunks_;
  std::vector<std::uint64_t*> free_;
};

/// One generation of a world. Each tile has its own palette, which is exactly the factions that live in it, and only
/// the planes that this needs: none if it is empty, and one for a single faction.
class TileStore {
 public:
  TileStore(const TileGrid& grid, PlanePool& pool) : grid_(grid), pool_(&pool), tiles_(grid.size.area()) {}

  /// The memory of an empty one.
  static std::int64_t bytes(const TileGrid& grid) { return grid.size.area() * std::int64_t{sizeof(Tile)}; }

  [[nodiscard]] const TileGrid& grid() const { return grid_; }
  [[nodiscard]] FactionSet factions(int column, int row) const {
    return tiles_[grid_.index(column, row)].factions.anywhere;
  }

  /// At least the factions that live in a tile, or near enough to reach it in a pass. With `by_sides`, the neighbours
  /// count only with their near sides: 32 columns, which no pass is deeper than, or side_rows() if this pass is no
  /// deeper than that.
  [[nodiscard]] FactionSet factions_around(int column, int row, bool by_sides, int depth) const;

  /// Copies cells to the view, from its column `to_x` on. The rest of a last word at the world's side may be emptied.
  void read(Rect rect, const PlaneView& to, int to_x = 0) const;

  /// The same into a new patch, for a rule set of so many factions.
  [[nodiscard]] Patch read(Rect rect, int factions) const;

  /// Replaces a tile's cells. Threads may write different tiles at once. Throws what PlanePool does.
  void write(int column, int row, const PlaneView& from);

  /// Takes the cells of a store with the same grid. Its own must be empty. Throws what PlanePool does.
  void copy_tiles_of(const TileStore& other);

  /// At least the parts of a tile that differ in the other store, as `changed` bits. A side is `reach` cells wide.
  [[nodiscard]] std::uint8_t changes(const TileStore& other, int column, int row, int reach) const;

 private:
  struct Tile {
    Presence factions;
    std::array<std::uint64_t*, max_planes> planes{};  ///< Row by row. Bits past the world's width are zero.
  };

  /// Of the usual tile, that is the usual depth.
  [[nodiscard]] int side_rows() const { return grid_.tile.height * 3 / 8; }

  [[nodiscard]] PlaneView view_of(const Tile& tile) const {
    return {tile.factions.anywhere, tile.planes, grid_.tile.width / 64};
  }

  TileGrid grid_;
  PlanePool* pool_;
  std::vector<Tile> tiles_;
};

/// Writes who holds each square of ground in a part of the world, which has whole squares. Those that nobody holds may
/// be left as they are. A row of `holders` is `stride` long.
void find_holders(const TileStore& world, FactionSet fighters, Rect part, std::uint8_t* holders, std::int64_t stride);

}  // namespace warlife::cpu
