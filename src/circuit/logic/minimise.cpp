// Simulated annealing over resubstitutions. Every node is simulated on every sample, so all tests are exact.
// A move picks a gate, finds the samples on which its value reaches an output that matters, and rebuilds it from
// other nodes so that it is right on those. Gates that lose their last reader drop out. Most moves gain nothing, but
// they wander among equally small circuits until one shrinks.

#include "circuit/logic/minimise.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cmath>
#include <optional>
#include <random>

#include "core/arithmetic.hpp"

namespace warlife {
namespace {

constexpr double first_temperature = 0.3;
constexpr int attempts_per_move = 4;
constexpr int most_new_gates = 2;

using Words = std::vector<std::uint64_t>;

/// An AND or an XOR of two signals. Inverting a signal is free, so these two make every other gate.
struct Gate {
  bool exclusive = false;
  Signal first;
  Signal second;
};

class Annealer {
 public:
  Annealer(const Network& network, const Samples& samples);

  Network run(int tries);

 private:
  void move(double temperature);
  void find_care(int target);
  std::optional<Signal> rebuild(const Words& on, const Words& off, int gates);
  std::optional<Signal> find_and(const Signals& covers, const Words& off);
  std::optional<Signal> find_xor(const Words& on, const Words& off);
  [[nodiscard]] bool is_new(const Gate& gate) const;
  [[nodiscard]] bool meets(Signal signal, const Words& samples) const;
  [[nodiscard]] bool meets(const Gate& gate, bool inverted, const Words& samples) const;
  Signal add(const Gate& gate);
  void redirect(int target, Signal replacement);
  void sort();
  void visit(int node);
  [[nodiscard]] Network extract() const;

  static void simulate(const Gate& gate, const Words& first, const Words& second, Words& result);
  std::size_t below(std::size_t count) { return random_() % count; }

  int leaves_;               ///< The constant and the inputs are nodes 0 up to this.
  std::vector<Gate> gates_;  ///< By node.
  Signals outputs_;
  std::vector<int> order_;      ///< The gates in use, each after its operands.
  std::vector<char> used_;      ///< By node.
  std::vector<Words> values_;   ///< By node.
  std::vector<Words> matters_;  ///< By output.

  // Of the move in hand.
  int target_ = 0;
  std::vector<char> downstream_;
  std::vector<Words> flipped_;
  std::vector<int> divisors_;
  Words care_;
  std::minstd_rand random_;
};

Annealer::Annealer(const Network& network, const Samples& samples)
    : leaves_(1 + static_cast<int>(network.input_nodes().size())), outputs_(network.outputs()) {
  std::vector<Words> columns = samples.columns();
  assert(columns.size() == leaves_ - 1 + outputs_.size());
  const std::size_t nodes = network.size() + 64;  // room for moves uphill
  care_.resize(columns[0].size());
  values_.assign(nodes, care_);
  flipped_.assign(nodes, care_);
  gates_.resize(nodes);
  downstream_.resize(nodes);
  std::copy_n(columns.begin(), leaves_ - 1, values_.begin() + 1);
  matters_.assign(columns.begin() + leaves_ - 1, columns.end());

  Signals copies(network.size());
  for (int index = 0; index < network.size(); ++index) {
    const Node& node = network.nodes()[index];
    const bool either = node.op == Op::bit_or;
    copies[index] = {index, either};
    if (index < leaves_) continue;
    Gate& gate = gates_[index];
    gate = {node.op == Op::bit_xor, copies[node.first].inverted_if(either),
            copies[node.second].inverted_if(either || node.op == Op::and_not)};
    simulate(gate, values_[node.first], values_[node.second], values_[index]);
  }
  for (Signal& output : outputs_) output = copies[output.node()].inverted_if(output.inverted());
  sort();
}

Network Annealer::run(int tries) {
  // One try at every gate takes time in proportion to this, so a large network gets fewer.
  const auto work = static_cast<std::int64_t>(order_.size() * order_.size() * (care_.size() + 150));
  constexpr std::int64_t affordable = 1'000'000;
  if (work > affordable) tries = static_cast<int>(tries * affordable / work);

  Network best = extract();
  for (int tried = 0; tried < tries; ++tried) {
    const double temperature = first_temperature * (1 - static_cast<double>(tried + 1) / tries);
    for (std::size_t moves = order_.size(); moves > 0 && !order_.empty(); --moves) {
      move(temperature);
      if (std::ssize(order_) < best.gate_count()) best = extract();
    }
  }
  return best;
}

void Annealer::move(double temperature) {
  const int target = target_ = order_[below(order_.size())];
  find_care(target);
  Words on = care_;
  Words off = care_;
  for (std::size_t word = 0; word < care_.size(); ++word) {
    on[word] &= values_[target][word];
    off[word] &= ~values_[target][word];
  }

  for (int attempt = 0; attempt < attempts_per_move; ++attempt) {
    const std::size_t before = order_.size();
    const int room = static_cast<int>(gates_.size() - leaves_ - before);
    const auto replacement = rebuild(on, off, std::min(room, 1 + static_cast<int>(below(most_new_gates))));
    if (!replacement) continue;

    const std::vector<Gate> old_gates = gates_;
    const Signals old_outputs = outputs_;
    redirect(target, *replacement);
    const double growth = static_cast<double>(order_.size()) - static_cast<double>(before);
    if (growth <= 0 || static_cast<double>(below(10000)) < 10000 * std::exp(-growth / (temperature + 1e-9))) {
      for (const int node : order_) {
        const Gate& gate = gates_[node];
        if (downstream_[node] != 0)
          simulate(gate, values_[gate.first.node()], values_[gate.second.node()], values_[node]);
      }
      return;
    }
    gates_ = old_gates;
    outputs_ = old_outputs;
    sort();
  }
}

/// Flips the target and sees where that shows. Every node that does not depend on the target may replace it.
void Annealer::find_care(int target) {
  std::ranges::fill(downstream_, 0);
  downstream_[target] = 1;
  simulate({true, {target, false}, always}, values_[target], values_[0], flipped_[target]);
  const auto words_of = [&](Signal signal) -> const Words& {
    return (downstream_[signal.node()] != 0 ? flipped_ : values_)[signal.node()];
  };
  divisors_.clear();
  for (int node = 1; node < leaves_; ++node) divisors_.push_back(node);
  for (const int node : order_) {
    const Gate& gate = gates_[node];
    if ((downstream_[gate.first.node()] | downstream_[gate.second.node()]) != 0) {
      downstream_[node] = 1;
      simulate(gate, words_of(gate.first), words_of(gate.second), flipped_[node]);
    } else if (node != target) {
      divisors_.push_back(node);
    }
  }
  for (std::size_t end = divisors_.size(); end > 1; --end) std::swap(divisors_[end - 1], divisors_[below(end)]);

  std::ranges::fill(care_, 0);
  for (std::size_t output = 0; output < outputs_.size(); ++output) {
    const int node = outputs_[output].node();
    if (downstream_[node] == 0) continue;
    for (std::size_t word = 0; word < care_.size(); ++word) {
      care_[word] |= (values_[node][word] ^ flipped_[node][word]) & matters_[output][word];
    }
  }
}

/// A signal that is true on `on` and false on `off`, made of the divisors and at most this many new gates.
std::optional<Signal> Annealer::rebuild(const Words& on, const Words& off, int gates) {
  if (!meets(always, on)) return never;
  if (!meets(always, off)) return always;

  // covers[0] holds the signals that are true all over `on`, so that an and of some may do; covers[1] likewise for
  // `off`, to make the inverse.
  const std::array<const Words*, 2> sets = {&on, &off};
  std::array<Signals, 2> covers;
  for (const int node : divisors_) {
    for (const Signal signal : {Signal(node, false), Signal(node, true)}) {
      const bool covers_on = !meets(~signal, on);
      const bool covers_off = !meets(signal, off);
      if (covers_on && covers_off) return signal;
      if (covers_on) covers[0].push_back(signal);
      if (covers_off) covers[1].push_back(~signal);
    }
  }
  if (gates == 0) return std::nullopt;

  if (gates == 1) {
    for (std::size_t turn = 0, start = below(3); turn < 3; ++turn) {
      const std::size_t side = (start + turn) % 3;
      const auto found = side == 2 ? find_xor(on, off) : find_and(covers.at(side), *sets.at(1 - side));
      if (found) return found->inverted_if(side == 1);
    }
    return std::nullopt;
  }

  // Guess one operand of the last gate, and rebuild what that leaves to the other.
  const std::size_t side = below(3);
  const bool exclusive = side == 2 || covers.at(side).empty();
  const Signal guess =
      exclusive ? Signal(divisors_[below(divisors_.size())], false) : covers.at(side)[below(covers.at(side).size())];
  const bool inverse = !exclusive && side == 1;
  Words rest_on = inverse ? off : on;
  Words rest_off = inverse ? on : off;
  for (std::size_t word = 0; word < on.size(); ++word) {
    const std::uint64_t guessed = values_[guess.node()][word] ^ guess.flip();
    const std::uint64_t swapped = exclusive ? guessed & (on[word] | off[word]) : 0;
    rest_on[word] ^= swapped;
    rest_off[word] = exclusive ? rest_off[word] ^ swapped : rest_off[word] & guessed;
  }
  const auto rest = rebuild(rest_on, rest_off, gates - 1);
  if (!rest) return std::nullopt;
  return add({exclusive, guess, *rest}).inverted_if(inverse);
}

/// The and of two of the signals that is false all over `off`.
std::optional<Signal> Annealer::find_and(const Signals& covers, const Words& off) {
  for (std::size_t second = 1; second < covers.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      const Gate gate{false, covers[first], covers[second]};
      if (!meets(gate, false, off) && is_new(gate)) return add(gate);
    }
  }
  return std::nullopt;
}

/// Matches divisors by a hash that is linear under exclusive or, then checks the match in full.
std::optional<Signal> Annealer::find_xor(const Words& on, const Words& off) {
  const std::size_t words = std::min<std::size_t>(on.size(), 8);
  const auto hash = [&](const Words& value) {
    std::uint64_t sum = 0;
    for (std::size_t word = 0; word < words; ++word) sum ^= value[word] & (on[word] | off[word]);
    return sum;
  };
  const std::uint64_t plain = hash(on);
  const std::uint64_t inverse = hash(off);
  std::vector<std::uint64_t> hashes;
  hashes.reserve(divisors_.size());
  for (const int second : divisors_) {
    const std::uint64_t own = hash(values_[second]);
    for (std::size_t index = 0; index < hashes.size(); ++index) {
      const std::uint64_t pair = own ^ hashes[index];
      if (pair != plain && pair != inverse) continue;
      const Gate gate{true, {divisors_[index], pair != plain}, {second, false}};
      if (!meets(gate, true, on) && !meets(gate, false, off) && is_new(gate)) return add(gate);
    }
    hashes.push_back(own);
  }
  return std::nullopt;
}

bool Annealer::is_new(const Gate& gate) const {
  const Gate& old = gates_[target_];
  return std::minmax({gate.first.node(), gate.second.node()}) != std::minmax({old.first.node(), old.second.node()}) ||
         gate.exclusive != old.exclusive;
}

/// Whether the signal is true on any of the samples.
bool Annealer::meets(Signal signal, const Words& samples) const {
  return meets(Gate{false, signal, signal}, false, samples);
}

bool Annealer::meets(const Gate& gate, bool inverted, const Words& samples) const {
  const Words& first = values_[gate.first.node()];
  const Words& second = values_[gate.second.node()];
  const std::uint64_t flip = never.inverted_if(inverted).flip();
  for (std::size_t word = 0; word < samples.size(); ++word) {
    const std::uint64_t left = first[word] ^ gate.first.flip();
    const std::uint64_t right = second[word] ^ gate.second.flip();
    if ((((gate.exclusive ? left ^ right : left & right) ^ flip) & samples[word]) != 0) return true;
  }
  return false;
}

void Annealer::simulate(const Gate& gate, const Words& first, const Words& second, Words& result) {
  const std::uint64_t left = gate.first.flip();
  const std::uint64_t right = gate.second.flip();
  if (gate.exclusive) {
    std::ranges::transform(first, second, result.begin(), [=](auto a, auto b) { return (a ^ left) ^ (b ^ right); });
  } else {
    std::ranges::transform(first, second, result.begin(), [=](auto a, auto b) { return (a ^ left) & (b ^ right); });
  }
}

Signal Annealer::add(const Gate& gate) {
  const int node = static_cast<int>(std::find(used_.begin() + leaves_, used_.end(), 0) - used_.begin());
  used_.at(node) = 1;
  gates_[node] = gate;
  simulate(gate, values_[gate.first.node()], values_[gate.second.node()], values_[node]);
  return {node, false};
}

void Annealer::redirect(int target, Signal replacement) {
  const auto swap = [&](Signal& signal) {
    if (signal.node() == target) signal = replacement.inverted_if(signal.inverted());
  };
  for (const int node : order_) {
    swap(gates_[node].first);
    swap(gates_[node].second);
  }
  std::ranges::for_each(outputs_, swap);
  sort();
}

void Annealer::sort() {
  order_.clear();
  used_.assign(gates_.size(), 0);
  for (const Signal output : outputs_) visit(output.node());
}

void Annealer::visit(int node) {
  if (node < leaves_ || used_[node] != 0) return;
  used_[node] = 1;
  visit(gates_[node].first.node());
  visit(gates_[node].second.node());
  order_.push_back(node);
}

Network Annealer::extract() const {
  Network network;
  Signals copies = joined({{never}, network.inputs(leaves_ - 1)});
  copies.resize(gates_.size());
  const auto copy = [&](Signal signal) { return copies[signal.node()].inverted_if(signal.inverted()); };
  for (const int node : order_) {
    const Gate& gate = gates_[node];
    copies[node] = network.gate(gate.exclusive ? Op::bit_xor : Op::bit_and, copy(gate.first), copy(gate.second));
  }
  Signals outputs;
  for (const Signal output : outputs_) outputs.push_back(copy(output));
  network.set_outputs(outputs);
  return network.pruned();
}

}  // namespace

Network minimise(const Network& network, const Samples& samples, int tries) {
  return Annealer(network.pruned(), samples).run(tries);
}

Samples::Sample& Samples::Sample::add(std::uint64_t number, int bits) {
  for (int bit = 0; bit < bits; ++bit) bits_.set(size_++, has_bit(number, bit));
  return *this;
}

void Samples::add(const Sample& sample) {
  width_ = sample.size_;
  if (seen_.insert(sample.bits_).second) rows_.push_back(sample.bits_);
}

std::vector<std::vector<std::uint64_t>> Samples::columns() const {
  auto rows = rows_;
  std::minstd_rand random;
  for (std::size_t end = rows.size(); end > 1; --end) std::swap(rows[end - 1], rows[random() % end]);
  std::vector columns(width_, std::vector<std::uint64_t>(ceil_div(rows.size(), 64)));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (int column = 0; column < width_; ++column) {
      columns[column][row / 64] |= static_cast<std::uint64_t>(rows[row][column]) << row % 64;
    }
  }
  return columns;
}

}  // namespace warlife
