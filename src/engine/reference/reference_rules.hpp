#pragma once

// docs/rules.md, sentence by sentence. No other engine may use any of this.

#include <array>
#include <vector>

#include "core/random/fill.hpp"
#include "core/rules/letters.hpp"

namespace warlife::reference {

/// Row by row.
using Neighbours = std::array<int, 8>;

/// The neighbours as one faction sees them. Halves are exact in a double.
struct Side {
  double count = 0;
  double support = 0;
  int own = 0;
  std::optional<Arrangement> shape = Arrangement{0};  ///< Of the neighbours that weigh 1, if all others weigh 0.
};

Side standing_of(const RuleSet& rules, int faction, const Neighbours& neighbours);

/// Whether the count, or else the shape, is in a birth or survival set.
bool matches(const Side& standing, CountSet set);

/// A cell's next state, leaving spontaneous births aside.
int normal_step(const RuleSet& rules, int cell, const Neighbours& neighbours);

/// normal_step() for one rule set, with its latest answers remembered. Most neighbourhoods of a world recur.
class NormalSteps {
 public:
  /// The rules must outlive it, unchanged.
  explicit NormalSteps(const RuleSet& rules) : rules_(rules) {}

  int operator()(int cell, const Neighbours& neighbours) {
    std::uint64_t question = cell;
    for (const int neighbour : neighbours) question = question * (max_factions + 1) + neighbour;
    Answer& answer = answers_[question % places];
    if (answer.question != question) answer = {question, normal_step(rules_, cell, neighbours)};
    return answer.state;
  }

 private:
  struct Answer {
    std::uint64_t question = ~std::uint64_t{0};
    int state = 0;
  };

  static constexpr std::size_t places = 4021;  // a prime
  const RuleSet& rules_;
  std::vector<Answer> answers_ = std::vector<Answer>(places);
};

/// The spontaneous rolls that have succeeded at one cell.
struct Rolls {
  int successes = 0;
  int faction = 0;  ///< Of the last.

  void add(int number) { *this = {successes + 1, number}; }
};

/// A cell's next state, given what normal_step() makes of it.
int with_rolls(int cell, int normal, Rolls rolls);

/// The state that a fill gives a cell.
int filled_cell(const FillPlan& plan, int x, int y);

}  // namespace warlife::reference
