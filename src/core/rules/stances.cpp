#include "core/rules/stances.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace warlife {

Stance stance_of(const RuleSet& rules, int from, int to) {
  const double given = rules.weight(from, to);
  const double received = rules.weight(to, from);
  if (std::min(given, received) < 0) {
    if (given == received) return Stance::fights;
    return given > received ? Stance::hunts : Stance::flees;
  }
  if (given == 0.5 && received == 0.5) return Stance::mingles;
  if (received > 0) return Stance::helps;
  return given > 0 ? Stance::is_helped : Stance::ignores;
}

std::string_view to_string(Stance stance) {
  return std::array{"hunts", "flees", "fights", "helps", "is helped by", "mingles with", "ignores"}.at(
      static_cast<int>(stance));
}

std::string_view mutual_phrase(Stance stance) {
  if (stance == Stance::fights) return "fight";
  if (stance == Stance::helps) return "help each other";
  return stance == Stance::mingles ? "mingle" : "ignore each other";
}

std::string pair_sentence(const RuleSet& rules, int first, int second) {
  const auto name = [&](int number) { return rules.faction(number).name; };
  const Stance stance = stance_of(rules, first, second);
  if (stance == stance_of(rules, second, first))
    return fmt::format("{} and {} {}", name(std::min(first, second)), name(std::max(first, second)),
                       mutual_phrase(stance));
  if (stance == Stance::flees || stance == Stance::is_helped) return pair_sentence(rules, second, first);
  return fmt::format("{} {} {}", name(first), to_string(stance), name(second));
}

}  // namespace warlife
