#include "core/cells/census.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "core/arithmetic.hpp"
#include "core/cells/rectangles.hpp"
#include "core/limits.hpp"

namespace warlife {
namespace {

/// They have 2.7 x 10^11 cells, which are minutes of work for anything that takes them one by one.
constexpr std::size_t most_plots = 1 << 22;

constexpr FarPoint no_low{INT64_MAX, INT64_MAX};

/// Adds to each state's count its cells in a part of a leaf.
void count_states(const Leaf& cells, int planes, Rect part, std::span<std::uint64_t> counts) {
  Leaf mask;
  for (int y = part.y; y < part.bottom(); ++y)
    mask.row(y, 0) = static_cast<std::uint16_t>(low_bits(part.width) << part.x);
  using Words = std::array<std::uint64_t, 4 * max_planes>;
  const auto words = std::bit_cast<Words>(cells.rows);
  const auto kept = std::bit_cast<Words>(mask.rows);
  for (int state = 1; state <= std::ssize(counts); ++state) {
    for (int word = 0; word < 4; ++word) {
      std::uint64_t own = kept[word];
      for (int plane = 0; plane < planes; ++plane)
        own &= has_bit(state, plane) ? words[4 * plane + word] : ~words[4 * plane + word];
      counts[state - 1] += std::popcount(own);
    }
  }
}

void find_plots(const Quadtree& tree, Quad quad, Rect within, std::vector<Rect>& plots) {
  if (quad.id == 0 || !quad.overlaps(within)) return;
  for (int index = 0; index < 4 && quad.level > plot_level; ++index)
    find_plots(tree, quad.quarter(tree, index), within, plots);
  if (quad.level > plot_level) return;
  if (plots.size() == most_plots) {
    throw InputError(
        "too large: the living cells cover too much ground to be taken one by one; the hash engine can still run, "
        "count and draw them, and save them as .mc or .wol");
  }
  plots.push_back(quad.part_of(within));
}

}  // namespace

Census::Census(const Quadtree& tree, int states) : tree_(&tree), states_(states) { add_entry({no_low, {}, {}}); }

std::uint32_t Census::add_entry(const Facts& facts) {
  if (facts_.size() == facts_.capacity()) check_memory(2 * bytes(), "the count of the cells");
  populations_.resize((facts_.size() + 1) * states_);
  facts_.push_back(facts);
  return static_cast<std::uint32_t>(facts_.size() - 1);
}

std::uint32_t Census::entry_of(NodeId id, int level) {
  if (id == 0) return 0;
  const bool is_leaf = level == leaf_level;
  std::vector<std::uint32_t>& entries = is_leaf ? leaf_entries_ : branch_entries_;
  const std::uint32_t number = Quadtree::number_of(id);
  if (number >= entries.size()) entries.resize(is_leaf ? tree_->leaf_count() : tree_->branch_count());
  if (entries[number] == 0) entries[number] = is_leaf ? count_leaf(id) : count_branch(id, level);
  return entries[number];
}

std::uint32_t Census::count_leaf(NodeId id) {
  const Leaf cells = tree_->cells(id);
  unsigned columns = 0;
  unsigned rows = 0;
  for (int plane = 0; plane < tree_->planes(); ++plane) {
    for (int y = 0; y < leaf_side; ++y) {
      columns |= cells.row(y, plane);
      rows |= cells.row(y, plane) != 0 ? 1U << y : 0;
    }
  }
  const std::uint32_t entry = add_entry({{std::countr_zero(columns), std::countr_zero(rows)},
                                         {32 - std::countl_zero(columns), 32 - std::countl_zero(rows)},
                                         {1, std::popcount(rows)}});
  count_states(cells, tree_->planes(), {0, 0, leaf_side, leaf_side}, std::span(populations_).last(states_));
  return entry;
}

std::uint32_t Census::count_branch(NodeId id, int level) {
  std::array<std::uint32_t, 4> parts{};
  std::ranges::transform(tree_->quarters(id), parts.begin(), [&](NodeId part) { return entry_of(part, level - 1); });
  const std::uint32_t entry = add_entry({no_low, {}, {}});
  Facts& facts = facts_[entry];
  for (int index = 0; index < 4; ++index) {
    if (parts[index] == 0) continue;
    const Facts& part = facts_[parts[index]];
    const FarPoint at{std::int64_t{index % 2} << (level - 1), std::int64_t{index / 2} << (level - 1)};
    facts.low = {std::min(facts.low.x, at.x + part.low.x), std::min(facts.low.y, at.y + part.low.y)};
    facts.high = {std::max(facts.high.x, at.x + part.high.x), std::max(facts.high.y, at.y + part.high.y)};
    facts.spread.plots = level > plot_level ? facts.spread.plots + part.spread.plots : 1;
    for (int state = 0; state < states_; ++state)
      populations_[std::size_t{entry} * states_ + state] += populations_[std::size_t{parts[index]} * states_ + state];
  }
  const auto rows = [&](int index) { return facts_[parts[index]].spread.least_rows; };
  facts.spread.least_rows = std::max(rows(0), rows(1)) + std::max(rows(2), rows(3));
  return entry;
}

std::span<const std::uint64_t> Census::populations(Quad quad) {
  const std::size_t entry = entry_of(quad.id, quad.level);
  return std::span(populations_).subspan(entry * states_, states_);
}

bool Census::is_within(Quad quad, Rect rect) {
  if (quad.id == 0) return true;
  const auto [low, high, spread] = facts_[entry_of(quad.id, quad.level)];
  return quad.corner.x + low.x >= rect.x && quad.corner.y + low.y >= rect.y && quad.corner.x + high.x <= rect.right() &&
         quad.corner.y + high.y <= rect.bottom();
}

Rect Census::living_box(Quad quad) {
  if (quad.id == 0) return {};
  const auto [low, high, spread] = facts_[entry_of(quad.id, quad.level)];
  return {static_cast<int>(quad.corner.x + low.x), static_cast<int>(quad.corner.y + low.y),
          static_cast<int>(high.x - low.x), static_cast<int>(high.y - low.y)};
}

void Census::add_to_pixels(Quad quad, Rect rect, int scale, std::uint64_t* sums, int channels) {
  if (quad.id == 0 || !quad.overlaps(rect)) return;
  const Rect living = living_box(quad);
  const Rect part = intersection(living, rect);
  if (part.empty()) return;
  const Point first{(part.x - rect.x) / scale, (part.y - rect.y) / scale};
  const Point last{(part.right() - 1 - rect.x) / scale, (part.bottom() - 1 - rect.y) / scale};
  const auto pixel = [&](int x, int y) {
    return std::span(sums + (std::int64_t{y} * ceil_div(rect.width, scale) + x) * channels, states_);
  };
  if (part == living && first == last) {
    const std::span<std::uint64_t> own = pixel(first.x, first.y);
    std::ranges::transform(own, populations(quad), own.begin(), std::plus{});
  } else if (quad.level > leaf_level) {
    for (int index = 0; index < 4; ++index) add_to_pixels(quad.quarter(*tree_, index), rect, scale, sums, channels);
  } else {
    const Leaf cells = tree_->cells(quad.id);
    const Point back{static_cast<int>(-quad.corner.x), static_cast<int>(-quad.corner.y)};
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        const Rect covered = intersection(part, {rect.x + x * scale, rect.y + y * scale, scale, scale});
        count_states(cells, tree_->planes(), moved(covered, back), pixel(x, y));
      }
    }
  }
}

std::int64_t Census::bytes() const {
  return 4 * (std::ssize(leaf_entries_) + std::ssize(branch_entries_)) + 8 * std::ssize(populations_) +
         std::int64_t{sizeof(Facts)} * std::ssize(facts_);
}

std::vector<Rect> occupied_plots(const Quadtree& tree, Quad quad, Rect within) {
  std::vector<Rect> plots;
  find_plots(tree, quad, within, plots);
  std::ranges::sort(plots, {}, [](Rect plot) { return std::pair(plot.y, plot.x); });
  std::vector<Rect> runs;
  for (const Rect plot : plots) {
    if (runs.empty() || runs.back().y != plot.y || runs.back().right() != plot.x) runs.emplace_back();
    runs.back() = hull(runs.back(), plot);
  }
  return runs;
}

}  // namespace warlife
