#pragma once

// Finding the rows of a typed grid in a text. grid_reader.cpp reads their cells.

#include <vector>

#include "core/text.hpp"
#include "io/patterns/pattern.hpp"

namespace warlife {

using Rows = std::vector<std::string_view>;

struct GridRows {
  Rows rows;
  bool is_framed = false;     ///< Then blanks at the ends of rows, and blank rows, are cells too.
  bool is_flat = false;       ///< Whether they are the lines of one list, which may have been wrapped anywhere.
  bool is_plaintext = false;  ///< Whether the text has `!` comments.
};

/// Reads the comments into the header too. Throws InputError.
GridRows find_rows(const Text& text, PatternHeader& header);

/// The first few different characters of a text, other than blanks and those `ignored`.
std::u32string symbols_in(std::string_view text, std::u32string_view ignored = {});

/// The value of a field such as `1`, `1.0e+00`, `1,0` or `True`.
std::optional<double> number_in(std::string_view field);

inline bool is_blank(std::string_view line) { return trim(line).empty(); }

}  // namespace warlife
