// Hensel's letters as gates.
//
// A *feature* is a small function of the eight neighbours that turning and mirroring do not change, such as "two
// opposite edges are set" or "some corner is set with both edges beside it". Together they tell all letters apart. So a
// set of letters is a decision tree over features, and only the 51 kinds of arrangement need be considered: the 49
// letters, no neighbour, and all eight.
//
// A tree is grown greedily, and prefers features that are cheap or already paid for. The smallest of some randomised
// trees then goes to the minimiser, which is no longer bound to features.

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <random>

#include "circuit/faction_circuit.hpp"
#include "circuit/logic/minimise.hpp"
#include "circuit/logic/network.hpp"
#include "core/arithmetic.hpp"

namespace warlife {
namespace {

/// A set of kinds of arrangement: the letters' bits, and two more.
using Kinds = std::uint64_t;
constexpr int kind_count = 51;
constexpr int count_bits = 3;

Arrangement example_of(int kind) {
  if (kind < std::ssize(all_letters())) return all_letters().at(kind).example;
  return kind == kind_count - 1 ? 0xff : 0;
}

/// Four neighbours that a quarter turn takes into each other, in their order round the cell.
using Four = std::array<Signal, 4>;

/// How many of the four are set, and whether two are opposite or side by side.
Signals features_within(Network& network, const Four& four) {
  const auto both = [&](int first) { return network.bit_and(four.at(first), four.at(first + 2)); };
  const auto either = [&](int first) { return network.bit_or(four.at(first), four.at(first + 2)); };
  const auto one = [&](int first) { return network.bit_xor(four.at(first), four.at(first + 2)); };
  return {network.bit_xor(one(0), one(1)),      network.bit_and(one(0), one(1)),   network.bit_or(one(0), one(1)),
          network.bit_or(both(0), both(1)),     network.bit_and(both(0), both(1)), network.bit_or(either(0), either(1)),
          network.bit_and(either(0), either(1))};
}

/// Whether any of `own` is set, or is empty, while the two `others` beside it are a certain way. Those beside own[k]
/// are others[k] and the one after it.
Signals features_between(Network& network, const Four& own, const Four& others) {
  Signals features;
  for (const Op op : {Op::bit_and, Op::bit_or, Op::bit_xor}) {
    for (int inversions = 0; inversions < 4; ++inversions) {
      Signals places;
      for (int place = 0; place < 4; ++place) {
        const Signal beside = network.gate(op, others.at(place), others.at((place + 1) % 4));
        places.push_back(network.bit_and(own.at(place).inverted_if(has_bit(inversions, 0)),
                                         beside.inverted_if(has_bit(inversions, 1))));
      }
      features.push_back(any_of(network, places));
    }
  }
  return features;
}

struct Features {
  Network network;  ///< From an arrangement to every feature.
  std::vector<Kinds> true_for;
  std::vector<int> gates;
};

Features make_features() {
  Network network;
  const Signals at = network.inputs(8);
  const Four corners = {at[0], at[2], at[7], at[5]};
  const Four edges = {at[1], at[4], at[6], at[3]};
  network.set_outputs(joined({features_within(network, edges), features_within(network, corners),
                              features_between(network, edges, corners),
                              features_between(network, corners, {edges[3], edges[0], edges[1], edges[2]})}));
  std::array<std::uint64_t, 8> examples{};
  for (int kind = 0; kind < kind_count; ++kind) {
    for (int place = 0; place < 8; ++place)
      examples.at(place) |= has_bit(example_of(kind), place) ? Kinds{1} << kind : 0;
  }
  Features features{network, network.evaluate(examples), {}};
  for (const Signal output : features.network.outputs()) {
    network.set_outputs({output});
    features.gates.push_back(network.pruned().gate_count());
  }
  return features;
}

class TreeGrower {
 public:
  TreeGrower(Network& network, const Signals& arrangement, int seed) : network_(network), random_(seed + 1) {
    static const Features features = make_features();
    for (std::size_t index = 0; const Signal signal : network.apply(features.network, arrangement)) {
      tests_.push_back({signal, features.true_for[index], features.gates[index]});
      ++index;
    }
    feature_count_ = tests_.size();
  }

  /// Lets the trees from now on test the bits of the count, which is `extra` more than the neighbours.
  void use_count(const Signals& count, int extra) {
    tests_.resize(feature_count_);
    for (int bit = 0; bit < count_bits; ++bit) {
      Test& test = tests_.emplace_back(Test{count[bit]});
      for (int kind = 0; kind < kind_count; ++kind)
        test.true_for |= has_bit(std::popcount(example_of(kind)) + extra, bit) ? Kinds{1} << kind : 0;
    }
  }

  /// A signal that is true for `yes` and false for `no`.
  Signal grow(Kinds yes, Kinds no) {
    if (yes == 0) return never;
    if (no == 0) return always;
    Test& test = cheapest_test(yes, no);
    test.unpaid_gates = 0;
    const Signal if_true = grow(yes & test.true_for, no & test.true_for);
    const Signal if_false = grow(yes & ~test.true_for, no & ~test.true_for);
    if (if_true == always) return network_.bit_or(test.signal, if_false);
    if (if_false == always) return network_.bit_or(~test.signal, if_true);
    return network_.bit_or(network_.bit_and(test.signal, if_true), network_.bit_and(~test.signal, if_false));
  }

 private:
  struct Test {
    Signal signal;
    Kinds true_for = 0;
    int unpaid_gates = 0;
  };

  /// A guess at the gates of a tree that tells these apart: the entropy of the answer, and a gate to join it on.
  static double guessed_gates(Kinds yes, Kinds no) {
    if (yes == 0 || no == 0) return 0;
    const auto weigh = [](Kinds kinds) { return std::popcount(kinds) * std::log2(std::popcount(kinds)); };
    return 1.5 + 1.5 * (weigh(yes | no) - weigh(yes) - weigh(no));
  }

  Test& cheapest_test(Kinds yes, Kinds no) {
    std::size_t cheapest = 0;
    double least = std::numeric_limits<double>::max();
    for (std::size_t index = 0; index < tests_.size(); ++index) {
      const Kinds where = tests_[index].true_for;
      if (((yes | no) & where) == 0 || ((yes | no) & ~where) == 0) continue;
      const double luck = 1 + static_cast<double>(random_() % 100) / 400;
      const double cost = luck * (tests_[index].unpaid_gates + guessed_gates(yes & where, no & where) +
                                  guessed_gates(yes & ~where, no & ~where));
      if (cost >= least) continue;
      cheapest = index;
      least = cost;
    }
    return tests_[cheapest];
  }

  Network& network_;
  std::minstd_rand random_;
  std::vector<Test> tests_;  ///< The features, and then the bits of the count.
  std::size_t feature_count_ = 0;
};

Kinds kinds_that_do_not_match(CountSet set) {
  Kinds kinds = 0;
  for (int kind = 0; kind < kind_count; ++kind)
    kinds |= has_bit(set.counts, std::popcount(example_of(kind))) ? 0 : Kinds{1} << kind;
  return kinds & ~set.letters;
}

}  // namespace

Network letter_circuit(const Rule& rule, bool survivor_counts_itself, int tries) {
  const std::array sets = {births_of(rule), survivals_of(rule)};
  const std::array extras = {0, static_cast<int>(survivor_counts_itself)};
  std::optional<Network> smallest;
  for (int attempt = 0; attempt < 4 + 2 * tries; ++attempt) {
    Network network;
    TreeGrower grower(network, network.inputs(8), attempt);
    const Signals count = network.inputs(count_bits);
    Signals outputs;
    for (int output = 0; output < 2; ++output) {
      grower.use_count(count, extras.at(output));
      outputs.push_back(grower.grow(sets.at(output).letters, kinds_that_do_not_match(sets.at(output))));
    }
    network.set_outputs(outputs);
    network = network.pruned();
    if (!smallest || network.gate_count() < smallest->gate_count()) smallest = std::move(network);
  }

  Samples samples;
  for (unsigned arrangement = 0; arrangement < 256; ++arrangement) {
    const int count = std::popcount(arrangement);
    for (int output = 0; output < 2; ++output) {
      Samples::Sample sample;
      sample.add(arrangement, 8).add(count + extras.at(output), count_bits);
      samples.add(sample.add(has_bit(sets.at(output).counts, count) ? 0 : 1 << output, 2));
    }
  }
  return minimise(*smallest, samples, tries);
}

Signals has_letters(Network& network, const Signals& arrangement, const std::vector<Letters>& sets) {
  TreeGrower grower(network, arrangement, 0);
  Signals answers;
  for (const Letters letters : sets) answers.push_back(grower.grow(letters, low_bits(kind_count) & ~letters));
  return answers;
}

}  // namespace warlife
