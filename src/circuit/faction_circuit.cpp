// One faction's rule as gates.
//
// The faction's count is a weighted sum of 4-bit sums. It is worked out as a 5-bit two's complement number, and then
// looked up in the birth set and in the survival set. Where the sums include the centre, a living cell has counted
// itself, so the survival set is shifted up by one. The minimiser is then told which sums eight neighbours can give,
// and is free to get all others wrong.

#include "circuit/faction_circuit.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <numeric>

#include "circuit/logic/minimise.hpp"
#include "circuit/logic/network.hpp"
#include "circuit/palette.hpp"
#include "core/arithmetic.hpp"
#include "core/rules/letters.hpp"

namespace warlife {
namespace {

/// Counts run from -16 to 17, so five bits tell 0 to 9 from all others.
constexpr int whole_count_bits = 5;
constexpr int support_bits = 6;
constexpr int letter_count_bits = 3;

int base_weight(const FactionCircuit& circuit) {
  if (circuit.formula == Formula::from_everyone) return friend_halves;
  const bool has_enemies = std::ranges::count(circuit.weights, enemy_halves) != 0;
  return has_enemies && (circuit.formula == Formula::from_enemies || circuit.weights.size() == 2) ? enemy_halves : 0;
}

/// What one sum counts: the neighbours of this weight, or with none, all of them.
using Term = std::optional<int>;

std::vector<Term> terms_of(const FactionCircuit& circuit) {
  const int base = base_weight(circuit);
  std::vector<Term> terms;
  if (base > 0) terms.emplace_back();
  for (const int weight : circuit.weights) {
    if (weight != base) terms.emplace_back(weight);
  }
  if (base < 0) terms.emplace_back();
  return terms;
}

bool spoils_shape(int weight) { return weight != 0 && weight != friend_halves; }

class Drafter {
 public:
  explicit Drafter(const FactionCircuit& circuit) : circuit_(circuit), terms_(terms_of(circuit)) {
    for (std::size_t term = 0; term < terms_.size(); ++term) sums_.push_back(network_.inputs(4));
  }

  Network draft() && {
    const Total count = total([](int weight) { return weight; }, whole_count_bits);
    Signals outputs = {matches(count, &Rule::birth, 0),
                       matches(count, &Rule::survival, static_cast<int>(circuit_.sums_include_centre))};
    if (circuit_.contested) outputs = joined({outputs, support()});
    if (circuit_.has_letters)
      outputs =
          joined({outputs, {has_arrangement(count)}, {count.whole.begin(), count.whole.begin() + letter_count_bits}});
    network_.set_outputs(outputs);
    return network_.pruned();
  }

 private:
  struct Total {
    Signals whole;  ///< Right only if no half is left over.
    Signal has_half;
  };

  /// Adds up `halves(weight)` over the neighbours. What is added and what is taken away are summed apart.
  Total total(const std::function<int(int)>& halves, int bits) {
    std::array<Signals, 2> wholes;
    std::array<Signals, 2> odd_halves;
    const int base = halves(base_weight(circuit_));
    for (std::size_t term = 0; term < terms_.size(); ++term) {
      const int factor = terms_[term] ? halves(*terms_[term]) - base : base;
      const std::size_t side = factor < 0 ? 1 : 0;
      if (factor % 2 != 0) odd_halves.at(side) = add(network_, odd_halves.at(side), sums_[term], 4);
      Signals multiple = sums_[term];
      for (int rest = std::abs(factor) / 2; rest != 0; rest /= 2, multiple = doubled(multiple)) {
        if (rest % 2 != 0) wholes.at(side) = add(network_, wholes.at(side), multiple, bits);
      }
    }
    Signal has_half = never;
    for (std::size_t side = 0; side < 2; ++side) {
      if (odd_halves.at(side).empty()) continue;
      has_half = network_.bit_xor(has_half, odd_halves.at(side)[0]);
      wholes.at(side) = add(network_, halved(odd_halves.at(side)), wholes.at(side), bits);
    }
    return {subtract(network_, wholes[0], wholes[1], bits), has_half};
  }

  Signal matches(const Total& count, std::uint16_t Rule::*set, int centre) {
    std::uint32_t possible = 0;
    for (int value = 4 * std::min(circuit_.weights.back(), 0); value <= 4 * circuit_.weights.front(); ++value)
      possible |= 1U << wrap(value + centre, 1 << whole_count_bits);
    if (circuit_.rule) {
      const std::uint32_t yes = (*circuit_.rule).*set << centre;
      return network_.bit_and(~count.has_half, is_among(network_, count.whole, yes, possible & ~yes));
    }
    std::array<std::optional<Signal>, 1 << whole_count_bits> table;
    for (int value = 0; value < std::ssize(table); ++value) {
      if (has_bit(possible, value)) table.at(value) = value >= centre && value <= 8 + centre ? network_.input() : never;
    }
    return network_.bit_and(~count.has_half, look_up(network_, count.whole, table));
  }

  /// A qualifier's count is whole, so its support has a half only if a negative weight can take that away again.
  Signals support() {
    const int bits = circuit_.weights.front() > friend_halves ? 5 : 4;
    const bool can_have_half = std::ranges::any_of(circuit_.weights, [](int weight) { return weight % 2 < 0; });
    Signals halves = can_have_half ? total([](int weight) { return 2 * std::max(weight, 0); }, bits + 1).whole
                                   : doubled(total([](int weight) { return std::max(weight, 0); }, bits).whole);
    halves.resize(support_bits, never);
    return halves;
  }

  Signal has_arrangement(const Total& count) {
    Signals spoilers;
    for (std::size_t term = 0; term < terms_.size(); ++term) {
      if (terms_[term] && spoils_shape(*terms_[term])) spoilers = joined({spoilers, sums_[term]});
    }
    if (spoils_shape(base_weight(circuit_))) {
      // Enemies have no sum of their own, but they make the count less than the support.
      const Signals support = total([](int weight) { return std::max(weight, 0); }, whole_count_bits).whole;
      for (int bit = 0; bit < whole_count_bits; ++bit)
        spoilers.push_back(network_.bit_xor(support[bit], count.whole[bit]));
    }
    return ~any_of(network_, spoilers);
  }

  const FactionCircuit& circuit_;
  std::vector<Term> terms_;
  Network network_;
  std::vector<Signals> sums_;  ///< By term.
};

/// `cells` has the number of neighbours of each weight.
Samples::Sample sample_of(const FactionCircuit& circuit, Rule rule, const std::vector<Term>& terms,
                          const std::vector<int>& cells, bool alive) {
  const auto cells_of = [&](int weight) {
    return cells[std::ranges::find(circuit.weights, weight) - circuit.weights.begin()];
  };
  const int centre = static_cast<int>(alive && circuit.sums_include_centre);
  Samples::Sample sample;
  for (const Term term : terms) {
    const int neighbours = term ? cells_of(*term) : std::reduce(cells.begin(), cells.end());
    sample.add(neighbours + (term.value_or(friend_halves) == friend_halves ? centre : 0), 4);
  }
  if (!circuit.rule) sample.add(bits_of(rule), rule_bits);
  sample.add(alive ? 0b10 : 0b01, 2);

  const int halves = std::inner_product(cells.begin(), cells.end(), circuit.weights.begin(), 0);
  const bool may_qualify =
      !alive && halves >= 0 && halves % 2 == 0 && has_bit(births_of(rule).possible_counts(), halves / 2);
  if (circuit.contested) sample.add(may_qualify ? low_bits(support_bits) : 0, support_bits);
  if (circuit.has_letters) {
    const bool is_spoilt =
        std::ranges::any_of(circuit.weights, [&](int weight) { return spoils_shape(weight) && cells_of(weight) != 0; });
    sample.add(1, 1).add(is_spoilt ? 0 : low_bits(letter_count_bits), letter_count_bits);
  }
  return sample;
}

/// Eight neighbours, around an empty cell and around an own cell.
Samples possible_sums(const FactionCircuit& circuit) {
  const std::vector<Term> terms = terms_of(circuit);
  Samples samples;
  std::vector<int> cells(circuit.weights.size());
  const std::function<void(std::size_t, int)> share_out = [&](std::size_t weight, int left) {
    if (weight == cells.size()) {
      for (const Rule rule : circuit.rule ? std::set{*circuit.rule} : circuit.choices) {
        for (const bool alive : {false, true}) samples.add(sample_of(circuit, rule, terms, cells, alive));
      }
      return;
    }
    for (cells[weight] = 0; cells[weight] <= left; ++cells[weight]) share_out(weight + 1, left - cells[weight]);
  };
  share_out(0, 8);
  return samples;
}

}  // namespace

std::vector<Term> FactionCircuit::terms() const { return terms_of(*this); }

std::vector<FactionSet> FactionCircuit::summed_sets(const RuleSet& rules, int faction) const {
  std::vector<FactionSet> sets;
  for (const Term term : terms_of(*this))
    sets.push_back(counted_factions(rules) & (term ? factions_weighing(rules, faction, *term) : ~FactionSet{0}));
  return sets;
}

Network FactionCircuit::network(int tries) const {
  // With many weights there are so many samples that only a long search repays listing them.
  const bool has_few_samples = rule ? weights.size() <= 5 || tries >= 20 : !choices.empty() && weights.size() <= 3;
  const bool is_searched = tries > 0 && has_few_samples;
  return is_searched ? minimise(Drafter(*this).draft(), possible_sums(*this), tries) : Drafter(*this).draft();
}

FactionCircuit::Outputs FactionCircuit::outputs(const Signals& signals) const {
  const auto rest = signals.begin() + 2 + (contested ? support_bits : 0);
  Outputs named{signals[0], signals[1], {signals.begin() + 2, rest}, never, {}};
  if (!has_letters) return named;
  named.has_arrangement = *rest;
  named.count.assign(rest + 1, signals.end());
  return named;
}

}  // namespace warlife
