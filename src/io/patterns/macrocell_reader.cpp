// Golly's macrocell format: a quadtree, one node a line, children first. A node of level n is 2^n cells a side. Its
// line is either an 8 x 8 picture, or its level and its four children by their numbers, which at level 1 are states.
//
// Nodes are shared, so a few lines can stand for more cells than any memory holds. They stay shared: each becomes a
// node of the pattern's own tree. Its bounds are worked out from its children's as it is read.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"
#include "core/cells/sparse.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "io/patterns/pattern_readers.hpp"

namespace warlife {
namespace {

/// Nodes up to this level, 8 cells a side, hold their cells as bits.
constexpr int bits_level = 3;

/// Bounds are kept only for nodes up to this level, two of whose quarters hold any pattern.
constexpr int measured_level = 31;

struct Node {
  int level = 0;
  int highest = 0;                                ///< The highest state in the node; 0 if it is empty.
  Quarters children{};                            ///< By their numbers in the file. Node 0 is empty, at any level.
  std::array<std::uint64_t, max_planes> cells{};  ///< For each plane, a byte a row.
  Bounds bounds;
};

class Reader {
 public:
  explicit Reader(const Text& text) : text_(text) {}

  Pattern read(std::string_view rest, const HeaderReader& on_header) && {
    PatternHeader header;
    bool is_timeline = false;
    take_line(rest);
    while (!rest.empty() && (rest[0] == '#' || rest[0] == '\n')) {
      const std::string_view line = take_line(rest);
      if (line.starts_with("#FRAMES")) {
        is_timeline = true;
        header.notes.push_back(text_.locate(line.data()) + ": the frames of Golly's timeline are left out");
      }
      if (!line.empty()) read_comment(text_, line, header);
    }
    state_map_ = on_header(header);

    const auto lines = 2 + std::ranges::count(rest, '\n');
    in_context(text_.name, [&] { check_memory(lines * std::int64_t{sizeof(Node)}, "the graph of nodes"); });
    nodes_.reserve(lines);
    nodes_.emplace_back();
    while (!rest.empty()) {
      const std::string_view line = trim(take_line(rest));
      if (line.empty() || line[0] == '#') continue;
      if (nodes_.size() > 1 && (is_letter(line[0]) || line.starts_with("[M2]"))) {
        header.notes.push_back(text_.locate(line.data()) + ": the text from here on is left out");
        break;
      }
      try {
        nodes_.push_back(is_digit(line[0]) ? read_branch(line) : read_leaf(line));
      } catch (const InputError& error) {
        text_.fail(line.data(), error.what());
      }
    }
    if (!is_timeline) check_complete();
    return draw(std::move(header));
  }

 private:
  static void put(Node& node, int x, int y, int state) {
    if (state == 0) return;
    for (int plane = 0; plane < max_planes; ++plane)
      node.cells[plane] |= static_cast<std::uint64_t>(has_bit(state, plane)) << (8 * y + x);
    node.bounds.include({x, y}, {x + 1, y + 1});
    node.highest = std::max(node.highest, state);
  }

  [[nodiscard]] Node read_leaf(std::string_view line) const {
    Node node{bits_level, 0, {}, {}, {}};
    const int state = state_map_(1);
    Point at;
    for (const char letter : line) {
      if (letter != '$' && letter != '.' && letter != '*')
        throw InputError(fmt::format("a node has no {}", in_quotes({&letter, 1})));
      if (letter == '*' && (at.x >= 8 || at.y >= 8)) throw InputError("a leaf node is larger than 8 x 8");
      if (letter == '*') put(node, at.x, at.y, state);
      at = letter == '$' ? Point{0, at.y + 1} : Point{at.x + 1, at.y};
    }
    return node;
  }

  [[nodiscard]] Node read_branch(std::string_view line) const {
    std::array<std::uint32_t, 5> numbers{};
    for (std::uint32_t& number : numbers) {
      const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), number);
      if (error != std::errc{}) throw InputError("truncated or damaged: a node is a level and four numbers");
      line = trim(line.substr(end - line.data()));
    }
    if (numbers[0] < 1 || numbers[0] > 1'000'000 || !line.empty())
      throw InputError("damaged: a node is a level and four numbers");
    Node node{static_cast<int>(numbers[0]), 0, {}, {}, {}};
    for (int quarter = 0; quarter < 4; ++quarter) {
      const std::uint32_t number = numbers.at(quarter + 1);
      if (number == 0) continue;
      if (node.level > 1) {
        add_child(node, quarter, number);
      } else if (number <= 255) {
        put(node, quarter % 2, quarter / 2, state_map_(static_cast<int>(number)));
      } else {
        throw InputError("a node has a state above 255");
      }
    }
    return node;
  }

  /// Makes node `number` one quarter of `node`, and merges in its bounds, highest state and cells.
  void add_child(Node& node, int quarter, std::uint32_t number) const {
    if (number >= nodes_.size())
      throw InputError(fmt::format("missing node {}: only {} come before", number, nodes_.size() - 1));
    const Node& child = nodes_[number];
    if (child.level != node.level - 1)
      throw InputError(fmt::format("node {} is of the wrong level for this node", number));
    node.children.at(quarter) = number;
    node.highest = std::max(node.highest, child.highest);
    if (child.highest == 0 || node.level > measured_level) return;
    const std::int64_t x = std::int64_t{quarter % 2} << child.level;
    const std::int64_t y = std::int64_t{quarter / 2} << child.level;
    node.bounds.include({child.bounds.low.x + x, child.bounds.low.y + y},
                        {child.bounds.high.x + x, child.bounds.high.y + y});
    for (int plane = 0; plane < max_planes && node.level <= bits_level; ++plane)
      node.cells[plane] |= child.cells[plane] << (8 * y + x);
  }

  /// Every node but the last, the root, must be some node's child. If one is not, the file was cut short.
  void check_complete() const {
    std::vector<bool> used(nodes_.size());
    for (const Node& node : nodes_) {
      for (const std::uint32_t child : node.children) used[child] = true;
    }
    used.front() = used.back() = true;
    if (std::ranges::count(used, false) == 0) return;
    throw InputError(fmt::format("{}: truncated: node {} belongs to no larger one", text_.name,
                                 std::ranges::find(used, false) - used.begin()));
  }

  /// Two by two nodes of one level that hold all the cells. A root above measured_level is cut down to such a window.
  struct Window {
    Quarters nodes{};
    int level = 0;
    FarPoint centre{0, 1};  ///< In Golly's coordinates.
  };

  /// Halves the window's side. Of the 4 x 4 children of its nodes it keeps the 2 x 2 that hold all the cells, the
  /// middle ones if it can. Throws InputError if the cells are too far apart.
  void shrink(Window& window) const {
    const auto at = [&](int x, int y) {
      return nodes_[window.nodes.at(y / 2 * 2 + x / 2)].children.at(y % 2 * 2 + x % 2);
    };
    Bounds used;
    for (int cell = 0; cell < 16; ++cell) {
      if (nodes_[at(cell % 4, cell / 4)].highest != 0) used.include({cell % 4, cell / 4}, {cell % 4 + 1, cell / 4 + 1});
    }
    if (used.high.x - used.low.x > 2 || used.high.y - used.low.y > 2) {
      throw InputError(fmt::format("{}: too large: its cells are more than 2^{} apart", text_.name, window.level - 1));
    }
    const int x = static_cast<int>(std::clamp<std::int64_t>(1, used.high.x - 2, used.low.x));
    const int y = static_cast<int>(std::clamp<std::int64_t>(1, used.high.y - 2, used.low.y));
    const std::int64_t step = std::int64_t{1} << std::min(--window.level, 49);
    const auto moved = [&](std::int64_t from, int by) {
      return std::abs(from) >= farthest / 2 ? from : from + (by - 1) * step;
    };
    window = {{at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)},
              window.level,
              {moved(window.centre.x, x), moved(window.centre.y, y)}};
  }

  Pattern draw(PatternHeader header) {
    if (nodes_.back().highest == 0) return {std::move(header), {}, {}};
    FarPoint centre{0, 1};
    if (nodes_.back().level > measured_level) {
      Window window{nodes_.back().children, nodes_.back().level - 1, centre};
      while (window.level >= measured_level) shrink(window);
      Node root{measured_level, 0, {}, {}, {}};
      for (int quarter = 0; quarter < 4; ++quarter) {
        if (window.nodes.at(quarter) != 0) add_child(root, quarter, window.nodes.at(quarter));
      }
      nodes_.back() = root;
      centre = window.centre;
    }
    const Node& root = nodes_.back();
    header.position = {centre.x - (1 << (root.level - 1)), centre.y - (1 << (root.level - 1))};
    return in_context(text_.name, [&] {
      const Size size = checked_sparse_size(root.bounds.size());
      Quadtree tree(planes_for(root.highest));
      const Quad quad{plant(tree), std::max(root.level, leaf_level), {-root.bounds.low.x, -root.bounds.low.y}};
      return Pattern{std::move(header), Sparse::take(std::move(tree), quad, Rect::of(size)), root.bounds.low};
    });
  }

  /// Makes the nodes in a tree, and returns the root.
  NodeId plant(Quadtree& tree) const {
    const auto leaf_of = [&](const Quarters& numbers) {
      Leaf cells;
      for (int quarter = 0; quarter < 4; ++quarter) {
        for (int row = 0; row < 8 * tree.planes(); ++row) {
          const std::uint64_t bits = nodes_[numbers[quarter]].cells[row / 8] >> (row % 8 * 8) & 0xff;
          cells.row(quarter / 2 * 8 + row % 8, row / 8) |= static_cast<std::uint16_t>(bits << (quarter % 2 * 8));
        }
      }
      return tree.leaf(cells);
    };
    if (nodes_.back().level < leaf_level) return leaf_of({static_cast<NodeId>(nodes_.size() - 1)});
    std::vector<NodeId> ids;
    ids.reserve(nodes_.size());
    for (const Node& node : nodes_) {
      const Quarters& own = node.children;
      if (node.level < leaf_level || node.level > measured_level) {
        ids.push_back(0);
      } else {
        ids.push_back(node.level == leaf_level ? leaf_of(own)
                                               : tree.branch({ids[own[0]], ids[own[1]], ids[own[2]], ids[own[3]]}));
      }
    }
    return ids.back();
  }

  const Text& text_;
  StateMap state_map_;
  std::vector<Node> nodes_;
};

}  // namespace

Pattern parse_macrocell(const Text& text, std::string_view part, const HeaderReader& on_header) {
  return Reader(text).read(part, on_header);
}

}  // namespace warlife
