// Builds the quadtree one row of leaves at a time, so that the world is never in memory whole. Each level holds back an
// row until the one below it has arrived or been passed over as empty, and the two then make one row of the next level,
// like a carry in a binary counter. Nodes are numbered from 1 in the order in which they are written, and 0 is the
// empty node.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>
#include <utility>

#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"
#include "engine/engine.hpp"
#include "io/writers/writers.hpp"
#include "world/world_access.hpp"

namespace warlife {
namespace {

/// The nodes of one level that have parents in one row, other than the empty ones.
struct Children {
  std::int64_t row = 0;                                           ///< Of the parents.
  std::map<std::int64_t, std::array<std::int64_t, 4>> by_column;  ///< Each parent's, in reading order.
};

class TreeWriter {
 public:
  TreeWriter(OutputFile& output, int root_level) : output_(output), waiting_(root_level) {}

  /// Returns a node's number, and writes its line unless that is in the cache. The cache is emptied when it is full,
  /// which bounds the memory and only makes the file longer.
  std::int64_t node(const std::string& line) {
    if (known_.size() >= 1 << 21) known_.clear();
    const auto [entry, is_new] = known_.try_emplace(line, written_ + 1);
    if (is_new) {
      ++written_;
      output_.write(line);
    }
    return entry->second;
  }

  std::int64_t branch(int level, std::int64_t nw, std::int64_t ne, std::int64_t sw, std::int64_t se) {
    return (nw | ne | sw | se) == 0 ? 0 : node(fmt::format("{} {} {} {} {}\n", level, nw, ne, sw, se));
  }

  /// Nodes must come row by row from the top down.
  void add(int level, std::int64_t column, std::int64_t row, std::int64_t number) {
    if (number == 0 || level == std::ssize(waiting_)) return;
    if (row / 2 != waiting_[level].row) make_parents(level);
    waiting_[level].row = row / 2;
    waiting_[level].by_column[column / 2].at(row % 2 * 2 + column % 2) = number;
  }

  void finish() {
    for (int level = 0; level < std::ssize(waiting_); ++level) make_parents(level);
  }

 private:
  void make_parents(int level) {
    for (const auto& [column, four] : std::exchange(waiting_[level].by_column, {}))
      add(level + 1, column, waiting_[level].row, branch(level + 1, four[0], four[1], four[2], four[3]));
  }

  OutputFile& output_;
  std::vector<Children> waiting_;  ///< By level.
  std::unordered_map<std::string, std::int64_t> known_;
  std::int64_t written_ = 0;
};

std::int64_t two_state_leaf(TreeWriter& tree, const Patch& rows, int x) {
  std::string line;
  for (int y = 0; y < 8; ++y) {
    for (std::uint64_t bits = Planes::row(rows, y, 0)[x / 64] >> x % 64 & 0xff; bits != 0; bits >>= 1)
      line += has_bit(bits, 0) ? '*' : '.';
    line += '$';
  }
  const std::size_t last = line.rfind('*');
  return last == std::string::npos ? 0 : tree.node(line.substr(0, last + 2) + '\n');
}

}  // namespace

void write_macrocell(const Export& what, OutputFile& output) {
  const World& world = what.world;
  output.write(fmt::format("[M2] (warlife)\n#R {}\n#G {}\n{}", golly_rule_and_grid(what), world.generation(),
                           own_comments(what, "#C ")));

  // The root's corner is Golly's cell (-half, 1 - half).
  const Rect covered = hull(Rect::of(world.size()), what.region);
  const FarPoint low = golly_place(world, covered.corner());
  const std::int64_t reach = std::max({-low.x, -low.y, low.x + covered.width, low.y + covered.height});
  int root_level = 4;
  while (std::int64_t{1} << (root_level - 1) < reach + 2) ++root_level;
  const std::int64_t half = std::int64_t{1} << (root_level - 1);
  const FarPoint shift{golly_place(world, {}).x + half, golly_place(world, {}).y + half - 1};

  // Golly reads the two-state leaves only under a B/S rule, not under a rule file.
  const bool two_states = what.rule_name == to_string(world.rules().faction(1).rule);
  const int lowest_level = two_states ? 3 : 1;
  const int side = 1 << lowest_level;
  TreeWriter tree(output, root_level);
  // A row of leaves may span two ranges of rows, so each is gathered before it is added.
  std::map<std::int64_t, Rect> leaf_rows;
  for_each_occupied_row_range(WorldAccess::engine(world), what.region, [&](Rect rows) {
    for (std::int64_t row = (rows.y + shift.y) / side; row * side < rows.bottom() + shift.y; ++row)
      leaf_rows[row] =
          hull(leaf_rows[row], intersection(rows, {rows.x, static_cast<int>(row * side - shift.y), rows.width, side}));
  });
  for (const auto& [row, part] : leaf_rows) {
    const Point inset{static_cast<int>((part.x + shift.x) % side), static_cast<int>((part.y + shift.y) % side)};
    Patch rows({round_up(inset.x + part.width, side), side}, world.rules().size());
    copy_cells(world.read(part), Rect::of(part.size()), rows, inset);
    for (int x = 0; x < rows.size().width; x += side) {
      const std::int64_t leaf =
          two_states ? two_state_leaf(tree, rows, x)
                     : tree.branch(1, rows.get(x, 0), rows.get(x + 1, 0), rows.get(x, 1), rows.get(x + 1, 1));
      tree.add(lowest_level, (part.x + shift.x + x) / side, row, leaf);
    }
  }
  tree.finish();
}

}  // namespace warlife
