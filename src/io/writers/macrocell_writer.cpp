// Writes a tree of cells node by node, children first, so that its time follows the nodes and not the cells. Nodes are
// numbered from 1 in the order in which they are written, and 0 is the empty node. A world on a grid is made into
// trees one square at a time, so that it is never in memory twice.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "core/arithmetic.hpp"
#include "core/cells/sparse.hpp"
#include "core/cells/tree_edits.hpp"
#include "engine/engine.hpp"
#include "io/writers/writers.hpp"
#include "world/world_access.hpp"

namespace warlife {
namespace {

using LineSink = std::function<void(std::string_view)>;

/// Of the squares that are read from a grid.
constexpr int square_level = 11;

constexpr std::size_t most_remembered_lines = 1 << 19;

class TreeWriter {
 public:
  /// With `two_states`, the least nodes are pictures of 8 x 8 cells, and otherwise 2 x 2 states.
  TreeWriter(bool two_states, LineSink output) : two_states_(two_states), output_(std::move(output)) {}

  NodeId write(const Quadtree& tree, Quad quad) {
    // Forgetting bounds the memory, and only makes the file longer.
    for (QuartersTable& table : lines_) {
      if (table.size() > most_remembered_lines) table = {};
    }
    QuartersTable written;
    return write(tree, quad.id, quad.level, written);
  }

  NodeId write_branch(int level, const Quarters& numbers) {
    return lines_.at(level).remembered(
        numbers, [&] { return write_line(fmt::format("{} {}\n", level, fmt::join(numbers, " "))); });
  }

 private:
  NodeId write(const Quadtree& tree, NodeId id, int level, QuartersTable& written) {
    return written.remembered({id}, [&] {
      if (level == leaf_level) return write_part(tree.cells(id), {}, level);
      Quarters numbers = tree.quarters(id);
      for (NodeId& number : numbers) number = write(tree, number, level - 1, written);
      return write_branch(level, numbers);
    });
  }

  NodeId write_line(const std::string& line) {
    if (written_ == QuartersTable::unknown - 1) throw InputError("too many nodes for a macrocell; save a snapshot");
    output_(line);
    return ++written_;
  }

  NodeId write_part(const Leaf& cells, Point corner, int level) {
    if (level == 0) return cells.get(corner.x, corner.y);
    if (level == 3 && two_states_) return write_picture(cells, corner);
    Quarters numbers{};
    for (int index = 0, half = 1 << (level - 1); index < 4; ++index)
      numbers[index] = write_part(cells, {corner.x + index % 2 * half, corner.y + index / 2 * half}, level - 1);
    return write_branch(level, numbers);
  }

  NodeId write_picture(const Leaf& cells, Point corner) {
    Quarters rows{};
    for (int y = 0; y < 8; ++y) rows[y / 2] |= (cells.row(corner.y + y, 0) >> corner.x & 0xffU) << (y % 2 * 8);
    return lines_[0].remembered(rows, [&] {
      std::string line;
      for (int y = 0; y < 8; ++y) {
        for (unsigned bits = rows[y / 2] >> (y % 2 * 8) & 0xff; bits != 0; bits >>= 1)
          line += has_bit(bits, 0) ? '*' : '.';
        line += '$';
      }
      return write_line(line.substr(0, line.rfind('*') + 2) + '\n');
    });
  }

  bool two_states_;
  LineSink output_;
  std::array<QuartersTable, 34> lines_;  ///< The pictures, and by level the other nodes, that have been written.
  NodeId written_ = 0;
};

/// Writes the cells that a square of the world has in the region. Those lie in `occupied`.
NodeId write_square(TreeWriter& writer, const Engine& engine, Rect region, Quad square, std::vector<Rect> occupied) {
  std::erase_if(occupied, [&](Rect rect) { return !square.overlaps(rect); });
  if (occupied.empty() || !square.overlaps(region)) return 0;
  if (engine.keeps_tree() || square.level <= square_level) {
    const Rect part = square.part_of(region);
    const SparsePatch cells = engine.read_sparse(part);
    Quadtree tree = Sparse::of(cells).tree;
    Quad root = Sparse::of(cells).root;
    root.corner = {part.x, part.y};
    return writer.write(tree, realigned(tree, root, square.level, square.corner));
  }
  Quarters numbers{};
  for (int index = 0; index < 4; ++index) {
    const std::int64_t half = square.side() / 2;
    const Quad quarter{0, square.level - 1, {square.corner.x + index % 2 * half, square.corner.y + index / 2 * half}};
    numbers[index] = write_square(writer, engine, region, quarter, occupied);
  }
  return writer.write_branch(square.level, numbers);
}

}  // namespace

std::string macrocell_text(const SparsePatch& cells) {
  std::string text = "[M2] (warlife)\n";
  TreeWriter writer(cells.highest_state() <= 1, [&](std::string_view line) { text += line; });
  writer.write(Sparse::of(cells).tree, Sparse::of(cells).root);
  return text;
}

void write_macrocell(const Export& what, OutputFile& output) {
  const World& world = what.world;
  output.write(fmt::format("[M2] (warlife)\n#R {}\n#G {}\n{}", golly_rule_and_grid(what), world.generation(),
                           own_comments(what, "#C ")));

  // The root's corner is Golly's cell (-half, 1 - half).
  const Rect covered = hull(Rect::of(world.size()), what.region);
  const FarPoint low = golly_place(world, covered.corner());
  const std::int64_t reach = std::max({-low.x, -low.y, low.x + covered.width, low.y + covered.height});
  int level = leaf_level;
  while (std::int64_t{1} << (level - 1) < reach + 2) ++level;
  const std::int64_t half = std::int64_t{1} << (level - 1);

  const FarPoint origin = golly_place(world, {});
  const Quad root{0, level, {-half - origin.x, 1 - half - origin.y}};

  // Golly reads the two-state pictures only under a B/S rule, not under a rule file.
  const bool two_states =
      world.rules().highest_state() == 1 && what.rule_name == to_string(world.rules().faction(1).rule);
  TreeWriter writer(two_states, [&](std::string_view line) { output.write(line); });
  const Engine& engine = WorldAccess::engine(world);
  write_square(writer, engine, what.region, root,
               engine.keeps_tree() ? std::vector{what.region} : engine.occupied_regions(what.region));
}

}  // namespace warlife
