#pragma once

// What the library does with a SparsePatch. Its cells are a quadtree whose corner is the patch's.

#include <functional>
#include <string>
#include <unordered_map>

#include "core/cells/census.hpp"
#include "warlife/sparse_patch.hpp"

namespace warlife {

struct SparsePatch::State {
  Quadtree tree{1};
  Quad root = {};
  Size size = {};
  Rect living = {};
  std::vector<std::uint64_t> populations = {};  ///< From state 1 to the highest.
  Spread spread = {};
};

/// Access to a sparse patch's tree.
struct Sparse {
  static const SparsePatch::State& of(const SparsePatch& cells);

  /// The cells that a quad has in a rectangle. The first keeps the tree, and the second copies what it needs of it.
  static SparsePatch take(Quadtree tree, Quad quad, Rect rect);
  static SparsePatch copy(const Quadtree& tree, Quad quad, Rect rect);
};

/// Makes a sparse patch from cells that come in any order, none of them left of or above (0, 0).
class SparseBuilder {
 public:
  explicit SparseBuilder(int factions) : planes_(std::max(1, planes_for(factions))) {}

  /// The least memory that so many living cells take here.
  static std::int64_t least_bytes(double cells, int factions);

  void set_run(Point start, int length, int state);

  /// The cells under the patch's living ones must be empty.
  void add(Point corner, const Patch& cells);

  SparsePatch finish(Size size) &&;

 private:
  /// Cells are gathered in strips, a word wide and a leaf high. This gives one's words, plane by plane.
  std::uint64_t* strip_at(Point cell);

  int planes_;
  std::vector<Point> corners_;
  std::vector<std::uint64_t> words_;
  std::unordered_map<std::uint64_t, std::size_t> numbers_;
  std::size_t last_ = 0;
};

/// From numbers that may not fit an int. Throws InputError if a side is above max_range.
Size checked_sparse_size(FarPoint size);

inline Rect living_box(const SparsePatch& cells) { return Sparse::of(cells).living; }
std::uint64_t population_of(const SparsePatch& cells);

/// The memory that it takes.
inline std::int64_t bytes_in(const SparsePatch& cells) { return Sparse::of(cells).tree.bytes(); }

/// The cells of its plots, or of its box if those are fewer: what one who takes them one by one must go through.
std::int64_t occupied_area(const SparsePatch& cells);

/// As for a tree.
std::vector<Rect> occupied_plots(const SparsePatch& cells);

/// The rectangle may reach beyond the patch, and is empty there.
SparsePatch crop(const SparsePatch& cells, Rect rect);

// These are as for a Patch.
SparsePatch transformed(const SparsePatch& cells, Symmetry symmetry);
SparsePatch renumbered(const SparsePatch& cells, const std::vector<int>& states);
SparsePatch recoloured(const SparsePatch& cells, int state);

/// As docs/formats.md describes a tree. Equal patches have equal bytes.
std::string tree_bytes(const SparsePatch& cells);

/// Throws InputError.
SparsePatch read_tree(std::string_view bytes);

}  // namespace warlife
