#pragma once

#include <functional>
#include <vector>

#include "engine/hash/leaf_kernel.hpp"

namespace warlife::hash {

/// Works out what becomes of nodes, and remembers it. futures.cpp explains how.
class Futures {
 public:
  /// `pulse` is called every millisecond or so. It may read the tree, and may throw to give the work up, in which case
  /// all that has been worked out is kept.
  Futures(Quadtree& tree, std::function<void()> pulse) : tree_(tree), pulse_(std::move(pulse)) {}

  /// The middle half of a branch after 2^power generations. The branch is at least 2^(power + 2) cells a side.
  Quad of(Quad quad, int power, LeafStepper& leaves);

  /// Call when the tree's ids have changed, or the rules have and the tree has forgotten its answers.
  void forget_near_futures();

  [[nodiscard]] std::int64_t bytes() const { return 4 * (std::ssize(near_futures_) + std::ssize(with_near_future_)); }

 private:
  NodeId future(NodeId id, int level);
  NodeId near_future(NodeId id, int level);
  NodeId work_out(NodeId id, int level);
  NodeId middle(const Quarters& four, int level);

  Quadtree& tree_;
  std::function<void()> pulse_;
  LeafStepper* leaves_ = nullptr;
  int power_ = 0;
  unsigned worked_out_ = 0;
  std::vector<NodeId> near_futures_;      ///< By branch, for this power.
  std::vector<NodeId> with_near_future_;  ///< The branches whose entry there is known.
};

}  // namespace warlife::hash
