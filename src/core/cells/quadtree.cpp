#include "core/cells/quadtree.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/arithmetic.hpp"
#include "core/limits.hpp"
#include "core/os/machine.hpp"

namespace warlife {
namespace {

/// An id has 31 bits, and an index twice as many slots as values.
constexpr std::size_t most_nodes = std::size_t{1} << 29;

/// Of the leaves or the branches of a tree.
template <class Values>
void reserve_in_large_pages(Values& values, std::size_t count) {
  if (count <= values.capacity()) return;
  Values larger;
  larger.reserve(count);
  prefer_large_pages(larger.data(), count * sizeof values[0]);
  larger.assign(values.begin(), values.end());
  values = std::move(larger);
}

/// It is 0 for an empty leaf, and may be for another.
std::uint32_t hash_of_rows(const std::uint16_t* rows, int planes) {
  std::uint64_t hash = 0;
  for (int plane = 0; plane < planes; ++plane) {
    std::array<std::uint64_t, 4> words;
    std::memcpy(words.data(), rows + leaf_side * plane, sizeof words);
    const auto mixed = [](std::uint64_t word, std::uint64_t factor) { return (word ^ word >> 31) * factor; };
    hash = mixed(hash, 0xa0761d6478bd642f) + mixed(words[0], 0x9e3779b97f4a7c15) +
           std::rotl(mixed(words[1], 0xc2b2ae3d27d4eb4f), 17) + std::rotl(mixed(words[2], 0x165667b19e3779f9), 31) +
           std::rotl(mixed(words[3], 0xe7037ed1a0b428db), 47);
  }
  return static_cast<std::uint32_t>((hash ^ hash >> 32) * 0xd6e8feb86659fd93 >> 32);
}

bool are_rows_equal(const std::uint16_t* first, const std::uint16_t* second, int planes) {
  for (int plane = 0; plane < planes; ++plane) {
    if (std::memcmp(first + leaf_side * plane, second + leaf_side * plane, 2 * leaf_side) != 0) return false;
  }
  return true;
}

/// Enters the numbers from 1 up to `count` in an empty index, which is asked for each slot well before it is needed.
template <class HashOf>
void enter_all(HashIndex& index, std::uint32_t count, HashOf hash_of) {
  constexpr std::uint32_t lead = 16;
  for (std::uint32_t number = 1; number < count; ++number) {
    if (number + lead < count) index.prefetch(hash_of(number + lead));
    index.find_or_add(hash_of(number), number, [](std::uint32_t) { return false; });
  }
}

}  // namespace

int Leaf::get(int x, int y) const {
  int state = 0;
  for (int plane = 0; plane < max_planes; ++plane) state |= (row(y, plane) >> x & 1) << plane;
  return state;
}

void Leaf::put(int x, int y, int state) {
  for (int plane = 0; plane < max_planes; ++plane)
    row(y, plane) |= static_cast<std::uint16_t>((state >> plane & 1) << x);
}

void HashIndex::reset(std::size_t count, std::int64_t bytes_each) {
  const std::size_t room = std::bit_ceil(std::max<std::size_t>(count + 1, 2));
  if (room > most_nodes) throw InputError("the tree of cells is too large: it has over 2^29 nodes");
  if (room > capacity()) check_memory(static_cast<std::int64_t>(room) * (8 + bytes_each), "the tree of cells");
  if (room != capacity()) {
    std::vector<std::uint32_t> other;
    reserve_in_large_pages(other, 2 * room);
    slots_ = std::move(other);
  }
  slots_.assign(2 * room, 0);
  mask_ = static_cast<std::uint32_t>(slots_.size() - 1);
}

void QuartersTable::rebuild_index() {
  index_.reset(entries_.size(), sizeof(Entry));
  enter_all(index_, static_cast<std::uint32_t>(entries_.size()), [&](NodeId number) { return hash_of(key(number)); });
  reserve_in_large_pages(entries_, index_.capacity());
}

void Quadtree::rebuild_leaf_index() {
  leaf_index_.reset(leaf_count_, 2 * leaf_side * planes_);
  enter_all(leaf_index_, leaf_count_, [&](NodeId number) { return hash_of_rows(rows(number), planes_); });
  reserve_in_large_pages(leaf_rows_, leaf_index_.capacity() * leaf_side * planes_);
}

NodeId Quadtree::leaf(const std::uint16_t* rows) {
  const std::uint32_t hash = hash_of_rows(rows, planes_);
  const auto matches = [&](NodeId old) { return are_rows_equal(this->rows(old), rows, planes_); };
  if (hash == 0 && matches(0)) return 0;
  if (leaf_count_ >= leaf_index_.capacity()) rebuild_leaf_index();
  const NodeId number = leaf_index_.find_or_add(hash, leaf_count_, matches);
  if (number == leaf_count_) {
    leaf_rows_.insert(leaf_rows_.end(), rows, rows + leaf_side * planes_);
    ++leaf_count_;
  }
  return first_leaf | number;
}

Leaf Quadtree::cells(NodeId leaf) const {
  Leaf copy;
  std::copy_n(rows(leaf), leaf_side * planes_, copy.rows.begin());
  return copy;
}

void Quadtree::forget_answers() {
  for (QuartersTable::Entry& entry : std::span(branches_.entries_).subspan(1)) entry.answer = QuartersTable::unknown;
}

// The nodes that are kept slide down over the others, in their order, so that no second copy of them is needed.
void Quadtree::collect(std::span<NodeId> roots, bool keeps_answers) {
  if (!keeps_answers) forget_answers();
  std::vector<QuartersTable::Entry>& entries = branches_.entries_;
  std::vector<NodeId> new_leaves(leaf_count_);
  std::vector<NodeId> new_branches(entries.size());
  const auto new_id = [&](NodeId id) -> NodeId& { return is_leaf(id) ? new_leaves[number_of(id)] : new_branches[id]; };
  for (std::vector<NodeId> open(roots.begin(), roots.end()); !open.empty();) {
    const NodeId id = open.back();
    open.pop_back();
    if (id == 0 || id == QuartersTable::unknown || std::exchange(new_id(id), 1) != 0 || is_leaf(id)) continue;
    open.insert(open.end(), entries[id].key.begin(), entries[id].key.end());
    open.push_back(entries[id].answer);
  }

  const std::size_t leaf_words = std::size_t{leaf_side} * planes_;
  leaf_count_ = 1;
  for (NodeId number = 1; number < new_leaves.size(); ++number) {
    if (new_leaves[number] == 0) continue;
    std::memmove(&leaf_rows_[leaf_count_ * leaf_words], rows(number), 2 * leaf_words);
    new_leaves[number] = first_leaf | leaf_count_++;
  }
  leaf_rows_.resize(leaf_count_ * leaf_words);

  NodeId kept = 1;
  for (NodeId& id : new_branches) id = id != 0 ? kept++ : 0;
  for (NodeId id = 1; id < new_branches.size(); ++id) {
    if (new_branches[id] == 0) continue;
    QuartersTable::Entry entry = entries[id];
    for (NodeId& quarter : entry.key) quarter = new_id(quarter);
    if (entry.answer != QuartersTable::unknown) entry.answer = new_id(entry.answer);
    entries[new_branches[id]] = entry;
  }
  entries.resize(kept);
  for (NodeId& root : roots) root = new_id(root);
  rebuild_leaf_index();
  branches_.rebuild_index();
}

Rect Quad::part_of(Rect rect) const {
  const auto left = static_cast<int>(std::max<std::int64_t>(corner.x, rect.x));
  const auto top = static_cast<int>(std::max<std::int64_t>(corner.y, rect.y));
  return {left, top, static_cast<int>(std::min<std::int64_t>(corner.x + side(), rect.right()) - left),
          static_cast<int>(std::min<std::int64_t>(corner.y + side(), rect.bottom()) - top)};
}

int level_for(Size size) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max({leaf_side, size.width, size.height}) - 1)));
}

}  // namespace warlife
