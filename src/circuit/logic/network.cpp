#include "circuit/logic/network.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace warlife {

Signal Network::input() {
  inputs_.push_back(size());
  nodes_.emplace_back();
  return {inputs_.back(), false};
}

Signals Network::inputs(int count) {
  Signals made(count);
  for (Signal& signal : made) signal = input();
  return made;
}

Signal Network::intern(Op op, int first, int second) {
  if (op != Op::and_not && first > second) std::swap(first, second);
  const auto key = static_cast<std::uint64_t>(first) << 32 | static_cast<std::uint64_t>(second) << 3 |
                   static_cast<std::uint64_t>(op);
  const auto [entry, is_new] = known_.try_emplace(key, size());
  if (is_new) nodes_.push_back({op, first, second});
  return {entry->second, false};
}

Signal Network::bit_and(Signal first, Signal second) {
  if (first == never || second == never || first == ~second) return never;
  if (first == always || first == second) return second;
  if (second == always) return first;
  if (first.inverted() && second.inverted()) return ~intern(Op::bit_or, first.node(), second.node());
  if (first.inverted()) std::swap(first, second);
  return intern(second.inverted() ? Op::and_not : Op::bit_and, first.node(), second.node());
}

Signal Network::bit_xor(Signal first, Signal second) {
  const bool inverted = first.inverted() != second.inverted();
  if (first.node() == second.node()) return {0, inverted};
  if (first.node() == 0 || second.node() == 0) return {first.node() + second.node(), inverted};
  return intern(Op::bit_xor, first.node(), second.node()).inverted_if(inverted);
}

Signal Network::gate(Op op, Signal first, Signal second) {
  switch (op) {
    case Op::bit_and: return bit_and(first, second);
    case Op::bit_or: return bit_or(first, second);
    case Op::bit_xor: return bit_xor(first, second);
    default: return bit_and(first, ~second);
  }
}

Signals Network::apply(const Network& other, const Signals& arguments) {
  assert(arguments.size() == other.inputs_.size());
  const std::vector<bool> wanted = other.needed();
  Signals copies(other.nodes_.size());
  for (std::size_t index = 0; index < arguments.size(); ++index) copies[other.inputs_[index]] = arguments[index];
  for (int index = 0; index < other.size(); ++index) {
    const Node& node = other.nodes_[index];
    if (node.op != Op::input && wanted[index]) copies[index] = gate(node.op, copies[node.first], copies[node.second]);
  }
  Signals results;
  for (const Signal output : other.outputs_) results.push_back(copies[output.node()].inverted_if(output.inverted()));
  return results;
}

Network Network::pruned() const {
  Network copy;
  copy.outputs_ = copy.apply(*this, copy.inputs(static_cast<int>(inputs_.size())));
  return copy;
}

std::vector<bool> Network::needed() const {
  std::vector<bool> wanted(nodes_.size());
  for (const Signal output : outputs_) wanted[output.node()] = true;
  for (int index = size() - 1; index > 0; --index) {
    const Node& node = nodes_[index];
    if (node.op != Op::input && wanted[index]) wanted[node.first] = wanted[node.second] = true;
  }
  return wanted;
}

std::vector<std::uint64_t> Network::evaluate(std::span<const std::uint64_t> arguments) const {
  assert(arguments.size() == inputs_.size());
  std::vector<std::uint64_t> values(nodes_.size());
  for (std::size_t index = 0; index < arguments.size(); ++index) values[inputs_[index]] = arguments[index];
  for (int index = 0; index < size(); ++index) {
    const Node& node = nodes_[index];
    if (node.op != Op::input) values[index] = apply_op(node.op, values[node.first], values[node.second]);
  }
  std::vector<std::uint64_t> results;
  for (const Signal output : outputs_) results.push_back(values[output.node()] ^ output.flip());
  return results;
}

Signals joined(std::initializer_list<Signals> lists) {
  Signals all;
  for (const Signals& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

namespace {

Signal bit(const Signals& number, int index) { return index < std::ssize(number) ? number[index] : never; }

/// A subtraction is an addition of the inverse and one.
Signals ripple(Network& network, const Signals& first, const Signals& second, int bits, bool minus) {
  Signals sum;
  Signal carry = never.inverted_if(minus);
  for (int index = 0; index < bits; ++index) {
    const Signal left = bit(first, index);
    const Signal right = bit(second, index).inverted_if(minus);
    if (carry == always) {
      sum.push_back(~network.bit_xor(left, right));
      carry = network.bit_or(left, right);
      continue;
    }
    const Signals column = right == always ? Signals{~network.bit_xor(left, carry), network.bit_or(left, carry)}
                                           : add_bits(network, left, right, carry);
    sum.push_back(column[0]);
    carry = column[1];
  }
  return sum;
}

}  // namespace

Signals add_bits(Network& network, Signal first, Signal second, Signal third) {
  const Signal odd = network.bit_xor(first, second);
  return {network.bit_xor(odd, third), network.bit_or(network.bit_and(first, second), network.bit_and(odd, third))};
}

Signals add(Network& network, const Signals& first, const Signals& second, int bits) {
  return ripple(network, first, second, bits, false);
}

Signals subtract(Network& network, const Signals& first, const Signals& second, int bits) {
  return ripple(network, first, second, bits, true);
}

Signals doubled(Signals number) {
  number.insert(number.begin(), never);
  return number;
}

Signals halved(Signals number) {
  if (!number.empty()) number.erase(number.begin());
  return number;
}

Signal any_of(Network& network, const Signals& signals) {
  Signal any = never;
  for (const Signal signal : signals) any = network.bit_or(any, signal);
  return any;
}

Signal is_among(Network& network, const Signals& number, std::uint32_t yes, std::uint32_t no) {
  assert((yes & no) == 0 && number.size() <= 5);
  if (yes == 0) return never;
  if (no == 0) return always;

  // Split on the top bit, and let the two halves share a circuit where the free choices allow.
  const Signal top = number.back();
  const Signals rest(number.begin(), number.end() - 1);
  const unsigned half = 1U << rest.size();
  const std::uint32_t yes_low = yes & ((1U << half) - 1);
  const std::uint32_t no_low = no & ((1U << half) - 1);
  const std::uint32_t yes_high = yes >> half;
  const std::uint32_t no_high = no >> half;
  if (((yes_low & no_high) | (yes_high & no_low)) == 0) {
    return is_among(network, rest, yes_low | yes_high, no_low | no_high);
  }
  if (((yes_low & yes_high) | (no_low & no_high)) == 0) {
    return network.bit_xor(top, is_among(network, rest, yes_low | no_high, no_low | yes_high));
  }
  const Signal low = is_among(network, rest, yes_low, no_low);
  const Signal high = is_among(network, rest, yes_high, no_high);
  if (low == always) return network.bit_or(~top, high);
  if (high == always) return network.bit_or(top, low);
  return network.bit_or(network.bit_and(top, high), network.bit_and(~top, low));
}

Signal look_up(Network& network, const Signals& number, std::span<const std::optional<Signal>> table) {
  assert(table.size() == std::size_t{1} << number.size());
  if (number.empty()) return table.front().value_or(never);
  const Signals rest(number.begin(), number.end() - 1);
  const auto lower = table.first(table.size() / 2);
  const auto upper = table.last(table.size() / 2);
  const auto is_unused = [](auto half) {
    return std::ranges::none_of(half, [](const auto& entry) { return entry.has_value(); });
  };
  if (is_unused(lower) || is_unused(upper)) return look_up(network, rest, is_unused(lower) ? upper : lower);
  const Signal low = look_up(network, rest, lower);
  const Signal high = look_up(network, rest, upper);
  return low == high ? low : network.bit_or(network.bit_and(number.back(), high), network.bit_and(~number.back(), low));
}

}  // namespace warlife
