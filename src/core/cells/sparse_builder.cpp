#include <algorithm>

#include "core/arithmetic.hpp"
#include "core/cells/sparse.hpp"
#include "core/limits.hpp"

namespace warlife {
namespace {

/// Its words, its entries in the lists, and its leaves with their share of the tree.
constexpr int strip_bytes(int planes) { return 64 + 2 * 8 * leaf_side * planes + 96; }

struct PlacedLeaf {
  Point corner;
  NodeId id;
};

/// The leaves are all those of one node, and are put in another order.
NodeId node_of(std::span<PlacedLeaf> leaves, int level, Quadtree& tree) {
  if (leaves.empty() || level == leaf_level) return leaves.empty() ? 0 : leaves.front().id;
  const auto halves = [&](std::span<PlacedLeaf> all, int Point::*axis) {
    const auto is_first = [&](const PlacedLeaf& leaf) { return !has_bit(leaf.corner.*axis, level - 1); };
    const std::size_t count = std::partition(all.begin(), all.end(), is_first) - all.begin();
    return std::array{all.first(count), all.subspan(count)};
  };
  Quarters quarters{};
  for (int index = 0; const std::span<PlacedLeaf> half : halves(leaves, &Point::y)) {
    for (const std::span<PlacedLeaf> quarter : halves(half, &Point::x))
      quarters[index++] = node_of(quarter, level - 1, tree);
  }
  return tree.branch(quarters);
}

}  // namespace

std::int64_t SparseBuilder::least_bytes(double cells, int factions) {
  return static_cast<std::int64_t>(std::min(1e18, cells / (64 * leaf_side) * strip_bytes(planes_for(factions))));
}

std::uint64_t* SparseBuilder::strip_at(Point cell) {
  const Point corner{cell.x & ~63, cell.y & ~(leaf_side - 1)};
  const std::size_t strip_words = std::size_t{leaf_side} * planes_;
  if (corners_.empty() || corners_[last_] != corner) {
    if (corners_.size() == corners_.capacity())
      check_memory(2 * std::ssize(corners_) * strip_bytes(planes_), "the pattern");
    const auto key = static_cast<std::uint64_t>(corner.y) << 24 | static_cast<std::uint64_t>(corner.x) >> 6;
    last_ = numbers_.try_emplace(key, corners_.size()).first->second;
    if (last_ == corners_.size()) {
      corners_.push_back(corner);
      words_.resize(corners_.size() * strip_words);
    }
  }
  return &words_[last_ * strip_words];
}

void SparseBuilder::set_run(Point start, int length, int state) {
  for (int x = start.x, count = 0; x < start.x + length; x += count) {
    count = std::min(64 - x % 64, start.x + length - x);
    const std::uint64_t run = low_bits(count) << x % 64;
    std::uint64_t* word = strip_at({x, start.y}) + start.y % leaf_side;
    for (int plane = 0; plane < planes_; ++plane, word += leaf_side)
      *word = has_bit(state, plane) ? *word | run : *word & ~run;
  }
}

void SparseBuilder::add(Point corner, const Patch& cells) {
  const int shift = corner.x % 64;
  const int words = Planes::row_words(cells);
  for (int top = 0, rows = 0; top < cells.size().height; top += rows) {
    const int first = (corner.y + top) % leaf_side;
    rows = std::min(leaf_side - first, cells.size().height - top);
    for (int word = 0; word < words + (shift != 0 ? 1 : 0); ++word) {
      std::uint64_t* strip = nullptr;
      for (int plane = 0; plane < std::min(planes_, Planes::count(cells)); ++plane) {
        for (int y = 0; y < rows; ++y) {
          const std::uint64_t* const row = Planes::row(cells, top + y, plane);
          const std::uint64_t bits =
              (word < words ? row[word] << shift : 0) | (word > 0 && shift != 0 ? row[word - 1] >> (64 - shift) : 0);
          if (bits == 0) continue;
          if (strip == nullptr) strip = strip_at({corner.x + 64 * word, corner.y + top});
          strip[plane * leaf_side + first + y] |= bits;
        }
      }
    }
  }
}

SparsePatch SparseBuilder::finish(Size size) && {
  numbers_ = {};
  Quadtree tree(planes_);
  std::vector<PlacedLeaf> leaves;
  const std::uint64_t* strip = words_.data();
  for (const Point corner : corners_) {
    for (int x = 0; x < 64; x += leaf_side) {
      Leaf cells;
      for (int row = 0; row < planes_ * leaf_side; ++row)
        cells.row(row % leaf_side, row / leaf_side) = static_cast<std::uint16_t>(strip[row] >> x);
      if (const NodeId id = tree.leaf(cells); id != 0) leaves.push_back({{corner.x + x, corner.y}, id});
    }
    strip += planes_ * leaf_side;
  }
  words_ = std::vector<std::uint64_t>();
  const Quad root{node_of(leaves, level_for(size), tree), level_for(size)};
  return Sparse::take(std::move(tree), root, Rect::of(size));
}

}  // namespace warlife
