#pragma once

// Hensel's letters. Up to turning and mirroring, one to seven of a cell's eight neighbours can be arranged in 49 ways,
// and each way is named by its count and a letter, such as 2a. A count that a rule has with only some of its letters
// is *narrowed*.

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "warlife/rules.hpp"

namespace warlife {

/// Some of a cell's eight neighbours: a bit for each, row by row from the top left.
using Arrangement = std::uint8_t;

struct Letter {
  int count;
  char name;
  Arrangement example;
};

/// In the order of Rule's bits, which is by count and then by name.
const std::array<Letter, 49>& all_letters();

/// A set of letters: bit n stands for all_letters()[n].
using Letters = std::uint64_t;

Letters letters_of_count(int count);

/// The index of an arrangement's letter. No neighbours, and all eight, have none.
std::optional<int> letter_of(Arrangement arrangement);

/// The birth set or the survival set of a rule.
struct CountSet {
  std::uint16_t counts = 0;  ///< Those that are not narrowed.
  Letters letters = 0;       ///< Of the others.

  /// The set that has exactly these letters, and the counts 0 and 8 as before.
  [[nodiscard]] CountSet with_only(Letters wanted) const;

  /// Every letter that matches, those of whole counts too.
  [[nodiscard]] Letters matching_letters() const;

  /// Every count that can match.
  [[nodiscard]] std::uint16_t possible_counts() const;

  [[nodiscard]] bool is_narrowed(int count) const;

  bool operator==(const CountSet&) const = default;
};

inline CountSet births_of(const Rule& rule) { return {rule.birth, rule.birth_letters}; }
inline CountSet survivals_of(const Rule& rule) { return {rule.survival, rule.survival_letters}; }
inline Rule rule_of(CountSet births, CountSet survivals, int states) {
  return {births.counts, survivals.counts, births.letters, survivals.letters, states};
}

/// As Golly spells it, such as `2-a3`.
std::string to_string(CountSet set);

}  // namespace warlife
