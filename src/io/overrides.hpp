#pragma once

// Edits of a rule set as people type them on the command line. Each is made as an Event, and throws InputError.

#include <string_view>
#include <utility>

#include "warlife/event.hpp"

namespace warlife {

/// The name of the faction that the text means, as an Event needs it.
std::string exact_name(std::string_view text, const RuleSet& rules);
/// `Red,Blue`, as two exact names.
std::pair<std::string, std::string> parse_pair(std::string_view text, const RuleSet& rules);

/// `Red,Blue=-2` sets one one-way weight, and `-2` that of every faction for every other.
void override_weight(std::string_view text, RuleSet& rules);

/// `Red=1000` sets one faction's spontaneous chance, and `1000` that of all.
void override_chance(std::string_view text, RuleSet& rules);

std::vector<Event::Treaty> treaties_among_all(const RuleSet& rules, Relation relation);
/// What comes before the last `=`, if there is one, and what comes after it.
std::pair<std::string_view, std::string_view> split_names(std::string_view text);

}  // namespace warlife
