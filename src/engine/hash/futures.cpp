// Gosper's algorithm, HashLife.
//
// Life spreads by at most a cell a generation. So a node of side s decides its middle half for s / 4 generations, and
// that is its *future*. It is exact whenever a cell's next state depends on its neighbours alone, and empty space stays
// empty: that is, without spontaneous births and B0. Equal nodes have one future, wherever and whenever they occur, and
// it is kept as the node's answer in the tree.
//
// A future takes two rounds of smaller ones. The node's sixteen grandchildren make nine overlapping nodes of half its
// side. Their futures tile the middle three quarters, s / 8 generations on. Those make four overlapping nodes, whose
// futures are the quarters of the answer:
//
//     a a b b
//     a a b b       1 2 3
//     c c d d  ->   4 5 6   ->   A B
//     c c d d       7 8 9        C D
//
// Four leaves are stepped by the circuit. A step that is shorter than a node's future needs its *near future*: the
// same, but that the second round takes only the middles, and no more generations.

#include "engine/hash/futures.hpp"

#include <algorithm>
#include <utility>

namespace warlife::hash {
namespace {

constexpr unsigned nodes_between_pulses = 2048;
constexpr NodeId unknown = QuartersTable::unknown;

}  // namespace

Quad Futures::of(Quad quad, int power, LeafStepper& leaves) {
  leaves_ = &leaves;
  if (std::exchange(power_, power) != power) forget_near_futures();
  return {
      future(quad.id, quad.level), quad.level - 1, {quad.corner.x + quad.side() / 4, quad.corner.y + quad.side() / 4}};
}

void Futures::forget_near_futures() {
  for (const NodeId id : with_near_future_) near_futures_[id] = unknown;
  with_near_future_.clear();
}

inline NodeId Futures::future(NodeId id, int level) {
  if (level - 2 > power_) return near_future(id, level);
  NodeId known = tree_.branches().answer(id);
  if (known == unknown) tree_.branches().set_answer(id, known = work_out(id, level));
  return known;
}

NodeId Futures::near_future(NodeId id, int level) {
  if (id == 0) return 0;
  if (id >= near_futures_.size()) near_futures_.resize(tree_.branch_count() + nodes_between_pulses, unknown);
  if (near_futures_[id] != unknown) return near_futures_[id];
  const NodeId known = work_out(id, level);
  with_near_future_.push_back(id);
  return near_futures_[id] = known;
}

/// Of two by two nodes of this level.
NodeId Futures::middle(const Quarters& four, int level) {
  if ((four[0] | four[1] | four[2] | four[3]) == 0) return 0;
  if (level == leaf_level) return leaves_->step(tree_, four, 0);
  return tree_.branch(
      {tree_.quarters(four[0])[3], tree_.quarters(four[1])[2], tree_.quarters(four[2])[1], tree_.quarters(four[3])[0]});
}

NodeId Futures::work_out(NodeId id, int level) {
  if (++worked_out_ % nodes_between_pulses == 0) pulse_();
  const Quarters own = tree_.quarters(id);
  if (level == leaf_level + 1) return leaves_->step(tree_, own, 1 << std::min(power_, level - 2));

  const Quarters a = tree_.quarters(own[0]);
  const Quarters b = tree_.quarters(own[1]);
  const Quarters c = tree_.quarters(own[2]);
  const Quarters d = tree_.quarters(own[3]);
  const auto [north, west, centre, east, south] = tree_.branches().numbers_of<5>({{{a[1], b[0], a[3], b[2]},
                                                                                   {a[2], a[3], c[0], c[1]},
                                                                                   {a[3], b[2], c[1], d[0]},
                                                                                   {b[2], b[3], d[0], d[1]},
                                                                                   {c[1], d[0], c[3], d[2]}}});
  std::array nine = {own[0], north, own[1], west, centre, east, own[2], south, own[3]};
  for (NodeId& node : nine) node = future(node, level - 1);

  const std::array<Quarters, 4> fours = {{{nine[0], nine[1], nine[3], nine[4]},
                                          {nine[1], nine[2], nine[4], nine[5]},
                                          {nine[3], nine[4], nine[6], nine[7]},
                                          {nine[4], nine[5], nine[7], nine[8]}}};
  Quarters answer{};
  if (level - 2 > power_) {
    for (int index = 0; index < 4; ++index) answer[index] = middle(fours[index], level - 2);
  } else {
    answer = tree_.branches().numbers_of(fours);
    for (NodeId& node : answer) node = future(node, level - 1);
  }
  return tree_.branch(answer);
}

}  // namespace warlife::hash
