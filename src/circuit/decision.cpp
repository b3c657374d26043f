// Builds the part of a circuit that knows the rules: from sums of neighbours and a cell's state to its next state.
//
// Each faction gets a FactionCircuit, which says from a few sums whether it qualifies for a birth and whether its cell
// survives. A rule with letters also gets a letter_circuit(), which sees where the faction's friends are.
// Factions share sums, and a sum that follows from two known ones is derived and not counted anew.
// Factions that could qualify for the same birth form a contest, which compares their supports bit by bit. The winner's
// number, or the surviving cell's own, becomes the next state. Any other cell goes to its state's fixed successor,
// which is all that fading and walls need.
//
// The network is built once for each Formula. Each is minimised against the neighbourhoods that can really occur, and
// the cheapest is kept.

#include "circuit/decision.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "circuit/faction_circuit.hpp"
#include "circuit/logic/minimise.hpp"
#include "circuit/logic/network.hpp"
#include "circuit/palette.hpp"
#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"

namespace warlife {
namespace {

/// Beyond these numbers of factions there are too many neighbourhoods to search over.
constexpr int most_factions_unfinished = 2;
constexpr int most_factions_searched = 6;
constexpr int most_factions_searched_with_letters = 2;
constexpr int most_states_searched_with_letters = 7;

class Builder {
 public:
  Builder(const RuleSet& rules, Formula formula, int tries, const Variants* variants = nullptr)
      : rules_(rules), formula_(formula), tries_(tries), variants_(variants) {
    if (variants != nullptr) {
      if (variants->weights.size() > 1) data_weights_.assign(variants->weights.begin(), variants->weights.end());
      decision_.parameters = rules.size() * (rule_bits + rules.size() * static_cast<int>(data_weights_.size()));
    }
    decision_.counted = counted_factions(rules);
    decision_.highest_state = rules.highest_state();
    decision_.sums_include_centre = std::popcount(decision_.counted) > 1;
    decision_.unfinished_sums = std::popcount(decision_.counted) <= most_factions_unfinished;
  }

  Decision build() && {
    const Signals state = network_.inputs(planes_for(rules_));
    parameters_ = network_.inputs(decision_.parameters);
    ask_for_arrangements();
    const Signal empty = ~any_of(network_, state);
    Signals next(state.size(), never);
    Signals born(state.size(), never);
    Signal survives = never;
    for (const std::vector<int>& contest : possible_contests()) {
      Signals contenders;
      std::vector<Signals> supports;
      for (const int faction : contest) {
        const FactionCircuit::Outputs outputs = outputs_of(faction, contest.size() > 1);
        const Signal own = is_in_set(network_, state, 1U << faction, decision_.highest_state);
        survives = network_.bit_or(survives, network_.bit_and(own, outputs.survives));
        contenders.push_back(outputs.qualifies);
        supports.push_back(outputs.support);
      }
      if (contest.size() > 1) contenders = winners(contest, contenders, supports);
      for (std::size_t index = 0; index < contest.size(); ++index) {
        for (int plane = 0; plane < std::ssize(born); ++plane) {
          if (has_bit(contest[index], plane)) born[plane] = network_.bit_or(born[plane], contenders[index]);
        }
      }
    }
    for (std::size_t plane = 0; plane < next.size(); ++plane) {
      next[plane] = network_.bit_or(network_.bit_and(survives, state[plane]), network_.bit_and(empty, born[plane]));
      next[plane] = network_.bit_or(next[plane], network_.bit_and(~survives, successor_plane(state, plane)));
    }
    network_.set_outputs(next);
    decision_.network = network_.pruned();
    return std::move(decision_);
  }

 private:
  Signal successor_plane(const Signals& state, std::size_t plane) {
    StateSet having = 0;
    for (int number = 0; const int successor : successors(rules_))
      having |= static_cast<StateSet>(has_bit(successor, static_cast<int>(plane))) << number++;
    return having == 0 ? never : is_in_set(network_, state, having, decision_.highest_state);
  }

  [[nodiscard]] std::vector<std::vector<int>> possible_contests() const {
    if (data_weights_.empty()) return contests(rules_);
    std::vector<int> everyone(rules_.size());
    std::iota(everyone.begin(), everyone.end(), 1);
    return {everyone};
  }

  /// How many cells of the set there are: by adding or subtracting known sums if that can be done, else by asking
  /// for it as an input.
  Signals sum(FactionSet set) {
    if (set == 0) return Signals(4, never);
    if (sums_.contains(set)) return sums_[set];
    for (const auto& [part, part_sum] : sums_) {
      const auto rest = sums_.find(part ^ set);
      if (rest == sums_.end()) continue;
      if ((part & rest->first) == 0) return sums_[set] = add(network_, part_sum, rest->second, 4);
      if ((part & set) == set) return sums_[set] = subtract(network_, part_sum, rest->second, 4);
    }
    decision_.sets.push_back(set);
    const Signals digits = network_.inputs(4);
    return sums_[set] = decision_.unfinished_sums ? finish_sum(network_, digits) : digits;
  }

  void ask_for_arrangements() {
    for (int faction = 1; faction <= rules_.size(); ++faction) {
      const FactionSet friends = factions_weighing(rules_, faction, friend_halves);
      if (!rules_.faction(faction).rule.has_letters() || arrangements_.contains(friends)) continue;
      decision_.arranged_sets.push_back(friends);
      arrangements_[friends] = network_.inputs(8);
    }
  }

  /// How many cells the faction gives this weight, where its weights are data.
  Signals weighed_sum(int faction, int weight) {
    Signals total = weight == friend_halves ? sum(1U << faction) : Signals(4, never);
    const auto weights = std::ssize(data_weights_);
    const auto place = std::ranges::find(data_weights_, weight) - data_weights_.begin();
    for (int other = 1; other <= rules_.size() && place < weights; ++other) {
      if (other == faction) continue;
      const Signal counts = parameters_[rules_.size() * (rule_bits + (faction - 1) * weights + place) + other - 1];
      Signals part = sum(1U << other);
      for (Signal& bit : part) bit = network_.bit_and(bit, counts);
      total = add(network_, total, part, 4);
    }
    return total;
  }

  /// The bits of a faction's rule. One that all variants have alike is a constant.
  [[nodiscard]] Signals rule_as_data(int faction) const {
    Signals bits(parameters_.begin() + (faction - 1) * rule_bits, parameters_.begin() + faction * rule_bits);
    const std::set<Rule>& choices = variants_->rules;
    for (int bit = 0; bit < rule_bits && !choices.empty(); ++bit) {
      const auto having = std::ranges::count_if(choices, [=](Rule rule) { return has_bit(bits_of(rule), bit); });
      if (having == 0 || having == std::ssize(choices)) bits[bit] = never.inverted_if(having != 0);
    }
    return bits;
  }

  /// Those of the faction's FactionCircuit, with its letters taken into account.
  FactionCircuit::Outputs outputs_of(int faction, bool contested) {
    const Rule rule = rules_.faction(faction).rule;
    FactionCircuit circuit{weights_given(rules_, 1U << faction), rule,      formula_,
                           decision_.sums_include_centre,        contested, rule.has_letters()};
    Signals arguments;
    if (data_weights_.empty()) {
      for (const FactionSet set : circuit.summed_sets(rules_, faction)) arguments = joined({arguments, sum(set)});
    } else {
      std::set<int> weights = variants_->weights;
      weights.insert(friend_halves);
      circuit.weights.assign(weights.rbegin(), weights.rend());
      for (const std::optional<int> term : circuit.terms())
        arguments = joined({arguments, term ? weighed_sum(faction, *term) : sum(all_factions(rules_.size()))});
    }
    if (variants_ != nullptr) {
      circuit.rule.reset();
      circuit.choices = variants_->rules;
      arguments = joined({arguments, rule_as_data(faction)});
    }
    if (!networks_.contains(circuit)) networks_[circuit] = circuit.network(tries_);
    FactionCircuit::Outputs outputs = circuit.outputs(network_.apply(networks_[circuit], arguments));
    if (!rule.has_letters()) return outputs;

    if (!letter_networks_.contains(rule))
      letter_networks_[rule] = letter_circuit(rule, decision_.sums_include_centre, tries_);
    const Signals& friends = arrangements_.at(factions_weighing(rules_, faction, friend_halves));
    const Signals by_letter = network_.apply(letter_networks_[rule], joined({friends, outputs.count}));
    outputs.qualifies = network_.bit_or(outputs.qualifies, network_.bit_and(outputs.has_arrangement, by_letter[0]));
    outputs.survives = network_.bit_or(outputs.survives, network_.bit_and(outputs.has_arrangement, by_letter[1]));
    return outputs;
  }

  /// From the highest bit down, whoever lacks a bit that another contender has drops out.
  void eliminate(Signals& contenders, const std::vector<Signals>& keys) {
    for (std::size_t bit = keys[0].size(); bit-- > 0;) {
      Signals ahead;
      for (std::size_t index = 0; index < keys.size(); ++index) {
        ahead.push_back(network_.bit_and(contenders[index], keys[index][bit]));
      }
      const Signal nobody = ~any_of(network_, ahead);
      for (std::size_t index = 0; index < keys.size(); ++index) {
        contenders[index] = network_.bit_and(contenders[index], network_.bit_or(keys[index][bit], nobody));
      }
    }
  }

  /// Leaves the contender with the greatest support, or under majority ties with the most own cells; or else nobody.
  Signals winners(const std::vector<int>& contest, Signals contenders, const std::vector<Signals>& supports) {
    eliminate(contenders, supports);
    if (rules_.ties() == Ties::majority) {
      std::vector<Signals> own;
      own.reserve(contest.size());
      for (const int faction : contest) own.push_back(sum(1U << faction));
      eliminate(contenders, own);
    }
    Signal one = never;
    Signal several = never;
    for (const Signal contender : contenders) {
      several = network_.bit_or(several, network_.bit_and(one, contender));
      one = network_.bit_or(one, contender);
    }
    for (Signal& contender : contenders) contender = network_.bit_and(contender, ~several);
    return contenders;
  }

  const RuleSet& rules_;
  Formula formula_;
  int tries_;
  const Variants* variants_;       ///< Null unless the rules are data.
  std::vector<int> data_weights_;  ///< Empty unless the weights are.
  Decision decision_;
  Network network_;
  Signals parameters_;
  std::map<FactionSet, Signals> sums_;
  std::map<FactionSet, Signals> arrangements_;
  std::map<FactionCircuit, Network> networks_;
  std::map<Rule, Network> letter_networks_;
};

/// Summing a set over nine cells, and carrying its row sums, costs about as much as this many gates.
int cost(const Decision& decision) {
  return decision.network.gate_count() + 24 * static_cast<int>(decision.sets.size());
}

void shrink(Decision& decision, int tries) {
  const int factions = std::popcount(decision.counted);
  const bool is_searched = decision.arranged_sets.empty()
                               ? factions <= most_factions_searched
                               : factions <= most_factions_searched_with_letters &&
                                     decision.highest_state <= most_states_searched_with_letters;
  if (is_searched && tries > 0) decision.network = minimise(decision.network, possible_inputs(decision), tries);
}

}  // namespace

Decision decide(const RuleSet& rules, int tries) {
  std::vector<Decision> drafts;
  for (const Formula formula : {Formula::from_everyone, Formula::from_friends, Formula::from_enemies}) {
    if (formula == Formula::from_enemies && !rules.has_one_way_weights()) continue;
    drafts.push_back(Builder(rules, formula, tries * 2 / std::max(4, rules.size())).build());
    shrink(drafts.back(), tries / 8);
  }
  Decision& best = *std::ranges::min_element(drafts, {}, cost);
  shrink(best, tries);
  return std::move(best);
}

Decision decide_from_data(RuleSet rules, const Variants& variants) {
  // Factions contest if any of the rules would.
  Rule widest{variants.rules.empty() ? std::uint16_t{0x1ff} : std::uint16_t{0}, 0};
  for (const Rule rule : variants.rules) widest.birth |= rule.birth;
  // As data, a wall is a faction like any other that always survives, so its weights are spelt out.
  const RuleSet given = rules;
  for (int number = 1; number <= rules.size(); ++number) {
    widest.states = given.faction(number).rule.states;
    rules.faction(number).rule = widest;
    for (int other = 1; other <= rules.size(); ++other) {
      if (other != number) rules.set_weight(number, other, given.weight(number, other));
    }
  }
  const auto draft = [&](Formula formula) { return Builder(rules, formula, 20, &variants).build(); };
  const std::array drafts = {draft(Formula::from_everyone), draft(Formula::from_friends)};
  return *std::ranges::min_element(drafts, {}, cost);
}

Signals finish_sum(Network& network, const Signals& digits) {
  return joined({{digits[0]}, add(network, {digits[1], digits[3]}, {digits[2]}, 3)});
}

Signal is_in_set(Network& network, const Signals& planes, StateSet set, int highest_state) {
  return is_among(network, planes, set, static_cast<StateSet>(low_bits(highest_state + 1)) & ~set);
}

}  // namespace warlife
