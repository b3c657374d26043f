// Technology mapping by cuts. A cut of a node is a set of up to three nodes that it is a function of. Each node first
// takes the cut that looks cheapest when shared gates are split among their readers; then each node in use tries its
// other cuts against the true count.

#include "circuit/logic/ternary.hpp"

#include <algorithm>
#include <iterator>

namespace warlife {
namespace {

using Cut = std::vector<int>;  // ascending

class Mapper {
 public:
  explicit Mapper(const Network& network)
      : network_(network), cuts_(network.size()), chosen_(network.size()), readers_(network.size()) {}

  std::vector<std::optional<TernaryGate>> map() && {
    choose_by_shared_cost();
    for (const Signal output : network_.outputs()) hold({output.node()}, 1);
    for (int visit = 0; visit < 3; ++visit) {
      for (int node = 0; node < network_.size(); ++node) improve(node);
    }
    std::vector<std::optional<TernaryGate>> gates(network_.size());
    for (int node = 0; node < network_.size(); ++node) {
      if (!is_gate(node) || readers_[node] == 0) continue;
      TernaryGate& gate = gates[node].emplace();
      std::ranges::copy(chosen_[node], gate.operands.begin());
      gate.table = table_of(node, chosen_[node]);
    }
    return gates;
  }

 private:
  [[nodiscard]] bool is_gate(int node) const { return network_.nodes()[node].op != Op::input; }

  void list_cuts(int node) {
    const auto with_itself = [&](int operand) {
      std::vector<Cut> cuts = cuts_[operand];
      cuts.push_back({operand});
      return cuts;
    };
    for (const Cut& first : with_itself(network_.nodes()[node].first)) {
      for (const Cut& second : with_itself(network_.nodes()[node].second)) {
        Cut cut;
        std::ranges::set_union(first, second, std::back_inserter(cut));
        if (cut.size() <= 3 && std::ranges::count(cuts_[node], cut) == 0) cuts_[node].push_back(cut);
      }
    }
  }

  void choose_by_shared_cost() {
    std::vector<int> fanout(network_.size());
    for (const Node& node : network_.nodes()) {
      ++fanout[node.first];
      ++fanout[node.second];
    }
    std::vector<double> share(network_.size());
    const auto cost = [&](const Cut& cut) {
      double sum = 1;
      for (const int leaf : cut) sum += share[leaf];
      return sum;
    };
    for (int node = 0; node < network_.size(); ++node) {
      if (!is_gate(node)) continue;
      list_cuts(node);
      chosen_[node] = std::ranges::min(cuts_[node], {}, cost);
      share[node] = cost(chosen_[node]) / std::max(1, fanout[node]);
    }
  }

  /// Adds a reader to each leaf, or takes one away, and returns how many gates come or go with that.
  int hold(const Cut& cut, int change) {
    int gates = 0;
    for (const int leaf : cut) {
      readers_[leaf] += change;
      if (is_gate(leaf) && readers_[leaf] == std::max(change, 0)) gates += 1 + hold(chosen_[leaf], change);
    }
    return gates;
  }

  void improve(int node) {
    if (!is_gate(node)) return;
    const bool in_use = readers_[node] > 0;
    if (in_use) hold(chosen_[node], -1);
    chosen_[node] = std::ranges::min(cuts_[node], {}, [&](const Cut& cut) {
      hold(cut, 1);
      return hold(cut, -1);
    });
    if (in_use) hold(chosen_[node], 1);
  }

  [[nodiscard]] std::uint8_t table_of(int node, const Cut& cut) const {
    if (const auto leaf = std::ranges::find(cut, node); leaf != cut.end()) return operand_tables.at(leaf - cut.begin());
    const Node& gate = network_.nodes()[node];
    return static_cast<std::uint8_t>(apply_op(gate.op, table_of(gate.first, cut), table_of(gate.second, cut)));
  }

  const Network& network_;
  std::vector<std::vector<Cut>> cuts_;
  std::vector<Cut> chosen_;
  std::vector<int> readers_;
};

}  // namespace

std::vector<std::optional<TernaryGate>> map_to_ternary(const Network& network) { return Mapper(network).map(); }

}  // namespace warlife
