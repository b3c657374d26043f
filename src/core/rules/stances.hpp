#pragma once

// What the two weights between two factions come to, in the words that users are shown.

#include <string>
#include <string_view>

#include "warlife/rules.hpp"

namespace warlife {

/// How one faction stands to another. A faction is harmed by the cells that it counts as less than 0.
enum class Stance {
  hunts,      ///< It harms the other more than it is harmed.
  flees,      ///< It is hunted.
  fights,     ///< Each harms the other alike.
  helps,      ///< Neither is harmed, and its cells count for the other.
  is_helped,  ///< Neither is harmed, and only the other's cells count.
  mingles,    ///< Each counts the other's cells as half, as neutrals do.
  ignores,    ///< Neither counts the other's cells.
};

Stance stance_of(const RuleSet& rules, int from, int to);

/// What stands between two names, such as "hunts" or "mingles with".
std::string_view to_string(Stance stance);

/// What follows two or more names, such as "fight". The stance must be one that both can have.
std::string_view mutual_phrase(Stance stance);

/// The same for either order of the two, such as "Red hunts Blue" or "Red and Blue fight".
std::string pair_sentence(const RuleSet& rules, int first, int second);

}  // namespace warlife
