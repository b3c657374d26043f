#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "warlife/geometry.hpp"

namespace warlife {

/// Glyphs of one size, from the fonts that the window uses. Each is drawn once, when it is first asked for.
class Lettering {
 public:
  struct Glyph {
    Rect box;                            ///< Counted from the pen, which is on the baseline.
    int advance = 0;                     ///< How far the pen then moves.
    std::vector<std::uint8_t> coverage;  ///< Of each pixel in the box, row by row, up to 255.
  };

  explicit Lettering(int font_pixels) : font_pixels_(font_pixels) {}

  /// A character that no font has becomes a question mark. Throws RunError if the system has no font at all.
  std::vector<const Glyph*> glyphs_of(std::string_view text);

 private:
  void load(std::u32string missing);

  int font_pixels_;
  std::map<char32_t, Glyph> glyphs_;
};

}  // namespace warlife
