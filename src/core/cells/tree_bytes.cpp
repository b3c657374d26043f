// A sparse patch as bytes: its size and planes, and then the nodes of each level from the leaves up. A branch names its
// quarters by their places in the level below, so no file can make a loop or mix levels.

#include <algorithm>

#include "core/bytes.hpp"
#include "core/cells/sparse.hpp"

namespace warlife {
namespace {

struct LevelWriter {
  const Quadtree& tree;
  int planes;
  std::vector<std::string> bytes;  ///< By level.
  std::vector<std::uint32_t> counts = std::vector<std::uint32_t>(bytes.size());
  std::vector<std::uint32_t> leaf_places = std::vector<std::uint32_t>(tree.leaf_count());
  std::vector<std::uint32_t> branch_places = std::vector<std::uint32_t>(tree.branch_count());

  /// From 1; the empty node's is 0.
  std::uint32_t place_of(NodeId id, int level) {
    std::uint32_t& place = (level == leaf_level ? leaf_places : branch_places)[Quadtree::number_of(id)];
    if (id == 0 || place != 0) return place;
    if (level == leaf_level) {
      std::array<std::uint16_t, leaf_side * max_planes> rows{};
      for (int row = 0; row < planes * leaf_side; ++row)
        rows[row] = tree.rows(id)[Leaf::index(row % leaf_side, row / leaf_side)];
      append_array<std::uint16_t>(bytes[level], std::span(rows).first(planes * leaf_side));
    } else {
      for (const NodeId quarter : tree.quarters(id)) bytes[level] += bytes_of(place_of(quarter, level - 1));
    }
    return place = ++counts[level];
  }
};

void require_of_tree(bool holds) {
  if (!holds) throw InputError("damaged: its tree of cells is unsound");
}

}  // namespace

std::string tree_bytes(const SparsePatch& cells) {
  const auto& own = Sparse::of(cells);
  LevelWriter writer{own.tree, std::max(1, planes_for(cells.highest_state())),
                     std::vector<std::string>(own.root.level + 1)};
  writer.place_of(own.root.id, own.root.level);
  std::string bytes;
  for (const int number : {own.size.width, own.size.height, writer.planes}) bytes += bytes_of<std::uint64_t>(number);
  for (int level = leaf_level; level <= own.root.level; ++level)
    bytes += bytes_of<std::uint64_t>(writer.counts[level]) + writer.bytes[level];
  return bytes;
}

SparsePatch read_tree(std::string_view bytes) {
  const auto take = [&](std::uint64_t most) {
    const auto number = take_value<std::uint64_t>(bytes);
    require_of_tree(number <= most);
    return static_cast<int>(number);
  };
  const Size size{take(max_range), take(max_range)};
  const int planes = take(max_planes);
  require_of_tree(planes > 0);
  Quadtree tree(planes);
  std::vector<NodeId> below;
  for (int level = leaf_level; level <= level_for(size); ++level) {
    std::vector<NodeId> nodes = {0};
    for (int left = take(INT32_MAX); left > 0; --left) {
      if (level == leaf_level) {
        Leaf cells;
        for (int row = 0; row < planes * leaf_side; ++row)
          cells.row(row % leaf_side, row / leaf_side) = take_value<std::uint16_t>(bytes);
        nodes.push_back(tree.leaf(cells));
        continue;
      }
      auto quarters = take_value<Quarters>(bytes);
      require_of_tree(std::ranges::max(quarters) < below.size());
      for (NodeId& quarter : quarters) quarter = below[quarter];
      nodes.push_back(tree.branch(quarters));
    }
    below = std::move(nodes);
  }
  require_of_tree(bytes.empty() && below.size() <= 2);
  return Sparse::take(std::move(tree), {below.back(), level_for(size)}, Rect::of(size));
}

}  // namespace warlife
