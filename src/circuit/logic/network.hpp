#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

namespace warlife {

/// A node's value or its inverse. Node 0 is the constant false.
class Signal {
 public:
  constexpr Signal() = default;
  constexpr Signal(int node, bool inverted) : code_(2 * node + static_cast<int>(inverted)) {}

  [[nodiscard]] constexpr int node() const { return code_ >> 1; }
  [[nodiscard]] constexpr bool inverted() const { return (code_ & 1) != 0; }

  [[nodiscard]] constexpr Signal inverted_if(bool condition) const { return {node(), inverted() != condition}; }
  constexpr Signal operator~() const { return inverted_if(true); }
  constexpr bool operator==(const Signal&) const = default;

  /// What to exclusive-or the node's word with.
  [[nodiscard]] constexpr std::uint64_t flip() const { return inverted() ? ~std::uint64_t{0} : 0; }

 private:
  int code_ = 0;
};

using Signals = std::vector<Signal>;

inline constexpr Signal never{};
inline constexpr Signal always = ~never;

/// The gates that every target has as one instruction. Each gives false for two false inputs, and with an inverse
/// on the result they make every function of two inputs, so that no gate needs to be spent on an inverse.
enum class Op : std::uint8_t { input, bit_and, bit_or, bit_xor, and_not };

constexpr std::uint64_t apply_op(Op op, std::uint64_t first, std::uint64_t second) {
  switch (op) {
    case Op::bit_and: return first & second;
    case Op::bit_or: return first | second;
    case Op::bit_xor: return first ^ second;
    default: return first & ~second;
  }
}

struct Node {
  Op op = Op::input;
  int first = 0;
  int second = 0;
};

/// A boolean circuit of two-input gates, in which every node follows its operands. Making a gate folds constants and
/// returns an equal gate if there already is one.
class Network {
 public:
  Signal input();
  Signals inputs(int count);

  Signal bit_and(Signal first, Signal second);
  Signal bit_or(Signal first, Signal second) { return ~bit_and(~first, ~second); }
  Signal bit_xor(Signal first, Signal second);
  Signal gate(Op op, Signal first, Signal second);

  /// Adds the gates of another network, fed by these signals, and returns its outputs.
  Signals apply(const Network& other, const Signals& arguments);

  /// The same inputs and outputs, with only the gates that an output needs.
  [[nodiscard]] Network pruned() const;

  /// For each node, whether an output depends on it.
  [[nodiscard]] std::vector<bool> needed() const;

  /// The outputs for 64 sets of inputs at once.
  [[nodiscard]] std::vector<std::uint64_t> evaluate(std::span<const std::uint64_t> arguments) const;

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
  [[nodiscard]] const std::vector<int>& input_nodes() const { return inputs_; }
  [[nodiscard]] int gate_count() const { return size() - 1 - static_cast<int>(inputs_.size()); }

  [[nodiscard]] const Signals& outputs() const { return outputs_; }
  void set_outputs(Signals outputs) { outputs_ = std::move(outputs); }

 private:
  Signal intern(Op op, int first, int second);

  std::vector<Node> nodes_{1};
  std::vector<int> inputs_;
  Signals outputs_;
  std::unordered_map<std::uint64_t, int> known_;
};

/// One list after another.
Signals joined(std::initializer_list<Signals> lists);

// Arithmetic and look-ups as gates. A number is a list of signals, lowest bit first; missing bits are zero.

/// The two-bit sum of three bits. The first two may be swapped without making new gates, so pass first the pair
/// that another sum shares.
Signals add_bits(Network& network, Signal first, Signal second, Signal third);

/// Modulo 2^bits.
Signals add(Network& network, const Signals& first, const Signals& second, int bits);
Signals subtract(Network& network, const Signals& first, const Signals& second, int bits);

Signals doubled(Signals number);
Signals halved(Signals number);

Signal any_of(Network& network, const Signals& signals);

/// True if the number, of up to five bits, is in the set `yes`, false if it is in `no`, and otherwise whatever takes
/// the fewest gates. Bit n of a set stands for the number n.
Signal is_among(Network& network, const Signals& number, std::uint32_t yes, std::uint32_t no);

/// The entry that the number picks, of a table that has one for each value. An empty entry is never picked.
Signal look_up(Network& network, const Signals& number, std::span<const std::optional<Signal>> table);

}  // namespace warlife
