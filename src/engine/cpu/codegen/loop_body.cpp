// Turns a circuit into the values of one iteration of a column kernel's loop.
//
// An iteration makes 1, 2 or 4 rows. For each, it loads the planes of the row below, shifts them a cell each way, and
// applies the row stage. The cell stage combines those sums with the sums of the two rows before, and the result is
// stored and counted. The last two rows' sums are carried to the next iteration.
//
// All of that goes into one Network, so that rows share equal gates. Loads, shifts and counts are not gates, so they
// enter it as inputs, and `values_` says what each stands for. registers.cpp then orders the values.

#include "engine/cpu/codegen/loop_body.hpp"

#include "circuit/logic/ternary.hpp"

namespace warlife::cpu {
namespace {

using Area = MemoryRef::Area;

/// Unrolls the circuit into one network, whose inputs stand for loads and shifts.
class Unroller {
 public:
  Unroller(const Circuit& circuit, const ColumnFormat& format) : circuit_(circuit), format_(format) {
    values_[0].origin = MemoryRef{Area::fixed, zeros_vector};
  }

  LoopBody build() && {
    const Signal mask = format_.masked ? load({Area::fixed, mask_vector}) : always;
    ones_ = load({Area::fixed, ones_vector});
    Signals parameters(circuit_.parameters);
    for (int index = 0; index < circuit_.parameters; ++index)
      parameters[index] = load({Area::fixed, fixed_vectors + index});
    std::vector<Signals> sums(2);
    for (int index = 0; index < 2 * circuit_.sums(); ++index) sums[index / circuit_.sums()].push_back(add({}));

    Signals first_tallies;
    for (int tally = 0; tally < tally_count() && has_bit_instructions(); ++tally) first_tallies.push_back(add({}));
    Signals tallies = first_tallies;

    for (int row = 0; row < format_.unroll; ++row) {
      sums.push_back(sum_row(row));
      // Rows 0 and 1 share the gates that add their two common rows; so do rows 2 and 3.
      const int far = row % 2 == 0 ? row : row + 2;
      Signals next =
          network_.apply(circuit_.cell, joined({sums[far], sums[row + 1], sums[2 * row + 2 - far], parameters}));
      for (int plane = 0; plane < circuit_.planes; ++plane) {
        next[plane] = network_.bit_and(result(next[plane]), mask);
        values_[results_.back().node()].stores.push_back({Area::target, plane, row});
      }
      const Signals marks = network_.apply(circuit_.tally, next);
      for (int tally = 0; tally < tally_count(); ++tally) {
        const int node = result(marks[tally]).node();
        if (tallies.empty()) {
          values_[node].deferred_counts.push_back({tally, row * circuit_.factions + tally});
        } else {
          const int bits = compute(Action::popcount, 0, {node}).node();
          tallies[tally] = result(compute(Action::add, 0, {tallies[tally].node(), bits}));
        }
      }
    }
    carry(joined({sums[0], sums[1]}), joined({sums[format_.unroll], sums[format_.unroll + 1]}));
    for (std::size_t tally = 0; tally < tallies.size(); ++tally)
      carried_.emplace_back(first_tallies[tally].node(), tallies[tally].node());
    LoopBody body = finish();
    body.running_tallies = static_cast<int>(tallies.size());
    return body;
  }

 private:
  Signal add(Value value) {
    const Signal signal = network_.input();
    values_.resize(network_.size());
    values_.back() = std::move(value);
    return signal;
  }

  Signal load(MemoryRef place) { return add({Action::load, 0, {}, place, {}, {}}); }
  Signal compute(Action action, int detail, std::vector<int> operands) {
    return add({action, detail, std::move(operands), {}, {}, {}});
  }

  [[nodiscard]] int tally_count() const { return format_.counted ? circuit_.factions : 0; }
  [[nodiscard]] bool has_bit_instructions() const { return format_.instructions == InstructionSet::avx512_bits; }

  /// The words moved one bit to the left or the right, with the bit that comes in from their neighbours.
  Signal shifted(Signal words, Signal neighbours, int direction) {
    if (format_.neighbour_words == 0) return compute(Action::shift, direction, {words.node()});
    if (has_bit_instructions()) return compute(Action::funnel, direction, {words.node(), neighbours.node()});
    const Signal own = compute(Action::shift, direction, {words.node()});
    return network_.bit_or(own, compute(Action::shift, -63 * direction, {neighbours.node()}));
  }

  Signals sum_row(int row) {
    std::array<Signals, 3> cells;
    for (int plane = 0; plane < circuit_.planes; ++plane) {
      const Signal before = load({Area::source, plane, row, -format_.neighbour_words});
      const Signal here = load({Area::source, plane, row, 0});
      const Signal after = load({Area::source, plane, row, format_.neighbour_words});
      cells[0].push_back(shifted(here, before, 1));
      cells[1].push_back(here);
      cells[2].push_back(shifted(here, after, -1));
    }
    return network_.apply(circuit_.row, joined({cells[0], cells[1], cells[2]}));
  }

  /// Inversion is only a flag on a Signal, so an inverted one is XORed with ones before it is stored.
  Signal result(Signal signal) {
    results_.push_back(signal.inverted() ? network_.bit_xor(~signal, ones_) : signal);
    values_.resize(network_.size());
    return results_.back();
  }

  /// Hands the last two rows' sums to the next iteration, as far as that reads them.
  void carry(const Signals& first, const Signals& last) {
    network_.set_outputs(results_);
    std::vector<bool> needed = network_.needed();
    for (int index = 0; index < std::ssize(first); ++index) {
      if (!needed[first[index].node()]) continue;
      needed[last[index].node()] = true;  // with one row an iteration, that is a carried sum itself
      carried_.emplace_back(first[index].node(), result(last[index]).node());
    }
  }

  LoopBody finish() {
    network_.set_outputs(results_);
    const bool ternary = is_avx512(format_.instructions);
    const auto mapped = ternary ? map_to_ternary(network_) : std::vector<std::optional<TernaryGate>>(network_.size());
    for (int index = 0; index < network_.size(); ++index) {
      const Node& node = network_.nodes()[index];
      Value& value = values_[index];
      if (const auto& gate = mapped[index]) {
        value.action = Action::ternary;
        value.detail = gate->table;
        for (const int operand : gate->operands) value.operands.push_back(operand != 0 ? operand : gate->operands[0]);
      } else if (node.op != Op::input) {
        value.action = Action::gate;
        value.detail = static_cast<int>(node.op);
        value.operands = {node.second, node.first};
      }
    }
    LoopBody body{std::move(values_), {}, carried_};
    for (const Signal signal : results_) body.results.push_back(signal.node());
    return body;
  }

  const Circuit& circuit_;
  ColumnFormat format_;
  Network network_;
  std::vector<Value> values_{1};  ///< By node.
  Signals results_;
  Signal ones_;
  std::vector<std::pair<int, int>> carried_;
};

}  // namespace

LoopBody build_loop_body(const Circuit& circuit, const ColumnFormat& format) {
  return Unroller(circuit, format).build();
}

}  // namespace warlife::cpu
