#pragma once

// Values as people type them, in files and on the command line. Each parser throws InputError.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "warlife/fill.hpp"
#include "warlife/geometry.hpp"
#include "warlife/presentation.hpp"
#include "warlife/rules.hpp"

namespace warlife {

/// `1000000`, `1_000_000`, `1,000,000`, `1e6`, `2.5e3` or `10^6`, from `least` to `most`.
std::uint64_t parse_whole(std::string_view text, std::uint64_t least, std::uint64_t most);

std::uint64_t parse_seed(std::string_view text);
std::int64_t parse_generation(std::string_view text);

/// `4096x2048`, or `4096` for both sides.
Size parse_size(std::string_view text);

/// `100,200`.
Point parse_point(std::string_view text);

/// `100,200,640x480` or `100,200,640,480`.
Rect parse_region(std::string_view text);

/// `8`, `1/16` or `0.25`.
double parse_zoom(std::string_view text);

/// Generations a second, or `full` as 0.
double parse_speed(std::string_view text);

/// `30s`, `10m`, `1.5h` or `2d`.
double parse_seconds(std::string_view text);

/// Degrees clockwise, as quarter turns from 0 to 3.
int parse_turn(std::string_view text);

bool parse_switch(std::string_view text);

/// `0.25` or `25%`.
double parse_density(std::string_view text);

/// The X of `X`, `1 in X` or `1/X`; 0 for `0` or `off`.
std::uint64_t parse_odds(std::string_view text);

/// `-2`, `+0.5` or `1/2`; nothing for `diplomacy`. RuleSet::set_weight() checks the scale.
std::optional<double> parse_weight(std::string_view text);

/// `#e5484d` or `#e44`.
Colour parse_colour(std::string_view text);

Edges parse_edges(std::string_view text);
Ties parse_ties(std::string_view text);
Layout parse_layout(std::string_view text);
Relation parse_relation(std::string_view text);
View parse_view(std::string_view text);
Theme parse_theme(std::string_view text);

/// In the order of their enumerations.
inline const std::vector<std::string_view> layout_words = {"mixed", "territories", "fair", "stripes", "droplet"};
inline const std::vector<std::string_view> view_words = {"factions", "age", "trails", "fronts", "conquest"};
inline const std::vector<std::string_view> theme_words = {"night", "paper", "neon", "colour-blind"};

/// A faction's number from its name.
int parse_faction(std::string_view name, const RuleSet& rules);

std::string to_string(Colour colour);
std::string_view to_string(Edges edges);
std::string_view to_string(Ties ties);
std::string_view to_string(Layout layout);
std::string_view to_string(Relation relation);
std::string_view to_string(View view);
std::string_view to_string(Theme theme);

/// Which of the words the text is, in any letter case. `what` names the kind of word for the message.
std::size_t parse_word(std::string_view text, const std::vector<std::string_view>& words, std::string_view what);

}  // namespace warlife
