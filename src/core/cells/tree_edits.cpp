#include "core/cells/tree_edits.hpp"

#include <algorithm>

#include "core/arithmetic.hpp"

namespace warlife {
namespace {

template <class QuarterAt>
NodeId branch_of(Quadtree& tree, QuarterAt quarter_at) {
  return tree.branch({quarter_at(0), quarter_at(1), quarter_at(2), quarter_at(3)});
}

struct Cropper {
  const Quadtree& from;
  Rect kept;
  Quadtree& to;
  QuartersTable done = {};

  NodeId crop(Quad quad) {
    if (quad.id == 0 || !quad.overlaps(kept)) return 0;
    // Among the nodes of one level, a side of the rectangle cuts all that it cuts in the same place.
    const Rect part = quad.part_of(kept);
    const NodeId cuts = (part.x != quad.corner.x ? 1U : 0U) | (part.y != quad.corner.y ? 2U : 0U) |
                        (part.right() != quad.corner.x + quad.side() ? 4U : 0U) |
                        (part.bottom() != quad.corner.y + quad.side() ? 8U : 0U);
    if (cuts == 0 && &from == &to) return quad.id;
    return done.remembered({quad.id, cuts}, [&] {
      if (quad.level > leaf_level) return branch_of(to, [&](int index) { return crop(quad.quarter(from, index)); });
      Leaf cells = from.cells(quad.id);
      const std::uint64_t columns = low_bits(part.width) << (part.x - quad.corner.x);
      for (int y = 0; y < leaf_side && cuts != 0; ++y) {
        const bool is_kept = quad.corner.y + y >= part.y && quad.corner.y + y < part.bottom();
        for (int plane = 0; plane < from.planes(); ++plane)
          cells.row(y, plane) &= static_cast<std::uint16_t>(is_kept ? columns : 0);
      }
      return to.leaf(cells);
    });
  }
};

struct Shifter {
  Quadtree& tree;
  FarPoint offset;
  QuartersTable done = {};

  /// The node that lies within two by two nodes of its own level, `offset` from their corner, modulo its side.
  NodeId within(const Quarters& four, int level) {
    const FarPoint inset{offset.x & ((std::int64_t{1} << level) - 1), offset.y & ((std::int64_t{1} << level) - 1)};
    if (inset == FarPoint{}) return four[0];
    return done.remembered(four, [&] {
      if (level == leaf_level) return leaf_within(four, {static_cast<int>(inset.x), static_cast<int>(inset.y)});
      const auto at = [&](int x, int y) { return tree.quarters(four[y / 2 * 2 + x / 2])[y % 2 * 2 + x % 2]; };
      return branch_of(tree, [&](int index) {
        const int x = static_cast<int>(inset.x >> (level - 1)) + index % 2;
        const int y = static_cast<int>(inset.y >> (level - 1)) + index / 2;
        return within({at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)}, level - 1);
      });
    });
  }

  NodeId leaf_within(const Quarters& four, Point inset) {
    Leaf cells;
    for (int plane = 0; plane < tree.planes(); ++plane) {
      for (int y = 0; y < leaf_side; ++y) {
        const int west = (inset.y + y) / leaf_side * 2;
        const int at = Leaf::index((inset.y + y) % leaf_side, plane);
        const std::uint32_t both = tree.rows(four[west])[at] | std::uint32_t{tree.rows(four[west + 1])[at]}
                                                                   << leaf_side;
        cells.row(y, plane) = static_cast<std::uint16_t>(both >> inset.x);
      }
    }
    return tree.leaf(cells);
  }
};

struct Combiner {
  Quadtree& tree;
  Combination how;
  QuartersTable done = {};

  NodeId combine(NodeId first, NodeId second) {
    if (first == second) return how == Combination::overlay ? first : 0;
    if (how != Combination::difference && second == 0) return first;
    if (how != Combination::difference && first == 0) return how == Combination::overlay ? second : 0;
    return done.remembered({first, second}, [&] {
      if (Quadtree::is_leaf(first | second)) return tree.leaf(combine(tree.cells(first), tree.cells(second)));
      return branch_of(tree,
                       [&](int index) { return combine(tree.quarters(first)[index], tree.quarters(second)[index]); });
    });
  }

  [[nodiscard]] Leaf combine(const Leaf& first, const Leaf& second) const {
    Leaf result;
    for (int y = 0; y < leaf_side; ++y) {
      int covered = 0;
      for (int plane = 0; plane < tree.planes(); ++plane) covered |= second.row(y, plane);
      for (int plane = 0; plane < tree.planes(); ++plane) {
        const int under = first.row(y, plane);
        const int over = second.row(y, plane);
        if (how == Combination::difference) {
          result.row(y, 0) |= static_cast<std::uint16_t>(under ^ over);
        } else {
          result.row(y, plane) =
              static_cast<std::uint16_t>((under & ~covered) | (how == Combination::overlay ? over : 0));
        }
      }
    }
    return result;
  }
};

struct Mapper {
  const Quadtree& from;
  const std::function<Leaf(const Leaf&)>& change;
  std::array<int, 4> order;
  Quadtree& to;
  QuartersTable done = {};

  NodeId map(NodeId id) {
    return done.remembered({id}, [&] {
      if (Quadtree::is_leaf(id)) return to.leaf(change(from.cells(id)));
      return branch_of(to, [&](int index) { return map(from.quarters(id)[order[index]]); });
    });
  }
};

/// A node of two by two leaves, for which the rows from `words` on have room.
void draw_whole(const Quadtree& tree, const Quarters& leaves, int plane, std::uint64_t* words, int shift,
                std::ptrdiff_t stride) {
  for (int half = 0; half < 4; half += 2, words += leaf_side * stride) {
    if ((leaves[half] | leaves[half + 1]) == 0) continue;
    const std::uint16_t* const west = tree.rows(leaves[half]) + plane * leaf_side;
    const std::uint16_t* const east = tree.rows(leaves[half + 1]) + plane * leaf_side;
    const auto row = [&](int y) {
      return west[Leaf::index(y, 0)] | std::uint64_t{east[Leaf::index(y, 0)]} << leaf_side;
    };
    for (int y = 0; y < leaf_side; ++y) words[y * stride] |= row(y) << shift;
    for (int y = 0; y < leaf_side && shift > 2 * leaf_side; ++y) words[y * stride + 1] |= row(y) >> (64 - shift);
  }
}

/// The quad overlaps the rectangle, whose cells the patch has.
void draw(const Quadtree& tree, const Quad& quad, Rect rect, Patch& cells) {
  const int planes = std::min(tree.planes(), Planes::count(cells));
  const std::ptrdiff_t stride = std::ptrdiff_t{Planes::row_words(cells)} * Planes::count(cells);
  if (quad.level == leaf_level + 1 && quad.part_of(rect).size() == Size{2 * leaf_side, 2 * leaf_side}) {
    const Point at{static_cast<int>(quad.corner.x - rect.x), static_cast<int>(quad.corner.y - rect.y)};
    for (int plane = 0; plane < planes; ++plane)
      draw_whole(tree, tree.quarters(quad.id), plane, Planes::row(cells, at.y, plane) + at.x / 64, at.x % 64, stride);
    return;
  }
  if (quad.level > leaf_level) {
    for (int index = 0; index < 4; ++index) {
      if (const Quad part = quad.quarter(tree, index); part.id != 0 && part.overlaps(rect))
        draw(tree, part, rect, cells);
    }
    return;
  }
  const Rect part = quad.part_of(rect);
  const auto skipped = static_cast<int>(part.x - quad.corner.x);
  const auto first_row = static_cast<int>(part.y - quad.corner.y);
  const int x = part.x - rect.x;
  const std::uint64_t columns = low_bits(part.width);
  const bool spans_words = x % 64 + part.width > 64;
  const std::uint16_t* const rows = tree.rows(quad.id);
  for (int plane = 0; plane < planes; ++plane) {
    std::uint64_t* const words = Planes::row(cells, part.y - rect.y, plane) + x / 64;
    for (int y = 0; y < part.height; ++y) {
      const std::uint64_t bits = rows[Leaf::index(first_row + y, plane)] >> skipped & columns;
      words[y * stride] |= bits << x % 64;
      if (spans_words) words[y * stride + 1] |= bits >> (64 - x % 64);
    }
  }
}

}  // namespace

Quad cropped(const Quadtree& from, Quad quad, Rect kept, Quadtree& to) {
  return {Cropper{from, kept, to}.crop(quad), quad.level, quad.corner};
}

Quad realigned(Quadtree& tree, Quad quad, int level, FarPoint corner) {
  for (; quad.level < level; ++quad.level) quad.id = tree.branch({quad.id});
  const FarPoint offset{corner.x - quad.corner.x, corner.y - quad.corner.y};
  const auto node_at = [&](int index) {
    const std::int64_t column = (offset.x >> level) + index % 2;
    const std::int64_t row = (offset.y >> level) + index / 2;
    NodeId id = (column | row) >> (quad.level - level) == 0 ? quad.id : 0;
    for (int bit = quad.level - level - 1; bit >= 0; --bit)
      id = tree.quarters(id)[(row >> bit & 1) * 2 + (column >> bit & 1)];
    return id;
  };
  return {Shifter{tree, offset}.within({node_at(0), node_at(1), node_at(2), node_at(3)}, level), level, corner};
}

NodeId combined(Quadtree& tree, NodeId first, NodeId second, Combination how) {
  return Combiner{tree, how}.combine(first, second);
}

NodeId mapped(const Quadtree& from, NodeId id, const std::function<Leaf(const Leaf&)>& change, std::array<int, 4> order,
              Quadtree& to) {
  return Mapper{from, change, order, to}.map(id);
}

Patch read_cells(const Quadtree& tree, Quad quad, Rect rect, int factions) {
  Patch cells(rect.size(), factions);
  if (quad.id != 0 && quad.overlaps(rect)) draw(tree, quad, rect, cells);
  return cells;
}

}  // namespace warlife
