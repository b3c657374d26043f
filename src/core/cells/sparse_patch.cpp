#include "warlife/sparse_patch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "core/cells/rectangles.hpp"
#include "core/cells/sparse.hpp"
#include "core/cells/tree_edits.hpp"
#include "core/text.hpp"

namespace warlife {
namespace {

SparsePatch sparse_copy_of(const Patch& cells) {
  SparseBuilder builder(cells.capacity());
  builder.add({}, cells);
  return std::move(builder).finish(cells.size());
}

Leaf transformed(const Leaf& cells, Symmetry symmetry) {
  Leaf result;
  for (int y = 0; y < leaf_side; ++y) {
    for (int plane = 0; plane < max_planes; ++plane) {
      for (unsigned bits = cells.row(y, plane); bits != 0; bits &= bits - 1) {
        const int x = std::countr_zero(bits);
        const Point to = symmetry.transpose ? Point{y, x} : Point{x, y};
        result.put(symmetry.mirror_x ? leaf_side - 1 - to.x : to.x, symmetry.mirror_y ? leaf_side - 1 - to.y : to.y,
                   1 << plane);
      }
    }
  }
  return result;
}

Leaf renumbered(const Leaf& cells, const std::vector<int>& states) {
  Leaf result;
  for (int state = 1; state < std::ssize(states); ++state) {
    for (int y = 0; y < leaf_side; ++y) {
      int own = 0xffff;
      for (int plane = 0; plane < max_planes; ++plane)
        own &= has_bit(state, plane) ? cells.row(y, plane) : ~cells.row(y, plane);
      for (int plane = 0; plane < max_planes; ++plane)
        result.row(y, plane) |= static_cast<std::uint16_t>(has_bit(states[state], plane) ? own : 0);
    }
  }
  return result;
}

}  // namespace

SparsePatch::SparsePatch() = default;
SparsePatch::SparsePatch(const Patch& cells) : SparsePatch(sparse_copy_of(cells)) {}

Size SparsePatch::size() const { return Sparse::of(*this).size; }
int SparsePatch::highest_state() const { return static_cast<int>(Sparse::of(*this).populations.size()); }
int SparsePatch::get(int x, int y) const { return read({x, y, 1, 1}).get(0, 0); }

Patch SparsePatch::read(Rect rect) const {
  if (!Rect::of(size()).contains(rect)) throw std::out_of_range("a cell is outside the patch");
  return read_cells(Sparse::of(*this).tree, Sparse::of(*this).root, rect, std::max(1, highest_state()));
}

bool SparsePatch::operator==(const SparsePatch& other) const {
  if (size() != other.size() || Sparse::of(*this).populations != Sparse::of(other).populations) return false;
  return state_ == other.state_ || tree_bytes(*this) == tree_bytes(other);
}

const SparsePatch::State& Sparse::of(const SparsePatch& cells) {
  static const SparsePatch::State none;
  return cells.state_ ? *cells.state_ : none;
}

SparsePatch Sparse::take(Quadtree tree, Quad quad, Rect rect) {
  Quad root = realigned(tree, cropped(tree, quad, rect, tree), level_for(rect.size()), {rect.x, rect.y});
  root.corner = {};
  // A copy leaves behind the memory of the nodes that were needed only on the way.
  if (root.id != quad.id) {
    Quadtree lean(tree.planes());
    root = cropped(tree, root, Rect::of(rect.size()), lean);
    tree = std::move(lean);
  }

  Census census(tree, (1 << tree.planes()) - 1);
  const std::span<const std::uint64_t> counted = census.populations(root);
  std::vector populations(counted.begin(), counted.end());
  while (!populations.empty() && populations.back() == 0) populations.pop_back();
  const Rect living = census.living_box(root);
  const Spread spread = census.spread(root);
  SparsePatch cells;
  cells.state_ = std::make_shared<const SparsePatch::State>(
      SparsePatch::State{std::move(tree), root, rect.size(), living, std::move(populations), spread});
  return cells;
}

SparsePatch Sparse::copy(const Quadtree& tree, Quad quad, Rect rect) {
  Quadtree own(tree.planes());
  quad = cropped(tree, quad, rect, own);
  return take(std::move(own), quad, rect);
}

Size checked_sparse_size(FarPoint size) {
  if (std::max(size.x, size.y) <= max_range) return {static_cast<int>(size.x), static_cast<int>(size.y)};
  throw InputError(fmt::format("{} x {} is too large: a side of a pattern has at most {} cells", size.x, size.y,
                               with_commas(max_range)));
}

std::uint64_t population_of(const SparsePatch& cells) {
  return std::reduce(Sparse::of(cells).populations.begin(), Sparse::of(cells).populations.end());
}

std::int64_t occupied_area(const SparsePatch& cells) {
  return std::min(living_box(cells).size().area(), Sparse::of(cells).spread.plots * plot_side * plot_side);
}

std::vector<Rect> occupied_plots(const SparsePatch& cells) {
  return occupied_plots(Sparse::of(cells).tree, Sparse::of(cells).root, living_box(cells));
}

SparsePatch crop(const SparsePatch& cells, Rect rect) {
  return rect == Rect::of(cells.size()) ? cells : Sparse::copy(Sparse::of(cells).tree, Sparse::of(cells).root, rect);
}

SparsePatch transformed(const SparsePatch& cells, Symmetry symmetry) {
  const auto& own = Sparse::of(cells);
  std::array<int, 4> order{};
  for (int index = 0; index < 4; ++index) {
    const int x = index % 2 ^ static_cast<int>(symmetry.mirror_x);
    const int y = index / 2 ^ static_cast<int>(symmetry.mirror_y);
    order.at(index) = symmetry.transpose ? 2 * x + y : 2 * y + x;
  }
  Quadtree tree(own.tree.planes());
  Quad root = own.root;
  root.id = mapped(
      own.tree, root.id, [&](const Leaf& leaf) { return transformed(leaf, symmetry); }, order, tree);
  const Size size = symmetry.transpose ? Size{own.size.height, own.size.width} : own.size;
  root.corner = {symmetry.mirror_x ? size.width - root.side() : 0, symmetry.mirror_y ? size.height - root.side() : 0};
  return Sparse::take(std::move(tree), root, Rect::of(size));
}

SparsePatch renumbered(const SparsePatch& cells, const std::vector<int>& states) {
  const auto& own = Sparse::of(cells);
  Quadtree tree(std::max(1, planes_for(std::ranges::max(states))));
  Quad root = own.root;
  root.id = mapped(
      own.tree, root.id, [&](const Leaf& leaf) { return renumbered(leaf, states); }, {0, 1, 2, 3}, tree);
  return Sparse::take(std::move(tree), root, Rect::of(own.size));
}

SparsePatch recoloured(const SparsePatch& cells, int state) {
  return renumbered(cells, std::vector(cells.highest_state() + 1, state));
}

}  // namespace warlife
