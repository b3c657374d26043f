#pragma once

// What the library knows of a Rule beyond warlife/rules.hpp.

#include <optional>
#include <string_view>

#include "warlife/error.hpp"
#include "warlife/rules.hpp"

namespace warlife {

/// A rule without letters as data: the birth set in the low nine bits, and the survival set above it.
inline constexpr int rule_bits = 18;
constexpr std::uint32_t bits_of(Rule rule) { return rule.birth | std::uint32_t{rule.survival} << 9; }

/// The B/S spelling of a rule's name. Letter case, spaces and punctuation do not matter.
std::optional<std::string_view> spelling_of_name(std::string_view name);

/// Whether the text is a rule of the Generations family with fading stages, even with more than warlife runs.
bool is_fading_rule(std::string_view text);

/// Thrown by parse_rule() for text that is not a rule of any known family, and so may be the name of something else.
class UnknownRule : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace warlife
