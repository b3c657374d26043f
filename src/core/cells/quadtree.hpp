#pragma once

// Cells as a quadtree in which equal squares are one node. A node of level n is 2^n cells a side: a leaf of 16 x 16
// cells, or a branch of four nodes of the level below. Nodes never change, so two squares are equal just if their ids
// are. Id 0 is an empty square of any level.

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "core/cells/planes.hpp"

namespace warlife {

using NodeId = std::uint32_t;

/// North-west, north-east, south-west, south-east.
using Quarters = std::array<NodeId, 4>;

inline constexpr int leaf_level = 4;
inline constexpr int leaf_side = 1 << leaf_level;

/// The cells of a leaf: a row of a plane is 16 bits, with column 0 in the lowest.
struct Leaf {
  /// Every fourth row lies together, which is the order that the hash engine's vectors take them in.
  static constexpr int index(int y, int plane) { return leaf_side * plane + y % 4 * 4 + y / 4; }

  std::uint16_t& row(int y, int plane) { return rows[index(y, plane)]; }
  [[nodiscard]] std::uint16_t row(int y, int plane) const { return rows[index(y, plane)]; }

  [[nodiscard]] int get(int x, int y) const;

  /// The cell must be empty.
  void put(int x, int y, int state);

  std::array<std::uint16_t, leaf_side * max_planes> rows{};
};

/// Finds the number of a value from its hash. It has open addressing, and a slot holds the number and, in the bits that
/// this leaves free, more of the hash. So a value itself is looked at only when it is nearly sure to be the one.
class HashIndex {
 public:
  HashIndex() : slots_(2) {}

  /// The number for which `matches` holds. If there is none, `fresh` is entered and returned. Numbers are above 0.
  template <class Matches>
  std::uint32_t find_or_add(std::uint32_t hash, std::uint32_t fresh, Matches matches) {
    std::uint32_t place = hash & mask_;
    for (; slots_[place] != 0; place = (place + 1) & mask_) {
      if (const std::uint32_t number = slots_[place] ^ (hash & ~mask_); number <= mask_ && matches(number))
        return number;
    }
    slots_[place] = (hash & ~mask_) | fresh;
    return fresh;
  }

  void prefetch(std::uint32_t hash) const { __builtin_prefetch(&slots_[hash & mask_]); }

  /// The number that find_or_add() would try first, or 0.
  [[nodiscard]] std::uint32_t likely(std::uint32_t hash) const {
    const std::uint32_t number = slots_[hash & mask_] ^ (hash & ~mask_);
    return number <= mask_ ? number : 0;
  }

  /// The most numbers that it may be given.
  [[nodiscard]] std::size_t capacity() const { return slots_.size() / 2; }

  /// Empties it, and gives it a capacity above `count`. Throws InputError if that many values of so many bytes do not
  /// fit the memory.
  void reset(std::size_t count, std::int64_t bytes_each);

  [[nodiscard]] std::int64_t bytes() const { return 4 * std::ssize(slots_); }

 private:
  std::vector<std::uint32_t> slots_;
  std::uint32_t mask_ = 1;
};

/// Gives each distinct four ids a number, and keeps an answer beside it. It holds a tree's branches, and also what a
/// walk over a tree has worked out already.
class QuartersTable {
 public:
  static constexpr NodeId unknown = UINT32_MAX;

  static std::uint32_t hash_of(const Quarters& key) {
    const std::uint64_t upper = (std::uint64_t{key[1]} << 32 | key[0]) * 0x9e3779b97f4a7c15;
    const std::uint64_t lower = (std::uint64_t{key[3]} << 32 | key[2]) * 0xc2b2ae3d27d4eb4f;
    const std::uint64_t both = upper + (lower << 29 | lower >> 35);
    return static_cast<std::uint32_t>((both ^ both >> 32) * 0xd6e8feb86659fd93 >> 32);
  }

  /// Four zeros are number 0, whose answer is 0.
  NodeId number_of(const Quarters& key, std::uint32_t hash) {
    if ((key[0] | key[1] | key[2] | key[3]) == 0) return 0;
    if (entries_.size() >= index_.capacity()) rebuild_index();
    const auto fresh = static_cast<NodeId>(entries_.size());
    const NodeId number = index_.find_or_add(
        hash, fresh, [&](NodeId old) { return std::memcmp(entries_[old].key.data(), key.data(), sizeof key) == 0; });
    if (number == fresh) entries_.push_back({key, unknown});
    return number;
  }

  /// The same for several keys. Their waits for memory overlap, and those are most of a large tree's time.
  template <std::size_t count>
  std::array<NodeId, count> numbers_of(const std::array<Quarters, count>& keys) {
    std::array<std::uint32_t, count> hashes;
    for (std::size_t at = 0; at < count; ++at) index_.prefetch(hashes[at] = hash_of(keys[at]));
    for (const std::uint32_t hash : hashes) __builtin_prefetch(&entries_[index_.likely(hash)].answer);
    std::array<NodeId, count> numbers;
    for (std::size_t at = 0; at < count; ++at) numbers[at] = number_of(keys[at], hashes[at]);
    return numbers;
  }

  /// The key's answer, from `work_out()` the first time.
  template <class Work>
  NodeId remembered(const Quarters& key, Work work_out) {
    const NodeId number = number_of(key, hash_of(key));
    if (answer(number) == unknown) set_answer(number, work_out());
    return answer(number);
  }

  [[nodiscard]] Quarters key(NodeId number) const { return entries_[number].key; }
  [[nodiscard]] NodeId answer(NodeId number) const { return entries_[number].answer; }
  void set_answer(NodeId number, NodeId answer) { entries_[number].answer = answer; }

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] std::int64_t bytes() const {
    return index_.bytes() + std::int64_t{sizeof(Entry)} * std::ssize(entries_);
  }

 private:
  friend class Quadtree;

  struct Entry {
    Quarters key;
    NodeId answer;
  };

  void rebuild_index();

  std::vector<Entry> entries_{1, Entry{{}, 0}};
  HashIndex index_;
};

/// The nodes of any number of trees. Making a node throws InputError if the memory is full.
class Quadtree {
 public:
  explicit Quadtree(int planes) : planes_(planes), leaf_rows_(static_cast<std::size_t>(leaf_side) * planes) {}

  [[nodiscard]] int planes() const { return planes_; }

  static bool is_leaf(NodeId id) { return id >= first_leaf; }

  /// Among the leaves, or among the branches. A node's is above those of its quarters of the same kind.
  static std::uint32_t number_of(NodeId id) { return id & ~first_leaf; }

  /// From the rows of the tree's planes, in a Leaf's order.
  NodeId leaf(const std::uint16_t* rows);
  NodeId leaf(const Leaf& cells) { return leaf(cells.rows.data()); }
  NodeId branch(const Quarters& quarters) { return branches_.number_of(quarters, QuartersTable::hash_of(quarters)); }

  /// Valid until the next leaf is made.
  [[nodiscard]] const std::uint16_t* rows(NodeId leaf) const {
    return &leaf_rows_[std::size_t{number_of(leaf)} * leaf_side * planes_];
  }
  [[nodiscard]] Leaf cells(NodeId leaf) const;
  [[nodiscard]] Quarters quarters(NodeId branch) const { return branches_.key(branch); }

  /// A branch's number there is its id. The answers are the owner's to use, and are nodes.
  QuartersTable& branches() { return branches_; }
  void forget_answers();

  /// Drops every node that the roots do not lead to, through quarters and with `keeps_answers` through answers too. The
  /// others get new ids, and the roots are updated.
  void collect(std::span<NodeId> roots, bool keeps_answers);

  [[nodiscard]] std::size_t leaf_count() const { return leaf_count_; }
  [[nodiscard]] std::size_t branch_count() const { return branches_.size(); }
  [[nodiscard]] std::int64_t bytes() const {
    return branches_.bytes() + leaf_index_.bytes() + 2 * std::ssize(leaf_rows_);
  }

 private:
  static constexpr NodeId first_leaf = 1U << 31;

  void rebuild_leaf_index();

  int planes_;
  std::uint32_t leaf_count_ = 1;
  std::vector<std::uint16_t> leaf_rows_;
  HashIndex leaf_index_;
  QuartersTable branches_;
};

/// A node in a place.
struct Quad {
  NodeId id = 0;
  int level = leaf_level;
  FarPoint corner = {};

  [[nodiscard]] std::int64_t side() const { return std::int64_t{1} << level; }

  [[nodiscard]] Quad quarter(const Quadtree& tree, int index) const {
    return {
        tree.quarters(id)[index], level - 1, {corner.x + index % 2 * side() / 2, corner.y + index / 2 * side() / 2}};
  }

  [[nodiscard]] bool overlaps(Rect rect) const {
    return !rect.empty() && corner.x < rect.right() && corner.y < rect.bottom() && corner.x + side() > rect.x &&
           corner.y + side() > rect.y;
  }

  /// The cells that it has in common with a rectangle that it overlaps.
  [[nodiscard]] Rect part_of(Rect rect) const;
};

/// The level of the least node that holds so many cells.
int level_for(Size size);

}  // namespace warlife
